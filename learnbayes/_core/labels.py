"""The names on vectors and tables, and what they say about how to read them."""

import itertools
import re
import reprlib
from collections.abc import Mapping, Sequence
from typing import Any, Self

import numpy as np
import pandas as pd

from learnbayes._core.printing import r_text
from learnbayes._core.types import Array

# What pandas, R and readr call a column of saved row names.
_ROW_NAMES = re.compile(r"Unnamed: 0(\.\d+)?|\.\.\.1|rownames|level_0")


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


def names_of(value: object) -> tuple[str, ...] | None:
    """The names of a vector's entries or of a table's columns, if they are text."""
    if isinstance(value, NamedVector):
        return value.names or None
    if isinstance(value, pd.DataFrame):
        names = tuple(without_row_numbers(value, "the table").columns.tolist())
    elif isinstance(value, Mapping | pd.Series):
        names = tuple(value.keys())
    else:
        return None
    return names if all(isinstance(name, str) for name in names) else None


def check_one_variable(value: object, shape: tuple[int, ...], name: str) -> None:
    """Refuse to pool the columns of a table, a result or a matrix with names."""
    if sum(length > 1 for length in shape) > 1:
        labels = list(value) if isinstance(value, pd.DataFrame | Mapping) else names_of(value)
        if labels:
            raise ValueError(
                f"{name} must be one variable, but has the columns {reprlib.repr(list(labels))}; "
                "choose one of them"
            )


def check_same_order(**arguments: object) -> None:
    """Refuse arguments that are paired by position, but have a name in different positions."""
    named = [(name, names) for name, value in arguments.items() if (names := names_of(value))]
    for (first, these), (second, those) in itertools.combinations(named, 2):
        if any(a != b and (a in those or b in these) for a, b in zip(these, those, strict=False)):
            raise ValueError(
                f"{first} has the names {list(these)}, but {second} has {list(those)}; "
                "put them in the same order"
            )


def named_like(values: Array, like: object) -> Array:
    """`values`, under the names of `like` if it has any."""
    return with_names(values, names_of(like))


def with_names(values: Array, names: Sequence[str] | None) -> Array:
    """A view of `values` whose entries or columns have these names, if there are any."""
    if not names:
        return values
    named = values.view(NamedVector)
    named.names = tuple(names)
    return named


def as_labels(values: Array) -> Array:
    """Round to the 15 significant digits of R's names, so that 0.1 + 0.2 is found under 0.3."""
    with np.errstate(all="ignore"):
        decimals = 14 - np.floor(np.log10(np.abs(values)))
        scale = 10.0**decimals
        digits = np.rint(values * scale)
        labels: Array = digits / scale
        # Scaling is exact enough unless the power of ten is inexact or the digits are near a tie.
        safe = (np.abs(decimals - 11) <= 11) & (np.abs(values * scale - digits) < 0.4)
        safe &= np.abs(digits) >= 1e14 + (labels != values)
    labels[~safe] = [float(f"{value:.15g}") for value in values[~safe].tolist()]
    return labels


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


def order_by_names(
    value: object, name: str, meanings: Sequence[str], synonyms: Mapping[str, str] | None = None
) -> list[int] | None:
    """Where each of the entries or columns that `meanings` lists stands, and then the others.

    None if the names do not contradict the positions. `synonyms` gives the meaning of other names.
    """
    if not (given := names_of(value)):
        return None
    known = {m.lower(): m for m in meanings} | dict(synonyms or {})
    found = [known.get(own.lower().replace(".", "_")) for own in given]
    misplaced = [i for i, meaning in enumerate(found) if meaning and meanings.index(meaning) != i]
    if not misplaced or found[: len(meanings)] == list(meanings):
        return None
    if any(found.count(meaning) != 1 for meaning in meanings):
        raise ValueError(
            f"{name} is read as ({', '.join(meanings)}), but has {given[misplaced[0]]!r} at "
            f"position {misplaced[0]}; put them in that order, or name them all so"
        )
    return [*map(found.index, meanings), *(i for i, meaning in enumerate(found) if not meaning)]
