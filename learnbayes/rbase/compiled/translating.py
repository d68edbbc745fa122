"""Make the copies of a user's functions that Numba compiles."""

import dis
import functools
import inspect
import itertools
from collections.abc import Hashable, Iterable, Iterator
from types import CellType, CodeType, FunctionType, ModuleType
from typing import Any

from numba.extending import register_jitable

from learnbayes._core.types import Function
from learnbayes.rbase.compiled import labelled_types
from learnbayes.rbase.compiled.bytecode import Edit, with_hooks
from learnbayes.rbase.compiled.call_state import FLAGS, end_of_pass, inner, reader, written
from learnbayes.rbase.compiled.describing_inputs import Constant, Input, Made, UsersFunction
from learnbayes.rbase.compiled.python_arithmetic import (
    DTYPES,
    SYMBOLS,
    check_masks,
    operator_hook,
    store,
)
from learnbayes.rbase.compiled.reading_code import check_code, instructions, references
from learnbayes.rbase.compiled.stand_ins import inlined
from learnbayes.rbase.compiled.unassigned import guards

_CONSTANTS = ("LOAD_CONST", "LOAD_SMALL_INT")


class Translation:
    """Turns descriptions into source text, and keeps the names that this uses."""

    def __init__(self, frame: Any) -> None:
        self.frame = frame
        self.names: dict[str, object] = {}
        #: The files that the user's functions are in.
        self.files: set[str] = set()
        self._flags = itertools.count(FLAGS)

    def name_for(self, value: object) -> str:
        """A name by which source text can refer to a value."""
        self.names[name := f"name_{len(self.names)}"] = value
        return name

    def source(self, described: Hashable, fresh: bool = False) -> str:
        """An expression for a value. If `fresh`, what could be changed in it is copied."""
        match described:
            case Input(i, kind):
                copy = ".copy()" if fresh and isinstance(kind, tuple) else ""
                return f"{self.name_for(reader(self.frame, 1, i))}(){copy}"
            case Made(kind, names, parts):
                fresh = fresh and kind is not labelled_types.Series
                joined = ", ".join(self.source(part, fresh) for part in parts)
                if kind is not labelled_types.NamedArray:
                    joined = f"({joined},)" if parts else "()"
                if kind is tuple:
                    return joined
                return f"{self.name_for(labelled_types.maker(kind, *names))}({joined})"
        return self.name_for(self._fixed(described))

    def call(self, function: Hashable, arguments: Iterable[str]) -> str:
        """An expression for the outermost call."""
        if isinstance(function, UsersFunction):
            callee: object = self._copy(function, outermost=True)
        else:
            callee = self._fixed(function)
        return f"{self.name_for(callee)}({', '.join(arguments)})"

    def _fixed(self, described: Any) -> object:
        return described.value if isinstance(described, Constant) else self._copy(described)

    def _copy(self, function: UsersFunction, outermost: bool = False) -> Function:
        """The function with hooks, among globals that are fixed or else are read by a hook."""
        code, free = function.code, frozenset(function.code.co_freevars)
        self.files.add(code.co_filename)
        check_code(code, free)
        scope: dict[str, Any] = {"__name__": __name__}
        readers = {}
        for path, described in function.outside:
            place = scope
            for name in path[:-1]:
                place = vars(place.setdefault(name, ModuleType(name)))
            if isinstance(described, Input | Made):
                place[path[-1]], readers[path] = 0, self._reading(described)
            else:
                place[path[-1]] = self._fixed(described)
        reads = {
            (id(use.code), use.offsets[len(path) - 1]): hook
            for use in references(code, free)
            for path, hook in readers.items()
            if use.path[: len(path)] == path
        }
        hooked = _hooked(code, reads, self._flags)
        if not code.co_flags & inspect.CO_VARARGS:  # Numba is unsure of keyword-only parameters
            count = code.co_argcount + code.co_kwonlyargcount
            hooked = hooked.replace(co_argcount=count, co_kwonlyargcount=0)
        cells = tuple(CellType(scope.get(name)) for name in code.co_freevars)
        copy = FunctionType(hooked, scope, None, function.defaults, cells)
        if outermost and not code.co_flags & inspect.CO_VARARGS:
            return inlined(copy)
        marked: Function = register_jitable(boundscheck=True, error_model="python")(copy)
        return marked

    def _reading(self, described: Hashable) -> Function:
        source = f"def read(placeholder): return {self.source(described)}"
        return inner(written(source, **self.names))


@functools.cache
def with_quick_stores(loop: FunctionType) -> Function:
    """One of our own loops with `store` as its only hook, which saves seconds of compiling."""
    stores = (step for step in instructions(loop.__code__) if step.opname == "STORE_SUBSCR")
    code = with_hooks(
        loop.__code__, {step.offset: Edit(instead=store) for step in stores}, lambda x: x
    )
    return inlined(FunctionType(code, loop.__globals__))


def _hooked(
    code: CodeType, reads: dict[tuple[int, int], Function], flags: Iterator[int]
) -> CodeType:
    edits = {}
    for previous, step in itertools.pairwise(instructions(code)):
        if hook := reads.get((id(code), step.offset)):
            edits[step.offset] = Edit(after=hook)
        elif step.opname == "LOAD_GLOBAL" and step.argrepr in DTYPES:  # a call would show "NULL"
            edits[step.offset] = Edit(constant=DTYPES[step.argrepr])
        elif "JUMP_BACKWARD" in step.opname:
            edits[step.offset] = Edit(before=end_of_pass)
        elif step.opname in ("BUILD_MAP", "BUILD_CONST_KEY_MAP"):
            edits[step.offset] = Edit(gather=labelled_types.dict_of)
        elif step.opname == "STORE_SUBSCR":
            edits[step.offset] = Edit(instead=store)
        elif _is_subscript(step) and previous.opname not in (*_CONSTANTS, "BUILD_SLICE"):
            edits[step.offset] = Edit(watch=check_masks)
        elif step.opname == "BINARY_OP" and _may_differ(step.argrepr, previous):
            edits[step.offset] = Edit(instead=operator_hook(step.argrepr))
    for offset, guard in guards(code, flags).items():
        checked = register_jitable(boundscheck=True, forceinline=True)(guard)
        edits[offset] = edits.get(offset, Edit())._replace(before=checked)
    return with_hooks(code, edits, lambda x: _hooked(x, reads, flags) if inspect.iscode(x) else x)


def _is_subscript(step: dis.Instruction) -> bool:
    return step.opname == "BINARY_SUBSCR" or (step.opname, step.argrepr) == ("BINARY_OP", "[]")


def _may_differ(symbol: str, right: dis.Instruction) -> bool:
    """Whether an operator needs its hook. Adding a small constant overflows nothing."""
    plain = symbol.removesuffix("=")
    if right.opname in _CONSTANTS and plain in ("+", "-", "*"):
        return type(right.argval) is int and (plain == "*" or abs(right.argval) > 1000)
    return plain in SYMBOLS
