"""The standard draws that both kinds of stream offer."""

from abc import ABC, abstractmethod
from typing import TypeAlias

import numpy as np

from learnbayes._core.types import Array, Integers, Numbers
from learnbayes.rbase.random.rounds import Part, Rounds
from learnbayes.rbase.random.single_draws import SingleDraws, StandIn

#: Whole numbers, in whichever type the stream makes them.
Counts: TypeAlias = Array | Integers


class Stream(SingleDraws, ABC):
    """A source of standard draws.

    Nothing here checks its arguments. A parameter is a float or an array of length n; those of
    `gamma` and `log_gamma` are recycled if they are shorter.
    """

    def for_compiled_code(self) -> StandIn:
        """What Numba gets in the stream's place."""
        return StandIn(self.follows_r, self.generator)

    @abstractmethod
    def uniform(self, n: int) -> Array:
        """Uniforms between 0 and 1."""

    @abstractmethod
    def normal(self, n: int) -> Array:
        """Standard normals."""

    @abstractmethod
    def exponential(self, n: int) -> Array:
        """Exponentials of mean 1."""

    @abstractmethod
    def gamma(self, n: int, shape: Numbers) -> Array:
        """Gammas of positive shape and scale 1."""

    @abstractmethod
    def log_gamma(self, n: int, shape: Numbers) -> Array:
        """The logs of such gammas, finite even where the gammas would underflow."""

    @abstractmethod
    def student_t(self, n: int, df: Numbers) -> Array:
        """Student's t, with positive or infinite degrees of freedom."""

    @abstractmethod
    def beta(self, n: int, a: Numbers, b: Numbers) -> Array:
        """Betas whose shapes are positive, or both 0."""

    @abstractmethod
    def poisson(self, n: int, mean: Numbers) -> Counts:
        """Poisson counts."""

    @abstractmethod
    def binomial(self, n: int, size: Numbers, prob: Numbers) -> Counts:
        """Binomial counts whose outcome is not certain."""

    @abstractmethod
    def negative_binomial(self, n: int, size: Numbers, scale: Numbers) -> Counts:
        """Poisson counts whose means are gammas of shape `size` and this scale."""

    @abstractmethod
    def geometric(self, n: int, mean: Numbers) -> Counts:
        """Poisson counts whose means are exponentials of this mean."""

    @abstractmethod
    def index(
        self, n: int, size: int, replace: bool = True, weights: Array | None = None
    ) -> Integers:
        """`size` indices from 0 to n − 1, as in R's ``sample``. Weights may have any total."""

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
