"""Let one thread compile at a time, and keep a fork from hanging its parent or its child."""

import contextlib
import gc
import logging  # noqa: F401  (see the hooks below)
import os
import threading
from collections.abc import Iterable, Iterator
from typing import Any

_lock = threading.RLock()

# A fork waits for a compile to end, or the child would inherit Numba's own locks from a thread that
# it does not have, and hang. A fork also takes the lock of `logging`, which Numba needs, so it must
# take that after this lock and the streams'. It does, because the hooks that were registered last
# run first, and `logging` has been imported by now.
if hasattr(os, "register_at_fork"):  # not on Windows or in a browser
    os.register_at_fork(
        before=_lock.acquire, after_in_parent=_lock.release, after_in_child=_lock.release
    )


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
