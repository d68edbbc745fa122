"""Put columns or rows together into a data frame or a matrix."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from learnbayes import lazy_pandas as pd
from learnbayes._core.arguments import flag
from learnbayes._core.axis_names import AxisNames, as_axis_names
from learnbayes._core.domains import check_size
from learnbayes._core.labels import dimnames_of, text_names_of, without_row_numbers
from learnbayes._core.named_array import NamedArray, with_names
from learnbayes._core.recycling import recycled, recycled_evenly
from learnbayes._core.types import Function
from learnbayes.rbase.vectors.collation import as_categorical
from learnbayes.rbase.vectors.reading import (
    checked_names,
    entries,
    is_categorical,
    joined,
    keyed,
    level_numbers,
    names_by_axis,
    titles_of,
    variable,
)


def data_frame(
    *columns: object,
    row_names: object = None,
    check_names: bool = True,
    stringsAsFactors: bool = False,
    **named: object,
) -> pd.DataFrame:
    """Make a table from columns, which are joined by position and not by their index.

    R: ``data.frame``.

    Parameters
    ----------
    *columns, **named : scalar, vector, matrix, dict or DataFrame
        The columns. One whose length divides the number of rows is repeated. Python cannot name a
        column after its variable, so R's ``data.frame(x, y)`` is ``data_frame(x=x, y=y)``. Without
        a keyword, a column has the name of its Series, or else is X1, X2, ...
    row_names : array-like, optional
        By default the names of the first column that has any.
    check_names : bool
        Has no effect: any text can name a column.
    stringsAsFactors : bool
        Make text columns categorical.

    Returns
    -------
    DataFrame

    Examples
    --------
    >>> data_frame(kind="prior", p=[0.1, 0.2])
        kind    p
    0  prior  0.1
    1  prior  0.2
    """
    parts = keyed(columns, named)
    found = [pair for key, part in parts for pair in _columns(key, part)]
    rows = max((len(column) for _, column in found), default=0)
    check_size(rows * len(found), "data_frame")
    names = [f"X{j + 1}" if name == "" else name for j, (name, _) in enumerate(found)]
    filled = [
        column.take(recycled_evenly(np.arange(len(column)), rows, f"column {name}"))
        for name, (_, column) in zip(names, found, strict=True)
    ]
    table = pd.DataFrame(dict(enumerate(filled)), copy=False)  # by number, as names may repeat
    if flag(stringsAsFactors, "stringsAsFactors"):
        for j in (j for j in table if table[j].dtype.kind == "O"):
            table[j] = as_categorical(table[j])
    table.columns = pd.Index(names)
    if (index := checked_names(row_names, rows, "row_names")) is None:
        index = next((own for _, part in parts if (own := _names_of_rows(part, rows))), None)
    if index is not None:
        table.index = pd.Index(index.labels, copy=True)
    return table


def _columns(key: Any, part: Any) -> list[tuple[Any, Any]]:
    """The name and the entries of each column that ``key=part`` stands for."""
    title = part.name if isinstance(part, pd.Series | pd.Index) else None
    if isinstance(part, pd.DataFrame):
        own = [(name, one.array) for name, one in without_row_numbers(part, "a table").items()]
    elif titles_of(part) is not None and (not key or part.ndim > 1):
        own = _long_form(part)
    elif isinstance(part, Mapping) and not key:
        own = [pair for name, one in part.items() for pair in _columns(name, one)]
    elif is_categorical(part):
        own = [(title or "", pd.Categorical(part))]
    elif (values := entries(part, key or "each column")).ndim < 2:
        own = [(title or "", values.ravel())]
    else:
        columns = values.reshape(len(values), -1, order="F").T
        names = names_by_axis(part, 2)[1]
        own = list(zip(names or [""] * len(columns), columns, strict=True))
    if not key:
        return own
    if len(own) == 1:
        return [(key, own[0][1])]
    return [(f"{key}.{name or j + 1}", column) for j, (name, column) in enumerate(own)]


def _names_of_rows(part: object, rows: int) -> AxisNames | None:
    """A part's names for all the rows, if they differ from one another and are not 1, 2, 3, ..."""
    if isinstance(part, Mapping) or titles_of(part) is not None:
        return None
    own = (dimnames_of(part) or [None])[0]
    if not own or not len(own) == rows == len(set(own)):
        return None
    if isinstance(part, pd.DataFrame | pd.Series) or not np.all(own.numbers % 1 == 0):
        return own
    # Names that are whole numbers become text, or they would pass for pandas' row numbers.
    return None if np.array_equal(own.numbers, np.arange(1, rows + 1)) else as_axis_names(own.text)


def _long_form(counts: NamedArray) -> list[tuple[Any, Any]]:
    """A table as R puts it in a data frame: a factor for each axis, and then the counts."""
    places = np.unravel_index(np.arange(counts.size), counts.shape, order="F")
    columns: list[tuple[Any, Any]] = []
    for axis, title in enumerate(counts.titles or ()):
        levels = pd.Index(list(counts.axis_names[axis] or range(counts.shape[axis])))
        columns.append((title or f"Var{axis + 1}", pd.Categorical.from_codes(places[axis], levels)))
    return [*columns, ("Freq", np.asarray(counts).ravel("F"))]


def expand_grid(*vectors: object, stringsAsFactors: bool = False, **named: object) -> pd.DataFrame:
    """A table of every combination of some values, with the first column changing fastest.

    R: ``expand.grid``.

    Parameters
    ----------
    *vectors, **named : array-like
        The values for each column, or one dict of them. Unnamed columns are Var1, Var2, ...
    stringsAsFactors : bool
        Make text columns categorical, with their values in the order given.

    Returns
    -------
    DataFrame

    Examples
    --------
    >>> expand_grid(a=[1, 2], b=[10, 20]).to_numpy().tolist()
    [[1.0, 10.0], [2.0, 10.0], [1.0, 20.0], [2.0, 20.0]]
    """
    given = {f"Var{j + 1}": values for j, values in enumerate(vectors)} | named
    if len(given) == len(vectors) == 1 and isinstance(vectors[0], Mapping | pd.DataFrame):
        given = {str(name): values for name, values in vectors[0].items()}
    sides = {name: variable(values, name) for name, values in given.items()}
    rows = math.prod(map(len, sides.values()))
    check_size(rows * len(sides), "expand_grid")
    columns: dict[str, Any] = {}
    run = 1  # the number of rows for which a value of this column stays the same
    for name, side in sides.items():
        columns[name] = recycled(side.repeat(run), rows)
        if flag(stringsAsFactors, "stringsAsFactors") and side.dtype == object:
            columns[name] = pd.Categorical(columns[name], pd.Series(side).dropna().unique())
        run *= len(side)
    return pd.DataFrame(columns, copy=False)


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
    columns = max((text_names_of(part) or () for part in leaders), key=len, default=())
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
    own = text_names_of(part)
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
