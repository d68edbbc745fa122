"""Draw without disturbing the user's own plots."""

from collections.abc import Iterator
from contextlib import contextmanager

from learnbayes.rbase.graphics.current_panel import Device, device


@contextmanager
def drawing_aside() -> Iterator[None]:
    """Put the current panel and the settings of `par` away for the length of a block."""
    state = vars(device())
    before = state.copy()
    state.update(vars(Device()))
    try:
        yield
    finally:
        vars(device()).update(before)
