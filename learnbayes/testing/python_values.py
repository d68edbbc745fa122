"""Read any Python value into the form that values.py gives to both languages."""

import contextlib
import dataclasses
import datetime
import decimal
import numbers
from collections import deque
from collections.abc import KeysView, Mapping, ValuesView
from types import SimpleNamespace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from learnbayes._core.named_array import NamedArray
from learnbayes.testing.values import Atoms, Labels, Opaque, Parts, Value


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
        if array is not None and (values := _floats_or_text(array)) is not None:
            return Atoms(values, _labels(thing), "logical" if _is_logical(array) else "")
        names = next(iter(_labels(thing)), None)
        items = parts(thing if array is None else np.atleast_1d(array), names)
        # A list that holds no data, such as the Axes of several panels, is no data itself.
        has_data = not all(isinstance(item, Opaque) for item in items.values)
        return items if has_data else items.values[0]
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
    """The value as an array, or None for a list whose items have shapes or names to keep."""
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


def _floats_or_text(array: NDArray[Any]) -> NDArray[Any] | None:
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
