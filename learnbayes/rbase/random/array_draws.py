"""A stream of random numbers, which makes arrays of the standard draws."""

import os
import threading
import weakref
from contextlib import ExitStack
from typing import TypeAlias

import numpy as np

from learnbayes._core.elementwise import anywhere
from learnbayes._core.recycling import recycled
from learnbayes._core.types import Array, Function, Integers, Numbers
from learnbayes.compiling.locking import holding
from learnbayes.rbase.random import indices, single_draws
from learnbayes.rbase.random.algorithms.binomial import HUGE_SIZE
from learnbayes.rbase.random.algorithms.gamma import FEW_DF, log_gamma
from learnbayes.rbase.random.repeating import repeat
from learnbayes.rbase.random.rounds import Gamma, Normal, Part, Rounds, split_columns

#: Whole numbers, in whichever type the stream makes them.
Counts: TypeAlias = Array | Integers


class Stream(single_draws.SingleDraws):
    """A source of standard draws. ``gamma(n, a)`` is n draws of ``next_gamma(a)``, and so on.

    By itself, this is the stream of a NumPy `Generator`, which makes a whole array at once. Where
    NumPy's method is not accurate, and on the subclass `RStream`, the single draw is repeated.

    Nothing here checks its arguments. A parameter is a float or an array of length n; those of
    `gamma` and `log_gamma` are recycled if they are shorter.
    """

    follows_r = False

    def __init__(self, generator: np.random.Generator, rounding: bool = False) -> None:
        self.generator, self.rounding = generator, rounding
        self.lock = threading.RLock()
        with _streams_lock:
            _streams.add(self)

    def for_compiled_code(self) -> single_draws.CompiledStream:
        """What Numba gets in the stream's place."""
        return single_draws.CompiledStream(self.follows_r, self.rounding, self.generator)

    def repeat(self, draw: Function, n: int, *parameters: Numbers) -> Array:
        """n values of ``draw(stream, *parameters)``, compiled when that pays."""
        with self.lock:
            return repeat(draw, self, n, *parameters)

    def uniform(self, n: int) -> Array:
        """Uniforms between 0 and 1."""
        return self.generator.random(n)

    def normal(self, n: int) -> Array:
        """Standard normals."""
        return self.generator.standard_normal(n)

    def fill_with_normals(self, z: Array) -> None:
        """Overwrite a short vector with standard normals."""
        self.generator.standard_normal(out=z)

    def exponential(self, n: int) -> Array:
        """Exponentials of mean 1."""
        if self.follows_r:
            return self.repeat(Stream.next_exponential, n)
        return self.generator.standard_exponential(n)

    def gamma(self, n: int, shape: Numbers) -> Array:
        """Gammas of positive shape and scale 1."""
        if self.follows_r:
            return self.repeat(Stream.next_gamma, n, one_or_n(shape, n))
        return self.generator.standard_gamma(one_or_n(shape, n), n)

    def log_gamma(self, n: int, shape: Numbers) -> Array:
        """The logs of such gammas, finite even where the gammas would underflow."""
        shape = one_or_n(shape, n)
        if self.follows_r:
            return self.repeat(log_gamma, n, shape)
        small = shape < single_draws.TINY_SHAPE
        if not anywhere(small):
            return np.log(self.gamma(n, shape))
        # G(a) is distributed as G(a + 1)·U^(1/a), whose log cannot underflow (Stuart 1962).
        logs: Array = np.log(self.gamma(n, np.where(small, shape + 1, shape)))
        with np.errstate(over="ignore"):
            return logs - small * self.exponential(n) / shape

    def student_t(self, n: int, df: Numbers) -> Array:
        """Student's t, with positive or infinite degrees of freedom."""
        if self.follows_r or anywhere(df < FEW_DF):
            return self.repeat(Stream.next_student_t, n, df)
        return self.generator.standard_t(np.minimum(df, 1e300), n)

    def beta(self, n: int, a: Numbers, b: Numbers) -> Array:
        """Betas whose shapes are positive, or both 0."""
        if self.follows_r or anywhere(a == 0):
            return self.repeat(Stream.next_beta, n, a, b)
        return self.generator.beta(a, b, n)

    def poisson(self, n: int, mean: Numbers) -> Counts:
        """Poisson counts of positive mean."""
        if self.follows_r or anywhere(mean >= single_draws.LARGE_MEAN):
            return self.repeat(Stream.next_poisson, n, mean)
        return self.generator.poisson(mean, n)

    def binomial(self, n: int, size: Numbers, prob: Numbers) -> Counts:
        """Binomial counts whose outcome is not certain."""
        if self.follows_r or anywhere(size >= HUGE_SIZE):
            return self.repeat(Stream.next_binomial, n, size, prob)
        return self.generator.binomial(np.asarray(size, np.int64), prob, n)

    def negative_binomial(self, n: int, size: Numbers, mean: Numbers) -> Counts:
        """Poisson counts whose means are gammas of shape `size` and this positive mean."""
        if self.follows_r or not np.all(single_draws.suits_numpy(size, mean)):
            return self.repeat(Stream.next_negative_binomial, n, size, mean)
        return self.generator.negative_binomial(size, size / (size + mean), n)

    def geometric(self, n: int, mean: Numbers) -> Counts:
        """Numbers of failures before a success."""
        if self.follows_r:
            return self.repeat(Stream.next_geometric, n, mean)
        return np.asarray(single_draws.geometric_from(self.exponential(n), mean))

    def hypergeometric(self, n: int, marked: Numbers, unmarked: Numbers, k: Numbers) -> Counts:
        """Numbers of marked items in samples of k, whose outcome is not certain."""
        if self.follows_r or anywhere(marked + unmarked >= single_draws.LARGE_POPULATION):
            return self.repeat(Stream.next_hypergeometric, n, marked, unmarked, k)
        good, bad, taken = (np.asarray(x, np.int64) for x in (marked, unmarked, k))
        return self.generator.hypergeometric(good, bad, taken, n)

    def index(
        self, n: int, size: int, replace: bool = True, weights: Array | None = None
    ) -> Integers:
        """`size` indices from 0 to n − 1, as in R's ``sample``. Weights may have any total."""
        if not self.follows_r:
            return indices.by_numpy(self.generator, n, size, replace, weights)
        with self.lock:
            return indices.as_in_r(self, n, size, replace, weights)

    def rounds(self, *parts: Part) -> Rounds:
        """A function that draws the noise of a sampler's next k rounds, ahead of their use.

        The values do not depend on how the rounds are divided among its calls.
        """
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
                blocks[kind] = iter(split_columns(table, counts))
            return [next(blocks[type(part)]) for part in parts]

        return draw


def one_or_n(values: Numbers, n: int) -> Numbers:
    """A parameter of n draws: a float if they all have the same, and otherwise recycled to n."""
    if not isinstance(values, np.ndarray):
        return float(values)
    if values.size == 1 or n == 1:
        return float(values.flat[0])
    return values if values.size == n else recycled(values, n)


# A fork waits for the draws of other threads, so that its child inherits no lock that is held.
_streams: weakref.WeakSet[Stream] = weakref.WeakSet()
_streams_lock = threading.RLock()
_held = ExitStack()


def _hold_every_lock() -> None:
    """In the order in which a draw takes them: the stream's, and then its bit generator's."""
    _held.enter_context(_streams_lock)
    streams = list(_streams)
    _held.enter_context(holding(streams))
    _held.enter_context(holding(stream.generator.bit_generator for stream in streams))


def _release_them() -> None:
    _held.pop_all().close()


if hasattr(os, "register_at_fork"):  # not on Windows or in a browser
    os.register_at_fork(
        before=_hold_every_lock, after_in_parent=_release_them, after_in_child=_release_them
    )
