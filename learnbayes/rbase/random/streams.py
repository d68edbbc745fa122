"""Choose the stream that a random function draws from."""

import contextlib
import os
import reprlib
from collections.abc import Iterator, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.random import BitGenerator, Generator, SeedSequence

from learnbayes.rbase.random.array_draws import Stream
from learnbayes.rbase.random.r_stream import RStream, is_rounding, match_kind

__all__ = ["RNGkind", "Rng", "Stream", "as_stream", "set_seed"]

#: None for the default stream, a stream, or anything that seeds `numpy.random.default_rng`.
Rng: TypeAlias = (
    Stream | Generator | BitGenerator | SeedSequence | int | np.integer[Any] | Sequence[int] | None
)

_default = Stream(np.random.default_rng())


def set_seed(
    seed: float | None,
    kind: str | None = None,
    normal_kind: str | None = None,
    sample_kind: str | None = None,
) -> None:
    """Make every later draw the one that R makes after the same seed.

    R: ``set.seed``, with the default generators of R 3.6 and later.

    Parameters
    ----------
    seed : int or None
        An integer of at most 2147483647 in size; as in R, a fraction is dropped. None goes back
        to NumPy's generators, freshly seeded.
    kind, normal_kind, sample_kind : str, optional
        As in `RNGkind`. As in R, a `sample_kind` lasts through later seeds.

    Returns
    -------
    None

    See Also
    --------
    RStream : The same draws, from a stream that other code cannot disturb.

    Examples
    --------
    >>> set_seed(1)
    >>> rnorm(3).round(4)
    array([-0.6265,  0.1836, -0.8356])
    """
    global _default
    rounding = _rounding_under(kind, normal_kind, sample_kind)
    _default = Stream(np.random.default_rng()) if seed is None else RStream(seed)
    _default.rounding = rounding


def RNGkind(
    kind: str | None = None, normal_kind: str | None = None, sample_kind: str | None = None
) -> list[str]:
    """Choose how `sample` draws after `set_seed`, or ask which methods are in use.

    R: ``RNGkind``.

    Parameters
    ----------
    kind : {"Mersenne-Twister"}, optional
        The source of uniforms. As in R, naming it seeds the stream anew from its next draw.
    normal_kind : {"Inversion"}, optional
        The method for normals.
    sample_kind : {"Rejection", "Rounding"}, optional
        "Rounding" is R before version 3.6, under which the book's printed answers were made. It is
        slightly uneven for a very large population. It lasts until it is changed again.

    Returns
    -------
    list of str
        The three methods as they were before the call.

    Examples
    --------
    >>> RNGkind(sample_kind="Rounding")
    ['Mersenne-Twister', 'Inversion', 'Rejection']
    >>> set_seed(1)
    >>> sample(10)
    array([ 3,  4,  5,  7,  2,  8,  9,  6, 10,  1])
    >>> RNGkind(sample_kind="default")[2]
    'Rounding'
    """
    before = ["Mersenne-Twister", "Inversion", "Rounding" if _default.rounding else "Rejection"]
    _default.rounding = _rounding_under(kind, normal_kind, sample_kind)
    if kind is not None and _default.follows_r:
        uint32 = int(_default.next_uniform() * (2**32 - 1))
        set_seed(uint32 if uint32 < 2**31 else uint32 - 2**32)
    return before


def _rounding_under(kind: object, normal_kind: object, sample_kind: object) -> bool:
    """Check R's three kinds, of which None is the one in use."""
    match_kind(kind or "default", "kind", "Mersenne-Twister")
    match_kind(normal_kind or "default", "normal_kind", "Inversion")
    return _default.rounding if sample_kind is None else is_rounding(sample_kind)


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
        return Stream(np.random.default_rng(rng))
    except (TypeError, ValueError) as error:
        raise type(error)(
            "rng must be a whole number of 0 or more, a NumPy Generator or an RStream, "
            f"but got {reprlib.repr(rng)}"
        ) from None


def _reseed_unless_seeded() -> None:
    """Keep a forked worker from repeating the draws of its parent and siblings."""
    if not _default.follows_r:
        set_seed(None)


if hasattr(os, "register_at_fork"):  # not on Windows or in a browser
    os.register_at_fork(after_in_child=_reseed_unless_seeded)
