"""Turn arguments, as people pass them, into checked floats and float arrays.

An array that comes back may be the caller's own, so it must not be modified.
"""

import reprlib
from collections.abc import Iterator, Mapping, ValuesView
from typing import Any

import numpy as np
import pandas as pd

from learnbayes._core.domains import FINITE, WHOLE, Domain, check_size
from learnbayes._core.types import Array, Numbers

_FLOAT = np.dtype(float)


def floats(value: Any, name: str) -> Array:
    """`value` as a float array of its own shape, unchecked. Missing values become NaN."""
    if type(value) is np.ndarray and value.dtype is _FLOAT:
        return value
    if type(value) is range:
        check_size(len(value), name)
    try:
        array = np.asarray(value) if type(value) in (list, tuple, float, int) else _unwrap(value)
        if array.dtype.kind == "O" and value is not None:
            return np.where(pd.isna(array), np.nan, array).astype(float)
        if array.dtype.kind in "biufUS":
            return array.astype(float, copy=False)
        cause = ""
    except (TypeError, ValueError, OverflowError) as error:
        if type(value) is list and any(map(_is_boxed, value)):  # as in [1, theta], R's c(1, theta)
            return floats([part.item() if _is_boxed(part) else part for part in value], name)
        cause = f" ({error})"
    shown = f"a {type(value).__name__}" if hasattr(value, "shape") else reprlib.repr(value)
    raise TypeError(f"{name} must hold real numbers only, but got {shown}{cause}")


def _is_boxed(value: Any) -> bool:
    return type(value) is np.ndarray and value.shape == (1,)


def _unwrap(value: Any) -> np.ndarray[Any, Any]:
    if isinstance(value, pd.Series | pd.DataFrame):
        return value.to_numpy()
    if isinstance(value, range):
        return np.arange(value.start, value.stop, value.step)
    if isinstance(value, np.ma.MaskedArray):
        return np.asarray(np.ma.filled(value.astype(float), np.nan))
    if isinstance(value, Mapping):
        return np.asarray(list(value.values())).T  # entries that are vectors are columns
    return np.asarray(list(value) if isinstance(value, Iterator | ValuesView) else value)


def number(value: Any, name: str, domain: Domain = FINITE) -> float:
    """A single number in `domain`. As in R, a vector of length one will do."""
    if type(value) is not float and (type(value) is not int or value.bit_length() > 63):
        array = floats(value, name)
        if array.size != 1:
            raise ValueError(f"{name} must be a single number, but has {array.size} values")
        value = array.item()
    if value not in domain:
        domain.refuse(value, name)
    return float(value)


def count(value: Any, name: str, minimum: int = 1) -> int:
    """A whole number, `minimum` or more. Rounding noise, as in 0.1 * 30, is forgiven."""
    exact = number(value, name)
    whole = round(exact)
    if whole < minimum or abs(exact - whole) > 1e-7:
        raise ValueError(f"{name} must be a whole number, {minimum} or more, but got {exact:.15g}")
    return whole


def flat(value: Any, name: str) -> Array:
    """A number, a sequence, or a matrix of one row or column, as a 1-D array, unchecked."""
    array = floats(value, name)
    if array.ndim == 1:
        return array
    if array.size not in (0, 1, *array.shape):
        raise ValueError(f"{name} must be a vector, but has shape {array.shape}")
    return array.ravel()


def vector(
    value: Any, name: str, domain: Domain = FINITE, *, size: int | None = None, empty: bool = False
) -> Array:
    """A 1-D array in `domain`, from a number, a sequence, or a matrix of one row or column."""
    array = flat(value, name)
    if size is not None and array.size != size:
        raise ValueError(f"{name} must have length {size}, but has length {array.size}")
    if array.size == 0 and not empty:
        raise ValueError(f"{name} is empty; give at least one value")
    domain.check(array, name)
    return array


def several(value: Any, name: str, /, **domains: Domain) -> list[float]:
    """A short vector whose entries each have a meaning=domain of their own."""
    found: list[float] = flat(value, name).tolist()
    if len(found) != len(domains):
        raise ValueError(f"{name} must be ({', '.join(domains)}), but has {len(found)} value(s)")
    for x, (meaning, domain) in zip(found, domains.items(), strict=False):
        if not domain.low <= x <= domain.high:
            domain.refuse(x, f"{meaning} in {name}")
    return found


def numbers(value: Any, name: str, domain: Domain = FINITE) -> Numbers:
    """A float for a single number, and otherwise a vector, in `domain`."""
    if type(value) in (float, int):
        return number(value, name, domain)
    array = floats(value, name)
    return vector(array, name, domain, empty=True) if array.ndim else number(array, name, domain)


def whole_numbers(value: Any, name: str) -> Numbers:
    """`numbers` that count something. Rounding noise is forgiven in a single one."""
    return float(count(value, name, 0)) if isinstance(value, float) else numbers(value, name, WHOLE)


def matrix(
    value: Any, name: str, domain: Domain | None = FINITE, *, columns: int | None = None
) -> Array:
    """A 2-D array in `domain`. A vector is one column, or one row if `columns` asks for more."""
    array = floats(value, name)
    if array.size == 0:
        raise ValueError(f"{name} is empty; give at least one row")
    if array.ndim < 2:
        array = array.reshape((-1, 1) if columns in (None, 1) else (1, -1))
    if array.ndim > 2:
        raise ValueError(f"{name} must be a matrix, but has shape {array.shape}")
    if columns is not None and array.shape[1] != columns:
        raise ValueError(f"{name} must have {columns} column(s), but has {array.shape[1]}")
    if domain is not None:
        domain.check(array, name)
    return array


def columns(value: Any, name: str, /, **domains: Domain) -> list[Array]:
    """The first columns of a table, one for each meaning=domain. As in R, others are ignored."""
    if isinstance(value, pd.DataFrame) and value.shape[1] > len(domains):
        value = value.iloc[:, : len(domains)]  # the rest may hold text
    table = floats(value, name)
    if table.ndim == 1 and table.size == len(domains):
        table = table[np.newaxis]
    if table.ndim != 2 or table.shape[1] < len(domains) or table.size == 0:
        raise ValueError(
            f"{name} must be a table with the columns {', '.join(domains)} and at least one row, "
            f"but has shape {table.shape}"
        )
    found = list(table[:, : len(domains)].T.copy())
    for column, (meaning, domain) in zip(found, domains.items(), strict=True):
        domain.check(column, f"column {meaning} of {name}")
    return found


_REQUIRED: Any = object()


def field(source: Any, key: str, name: str, default: Any = _REQUIRED) -> Any:
    """R's ``source$key``: the entry of that name, or the only one whose name starts so.

    `key` is R's spelling; an entry may have underscores for its dots.
    """
    if type(source) is dict and key in source:
        return source[key]
    if not hasattr(source, "keys"):
        raise TypeError(
            f"{name} must be a dict (R's list) with the key {key!r}, but got {reprlib.repr(source)}"
        )
    spelled = {str(own).replace("_", "."): own for own in source.keys()}  # noqa: SIM118
    matches = [key] if key in spelled else [own for own in spelled if own.startswith(key)]
    if len(matches) == 1:
        return source[spelled[matches[0]]]
    if default is _REQUIRED or matches:
        raise ValueError(f"{name} needs the key {key!r}, but has {list(spelled.values())}")
    return default
