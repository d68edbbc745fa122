"""The stream whose draws are R's."""

# ruff: noqa: D102  (Stream documents the draws)

import functools
import threading
from collections.abc import Mapping
from typing import Any

import numpy as np

from learnbayes._core.arguments import number
from learnbayes._core.branching import everywhere
from learnbayes._core.compiling import accelerate
from learnbayes._core.domains import Domain
from learnbayes._core.pacing import paced
from learnbayes._core.piecewise import all_single
from learnbayes._core.types import Array, Function, Integers, Numbers
from learnbayes.rbase.random.algorithms import basic
from learnbayes.rbase.random.algorithms import beta_variate as beta
from learnbayes.rbase.random.algorithms import binomial_variate as binomial
from learnbayes.rbase.random.algorithms import gamma_variate as gamma
from learnbayes.rbase.random.algorithms import poisson_variate as poisson
from learnbayes.rbase.random.algorithms.basic import normal_from
from learnbayes.rbase.random.algorithms.loops import FEW, repeat
from learnbayes.rbase.random.inversion import invert
from learnbayes.rbase.random.r_sampling import fair_indices, weighted_indices
from learnbayes.rbase.random.rounds import Gamma, Normal, Part, Rounds, split
from learnbayes.rbase.random.standard import Counts, Stream, recycled

__all__ = ["RStream", "normal_from"]

_SEEDS = Domain("between -2147483647 and 2147483647, as in R", -(2**31) + 1, 2**31 - 1)


class RStream(Stream):
    """R's random numbers, as a stream of your own to pass as `rng`.

    R: the state that ``set.seed`` starts, with the default generators of R 3.6 and later.

    A copy or an unpickled stream goes on from the same position, independently of the original.
    Threads may share a stream.

    Parameters
    ----------
    seed : int
        An integer of at most 2147483647 in size; as in R, a fraction is dropped.

    Examples
    --------
    >>> stream = lb.RStream(1)
    >>> lb.runif(2, rng=stream).round(4)
    array([0.2655, 0.3721])
    >>> lb.runif(2, rng=stream).round(4)
    array([0.5729, 0.9082])
    """

    def __init__(self, seed: float) -> None:
        word, words = int(number(seed, "seed", _SEEDS)), []
        for _ in range(675):
            word = (69069 * word + 1) % 2**32
            words.append(word)
        self.__setstate__({"bit_generator": "MT19937", "state": {"key": words[51:], "pos": 624}})

    def __getstate__(self) -> Mapping[str, Any]:
        with self._lock:
            return self._bits.state

    def __setstate__(self, state: Any) -> None:
        self._lock = threading.RLock()
        self._bits = np.random.MT19937(0)
        self._bits.state = state
        self.follows_r, self.generator = True, np.random.Generator(self._bits)
        self.next_word = self._bits.random_raw

    def give_back(self) -> None:
        """Undo the draw of the last uniform."""
        with self._lock:
            state = self._bits.state
            state["state"]["pos"] -= 1
            self._bits.state = state

    def uniform(self, n: int) -> Array:
        with self._lock:
            return basic.uniforms(self._bits, n)

    def normal(self, n: int) -> Array:
        with self._lock:
            if n < FEW:
                return repeat(basic.normal, self._bits, n)
            out = np.empty(n)
            for part in paced(n, 8):
                u = self.uniform(2 * (part.stop - part.start))
                out[part] = normal_from(u[::2], u[1::2])
        return out

    def exponential(self, n: int) -> Array:
        return self._repeat(basic.exponential, n)

    def gamma(self, n: int, shape: Numbers) -> Array:
        return self._repeat(gamma.gamma, n, recycled(shape, n))

    def log_gamma(self, n: int, shape: Numbers) -> Array:
        return self._repeat(gamma.log_gamma, n, recycled(shape, n))

    def student_t(self, n: int, df: Numbers) -> Array:
        return self._repeat(gamma.student_t, n, df)

    def beta(self, n: int, a: Numbers, b: Numbers) -> Array:
        with self._lock, np.errstate(over="ignore"):
            if not (_alike(n, a, b) and a > 0):
                return self._repeat(beta.beta, n, a, b)
            out, done = np.empty(n), 0
            while n - done >= FEW:  # never more tries than draws, so that none goes too far
                u = self.uniform(2 * min(n - done, 2**13))
                proposals, accepted = beta.beta_try(u[::2], u[1::2], a, b)
                kept = proposals[accepted]
                out[done : done + kept.size] = kept
                done += kept.size
            out[done:] = [beta.beta(self._bits, a, b) for _ in range(done, n)]
        return out

    def poisson(self, n: int, mean: Numbers) -> Counts:
        if _alike(n, mean) and 0 < mean < poisson.INVERTED_BELOW:
            return invert(poisson.poisson_cdf(mean), self.uniform(n))
        return self._repeat(poisson.poisson, n, mean)

    def binomial(self, n: int, size: Numbers, prob: Numbers) -> Counts:
        if not everywhere(size < binomial.HUGE_SIZE):
            draws = self._repeat(binomial.binomial, n, size, prob)
            return binomial.with_huge_sizes(draws, size, prob)
        if not _alike(n, size, prob):
            return self._repeat(binomial.binomial, n, size, prob)
        p = min(prob, 1 - prob)
        counts: Counts
        if size * p < binomial.INVERTED_BELOW:
            counts = invert(binomial.binomial_cdf(size, p), self.uniform(n))
        else:
            counts, fill = np.empty(n), accelerate(binomial.fill_btpe, steps=n)
            with self._lock:
                for part in paced(n, 1):
                    fill(self._bits, counts[part], size, p)
        return int(size) - counts if prob > 0.5 else counts

    def negative_binomial(self, n: int, size: Numbers, scale: Numbers) -> Counts:
        return self._repeat(poisson.negative_binomial, n, size, scale)

    def geometric(self, n: int, mean: Numbers) -> Counts:
        return self._repeat(poisson.geometric, n, mean)

    def index(
        self, n: int, size: int, replace: bool = True, weights: Array | None = None
    ) -> Integers:
        with self._lock:
            if weights is None:
                return fair_indices(self._bits, n, size, replace)
            return weighted_indices(self._bits, size, replace, weights)

    def rounds(self, *parts: Part) -> Rounds:
        if any(isinstance(part, Gamma) for part in parts):
            return functools.partial(self._rounds_in_turn, parts)
        return functools.partial(self._rounds_at_once, parts)

    def _rounds_at_once(self, parts: tuple[Part, ...], k: int) -> list[Array]:
        widths = [part.count * (1 + isinstance(part, Normal)) for part in parts]
        blocks = split(self.uniform(k * sum(widths)).reshape(k, sum(widths)), widths)
        return [
            normal_from(u[:, ::2], u[:, 1::2]) if isinstance(part, Normal) else u
            for part, u in zip(parts, blocks, strict=True)
        ]

    def _rounds_in_turn(self, parts: tuple[Part, ...], k: int) -> list[Array]:
        columns = np.concatenate([np.full(p.count, _column_code(p), float) for p in parts])
        table = np.empty((k, columns.size))
        fill = accelerate(gamma.fill_rounds, steps=table.size)
        with self._lock:
            for rows in paced(k, columns.size):
                fill(self._bits, table[rows], columns)
        return split(table, [part.count for part in parts])

    def _repeat(self, draw: Function, n: int, *parameters: Numbers) -> Array:
        with self._lock:
            return repeat(draw, self._bits, n, *parameters)


def _alike(n: int, *parameters: Numbers) -> bool:
    """Whether there are many draws with the same parameters."""
    return n >= FEW and all_single(*parameters)


def _column_code(part: Part) -> Numbers:
    if isinstance(part, Gamma):
        return recycled(part.shape, part.count)
    return gamma.NORMAL if isinstance(part, Normal) else gamma.UNIFORM
