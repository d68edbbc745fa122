"""Poisson draws, and the draws that mix over them."""

import math

import numpy as np
from numpy.random import MT19937
from scipy.special import pdtr

from learnbayes._core.compiling import compilable
from learnbayes._core.types import Array
from learnbayes.rbase.random.algorithms.basic import HALF, exponential, normal_after, uniform
from learnbayes.rbase.random.algorithms.gamma_variate import gamma

# A smaller mean is drawn by inversion, which no uniform takes beyond a count of 35.
INVERTED_BELOW = 10.0


@compilable
def poisson(bits: MT19937, mean: float) -> float:
    """A Poisson count. A mean of 0 takes no uniform."""
    if mean >= INVERTED_BELOW:
        return _from_normal(bits, mean)
    count = 0
    if mean > 0:
        u = uniform(bits)
        cdf = mass = math.exp(-mean)
        while u > cdf:
            for k in range(count + 1, count + 9):  # eight at a time, to spare the processor guesses
                count += u > cdf
                mass *= mean / k
                cdf += mass
    return float(count)


def poisson_cdf(mean: float) -> Array:
    """The table for inversion."""
    return np.asarray(pdtr(np.arange(36.0), mean), float)


@compilable
def negative_binomial(bits: MT19937, size: float, scale: float) -> float:
    """A Poisson count whose mean is a gamma draw."""
    return poisson(bits, scale * gamma(bits, size))


@compilable
def geometric(bits: MT19937, mean: float) -> float:
    """A Poisson count whose mean is an exponential draw."""
    return poisson(bits, mean * exponential(bits))


@compilable
def _from_normal(bits: MT19937, mean: float) -> float:
    """Algorithm PD of Ahrens and Dieter (1982).

    A normal, rounded down, is kept wherever the Poisson mass is the higher, and the few that are
    rejected are redrawn from the difference of the two, under a Laplace envelope.
    """
    sd = math.sqrt(mean)
    word = int(bits.random_raw())
    count = float(np.floor(mean + sd * normal_after(word, bits)))
    if word >= HALF or count >= np.floor(mean - 1.1484):
        return count
    if count >= 0:
        u, gap = uniform(bits), mean - count
        if 6 * mean * mean * u >= gap * gap * gap:
            return count
        if (1 - u) * _normal_mass(count, mean) <= _poisson_mass(count, mean):
            return count
    while True:
        e = exponential(bits)
        u = 2 * uniform(bits) - 1
        t = 1.8 + math.copysign(e, u)
        if t > -0.6744:
            count = float(np.floor(mean + sd * t))
            excess = _poisson_mass(count, mean) - _normal_mass(count, mean)
            if 0.1069 / mean * abs(u) <= excess * math.exp(e):
                return count


@compilable
def _poisson_mass(count: float, mean: float) -> float:
    """The probability of a count, by Stirling's series where the exact terms would cancel."""
    if count < 10:
        return math.exp(count * math.log(mean) - mean - math.lgamma(count + 1))
    gap, correction = mean - count, (1 - 1 / (30 * count * count)) / (12 * count)
    log_kernel = count * math.log1p(gap / count) - gap - correction
    return math.exp(log_kernel) / math.sqrt(2 * math.pi * count)


@compilable
def _normal_mass(count: float, mean: float) -> float:
    """The normal probability of count..count + 1, by a Hermite series about the midpoint."""
    x = (count + 0.5 - mean) ** 2 / mean
    he2, he4, he6 = x - 1, (x - 6) * x + 3, ((x - 15) * x + 45) * x - 15
    h = 1 / (24 * mean)
    series = 1 + h * (he2 + 0.3 * h * (he4 + h / 7 * he6))
    return series * math.exp(-x / 2) / math.sqrt(2 * math.pi * mean)
