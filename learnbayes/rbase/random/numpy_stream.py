"""The stream whose draws are NumPy's."""

# ruff: noqa: D102  (Stream documents the draws)

import numpy as np

from learnbayes._core.branching import everywhere, where
from learnbayes._core.types import Array, Integers, Numbers
from learnbayes.rbase.random.algorithms.binomial_variate import HUGE_SIZE, with_huge_sizes
from learnbayes.rbase.random.algorithms.gamma_variate import FEW_DF
from learnbayes.rbase.random.inversion import invert
from learnbayes.rbase.random.rounds import Gamma, Normal, Part, Rounds, split
from learnbayes.rbase.random.standard import Counts, Stream, recycled

# From here up NumPy's Poisson test cancels, while the skewness is below 10⁻⁶.
_HUGE_MEAN = 1e12


class NumpyStream(Stream):
    """The standard draws of a NumPy `Generator`."""

    def __init__(self, generator: np.random.Generator) -> None:
        self._generator = self.generator = generator
        self.follows_r = False

    def uniform(self, n: int) -> Array:
        return self._generator.random(n)

    def normal(self, n: int) -> Array:
        return self._generator.standard_normal(n)

    def exponential(self, n: int) -> Array:
        return self._generator.standard_exponential(n)

    def gamma(self, n: int, shape: Numbers) -> Array:
        return self._generator.standard_gamma(recycled(shape, n), n)

    def log_gamma(self, n: int, shape: Numbers) -> Array:
        shape = recycled(shape, n)
        small = shape < 0.1
        # G(a) is distributed as G(a + 1)·U^(1/a), whose log cannot underflow (Stuart 1962).
        logs: Array = np.log(self.gamma(n, shape + small))
        if not everywhere(shape >= 0.1):
            with np.errstate(over="ignore"):
                logs -= small * self.exponential(n) / shape
        return logs

    def student_t(self, n: int, df: Numbers) -> Array:
        df = where(df < 1e300, df, 1e300)
        if everywhere(df >= FEW_DF):
            return self._generator.standard_t(df, n)
        with np.errstate(over="ignore"):
            stretch: Array = np.exp((np.log(df / 2) - self.log_gamma(n, df / 2)) / 2)
            return self.normal(n) * stretch

    def beta(self, n: int, a: Numbers, b: Numbers) -> Array:
        return self._generator.beta(where(a > 0, a, 1e-300), where(b > 0, b, 1e-300), n)

    def poisson(self, n: int, mean: Numbers) -> Counts:
        ordinary = mean < _HUGE_MEAN
        if everywhere(ordinary):
            return self._generator.poisson(mean, n)
        rounded_normal = np.rint(mean + np.sqrt(mean) * self.normal(n))
        return np.where(ordinary, self._generator.poisson(mean * ordinary, n), rounded_normal)

    def binomial(self, n: int, size: Numbers, prob: Numbers) -> Counts:
        ordinary = size < HUGE_SIZE
        counts = self._generator.binomial(np.int64(size * ordinary), prob, n)
        if everywhere(ordinary):
            return counts
        return with_huge_sizes(np.where(ordinary, counts, self.uniform(n)), size, prob)

    def negative_binomial(self, n: int, size: Numbers, scale: Numbers) -> Counts:
        return self.poisson(n, scale * self.gamma(n, size))

    def geometric(self, n: int, mean: Numbers) -> Counts:
        rate: Array = np.log1p(1 / (mean + 1e-300))
        return np.floor(self.exponential(n) / rate)

    def index(
        self, n: int, size: int, replace: bool = True, weights: Array | None = None
    ) -> Integers:
        if weights is None:
            if replace:
                return self._generator.integers(n, size=size)
            if size == n:
                return self._generator.permutation(n)
            return self._generator.choice(n, size, replace=False)
        if replace:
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
        seeds = self._generator.integers(2**63, size=(len(kinds[1:]), 2))
        generators = [self._generator, *map(np.random.default_rng, seeds)]
        widths = [[part.count for part in parts if type(part) is kind] for kind in kinds]
        shapes = [np.resize(part.shape, part.count) for part in parts if isinstance(part, Gamma)]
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
