"""Let one thread compile at a time, and keep a fork from hanging its parent or its child."""

import contextlib
import gc
import os
import threading
from collections.abc import Iterable, Iterator
from typing import Any

_lock = threading.RLock()
#: Whether this process was forked while another thread was compiling. It would wait for ever for
#: the locks that Numba held in that thread, so it never compiles.
forked_in_mid_compile = False


@contextlib.contextmanager
def compiling() -> Iterator[None]:
    """Hold the lock, and pause the garbage collector, which would add a fifth to Numba's time."""
    with _lock:
        was_enabled = gc.isenabled()
        gc.disable()
        try:
            yield
        finally:
            if was_enabled:
                gc.enable()


@contextlib.contextmanager
def holding(owners: Iterable[Any]) -> Iterator[None]:
    """Hold the `lock` of each stream or bit generator, taken in the same order in every thread."""
    with contextlib.ExitStack() as held:
        for lock in sorted({owner.lock for owner in owners}, key=id):
            held.enter_context(lock)
        yield


def _is_free_within(seconds: float) -> bool:
    if is_free := _lock.acquire(timeout=seconds):
        _lock.release()
    return is_free


def _note_an_unfinished_compile() -> None:
    global forked_in_mid_compile
    if not _is_free_within(0):
        forked_in_mid_compile = True
        gc.enable()


# A fork gives a compile time to finish. It neither waits for ever nor keeps the lock, because other
# hooks take locks that the compiling thread may need, and the hooks run in no fixed order.
if hasattr(os, "register_at_fork"):  # not on Windows or in a browser
    os.register_at_fork(
        before=lambda: _is_free_within(5), after_in_child=_note_an_unfinished_compile
    )
