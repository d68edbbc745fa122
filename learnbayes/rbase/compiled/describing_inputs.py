"""Take apart all that a call depends on: its arguments, and the globals of every function in it.

Numbers and arrays become the call's inputs, which may change freely. The rest is its description,
and each new description is compiled afresh.
"""

import dataclasses
import functools
from collections.abc import Hashable, Mapping
from types import CodeType, FunctionType, ModuleType, SimpleNamespace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from learnbayes._core.labels import NamedVector, names_of
from learnbayes._core.numba_bridge import passed
from learnbayes.rbase.compiled import labelled_types
from learnbayes.rbase.compiled.decorator import Compiled
from learnbayes.rbase.compiled.inner_vocabulary import LIBRARIES, draws, inner_form, library_of
from learnbayes.rbase.compiled.python_arithmetic import LARGEST_INTEGER
from learnbayes.rbase.compiled.reading_code import Unsupported, look_up, paths_in
from learnbayes.rbase.random.streams import Stream, as_stream

_NUMBERS = {float: "f", np.float64: "f", int: "i", np.int64: "i", bool: "b", np.bool_: "b"}
_DTYPES = frozenset(map(np.dtype, (np.float64, np.int64, np.bool_)))
_MOST_NAMES = 100


class Input(NamedTuple):
    """The call's ith input. `kind` is all that decides its type."""

    i: int
    kind: Hashable


class Constant(NamedTuple):
    """What is fixed in the machine code: None, a text, or a library's function."""

    value: Any


class Made(NamedTuple):
    """A tuple, or one of `labelled_types`, and the descriptions of its parts."""

    kind: type
    names: tuple[labelled_types.Names, ...]
    parts: tuple[Hashable, ...]


class UsersFunction(NamedTuple):
    """A function to translate, and the description of what each path from outside stands for."""

    code: CodeType
    defaults: tuple[object, ...]
    outside: tuple[tuple[tuple[str, ...], Hashable], ...]


class Inputs:
    """The inputs of one call, and the streams among them, which `describe` gathers."""

    def __init__(self) -> None:
        self.values: list[Any] = []
        self.streams: list[Stream] = []
        self.draws = False
        self.named_sizes: set[int] = set()
        self.codes: list[CodeType] = []
        self._labels: list[pd.Index[Any]] = []
        self._open: list[object] = []

    def describe(self, value: Any) -> Hashable:
        """The description of a value, whose numbers and arrays join the inputs."""
        kind = type(value)
        if kind in _NUMBERS and not (_NUMBERS[kind] == "i" and abs(value) > LARGEST_INTEGER):
            return self._input(value, _NUMBERS[kind])
        if kind is np.ndarray or kind is NamedVector:
            return self._array(value)
        if value is None or kind is str:
            return Constant(value)
        if kind is Compiled:
            return self.function(value.__wrapped__)
        if not (callable(value) and isinstance(value, Hashable)):
            return self._collection(value)
        if isinstance(value, FunctionType) and library_of(value) not in LIBRARIES:
            return self.function(value)
        described, needs_stream = _from_library(value)
        self.draws |= needs_stream
        return described

    def _input(self, value: object, kind: Hashable) -> Input:
        self.values.append(value)
        return Input(len(self.values) - 1, kind)

    def _array(self, x: Any) -> Hashable:
        flags = x.flags
        if x.dtype not in _DTYPES or not flags.aligned:
            raise Unsupported(f"an array holds {x.dtype}; convert it by .astype(float)")
        layout = "C" if flags.c_contiguous else "F" if flags.f_contiguous else "A"
        kind = x.dtype, x.ndim, layout, flags.writeable
        array = self._input(np.asarray(x), kind)
        if type(x) is NamedVector and x.names:
            self.named_sizes.add(x.size)
            return Made(labelled_types.NamedArray, (x.names,), (array,))
        return array

    def _collection(self, value: Any) -> Hashable:
        kind = type(value)
        if kind is tuple:
            return Made(tuple, (), tuple(map(self.describe, value)))
        if kind is list and len(kinds := set(map(type, value))) == 1 and kinds < {float, int, bool}:
            return self._input(value, (list, *kinds))
        if kind is pd.Series:
            return self._series(value)
        if kind is pd.DataFrame and value.columns.is_unique:
            names = [x if isinstance(x, str) and not hasattr(kind, x) else None for x in value]
            return self._record(dict(value.items()), names, labelled_types.Table)
        if isinstance(value, Stream | np.random.Generator):
            self.streams.append(stream := as_stream(value))
            return self._input(passed(stream, set()), Stream)
        if kind is dict:
            return self._record(value, [None] * len(value))
        if kind is SimpleNamespace or dataclasses.is_dataclass(kind) or hasattr(kind, "_asdict"):
            fields = (
                value._asdict() if hasattr(value, "_asdict") else getattr(value, "__dict__", {})
            )
            return self._record(fields, list(fields), by_key=isinstance(value, Mapping))
        raise Unsupported(f"a value of type {kind.__name__} is not supported; pass an array")

    def _series(self, x: "pd.Series[Any]") -> Made:
        index, labels = x.index, 0
        if not index.equals(pd.RangeIndex(len(x))):
            self._labels.append(index)
            labels = 1 + next(i for i, known in enumerate(self._labels) if known.equals(index))
        names = names_of(x) if labels and len(x) <= _MOST_NAMES and index.is_unique else None
        parts = self._array(np.array(x)), self._input(labels, "i")
        return Made(labelled_types.Series, (names or (),), parts)

    def _record(
        self,
        fields: Mapping[Any, object],
        attributes: list[str | None],
        kind: type = labelled_types.Record,
        by_key: bool = True,
    ) -> Made:
        """A field that cannot be described is left out, as the function may never use it."""
        kept = []
        for (key, value), attribute in zip(fields.items(), attributes, strict=True):
            try:
                if callable(value):
                    raise Unsupported("a field is a function")
                kept.append((key if by_key else None, attribute, self.describe(value)))
            except Unsupported:
                kind = labelled_types.Record
        keys, names, parts = zip(*kept, strict=True) if kept else ((), (), ())
        return Made(kind, (keys, names), parts)

    def function(self, function: FunctionType) -> UsersFunction:
        """The description of a user's function, and of all that it reads."""
        code, outside = function.__code__, {}
        if function in self._open:
            raise Unsupported(f"{code.co_name} calls itself")
        self._open.append(function)
        self.codes.append(code)
        for path, line in paths_in(code).items():
            try:
                value, length = look_up(function, path[0]), 1
                while isinstance(value, ModuleType) and length < len(path):
                    value, length = getattr(value, path[length]), length + 1
                if path[:length] not in outside:
                    outside[path[:length]] = self.describe(value)
            except (KeyError, AttributeError, ValueError):
                reason = f"{'.'.join(path)} is not defined"
                raise Unsupported(reason, (code.co_filename, line)) from None
            except Unsupported as error:
                reason = str(error) if error.place else f"at {'.'.join(path)}, {error}"
                raise Unsupported(reason, error.place or (code.co_filename, line)) from None
        self._open.pop()
        return UsersFunction(code, _defaults(function), tuple(outside.items()))


@functools.cache
def _from_library(function: object) -> tuple[Constant, bool]:
    return Constant(inner_form(function)), draws(function)


def _defaults(function: FunctionType) -> tuple[object, ...]:
    """The last run of defaults that can be fixed in machine code, keyword-only ones included."""
    if not (function.__defaults__ or function.__kwdefaults__):
        return ()
    code, named = function.__code__, function.__kwdefaults__ or {}
    keywords = code.co_varnames[code.co_argcount :][: code.co_kwonlyargcount]
    values = [*(function.__defaults__ or ()), *(named.get(name, ...) for name in keywords)]
    fixed: list[object] = []
    while values and type(values[-1]) in (*_NUMBERS, str, type(None)):
        fixed.insert(0, values.pop())
    return tuple(fixed)
