"""Cut a long run into batches, for bounded memory, a prompt Ctrl-C and a progress bar."""

import importlib.util
import sys
import time
import warnings
from collections.abc import Iterator
from typing import Any

# A batch should take about this long, and handles at most so many numbers.
_BATCH_SECONDS = 0.1
_BATCH_NUMBERS = 2**17
_QUIET_SECONDS = 2.0


def in_batches(
    total: int, width: int, progress: bool | None = False, first: int | None = None
) -> Iterator[slice]:
    """Slices that cover range(total), for steps that each handle `width` numbers.

    Their lengths follow the clock, so a result must not depend on them. `first` shortens the
    first batch when a step may be slow. With `progress` None a bar appears after two seconds,
    in a terminal or notebook only.
    """
    longest = max(1, _BATCH_NUMBERS // max(1, width))
    length = min(first or longest, longest)
    began = before = time.perf_counter()
    bar = _progress_bar(total, 0, asked=True) if progress else None
    undecided = progress is None
    done = 0
    try:
        while done < total:
            length = min(length, total - done)
            yield slice(done, done + length)
            done += length
            now = time.perf_counter()
            if bar is not None:
                bar.update(length)
            elif undecided and now - began > _QUIET_SECONDS and done < total:
                bar, undecided = _progress_bar(total, done, asked=False), False
            length = max(1, min(longest, int(length * _BATCH_SECONDS / (now - before + 1e-9))))
            before = now
    finally:
        if bar is not None:
            bar.close()


def _progress_bar(total: int, done: int, asked: bool) -> Any:
    """A bar from tqdm, or None if tqdm is missing or nobody would see a bar not asked for."""
    watched = "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
    if not (asked or watched):
        return None
    if importlib.util.find_spec("tqdm") is None:
        if asked:
            warnings.warn("progress=True needs tqdm: pip install tqdm", stacklevel=2)
        return None
    from tqdm import tqdm

    return tqdm(total=total, initial=done, leave=asked)
