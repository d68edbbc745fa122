"""Uniform, normal and exponential draws and fair indices, from which all others are made."""

import math
from collections.abc import Callable
from itertools import accumulate
from typing import Any

import numpy as np

from learnbayes._core.maths import LOG_2
from learnbayes._core.quick_maths import as_int, floor, frexp_of_uniform, ndtri, where
from learnbayes._core.types import Array, Integers
from learnbayes.compiling.registry import compilable

# The partial sums of Σ (log 2)ᵏ/k!, from k = 1. The 15th is the float just below the total of 1.
_PARTIAL_SUMS = (*accumulate(LOG_2**k / math.factorial(k) for k in range(1, 15)), 1 - 2.0**-53, 1.0)
# R's uniforms are never 0: it takes this number, just above ½, in the place of the uint32 0.
_INSTEAD_OF_ZERO = 2**31 / (2**32 - 1)


class BasicDraws:
    """One draw at a time, from a stream of either kind. No lock is held from one to the next."""

    #: Whether the draws are R's, made from uint32s, or else those of the NumPy `generator`.
    follows_r: bool
    #: Whether indices are made as R made them before version 3.6.
    rounding: bool
    generator: np.random.Generator
    #: The next 32 bits of R's Mersenne Twister.
    next_uint32: Callable[[], int]

    @compilable
    def next_uniform(self) -> float:
        """A uniform between 0 and 1. R's is a uint32 over 2³², and never 0."""
        if not self.follows_r:
            return self.generator.random()
        return (self.next_uint32() or _INSTEAD_OF_ZERO) * 2.0**-32

    @compilable
    def next_normal(self) -> float:
        """A standard normal."""
        if not self.follows_r:
            return self.generator.standard_normal()
        z: float = normal_from(self.next_uint32(), self.next_uint32() or 0.5)
        return z

    @compilable
    def next_signed_normal(self) -> tuple[bool, float]:
        """Whether a standard normal is negative, and its value.

        R's first uint32 tells the sign, so compiled code can branch before the value is ready.
        """
        if not self.follows_r:
            z = self.generator.standard_normal()
            return z < 0, z
        first = self.next_uint32()
        return first < 2**31, normal_from(first, self.next_uint32() or 0.5)

    @compilable
    def fill_with_normals(self, z: Array) -> None:
        """Overwrite a short vector with standard normals."""
        for j in range(len(z)):
            z[j] = self.next_normal()

    @compilable
    def next_exponential(self) -> float:
        """An exponential of mean 1. R's is by algorithm SA of Ahrens and Dieter (1972).

        The leading zero bits of a uniform count the multiples of log 2. The bits after the first 1
        are the remainder, or else say of how many fresh uniforms the remainder is the least.
        """
        if not self.follows_r:
            return self.generator.standard_exponential()
        fraction, exponent = frexp_of_uniform(self.next_uniform())
        zeros, rest = -exponent, 2 * fraction - 1
        if rest == 0:  # a power of 2 is read as 0.0111...
            zeros, rest = zeros + 1, 1.0
        if rest <= LOG_2:
            return zeros * LOG_2 + rest
        k, least = 0, self.next_uniform()
        while rest > _PARTIAL_SUMS[k]:
            k, u = k + 1, self.next_uniform()
            least = where(u < least, u, least)
        return (zeros + least) * LOG_2

    @compilable
    def until_accepted(self, trial: Callable[..., float], parameters: tuple[float, ...]) -> float:
        """The first value of ``trial(stream, *parameters)`` that is not NaN."""
        while True:
            x = trial(self, *parameters)
            if x == x:
                return x

    @compilable
    def next_index(self, n: float) -> int:
        """One of 0, 1, ..., n − 1, all equally likely."""
        if not self.follows_r:
            return int(self.generator.integers(int(n)))
        if self.rounding:  # which favours some indices if n is large
            u = self.next_uniform()
            if n >= 2**31:
                u = (floor(2**25 * u) + self.next_uniform()) / 2**25
            return as_int(n * u)
        bits = bits_below(n)
        while True:
            index = random_bits(self, bits)
            if index < n:
                return index


@compilable
def normal_from(first: Any, second: Any) -> Any:
    """R's normal: the quantile of 59 bits of two uint32s, or of two arrays of uint32s."""
    return ndtri(((first >> 5) + second * 2.0**-32) * 2.0**-27)


def uint32s(stream: BasicDraws, n: int) -> Integers:
    """The next n uint32s of R's stream."""
    return stream.generator.bit_generator.random_raw(n).view(np.int64)


def uniforms_from(bits: Integers) -> Array:
    """`next_uniform` for each of R's uint32s."""
    u: Array = bits.astype(float) * 2.0**-32
    u[u == 0] = _INSTEAD_OF_ZERO * 2.0**-32
    return u


def normals_from(first: Integers, second: Integers) -> Array:
    """`next_normal` for each pair of R's uint32s."""
    z: Array = normal_from(first, np.maximum(second, 0.5))
    return z


@compilable
def bits_below(n: float) -> int:
    """How many bits R takes for an index below n."""
    return math.ceil(math.log2(n))


@compilable
def random_bits(stream: BasicDraws, bits: int) -> int:
    """A random number of so many bits. As in R, each uint32 gives 16, until there are more."""
    value = 0
    for _ in range(bits // 16 + 1):
        value = value << 16 | stream.next_uint32() >> 16
    return value & ((1 << bits) - 1)
