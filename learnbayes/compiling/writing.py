"""Write a kernel's source text, a line at a time."""

import contextlib
import math
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from learnbayes.compiling.inputs import Inputs
from learnbayes.compiling.overloading import Fallback, Unsupported
from learnbayes.compiling.registry import unique_name
from learnbayes.compiling.tags import LARGEST_INTEGER


class Writer:
    """The body of a kernel so far, its inputs, and what has been learnt of it. It is always `w`.

    In a user's loop the kernel has the variables `status` and `journal` (see `batches`), and
    `work`, which counts the steps of a pass. In a log density it has no need of them.
    """

    def __init__(self, inputs: Inputs, is_loop: bool) -> None:
        self.inputs, self.is_loop = inputs, is_loop
        self.lines: list[list[str]] = []
        self.depth, self.count = 1, 0
        self.globals: dict[str, object] = {"np": np, "math": math, "Fallback": Fallback}
        self.globals |= {"inf": math.inf, "nan": math.nan}
        #: The user's file and line that are being translated.
        self.place = ("", 0)
        #: Each reason for which the kernel may hand a pass back, and each line that may warn.
        self.reasons: list[Unsupported] = []
        self.warning_places: dict[tuple[str, int], int] = {}
        #: The inputs that are written to, and the number of the user's stores so far.
        self.written: set[str] = set()
        self.stores = 0
        #: The inputs that must not be written to.
        self.taken_as_constant: set[str] = set()

    def line(self, text: str) -> None:
        """Add a line."""
        self.lines.append(["    " * self.depth + text])

    def gap(self) -> list[str]:
        """A line to be finished later, by appending to the list. It holds the indent."""
        self.line("")
        return self.lines[-1]

    def discard_from(self, length: int) -> None:
        """Remove all but so many lines. A gap among them is emptied, to show that it is gone."""
        while len(self.lines) > length:
            self.lines.pop().clear()

    def text(self) -> str:
        """All the lines."""
        return "".join(f"{text}\n" for text in map("".join, self.lines) if text.strip())

    def new_name(self) -> str:
        """A variable that is not yet in use."""
        self.count += 1
        return f"v{self.count}"

    def assign(self, expression: str) -> str:
        """A new variable that holds the value of an expression."""
        self.line(f"{(name := self.new_name())} = {expression}")
        return name

    def assign_integer(self, expression: str) -> str:
        """The same for an integer, which is left to Python if it has grown too large."""
        name = self.assign(expression)
        self.require(f"-{LARGEST_INTEGER} <= {name} <= {LARGEST_INTEGER}")
        return name

    def call(self, function: Any, *arguments: object) -> str:
        """The text of a call to a ufunc or a `compilable` function."""
        self.globals[name := unique_name(function)] = function
        return f"{name}({', '.join(map(str, arguments))})"

    @contextlib.contextmanager
    def block(self, header: str) -> Iterator[None]:
        """Indent the lines under a header."""
        self.line(f"{header}:")
        self.depth += 1
        try:
            yield
            self.line("pass")
        finally:
            self.depth -= 1

    @contextlib.contextmanager
    def loops(self, shape: Sequence[str]) -> Iterator[list[str]]:
        """Loop over all the positions in an array of this shape."""
        if self.is_loop and shape:
            self.line(f"work += {' * '.join(shape)}")
        position = [self.new_name() for _ in shape]
        with contextlib.ExitStack() as blocks:
            for i, size in zip(position, shape, strict=True):
                blocks.enter_context(self.block(f"for {i} in range({size})"))
            yield position

    def require(self, condition: str) -> None:
        """Fall back on Python unless a condition holds, which is an error or at least rare."""
        self.line(f"if not ({condition}): raise Fallback")

    def hand_back(self, reason: Unsupported) -> None:
        """Fall back on Python, for a reason that the user is told if it happens too often."""
        self.reasons.append(Unsupported(str(reason), reason.place or self.place))
        self.line(f"status[1] = {len(self.reasons)}; return" if self.is_loop else "raise Fallback")

    @contextlib.contextmanager
    def or_hand_back(self) -> Iterator[None]:
        """Write a branch. If it is unsupported, a pass that takes it goes back to Python."""
        length = len(self.lines)
        try:
            yield
        except Unsupported as reason:
            self.discard_from(length)
            self.hand_back(reason)

    def expect(self, condition: str, reason: str) -> None:
        """Hand back the pass unless a condition holds."""
        with self.block(f"if not ({condition})"):
            self.hand_back(Unsupported(reason))

    def may_warn(self, condition: str) -> None:
        """Note that Python may warn at this line, by setting the line's bit in `warned`."""
        if self.is_loop:
            bit = self.warning_places.setdefault(self.place, len(self.warning_places)) % 60
            self.line(f"warned |= np.int64({condition}) << {bit}")
