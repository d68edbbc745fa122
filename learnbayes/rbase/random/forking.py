"""Let a fork wait for the draws of other threads, so that its child inherits no held lock."""

import os
import threading
import weakref
from contextlib import AbstractContextManager, ExitStack
from typing import Protocol

import numpy as np


class _Locked(Protocol):
    lock: AbstractContextManager[object]
    generator: np.random.Generator


_streams: weakref.WeakSet[_Locked] = weakref.WeakSet()
_streams_lock = threading.RLock()
_held = ExitStack()


def guard_against_forks(stream: _Locked) -> None:
    """Make every fork wait for this stream, for as long as it lives."""
    with _streams_lock:
        _streams.add(stream)


def _hold_every_lock() -> None:
    """In the order in which a draw takes them: the stream's, and then its bit generator's."""
    _held.enter_context(_streams_lock)
    streams = list(_streams)
    for stream in streams:
        _held.enter_context(stream.lock)
    for lock in sorted({stream.generator.bit_generator.lock for stream in streams}, key=id):
        _held.enter_context(lock)


def _release_them() -> None:
    _held.pop_all().close()


if hasattr(os, "register_at_fork"):  # not on Windows or in a browser
    os.register_at_fork(
        before=_hold_every_lock, after_in_parent=_release_them, after_in_child=_release_them
    )
