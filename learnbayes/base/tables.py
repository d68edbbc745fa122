"""Bind columns into a matrix, and count values into a table."""

from __future__ import annotations

from typing import Any, overload

import numpy as np
import pandas as pd

from learnbayes._core.arguments import floats, matrix
from learnbayes._core.domains import check_same_length, check_size
from learnbayes._core.labels import as_labels
from learnbayes._core.types import Array, Integers, Matrix, Vector


def cbind(*columns: Vector | Matrix, **named: Vector | Matrix) -> Any:
    """Put vectors and matrices side by side.

    R: ``cbind``.

    Parameters
    ----------
    *columns, **named : array-like
        Numbers, vectors or matrices, joined by position. A number is repeated down its column,
        and so is a vector whose length divides the number of rows. None is left out.

    Returns
    -------
    ndarray or DataFrame
        A matrix. It is a DataFrame if any column has a name, from a keyword or a DataFrame.

    Examples
    --------
    >>> lb.cbind(1, [2, 3])
    array([[1., 2.],
           [1., 3.]])
    >>> lb.cbind(y=[0, 1], prob=[0.3, 0.7])
         y  prob
    0  0.0   0.3
    1  1.0   0.7
    """
    given: list[tuple[int | str, Any]] = [*enumerate(columns, 1), *named.items()]
    parts = {key: part for key, part in given if part is not None}
    blocks = {key: floats(part, f"argument {key} of cbind") for key, part in parts.items()}
    if not blocks:
        raise ValueError("cbind got nothing to bind; give at least one vector or matrix")
    rows = max(len(block) if block.ndim else 1 for block in blocks.values())
    filled = [_fill(block, rows, f"argument {key} of cbind") for key, block in blocks.items()]
    check_size(rows * sum(block.shape[1] for block in filled), "cbind")
    joined = np.concatenate(filled, axis=1)
    if not named and not any(isinstance(part, pd.DataFrame) for part in columns):
        return joined

    names: list[Any] = []
    for (key, part), block in zip(parts.items(), filled, strict=True):
        own = key if isinstance(key, str) else ""
        names += list(part.columns) if isinstance(part, pd.DataFrame) else [own] * block.shape[1]
    labelled = (part for part in parts.values() if isinstance(part, pd.Series | pd.DataFrame))
    index = next((part.index for part in labelled if len(part) == rows), None)
    return pd.DataFrame(joined, index, names, copy=False)


def _fill(block: Array, rows: int, name: str) -> Array:
    """`block` as a matrix of so many rows."""
    if block.ndim < 2 and 0 < block.size < rows and rows % block.size == 0:
        block = np.tile(block, rows // block.size)
    block = matrix(block, name, None)
    if len(block) != rows:
        raise ValueError(f"{name} has {len(block)} rows, but must have {rows} like the longest")
    return block


@overload
def table(x: Vector) -> pd.Series[int]: ...
@overload
def table(x: Vector, y: Vector) -> pd.DataFrame: ...
def table(x: Vector, y: Vector | None = None) -> pd.Series[int] | pd.DataFrame:
    """Count how often each value occurs.

    R: ``table``.

    Parameters
    ----------
    x : array-like
        Numbers, text or truth values. As in R, missing values are not counted, and numbers that
        agree to 15 digits count as one value.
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
    places, values = pd.factorize(entries.ravel(), sort=True)
    if values.dtype.kind == "f":
        values, merged = np.unique(as_labels(values.astype(float)), return_inverse=True)
        places = np.append(merged, -1)[places]
    return places, values
