"""Notice a variable that is read before it has a value. Python raises there, and Numba takes 0.

Most reads follow an assignment on every path. A variable with any other read gets a flag among the
call's notes, which is raised at each assignment and tested at such a read.
"""

import bisect
import dis
import inspect
import re
from collections import Counter
from collections.abc import Iterator
from types import CodeType

from learnbayes._core.types import Function
from learnbayes.rbase.compiled.call_state import notes, written
from learnbayes.rbase.compiled.reading_code import Unsupported, instructions, line_of

#: For each instruction, the LOAD or STORE and the name of each variable that it uses.
Uses = list[list[tuple[str, str]]]

_ACTION = re.compile(r"(LOAD|STORE)_(?:FAST|DEREF|CLOSURE)")
_DEAD_END = re.compile(r"RETURN_|RAISE_|RERAISE|JUMP_(FORWARD|BACKWARD)")


def guards(code: CodeType, places: Iterator[int]) -> dict[int, Function]:
    """The hook to run before each instruction that needs one. Flags take the next `places`."""
    steps = instructions(code)
    uses = _uses(steps)
    given = code.co_argcount + code.co_kwonlyargcount + bool(code.co_flags & inspect.CO_VARARGS)
    lines: list[list[str]] = [[] for _ in steps]
    for name in sorted({*code.co_varnames, *code.co_cellvars} - {*code.co_varnames[:given]}):
        if not (reads := _doubtful_reads(name, steps, uses)):
            continue
        stores = [i for i, used in enumerate(uses) if ("STORE", name) in used]
        if not stores or min(reads) < stores[0]:  # which Numba refuses
            place = code.co_filename, line_of(steps[min(reads)], code)
            raise Unsupported(f"{name} is used above the line that first gives it a value", place)
        flag = f"notes()[{next(places)}]"
        lines[[step.opname for step in steps].index("RESUME")].append(f"{flag} = 0")
        for i in reads:
            lines[i].append(f"if not {flag}: raise Unusual")
        for i in stores:
            lines[i].append(f"{flag} = 1")
    return {
        step.offset: written("\n ".join(["def guard(_):", *body]), notes=notes)
        for step, body in zip(steps, lines, strict=True)
        if body
    }


def _doubtful_reads(name: str, steps: list[dis.Instruction], uses: Uses) -> list[int]:
    """The instructions that read a variable, and that some path reaches before any assignment."""
    offsets, reads = [step.offset for step in steps], []
    ahead, seen = [0], set()
    while ahead:
        if (i := ahead.pop()) in seen:
            continue
        seen.add(i)
        actions = [action for action, used in uses[i] if used == name]
        if actions[:1] == ["LOAD"]:
            reads.append(i)
        if "STORE" not in actions:
            if steps[i].opcode in dis.hasjrel:
                ahead.append(bisect.bisect_left(offsets, steps[i].argval))
            if not _DEAD_END.match(steps[i].opname):
                ahead.append(i + 1)
    return reads


def _uses(steps: list[dis.Instruction]) -> Uses:
    """Each instruction's uses of the function's own variables. From Python 3.13 on it may have two.

    From 3.12 on, a comprehension borrows its variable, and puts it back as it was after its loop.
    """
    uses: Uses = [[] for _ in steps]
    borrowed, loop_is_over = Counter[str](), False
    for step, own in zip(steps, uses, strict=True):
        loop_is_over = step.opname == "END_FOR" or (loop_is_over and step.opname != "FOR_ITER")
        names = step.argval if isinstance(step.argval, tuple) else [step.argval]
        for action, name in zip(_ACTION.findall(step.opname), names, strict=False):
            if step.opname == "LOAD_FAST_AND_CLEAR":
                borrowed[name] += 1
            elif not borrowed[name]:
                own.append((action, name))
            elif action == "STORE" and loop_is_over:
                borrowed[name] -= 1
    return uses
