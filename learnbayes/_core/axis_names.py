"""The names along the axes of an array, and how an index that uses them is read."""

import functools
import reprlib
from collections.abc import Iterator
from numbers import Integral, Real
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from learnbayes import lazy_pandas as pd
from learnbayes._core.printing import r_label
from learnbayes._core.types import Array


def to_15_digits(values: Array) -> Array:
    """Round to the 15 significant digits of R's names, so that 0.1 + 0.2 is found under 0.3."""
    with np.errstate(all="ignore"):
        decimals = 14 - np.floor(np.log10(np.abs(values)))
        scale = 10.0**decimals
        digits = np.rint(values * scale)
        labels: Array = digits / scale
        # That is right if the power of ten is exact, the digits are not near a tie, and log10 has
        # not rounded up to leave only 14 of them. The other values go the slow way, through text.
        safe = (decimals >= 0) & (decimals <= 22) & (np.abs(values * scale - digits) < 0.4)
        safe &= np.abs(digits) >= 1e14 + (labels != values)
    labels[~safe] = [float(f"{value:.15g}") for value in values[~safe].tolist()]
    return labels


class AxisNames:
    """The names along one axis. They never change, so arrays share them.

    `labels` holds text, numbers or truth values, as they were given. R's names are always text,
    which is made only when it is needed, since a grid may have a million names.
    """

    def __init__(self, labels: NDArray[Any]) -> None:
        self.labels = labels

    def __len__(self) -> int:
        return len(self.labels)

    def __iter__(self) -> Iterator[Any]:
        yield from self.labels.tolist()

    @functools.cached_property
    def text(self) -> tuple[str, ...]:
        """The names as R spells them."""
        return tuple(map(r_label, self.labels.tolist()))

    @functools.cached_property
    def numbers(self) -> Array:
        """The number that each name stands for, or NaN."""
        if self.labels.dtype.kind in "fiu":
            return self.labels.astype(float)
        return to_15_digits(np.array([*map(_number, self.text)], float))

    @functools.cached_property
    def by_text(self) -> dict[str, int]:
        """The position of each name. As in R, a repeated name means its first position."""
        return {name: i for i, name in reversed([*enumerate(self.text)])}

    @functools.cached_property
    def by_number(self) -> dict[float, int]:
        """The same for the numbers that the names stand for."""
        return {number: i for i, number in reversed([*enumerate(self.numbers.tolist())])}

    def position(self, name: str | float) -> int:
        """Where a name stands, given as text or as a number."""
        if isinstance(name, str) and name in self.by_text:
            return self.by_text[name]
        if (found := self.by_number.get(float(f"{_number(name):.15g}"))) is None:
            raise KeyError(f"{name!r} is not one of the names {reprlib.repr([*self.text[:7]])}")
        return found


def _number(name: str | float) -> float:
    try:
        return float(name)
    except ValueError:
        return np.nan


def as_axis_names(given: Any) -> AxisNames | None:
    """Any sequence of names as `AxisNames`. Numbers beside text become text."""
    if given is None or type(given) is AxisNames:
        return given
    if type(given) in (list, tuple) and len(given) < 20 and set(map(type, given)) == {str}:
        return _few_names(*given)
    if getattr(given, "dtype", None) == np.float32:
        given = np.asarray(given).astype(str).astype(float)  # 0.1, and not 0.100000001
    labels = np.atleast_1d(np.array(given, None if hasattr(given, "dtype") else object))
    if labels.ndim > 1:  # pairs, such as the keys of a dict
        labels = np.fromiter(given, object)
    if labels.dtype == object:
        if set(map(type, labels)) == {str}:
            return AxisNames(labels)
        if all(isinstance(label, Real | np.bool_) for label in labels):
            labels = np.array(labels.tolist())
    if labels.dtype.kind == "f":
        return AxisNames(to_15_digits(labels.astype(float)))
    if labels.dtype.kind in "biu":
        return AxisNames(labels)
    if labels.dtype.kind == "M":  # as dates, since `tolist` may give nanoseconds
        labels = np.datetime_as_string(labels, unit="auto")
    texts = ["<NA>" if label is None else r_label(label) for label in labels.tolist()]
    return AxisNames(np.array(texts, object))


@functools.lru_cache
def _few_names(*names: str) -> AxisNames:
    """Remembered, because a loop that calls ``c(a=x, b=y)`` gives the same names every time."""
    return AxisNames(np.array(names, object))


class Dimnames(NamedTuple):
    """The names on each axis of an array of this `shape`, and for a table the axes' `titles`."""

    shape: tuple[int, ...]
    axes: tuple[AxisNames | None, ...]
    titles: tuple[str, ...] | None = None


def by_position(key: Any, axes: tuple[AxisNames | None, ...]) -> Any:
    """An index with positions in the place of its names. A name alone is on the last axis."""
    if type(key) is tuple and {int, slice}.issuperset(map(type, key)):
        return key
    if type(key) is not tuple:
        positions = _positions(key, axes[-1] if axes else None)
        return key if positions is key else (*[slice(None)] * (len(axes) - 1), positions)
    parts, axis = [], 0
    for i, part in enumerate(key):
        if part is ...:
            axis = len(axes) - sum(later is not None for later in key[i + 1 :])
        elif part is not None:
            part = _positions(part, axes[axis] if 0 <= axis < len(axes) else None)
            axis += part.ndim if isinstance(part, np.ndarray) and part.dtype == bool else 1
        parts.append(part)
    pairs = zip(key, parts, strict=True)
    # For each list in the index, whether it was given as names.
    named = [new is not old for old, new in pairs if type(new) is not slice and np.ndim(new) == 1]
    if len(named) > 1 and any(named):
        raise TypeError(
            "R would cross two lists of names, and NumPy pair them off; to cross them, write "
            "[np.ix_(rows, columns)], and to pair them give both as positions"
        )
    return tuple(parts)


def _positions(part: Any, names: AxisNames | None) -> Any:
    """One part of an index. Text and fractions are names, and all else is left for NumPy."""
    if type(part) in (int, slice) or part is None or part is ...:
        return part
    if isinstance(getattr(part, "dtype", None), pd.CategoricalDtype):  # R goes by level number
        if (codes := pd.Categorical(part).codes).min(initial=0) < 0:
            raise ValueError("the factor that is used as an index has a missing value")
        return codes
    given = np.asarray(part)
    if given.dtype == bool and not given.ndim and names and names.labels.dtype == bool:
        raise TypeError(f"to read the entry named {part}, write its name: [{r_label(part)!r}]")
    if given.dtype.kind not in "fUOT" or not given.size:
        return part
    wanted = given.ravel().tolist()
    if given.dtype == object and any(isinstance(one, Integral | None) for one in wanted):
        return part  # a whole number is never a name, and NumPy refuses it among objects
    if given.dtype.kind == "f" and np.all(given == np.rint(given)):
        raise TypeError(
            f"the index {wanted[0]} could be a position or a name; write [{wanted[0]:.0f}] or "
            f"[as_integer(k)] for a position from 0, and [{r_label(wanted[0])!r}] or "
            "[as_character(k)] for a name"
        )
    if names is None:
        raise KeyError(
            f"{wanted[0]!r} is not a position, and this axis has no names; "
            f"a matrix's column is [:, {wanted[0]!r}]"
        )
    found = [*map(names.position, wanted)]
    return np.reshape(found, given.shape) if given.ndim else found[0]


def axes_of_part(key: Any, axes: tuple[AxisNames | None, ...]) -> list[AxisNames | None] | None:
    """The names on each axis that an index of positions leaves. None if the axes change meaning."""
    parts = list(key) if type(key) is tuple else [key]
    gap = next((i for i, part in enumerate(parts) if part is ...), len(parts))
    # Write out the axes that "..." stands for, or that the index leaves off at its end.
    parts[gap : gap + 1] = [slice(None)] * (len(axes) - len(parts) + (gap < len(parts)))
    if len(parts) != len(axes) or any(part is None for part in parts):
        return None
    parts = [part if type(part) is slice else np.asarray(part) for part in parts]
    if any(type(part) is not slice and part.dtype == bool and part.ndim != 1 for part in parts):
        return None
    lists = [part for part in parts if type(part) is not slice and part.ndim]
    # NumPy pairs several lists off, unless np.ix_ has turned each along its own axis.
    crossed = len(lists) == len(axes) and all(
        part.ndim == len(axes) and part.size == part.shape[axis] for axis, part in enumerate(lists)
    )
    # With three axes or more, a list beside a number may move its axis to the front.
    alone = len(axes) < 3 or sum(type(part) is not slice for part in parts) == 1
    if lists and not (crossed or (len(lists) == lists[0].ndim == 1 and alone)):
        return None
    return [
        _names_at(names, part)
        for names, part in zip(axes, parts, strict=True)
        if type(part) is slice or part.ndim
    ]


def _names_at(names: AxisNames | None, part: slice | NDArray[Any]) -> AxisNames | None:
    """The names that a slice, a mask or some positions pick."""
    if isinstance(part, slice):
        return names if names is None or part == slice(None) else AxisNames(names.labels[part])
    return AxisNames(names.labels[part.ravel()]) if names is not None and part.size else None
