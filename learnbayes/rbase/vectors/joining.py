"""Bind vectors and matrices as the columns or the rows of a larger one."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from learnbayes import lazy_pandas as pd
from learnbayes._core.domains import check_size
from learnbayes._core.labels import names_of, without_row_numbers
from learnbayes._core.named_array import with_names
from learnbayes._core.recycling import recycled
from learnbayes._core.types import Function
from learnbayes.rbase.vectors.data_frames import data_frame
from learnbayes.rbase.vectors.reading import (
    entries,
    is_categorical,
    joined,
    keyed,
    level_numbers,
    names_by_axis,
)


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
    parts = keyed(columns, named)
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
    parts = keyed(rows, named)
    tables = [part for _, part in parts if isinstance(part, pd.DataFrame) and part.shape[1]]
    # The names of the columns are those of the first table, or else of the first longest part.
    leaders = tables or [part for _, part in parts]
    columns = max((names_of(part) or () for part in leaders), key=len, default=())
    parts = [(key, _in_order(part, columns, bool(tables))) for key, part in parts]
    if not tables:
        return _bind(parts, axis=0)
    stacked, first = _bind(parts, 0, np.concatenate), without_row_numbers(tables[0], "a table")
    names = names_by_axis(stacked, 2)[0]
    table = pd.DataFrame(np.asarray(stacked), names.labels if names else None, first.columns)
    for j, kind in enumerate(first.dtypes):
        if isinstance(kind, pd.CategoricalDtype):  # a factor stays one, and gains any new levels
            levels = dict.fromkeys([*kind.categories, *table.iloc[:, j].dropna()])
            table.isetitem(j, pd.Categorical(table.iloc[:, j], list(levels), kind.ordered))
        elif kind.kind == "b" and table.iloc[:, j].isin([0, 1]).all():
            table.isetitem(j, table.iloc[:, j].to_numpy(bool))
    return table.infer_objects()


def _in_order(part: Any, columns: tuple[str, ...], beside_tables: bool) -> Any:
    """A part whose names are `columns` in another order, put into their order.

    An array goes by position, except for a matrix that is bound to data frames.
    """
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


def _bind(parts: list[tuple[str, Any]], axis: int, join: Function = joined) -> Any:
    """The parts as one matrix, with `join` to concatenate them along `axis`."""
    function = ("rbind", "cbind")[axis]
    if not parts:
        raise ValueError(f"{function} got nothing to bind; give at least one vector or matrix")
    name = f"each argument of {function}"
    arrays = [level_numbers(x) if is_categorical(x) else entries(x, name, True) for _, x in parts]
    size = max(x.shape[1 - axis] if x.ndim > 1 else x.size for x in arrays)
    check_size(size * sum(x.shape[axis] if x.ndim > 1 else 1 for x in arrays), function)
    blocks = [_as_block(x, size, axis, name) for x in arrays]
    whole = join(blocks, axis)
    if whole.dtype == bool:
        whole = whole.astype(float)
    if all(type(part) is np.ndarray and not key for key, part in parts):
        return with_names(whole)

    # Along the axis each part has its own names, or else its keyword. Across it, the first to fit.
    along: list[Any] = []
    across = None
    for (key, part), x, block in zip(parts, arrays, blocks, strict=True):
        own = names_by_axis(part, 2)
        own_along, own_across = own[::-1] if axis and x.ndim == 2 else own
        along += own_along or [key] * block.shape[axis]
        across = across or (own_across if own_across and len(own_across) == size else None)
    names = [along if any(name != "" for name in along) else None, across]
    return with_names(whole, *(names[::-1] if axis else names))


def _as_block(x: NDArray[Any], size: int, axis: int, name: str) -> NDArray[Any]:
    """`x` as a matrix of `size` columns (for axis 0) or rows (for axis 1)."""
    if x.shape in ((0,), (0, 0)) and size:  # a loop that grows a matrix starts from nothing
        return x.reshape((size, 0) if axis else (0, size))
    if x.ndim < 2 and x.size != size and size % x.size == 0:
        x = recycled(x, size)
    if x.ndim < 2 and x.size == size:
        return x.reshape((size, 1) if axis else (1, size))
    if x.ndim != 2 or x.shape[1 - axis] != size:
        lines = "rows" if axis else "columns"
        raise ValueError(
            f"{name} must have {size} {lines}, like the longest, but one has shape {x.shape}"
        )
    return x
