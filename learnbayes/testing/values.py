"""One form for the values of both languages, so that they can be set side by side."""

import contextlib
import dataclasses
import datetime
import decimal
import keyword
import numbers
import unicodedata
from collections import deque
from collections.abc import Iterator, KeysView, Mapping, ValuesView
from dataclasses import dataclass
from types import SimpleNamespace
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from learnbayes._core.named_array import NamedArray

Labels: TypeAlias = list[str] | None


@dataclass(frozen=True)
class Atoms:
    """A vector, matrix or array: of floats, or else of objects that are text or None."""

    values: NDArray[Any]
    labels: tuple[Labels, ...] = ()  # for each axis
    kind: str = ""  # R's class or type; in Python, "logical" or blank
    na: NDArray[np.bool_] | None = None  # which of R's NaNs are NA
    error: NDArray[np.float64] | None = None  # how far each of R's numbers may be off by rounding


@dataclass(frozen=True)
class Parts:
    """A list, or the columns of a table."""

    values: list["Value"]
    names: Labels = None
    kind: str = ""


@dataclass(frozen=True)
class Opaque:
    """Something that cannot be read as data, such as a function or a plot."""

    kind: str


Value: TypeAlias = Atoms | Parts | Opaque | None


def python_name(r_name: str) -> str:
    """Python's spelling: ``post.mean`` is ``post_mean`` and ``lambda`` is ``lambda_``."""
    name = unicodedata.normalize("NFKC", r_name).replace(".", "_")
    return f"{name}_" if keyword.iskeyword(name) else name


def pair_names(r_names: list[str], our_names: list[str]) -> dict[int, int]:
    """For the position of each of R's names that we have too, the position of ours."""
    pairs: dict[int, int] = {}
    for spelling in (str, python_name, lambda name: python_name(name).removesuffix("_")):
        taken = set(pairs.values())
        free: dict[str, list[int]] = {}
        for j, name in reversed(list(enumerate(our_names))):
            if j not in taken:
                free.setdefault(spelling(name), []).append(j)
        for i, name in enumerate(r_names):
            if i not in pairs and (places := free.get(spelling(name))):
                pairs[i] = places.pop()
    return pairs


def arrays_in(value: Value, name: str) -> Iterator[tuple[str, NDArray[Any]]]:
    """Each array of numbers inside a value, under R's name for it."""
    if isinstance(value, Atoms) and value.values.dtype == float:
        yield name, value.values
    elif isinstance(value, Parts):
        for i, part in enumerate(value.values):
            yield from arrays_in(part, name + step_to(value, i))


def entries_in(value: Value) -> int:
    """How many numbers and texts a value holds."""
    if isinstance(value, Parts):
        return sum(map(entries_in, value.values))
    return value.values.size if isinstance(value, Atoms) else 1


def described(value: Value) -> str:
    """What kind of value this is, in a few words."""
    if is_empty(value):
        return "nothing"
    if isinstance(value, Parts):
        names = f" ({listed(value.names)})" if value.names else ""
        return f"{'a table' if is_table(value) else 'a list'} of {len(value.values)}{names}"
    if isinstance(value, Opaque):
        return f"an object of type {value.kind}"
    return "numbers" if isinstance(value, Atoms) and value.values.dtype == float else "text"


def listed(names: list[str], most: int = 5) -> str:
    """The first few names, and how many more there are."""
    more = f" and {len(names) - most} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more


def is_table(value: Value) -> bool:
    """Whether a value is a data frame."""
    return isinstance(value, Parts) and value.kind == "data.frame"


def is_empty(value: Value) -> bool:
    """Whether a value is NULL, None or of length 0."""
    if isinstance(value, Atoms):
        return not value.values.size
    return value is None or (isinstance(value, Parts) and not value.values)


def step_to(parts: Parts, i: int) -> str:
    """How R reaches a part of a list."""
    return f"${parts.names[i]}" if parts.names and parts.names[i] else f"[[{i + 1}]]"


def from_python(thing: Any, outer: tuple[int, ...] = ()) -> Value:
    """The common form of a Python value. `outer` has the ids of the values that hold it."""

    def parts(items: Any, names: Any = None, kind: str = "") -> Parts:
        labels = None if names is None else [str(name) for name in names]
        return Parts([from_python(item, (*outer, id(thing))) for item in items], labels, kind)

    if thing is None:
        return None
    if isinstance(thing, type) or id(thing) in outer:
        return Opaque(type(thing).__name__)
    if isinstance(thing, pd.DataFrame):
        return parts((column for _, column in thing.items()), thing.columns, "data.frame")
    if isinstance(thing, slice) and isinstance(thing.stop, int) and thing.stop >= 0:
        return from_python(range(thing.stop)[thing])
    if isinstance(thing, Mapping):
        return parts(thing.values(), thing.keys())
    if isinstance(thing, tuple) and hasattr(thing, "_fields"):
        return parts(thing, thing._fields)
    if isinstance(thing, KeysView | ValuesView | deque):
        return from_python(list(thing), (*outer, id(thing)))
    if isinstance(thing, complex):  # as from a root of a negative number; an array's items too
        return Opaque("complex") if thing.imag else from_python(thing.real)
    if isinstance(thing, list | tuple | range) or hasattr(thing, "__array__") or _is_atom(thing):
        array = _as_array(thing)
        if array is not None and (values := _atoms(array)) is not None:
            return Atoms(values, _labels(thing), "logical" if _is_logical(array) else "")
        names = next(iter(_labels(thing)), None)
        items = parts(thing if array is None else np.atleast_1d(array), names)
        plots = all(isinstance(item, Opaque) for item in items.values)
        return items.values[0] if plots else items
    if isinstance(thing, set | frozenset):
        return from_python(sorted(thing, key=lambda item: (_is_number(item) and item, str(item))))
    if dataclasses.is_dataclass(thing):
        names = [field.name for field in dataclasses.fields(thing)]
        return parts((getattr(thing, name) for name in names), names)
    is_record = isinstance(thing, SimpleNamespace) or type(thing).__module__ == "__main__"
    if is_record and hasattr(thing, "__dict__") and not callable(thing):
        return parts(vars(thing).values(), vars(thing))
    return Opaque("function" if callable(thing) else type(thing).__name__)


def _is_number(thing: object) -> bool:
    return isinstance(thing, numbers.Real | np.bool_ | decimal.Decimal)


def _is_logical(array: NDArray[Any]) -> bool:
    if array.dtype != object:
        return bool(array.dtype == bool)
    present = (item for item in array.flat if not pd.isna(item))
    return all(isinstance(item, bool | np.bool_) for item in present)


def _is_atom(thing: object) -> bool:
    return _is_number(thing) or isinstance(thing, str | datetime.date) or thing is pd.NA


def _as_array(thing: object) -> NDArray[Any] | None:
    """None for a list whose items have shapes or names of their own to keep."""
    if isinstance(thing, np.ma.MaskedArray):
        return np.where(np.ma.getmaskarray(thing), None, thing.data)  # type: ignore[call-overload,no-any-return]
    if not isinstance(thing, list | tuple):
        return np.asarray(thing)
    if {*map(type, thing)} <= {float, np.float64}:  # the common case, and quickly
        return np.array(thing, float)
    if all(item is None or _is_atom(item) for item in thing):
        return np.array(thing, object)
    if all(type(row) in (list, tuple, np.ndarray) for row in thing):
        with contextlib.suppress(ValueError):  # the rows differ in length
            if (rows := np.array(thing)).dtype.kind in "biuf":
                return rows
    return None


def _atoms(array: NDArray[Any]) -> NDArray[Any] | None:
    """Floats, or text with None where it is missing; None if the items are neither."""
    if array.dtype.kind in "biuf":
        return array.astype(float)
    if array.dtype.kind == "M":
        array = array.astype("datetime64[s]")
    array = array.astype(object)
    missing = np.asarray(pd.isna(array))
    if all(map(_is_number, array[~missing])):
        return np.where(missing, np.nan, array).astype(float)
    if not all(isinstance(item, str | datetime.date) for item in array[~missing]):
        return None
    array[~missing] = [_text(item) for item in array[~missing]]
    array[missing] = None
    return array


def _text(item: str | datetime.date) -> str:
    return str(item) if isinstance(item, str) else str(item).removesuffix(" 00:00:00")


def _labels(thing: object) -> tuple[Labels, ...]:
    if isinstance(thing, NamedArray) and any(thing.dimnames):
        return tuple(None if names is None else list(names) for names in thing.dimnames)
    if isinstance(thing, pd.Series) and not isinstance(thing.index, pd.RangeIndex):
        return ([str(label) for label in thing.index],)
    return ()
