"""Arrays of the standard draws that both kinds of stream offer."""

import threading
from abc import ABC, abstractmethod
from contextlib import AbstractContextManager
from typing import TypeAlias

import numpy as np

from learnbayes._core.recycling import recycled
from learnbayes._core.types import Array, Function, Integers, Numbers
from learnbayes.rbase.random.algorithms.gamma_variate import log_gamma
from learnbayes.rbase.random.forking import guard_against_forks
from learnbayes.rbase.random.repeating import repeat
from learnbayes.rbase.random.rounds import Part, Rounds
from learnbayes.rbase.random.single_draws import CompiledStream, SingleDraws

#: Whole numbers, in whichever type the stream makes them.
Counts: TypeAlias = Array | Integers


class Stream(SingleDraws, ABC):
    """A source of standard draws. ``gamma(n, a)`` is n draws of ``next_gamma(a)``, and so on.

    Nothing here checks its arguments. A parameter is a float or an array of length n; those of
    `gamma` and `log_gamma` are recycled if they are shorter.
    """

    def __init__(self, generator: np.random.Generator, rounding: bool = False) -> None:
        self.generator, self.rounding = generator, rounding
        #: Held for the length of a call, so that threads share out one sequence of draws.
        self.lock: AbstractContextManager[object] = threading.RLock()
        guard_against_forks(self)

    def for_compiled_code(self) -> CompiledStream:
        """What Numba gets in the stream's place."""
        return CompiledStream(self.follows_r, self.rounding, self.generator)

    def repeat(self, draw: Function, n: int, *parameters: Numbers) -> Array:
        """n values of ``draw(stream, *parameters)``, compiled when that pays."""
        with self.lock:
            return repeat(draw, self, n, *parameters)

    @abstractmethod
    def uniform(self, n: int) -> Array:
        """Uniforms between 0 and 1."""

    @abstractmethod
    def normal(self, n: int) -> Array:
        """Standard normals."""

    def exponential(self, n: int) -> Array:
        """Exponentials of mean 1."""
        return self.repeat(Stream.next_exponential, n)

    def gamma(self, n: int, shape: Numbers) -> Array:
        """Gammas of positive shape and scale 1."""
        return self.repeat(Stream.next_gamma, n, one_or_n(shape, n))

    def log_gamma(self, n: int, shape: Numbers) -> Array:
        """The logs of such gammas, finite even where the gammas would underflow."""
        return self.repeat(log_gamma, n, one_or_n(shape, n))

    def student_t(self, n: int, df: Numbers) -> Array:
        """Student's t, with positive or infinite degrees of freedom."""
        return self.repeat(Stream.next_student_t, n, df)

    def beta(self, n: int, a: Numbers, b: Numbers) -> Array:
        """Betas whose shapes are positive, or both 0."""
        return self.repeat(Stream.next_beta, n, a, b)

    def poisson(self, n: int, mean: Numbers) -> Counts:
        """Poisson counts of positive mean."""
        return self.repeat(Stream.next_poisson, n, mean)

    def binomial(self, n: int, size: Numbers, prob: Numbers) -> Counts:
        """Binomial counts whose outcome is not certain."""
        return self.repeat(Stream.next_binomial, n, size, prob)

    def negative_binomial(self, n: int, size: Numbers, mean: Numbers) -> Counts:
        """Poisson counts whose means are gammas of shape `size` and this positive mean."""
        return self.repeat(Stream.next_negative_binomial, n, size, mean)

    def geometric(self, n: int, mean: Numbers) -> Counts:
        """Numbers of failures before a success."""
        return self.repeat(Stream.next_geometric, n, mean)

    def hypergeometric(self, n: int, marked: Numbers, unmarked: Numbers, k: Numbers) -> Counts:
        """Numbers of marked items in samples of k, whose outcome is not certain."""
        return self.repeat(Stream.next_hypergeometric, n, marked, unmarked, k)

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


def one_or_n(values: Numbers, n: int) -> Numbers:
    """A parameter of n draws: a float if they all have the same, and otherwise recycled to n."""
    if not isinstance(values, np.ndarray):
        return float(values)
    if values.size == 1 or n == 1:
        return float(values.flat[0])
    return values if values.size == n else recycled(values, n)
