"""Merge the variables where paths of control meet: after an ``if``, and at the head of a loop."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TypeAlias, cast

from learnbayes.compiling.dimnames import UNKNOWN, any_of, is_blank
from learnbayes.compiling.overloading import Unsupported
from learnbayes.compiling.tags import Number
from learnbayes.compiling.values import Array, Items, Value, array
from learnbayes.compiling.writing import Writer

Variables: TypeAlias = dict[str, Value]


class Join:
    """A point that several paths lead to. There, each variable must be in one place."""

    def __init__(self, w: Writer) -> None:
        self.w = w
        self._paths: list[tuple[Variables, list[str]]] = []

    @property
    def paths(self) -> list[tuple[Variables, list[str]]]:
        """The variables at the end of each path, and a gap in the code there."""
        return [(variables, line) for variables, line in self._paths if line]

    def arrive(self, variables: Variables | None) -> None:
        """Note that a path comes from the current line, unless that cannot be reached."""
        if variables is not None:
            self._paths.append((dict(variables), self.w.gap()))

    def merged(self) -> Variables | None:
        """The variables from here on. One that is missing or of another kind on a path is lost."""
        if not self.paths:
            return None
        same, differing = {}, {}
        for name, first in self.paths[0][0].items():
            values = self.values_of(name)
            if all(value == first for value in values):
                same[name] = first
            elif slot := slot_for(self.w.new_name(), values):
                differing[name] = slot
        self.fill(differing)
        return same | differing

    def merged_value(self) -> Value:
        """The same, where each path brings one "value", as the ``return``s of a function do."""
        if (merged := self.merged()) is None:
            raise self.w.reasons[-1] if self.w.reasons else Unsupported("this never returns")
        if not merged:
            raise Unsupported("this gives values of different kinds; make them alike")
        return merged["value"]

    def values_of(self, name: str) -> list[Value | None]:
        """What a variable holds on each path."""
        return [variables.get(name) for variables, _ in self.paths]

    def fill(self, slots: Mapping[str, Value]) -> None:
        """End each path by moving its values into these variables of the kernel."""
        targets = [code for slot in slots.values() for code in codes(slot, slot)]
        for variables, line in self.paths:
            sources = [code for name in slots for code in codes(variables[name], slots[name])]
            if moves := [pair for pair in zip(targets, sources, strict=True) if len(set(pair)) > 1]:
                line.append(" = ".join(", ".join(side) for side in zip(*moves, strict=True)))


def slot_for(code: str, values: Sequence[Value | None]) -> Value | None:
    """A variable of the kernel that can hold any of these values, if there can be one."""
    first = values[0]
    if any(type(value) is not type(first) for value in values):
        return None
    if isinstance(first, Number):
        tags = frozenset().union(*(x.tags for x in cast("list[Number]", values)))
        return Number(code, tags, f"{code}_tag" if len(tags) > 1 else str(*tags))
    if isinstance(first, Array):
        each = cast("list[Array]", values)
        if len({(x.dtype, x.ndim, x.index is None) for x in each}) > 1:
            return None
        return replace(
            array(code, first.dtype, first.ndim),
            names=any_of(*(x.names for x in each)),
            index=first.index if len({x.index for x in each}) == 1 else UNKNOWN,
            owners=frozenset().union(*(x.owners for x in each)),
            is_read_only=any(x.is_read_only for x in each),
            is_view_or_copy=any(x.is_view_or_copy for x in each),
        )
    if isinstance(first, Items):
        rows = cast("list[Items]", values)
        if len({(len(x.items), x.is_list) for x in rows}) > 1:
            return None
        columns = zip(*(x.items for x in rows), strict=True)
        slots = [slot_for(f"{code}_{i}", column) for i, column in enumerate(columns)]
        return None if None in slots else Items(tuple(filter(None, slots)), first.is_list)
    return first if all(value == first for value in values) else None


def check_can_leave(name: str, slot: Value | None) -> None:
    """Refuse a variable whose exact Python value could not be made from what the kernel holds."""
    if slot is None:
        raise Unsupported(
            f"{name} is not always of one kind (a number, or an array of the same dimensions and "
            "dtype); give it a start of the kind that it has later"
        )
    if isinstance(slot, Array) and slot.is_read_only:
        raise Unsupported(f"{name} may be a read-only array or part of a table; add .copy()")
    names = getattr(slot, "names", None) or ()
    is_unsure = any(len(axis) > 1 or UNKNOWN in axis for axis in names)
    if is_unsure and not all(map(is_blank, names)):
        raise Unsupported(f"the names of {name} may change; drop them with np.asarray")


def codes(value: Value, slot: Value) -> list[str]:
    """The code of each part of a value, in the form in which `slot` holds it."""
    if isinstance(value, Number) and isinstance(slot, Number):
        return [value.cast(slot.dtype), value.tag][: min(len(slot.tags), 2)]
    if isinstance(value, Items) and isinstance(slot, Items):
        return [code for pair in zip(value.items, slot.items, strict=True) for code in codes(*pair)]
    return [value.code] if isinstance(value, Array) else []
