"""Uniform, normal and exponential draws, from which all others are made."""

import math

import numpy as np
from numpy.random import MT19937
from scipy.special import ndtri

from learnbayes._core.compiling import compilable
from learnbayes._core.logspace import LOG_2
from learnbayes._core.pacing import paced
from learnbayes._core.types import Array, Numbers

HALF = 2**31
_CENTRAL = int(0.425 * 2**32)
_LEADING_ZEROS = np.array([8 - byte.bit_length() for byte in range(256)])

# Σ (log 2)ⁱ/i! over i = 1..k for k = 1, 2, ..., as words. The series sums to 1.
_TERMS = [LOG_2**i / math.factorial(i) for i in range(1, 14)]
_PARTIAL_SUMS = np.append(np.cumsum(_TERMS) * 2**32, 2**32).astype(np.int64)

# fmt: off
_NUMERATOR = (
    2509.0809287301226727, 33430.575583588128105, 67265.770927008700853, 45921.953931549871457,
    13731.693765509461125, 1971.5909503065514427, 133.14166789178437745, 3.387132872796366608,
)
_DENOMINATOR = (
    5226.495278852854561, 28729.085735721942674, 39307.89580009271061, 21213.794301586595867,
    5394.1960214247511077, 687.1870074920579083, 42.313330701600911252, 1.0,
)
# fmt: on


@compilable
def uniform(bits: MT19937) -> float:
    """One word over 2³². The word 0 counts as a half, to keep the draw positive."""
    return max(2 * int(bits.random_raw()), 1) * 2.0**-33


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
def normal(bits: MT19937) -> float:
    """A standard normal, by inversion."""
    return normal_after(int(bits.random_raw()), bits)


@compilable
def normal_after(word: int, bits: MT19937) -> float:
    """The normal that begins with this word. The next one refines it, to reach the far tails.

    Its sign is known from the word long before its value, so callers branch on the word.
    """
    p = (word >> 5 << 32 | int(bits.random_raw())) * 2.0**-59
    return float(ndtri(p))


def normal_from(u1: Array, u2: Array) -> Array:
    """The same normals, from arrays of their first and second uniforms."""
    p = (np.floor(2.0**27 * u1) + u2) * 2.0**-27
    z: Array = ndtri(p)
    return z


@compilable
def exponential(bits: MT19937) -> float:
    """A standard exponential, by algorithm SA of Ahrens and Dieter (1972).

    The leading zero bits of a uniform count the multiples of log 2. The bits after the first 1
    are the remainder, or else say of how many fresh uniforms the remainder is the least.
    """
    zeros, word = 0, int(bits.random_raw())
    if word == 0:
        return 32 * LOG_2
    while word <= 1 << 24:
        zeros, word = zeros + 8, word << 8
    more = int(_LEADING_ZEROS[(word - 1) >> 24])
    zeros, rest = zeros + more, (word << more + 1) - (1 << 32)
    if rest <= _PARTIAL_SUMS[0]:
        return zeros * LOG_2 + rest * 2.0**-32
    k, least = 0, uniform(bits)
    while rest > _PARTIAL_SUMS[k]:
        k, least = k + 1, min(least, uniform(bits))
    return (zeros + least) * LOG_2


@compilable
def _central_quantile(p: Numbers) -> Numbers:
    """The normal quantile for p within 0.425 of ½, by algorithm AS 241 of Wichura (1988)."""
    q = p - 0.5
    r = 0.180625 - q * q
    return q * _polynomial(_NUMERATOR, r) / _polynomial(_DENOMINATOR, r)


@compilable
def _polynomial(c: tuple[float, ...], x: Numbers) -> Numbers:
    total = c[0] * x
    for coefficient in c[1:7]:
        total += coefficient
        total *= x
    return total + c[7]
