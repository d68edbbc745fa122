"""The names on vectors and tables, and what they say about how to read them."""

import itertools
import re
from collections.abc import Mapping, Sequence
from typing import Any, Self

import numpy as np
import pandas as pd

from learnbayes._core.printing import r_text
from learnbayes._core.types import Array

# What pandas, R and readr call a column of saved row names.
_ROW_NAMES = re.compile(r"Unnamed: 0(\.\d+)?|\.\.\.1|rownames|level_0")


class NamedVector(np.ndarray[tuple[int], np.dtype[np.float64]]):
    """An array whose entries can be read by name as well as by position.

    R: a named vector.

    When the start has names, the ``theta`` of a log posterior and the ``mode`` of a fit are of this
    kind. Copies and arithmetic keep the names; a slice is a plain array.

    Examples
    --------
    >>> theta = lb.NamedVector([3.0, 0.5], ["mu", "sigma"])
    >>> print(theta["mu"], theta[1], (2 * theta)["sigma"])
    3.0 0.5 1.0
    """

    names: tuple[str, ...] = ()

    def __new__(cls, values: Sequence[float] | Array, names: Sequence[str]) -> Self:
        vector = np.array(values, float).view(cls)
        if vector.shape != (len(names),):
            raise ValueError(f"there are {len(names)} names for values of shape {vector.shape}")
        vector.names = tuple(names)
        return vector

    def __getitem__(self, key: Any) -> Any:
        return np.asarray(self)[key if type(key) is int else self._positions(key)]

    def __setitem__(self, key: Any, value: Any) -> None:
        np.asarray(self)[self._positions(key)] = value

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        by_element = context is not None and context[0].signature is None
        if by_element and self.names and array.shape == self.shape and array.dtype == float:
            return array if array is self else type(self)(array, self.names)
        return array[()] if return_scalar else np.asarray(array)

    def __copy__(self) -> Any:
        return self.copy()

    def __deepcopy__(self, memo: Any) -> Any:
        return self.copy()

    def __reduce__(self) -> str | tuple[Any, ...]:
        return (
            (type(self), (np.asarray(self), self.names))
            if self.names
            else np.asarray(self).__reduce__()
        )

    def __repr__(self) -> str:
        if not self.names:
            return repr(np.asarray(self))
        return f"NamedVector({np.array2string(self, separator=', ')}, {list(self.names)})"

    def __str__(self) -> str:
        values = np.asarray(self)
        return r_text(pd.Series(values, list(self.names))) if self.names else str(values)

    def round(self, decimals: int = 0, out: None = None) -> Any:  # type: ignore[override]
        """The rounded values, with the names."""
        return named_like(np.asarray(self).round(decimals, out), self)

    def __round__(self, ndigits: int = 0) -> Any:
        return self.round(ndigits)

    def copy(self, order: Any = "C") -> Any:
        """A copy, with the names."""
        return type(self)(self, self.names) if self.names else np.array(self, order=order)

    def sort(self, *args: Any, **kwargs: Any) -> None:
        """Sort in place. The names no longer apply, and are dropped."""
        self.names = ()
        np.asarray(self).sort(*args, **kwargs)

    def _positions(self, key: Any) -> Any:
        if isinstance(key, list):
            return [self._positions(part) for part in key]
        if not isinstance(key, str):
            return key
        if not self.names:
            raise KeyError(f"the names were lost in reshaping or converting; read {key!r} first")
        if key not in self.names:
            raise KeyError(f"{key!r} is not one of the names {list(self.names)}")
        return self.names.index(key)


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
    return NamedVector(values, names) if (names := names_of(like)) else values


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
