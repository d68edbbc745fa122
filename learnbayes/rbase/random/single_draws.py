"""One draw at a time from a stream of either kind, in Python or in compiled code."""

from collections import namedtuple
from collections.abc import Callable

import numpy as np

from learnbayes._core.maths import ndtri


class SingleDraws:
    """The draws that a loop makes. No lock is held from one to the next."""

    follows_r: bool
    generator: np.random.Generator
    next_word: Callable[[], int]

    def next_uniform(self) -> float:
        """A uniform between 0 and 1."""
        if self.follows_r:
            return (self.next_word() or 0.5) * 2.0**-32
        return self.generator.random()

    def next_normal(self) -> float:
        """A standard normal."""
        if self.follows_r:
            return float(ndtri(((self.next_word() >> 5) + self.next_uniform()) * 2.0**-27))
        return self.generator.standard_normal()


class StandIn(namedtuple("StandIn", ["follows_r", "generator"]), SingleDraws):
    """A stream as compiled code sees it."""

    def next_word(self) -> int:
        """The next 32 bits of the Mersenne Twister."""
        return self.generator.mersenne_word()
