"""The noise of a random walk, drawn ahead: p normals and then a uniform for each step."""

import numpy as np

from learnbayes._core.types import Array
from learnbayes.rbase.random.r_stream import RStream, normal_from
from learnbayes.rbase.random.rounds import Normal, Uniform
from learnbayes.rbase.random.streams import Stream


class WalkNoise:
    """Noise from NumPy's stream, where every step uses all of its own."""

    stop_at_nan = False

    def __init__(self, stream: Stream, p: int) -> None:
        self._draw = stream.rounds(Normal(p), Uniform(1))

    def ahead(self, steps: int) -> tuple[Array, Array]:
        """The normals and the uniforms for up to this many steps."""
        z, u = self._draw(steps)
        return z, u[:, 0]

    def spend(self, steps: int, at_nan: bool) -> None:
        """Note how many steps were taken, and whether the last met a log density of NaN."""


class RWalkNoise(WalkNoise):
    """Noise from R's stream. R draws no uniform in a step whose log density is NaN.

    That shifts all later noise, so we keep the raw uniforms, and the normal that starts at each.
    """

    stop_at_nan = True

    def __init__(self, stream: RStream, p: int, m: int) -> None:
        self._stream, self._width = stream, 2 * p + 1
        self._left = self._span = m
        self._unused = self._normals = np.empty(0)

    def ahead(self, steps: int) -> tuple[Array, Array]:
        """Never draws more than one uniform beyond those that the chain is sure to use."""
        sure = (self._left * (self._width - 1) + 1) // self._width
        steps = min(steps, sure)
        if len(self._unused) < self._width:
            fresh = self._stream.uniform(steps * self._width - len(self._unused))
            self._unused = np.append(self._unused, fresh)
            self._normals = normal_from(self._unused, np.append(self._unused[1:], 0.5))
        end = min(steps, len(self._unused) // self._width, self._span) * self._width
        z = self._normals[:end].reshape(-1, self._width)[:, :-1:2]
        return z, self._unused[self._width - 1 : end : self._width]

    def spend(self, steps: int, at_nan: bool) -> None:
        """At the end of the chain, leaves the stream where R leaves it."""
        used = steps * self._width - at_nan
        self._unused, self._normals = self._unused[used:], self._normals[used:]
        self._left -= steps
        self._span = 4 * steps + 16  # where NaN is common, looking far ahead is wasted
        if self._left == 0 and len(self._unused):
            self._stream.give_back()


def walk_noise(stream: Stream, p: int, m: int) -> WalkNoise:
    """The noise for m steps in p dimensions."""
    return RWalkNoise(stream, p, m) if isinstance(stream, RStream) else WalkNoise(stream, p)
