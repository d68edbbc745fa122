"""Run a kernel a batch at a time, and undo a batch that it could not finish.

Beside the loop's variables a kernel gets two arrays of integers. In `journal` it notes what each
store overwrote. In `status` it leaves four things: the number of the pass that it reached, its
reason for handing that back, whether it met ``break``, and a bit for each line at which Python may
have warned. `unwarned` has the same bit for each line at which Python has not yet had the chance.
A pass that meets such a line is handed back, so that Python gives the warning.
"""

import ctypes
import time
from collections.abc import Sequence
from types import FunctionType, ModuleType
from typing import Any, cast

import numpy as np
from numpy.lib.array_utils import byte_bounds

from learnbayes.compiling import inputs, locking, starting
from learnbayes.compiling.kernels import FULL_JOURNAL, Kernel
from learnbayes.compiling.overloading import SUPPLIED, Fallback, Unsupported, is_stream
from learnbayes.compiling.registry import Floats, Integers
from learnbayes.compiling.tags import TAGS, TYPES, Number
from learnbayes.compiling.values import Array, NumberList

_FIRST_SECONDS, _BATCH_SECONDS = 0.005, 0.1
# After so many seconds the inputs are read again, as another thread may have set a flag to stop.
_LONGEST_RUN = 1
# What a kernel, or one of our formulas in it, may raise.
_FAILURES = Fallback, ArithmeticError, LookupError, MemoryError, TypeError, ValueError
_UNUSUAL = Unsupported(
    "it keeps meeting what is left to Python, such as an integer beyond 2**53, a nearly singular "
    "matrix, or vectors to recycle"
)


class Call:
    """A kernel with its `arguments`. A subclass puts its own before those made from the inputs."""

    def __init__(self, kernel: Kernel, objects: Sequence[Any]) -> None:
        self.kernel, self.streams = kernel, [x for x in objects if is_stream(x)]
        self.numba = cast(ModuleType, starting.machine_code())
        self.arguments: list[Any] = []
        #: Each list that may change, with its cells and with a copy of those.
        self.lists: list[tuple[list[Any], Floats, Floats]] = []
        for i, value in kernel.writer.inputs.parameters().items():
            x: Any = np.asarray(objects[i]) if isinstance(value, Array) else objects[i]
            if isinstance(value, NumberList):
                is_written = value.code in kernel.writer.written
                x = _cells_of(x, room=len(x) + 2**16 if is_written else 0)
                self.lists += [(objects[i], x, x.copy())] if is_written else []
            self.arguments.append(self.numba.passed(x) if is_stream(x) else x)
        #: Why the kernel may have left work to Python.
        self.reason: Unsupported | None = None
        #: Whether it lost to Python, as it can on large arrays, which NumPy is good at.
        self.is_slower = False

    def attempt(self, seconds_in_python: float) -> Any:
        """The kernel's result. If there is none, the streams are put back as they were."""
        generators = {stream.generator.bit_generator for stream in self.streams}
        with locking.holding(self.streams), locking.holding(generators):
            states, result = [(bits, bits.state) for bits in generators], None
            began = time.process_time()
            try:
                result = self.kernel.machine_code(*self.arguments)  # type: ignore[misc]
            except _FAILURES:
                pass
            except SystemError as error:  # Numba wraps an interrupt that comes as it returns
                raise _interrupt_behind(error) from None
            finally:
                for bits, state in states if result is None else ():
                    bits.state = state
        self.seconds = time.process_time() - began
        is_slow = self.seconds > max(1.2 * seconds_in_python, _BATCH_SECONDS / 2)
        self.is_slower = is_slow and starting.mode() != "always"
        return result


def _interrupt_behind(error: BaseException) -> BaseException:
    while isinstance(error, SystemError) and error.__cause__:
        error = error.__cause__
    return error


class SamplerCall(Call):
    """One call of a sampler's loop with these `args`, on a user's log density."""

    def __init__(self, kernel: Kernel, objects: Sequence[Any], args: Sequence[Any]) -> None:
        super().__init__(kernel, objects)
        self.streams += filter(is_stream, args)
        self.args, self.copies = args, [x.copy() if isinstance(x, np.ndarray) else x for x in args]
        self.arguments[0] = tuple(map(self.numba.passed, self.copies))  # in the place of the point
        self.reason = [*kernel.writer.reasons, _UNUSUAL][0]

    def result(self, seconds_in_python: float) -> Any:
        """A tuple of the loop's result, or None. The arrays change only if there is a result."""
        result = self.attempt(seconds_in_python)
        for x, copy in zip(self.args, self.copies, strict=True):
            if result is not None and x is not copy and x.flags.writeable:
                x[...] = copy
        return result


class LoopCall(Call):
    """A stretch of a user's loop. The lambda `variables` holds the loop's variables."""

    def __init__(self, kernel: Kernel, objects: Sequence[Any], variables: FunctionType) -> None:
        super().__init__(kernel, objects)
        self.cells, self.has_ended = inputs.cells_of(variables), False
        held = [self.cells[name].cell_contents for name in kernel.state]
        #: The arrays that Python has. One that the kernel gives back must be the same object.
        self.arrays = {_identity(x): x for x in [*objects, *held] if isinstance(x, np.ndarray)}
        #: The variables as the kernel takes them and gives them back. A number comes with its tag.
        self.state: list[Any] = []
        for x, slot in zip(held, kernel.state.values(), strict=True):
            is_array = isinstance(x, np.ndarray)
            self.state += [np.asarray(x)] if is_array else [TYPES[slot.dtype](x), TAGS[type(x)]]
        self.status, self.journal = np.zeros(4, np.int64), np.empty(16 * FULL_JOURNAL, np.int64)
        self.arguments[:0] = [self.status, self.journal, (0, 0, 0), *self.state]

    def run(self, done: int, stop: int, pace: float, unwarned: int) -> tuple[int, int]:
        """Make passes from `done` up to `stop`, for as long as that beats Python's `pace`.

        It gives the new values of `done` and `unwarned`.
        """
        watched = 0 if {*np.geterr().values()} == {"ignore"} else unwarned
        size, first = min(int(_FIRST_SECONDS / (pace + 1e-9)), 10_000) + 1, done
        deadline = time.monotonic() + _LONGEST_RUN
        try:
            while done < stop and not self.has_ended and time.monotonic() < deadline:
                end = min(done + size, stop)
                if (result := self._batch(done, end, pace, watched)) is None:
                    reached, reason, _, warned = self.status.tolist()
                    stop = reached if reached < end else done  # or it failed on leaving
                    self.reason = [_UNUSUAL, *self.kernel.writer.reasons][reason]
                    unwarned &= ~warned
                    continue
                size = int((result[0] - done) * min(16, _BATCH_SECONDS / (self.seconds + 1e-9))) + 1
                (done, *self.state), self.has_ended = result, bool(self.status[2])
                if self.is_slower:
                    break
        finally:
            if done > first:
                self._write_back()
        return done, unwarned

    def _batch(self, done: int, end: int, pace: float, unwarned: int) -> Any:
        """The pass that was reached and the new state, or None if all has been put back."""
        self.status[:], self.journal[0], result = (done, 0, 0, 0), 1, None
        self.arguments[2 : 3 + len(self.state)] = (done - 1, end, unwarned), *self.state
        try:
            result = self.attempt((end - done) * pace)
        finally:
            if result is None:
                _undo(self.journal, self.arguments[3:])
        return result

    def _write_back(self) -> None:
        """Give Python's variables and lists the values that they have in the kernel."""
        state = iter(self.state)
        for name, slot in self.kernel.state.items():
            x = next(state)
            if isinstance(slot, Number):
                x = TYPES[next(state)](x)
            else:
                if slot.names:
                    x = SUPPLIED.with_names(x, *(next(iter(axis)) or None for axis in slot.names))
                x = self.arrays.setdefault(_identity(x), x)
            self.cells[name].cell_contents = x
        for items, cells, before in self.lists:  # only what changed, as threads may share a list
            length, changed = int(cells[0]), cells.view(np.int64) != before.view(np.int64)
            changed[2 * int(before[0]) + 1 :] = True
            positions = np.flatnonzero((changed[1::2] | changed[2::2])[:length])
            items += [None] * (length - int(before[0]))
            values, tags = (cells[offset::2][positions].tolist() for offset in (1, 2))
            for i, value, tag in zip(positions.tolist(), values, tags, strict=True):
                items[i] = TYPES[tag](value)


def _identity(x: Any) -> object:
    """What two arrays have in common if they show the same memory in the same way."""
    view = x.ctypes.data, x.shape, x.strides, x.dtype, x.flags.writeable
    return type(x), view, getattr(x, "dimnames", None), getattr(x, "titles", None)


def _cells_of(items: Sequence[Any], room: int) -> Floats:
    """A list of numbers as a kernel holds it, with room for so many more."""
    cells, end = np.zeros(2 * (len(items) + room) + 1), 2 * len(items) + 1
    cells[0], cells[1:end:2] = len(items), items
    cells[2:end:2] = [*map(TAGS.__getitem__, map(type, items))]
    return cells


def _undo(journal: Integers, arguments: Sequence[Any]) -> None:
    """Put back what the kernel overwrote in its arguments. Other threads' stores are left alone."""
    addresses, bits = journal[1 : journal[0]].reshape(-1, 2)[::-1].T
    for x in arguments:
        if isinstance(x, np.ndarray) and x.flags.writeable and x.size and addresses.size:
            low, high = byte_bounds(x)
            raw = memoryview((ctypes.c_char * (high - low)).from_address(low))
            memory = np.frombuffer(raw, f"i{x.itemsize}")
            inside = (low <= addresses) & (addresses < high)
            # Of two stores to one element the earlier comes last, and so wins.
            memory[(addresses[inside] - low) // x.itemsize] = bits[inside]
