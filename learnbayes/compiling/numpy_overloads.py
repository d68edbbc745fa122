"""NumPy's functions and Python's, in terms of the few that the translator has rules for."""

import math
from typing import Any

import numpy as np

from learnbayes.compiling.linear_algebra import cholesky_factor, solution
from learnbayes.compiling.overloading import (
    floats,
    is_array,
    is_float,
    is_series,
    native,
    overload_of,
    plain,
    require,
    unknown_names,
)
from learnbayes.compiling.registry import Floats, Function
from learnbayes.compiling.runtime import pairwise_sum, true_positions


@overload_of(sum)
def _total(values: Any, /) -> Any:
    total = 0
    for value in values:
        total = total + value
    return total


def _extreme(sign: int) -> Function:
    """Python's `min` or `max`, which keep the earlier of two that tie or cannot be compared."""

    def extreme(first: Any, /, *others: Any) -> Any:
        if len(others) == 1:
            second = others[0]
            require(np.ndim(first) + np.ndim(second) == 0)
            return second if (second > first if sign > 0 else second < first) else first
        values = (first, *others) if len(others) else first
        require(not is_series(values))
        best = values[0]
        for value in values:
            best = extreme(best, value)
        return best

    return extreme


overload_of(round)(lambda x, /: int(np.rint(x)))
overload_of(math.floor)(lambda x, /: int(np.floor(float(x))))
overload_of(math.ceil)(lambda x, /: int(np.ceil(float(x))))
overload_of(math.isnan)(lambda x, /: bool(np.isnan(float(x))))
overload_of(math.isinf)(lambda x, /: bool(np.isinf(float(x))))
overload_of(math.isfinite)(lambda x, /: bool(np.isfinite(float(x))))
overload_of(max)(_extreme(1))
overload_of(min)(_extreme(-1))


def _reduction(*functions: object) -> Function:
    """Register a summary of a vector as one that takes any array, and an `axis` of a matrix."""

    def register(of_vector: Function) -> Function:
        @overload_of(*functions)
        def reduction(a: Any, /, axis: Any = None) -> Any:
            if axis is None:
                return of_vector(np.ravel(plain(a)))
            require(np.ndim(a) == 2 and -2 <= axis < 2)
            rows = plain(a) if axis == 1 or axis == -1 else plain(a).T
            out = np.full(len(rows), of_vector(rows[0]))
            for i in range(1, len(rows)):
                out[i] = of_vector(rows[i])
            return unknown_names(out, a)

        return of_vector

    return register


# Here and below, `np.abs` serves to turn one of Python's numbers into one of NumPy's.
@_reduction(np.sum)
def _sum(x: Any) -> Any:
    return pairwise_sum(x) if is_float(x) else np.abs(0) + sum(x)


@_reduction(np.mean)
def _mean(x: Any) -> Any:
    require(len(x) > 0)
    return _sum(x) / len(x)


@_reduction(np.prod)
def _product(x: Any) -> Any:
    product = np.abs(1.0 if is_float(x) else 1)
    for value in x:
        product = product * value
    return product


@_reduction(np.argmax)
def _argmax(x: Any, sign: int = 1) -> Any:
    """The first of the greatest, or the first NaN."""
    best, top = 0, x[0]
    for i, value in enumerate(x):
        if top == top and not (value <= top if sign > 0 else value >= top):
            best, top = i, value
    return np.abs(best)


_reduction(np.argmin)(lambda x: _argmax(x, -1))
_reduction(np.max, np.amax)(lambda x: x[_argmax(x)])
_reduction(np.min, np.amin)(lambda x: x[_argmax(x, -1)])
_reduction(np.any)(lambda x: _sum(x != 0) > 0)
_reduction(np.all)(lambda x: _sum(x == 0) == 0)
overload_of(any)(lambda x, /: bool(np.any(_vector(x))))
overload_of(all)(lambda x, /: bool(np.all(_vector(x))))


def _vector(x: Any) -> Any:
    """A plain vector, for a function whose result would be a Series if x were one."""
    require(np.ndim(x) == 1 and not is_series(x))
    return plain(x)


@overload_of(np.var)
def _var(a: Any, /, *, ddof: int = 0) -> Any:
    x = np.ravel(plain(a))
    require(len(x) > ddof)
    return _sum((x - _mean(x)) ** 2) / (len(x) - ddof)


@overload_of(np.std)
def _std(a: Any, /, *, ddof: int = 0) -> Any:
    return np.sqrt(_var(a, ddof=ddof))


@overload_of(np.cumsum)
def _cumsum(a: Any, /) -> Any:
    totals = _vector(a) * 1
    for i in range(1, len(totals)):
        totals[i] += totals[i - 1]
    return unknown_names(totals, a)


@overload_of(np.diff)
def _diff(a: Any, /) -> Any:
    return unknown_names(_vector(a)[1:] - _vector(a)[:-1], a)


@native(np.float64, 1)
def _sorted(x: Floats) -> Floats:
    return np.sort(x)


@overload_of(np.sort)
def _sort(a: Any, /) -> Any:
    require(is_float(_vector(a)))
    return unknown_names(_sorted(_vector(a)), a)


@_reduction(np.median)
def _median(x: Any) -> Any:
    x, n = _sorted(floats(x)), len(x)
    require(math.isfinite(x[0] + x[-1]))
    return (x[(n - 1) // 2] + x[n // 2]) / 2


@overload_of(np.flatnonzero)
def _flatnonzero(a: Any, /) -> Any:
    return true_positions(_vector(a) != 0)


@overload_of(np.delete)
def _delete(arr: Any, obj: Any, /, axis: Any = None) -> Any:
    x = _vector(arr) if axis is None else plain(arr)
    require(not is_series(arr) and (axis is None or (np.ndim(obj) == 0 and 0 <= axis <= 1)))
    keep = np.ones(x.shape[axis or 0], bool)
    keep[obj] = False
    part = x[:, keep] if axis else x[keep]  # which NumPy lays out in memory as x is
    return unknown_names(part.T.copy().T if _is_in_fortran_order(x) else part.copy(), arr)


@native(bool)
def _is_in_fortran_order(x: Floats) -> bool:
    return x.flags.f_contiguous and not x.flags.c_contiguous


@overload_of(np.append)
def _append(arr: Any, values: Any, /) -> Any:
    return unknown_names(np.concatenate((_vector(arr), np.ravel(plain(values)))), arr, values)


@overload_of(np.repeat)
def _repeat(a: Any, repeats: int, /) -> Any:
    require(not is_series(a), "np.repeat keeps a Series' labels; make it an array with c(x)")
    # Multiplying by True repeats a value and keeps its dtype.
    return unknown_names((np.ravel(plain(a))[:, None] * np.ones(repeats, bool)).flatten(), a)


@overload_of(np.dot)
def _dot(a: Any, b: Any, /) -> Any:
    require(np.ndim(a) > 0 and np.ndim(b) > 0)
    return unknown_names(plain(a) @ plain(b), a, b)


@overload_of(np.outer)
def _outer(a: Any, b: Any, /) -> Any:
    return _vector(a)[:, None] * _vector(b)


@overload_of(np.eye, np.identity)
def _eye(n: int, /) -> Any:
    return _diag(np.ones(n))


@overload_of(np.diag)
def _diag(v: Any, /) -> Any:
    if np.ndim(v) == 2:
        require(is_array(v) and v.shape[0] == v.shape[1])
        return unknown_names(plain(v).reshape(-1)[:: len(v) + 1], v)  # which counts as a view
    x = _vector(v)
    return unknown_names(np.where(np.arange(len(x))[:, None] == np.arange(len(x)), x, False), v)


@overload_of(np.linalg.cholesky)
def _cholesky(a: Any, /) -> Any:
    require(is_array(a) and np.ndim(a) == 2)
    return unknown_names(cholesky_factor(floats(a)), a)


@overload_of(np.linalg.solve)
def _solve(a: Any, b: Any, /) -> Any:
    require(is_array(a) and np.ndim(a) == 2 and 0 < np.ndim(b) < 3)
    if np.ndim(b) == 1:
        return solution(floats(a), floats(b)[:, None])[:, 0].copy()
    return unknown_names(solution(floats(a), floats(b)).copy(), a, b)


overload_of(np.linalg.inv)(lambda a, /: _solve(a, np.eye(len(a))))


_SUMMARIES = "sum", "mean", "prod", "min", "max", "any", "all"
_OTHERS = "argmax", "argmin", "var", "std", "cumsum", "repeat", "dot", "ravel"
_ONLY_METHODS = "astype", "copy", "flatten", "item", "reshape"
#: The function that each method stands for.
ARRAY_METHODS: dict[str, Function] = {name: getattr(np, name) for name in _SUMMARIES + _OTHERS}
ARRAY_METHODS |= {name: getattr(np.ndarray, name) for name in _ONLY_METHODS}
SERIES_METHODS: dict[str, Function] = {
    **{name: getattr(np, name) for name in _SUMMARIES},
    "var": lambda x, /: _var(x, ddof=1),
    "std": lambda x, /: _std(x, ddof=1),
    "to_numpy": lambda x, /: x.values,
}
