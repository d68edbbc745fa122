"""Bind vectors and matrices as the columns or the rows of a larger one."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from learnbayes import lazy_pandas as pd
from learnbayes._core.axis_names import AxisNames
from learnbayes._core.domains import check_size
from learnbayes._core.labels import axis_labels, names_of, without_row_numbers
from learnbayes._core.named_array import with_names
from learnbayes._core.recycling import recycled
from learnbayes.rbase.vectors.data_frames import data_frame
from learnbayes.rbase.vectors.reading import cells, is_categorical, joined, level_numbers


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
    ndarray, NamedArray or DataFrame
        A matrix, with the names of the keywords and of the parts. As in R, it is a data frame if
        any part is one, and in a matrix a factor gives the numbers of its levels.

    Examples
    --------
    >>> cbind(1, [2, 3])
    array([[1., 2.],
           [1., 3.]])
    >>> cbind(y=[0, 1], prob=[0.3, 0.7])
         y prob
    [1,] 0  0.3
    [2,] 1  0.7
    """
    parts = _parts(columns, named)
    if any(isinstance(part, pd.DataFrame) for _, part in parts):
        tables = [data_frame(**{key: part}) if key else data_frame(part) for key, part in parts]
        return data_frame(*tables)
    return _bind(parts, axis=1)


def rbind(*rows: object, deparse_level: int = 1, **named: object) -> Any:
    """Put vectors and matrices one below another.

    R: ``rbind``.

    Parameters
    ----------
    *rows, **named : array-like
        As in `cbind`. As in R, vectors and matrices are joined by position, and the columns of
        data frames by name. So are the entries of a dict or a Series.
    deparse_level : int
        Has no effect: Python does not name a row after its variable.

    Returns
    -------
    ndarray, NamedArray or DataFrame
        A matrix, or a data frame if any part is one.

    Examples
    --------
    >>> rbind([1, 4, 0], [1, 4, 1])
    array([[1., 4., 0.],
           [1., 4., 1.]])
    """
    parts = _parts(rows, named)
    tables = [part for _, part in parts if isinstance(part, pd.DataFrame) and part.shape[1]]
    columns = max(
        (names_of(part) or () for part in tables or [p for _, p in parts]), key=len, default=()
    )
    parts = [(key, _in_order(part, columns, bool(tables))) for key, part in parts]
    if not tables:
        return _bind(parts, axis=0)
    stacked = _bind(parts, axis=0, as_text=False)
    names = (axis_labels(stacked) or [None])[0]
    table = pd.DataFrame(np.asarray(stacked), names.labels if names else None, tables[0].columns)
    for j, (_, column) in enumerate(tables[0].items()):
        if is_categorical(column):  # a factor stays one, and gains any new levels
            levels = pd.unique(
                np.array([*column.cat.categories, *table.iloc[:, j].dropna()], object)
            )
            table.isetitem(j, pd.Categorical(table.iloc[:, j], list(levels), column.cat.ordered))
    return table.infer_objects()


def _parts(unnamed: tuple[object, ...], named: dict[str, object]) -> list[tuple[str, Any]]:
    return [
        (key, without_row_numbers(part, "a table") if isinstance(part, pd.DataFrame) else part)
        for key, part in [*(("", part) for part in unnamed), *named.items()]
        if part is not None
    ]


def _in_order(part: Any, columns: tuple[str, ...], beside_tables: bool) -> Any:
    """A data frame, a dict or a Series with its entries in the order of `columns`."""
    own = names_of(part)
    by_name = not isinstance(part, np.ndarray) or (beside_tables and part.ndim == 2)
    if own is None or own == columns or not by_name:
        return part
    if sorted(own) != sorted(columns):
        if isinstance(part, pd.DataFrame) and any(own):
            raise ValueError(
                f"the tables given to rbind have different columns, {list(columns)} and "
                f"{list(own)}; give them the same names with setNames"
            )
        return part
    if len(set(own)) < len(own):
        raise ValueError(f"rbind cannot match the names {list(own)}, as some repeat")
    return {key: part[key] for key in columns} if isinstance(part, Mapping) else part[list(columns)]


def _bind(parts: list[tuple[str, Any]], axis: int, as_text: bool = True) -> Any:
    """The parts as one matrix, joined along `axis`. With `as_text`, any text makes all text."""
    function = ("rbind", "cbind")[axis]
    read = [
        (
            key,
            part,
            level_numbers(part)
            if is_categorical(part)
            else cells(part, f"each argument of {function}"),
        )
        for key, part in parts
    ]
    # A loop that grows a matrix starts from something empty, which is left out.
    read = [one for one in read if one[2].shape not in ((0,), (0, 0))] or read
    if not read:
        raise ValueError(f"{function} got nothing to bind; give at least one vector or matrix")
    size = max(block.shape[1 - axis] if block.ndim > 1 else block.size for _, _, block in read)
    check_size(size * sum(b.shape[axis] if b.ndim > 1 else 1 for _, _, b in read), function)
    blocks = [_fill(block, size, axis) for _, _, block in read]
    whole = joined(blocks, axis) if as_text else np.concatenate(blocks, axis)
    if whole.dtype == bool:
        whole = whole.astype(float)
    if all(type(part) is np.ndarray and not key for key, part in parts):
        return with_names(whole)

    # Along the axis each part has its own names, or else its keyword. Across it, the first to fit.
    along: list[Any] = []
    across = None
    for (key, part, values), block in zip(read, blocks, strict=True):
        own_along, own_across = _names(part, values.ndim, axis)
        along += own_along or [key] * block.shape[axis]
        across = across or (own_across if own_across and len(own_across) == size else None)
    names = [along if any(name != "" for name in along) else None, across]
    return with_names(whole, *(names[::-1] if axis else names))


def _names(part: object, ndim: int, axis: int) -> tuple[AxisNames | None, AxisNames | None]:
    """A part's names along the axis on which it is joined, and across it."""
    labels = [None, None, *axis_labels(part)]
    rows, columns = labels[-2:]
    if ndim < 2:
        return None, columns
    return (columns, rows) if axis else (rows, columns)


def _fill(block: NDArray[Any], size: int, axis: int) -> NDArray[Any]:
    """`block` as a matrix of `size` columns (for axis 0) or rows (for axis 1)."""
    if block.ndim < 2 and block.size != size and size % block.size == 0:
        block = recycled(block, size)
    if block.ndim < 2 and block.size == size:
        return block.reshape((size, 1) if axis else (1, size))
    if block.ndim != 2 or block.shape[1 - axis] != size:
        function, lines = ("cbind", "rows") if axis else ("rbind", "columns")
        raise ValueError(
            f"each argument of {function} must have {size} {lines}, like the longest, "
            f"but one has shape {block.shape}"
        )
    return block
