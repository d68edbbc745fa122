"""R's words for vectors and matrices in a user's compiled loop. See `compiling.overloading`."""

from typing import Any

import numpy as np

from learnbayes._core.domains import MOST_NUMBERS, check_size
from learnbayes._core.named_array import NamedArray, with_names
from learnbayes._core.vectorising import snap_to_whole
from learnbayes.compiling.linear_algebra import cholesky_factor, solution
from learnbayes.compiling.overloading import (
    SUPPLIED,
    floats,
    has_names,
    is_array,
    is_bool,
    joined,
    names_from,
    overload_of,
    require,
    unknown_names,
)
from learnbayes.rbase.random.overloads import finite_vector
from learnbayes.rbase.random.streams import as_stream
from learnbayes.rbase.summaries import correlation, spread
from learnbayes.rbase.vectors import combining, converting, matrices, naming, selecting

SUPPLIED.NamedArray, SUPPLIED.with_names = NamedArray, with_names
SUPPLIED.as_stream, SUPPLIED.most_numbers = as_stream, MOST_NUMBERS
SUPPLIED.snap_to_whole = snap_to_whole


def _numbers(x: Any) -> Any:
    """Floats, for a function that would keep truth values as they are."""
    require(not is_bool(x))
    return floats(x)


def _count(n: Any) -> int:
    require(n == int(n) and 0 <= n <= MOST_NUMBERS)
    return int(n)


def _matrix(x: Any) -> Any:
    require(np.ndim(x) == 2 and np.isfinite(floats(x)).all())
    return floats(x)


overload_of(combining.c)(lambda *values, **named: joined(values, named))
overload_of(combining.numeric)(lambda length=0: np.zeros(_count(length)))
overload_of(combining.seq_len)(lambda length_out: np.arange(_count(length_out)) + 1.0)


@overload_of(naming.length)
def _length(x: Any) -> Any:
    require(is_array(x) or np.ndim(x) < 2, "take the length of a table before the loop")
    return x.size if np.ndim(x) > 1 else len(x) if np.ndim(x) else 1


@overload_of(naming.nrow)
def _nrow(x: Any) -> Any:
    require(len(x.shape) == 2)
    return x.shape[0]


@overload_of(naming.ncol)
def _ncol(x: Any) -> Any:
    require(is_array(x) and x.ndim == 2)
    return x.shape[1]


overload_of(check_size)(lambda numbers, name: require(numbers <= MOST_NUMBERS))


@overload_of(combining.seq)
def _seq(
    from_: float, to: float, by: Any = None, length_out: Any = None, *, length: Any = None
) -> Any:
    start, end = float(from_), float(to)
    require(np.isfinite(end - start))
    if length_out is None and length is None:
        require(by is None or np.isfinite(by))
        return combining._up_to(start, end, None if by is None else float(by))
    size = _count(length if length_out is None else length_out)
    require(by is None and (length is None or length_out is None) and size > 1)
    require(abs(end - start) > 1e-290)
    values = np.arange(size) * ((end - start) / (size - 1)) + start  # as in np.linspace
    values[-1] = end
    return values


@overload_of(combining.rep)
def _rep(x: Any, times: int = 1, *, each: int = 1) -> Any:
    require(np.ndim(x) < 2)
    values = np.repeat(_numbers(x), _count(each))
    _count(len(values) * _count(times))
    return unknown_names((np.ones((int(times), 1)) * values).flatten(), x)


@overload_of(matrices.matrix)
def _filled(data: Any, nrow: int, ncol: int, byrow: bool = False) -> Any:
    rows, columns, values = _count(nrow), _count(ncol), np.ravel(_numbers(data))
    require(np.ndim(data) < 2 and is_bool(byrow) and _count(rows * columns) > 0)
    if byrow:
        return names_from((values * np.ones(rows * columns)).reshape(rows, columns), None)
    return names_from((values * np.ones(rows * columns)).reshape(columns, rows).T, None)


@overload_of(selecting.ifelse)
def _ifelse(test: Any, yes: Any, no: Any) -> Any:
    require(is_bool(test) and np.ndim(test) < 2 and max(np.ndim(yes), np.ndim(no)) <= np.ndim(test))
    if np.ndim(test) == 0:
        return _numbers(yes) if test else _numbers(no)
    picked = np.where(test, _numbers(yes), _numbers(no))
    require(len(picked) == len(test))
    return names_from(picked, test)


@overload_of(selecting.which)
def _which(x: Any) -> Any:
    require(is_bool(x))
    return unknown_names(np.flatnonzero(floats(x)), x)


@overload_of(selecting.which_max)
def _which_max(x: Any, /) -> int:
    best = int(np.argmax(floats(x)))
    require(np.ndim(x) == 1 and not np.isnan(floats(x)[best]))
    return best


overload_of(selecting.which_min)(lambda x, /: _which_max(-floats(x)))


@overload_of(converting.as_integer)
def _as_integer(x: Any) -> Any:
    require(np.ndim(x) < 2)
    return floats(x).astype(int) if np.ndim(x) else int(x)


overload_of(converting.as_numeric)(lambda x: floats(x).T.flatten() if np.ndim(x) else float(x))


@overload_of(correlation.var)
def _var(x: Any) -> float:
    require(np.ndim(x) == 1)
    variance = float(np.var(floats(x) - floats(x)[0], ddof=1))
    require((variance == 0 and np.all(floats(x) == floats(x)[0])) or 1e-280 < variance < np.inf)
    return variance


overload_of(spread.sd)(lambda x: float(np.sqrt(_var(x))))


@overload_of(matrices.t)
def _t(x: Any) -> Any:
    require(0 < np.ndim(x) < 3)
    if np.ndim(x) == 1:
        return names_from(_numbers(x)[None, :].copy(), x)
    return names_from(np.array(_numbers(x)).T, x.T if has_names(x) else None)


@overload_of(matrices.solve)
def _solve(a: Any, b: Any = None) -> Any:
    if b is None:
        return names_from(solution(_matrix(a), np.eye(len(a))), a.T if has_names(a) else None)
    if np.ndim(b) == 1:
        x = solution(_matrix(a), floats(b)[:, None])[:, 0]
        return names_from(x, a[0] if has_names(a) else None)
    x = solution(_matrix(a), _matrix(b))
    return unknown_names(x, a, b) if has_names(a) or has_names(b) else names_from(x, None)


overload_of(matrices.chol)(lambda x: names_from(cholesky_factor(_matrix(x).T).T.copy(), x))


@overload_of(matrices.crossprod)
def _crossprod(x: Any, y: Any = None) -> Any:
    other = x if y is None else y
    require(is_array(x) and is_array(other) and x.ndim == 2 and x.size > 0 and other.size > 0)
    product = names_from(floats(x), x).T @ names_from(floats(other), other)
    return product if other.ndim == 1 else names_from(product, product)


@overload_of(matrices.diag)
def _diag(x: Any) -> Any:
    if np.ndim(x) == 2:
        return unknown_names(np.diag(floats(x)).copy(), x)
    require(np.ndim(x) == 0 or len(x) > 1)
    return names_from(np.diag(finite_vector(x)) if np.ndim(x) else np.eye(_count(x)), None)
