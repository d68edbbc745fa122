"""Put hooks into a copy of a function's bytecode, which only Numba will read.

A hook is a function among the constants. It is called as a method is, which takes the same
instructions in every version of Python. The format of the table of lines is in CPython's
InternalDocs.
"""

import dis
import itertools
from collections.abc import Callable
from types import CodeType
from typing import NamedTuple

from learnbayes.rbase.compiled.reading_code import instructions, line_of


class Edit(NamedTuple):
    """The hooks for one instruction."""

    #: Runs first, and leaves the stack alone.
    before: object = None
    #: The same, but it sees the instruction's two operands.
    watch: object = None
    #: Takes the place of an operator or of ``x[key] = value``, and gets its operands.
    instead: object = None
    #: Gets the instruction's result, and gives another.
    after: object = None
    #: Takes the place of the building of a dict, and gets a tuple of all its operands.
    gather: object = None
    #: Is loaded in the place of a global.
    constant: object = None


def _encoded(name: str, argument: int = 0) -> bytes:
    prefix = _encoded("EXTENDED_ARG", argument >> 8) if argument > 255 else b""
    return prefix + bytes([dis.opmap[name], argument & 255])


def _call(count: int) -> bytes:
    """A call of a function that lies on the stack beneath so many arguments."""
    code = compile(f"a.f({'b,' * (count - 1)})", "", "eval")
    call, following = instructions(code)[-2:]
    return code.co_code[call.offset : following.offset]


# From operands with a hook on top of them, to ``hook(a, b)`` or ``hook(x, key, value)``.
_ON_OPERANDS = {
    "BINARY_OP": _encoded("SWAP", 3) + _encoded("SWAP", 2) + _call(2),
    "STORE_SUBSCR": _encoded("SWAP", 4) + _call(3) + _encoded("POP_TOP"),
}


def with_hooks(
    code: CodeType, edits: dict[int, Edit], on_constant: Callable[..., object]
) -> CodeType:
    """The code with the edits at their offsets, and with `on_constant` applied to its constants."""
    constants = [*map(on_constant, code.co_consts)]

    def load(hook: object) -> bytes:
        constants.append(hook)
        return _encoded("LOAD_CONST", len(constants) - 1)

    # Each instruction becomes a piece: what comes before it, itself, and what comes after.
    steps, raw = instructions(code), code.co_code
    starts = [_start(raw, step.offset) for step in steps] + [len(raw)]
    pieces = []
    for step, start, end in zip(steps, starts, starts[1:], strict=False):
        before, watch, instead, after, gather, constant = edits.get(step.offset, Edit())
        head = load(before) + load(0) + _call(1) + _encoded("POP_TOP") if before else b""
        if watch:
            head = (
                _encoded("COPY", 2) * 2
                + load(watch)
                + _ON_OPERANDS["BINARY_OP"]
                + _encoded("POP_TOP")
            )
        body, tail = raw[start : step.offset + 2], raw[step.offset + 2 : end]
        if instead:
            body, tail = load(instead), _ON_OPERANDS[step.opname]
        if gather:
            count = 2 * step.argval if step.opname == "BUILD_MAP" else step.argval + 1
            body, after = _encoded("BUILD_TUPLE", count), gather
        if constant:
            body, tail = load(constant), b""
        if after:
            tail += load(after) + _encoded("SWAP", 2) + _call(1)
        pieces.append([head, body, tail])

    moved: dict[int, int] = {}
    while moved != (moved := _new_starts(starts, pieces)):  # a longer jump can move the rest
        for step, piece, end in zip(steps, pieces, starts[1:], strict=True):
            if step.opcode in dis.hasjrel:
                piece[1] = _encoded(step.opname, abs(moved[step.argval] - moved[end]) // 2)

    joined = [b"".join(piece) for piece in pieces]
    lines = [line_of(s, code) for s, piece in zip(steps, joined, strict=True) for _ in piece[::2]]
    return code.replace(
        co_code=b"".join(joined),
        co_consts=tuple(constants),
        co_stacksize=code.co_stacksize + 3,
        co_linetable=_line_table([code.co_firstlineno, *lines]),
        # Only comprehensions have entries here, and under those Numba can lose an exception.
        co_exceptiontable=b"",
    )


def _start(raw: bytes, offset: int) -> int:
    """Where an instruction begins, with its prefixes."""
    return _start(raw, offset - 2) if offset and raw[offset - 2] == dis.EXTENDED_ARG else offset


def _new_starts(starts: list[int], pieces: list[list[bytes]]) -> dict[int, int]:
    lengths = (sum(map(len, piece)) for piece in pieces)
    return dict(zip(starts, itertools.accumulate(lengths, initial=0), strict=True))


def _line_table(lines: list[int]) -> bytes:
    """For each pair of bytes, an entry without columns that holds the change of line."""
    changes = (2 * abs(b - a) + (b < a) for a, b in itertools.pairwise(lines))
    return b"".join(b"\xe8" + _varint(change) for change in changes)


def _varint(number: int) -> bytes:
    """The digits in base 64, lowest first, with a bit set on each that another follows."""
    return bytes([number]) if number < 64 else bytes([number % 64 | 64]) + _varint(number // 64)
