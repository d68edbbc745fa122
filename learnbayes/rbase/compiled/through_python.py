"""Let compiled code call a function that stays in Python, and lend it the call's streams."""

import contextlib
import threading
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numba

from learnbayes._core.types import Function
from learnbayes.rbase.compiled.call_state import frame_address, inner, resume, written
from learnbayes.rbase.random.streams import Stream

_held = threading.local()

_SOURCE = """
def call(stream, *args):
    address, key = frame_address(), stream.generator[0]
    with objmode(value=result):
        value = with_stream(key, args)
    resume(address)
    return value
"""


@contextlib.contextmanager
def holding(streams: Sequence[Stream]) -> Iterator[Callable[[], None]]:
    """Keep other threads from these streams. Gives a function that undoes the draws made since."""
    if not streams:
        yield lambda: None
        return
    generators = sorted({s.generator.bit_generator for s in streams}, key=lambda g: id(g.lock))
    with contextlib.ExitStack() as locks:
        for holder in (*sorted(set(streams), key=id), *generators):  # in the order of `forking`
            locks.enter_context(holder.lock)
        locks.callback(setattr, _held, "streams", getattr(_held, "streams", ()))
        _held.streams, states = streams, [generator.state for generator in generators]

        def rewind() -> None:
            for generator, state in zip(generators, states, strict=True):
                generator.state = state

        yield rewind


def through_python(function: Function, result: Any) -> Function:
    """``function(stream, *args)`` for compiled code, given the type of its result."""

    def with_stream(key: int, args: tuple[object, ...]) -> object:
        stream = next(s for s in _held.streams if _key_of(s) == key)
        lock = stream.generator.bit_generator.lock
        lock.release()  # NumPy takes it for each draw
        try:
            return function(stream, *args)
        finally:
            lock.acquire()

    names = {"frame_address": frame_address, "resume": resume, "objmode": numba.objmode}
    return inner(written(_SOURCE, with_stream=with_stream, result=result, **names))


def _key_of(stream: Stream) -> object:
    return stream.generator.bit_generator.ctypes.bit_generator.value
