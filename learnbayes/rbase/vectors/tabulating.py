"""Bind columns into a matrix, and count values into a table."""

from __future__ import annotations

from typing import Any, overload

import numpy as np
import pandas as pd

from learnbayes._core.arguments import floats
from learnbayes._core.domains import check_same_length, check_size
from learnbayes._core.labels import as_labels
from learnbayes._core.types import Integers, Matrix, Vector


@overload
def table(x: pd.DataFrame) -> Any: ...
@overload
def table(x: Vector) -> pd.Series[int]: ...
@overload
def table(x: Vector, y: Vector) -> pd.DataFrame: ...
def table(x: Vector | Matrix, y: Vector | None = None) -> pd.Series[int] | pd.DataFrame:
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
    if y is None and isinstance(x, pd.DataFrame) and x.shape[1] > 1:
        if x.shape[1] > 2:
            raise ValueError(f"x has {x.shape[1]} columns, but a table has one or two; pick them")
        x, y = (column for _, column in x.items())
    row, row_values = _levels(x, "x")
    if y is None:
        counts = np.bincount(row + 1, minlength=len(row_values) + 1)[1:]
        return pd.Series(counts, row_values, name="count", copy=False)
    column, column_values = _levels(y, "y")
    check_same_length(x=row.size, y=column.size)
    shape = len(row_values), len(column_values)
    check_size(shape[0] * shape[1], "the table of x and y")
    cells = (row * shape[1] + column)[(row >= 0) & (column >= 0)]
    counts = np.bincount(cells, minlength=shape[0] * shape[1])
    return pd.DataFrame(counts.reshape(shape), row_values, column_values)


def _levels(x: Any, name: str) -> tuple[Integers, Any]:
    """Each entry's place among the sorted distinct values (-1 if missing), and those values."""
    if isinstance(getattr(x, "dtype", None), pd.CategoricalDtype):
        factor = pd.Categorical(x)
        return factor.codes.astype(np.int64), factor.categories
    entries = np.asarray(x)
    if entries.dtype.kind == "U":  # NumPy would have spelled a missing value "nan"
        entries = np.asarray(x, dtype=object)
    elif entries.dtype.kind == "O" and entries.ndim == 0:
        entries = floats(x, name)
    entries = entries.ravel()
    if (
        entries.dtype.kind == "i"
        and entries.size > 1000
        and 0 <= entries.min() <= entries.max() < 10**5
    ):
        seen = np.bincount(entries) > 0  # counts index their own table, which beats hashing them
        return (seen.cumsum() - 1)[entries], np.flatnonzero(seen)
    places, values = pd.factorize(entries, sort=True)
    if values.dtype.kind == "f":
        values, merged = np.unique(as_labels(values.astype(float)), return_inverse=True)
        places = np.append(merged, -1)[places]
    return places, values
