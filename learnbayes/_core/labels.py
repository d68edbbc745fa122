"""The names on any vector or table, and what they say about how to read it."""

import itertools
import re
import reprlib
from collections.abc import Mapping, Sequence
from typing import Any, Self

import numpy as np
import pandas as pd

from learnbayes._core.axis_names import AxisNames, axis_names
from learnbayes._core.named_array import NamedArray, with_names
from learnbayes._core.printing import r_text
from learnbayes._core.types import Array

# What pandas, R and readr call a column of saved row names.
_ROW_NAMES = re.compile(r"Unnamed: 0(\.\d+)?|\.\.\.1|rownames|level_0")


def axis_labels(x: object) -> Sequence[AxisNames | None]:
    """The names along each axis of a NamedArray, Series, DataFrame or dict; otherwise nothing."""
    if isinstance(x, NamedVector):
        return [*[None] * (x.ndim - 1), axis_names(x.names or None)]
    if isinstance(x, NamedArray):
        return x.axis_names
    if isinstance(x, pd.DataFrame):
        columns = without_row_numbers(x, "the table").columns
        numbered = isinstance(columns, pd.RangeIndex)
        return [_row_names(x.index), None if numbered else axis_names(columns)]
    if isinstance(x, pd.Series):
        return [_row_names(x.index)]
    return [axis_names(list(x))] if isinstance(x, Mapping) else []


def entry_names(x: object) -> AxisNames | None:
    """The names of a vector's entries."""
    if type(x) in (float, int, np.ndarray):
        return None
    return labels[0] if len(labels := axis_labels(x)) == 1 else None


def names_of(value: object) -> tuple[str, ...] | None:
    """The names of a vector's entries or of a table's columns, if they are text."""
    if type(value) is np.ndarray:
        return None
    last = (axis_labels(value) or [None])[-1]
    return last.text if last and last.labels.dtype == object else None


def named_like(values: Array, like: object) -> Array:
    """`values`, with the names of `like` on its entries or columns."""
    named: Array = with_names(values, names_of(like))
    return named


def is_row_numbers(index: "pd.Index[Any]") -> bool:
    """Whether an index is pandas' numbering of the rows, or what filtering or sorting leaves."""
    return index.name is None and index.dtype.kind in "iu"


def _row_names(index: "pd.Index[Any]") -> AxisNames | None:
    counted = isinstance(index, pd.CategoricalIndex) or not is_row_numbers(index)
    return axis_names(index) if counted else None


def renumbered(table: pd.DataFrame) -> pd.DataFrame:
    """A copy of a data frame whose rows are numbered from 0, unless they have real names."""
    return (table.reset_index(drop=True) if is_row_numbers(table.index) else table).copy()


def without_row_numbers(table: pd.DataFrame, name: str) -> pd.DataFrame:
    """A table without the first column that saving it to a file may have added."""
    while table.shape[1] > 1 and isinstance(first := table.columns[0], str):
        if not (saved := _ROW_NAMES.fullmatch(first)) and first != "index":
            break
        column = table.iloc[:, 0].to_numpy()
        if column[:1].tolist() in ([0], [1]) and np.array_equal(
            column, column[0] + np.arange(len(column))
        ):
            table = table.iloc[:, 1:]
        elif saved:
            raise ValueError(
                f"{name} starts with the column {first!r}, which looks like saved row names; read "
                "the file with index_col=0, or name that column if it holds data"
            )
        else:
            break
    return table


def check_one_variable(value: object, shape: tuple[int, ...], name: str) -> None:
    """Refuse to pool into one sample the columns of a data frame, a result or a named matrix."""
    if sum(length > 1 for length in shape) > 1 and not getattr(value, "titles", None):
        labels = list(value) if isinstance(value, pd.DataFrame | Mapping) else names_of(value)
        if labels:
            raise ValueError(
                f"{name} must be one variable, but has the columns {reprlib.repr(list(labels))}; "
                f"choose one of them, or pool them on purpose with c({name})"
            )


def find_order(
    given: Sequence[Any], expected: Sequence[Any], name: str, other: str, *, reorder: bool = True
) -> list[int] | None:
    """Where each of the `expected` names stands among those `given`, followed by any others.

    It is None if no name is out of place, so that the entries go by position. Otherwise all the
    expected names must be there, and `reorder` must allow it, or the argument `name` is refused.
    `other` says whose names are expected. A blank name is no name.
    """
    if all(a == b for a, b in zip(given, expected, strict=False)) and len(given) >= len(expected):
        return None
    places = {own: i for i, own in enumerate(expected) if own != ""}
    misplaced = [
        i for i, own in enumerate(given) if own in places and own not in expected[i : i + 1]
    ]
    if not misplaced:
        return None
    found = {own: i for i, own in enumerate(given) if own in places}
    if reorder and len(found) == len(expected) == sum(own in places for own in given):
        return [
            *map(found.__getitem__, expected),
            *(i for i, o in enumerate(given) if o not in found),
        ]
    raise ValueError(
        f"{name} has {given[misplaced[0]]!r} at position {misplaced[0]}, but {other} in another "
        f"order, {reprlib.repr(list(expected))}; put them in the same order"
    )


def check_same_order(**arguments: object) -> None:
    """Refuse arguments that are paired by position, but have a name in different positions."""
    named = [(name, names) for name, value in arguments.items() if (names := names_of(value))]
    for (first, these), (second, those) in itertools.combinations(named, 2):
        find_order(those, these, second, f"{first} has its names", reorder=False)


def order_by_names(
    value: object, name: str, meanings: Sequence[str], synonyms: Mapping[str, str] | None = None
) -> list[int] | None:
    """`find_order` for entries or columns with set `meanings`, such as (successes, failures).

    Case does not matter, and `synonyms` gives the meaning of other names.
    """
    if not (given := names_of(value)):
        return None
    known = {meaning.lower(): meaning for meaning in meanings} | dict(synonyms or {})
    found = [known.get(own.lower().replace(".", "_"), own) for own in given]
    return find_order(found, meanings, name, "it is read")


class NamedVector(np.ndarray[tuple[int, ...], np.dtype[np.float64]]):
    """An array whose entries, or for a matrix whose columns, can be read by name or by position.

    R: a named vector, or a matrix with column names.

    When the start has names, so do the ``theta`` of a log posterior, the ``mode`` and ``var`` of a
    fit, and the ``par`` of a chain. Copies, arithmetic and whole rows keep the names.

    Examples
    --------
    >>> theta = lb.NamedVector([3.0, 0.5], ["mu", "sigma"])
    >>> print(theta["mu"], theta[1], (2 * theta)["sigma"])
    3.0 0.5 1.0
    """

    names: tuple[str, ...] = ()

    def __new__(cls, values: Sequence[float] | Array, names: Sequence[str]) -> Self:
        named = np.array(values, float).view(cls)
        if named.ndim > 2 or named.shape[-1:] != (len(names),):
            raise ValueError(f"there are {len(names)} names for values of shape {named.shape}")
        named.names = tuple(names)
        return named

    def __getitem__(self, key: Any) -> Any:
        if type(key) is int and self.ndim == 1:
            return np.asarray(self)[key]
        key = self._positions(key)
        part = np.asarray(self)[key]
        rows, columns = key if isinstance(key, tuple) and len(key) == 2 else (key, slice(None))
        all_columns = isinstance(columns, slice) and columns == slice(None)
        whole_rows = (
            self.ndim == 2 and all_columns and (isinstance(rows, slice) or np.ndim(rows) < 2)
        )
        return self._named(part) if whole_rows and part.ndim in (1, 2) else part

    def __setitem__(self, key: Any, value: Any) -> None:
        np.asarray(self)[self._positions(key)] = value

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        by_element = context is not None and context[0].signature is None
        if by_element and array.shape == self.shape and array.dtype == float:
            return array if array is self else self._named(np.asarray(array))
        return array[()] if return_scalar else np.asarray(array)

    def __reduce__(self) -> str | tuple[Any, ...]:
        values = np.asarray(self)
        return (type(self), (values, self.names)) if self.names else values.__reduce__()

    def __repr__(self) -> str:
        values = np.asarray(self)
        if not self.names:
            return repr(values)
        return f"{type(self).__name__}({np.array2string(values, separator=', ')}, {[*self.names]})"

    def __str__(self) -> str:
        values, names = np.asarray(self), list(self.names)
        if not names:
            return str(values)
        return r_text(
            pd.Series(values, names) if self.ndim == 1 else pd.DataFrame(values, None, names)
        )

    def round(self, decimals: int = 0, out: None = None) -> Any:  # type: ignore[override]
        """The rounded values, with the names."""
        return self._named(np.asarray(self).round(decimals, out))

    __round__ = round

    def copy(self, *_: Any, **__: Any) -> Any:
        """A copy, with the names."""
        return self._named(np.array(self))

    __copy__ = __deepcopy__ = copy

    def sort(self, *args: Any, **kwargs: Any) -> None:
        """Sort in place. The names no longer apply, and are dropped."""
        self.names = ()
        np.asarray(self).sort(*args, **kwargs)

    def _named(self, values: Array) -> Array:
        """Other values under these names, if a reshaping has not lost them."""
        if not self.names:
            return values
        named = values.view(type(self))
        vars(named).update(vars(self))
        return named

    def _positions(self, key: Any) -> Any:
        """An index with positions for its names. For a matrix, names alone mean columns."""
        if isinstance(key, tuple):
            if len(key) == 2 and _is_names(key[0]) and len(self) != len(self.names):
                raise KeyError(f"the columns have names, but not the rows; write [:, {key[0]!r}]")
            return tuple(self._places(part) if _is_names(part) else part for part in key)
        if not _is_names(key):
            return key
        return self._places(key) if self.ndim == 1 else (slice(None), self._places(key))

    def _places(self, key: Any) -> Any:
        if not isinstance(key, str):
            return [*map(self._places, key)]
        if not self.names:
            raise KeyError(f"the names were lost in reshaping or converting; read {key!r} first")
        if key not in self.names:
            raise KeyError(f"{key!r} is not one of the names {list(self.names)}")
        return self.names.index(key)


def _is_names(key: object) -> bool:
    if isinstance(key, list | np.ndarray) and np.ndim(key) == 1 and len(key):
        key = key[0]
    return isinstance(key, str)
