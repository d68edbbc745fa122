"""Tables whose columns are variables."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from learnbayes import lazy_pandas as pd
from learnbayes._core.arguments import flag
from learnbayes._core.axis_names import AxisNames, axis_names
from learnbayes._core.domains import check_size
from learnbayes._core.labels import axis_labels, without_row_numbers
from learnbayes._core.named_array import NamedArray
from learnbayes._core.recycling import recycled, recycled_evenly
from learnbayes.rbase.vectors.reading import (
    checked_names,
    entries,
    is_categorical,
    keyed,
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
        table = table.astype({j: "category" for j in table if table[j].dtype.kind == "O"})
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
    own = (axis_labels(part) or [None])[0]
    if not own or not len(own) == rows == len(set(own)):
        return None
    if isinstance(part, pd.DataFrame | pd.Series) or not np.all(own.numbers % 1 == 0):
        return own
    # Names that are whole numbers become text, or they would pass for pandas' row numbers.
    return None if np.array_equal(own.numbers, np.arange(1, rows + 1)) else axis_names(own.text)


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
