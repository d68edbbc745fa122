"""Read a function's bytecode, which is there even when its source is not."""

import builtins
import dis
import functools
import inspect
from collections.abc import Iterator
from types import CodeType, FunctionType
from typing import NamedTuple

_ATTRIBUTES = ("LOAD_ATTR", "LOAD_METHOD")
# What could not be undone, or would hide the exception that hands a call back to Python.
_REFUSED = {
    "PUSH_EXC_INFO": "try and with are not supported",
    "YIELD_VALUE": "generators are not supported; write a loop or a list",
    "STORE_GLOBAL": "it assigns to a global",
    "STORE_ATTR": "it assigns to an attribute",
}


class Unsupported(Exception):
    """Why some code cannot be compiled, and its file and line if they are known."""

    def __init__(self, reason: str, place: tuple[str, int] | None = None) -> None:
        super().__init__(reason)
        self.place = place


class Reference(NamedTuple):
    """A name from outside a function, and the attributes after it: ``lb.dnorm``, ``y.mean``."""

    path: tuple[str, ...]
    #: Where each part of the path is loaded.
    offsets: tuple[int, ...]
    code: CodeType
    line: int


def instructions(code: CodeType) -> list[dis.Instruction]:
    """The instructions, without the prefixes that only widen an argument."""
    return [step for step in dis.get_instructions(code) if step.opname != "EXTENDED_ARG"]


def line_of(step: dis.Instruction, code: CodeType) -> int:
    """The line that an instruction is on."""
    return (step.positions and step.positions.lineno) or code.co_firstlineno


def references(code: CodeType, free: frozenset[str]) -> Iterator[Reference]:
    """Each use of a global or of a `free` variable, here and in the functions defined within."""
    steps = instructions(code)
    for i, step in enumerate(steps):
        if step.opname == "LOAD_GLOBAL" or (step.opname == "LOAD_DEREF" and step.argval in free):
            end = i + 1
            while steps[end].opname in _ATTRIBUTES and not steps[end].is_jump_target:
                end += 1
            path, offsets = zip(*((s.argval, s.offset) for s in steps[i:end]), strict=True)
            yield Reference(path, offsets, code, line_of(step, code))
    for inner in filter(inspect.iscode, code.co_consts):
        yield from references(inner, free & set(inner.co_freevars))


@functools.lru_cache(1024)
def paths_in(code: CodeType) -> dict[tuple[str, ...], int]:
    """The different paths that a function reads, each with its first line."""
    found = list(references(code, frozenset(code.co_freevars)))
    return {reference.path: reference.line for reference in reversed(found)}


def look_up(function: FunctionType, name: str) -> object:
    """What a name from outside stands for now."""
    if function.__closure__ and name in (free := function.__code__.co_freevars):
        return function.__closure__[free.index(name)].cell_contents
    names = function.__globals__
    return names[name] if name in names else vars(builtins)[name]


def check_code(code: CodeType, free: frozenset[str]) -> None:
    """Refuse what Numba would compile to something other than Python does."""
    for step in instructions(code):
        reason = _REFUSED.get(step.opname)
        if step.opname == "STORE_DEREF" and step.argval in free:
            reason = "it assigns to a nonlocal variable"
        if reason:
            raise Unsupported(reason, (code.co_filename, line_of(step, code)))
    for inner in filter(inspect.iscode, code.co_consts):
        check_code(inner, free & set(inner.co_freevars))
