"""Put values into groups, count the groups into a table, and add up its rows and columns."""

from __future__ import annotations

import itertools
import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from learnbayes import lazy_pandas as pd
from learnbayes._core.arguments import count, flag, flat, floats, match_arg, vector
from learnbayes._core.axis_names import to_15_digits
from learnbayes._core.domains import EXTENDED, check_same_length, check_size
from learnbayes._core.labels import without_row_numbers
from learnbayes._core.named_array import NamedArray, unnamed, with_names
from learnbayes._core.types import Array, Integers, Matrix, Vector
from learnbayes.rbase.vectors.collation import collation_key
from learnbayes.rbase.vectors.reading import (
    as_text,
    is_categorical,
    is_dict_of_columns,
    keyed,
    names_by_axis,
    variable,
    with_dimnames_of,
)

# pandas' hashing is quicker than sorting, but for fewer values not enough to pay for its import.
_SORTED_AT_MOST = 200_000


def coded(x: Any, name: str) -> tuple[Integers, NDArray[Any]]:
    """Each entry's place among the sorted distinct values (-1 if missing), and those values."""
    if is_categorical(x):
        given = pd.Categorical(x)
        return given.codes.astype(np.int64), given.categories.to_numpy()
    # Integers stay integers, so that they name their groups as 1 and not as 1.0.
    whole = not isinstance(x, pd.DataFrame | np.ma.MaskedArray) and np.asarray(x).dtype.kind in "iu"
    values = np.asarray(x).ravel("F") if whole else variable(x, name)
    if values.dtype == object:
        codes, levels = pd.factorize(values)
        order = sorted(range(len(levels)), key=lambda i: collation_key(levels[i]))
        codes, levels = np.append(np.argsort(order), -1)[codes], levels[order]
    elif values.size > _SORTED_AT_MOST:
        codes, levels = pd.factorize(values, sort=True)
    else:
        levels = np.unique(values[values == values])
        codes = np.where(values == values, levels.searchsorted(values), -1)
    if levels.dtype == float:  # numbers that R spells alike are one level
        levels, merged = np.unique(to_15_digits(levels), return_inverse=True)
        codes = np.append(merged, -1)[codes]  # a code of -1 reads the last entry, and so stays
    return codes, levels


def crossed(
    factors: Sequence[tuple[str, object]], useNA: str = "no"
) -> tuple[Integers, list[NDArray[Any]]]:
    """Each entry's cell (-1 if missing) in the table of some factors, and the levels of each.

    The cells are numbered as R fills an array, with the first factor running fastest.
    """
    names = [title or f"variable {i + 1}" for i, (title, _) in enumerate(factors)]
    found = [coded(x, name) for name, (_, x) in zip(names, factors, strict=True)]
    check_same_length(**{name: codes.size for name, (codes, _) in zip(names, found, strict=True)})
    for i, (codes, levels) in enumerate(found):
        if useNA == "always" or (useNA == "ifany" and (codes < 0).any()):
            with_missing = np.append(as_text(levels), "<NA>")
            found[i] = np.where(codes < 0, len(levels), codes), with_missing
    (cell, first), *others = found
    size = len(first)
    for codes, levels in others:
        cell = np.where((cell < 0) | (codes < 0), -1, cell + size * codes)
        size *= len(levels)
        check_size(size, f"the table of {' and '.join(names)}")
    return cell, [levels for _, levels in found]


def factors_in(x: object, title: str = "") -> list[tuple[str, object]]:
    """The variables in `x` with their titles: itself, or the columns of a table or of a dict."""
    if isinstance(x, pd.DataFrame):
        x = without_row_numbers(x, title or "the table")
    elif not is_dict_of_columns(x):
        return [(title, x)]
    return [(key if isinstance(key, str) else "", column) for key, column in x.items()]


def factor(
    x: object, levels: object = None, labels: object = None, *, ordered: bool | None = None
) -> pd.Categorical[Any]:
    """Treat values as the names of groups, in a set order.

    R: ``factor``.

    Parameters
    ----------
    x : array-like
        Numbers, text or truth values.
    levels : array-like, optional
        The groups; by default the sorted values of `x`. Any other value becomes missing.
    labels : array-like, optional
        New names for the levels.
    ordered : bool, optional
        Whether the levels have an order that a model should use. By default, whether `x` has one.

    Returns
    -------
    Categorical

    Examples
    --------
    >>> table(factor([2, 0, 2], levels=range(4))).to_dict()
    {0: 1.0, 1: 0.0, 2: 2.0, 3: 0.0}
    """
    codes, own = coded(x, "x")
    if levels is None:  # those that occur
        wanted = pd.Index(own[np.unique(codes[codes >= 0])])
    else:
        places, distinct = coded(levels, "levels")
        wanted = pd.Index(distinct[places[places >= 0]])
    if not wanted.is_unique:
        raise ValueError(f"levels has {wanted[wanted.duplicated()][0]} twice; drop one")
    # As in R, values and levels are matched as text, so that 1 and "1" are the same.
    spelled = [pd.Index(as_text(variable(one, "levels"))) for one in (wanted, own)]
    codes = np.append(spelled[0].get_indexer(spelled[1]), -1)[codes]
    made = _with_labels(codes, wanted, labels)
    was_ordered = getattr(getattr(x, "dtype", None), "ordered", False)
    return made.as_ordered() if (was_ordered if ordered is None else ordered) else made


def _with_labels(codes: Integers, levels: Any, labels: object) -> pd.Categorical[Any]:
    """The factor of these codes. Levels that are given the same label become one."""
    if labels is not None:
        given = variable(labels, "labels")
        if given.size != len(levels):
            raise ValueError(f"labels must have {len(levels)} values, but has {given.size}")
        merged, levels = pd.factorize(given)
        codes = np.append(merged, -1)[codes]
    return pd.Categorical.from_codes(codes, pd.Index(levels))


def cut(
    x: Vector,
    breaks: Vector,
    labels: object = None,
    include_lowest: bool = False,
    right: bool = True,
    dig_lab: int = 3,
) -> Any:
    """Say which interval each number falls in.

    R: ``cut``.

    Parameters
    ----------
    x : array-like
        The numbers. One that is in no interval becomes missing.
    breaks : int or array-like
        The number of equal intervals, or their edges.
    labels : array-like or False, optional
        Names for the intervals. False gives their numbers instead, from 1 as in R.
    include_lowest : bool
        Close the one outer edge that would be open.
    right : bool
        Whether an interval holds its right edge, rather than its left.
    dig_lab : int
        The least number of digits in the default labels.

    Returns
    -------
    Categorical or ndarray

    Examples
    --------
    >>> table(cut([1, 5, 7, 9], [0, 5, 10])).to_dict()
    {'(0,5]': 2.0, '(5,10]': 2.0}
    """
    values = flat(unnamed(x), "x")
    edges = _edges(values, breaks)
    codes = edges.searchsorted(values, "left" if flag(right, "right") else "right") - 1
    if flag(include_lowest, "include_lowest"):
        codes[values == edges[0]], codes[values == edges[-1]] = 0, edges.size - 2
    codes[codes == edges.size - 1] = -1
    if labels is False:
        return np.where(codes < 0, np.nan, codes + 1)

    # The labels have the fewest digits that tell all the edges apart.
    for digits in range(count(dig_lab, "dig_lab"), max(dig_lab, 17) + 1):
        texts = [f"{edge + 0.0:.{digits}g}".replace("inf", "Inf") for edge in edges]
        if len(set(texts)) == len(texts):
            break
    if texts[0] == "-Inf":  # R pads the infinities to one width
        texts[-1] = texts[-1].replace("Inf", " Inf")
    opening, closing = "(]" if right else "[)"
    levels = [f"{opening}{low},{high}{closing}" for low, high in itertools.pairwise(texts)]
    if include_lowest:
        closed = 0 if right else -1
        levels[closed] = f"[{levels[closed][1:-1]}]"
    return _with_labels(codes, levels, labels)


def _edges(x: Array, breaks: Vector) -> Array:
    """The edges that are given, or those of that many equal intervals over the range of x."""
    edges = np.sort(vector(breaks, "breaks", EXTENDED))
    if edges.size > 1:
        if (repeated := edges[1:][edges[1:] == edges[:-1]]).size:
            raise ValueError(f"breaks has {repeated[0]:g} twice; drop one")
        return edges
    intervals = count(edges, "breaks", 2)
    check_size(intervals, "breaks")
    known = vector(x[~np.isnan(x)], "x")
    low, high = known.min(), known.max()
    room = (high - low or abs(low) or 1) / 1000  # so that the extremes fall inside
    if low == high:
        return np.linspace(low - room, high + room, intervals + 1)
    return np.hstack([low - room, np.linspace(low, high, intervals + 1)[1:-1], high + room])


def table(*variables: object, useNA: str = "no", **named: object) -> NamedArray:
    """Count how often each value, or each combination of values, occurs.

    R: ``table``.

    Parameters
    ----------
    *variables, **named : array-like
        Numbers, text or truth values. As in R, numbers that agree to 15 digits count as one value.
        A DataFrame stands for its columns. A keyword is the title of its variable's axis.
    useNA : {"no", "ifany", "always"}
        Whether missing values are counted too, under the name ``<NA>``.

    Returns
    -------
    NamedArray
        The counts, with an axis for each variable, under its sorted values. To read the count of
        the value 3, write ``counts["3"]``: ``counts[3]`` is the fourth count.

    Examples
    --------
    >>> table([3, 1, 3, 3])
    <BLANKLINE>
    1 3
    1 3
    >>> print(table(sex=["f", "m", "f"], smokes=[True, False, False])["f", "TRUE"])
    1.0
    """
    factors = [pair for title, x in keyed(variables, named) for pair in factors_in(x, title)]
    if not factors:
        raise ValueError("table got nothing to count; give at least one variable")
    cell, levels = crossed(factors, match_arg(useNA, "useNA", ["no", "ifany", "always"]))
    shape = [*map(len, levels)]
    counts = np.bincount(cell + 1, minlength=math.prod(shape) + 1)[1:].astype(float)
    titles = [title for title, _ in factors]
    return NamedArray(counts.reshape(shape, order="F"), *levels, titles=titles)


def prop_table(x: Vector | Matrix, margin: int | None = None) -> Any:
    """Counts as shares of their total, or of their row's (`margin` 1) or column's (2).

    R: ``prop.table``.

    Examples
    --------
    >>> prop_table([[1, 3], [2, 2]], 1)
    array([[0.25, 0.75],
           [0.5 , 0.5 ]])
    """
    counts = floats(x, "x")
    if margin is not None and margin not in range(1, counts.ndim + 1):
        raise ValueError(f"margin must be from 1 (rows) to {counts.ndim}, but got {margin!r}")
    others = tuple(axis for axis in range(counts.ndim) if axis + 1 != margin)
    with np.errstate(invalid="ignore", divide="ignore"):
        return with_dimnames_of(x, counts / counts.sum(others, keepdims=True))


def rowSums(x: Matrix, na_rm: bool = False) -> Any:
    """The sum of each row. It is NaN where a value is missing, unless `na_rm` leaves those out.

    R: ``rowSums``.

    Examples
    --------
    >>> rowSums([[1, 2], [3, 4]])
    array([3., 7.])
    """
    return _margin(x, 0, na_rm, average=False)


def colSums(x: Matrix, na_rm: bool = False) -> Any:
    """The sum of each column, with `na_rm` as in `rowSums`.

    R: ``colSums``.

    Examples
    --------
    >>> colSums([[1, 2], [3, 4]])
    array([4., 6.])
    """
    return _margin(x, 1, na_rm, average=False)


def rowMeans(x: Matrix, na_rm: bool = False) -> Any:
    """The mean of each row, with `na_rm` as in `rowSums`.

    R: ``rowMeans``.

    Examples
    --------
    >>> rowMeans([[1, 2], [3, 4]])
    array([1.5, 3.5])
    """
    return _margin(x, 0, na_rm, average=True)


def colMeans(x: Matrix, na_rm: bool = False) -> Any:
    """The mean of each column, with `na_rm` as in `rowSums`.

    R: ``colMeans``.

    Examples
    --------
    >>> colMeans([[1, 2], [3, 4]])
    array([2., 3.])
    """
    return _margin(x, 1, na_rm, average=True)


def _margin(x: Matrix, kept: int, na_rm: bool, average: bool) -> Any:
    """The sum or the mean of each row (if `kept` is 0) or of each column (if it is 1)."""
    values = floats(x, "x")
    if values.ndim < 2:
        raise ValueError("x must be a matrix, but is a vector; use np.sum or np.mean")
    # The later axes of an array count as columns: its rowSums are a vector, its colSums an array.
    axes = (0,) if kept else tuple(range(1, values.ndim))
    size: Any = math.prod(values.shape[axis] for axis in axes)
    if flag(na_rm, "na_rm"):
        missing = np.isnan(values)
        values, size = np.where(missing, 0, values), size - missing.sum(axes)
    with np.errstate(invalid="ignore"):
        totals = values.sum(axes) / (size if average else 1)
    labels = names_by_axis(x, values.ndim)
    return with_names(totals, *(labels[1:] if kept else labels[:1]))
