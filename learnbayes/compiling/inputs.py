"""What a kernel reads from outside: variables, globals, and their attributes, keys and columns.

Each is reached by one step from an earlier one, as ``data["y"]`` is from ``data``. The steps are
taken again before each run, and the kernel applies only if they lead to values of the same kinds.
"""

import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import is_dataclass, replace
from types import FunctionType, ModuleType
from typing import Any, NamedTuple

import numpy as np

from learnbayes import lazy_pandas as pd
from learnbayes.compiling.dimnames import UNKNOWN, Names
from learnbayes.compiling.overloading import SUPPLIED, Unsupported, is_stream
from learnbayes.compiling.tags import FLOAT, LARGEST_INTEGER, TAGS, Number, number, widened
from learnbayes.compiling.values import NONE, Array, Known, NumberList, Stream, Value, array, known

_LIBRARIES = {"learnbayes", "numpy", "scipy", "pandas", "matplotlib", *sys.stdlib_module_names}
_DTYPES = {np.dtype(kind): tag & FLOAT for kind, tag in TAGS.items()}

#: What a step gives if there is no such variable, key or column.
MISSING = object()


class Restart(Exception):
    """The loop stores another type in a list than was assumed, so the translation starts again."""


class LoopVariable(NamedTuple):
    """What an inner function sees of a variable that it shares with the loop."""

    name: str


class Inputs:
    """The values that a kernel reads. The first few, the roots, are given; steps find the rest."""

    def __init__(self, roots: Sequence[object], list_tags: dict[str, frozenset[int]]) -> None:
        self.objects: list[Any] = []
        self.values: list[Value] = []
        self.steps: dict[tuple[int, Callable[..., object], tuple[object, ...]], int] = {}
        #: The types that the loop stores in each list.
        self.list_tags = list_tags
        for root in roots:
            self._add(root)

    def follow(self, origin: Known, step: Callable[..., object], *arguments: object) -> Value:
        """The value of ``step(origin, *arguments)``."""
        if origin.source is None:
            raise Unsupported("this is not supported on a constant")
        if (key := (origin.source, step, arguments)) not in self.steps:
            self.steps[key] = len(self.objects)
            self._add(_take(self.objects, *key))
        return self.values[self.steps[key]]

    def _add(self, found: object) -> None:
        value = describe(found, f"in{len(self.objects)}", self.objects)
        if isinstance(value, NumberList):
            tags = widened(value.tags | self.list_tags.get(value.code, frozenset()))
            value = replace(value, tags=tags or frozenset({0}))
        self.objects.append(found)
        self.values.append(value)

    def note_store(self, items: NumberList, value: Number) -> None:
        """Make sure that the kernel lets a list hold a value of this type."""
        if not value.tags <= items.tags:
            self.list_tags[items.code] = items.tags | value.tags
            raise Restart

    def forget_objects(self) -> None:
        """Keep only the kinds, so that a kernel does not keep the user's data alive."""
        self.objects.clear()
        for i, x in enumerate(self.values):
            if isinstance(x, Known) and x.key != id(x.value):
                self.values[i] = replace(x, value=None)

    def find(self, roots: Sequence[object]) -> list[Any] | None:
        """The objects that the steps lead to now, or None if any is of another kind."""
        objects: list[Any] = []
        steps = iter(self.steps)
        for i, expected in enumerate(self.values):
            found = roots[i] if i < len(roots) else _take(objects, *next(steps))
            if not _fits(describe(found, f"in{i}", objects), expected):
                return None
            objects.append(found)
        return objects

    def parameters(self) -> dict[int, Number | Array | NumberList | Stream]:
        """Those that the kernel takes as arguments, by their numbers."""
        kinds = Number | Array | NumberList | Stream
        numbered = enumerate(self.values)
        return {i: x for i, x in numbered if isinstance(x, kinds) and x.code == f"in{i}"}


def _take(objects: list[Any], source: int, step: Any, arguments: tuple[object, ...]) -> object:
    """Take one step from the object with the number `source`."""
    if step is variable:
        arguments = (*arguments, objects[0])
    try:
        return step(objects[source], *arguments)
    except (LookupError, AttributeError, TypeError, ValueError):
        return MISSING


def describe(x: Any, code: str, earlier: Sequence[Any]) -> Value:
    """What the translator is to know of an object, which the kernel will have as `code`."""
    kind = type(x)
    if x is None:
        return NONE
    if kind in TAGS and _are_exact([x]):
        return number(code, TAGS[kind])
    if kind in (np.ndarray, SUPPLIED.NamedArray, pd.Series) and x.ndim and x.dtype in _DTYPES:
        value = array(code, _DTYPES[x.dtype], x.ndim, owners=frozenset({code}))
        names = _names_of(x) if kind is SUPPLIED.NamedArray else None
        index = _index_of(x, earlier) if kind is pd.Series else None
        is_read_only = kind is pd.Series or not x.flags.writeable
        if np.asarray(x).flags.aligned:
            return replace(value, names=names, index=index, is_read_only=is_read_only)
    if kind in (list, tuple) and (types := set(map(type, x))) <= TAGS.keys() and _are_exact(x):
        first = next((i for i, other in enumerate(earlier) if other is x), len(earlier))
        tags = frozenset(map(TAGS.__getitem__, types))
        return NumberList(f"in{first}", tags, kind is list)
    if is_stream(x):
        return Stream(code)
    return Known(x, _key_of(x), len(earlier))


def _are_exact(numbers: Sequence[Any]) -> bool:
    """Whether a kernel can hold each of these numbers, which it cannot if one is a huge integer."""
    integers = [x for x in numbers if not isinstance(x, float)] or [0]
    return bool(min(integers) >= -LARGEST_INTEGER and max(integers) <= LARGEST_INTEGER)


def _key_of(x: Any) -> object:
    """What must stay the same of an object that is no argument of the kernel."""
    if is_users_function(x):  # an inner function is made anew in each call
        return x.__code__, len(x.__defaults__ or ()), tuple(x.__kwdefaults__ or ())
    if type(x) in (list, tuple):
        return type(x), len(x)
    if type(x) in (str, LoopVariable):
        return x
    is_fixed = x is MISSING or isinstance(x, ModuleType | FunctionType | type)
    return known(x).key if is_fixed or (callable(x) and _is_from_library(type(x))) else type(x)


def is_users_function(x: object) -> bool:
    """Whether this is a function in Python that is no library's."""
    return isinstance(x, FunctionType) and not _is_from_library(x) and not hasattr(x, "__wrapped__")


def _is_from_library(x: object) -> bool:
    """Whether a function or class is from Python, from this package or from what it needs."""
    return str(getattr(x, "__module__", "")).partition(".")[0] in _LIBRARIES


def _names_of(x: Any) -> Names:
    """The names of a `NamedArray`, which are unknown unless `with_names` could make it again."""
    axes = [() if names is None else tuple(names.labels.tolist()) for names in x.axis_names]
    is_usual = x.titles is None and (any(axes) or x.shape[1:] == (1,))
    return tuple(frozenset({names if is_usual else UNKNOWN}) for names in axes)


def _index_of(x: "pd.Series[Any]", earlier: Sequence[Any]) -> str:
    """What `Array.index` is for a Series."""
    if x.index.dtype == np.int64 and x.index.equals(pd.RangeIndex(len(x))):
        return "range"
    same = (i for i, y in enumerate(earlier) if type(y) is pd.Series and y.index.equals(x.index))
    return f"in{next(same, len(earlier))}"


def _fits(value: Value, expected: Value) -> bool:
    """Whether a kernel that was written for one value can take another."""
    if isinstance(value, NumberList) and isinstance(expected, NumberList):
        # The list may hold fewer types than the kernel allows for.
        value = replace(value, tags=value.tags | expected.tags)
    return value == expected


# The steps. Each does nothing but read, so that it can be taken ahead of the loop.


def variable(function: Any, name: str, loop: Any) -> object:
    """A name that a function uses and does not assign. `loop` holds the variables of the loop."""
    if name not in function.__code__.co_freevars:
        return function.__globals__.get(name, function.__builtins__.get(name, MISSING))
    cell = cells_of(function)[name]
    shared = function is not loop and cell is cells_of(loop).get(name)
    return LoopVariable(name) if shared else cell.cell_contents


def cells_of(function: FunctionType) -> dict[str, Any]:
    """The cells that hold the variables that a function shares with the one around it."""
    return dict(zip(function.__code__.co_freevars, function.__closure__ or (), strict=True))


def default(function: FunctionType, name: str) -> object:
    """The default of a parameter."""
    names = function.__code__.co_varnames[: function.__code__.co_argcount]
    defaults = dict(zip(reversed(names), reversed(function.__defaults__ or ()), strict=False))
    return (defaults | (function.__kwdefaults__ or {}))[name]


def attribute(x: Any, name: str) -> object:
    """``x.name``, unless a property would compute it."""
    kind = type(x)
    fields = getattr(kind, "__dataclass_fields__", None) or getattr(kind, "_fields", ())
    is_stored = name in fields or (name in getattr(x, "__dict__", ()) and not hasattr(kind, name))
    is_plain = is_stored or isinstance(x, ModuleType) or kind is pd.DataFrame
    return getattr(x, name) if is_plain else MISSING


def item(x: Any, key: object) -> object:
    """``x[key]``, of a dict, a list, a table or one of our results."""
    is_result = isinstance(x, Mapping) and is_dataclass(x) and _is_from_library(type(x))
    is_plain = is_result or type(x) in (dict, list, tuple, pd.DataFrame)
    return x[key] if is_plain or hasattr(type(x), "_fields") else MISSING


def column(table: pd.DataFrame, j: int) -> object:
    """``table.iloc[:, j]``."""
    return table.iloc[:, j]


def table_values(table: pd.DataFrame) -> object:
    """``table.to_numpy()``, which may or may not be a view, and so is made read-only."""
    values = table.to_numpy().view()
    values.flags.writeable = False
    return values
