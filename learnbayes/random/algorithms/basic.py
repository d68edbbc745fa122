"""Uniform, normal and exponential draws, from which all others are made."""

import math

import numpy as np
from numpy.random import MT19937
from scipy.special import ndtri

from learnbayes._core.compiling import compilable
from learnbayes._core.logspace import LOG_2
from learnbayes._core.pacing import paced
from learnbayes._core.types import Array, Numbers

# Σ (log 2)ⁱ/i! over i = 1..k, for k = 1, 2, ... The series sums to 1.
_PARTIAL_SUMS = (*np.cumsum([LOG_2**i / math.factorial(i) for i in range(1, 16)]).tolist(), 1.0)


@compilable
def uniform(bits: MT19937) -> float:
    """One word over 2³². The word 0 counts as a half, to keep the draw positive."""
    return max(float(bits.random_raw()), 0.5) * 2.0**-32


def uniforms(bits: MT19937, n: int) -> Array:
    """The next n of those."""
    if n == 1:
        return np.array([uniform(bits)])
    if n < 4096:
        return np.maximum(bits.random_raw(n), 0.5) * 2.0**-32
    out, generator = np.empty(n), np.random.Generator(bits)
    for part in paced(n, 4):
        words = generator.integers(2**32, size=part.stop - part.start, dtype=np.uint32)
        np.multiply(words if words.all() else np.maximum(words, 0.5), 2.0**-32, out=out[part])
    return out


@compilable
def normal_from(u1: Numbers, u2: Numbers) -> Numbers:
    """The normal draw that two uniforms make. The second refines the first, to reach the tails."""
    return ndtri((np.floor(2.0**27 * u1) + u2) * 2.0**-27)


@compilable
def normal(bits: MT19937) -> float:
    """A standard normal, by inversion."""
    return float(normal_from(uniform(bits), uniform(bits)))


@compilable
def exponential(bits: MT19937) -> float:
    """A standard exponential, by algorithm SA of Ahrens and Dieter (1972).

    The leading zero bits of a uniform count the multiples of log 2. The other bits are the
    remainder, or else say of how many fresh uniforms the remainder is the least.
    """
    zeros, u = 0, 2 * uniform(bits)
    while u <= 1:
        zeros, u = zeros + 1, 2 * u
    u -= 1
    if u <= LOG_2:
        return zeros * LOG_2 + u
    k, least = 0, uniform(bits)
    while u > _PARTIAL_SUMS[k]:
        k, least = k + 1, min(least, uniform(bits))
    return (zeros + least) * LOG_2
