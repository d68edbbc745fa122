"""What the translator knows of the names of a `NamedArray`. A kernel itself holds no names."""

from collections.abc import Sequence
from typing import Any, TypeAlias

#: The names that one axis may have, by the path that led here. Each choice is a tuple of names,
#: () for none, `UNKNOWN`, or None if the array may be a plain one.
Axis: TypeAlias = frozenset[Any]
Names: TypeAlias = tuple[Axis, ...]

#: As the names of an axis or the index of a Series: there are some, but we do not know which.
UNKNOWN = "unknown"
NO_NAMES: Axis = frozenset({()})
UNKNOWN_NAMES: Axis = frozenset({UNKNOWN})


def is_blank(axis: Axis) -> bool:
    """Whether an axis is sure to have no names."""
    return axis <= {(), None}


def on_axes(axes: Sequence[Axis]) -> Names | None:
    """The names of a part of a named array. A vector without any is plain."""
    return None if len(axes) < 2 and all(map(is_blank, axes)) else tuple(axes)


def any_of(*choices: Names | None) -> Names | None:
    """The names of an array that may have any of these. None stands for a plain array."""
    if len(set(choices)) == 1:
        return choices[0]
    unsure = {None} if None in choices else set()
    axes = zip(*filter(None, choices), strict=True)
    return tuple(frozenset().union(unsure, *axis) for axis in axes)
