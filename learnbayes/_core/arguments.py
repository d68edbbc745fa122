"""Turn arguments, as people pass them, into checked floats and float arrays.

Each function takes the value, and the argument's name for its error messages. An array that comes
back may be the caller's own, so it must not be modified.
"""

import reprlib
from collections.abc import Collection, Iterator, Mapping, ValuesView
from typing import Any

import numpy as np
from numpy.typing import NDArray

from learnbayes import lazy_pandas as pd
from learnbayes._core.axis_names import to_15_digits
from learnbayes._core.domains import FINITE, WHOLE, Domain, check_size
from learnbayes._core.labels import check_one_variable, order_by_names, without_row_numbers
from learnbayes._core.named_array import NamedArray
from learnbayes._core.types import Array, Numbers

_ARRAY_TYPES = {np.ndarray, NamedArray, np.ma.MaskedArray, type(np.ma.masked)}


def floats(value: object, name: str) -> Array:
    """`value` as a float array of its own shape, unchecked. Missing and masked values are NaN."""
    if type(value) in (np.ndarray, NamedArray) and value.dtype.kind in "fi":  # type: ignore[attr-defined]
        return np.asarray(value, float)
    if isinstance(value, range):
        check_size(len(value), name)
    if isinstance(value, pd.DataFrame):
        value = without_row_numbers(value, name)
    try:
        array = _as_array(value)
        if array.dtype.kind == "O" and value is not None:
            return np.where(pd.isna(array), np.nan, array).astype(float)
        if array.dtype.kind in "biufUS":
            return array.astype(float, copy=False)
        cause = ""
    except (TypeError, ValueError, OverflowError) as error:
        cause = f" ({error})"
    shown = f"a {type(value).__name__}" if hasattr(value, "shape") else reprlib.repr(value)
    raise TypeError(f"{name} must hold real numbers only, but got {shown}{cause}")


def _as_array(value: object) -> NDArray[Any]:
    """Like `np.asarray`, but it also reads dicts and iterators, and makes masked values NaN."""
    if isinstance(value, pd.Series | pd.DataFrame):
        return value.to_numpy()
    if isinstance(value, range):
        return np.arange(value.start, value.stop, value.step)
    if isinstance(value, np.ma.MaskedArray):
        return np.asarray(np.ma.filled(value.astype(float), np.nan))
    if isinstance(value, Mapping):
        return _as_array(value.values()).T  # entries that are vectors are columns
    if isinstance(value, list | tuple | Iterator | ValuesView):
        parts = list(value)
        if not _ARRAY_TYPES.isdisjoint(map(type, parts)):
            arrays = [_as_array(part) for part in parts]
            if {array.shape for array in arrays} == {(), (1,)}:  # [1, theta], for R's c(1, theta)
                return np.hstack(arrays)
            return np.array(arrays)
        return np.array(parts)
    return np.asarray(value)


def number(value: object, name: str, domain: Domain = FINITE) -> float:
    """A single number in `domain`. As in R, a vector of length one will do."""
    if type(value) is int and abs(value) < 2**53:
        value = float(value)
    elif not isinstance(value, float):
        array = floats(value, name)
        if array.size != 1:
            raise ValueError(f"{name} must be a single number, but has {array.size} values")
        value = float(array.item())
    if value not in domain:
        domain.refuse(value, name)
    return float(value)


def count(value: object, name: str, minimum: int = 1) -> int:
    """A whole number, `minimum` or more. Rounding noise, as in 0.1 * 30, is forgiven."""
    given = number(value, name)
    whole = round(given)
    if whole < minimum or abs(given - whole) > 1e-7:
        raise ValueError(f"{name} must be a whole number, {minimum} or more, but got {given:.15g}")
    return whole


def flag(value: object, name: str) -> bool:
    """True or False. As in R, 1 and 0 will do."""
    if not isinstance(value, int | float | np.bool_ | np.number) or value not in (0, 1):
        raise TypeError(f"{name} must be True or False, but got {reprlib.repr(value)}")
    return bool(value)


def flat(value: object, name: str) -> Array:
    """A 1-D array, unchecked. As in R, a matrix is read column by column.

    The columns of a table or a result are different variables, and are not pooled.
    """
    array = floats(value, name)
    if array.ndim > 1:
        check_one_variable(value, array.shape, name)
    return array.ravel("F")


def vector(
    value: object,
    name: str,
    domain: Domain = FINITE,
    *,
    size: int | None = None,
    empty: bool = False,
) -> Array:
    """A 1-D array in `domain`, read as by `flat`. It may have no values only if `empty` is true."""
    array = flat(value, name)
    if size is not None and array.size != size:
        raise ValueError(f"{name} must have length {size}, but has length {array.size}")
    if array.size == 0 and not empty:
        raise ValueError(f"{name} is empty; give at least one value")
    domain.check(array, name)
    return array


def several(
    value: object, name: str, synonyms: Mapping[str, str] | None = None, /, **domains: Domain
) -> list[float]:
    """The entries of a short vector, each of which has a meaning and a domain of its own.

    ``several(ab, "ab", a=POSITIVE, b=POSITIVE)`` gives [a, b]. The entries go by position, unless
    they have these names in another order. `synonyms` gives the meaning of other names.
    """
    array = floats(value, name)
    if array.size != len(domains) or array.size not in (1, *array.shape):
        found = f"shape {array.shape}" if array.ndim > 1 else f"{array.size} value(s)"
        raise ValueError(f"{name} must be a vector ({', '.join(domains)}), but has {found}")
    order = order_by_names(value, name, list(domains), synonyms) or range(array.size)
    return [
        number(array.item(i), f"{meaning} in {name}", domain)
        for i, (meaning, domain) in zip(order, domains.items(), strict=True)
    ]


def numbers(value: object, name: str, domain: Domain = FINITE) -> Numbers:
    """A float for a single number, and otherwise a vector, in `domain`."""
    if floats(value, name).ndim == 0:
        return number(value, name, domain)
    return vector(value, name, domain, empty=True)


def whole_numbers(value: object, name: str) -> Numbers:
    """Like `numbers`, for whole numbers of 0 or more. A single float is read as by `count`."""
    return float(count(value, name, 0)) if isinstance(value, float) else numbers(value, name, WHOLE)


def matrix(
    value: object, name: str, domain: Domain | None = FINITE, *, columns: int | None = None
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


def columns(
    value: object, name: str, synonyms: Mapping[str, str] | None = None, /, **domains: Domain
) -> list[Array]:
    """Like `several`, for the columns of a table. Any further columns are ignored."""
    order = order_by_names(value, name, list(domains), synonyms)
    if order and isinstance(value, Mapping | pd.Series):
        value = pd.DataFrame({key: np.ravel(column) for key, column in value.items()})
    if isinstance(value, pd.DataFrame) and (order or value.shape[1] > len(domains)):
        # Drop the further columns now, as they may hold text, which `floats` would refuse.
        wanted = order[: len(domains)] if order else slice(len(domains))
        value = without_row_numbers(value, name).iloc[:, wanted]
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
    if isinstance(source, NamedArray) and source.names:
        source = {own: source[own] for own in source.names}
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


def label_values(labels: "pd.Index[Any]", name: str) -> Array:
    """The numbers that labels stand for, to the 15 digits of R's names."""
    given = labels.to_numpy()
    if given.dtype == np.float32:
        given = given.astype(str)  # the 0.1 that was meant, not 0.100000001
    return to_15_digits(vector(given, name))


def match_arg(value: object, name: str, options: Collection[str]) -> str:
    """R's ``match.arg``: the only option that starts with `value`. So "epan" is "epanechnikov"."""
    matches = [
        one for one in options if isinstance(value, str) and one.startswith(value.replace("_", "."))
    ]
    if len(matches) != 1:
        raise ValueError(f"{name} must be one of {', '.join(options)}, but got {value!r}")
    return matches[0]
