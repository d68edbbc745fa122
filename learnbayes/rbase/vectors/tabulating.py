"""Count values into a table, and add up along its rows and columns."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from learnbayes._core.arguments import flag, floats
from learnbayes._core.named_array import NamedArray, with_names
from learnbayes._core.types import Matrix, Vector
from learnbayes.rbase.vectors.choices import chosen
from learnbayes.rbase.vectors.factors import crossed, factors_in
from learnbayes.rbase.vectors.reading import keyed, like, names_by_axis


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
    cell, levels = crossed(factors, chosen(useNA, "useNA", ["no", "ifany", "always"]))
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
        return like(x, counts / counts.sum(others, keepdims=True))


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
