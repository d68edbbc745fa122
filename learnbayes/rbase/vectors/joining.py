"""Bind vectors and matrices as the columns or the rows of a larger one."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from learnbayes._core.domains import check_size
from learnbayes._core.labels import names_of, without_row_numbers
from learnbayes.rbase.vectors.named_types import NamedMatrix
from learnbayes.rbase.vectors.reading import axis_labels, cells, entry_names, joined, labelled


def cbind(*columns: object, deparse_level: int = 1, **named: object) -> Any:
    """Put vectors and matrices side by side.

    R: ``cbind``.

    Parameters
    ----------
    *columns, **named : array-like
        Single values, vectors or matrices, joined by position. A single value is repeated down its
        column, and so is a vector whose length divides the number of rows. None is left out.
    deparse_level : int
        Has no effect: Python does not name a column after its variable.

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
         y prob
    [1,] 0  0.3
    [2,] 1  0.7
    """
    parts = _parts(columns, named)
    whole, names = _bind(parts, 1)
    if not any(key or isinstance(part, pd.DataFrame) for key, part in parts):
        return whole
    indexed = (part for _, part in parts if isinstance(part, pd.Series | pd.DataFrame))
    index = next((part.index for part in indexed if len(part) == len(whole)), None)
    return _table(whole, index, names, parts)


def rbind(*rows: object, deparse_level: int = 1, **named: object) -> Any:
    """Put vectors and matrices one below another.

    R: ``rbind``.

    Parameters
    ----------
    *rows, **named : array-like
        As in `cbind`. Tables and named vectors with the same names are matched by name.
    deparse_level : int
        Has no effect: Python does not name a row after its variable.

    Returns
    -------
    ndarray or DataFrame
        A matrix. It is a DataFrame if any row or column has a name.

    Examples
    --------
    >>> lb.rbind([1, 4, 0], [1, 4, 1])
    array([[1., 4., 0.],
           [1., 4., 1.]])
    """
    parts = _parts(rows, named)
    columns = max((names_of(part) or () for _, part in parts), key=len, default=())
    whole, names = _bind([(key, _in_order(part, columns)) for key, part in parts], 0)
    tables = [part for _, part in parts if isinstance(part, pd.DataFrame)]
    if len(columns) == whole.shape[1] > 0:
        return _table(whole, names, columns, parts)
    if not (tables or names):
        return whole
    labels = [table.columns for table in tables] + [entry_names(part) for _, part in parts]
    full = (own for own in labels if own is not None and len(own) == whole.shape[1])
    return _table(whole, names, next(full, None), parts)


def _parts(unnamed: tuple[object, ...], named: dict[str, object]) -> list[tuple[str, Any]]:
    return [
        (key, without_row_numbers(part, "a table") if isinstance(part, pd.DataFrame) else part)
        for key, part in [*(("", part) for part in unnamed), *named.items()]
        if part is not None
    ]


def _in_order(part: Any, columns: tuple[str, ...]) -> Any:
    """A table or a named vector with its entries in the order of `columns`."""
    own = names_of(part)
    if own is None or own == columns:
        return part
    if len(set(own)) == len(own) and sorted(own) == sorted(columns):
        if isinstance(part, Mapping):
            return {key: part[key] for key in columns}
        return part[list(columns)]
    if isinstance(part, pd.DataFrame) and any(own):
        raise ValueError(
            f"the tables given to rbind have different columns, {list(columns)} and {list(own)}; "
            "give them the same names with setNames"
        )
    return part


def _bind(parts: list[tuple[str, Any]], axis: int) -> tuple[NDArray[Any], list[Any] | None]:
    """The parts as one matrix, joined along `axis`, and their names along it if they have any."""
    function = ("rbind", "cbind")[axis]
    read = [(key, part, cells(part, f"each argument of {function}")) for key, part in parts]
    # A loop that grows a matrix starts from something empty, which is left out.
    read = [one for one in read if one[2].shape not in ((0,), (0, 0))] or read
    if not read:
        raise ValueError(f"{function} got nothing to bind; give at least one vector or matrix")
    size = max(block.shape[1 - axis] if block.ndim > 1 else block.size for _, _, block in read)
    check_size(size * sum(b.shape[axis] if b.ndim > 1 else 1 for _, _, b in read), function)
    blocks = [_fill(block, size, axis) for _, _, block in read]
    if any(isinstance(part, pd.DataFrame) for _, part in parts):  # its columns keep their types
        whole = np.concatenate(blocks, axis)
    else:
        whole = joined(blocks, axis)
    if whole.dtype == bool:
        whole = whole.astype(float)

    names = [_names(key, part, axis) for key, part, _ in read]
    if not any(names):
        return whole, None
    spread: list[Any] = []
    for own, block in zip(names, blocks, strict=True):
        spread += [own] * block.shape[axis] if isinstance(own, str) else own
    return whole, spread


def _names(key: str, part: object, axis: int) -> str | list[Any]:
    """A table's own names along `axis`, unless they are mere row numbers; or else its keyword."""
    own = axis_labels(part)[axis] if isinstance(part, pd.DataFrame) else None
    return key if own is None or (axis == 0 and pd.Index(own).dtype.kind == "i") else list(own)


def _fill(block: NDArray[Any], size: int, axis: int) -> NDArray[Any]:
    """`block` as a matrix of `size` columns (for axis 0) or rows (for axis 1)."""
    if block.ndim < 2 and block.size == size:
        return block.reshape((size, 1) if axis else (1, size))
    if block.ndim < 2 and block.size == 1:
        return np.broadcast_to(block, (size, 1) if axis else (1, size))
    if block.ndim < 2 and size % block.size == 0:
        return _fill(np.tile(block, size // block.size), size, axis)
    if block.ndim != 2 or block.shape[1 - axis] != size:
        function, lines = ("cbind", "rows") if axis else ("rbind", "columns")
        raise ValueError(
            f"each argument of {function} must have {size} {lines}, like the longest, "
            f"but one has shape {block.shape}"
        )
    return block


def _table(whole: NDArray[Any], rows: object, columns: object, parts: list[tuple[str, Any]]) -> Any:
    """A plain table if any part is one, and otherwise a matrix with names."""
    kind = pd.DataFrame if any(type(part) is pd.DataFrame for _, part in parts) else NamedMatrix
    return kind(labelled(whole, rows, columns)).infer_objects()
