"""One standard draw at a time from a stream of either kind, in Python or in compiled code."""

import functools
from collections import namedtuple
from collections.abc import Sequence
from contextlib import AbstractContextManager

from learnbayes._core.maths import floor, log, log1p
from learnbayes._core.types import Booleans, Function, Numbers
from learnbayes.compiling.overloading import Fallback
from learnbayes.compiling.registry import compilable, compiled_as
from learnbayes.rbase.random.algorithms.basic import BasicDraws
from learnbayes.rbase.random.algorithms.beta import beta
from learnbayes.rbase.random.algorithms.binomial import HUGE_SIZE, binomial
from learnbayes.rbase.random.algorithms.gamma import FEW_DF, gamma, log_gamma, student_t
from learnbayes.rbase.random.algorithms.hypergeometric import hypergeometric
from learnbayes.rbase.random.algorithms.poisson import poisson
from learnbayes.rbase.random.algorithms.weighted import cumulative_table, first_to_reach

#: NumPy's counts are accurate up to here. Beyond it, the terms of its acceptance tests cancel.
LARGE_MEAN, LARGE_POPULATION = 1e12, 1e9
#: Below this shape, a gamma may underflow.
TINY_SHAPE = 0.1

# A Markov chain draws from the same few rows of weights again and again.
_remembered_table = compiled_as(cumulative_table)(functools.lru_cache(256)(cumulative_table))


class SingleDraws(BasicDraws):
    """NumPy's own draw on its stream, where that is accurate, and otherwise R's algorithm.

    Nothing here checks its arguments. `Stream` says what they may be.
    """

    #: Held for the length of a call, so that threads share out one sequence of draws.
    lock: AbstractContextManager[object]

    @compilable
    def next_gamma(self, shape: float) -> float:
        """A gamma of scale 1."""
        return gamma(self, shape) if self.follows_r else self.generator.standard_gamma(shape)

    @compilable
    def next_student_t(self, df: float) -> float:
        """Student's t."""
        if self.follows_r or df < FEW_DF:
            return student_t(self, df)
        return self.generator.standard_t(min(df, 1e300))

    @compilable
    def next_beta(self, a: float, b: float) -> float:
        """A beta."""
        return beta(self, a, b) if self.follows_r or a == 0 else self.generator.beta(a, b)

    @compilable
    def next_poisson(self, mean: float) -> float:
        """A Poisson count."""
        if self.follows_r or mean >= LARGE_MEAN:
            return poisson(self, mean)
        return float(self.generator.poisson(mean))

    @compilable
    def next_binomial(self, size: float, prob: float) -> float:
        """A binomial count."""
        if self.follows_r or size >= HUGE_SIZE:
            return binomial(self, size, prob)
        return float(self.generator.binomial(int(size), prob))

    @compilable
    def next_negative_binomial(self, size: float, mean: float) -> float:
        """A Poisson count whose mean is a gamma draw."""
        if not self.follows_r and suits_numpy(size, mean):
            return float(self.generator.negative_binomial(size, size / (size + mean)))
        size = min(size, 1e200)
        return self.next_poisson(mean / size * self.next_gamma(size))

    @compilable
    def next_geometric(self, mean: float) -> float:
        """The number of failures before a success."""
        if self.follows_r:
            return poisson(self, mean * self.next_exponential())
        return float(geometric_from(self.next_exponential(), mean))

    @compilable
    def next_hypergeometric(self, m: float, n: float, k: float) -> float:
        """The number of marked items among k that are taken from m marked and n unmarked."""
        if self.follows_r or m + n >= LARGE_POPULATION:
            return hypergeometric(self, m, n, k)
        return float(self.generator.hypergeometric(int(m), int(n), int(k)))

    @compilable
    def next_weighted(self, weights: Sequence[float]) -> int:
        """An index into the weights, which are a tuple unless the code is compiled."""
        cdf, items = _remembered_table(weights, self.follows_r)
        return items[first_to_reach(cdf, self.next_uniform())]


@compilable
def suits_numpy(size: Numbers, mean: Numbers) -> bool | Booleans:
    """Whether NumPy's negative binomial, which is given a probability, keeps its precision."""
    return (size < 1e6 * mean) & (mean < 1e8 * size) & (mean < 1e8)


@compilable
def geometric_from(exponential: Numbers, mean: Numbers) -> Numbers:
    """A geometric count of this mean, as the whole part of an exponential wait."""
    return floor(exponential / log1p(1 / (mean + 1e-300)))


class Replay(SingleDraws):
    """R's stream, with uint32s that have been drawn already."""

    follows_r = True

    def __init__(self, next_uint32: Function, rounding: bool = False) -> None:
        self.next_uint32, self.rounding = next_uint32, rounding


class CompiledStream(
    namedtuple("CompiledStream", ["follows_r", "rounding", "generator"]), SingleDraws
):
    """A stream as compiled code sees it. One type, and so one machine code, serves both kinds."""

    @compilable
    def next_uint32(self) -> int:
        """The next 32 bits of R's Mersenne Twister."""
        uint32: int = self.generator.mersenne_uint32()
        return uint32

    @compilable
    def next_log_gamma(self, shape: float) -> float:
        """The log of a gamma, as `Stream.log_gamma` draws it."""
        if self.follows_r:
            return log_gamma(self, shape)
        if shape < TINY_SHAPE:  # `Stream` draws all the gammas first, and then a factor for each
            raise Fallback
        return log(self.next_gamma(shape))
