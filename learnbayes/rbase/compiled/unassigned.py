"""Notice a variable that is read before it has a value. Python raises there, and Numba takes 0.

Most reads follow an assignment on every path. A variable with any other read gets a flag among the
call's notes, which is raised at each assignment and tested at such a read.
"""

import bisect
import dis
import inspect
import re
from collections.abc import Iterator
from types import CodeType

from learnbayes._core.types import Function
from learnbayes.rbase.compiled.call_state import notes, written
from learnbayes.rbase.compiled.reading_code import Unsupported, instructions, line_of

_USE = re.compile(r"(LOAD|STORE)_(?:FAST|DEREF|CLOSURE)(?!_AND_CLEAR)")
_DEAD_END = re.compile(r"RETURN_|RAISE_|RERAISE|JUMP_(FORWARD|BACKWARD)")


def guards(code: CodeType, places: Iterator[int]) -> dict[int, Function]:
    """The hook to run before each instruction that needs one. Flags take the next `places`."""
    steps = instructions(code)
    doubtful = _doubtful_reads(code, steps)
    for (_, name), read in doubtful.items():
        if reason := _why_no_flag_serves(name, read, steps):
            raise Unsupported(reason, (code.co_filename, line_of(read, code)))
    flags = dict(zip(sorted({name for _, name in doubtful}), places, strict=False))
    hooks = {}
    for step in steps:
        lines = [f"notes()[{i}] = 0" for i in flags.values()] if step.opname == "RESUME" else []
        for action, name in _uses(step):
            if (step.offset, name) in doubtful and action == "LOAD":
                lines.append(f"if not notes()[{flags[name]}]: raise Unusual")
            if name in flags and action == "STORE":
                lines.append(f"notes()[{flags[name]}] = 1")
        if lines:
            hooks[step.offset] = written("\n ".join(["def guard(_):", *lines]), notes=notes)
    return hooks


def _doubtful_reads(
    code: CodeType, steps: list[dis.Instruction]
) -> dict[tuple[int, str], dis.Instruction]:
    """By offset and name, the reads that some path reaches without a value for the variable."""
    given = code.co_argcount + code.co_kwonlyargcount + bool(code.co_flags & inspect.CO_VARARGS)
    local = set(code.co_varnames + code.co_cellvars).difference(code.co_varnames[:given])
    offsets, doubtful = [step.offset for step in steps], {}
    for name in sorted(local):
        paths, seen = [(0, False)], set()
        while paths:
            i, has_value = path = paths.pop()
            if path in seen:
                continue
            seen.add(path)
            for action in (action for action, used in _uses(steps[i]) if used == name):
                if action == "LOAD" and not has_value:
                    doubtful[steps[i].offset, name] = steps[i]
                has_value |= action == "STORE"
            if steps[i].opcode in dis.hasjrel:
                paths.append((bisect.bisect_left(offsets, steps[i].argval), has_value))
            if not _DEAD_END.match(steps[i].opname):
                paths.append((i + 1, has_value))
    return doubtful


def _why_no_flag_serves(name: str, read: dis.Instruction, steps: list[dis.Instruction]) -> str:
    if not any(("STORE", name) in _uses(step) for step in steps if step.offset < read.offset):
        return f"{name} is used above the line that first gives it a value"  # which Numba refuses
    # From Python 3.12 on, a comprehension borrows its variable, and puts back the value or none.
    if any((step.opname, step.argval) == ("LOAD_FAST_AND_CLEAR", name) for step in steps):
        return f"{name} is a comprehension's variable too; rename one of them"
    return ""


def _uses(step: dis.Instruction) -> list[tuple[str, str]]:
    """Each LOAD or STORE of a variable. From Python 3.13 on, an instruction may do two."""
    names = step.argval if isinstance(step.argval, tuple) else [step.argval]
    return list(zip(_USE.findall(step.opname), names, strict=False))
