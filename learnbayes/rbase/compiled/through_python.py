"""Let compiled code call a function that stays in Python, and lend it the call's streams."""

import contextlib
import ctypes
import functools
import threading
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numba
import numpy as np

from learnbayes._core.types import Function
from learnbayes.rbase.compiled.call_state import frame_address, inner, resume, written
from learnbayes.rbase.random.streams import Stream

_held = threading.local()
_functions: list[Function] = []  # compiled code names them by number, as Numba pickles a closure

_SOURCE = """
def call(stream, *args):
    address, key = frame_address(), stream.generator[0]
    with objmode(value=result):
        value = with_stream({number}, key, args)
    resume(address)
    return value
"""


@contextlib.contextmanager
def holding(streams: Sequence[Stream]) -> Iterator[list[Callable[[], object]]]:
    """Keep other threads from these streams. Gives functions that undo the draws made since."""
    generators = sorted({s.generator.bit_generator for s in streams}, key=lambda g: id(g.lock))
    with contextlib.ExitStack() as locks:
        for stream in sorted(set(streams), key=id):  # in the order of `forking`
            locks.enter_context(stream.lock)
        for generator in generators:
            locks.enter_context(generator.lock)
        locks.callback(setattr, _held, "streams", getattr(_held, "streams", ()))
        _held.streams, undoers = streams, [*map(_undoer, generators)]
        yield undoers


def _undoer(generator: np.random.BitGenerator) -> Callable[[], object]:
    if type(generator) is np.random.MT19937:  # whose `state` takes longer than most calls
        address, size = generator.ctypes.state_address, 625 * 4  # 624 words and a position
        return functools.partial(ctypes.memmove, address, ctypes.string_at(address, size), size)
    return functools.partial(setattr, generator, "state", generator.state)


def through_python(function: Function, result: Any) -> Function:
    """``function(stream, *args)`` for compiled code, given the type of its result."""
    _functions.append(function)
    names = {"frame_address": frame_address, "resume": resume, "objmode": numba.objmode}
    source = _SOURCE.format(number=len(_functions) - 1)
    return inner(written(source, with_stream=_with_stream, result=result, **names))


def _with_stream(number: int, key: int, args: tuple[object, ...]) -> object:
    stream = next(s for s in _held.streams if _key_of(s) == key)
    lock = stream.generator.bit_generator.lock
    lock.release()  # NumPy takes it for each draw
    try:
        return _functions[number](stream, *args)
    finally:
        lock.acquire()


def _key_of(stream: Stream) -> object:
    return stream.generator.bit_generator.ctypes.bit_generator.value
