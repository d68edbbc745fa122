"""The stream whose draws are R's."""

from __future__ import annotations

# ruff: noqa: D102  (Stream documents the draws)
import functools
from collections.abc import Mapping
from typing import Any

import numpy as np
from scipy.special import pdtr

from learnbayes._core.arguments import number
from learnbayes._core.domains import Domain
from learnbayes._core.elementwise import anywhere, on_arrays
from learnbayes._core.recycling import recycled
from learnbayes._core.types import Array, Integers, Numbers
from learnbayes.compiling.registry import compilable
from learnbayes.rbase.distributions.guide_table import invert
from learnbayes.rbase.random import repeating
from learnbayes.rbase.random.algorithms import beta, binomial, poisson
from learnbayes.rbase.random.algorithms.basic import normals_from, uint32s, uniforms_from
from learnbayes.rbase.random.algorithms.hypergeometric import hypergeometric
from learnbayes.rbase.random.array_draws import Counts, Stream
from learnbayes.rbase.random.repeating import FEW, AtOnce, drawn_in_batches, is_compiled
from learnbayes.rbase.random.rounds import Gamma, Normal, Part, Rounds, split_columns
from learnbayes.rbase.random.single_draws import SingleDraws

_SEEDS = Domain("between -2147483647 and 2147483647, as in R", -(2**31) + 1, 2**31 - 1)

# Each draw of a round is described by one number: a gamma by its shape, and the others by these.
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
    >>> stream = RStream(1)
    >>> runif(2, rng=stream).round(4)
    array([0.2655, 0.3721])
    >>> runif(2, rng=stream).round(4)
    array([0.5729, 0.9082])
    """

    follows_r = True

    def __init__(self, seed: float, *, sample_kind: str = "Rejection") -> None:
        x, key = int(number(seed, "seed", _SEEDS)), []
        for _ in range(675):  # R fills the state from a linear congruential generator
            x = (69069 * x + 1) % 2**32
            key.append(x)
        state = {"bit_generator": "MT19937", "state": {"key": key[51:], "pos": 624}}
        self.__setstate__(state | {"rounding": is_rounding(sample_kind)})

    def __getstate__(self) -> Mapping[str, Any]:
        with self.lock:
            return {**self.generator.bit_generator.state, "rounding": self.rounding}

    def __setstate__(self, state: Any) -> None:
        bits = np.random.MT19937(0)
        bits.state = state
        super().__init__(np.random.Generator(bits), state.get("rounding", False))
        self.next_uint32 = bits.random_raw

    def uniform(self, n: int) -> Array:
        return repeating.uniforms(self, n)

    def normal(self, n: int) -> Array:
        return drawn_in_batches(self, n, lambda k: _normals(uint32s(self, 2 * k)), self.next_normal)

    fill_with_normals = SingleDraws.fill_with_normals  # one by one, and not by the generator

    # The methods below are shortcuts to the draws that `Stream` would make one after another.

    def beta(self, n: int, a: Numbers, b: Numbers) -> Array:
        if isinstance(a, np.ndarray) or isinstance(b, np.ndarray) or beta.may_overflow(a, b):
            return super().beta(n, a, b)

        def accepted_among(k: int) -> Array:
            pairs = uniforms_from(uint32s(self, 2 * k)).reshape(k, 2).T
            proposals, accepted = beta.beta_trial(pairs[0], pairs[1], a, b)
            return np.compress(accepted, proposals)

        return drawn_in_batches(self, n, accepted_among, lambda: self.next_beta(a, b))

    def poisson(self, n: int, mean: Numbers) -> Counts:
        if n < FEW or anywhere(mean >= poisson.INVERTED_BELOW):
            return super().poisson(n, mean)
        if isinstance(mean, np.ndarray):
            return on_arrays(poisson.by_inversion, [self.uniform(n), mean])
        return invert(np.asarray(pdtr(np.arange(36.0), mean), float), self.uniform(n))

    def binomial(self, n: int, size: Numbers, prob: Numbers) -> Counts:
        if n < FEW or anywhere(size >= binomial.HUGE_SIZE):
            return super().binomial(n, size, prob)
        p = np.minimum(prob, 1 - prob)  # as the rarer outcome is the one that is counted
        if anywhere(size * p >= binomial.INVERTED_BELOW):
            if _many_alike(n, size, prob) and not is_compiled(Stream.next_binomial, n):
                return np.asarray(binomial.binomial(AtOnce(self, n), float(size), float(prob)))
            return super().binomial(n, size, prob)
        if isinstance(size, np.ndarray) or isinstance(prob, np.ndarray):
            rarer = on_arrays(binomial.by_inversion, [self.uniform(n), size, p])
            return np.where(prob > 0.5, size - rarer, rarer)
        counts = invert(_binomial_cdf(size, float(p)), self.uniform(n))
        return int(size) - counts if prob > 0.5 else counts

    def hypergeometric(self, n: int, marked: Numbers, unmarked: Numbers, k: Numbers) -> Counts:
        if _many_alike(n, marked, unmarked, k) and marked + unmarked < binomial.HUGE_SIZE:
            return np.asarray(hypergeometric(AtOnce(self, n), *map(float, (marked, unmarked, k))))
        return super().hypergeometric(n, marked, unmarked, k)

    def rounds(self, *parts: Part) -> Rounds:
        if any(isinstance(part, Gamma) for part in parts):
            return functools.partial(self._rounds_in_turn, parts)
        return functools.partial(self._rounds_at_once, parts)

    def _rounds_at_once(self, parts: tuple[Part, ...], k: int) -> list[Array]:
        """A uniform takes one uint32 and a normal two, so every round takes equally many."""
        widths = [part.count * (1 + isinstance(part, Normal)) for part in parts]
        with self.lock:
            blocks = split_columns(uint32s(self, k * sum(widths)).reshape(k, sum(widths)), widths)
        return [
            _normals(block) if isinstance(part, Normal) else uniforms_from(block)
            for part, block in zip(parts, blocks, strict=True)
        ]

    def _rounds_in_turn(self, parts: tuple[Part, ...], k: int) -> list[Array]:
        """A gamma takes an unknown number of uint32s, so each draw must wait for the one before."""
        kinds = np.concatenate([recycled(_kind_of(part), part.count) for part in parts])
        draws = self.repeat(next_of_kind, k * kinds.size, np.tile(kinds, k))
        return split_columns(draws.reshape(k, kinds.size), [part.count for part in parts])


def _many_alike(n: int, *parameters: Numbers) -> bool:
    """Whether there are many draws, all with the same parameters."""
    return n >= repeating.MANY_TRIALS and np.ndarray not in map(type, parameters)


def _binomial_cdf(size: float, p: float) -> Array:
    """The cumulative probabilities, each a little low so that a uniform equal to one passes it."""
    k, none = np.arange(min(size, 110)), binomial.chance_of_none(size, p)
    masses = np.cumprod([none, *(p / (1 - p) * (size - k) / (k + 1))])
    cdf: Array = np.nextafter(masses.cumsum(), 0)
    return cdf


def _normals(bits: Integers) -> Array:
    """`next_normal` for each pair of uint32s along a row."""
    return normals_from(bits[..., ::2], bits[..., 1::2])


def is_rounding(sample_kind: object) -> bool:
    """Whether R's `sample.kind` is that of before version 3.6."""
    return match_kind(sample_kind, "sample_kind", "Rejection", "Rounding") == "Rounding"


def match_kind(value: object, name: str, *options: str) -> str:
    """Like `match_arg`, by the rules of ``RNGkind``: in any case, and "default" is the first."""
    matches = [x for x in options if isinstance(value, str) and x.lower().startswith(value.lower())]
    if len(matches) != 1 and value != "default":
        raise ValueError(f"{name} must be {' or '.join(map(repr, options))}, but got {value!r}")
    return (matches or options)[0]


def _kind_of(part: Part) -> Numbers:
    if isinstance(part, Gamma):
        return part.shape
    return _NORMAL if isinstance(part, Normal) else _UNIFORM


@compilable
def next_of_kind(stream: Stream, kind: float) -> float:
    """A normal, a uniform, or a gamma whose shape is `kind`."""
    if kind == _NORMAL:
        return stream.next_normal()
    return stream.next_uniform() if kind == _UNIFORM else stream.next_gamma(kind)
