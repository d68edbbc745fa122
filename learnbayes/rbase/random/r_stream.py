"""The stream whose draws are R's."""

# ruff: noqa: D102  (Stream documents the draws)

import functools
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from learnbayes._core.arguments import number
from learnbayes._core.compiling import compilable
from learnbayes._core.domains import Domain
from learnbayes._core.types import Array, Integers, Numbers
from learnbayes.rbase.distributions.guide_table import invert
from learnbayes.rbase.random import indices
from learnbayes.rbase.random.algorithms import binomial_variate, poisson_variate
from learnbayes.rbase.random.algorithms.basic import normal_from
from learnbayes.rbase.random.algorithms.beta_variate import beta_trial, may_overflow
from learnbayes.rbase.random.inversion import binomial_cdf, poisson_cdf
from learnbayes.rbase.random.reading_ahead import words
from learnbayes.rbase.random.repeating import BATCH, FEW
from learnbayes.rbase.random.rounds import Gamma, Normal, Part, Rounds, split
from learnbayes.rbase.random.standard import Counts, Stream, recycled

_SEEDS = Domain("between -2147483647 and 2147483647, as in R", -(2**31) + 1, 2**31 - 1)

# Among the shapes of a round's gammas, these stand for its other draws.
_NORMAL, _UNIFORM = -1.0, -2.0


class RStream(Stream):
    """R's random numbers, as a stream of your own to pass as `rng`.

    R: the state that ``set.seed`` starts.

    A copy or an unpickled stream goes on from the same position, independently of the original.
    Threads may share a stream.

    Parameters
    ----------
    seed : int
        An integer of at most 2147483647 in size; as in R, a fraction is dropped.
    sample_kind : {"Rejection", "Rounding"}
        How `sample` makes an index. "Rounding" is R before 3.6.

    Examples
    --------
    >>> stream = lb.RStream(1)
    >>> lb.runif(2, rng=stream).round(4)
    array([0.2655, 0.3721])
    >>> lb.runif(2, rng=stream).round(4)
    array([0.5729, 0.9082])
    """

    follows_r = True

    def __init__(self, seed: float, *, sample_kind: str = "Rejection") -> None:
        word, words = int(number(seed, "seed", _SEEDS)), []
        for _ in range(675):
            word = (69069 * word + 1) % 2**32
            words.append(word)
        state = {"bit_generator": "MT19937", "state": {"key": words[51:], "pos": 624}}
        self.__setstate__(state | {"rounding": is_rounding(sample_kind)})

    def __getstate__(self) -> Mapping[str, Any]:
        with self.lock:
            return {**self.generator.bit_generator.state, "rounding": self.rounding}

    def __setstate__(self, state: Any) -> None:
        bits = np.random.MT19937(0)
        bits.state = state
        super().__init__(np.random.Generator(bits), state.get("rounding", False))
        self.next_word = bits.random_raw

    def uniform(self, n: int) -> Array:
        return self._in_batches(n, lambda k: _uniforms(words(self, k)), self.next_uniform)

    def normal(self, n: int) -> Array:
        return self._in_batches(n, lambda k: _normals(words(self, 2 * k)), self.next_normal)

    def beta(self, n: int, a: Numbers, b: Numbers) -> Array:
        if isinstance(a, np.ndarray) or isinstance(b, np.ndarray) or may_overflow(a, b):
            return super().beta(n, a, b)

        def accepted_among(k: int) -> Array:
            pairs = _uniforms(words(self, 2 * k)).reshape(k, 2).T
            proposals, accepted = beta_trial(pairs[0], pairs[1], a, b)
            return np.compress(accepted, proposals)

        return self._in_batches(n, accepted_among, lambda: self.next_beta(a, b))

    def poisson(self, n: int, mean: Numbers) -> Counts:
        if n >= FEW and isinstance(mean, float) and mean < poisson_variate.INVERTED_BELOW:
            return invert(poisson_cdf(mean), self.uniform(n))
        return super().poisson(n, mean)

    def binomial(self, n: int, size: Numbers, prob: Numbers) -> Counts:
        if n >= FEW and isinstance(size, float) and isinstance(prob, float):
            p = min(prob, 1 - prob)
            if size * p < binomial_variate.INVERTED_BELOW and size < binomial_variate.HUGE_SIZE:
                counts = invert(binomial_cdf(size, p), self.uniform(n))
                return int(size) - counts if prob > 0.5 else counts
        return super().binomial(n, size, prob)

    def index(
        self, n: int, size: int, replace: bool = True, weights: Array | None = None
    ) -> Integers:
        with self.lock:
            if weights is not None:
                return indices.weighted_indices(self, size, replace, weights)
            if replace or size == 1:
                return indices.fair_indices(self, n, size)
            if indices.is_sparse(n, size):
                return indices.skipping_repeats(self, n, size)
            return indices.from_pool(self, n, size)

    def rounds(self, *parts: Part) -> Rounds:
        if any(isinstance(part, Gamma) for part in parts):
            return functools.partial(self._rounds_in_turn, parts)
        return functools.partial(self._rounds_at_once, parts)

    def _rounds_at_once(self, parts: tuple[Part, ...], k: int) -> list[Array]:
        widths = [part.count * (1 + isinstance(part, Normal)) for part in parts]
        with self.lock:
            blocks = split(words(self, k * sum(widths)).reshape(k, sum(widths)), widths)
        return [
            _normals(block) if isinstance(part, Normal) else _uniforms(block)
            for part, block in zip(parts, blocks, strict=True)
        ]

    def _rounds_in_turn(self, parts: tuple[Part, ...], k: int) -> list[Array]:
        kinds = np.concatenate([np.full(part.count, _kind_of(part)) for part in parts])
        draws = self.repeat(next_of_kind, k * kinds.size, np.tile(kinds, k))
        return split(draws.reshape(k, kinds.size), [part.count for part in parts])

    def _in_batches(self, n: int, many: Callable[[int], Array], one: Callable[[], float]) -> Array:
        """n draws, where ``many(k)`` gives at most k, so that the stream never goes too far."""
        rest = out = np.empty(n)
        with self.lock:
            while rest.size >= FEW:
                batch = many(min(rest.size, BATCH))
                rest[: batch.size], rest = batch, rest[batch.size :]
            for i in range(rest.size):
                rest[i] = one()
        return out


def _uniforms(words: Integers) -> Array:
    """`next_uniform` for each word."""
    u: Array = words.astype(float) * 2.0**-32
    u[u == 0] = 2.0**-33
    return u


def _normals(words: Integers) -> Array:
    """`next_normal` for each pair of words along a row."""
    z: Array = normal_from(words[..., ::2], np.maximum(words[..., 1::2], 0.5))
    return z


def is_rounding(sample_kind: object) -> bool:
    """Whether R's `sample.kind` is that of before version 3.6."""
    return choice(sample_kind, "sample_kind", "Rejection", "Rounding") == "Rounding"


def choice(value: object, name: str, *options: str) -> str:
    """The option that `value` abbreviates. As in R, "default" is the first."""
    matches = [x for x in options if isinstance(value, str) and x.lower().startswith(value.lower())]
    if len(matches) != 1 and value != "default":
        raise ValueError(f"{name} must be {' or '.join(map(repr, options))}, but got {value!r}")
    return (matches or options)[0]


def _kind_of(part: Part) -> Numbers:
    if isinstance(part, Gamma):
        return recycled(part.shape, part.count)
    return _NORMAL if isinstance(part, Normal) else _UNIFORM


@compilable
def next_of_kind(stream: Stream, kind: float) -> float:
    """A normal, a uniform, or a gamma whose shape is `kind`."""
    if kind == _NORMAL:
        return stream.next_normal()
    return stream.next_uniform() if kind == _UNIFORM else stream.next_gamma(kind)
