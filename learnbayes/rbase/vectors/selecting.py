"""Find, order and choose entries. Positions count from 0, so that they index as they are."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from learnbayes import lazy_pandas as pd
from learnbayes._core.arguments import flag, flat, match_arg, number
from learnbayes._core.labels import entry_names_of, renumbered
from learnbayes._core.named_array import NamedArray, unnamed, with_names
from learnbayes._core.recycling import recycled_evenly
from learnbayes._core.types import NUMBER_TYPES, Array, Integers, Vector
from learnbayes.rbase.vectors.collation import as_categorical
from learnbayes.rbase.vectors.reading import (
    as_text,
    entries,
    is_categorical,
    is_missing,
    level_numbers,
    variable,
    with_dimnames_of,
)


def which(x: object) -> Integers:
    """The positions, from 0, at which a condition holds.

    R: ``which``, less 1. A matrix is read by columns, so its positions index ``c(matrix)``.

    Examples
    --------
    >>> which(c(5, 1, 7) > 4).tolist()
    [0, 2]
    """
    positions = np.flatnonzero(_condition(x, "x").ravel("F") == 1)
    if (names := entry_names_of(x)) is None:
        return positions
    named: Integers = with_names(positions, names.labels[positions])
    return named


def _condition(x: object, name: str) -> NDArray[Any]:
    """Truth values. With any that are missing they are floats: 1, 0 and NaN."""
    values = entries(x, name)
    if values.dtype != bool and not (is_missing(values) | (values == 0) | (values == 1)).all():
        raise TypeError(f"{name} must hold True and False only; give a comparison, such as y > 0")
    return values


def which_max(x: Vector) -> int:
    """The position, from 0, of the first largest value. Missing values are passed over.

    R: ``which.max``, less 1.

    Examples
    --------
    >>> import numpy as np
    >>> which_max([3, np.nan, 8, 8])
    2
    """
    values = flat(unnamed(x), "x")
    largest = np.fmax.reduce(values, initial=np.nan)
    if np.isnan(largest):
        raise ValueError("x has no values that are not missing; give at least one")
    return int((values == largest).argmax())


def which_min(x: Vector) -> int:
    """The position, from 0, of the first smallest value. Missing values are passed over.

    R: ``which.min``, less 1.

    Examples
    --------
    >>> import numpy as np
    >>> which_min([3, np.nan, 1, 1])
    2
    """
    return which_max(-flat(unnamed(x), "x"))


def order(*keys: object, decreasing: bool = False) -> Integers:
    """The positions, from 0, that put values in order.

    R: ``order``, less 1.

    Parameters
    ----------
    *keys : array-like
        The values; later ones break ties. Ties that remain keep their order, and missing values
        come last.
    decreasing : bool
        Start with the largest.

    Returns
    -------
    ndarray of int

    Examples
    --------
    >>> order([30, 10, 20]).tolist()
    [1, 2, 0]
    """
    sign = -1 if flag(decreasing, "decreasing") else 1
    columns = [sign * _sortable(key, "each argument of order") for key in keys]
    if len(lengths := set(map(len, columns))) != 1:
        raise ValueError(f"order needs vectors of one length, but got lengths {sorted(lengths)}")
    quick = columns[0].argsort()  # five times as quick as lexsort, and right if there are no ties
    values = columns[0][quick]
    return quick if (values[:-1] < values[1:]).all() else np.lexsort(columns[::-1])


def rank(x: object, na_last: bool | str = True, ties_method: str = "average") -> Any:
    """The rank of each value, from 1 for the smallest.

    R: ``rank``.

    Parameters
    ----------
    x : array-like
        The values.
    na_last : True or "keep"
        Missing values take the last ranks in turn, or stay missing.
    ties_method : {"average", "first", "min", "max"}
        Equal values share the mean of their ranks, take them in turn, or share the least or the
        greatest.

    Returns
    -------
    ndarray or NamedArray

    Examples
    --------
    >>> rank([30, 10, 30, 20])
    array([3.5, 1. , 3.5, 2. ])
    """
    method = match_arg(ties_method, "ties_method", ["average", "first", "min", "max"])
    if na_last not in (True, "keep"):
        raise ValueError(f'na_last must be True or "keep", but got {na_last!r}')
    values = _sortable(x, "x")
    if method == "first":
        ranks = np.empty(values.size)
        ranks[order(values)] = np.arange(1, values.size + 1)
    else:
        _, group, ties = np.unique(values, return_inverse=True, return_counts=True)
        below_highest = {"max": 0.0, "average": 0.5, "min": 1.0}[method] * (ties - 1)
        ranks = (ties.cumsum() - below_highest)[group]
    missing = np.isnan(values)
    last = np.arange(np.count_nonzero(~missing), values.size) + 1
    ranks[missing] = np.nan if na_last == "keep" else last
    return with_names(ranks, entry_names_of(x))


def _sortable(key: object, name: str) -> Array:
    """Numbers that sort as the values do. For text and factors, those of their levels."""
    if not is_categorical(key):
        key = variable(key, name)
        if key.dtype != object:
            return np.asarray(key, float)
    return level_numbers(as_categorical(key))


def sort(x: object, decreasing: bool = False) -> Any:
    """The values in order, with their names and without those that are missing.

    R: ``sort``.

    Examples
    --------
    >>> import numpy as np
    >>> sort([3, np.nan, 1, 2], decreasing=True)
    array([3., 2., 1.])
    """
    values = _indexable(x)
    if type(values) is np.ndarray and values.dtype.kind == "f":  # no names to carry along
        ordered = np.sort(values[~np.isnan(values)])
        return ordered[::-1] if flag(decreasing, "decreasing") else ordered
    known = np.count_nonzero(~is_missing(np.asarray(values)))  # the missing ones come last
    return values[order(values, decreasing=decreasing)[:known]]


def rev(x: object) -> Any:
    """A copy of a vector in reverse order.

    R: ``rev``.

    Examples
    --------
    >>> rev(seq(3))
    array([3., 2., 1.])
    """
    return _indexable(x)[::-1].copy()


def unique(x: object) -> Any:
    """The distinct values of a vector, or rows of a matrix, in the order in which they first come.

    R: ``unique``.

    Examples
    --------
    >>> unique(c(3, 1, 3, 2))
    array([3., 1., 2.])
    """
    values = _indexable(x, rows=True)
    if values.ndim == 1:
        return pd.unique(values if isinstance(values, pd.Categorical) else np.asarray(values))
    return taken(values, np.flatnonzero(~pd.DataFrame(unnamed(values)).duplicated()))


def head(x: object, n: int = 6) -> Any:
    """A copy of the first `n` entries or rows. A negative `n` leaves that many off the end.

    R: ``head``.

    Examples
    --------
    >>> head(seq(10), 3)
    array([1., 2., 3.])
    """
    values = _indexable(x, rows=True)
    return taken(values, range(len(values))[: int(number(n, "n"))])


def tail(x: object, n: int = 6) -> Any:
    """A copy of the last `n` entries or rows. A negative `n` leaves that many off the start.

    R: ``tail``.

    Examples
    --------
    >>> tail(seq(10), 3)
    array([ 8.,  9., 10.])
    """
    values, n = _indexable(x, rows=True), int(number(n, "n"))
    return taken(values, range(len(values))[-n:] if n else range(0))


def _indexable(x: Any, rows: bool = False) -> Any:
    """`x` in a form whose parts keep their names or levels. Positions stay integers.

    It is read as one vector, unless `rows` lets a matrix or a data frame stay one.
    """
    if is_categorical(x):
        return pd.Categorical(x)
    if rows and isinstance(x, pd.DataFrame):
        return x
    if type(x) in (np.ndarray, NamedArray) and x.dtype == np.intp:
        values = np.atleast_1d(np.asarray(x))
    else:
        values = np.atleast_1d(entries(x, "x")) if rows else variable(x, "x")
    return with_dimnames_of(x, values if rows else values.ravel("F"))


def taken(values: Any, positions: NDArray[np.intp] | range) -> Any:
    """A copy of the entries or rows at some positions. A data frame's are numbered afresh."""
    rows = np.asarray(positions, np.intp)
    return renumbered(values.iloc[rows]) if isinstance(values, pd.DataFrame) else values[rows]


def ifelse(test: object, yes: object, no: object) -> Any:
    """Choose from `yes` where a condition holds and from `no` elsewhere; missing stays missing.

    R: ``ifelse``. The result has the shape of `test`, and short vectors are repeated.

    Examples
    --------
    >>> ifelse(c(5, 1, 7) > 4, 1, 0)
    array([1., 0., 1.])
    """
    if type(test) in (bool, np.bool_) and {type(yes), type(no)} <= NUMBER_TYPES:  # in a loop
        return float(yes if test else no)  # type: ignore[arg-type]
    condition = _condition(test, "test")
    holds = condition.ravel("F")
    first, second = _choices(yes, "yes", holds.size), _choices(no, "no", holds.size)
    if object in (first.dtype, second.dtype):
        first, second = as_text(first), as_text(second)
    picked = np.where(holds == 1, first, second)
    if holds.dtype != bool and (missing := is_missing(holds)).any():
        picked = np.where(missing, np.array(None if picked.dtype == object else np.nan), picked)
    return with_dimnames_of(test, picked.reshape(condition.shape, order="F"))


def _choices(x: object, name: str, size: int) -> NDArray[Any]:
    """One value, or one for each place. As in R, a factor gives the numbers of its levels."""
    values = level_numbers(x) if is_categorical(x) else variable(x, name)
    return values if values.size == 1 else recycled_evenly(values, size, name)
