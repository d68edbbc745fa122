"""Choose the stream that a random function draws from."""

import contextlib
import os
import reprlib
import sys
from collections.abc import Iterator, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.random import BitGenerator, Generator, SeedSequence

from learnbayes.rbase.random.numpy_stream import NumpyStream
from learnbayes.rbase.random.r_stream import RStream
from learnbayes.rbase.random.standard import Stream

__all__ = ["Rng", "Stream", "as_stream", "set_seed"]

#: None for the default stream, a stream, or anything that seeds `numpy.random.default_rng`.
Rng: TypeAlias = (
    Stream | Generator | BitGenerator | SeedSequence | int | np.integer[Any] | Sequence[int] | None
)

_default: Stream = NumpyStream(np.random.default_rng())


def set_seed(seed: float | None) -> None:
    """Make every later draw the one that R makes after the same seed.

    R: ``set.seed``, with the default generators of R 3.6 and later.

    Parameters
    ----------
    seed : int or None
        An integer of at most 2147483647 in size; as in R, a fraction is dropped. None goes back
        to NumPy's generators, freshly seeded.

    Returns
    -------
    None

    See Also
    --------
    RStream : The same draws, from a stream that other code cannot disturb.

    Examples
    --------
    >>> lb.set_seed(1)
    >>> lb.rnorm(3).round(4)
    array([-0.6265,  0.1836, -0.8356])
    """
    global _default
    _default = NumpyStream(np.random.default_rng()) if seed is None else RStream(seed)


@contextlib.contextmanager
def seeded(seed: float) -> Iterator[None]:
    """`set_seed` for the length of a block, after which the default stream is as it was."""
    global _default
    before, _default = _default, RStream(seed)
    try:
        yield
    finally:
        _default = before


def as_stream(rng: Rng) -> Stream:
    """The stream that an `rng` argument stands for."""
    if rng is None:
        return _default
    if isinstance(rng, Stream):
        return rng
    try:
        return NumpyStream(np.random.default_rng(rng))
    except (TypeError, ValueError) as error:
        raise type(error)(
            "rng must be a whole number of 0 or more, a NumPy Generator or an RStream, "
            f"but got {reprlib.repr(rng)}"
        ) from None


def _reseed_unless_seeded() -> None:
    """Keep a forked worker from repeating the draws of its parent and siblings."""
    if isinstance(_default, NumpyStream):
        set_seed(None)


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_reseed_unless_seeded)
