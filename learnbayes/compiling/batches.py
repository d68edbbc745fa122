"""Run a kernel a batch at a time, and undo a batch that it could not finish.

Beside the loop's variables a kernel gets two arrays of integers. In `status` it leaves the number
of the pass that it reached, its reason for handing that back, whether it met ``break``, and a bit
for each line at which Python may have warned. It hands a pass back if one of those lines is still
`loud`, so that Python gives the warning. In `journal` it notes what each store overwrote.
"""

import contextlib
import ctypes
import time
from collections.abc import Iterator, Sequence
from types import FunctionType, ModuleType
from typing import Any, cast

import numpy as np
from numpy.lib.array_utils import byte_bounds

from learnbayes.compiling import inputs, starting
from learnbayes.compiling.kernels import FULL_JOURNAL, Kernel
from learnbayes.compiling.overloading import SUPPLIED, Fallback
from learnbayes.compiling.registry import Floats, Integers
from learnbayes.compiling.values import (
    TAGS,
    TYPES,
    Array,
    Number,
    NumberList,
    Stream,
    Unsupported,
)

_FIRST_SECONDS, _BATCH_SECONDS = 0.005, 0.1
# After so many seconds the inputs are read again, as another thread may have set a flag to stop.
_LONGEST_RUN = 1
# What a kernel, or one of our formulas in it, may raise.
_FAILURES = Fallback, ArithmeticError, LookupError, MemoryError, TypeError, ValueError
UNUSUAL = (
    "it keeps meeting what is left to Python, such as an integer beyond 2**53, a nearly singular "
    "matrix, or vectors to recycle"
)


def is_slower(seconds: float, in_python: float) -> bool:
    """Whether a kernel has lost to Python, as it can on large arrays, which NumPy is good at."""
    return seconds > max(1.2 * in_python, _BATCH_SECONDS / 2) and starting.mode() != "always"


class Call:
    """The arguments for a kernel's inputs."""

    def __init__(self, kernel: Kernel, objects: Sequence[Any]) -> None:
        self.kernel = kernel
        self.numba = cast(ModuleType, starting.machine_code())
        self.arguments: list[Any] = []
        self.streams: list[Any] = []
        #: Each list that may change, with its cells and with a copy of those.
        self.lists: list[tuple[list[Any], Floats, Floats]] = []
        for i, value in kernel.inputs.parameters().items():
            x = objects[i]
            if isinstance(value, Stream):
                self.streams.append(x)
                x = self.numba.passed(x)
            elif isinstance(value, NumberList):
                is_written = value.code in kernel.writer.written
                x = _cells_of(x, room=len(x) + 2**16 if is_written else 0)
                self.lists += [(objects[i], x, x.copy())] * is_written
            self.arguments.append(np.asarray(x) if isinstance(value, Array) else x)

    def attempt(self, *args: Any) -> Any:
        """The kernel's result. If there is none, the streams are put back as they were."""
        with _holding(self.streams), self.numba.holding(self.streams):
            generators = {stream.generator.bit_generator for stream in self.streams}
            states, result = [(bits, bits.state) for bits in generators], None
            try:
                result = self.kernel.machine_code(*args)  # type: ignore[misc]
            except _FAILURES:
                pass
            except SystemError as error:  # Numba wraps an interrupt that comes as it returns
                raise _interrupt_behind(error) from None
            finally:
                for bits, state in states if result is None else ():
                    bits.state = state
        return result

    def attempt_on_copies(self, args: Sequence[Any]) -> Any:
        """The same for a sampler's loop, whose arrays are changed only if there is a result."""
        self.streams += [x for x in args if hasattr(x, "for_compiled_code")]
        copies = [x.copy() if isinstance(x, np.ndarray) else x for x in args]
        _point, *data = self.arguments
        result = self.attempt(tuple(map(self.numba.passed, copies)), *data)
        for x, copy in zip(args, copies, strict=True):
            if result is not None and x is not copy and x.flags.writeable:
                x[...] = copy
        return result


@contextlib.contextmanager
def _holding(streams: Sequence[Any]) -> Iterator[None]:
    with contextlib.ExitStack() as held:
        for stream in sorted(set(streams), key=id):
            held.enter_context(stream.lock)
        yield


def _interrupt_behind(error: BaseException) -> BaseException:
    while isinstance(error, SystemError) and error.__cause__:
        error = error.__cause__
    return error


class Run(Call):
    """A stretch of a loop in a kernel, from pass number `done`."""

    def __init__(
        self, kernel: Kernel, objects: Sequence[Any], variables: FunctionType, done: int, loud: int
    ) -> None:
        super().__init__(kernel, objects)
        self.cells, self.done, self.loud = inputs.cells_of(variables), done, loud
        self.has_ended = self.is_slower = False
        held = [*objects, *(self.cells[name].cell_contents for name in kernel.state)]
        #: The arrays that Python has. One that the kernel gives back must be the same object.
        self.arrays = {_identity(x): x for x in held if isinstance(x, np.ndarray)}
        #: Why the last pass was handed back, if it was.
        self.reason: Unsupported | None = None

    def until(self, stop: int, pace: float) -> None:
        """Make the passes before `stop`, for as long as that is quicker than Python's `pace`."""
        state: list[Any] = []
        for name, slot in self.kernel.state.items():
            x = self.cells[name].cell_contents
            if isinstance(slot, Number):
                state += [TYPES[slot.dtype](x), TAGS[type(x)]]
            else:
                state += [np.asarray(x)]
        status, journal = np.zeros(4, np.int64), np.empty(16 * FULL_JOURNAL, np.int64)
        loud = 0 if {*np.geterr().values()} == {"ignore"} else self.loud
        size, first = min(int(_FIRST_SECONDS / (pace + 1e-9)), 10_000) + 1, self.done
        deadline = time.monotonic() + _LONGEST_RUN
        try:
            while self.done < stop and not self.has_ended and time.monotonic() < deadline:
                status[:], journal[0], began = (self.done, 0, 0, 0), 1, time.process_time()
                arguments = [*state, *self.arguments]
                end, result = min(self.done + size, stop), None
                try:
                    result = self.attempt(status, journal, self.done - 1, end, loud, *arguments)
                finally:
                    if result is None:
                        _undo(journal, arguments)
                if result is None:
                    reached, reason, _, warned = status.tolist()
                    stop = reached if reached < end else self.done  # or it failed on leaving
                    reasons = [Unsupported(UNUSUAL), *self.kernel.writer.reasons]
                    self.reason, self.loud = reasons[reason], self.loud & ~warned
                    continue
                passes, seconds = result[0] - self.done, time.process_time() - began
                self.done, *state = result
                self.has_ended, self.is_slower = bool(status[2]), is_slower(seconds, passes * pace)
                size = int(passes * min(16, _BATCH_SECONDS / (seconds + 1e-9))) + 1
                stop = self.done if self.is_slower else stop
        finally:
            if self.done > first:
                self._write_back(iter(state))

    def _write_back(self, state: Iterator[Any]) -> None:
        for name, slot in self.kernel.state.items():
            x = next(state)
            if isinstance(slot, Number):
                x = TYPES[next(state)](x)
            elif isinstance(slot, Array):
                if slot.names:
                    x = SUPPLIED.with_names(x, *(next(iter(axis)) or None for axis in slot.names))
                x = self.arrays.setdefault(_identity(x), x)
            self.cells[name].cell_contents = x
        for items, cells, before in self.lists:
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
