"""Decide when a user's loop or log density is worth compiling, and say why if it cannot be."""

import contextlib
import importlib
import linecache
import sys
import warnings
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Sequence
from types import CodeType
from typing import TYPE_CHECKING, Any

import numpy as np

from learnbayes.compiling import cache, locking, starting
from learnbayes.compiling.overloading import Unsupported
from learnbayes.compiling.registry import Function

if TYPE_CHECKING:
    from learnbayes.compiling.batches import Call
    from learnbayes.compiling.kernels import Kernel

#: So many seconds of Python's work are worth compiling, starting Numba to fetch a kernel from the
#: cache, or fetching alone.
COMPILING, STARTING, FETCHING = 1.2, 0.6, 0.05

# For each text: its machine code, or None if Numba failed. A notebook's cell that is run again
# defines a new function with the same kernels.
_built: dict[str, Function | None] = {}
_warned_of: set[tuple[CodeType, str]] = set()
_FAULT = "it could not be compiled"


class Candidate(ABC):
    """A loop or a log density that may come to be compiled, and its kernels so far.

    The *roots* are the objects from which a kernel finds all that it reads. *Work* is the time that
    Python would take, in seconds, and is infinite if the user has asked for compiling.
    """

    def __init__(self, code: CodeType, line: int) -> None:
        self.code, self.line = code, line
        self.kernels: deque[Kernel] = deque(maxlen=8)
        #: Python's time on it: in all, since the last kernel was built, and for one step.
        self.all_seconds, self.seconds, self.pace = 0.0, 0.0, 0.0
        #: The loops inside it.
        self.inner: list[Candidate] = []
        # After a refusal, it is translated again once `seconds` reaches `_next_try`.
        self._last_pace, self._next_try = 0.0, 0.0

    def timed(self, steps: int, seconds: float) -> None:
        """Note a run in Python. The pace is the better of two, as one may include an import."""
        self.seconds, self.all_seconds = self.seconds + seconds, self.all_seconds + seconds
        pace = seconds / max(steps, 1)
        self.pace, self._last_pace = min(pace, self._last_pace), pace

    def call(self, roots: Sequence[Any], steps: float, args: Sequence[object] = ()) -> Any:
        """A `Call` of a compiled kernel, if there is one or so many more steps are worth one.

        The kernel of a log density also takes the `args` of the sampler's loop.
        """
        if starting.mode() == "never" or not _only_warns(np.geterr()):
            return None
        is_wanted = starting.mode() == "always" or steps == np.inf
        # The first passes are slow, so no estimate is trusted beyond ten times what has been seen.
        work = np.inf if is_wanted else min(self.seconds + self.pace * steps, 10 * self.all_seconds)
        found = ((x, x.find_inputs(roots)) for x in tuple(self.kernels))
        kernel, objects = next(((x, y) for x, y in found if y is not None), (None, None))
        if kernel is None and self._is_worth_translating(work):
            kernel = self._translated(roots, work)
            objects = kernel.find_inputs(roots) if kernel else None
        if not (kernel and objects and self._will_pay(kernel, work) and starting.machine_code()):
            return None
        from learnbayes.compiling.batches import LoopCall, SamplerCall

        call = SamplerCall(kernel, objects, args) if args else LoopCall(kernel, objects, roots[0])
        if kernel.text not in _built:
            self._build(call)
        kernel.machine_code = _built[kernel.text]
        if kernel.machine_code is None and work > COMPILING:
            self.warn(Unsupported(f"{_FAULT}: Numba raised an error"))
        return call if kernel.machine_code else None

    @abstractmethod
    def translate(self, roots: Sequence[object]) -> "Kernel":
        """A new kernel for these objects. Only a long job waits for the translator's import."""

    @property
    def _key(self) -> str:
        """Something cheap that is the same for this code in the next process."""
        return f"{self.code.co_name} {self.code.co_code!r}"

    def _is_worth_translating(self, work: float) -> bool:
        if self.seconds < self._next_try:
            return False
        return work > COMPILING or (work > _fetching() and cache.has_met(self._key))

    def _will_pay(self, kernel: "Kernel", work: float) -> bool:
        if kernel.text in _built or work > COMPILING:
            return True
        return work > _fetching() and cache.holds(kernel.text)

    def _translated(self, roots: Sequence[object], work: float) -> "Kernel | None":
        try:
            # A child that was forked in the middle of an import would hang too. So all that
            # translates and runs a kernel is imported under the lock.
            with locking.compiling():
                importlib.import_module("learnbayes.compiling.batches")
                self.kernels.appendleft(kernel := self.translate(roots))
                return kernel
        except Unsupported as reason:
            self._refused(reason, work)
        except Exception as error:  # a fault of the translator must not stop the program either
            self._refused(Unsupported(f"{_FAULT}: {error!r}"), work)
        return None

    def _refused(self, reason: Unsupported, work: float) -> None:
        """Try again later, when the variables may have settled to their kinds, and at last warn."""
        is_wanted = work == np.inf
        self._next_try = 0 if is_wanted else self.seconds + min(self.seconds, 1)
        share = 0 if is_wanted else self.all_seconds / 4
        busy = [loop for loop in self.inner if loop.all_seconds > share]
        for loop in busy:  # the work is in these, so it is for them to compile or to warn
            loop.seconds = max(loop.seconds, min(work, 2 * COMPILING))
        if not busy and (is_wanted or (work > COMPILING and self.seconds > COMPILING / 4)):
            self.warn(reason)

    def _build(self, call: "Call") -> None:
        text, names, machine_code = call.kernel.text, call.kernel.writer.globals, None
        with contextlib.suppress(Exception):  # Numba's errors are of many kinds
            machine_code = call.numba.users_kernel(text, names, call.arguments)
            cache.note_met(self._key)
        _built[text], self.seconds, self._next_try = machine_code, 0.0, 0.0

    def warn(self, reason: Unsupported) -> None:
        """Say why it runs as Python."""
        warn_once(self.code, self.line, reason)


def warn_once(code: CodeType, line: int, reason: Unsupported) -> None:
    """Say, once for each function, why it runs as Python. The reason may know a better line."""
    if (key := (code, code.co_filename)) not in _warned_of:
        _warned_of.add(key)
        file, line = reason.place or (code.co_filename, line)
        text = linecache.getline(file, line).strip()
        where = f"line {line} ({text})" if text else f"line {line}"
        message = f"{code.co_name} runs as plain Python, because of {where}: {reason}"
        warnings.warn_explicit(message, UserWarning, file, line)


def _fetching() -> float:
    return FETCHING if "numba" in sys.modules else STARTING


def _only_warns(settings: Any) -> bool:
    """Whether NumPy is set to do no more at an overflow or the like than it does by default."""
    return settings["under"] == "ignore" and {*settings.values()} <= {"ignore", "warn"}
