"""Build a vector: join values, repeat them, count in steps, or start from a blank one."""

from __future__ import annotations

import math
from collections.abc import Sized
from typing import Any

import numpy as np

from learnbayes import lazy_pandas as pd
from learnbayes._core.arguments import count, match_arg, number, numbers
from learnbayes._core.domains import NON_NEGATIVE, check_size
from learnbayes._core.labels import entry_names_of
from learnbayes._core.named_array import with_names
from learnbayes._core.printing import r_label
from learnbayes._core.recycling import recycled
from learnbayes._core.types import NUMBER_TYPES, Array, Vector
from learnbayes.rbase.vectors import naming
from learnbayes.rbase.vectors.factors import factor
from learnbayes.rbase.vectors.reading import entries, is_categorical, joined, keyed


def c(*values: object, **named: object) -> Any:
    """Join numbers, text or vectors into one new vector.

    R: ``c``.

    Parameters
    ----------
    *values, **named : scalar or array-like
        What to join. A matrix is read column by column. None, which is R's ``NULL``, is left out;
        R's ``NA`` is ``np.nan``.

    Returns
    -------
    ndarray or NamedArray
        Floats, unless some value is text or all are True or False. It has names if any value has
        one, and factors alone give a factor. Floats cannot index an array: write positions as a
        list, ``x[[0, 2]]``.

    Examples
    --------
    >>> c(1, [2, 3]) * 2
    array([2., 4., 6.])
    >>> c(mu=70, sigma=3).to_dict()
    {'mu': 70.0, 'sigma': 3.0}
    """
    # The first three cases are several times as quick as the general one, for the body of a loop.
    if not named and NUMBER_TYPES.issuperset(map(type, values)):
        return np.array(values, float)
    if not values and NUMBER_TYPES.issuperset(map(type, named.values())):
        return with_names(np.array([*named.values()], float), [*named])
    if not named and all(map(_is_plain, values)):
        plain: tuple[Any, ...] = values
        parts = [x if type(x) is np.ndarray else (float(x),) for x in plain]
        check_size(sum(map(len, parts)), "c")
        return np.concatenate(parts)
    if not named and all(map(is_categorical, values)):
        return _joined_factors(values)

    pieces, names = [], []
    for key, value in keyed(values, named):
        if (piece := entries(value, "each argument of c")).size:
            pieces.append(piece.ravel("F"))
            names.append(names_under(key, value, piece.size))
    check_size(sum(map(len, pieces)), "c")
    whole = joined(pieces) if pieces else np.empty(0)
    if not any(names):
        return whole
    filled = (own or [""] * len(piece) for own, piece in zip(names, pieces, strict=True))
    return with_names(whole, [name for own in filled for name in own])


def _joined_factors(factors: tuple[Any, ...]) -> Any:
    """One factor, with the levels of each in turn. It is ordered only if all share one order."""
    if all(x.dtype == factors[0].dtype for x in factors):
        return pd.api.types.union_categoricals(list(factors))
    levels = joined([entries(x.dtype.categories, "the levels") for x in factors])
    return factor(joined([entries(x, "each factor") for x in factors]), pd.unique(levels))


def _is_plain(x: object) -> bool:
    """Whether `x` is a number or a vector of floats, without names."""
    return type(x) in NUMBER_TYPES or (type(x) is np.ndarray and x.ndim == 1 and x.dtype == float)


def names_under(key: str, value: object, size: int) -> list[Any]:
    """R's names for the entries of ``c(key=value)``: key, or key1, key2, ..., or key.own.

    Without a key they are the value's own names, and the list is empty if it has none.
    """
    names = entry_names_of(value)
    own = list(names) if names and len(names) == size else []
    if not key:
        return own
    return [
        f"{key}.{r_label(name)}" if name != "" else f"{key}{i + 1 if size > 1 else ''}"
        for i, name in enumerate(own or [""] * size)
    ]


def rep(
    x: object,
    times: Vector = 1,
    length_out: float | None = None,
    each: float = 1,
    *,
    length: float | None = None,
) -> Any:
    """Repeat values.

    R: ``rep``.

    Parameters
    ----------
    x : scalar or array-like
        Numbers, text or truth values.
    times : int or array-like
        How often to repeat the whole of `x`, or how often to repeat each entry.
    length_out, length : int, optional
        Repeat up to this length instead. R scripts use either name.
    each : int
        Repeat each entry this often first.

    Returns
    -------
    ndarray or NamedArray
        Of the type that `c` gives.

    Examples
    --------
    >>> rep([1, 2], 2), rep([1, 2], each=2), rep([1, 2], [1, 3])
    (array([1., 2., 1., 2.]), array([1., 1., 2., 2.]), array([1., 2., 2., 2.]))
    """
    if is_categorical(x) or entry_names_of(x) is not None:  # the levels or the names go along
        whole = c(x)
        places = rep(range(len(whole)), times, length_out, each, length=length)
        return whole[places.astype(np.intp)]
    if length_out is not None and length is not None:
        raise ValueError("give only one of length_out and length")
    values = entries(x, "x").ravel("F")
    copies = int(number(each, "each", NON_NEGATIVE))
    check_size(values.size * copies, "each")
    values = values.repeat(copies)

    if (wanted := length if length_out is None else length_out) is not None:
        size = int(number(wanted, "length_out", NON_NEGATIVE))
        check_size(size, "length_out")
        return recycled(values, size, "x")
    counts = np.floor(numbers(times, "times", NON_NEGATIVE))
    if counts.size == 1:
        check_size(values.size * counts.item(), "times")
        return recycled(values, values.size * int(counts.item()))
    if counts.size != values.size:
        raise ValueError(
            f"times must be one number, or one for each of the {values.size} values, "
            f"but has {counts.size}"
        )
    check_size(counts.sum(), "times")
    return values.repeat(counts.astype(np.intp))


def numeric(length: int = 0) -> Array:
    """A vector of zeros, for a loop to fill.

    R: ``numeric``.

    Examples
    --------
    >>> numeric(3)
    array([0., 0., 0.])
    """
    check_size(length := count(length, "length", 0), "length")
    return np.zeros(length)


def seq(
    from_: Vector | None = None,
    to: float | None = None,
    by: float | None = None,
    length_out: float | None = None,
    along_with: Sized | None = None,
    *,
    length: float | None = None,
) -> Array:
    """Evenly spaced numbers, with both ends included.

    R: ``seq``.

    Parameters
    ----------
    from_, to : float, optional
        The first number and the limit. Each is 1 unless the other arguments fix it. On its own,
        ``seq(n)`` is 1 to n and ``seq(x)`` is 1 to the length of the vector x.
    by : float, optional
        The step; by default 1 or -1.
    length_out, length : int, optional
        How many numbers. R scripts use either name.
    along_with : array-like, optional
        Give as many numbers as this has.

    Returns
    -------
    ndarray
        Floats, since powers of NumPy integers overflow silently where those of R do not.

    Examples
    --------
    >>> seq(0, 5)
    array([0., 1., 2., 3., 4., 5.])
    >>> seq(0.1, 0.5, by=0.1)
    array([0.1, 0.2, 0.3, 0.4, 0.5])
    >>> seq(0, 1, length_out=5)
    array([0.  , 0.25, 0.5 , 0.75, 1.  ])
    """
    sizes = [size for size in (length_out, length) if size is not None]
    if along_with is not None:
        sizes.append(naming.length(along_with))
    if len(sizes) > 1:
        raise ValueError("give only one of length_out, length and along_with")
    if from_ is not None and to is None and by is None and not sizes:
        size = naming.length(from_)
        return _up_to(1.0, number(from_, "from_"), None) if size == 1 else seq_len(size)

    start = 1.0 if from_ is None else number(from_, "from_")
    end = 1.0 if to is None else number(to, "to")
    step = None if by is None else number(by, "by")
    if not sizes:
        return _up_to(start, end, step)

    size = math.ceil(number(sizes[0], "length_out", NON_NEGATIVE))
    check_size(size, "length_out")
    if to is None:
        return _steps(start, 1.0 if step is None else step, size)
    if from_ is None:
        return _steps(end, -1.0 if step is None else -step, size)[::-1].copy()
    if step is not None:
        raise ValueError("from_, to, by and length_out cannot all be given; leave one out")
    return np.linspace(start, end, size)


def seq_len(length_out: int) -> Array:
    """1, 2, ... up to `length_out`. For positions, which count from 0, use ``range``.

    R: ``seq_len``.

    Examples
    --------
    >>> seq_len(3)
    array([1., 2., 3.])
    """
    return _steps(1.0, 1.0, count(length_out, "length_out", 0))


def seq_along(along_with: object) -> Array:
    """1, 2, ... with a number for each entry. For positions, which count from 0, use ``range``.

    R: ``seq_along``.

    Examples
    --------
    >>> import numpy as np
    >>> np.cumsum([2, 4, 9]) / seq_along([2, 4, 9])
    array([2., 3., 5.])
    """
    return seq_len(naming.length(along_with))


def vector(mode: str = "logical", length: int = 0) -> Any:
    """A blank vector or list, for a loop to fill.

    R: ``vector``.

    Parameters
    ----------
    mode : {"logical", "numeric", "double", "integer", "character", "list"}
        "list" gives a list of None, and "character" an array of empty text. The others give zeros
        as floats: R widens a vector to hold what is put into it, where NumPy would round.
    length : int
        The number of entries.

    Returns
    -------
    ndarray or list

    Examples
    --------
    >>> vector("list", 2), vector("numeric", 2)
    ([None, None], array([0., 0.]))
    """
    mode = match_arg(mode, "mode", ["logical", "numeric", "double", "integer", "character", "list"])
    check_size(size := count(length, "length", 0), "length")
    if mode == "list":
        return [None] * size
    return np.full(size, "", object) if mode == "character" else np.zeros(size)


def _up_to(start: float, end: float, step: float | None) -> Array:
    """The steps from `start` that do not pass `end`, forgiving as much rounding as R does."""
    if step is None:
        check_size(abs(end - start), "to")
        return _steps(start, math.copysign(1, end - start), int(abs(end - start) + 1 + 2**-23))
    if start == end:
        return _steps(start, 0.0, 1)
    if step == 0 or (step > 0) != (end > start):
        sign = "positive" if end > start else "negative"
        raise ValueError(f"by must be {sign} to go from {start:g} to {end:g}, but got {step:g}")
    check_size((end - start) / step, "by")
    values = _steps(start, step, int((end - start) / step + 1e-10) + 1)
    values[-1] = min(values[-1], end) if step > 0 else max(values[-1], end)
    return values


def _steps(start: float, step: float, size: int) -> Array:
    """start, start + step, ..., with the rounding of R's ``start + (0:n) * step``."""
    check_size(size, "seq")
    values = np.arange(size, dtype=np.float64)
    values *= step
    values += start
    return values
