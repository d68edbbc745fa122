"""Count values into a table, and add up along its rows and columns."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import Any, overload

import numpy as np
import pandas as pd

from learnbayes._core.arguments import flag, floats
from learnbayes._core.types import Matrix, Vector
from learnbayes.rbase.vectors.factors import crossed, factors_in
from learnbayes.rbase.vectors.named_types import NamedSeries
from learnbayes.rbase.vectors.reading import axis_labels, labelled


@overload
def table(x: pd.DataFrame | Mapping[str, Vector]) -> Any: ...
@overload
def table(x: object) -> pd.Series[int]: ...
@overload
def table(x: object, y: object) -> pd.DataFrame: ...
def table(x: object, y: object = None) -> Any:
    """Count how often each value occurs.

    R: ``table``.

    Parameters
    ----------
    x : array-like
        Numbers, text or truth values. As in R, missing values are not counted, and numbers that
        agree to 15 digits count as one value. A DataFrame of two columns stands for x and y.
    y : array-like, optional
        A second variable, for a two-way table.

    Returns
    -------
    Series or DataFrame
        The counts under the sorted values. With `y`, the values of `x` name the rows.

    Examples
    --------
    >>> lb.table([3, 1, 3, 3]).to_dict()
    {1: 1, 3: 3}
    """
    cell, levels = crossed(factors_in(x, "x") if y is None else {"x": x, "y": y})
    shape = [*map(len, levels)]
    counts = np.bincount(cell + 1, minlength=math.prod(shape) + 1)[1:]
    if len(levels) == 1:
        return NamedSeries(counts, levels[0], name="count", copy=False)
    return labelled(counts.reshape(shape, order="F"), *levels)


def prop_table(x: Vector | Matrix, margin: int | None = None) -> Any:
    """Counts as shares of their total, or of their row's (`margin` 1) or column's (2).

    R: ``prop.table``.

    Examples
    --------
    >>> lb.prop_table([[1, 3], [2, 2]], 1)
    array([[0.25, 0.75],
           [0.5 , 0.5 ]])
    """
    counts = floats(x, "x")
    if margin is not None and margin not in range(1, counts.ndim + 1):
        raise ValueError(f"margin must be from 1 (rows) to {counts.ndim}, but got {margin!r}")
    others = tuple(axis for axis in range(counts.ndim) if axis + 1 != margin)
    with np.errstate(invalid="ignore", divide="ignore"):
        shares = labelled(counts / counts.sum(others, keepdims=True), *axis_labels(x))
    return shares.rename(x.name) if isinstance(x, pd.Series) and axis_labels(shares) else shares


def rowSums(x: Matrix, na_rm: bool = False) -> Any:
    """The sum of each row. It is NaN where a value is missing, unless `na_rm` leaves those out.

    R: ``rowSums``.

    Examples
    --------
    >>> lb.rowSums([[1, 2], [3, 4]])
    array([3., 7.])
    """
    return _margin(x, 0, na_rm, average=False)


def colSums(x: Matrix, na_rm: bool = False) -> Any:
    """The sum of each column, with `na_rm` as in `rowSums`.

    R: ``colSums``.

    Examples
    --------
    >>> lb.colSums([[1, 2], [3, 4]])
    array([4., 6.])
    """
    return _margin(x, 1, na_rm, average=False)


def rowMeans(x: Matrix, na_rm: bool = False) -> Any:
    """The mean of each row, with `na_rm` as in `rowSums`.

    R: ``rowMeans``.

    Examples
    --------
    >>> lb.rowMeans([[1, 2], [3, 4]])
    array([1.5, 3.5])
    """
    return _margin(x, 0, na_rm, average=True)


def colMeans(x: Matrix, na_rm: bool = False) -> Any:
    """The mean of each column, with `na_rm` as in `rowSums`.

    R: ``colMeans``.

    Examples
    --------
    >>> lb.colMeans([[1, 2], [3, 4]])
    array([2., 3.])
    """
    return _margin(x, 1, na_rm, average=True)


def _margin(x: Matrix, kept: int, na_rm: bool, average: bool) -> Any:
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
    return labelled(totals, labels[kept] if len(labels := axis_labels(x)) == 2 else None)
