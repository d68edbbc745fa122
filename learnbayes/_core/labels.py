"""The names on any vector or table, and what they say about how to read it.

R pairs entries by position, and so do we. But if the names show that a user has given them in
another order, we put a dict or a pandas object into the right order, and refuse a NamedArray.
"""

import itertools
import re
import reprlib
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from learnbayes import lazy_pandas as pd
from learnbayes._core.axis_names import AxisNames, as_axis_names
from learnbayes._core.named_array import NamedArray

# What pandas, R and readr call a column of saved row names.
_ROW_NAMES = re.compile(r"Unnamed: 0(\.\d+)?|\.\.\.1|rownames|level_0")


def dimnames_of(x: object) -> Sequence[AxisNames | None]:
    """The names along each axis of a NamedArray, Series, DataFrame or dict; otherwise nothing."""
    if isinstance(x, NamedArray):
        return x.axis_names
    if isinstance(x, pd.DataFrame):
        columns = without_row_numbers(x, "the table").columns
        numbered = isinstance(columns, pd.RangeIndex)
        return [_row_names(x.index), None if numbered else as_axis_names(columns)]
    if isinstance(x, pd.Series):
        return [_row_names(x.index)]
    return [as_axis_names(list(x))] if isinstance(x, Mapping) else []


def entry_names_of(x: object) -> AxisNames | None:
    """The names of a vector's entries."""
    if type(x) in (float, int, np.ndarray):
        return None
    return labels[0] if len(labels := dimnames_of(x)) == 1 else None


def text_names_of(value: object) -> tuple[str, ...] | None:
    """The names of a vector's entries or of a table's columns, if they are text."""
    if type(value) is np.ndarray:
        return None
    last = (dimnames_of(value) or [None])[-1]
    return last.text if last and last.labels.dtype == object else None


def is_row_numbers(index: "pd.Index[Any]") -> bool:
    """Whether an index is pandas' numbering of the rows, or what filtering or sorting leaves."""
    return index.name is None and index.dtype.kind in "iu"


def _row_names(index: "pd.Index[Any]") -> AxisNames | None:
    return None if is_row_numbers(index) else as_axis_names(index)


def renumbered(table: pd.DataFrame) -> pd.DataFrame:
    """A copy of a data frame whose rows are numbered from 0, unless they have real names."""
    return (table.reset_index(drop=True) if is_row_numbers(table.index) else table).copy()


def without_row_numbers(table: pd.DataFrame, name: str) -> pd.DataFrame:
    """A table without the first column that saving it to a file may have added.

    That column is dropped if it just counts the rows, and refused if it holds anything else. One
    named "index" may be data, so it is kept unless it counts the rows.
    """
    while table.shape[1] > 1 and isinstance(first := table.columns[0], str):
        if not (saved := _ROW_NAMES.fullmatch(first)) and first != "index":
            break
        column = table.iloc[:, 0].to_numpy()
        starts_at_0_or_1 = column[:1].tolist() in ([0], [1])
        if starts_at_0_or_1 and np.array_equal(column, column[0] + np.arange(len(column))):
            table = table.iloc[:, 1:]
        elif saved:
            raise ValueError(
                f"{name} starts with the column {first!r}, which looks like saved row names; read "
                "the file with row_names=1 (in pandas, index_col=0), or rename the column"
            )
        else:
            break
    return table


def check_one_variable(value: object, shape: tuple[int, ...], name: str) -> None:
    """Refuse to pool into one sample the columns of a data frame, a result or a named matrix."""
    if sum(length > 1 for length in shape) > 1 and not getattr(value, "titles", None):
        labels = list(value) if isinstance(value, pd.DataFrame | Mapping) else text_names_of(value)
        if labels:
            raise ValueError(
                f"{name} must be one variable, but has the columns {reprlib.repr(list(labels))}; "
                f"choose one of them, or pool them on purpose with c({name})"
            )


def find_order(
    given: Sequence[Any], expected: Sequence[Any], name: str, other: str, *, reorder: bool = True
) -> list[int] | None:
    """Where each of the `expected` names stands among those `given`, followed by any others.

    The result is None if no expected name is out of place, so that the entries go by position.
    Otherwise each expected name must be given exactly once, and `reorder` must be true, or the
    argument `name` is refused. Blank names are ignored.

    `other` goes into the message, which reads "..., but {other} in another order".
    """
    if all(a == b for a, b in zip(given, expected, strict=False)) and len(given) >= len(expected):
        return None
    known = {own for own in expected if own != ""}
    misplaced = [
        i for i, own in enumerate(given) if own in known and own not in expected[i : i + 1]
    ]
    if not misplaced:
        return None
    found = {own: i for i, own in enumerate(given) if own in known}
    if reorder and len(found) == len(expected) == sum(own in known for own in given):
        others = [i for i, own in enumerate(given) if own not in known]
        return [found[own] for own in expected] + others
    raise ValueError(
        f"{name} has {given[misplaced[0]]!r} at position {misplaced[0]}, but {other} in another "
        f"order, {reprlib.repr(list(expected))}; put them in the same order"
    )


def check_same_order(**arguments: object) -> None:
    """Refuse arguments that are paired by position, but have a name in different positions."""
    named = [(name, names) for name, value in arguments.items() if (names := text_names_of(value))]
    for (first, these), (second, those) in itertools.combinations(named, 2):
        find_order(those, these, second, f"{first} has its names", reorder=False)


def order_by_names(
    value: object, name: str, meanings: Sequence[str], synonyms: Mapping[str, str] | None = None
) -> list[int] | None:
    """`find_order` for entries or columns with set `meanings`, such as (successes, failures).

    Case does not matter, and `synonyms` gives the meaning of other names.
    """
    if not (given := text_names_of(value)):
        return None
    known = {meaning.lower(): meaning for meaning in meanings} | dict(synonyms or {})
    found = [known.get(own.lower().replace(".", "_"), own) for own in given]
    try:  # the names of a NamedArray must never change a result, so it is not reordered
        return find_order(found, meanings, name, "", reorder=not isinstance(value, NamedArray))
    except ValueError:
        raise ValueError(
            f"{name} is read as ({', '.join(meanings)}), but has the names {list(given)}; "
            "put them in that order"
        ) from None
