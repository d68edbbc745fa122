"""The stream whose draws are NumPy's. It makes whole arrays at once, where NumPy is sound."""

# ruff: noqa: D102  (Stream documents the draws)

import numpy as np

from learnbayes._core.elementwise import anywhere
from learnbayes._core.recycling import recycled
from learnbayes._core.types import Array, Integers, Numbers
from learnbayes.rbase.distributions.guide_table import invert
from learnbayes.rbase.random.algorithms.binomial_variate import HUGE_SIZE
from learnbayes.rbase.random.algorithms.gamma_variate import FEW_DF
from learnbayes.rbase.random.indices import is_sparse, skipping_repeats
from learnbayes.rbase.random.rounds import Gamma, Normal, Part, Rounds, split
from learnbayes.rbase.random.single_draws import (
    LARGE_MEAN,
    LARGE_POPULATION,
    TINY_SHAPE,
    suits_numpy,
    whole_waits,
)
from learnbayes.rbase.random.standard import Counts, Stream, one_or_n


class NumpyStream(Stream):
    """The standard draws of a NumPy `Generator`."""

    follows_r = False

    def uniform(self, n: int) -> Array:
        return self.generator.random(n)

    def normal(self, n: int) -> Array:
        return self.generator.standard_normal(n)

    def fill_with_normals(self, z: Array) -> None:
        self.generator.standard_normal(out=z)

    def exponential(self, n: int) -> Array:
        return self.generator.standard_exponential(n)

    def gamma(self, n: int, shape: Numbers) -> Array:
        return self.generator.standard_gamma(one_or_n(shape, n), n)

    def log_gamma(self, n: int, shape: Numbers) -> Array:
        shape = one_or_n(shape, n)
        small = shape < TINY_SHAPE
        if not anywhere(small):
            return np.log(self.gamma(n, shape))
        # G(a) is distributed as G(a + 1)·U^(1/a), whose log cannot underflow (Stuart 1962).
        logs: Array = np.log(self.gamma(n, np.where(small, shape + 1, shape)))
        with np.errstate(over="ignore"):
            return logs - small * self.exponential(n) / shape

    def student_t(self, n: int, df: Numbers) -> Array:
        if anywhere(df < FEW_DF):
            return super().student_t(n, df)
        return self.generator.standard_t(np.minimum(df, 1e300), n)

    def beta(self, n: int, a: Numbers, b: Numbers) -> Array:
        return super().beta(n, a, b) if anywhere(a == 0) else self.generator.beta(a, b, n)

    def poisson(self, n: int, mean: Numbers) -> Counts:
        if not anywhere(mean >= LARGE_MEAN):
            return self.generator.poisson(mean, n)
        return super().poisson(n, mean)

    def binomial(self, n: int, size: Numbers, prob: Numbers) -> Counts:
        if not anywhere(size >= HUGE_SIZE):
            return self.generator.binomial(np.asarray(size, np.int64), prob, n)
        return super().binomial(n, size, prob)

    def negative_binomial(self, n: int, size: Numbers, mean: Numbers) -> Counts:
        if np.all(suits_numpy(size, mean)):
            return self.generator.negative_binomial(size, size / (size + mean), n)
        return super().negative_binomial(n, size, mean)

    def geometric(self, n: int, mean: Numbers) -> Counts:
        return np.asarray(whole_waits(self.exponential(n), mean))

    def hypergeometric(self, n: int, marked: Numbers, unmarked: Numbers, k: Numbers) -> Counts:
        if not anywhere(marked + unmarked >= LARGE_POPULATION):
            good, bad, taken = (np.asarray(x, np.int64) for x in (marked, unmarked, k))
            return self.generator.hypergeometric(good, bad, taken, n)
        return super().hypergeometric(n, marked, unmarked, k)

    def index(
        self, n: int, size: int, replace: bool = True, weights: Array | None = None
    ) -> Integers:
        if weights is None:
            if replace:
                return self.generator.integers(n, size=size)
            if size == n:
                return self.generator.permutation(n)
            if is_sparse(n, size) and size > n // 50:  # where NumPy would list all n items
                return skipping_repeats(self, n, size)
            return self.generator.choice(n, size, replace=False)
        if replace or size == 1:
            totals = weights.cumsum()
            return invert(totals / totals[-1], self.uniform(size))
        # Items arrive in the order of exponential waits with the weights as rates.
        with np.errstate(divide="ignore"):
            waits = np.log(self.exponential(n)) - np.log(weights)
        first = waits.argpartition(size - 1)[:size]
        return first[waits[first].argsort()]

    def rounds(self, *parts: Part) -> Rounds:
        # Each kind of part has a generator of its own, so no kind shifts the draws of another.
        kinds = list(dict.fromkeys(map(type, parts)))
        seeds = self.generator.integers(2**63, size=(len(kinds[1:]), 2))
        generators = [self.generator, *map(np.random.default_rng, seeds)]
        widths = [[part.count for part in parts if type(part) is kind] for kind in kinds]
        shapes = [recycled(part.shape, part.count) for part in parts if isinstance(part, Gamma)]
        shape = np.concatenate([np.empty(0), *shapes])
        if len(set(shape.tolist())) == 1:  # NumPy is quicker with a single shape
            shape = shape[0]

        def draw(k: int) -> list[Array]:
            blocks = {}
            for kind, generator, counts in zip(kinds, generators, widths, strict=True):
                size = k, sum(counts)
                if kind is Gamma:
                    table = generator.standard_gamma(shape, size)
                elif kind is Normal:
                    table = generator.standard_normal(size)
                else:
                    table = generator.random(size)
                blocks[kind] = iter(split(table, counts))
            return [next(blocks[type(part)]) for part in parts]

        return draw
