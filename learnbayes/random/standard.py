"""The standard draws that both kinds of stream offer."""

from abc import ABC, abstractmethod

import numpy as np

from learnbayes._core.types import Array, Numbers
from learnbayes.random.rounds import Part, Rounds


class Stream(ABC):
    """A source of standard draws.

    Nothing here checks its arguments. A parameter is a float or an array of length n; those of
    `gamma` and `log_gamma` are recycled if they are shorter.
    """

    @abstractmethod
    def uniform(self, n: int) -> Array:
        """Uniforms between 0 and 1."""

    @abstractmethod
    def normal(self, n: int) -> Array:
        """Standard normals."""

    @abstractmethod
    def gamma(self, n: int, shape: Numbers) -> Array:
        """Gammas of positive shape and scale 1."""

    @abstractmethod
    def log_gamma(self, n: int, shape: Numbers) -> Array:
        """The logs of such gammas, finite even where the gammas would underflow."""

    @abstractmethod
    def rounds(self, *parts: Part) -> Rounds:
        """A function that draws the noise of a sampler's next k rounds, ahead of their use.

        The values do not depend on how the rounds are divided among its calls.
        """


def recycled(values: Numbers, n: int) -> Numbers:
    """A single value as a float, and more values repeated or cut to length n, as in R."""
    if not isinstance(values, np.ndarray):
        return float(values)
    if values.size == 1 or n == 1:
        return float(values.flat[0])
    return values[:n] if values.size >= n else np.tile(values, -(-n // values.size))[:n]
