"""Binomial draws."""

import math
from typing import TypeAlias

import numpy as np
from numpy.random import MT19937
from scipy.special import betainc, ndtri

from learnbayes._core.compiling import compilable
from learnbayes._core.types import Array, Numbers
from learnbayes.rbase.random.algorithms.basic import uniform

# The rarer outcome is counted: by inversion if its mean is below this, and otherwise by BTPE.
INVERTED_BELOW = 30.0

# From this size up, a draw is the upper quantile of one uniform.
HUGE_SIZE = 2.0**31 - 1

# Within this distance of the mode, BTPE multiplies out the probabilities.
_NEAR = 20

_Envelope: TypeAlias = tuple[float, float, float, float, float, float, float, float]


@compilable
def binomial(bits: MT19937, size: float, prob: float) -> float:
    """A binomial count or, for a huge size, the uniform that is to become one."""
    if size >= HUGE_SIZE:
        return uniform(bits)
    p = min(prob, 1 - prob)
    if size * p < INVERTED_BELOW:
        count = _by_inversion(uniform(bits), size, p)
    else:
        count = _btpe(bits, size, p)
    return size - count if prob > 0.5 else count


def binomial_cdf(size: float, p: float) -> Array:
    """The table for inversion. It is a hair low, so that a uniform on a step goes up."""
    k = np.arange(min(size, 110))
    masses = np.cumprod([math.exp(size * math.log1p(-p)), *(p / (1 - p) * (size - k) / (k + 1))])
    cdf: Array = np.nextafter(masses.cumsum(), 0)
    return cdf


@compilable
def fill_btpe(bits: MT19937, out: Array, size: float, p: float) -> None:
    """Many of BTPE's counts, with the envelope and the central masses worked out once."""
    envelope, mode = _envelope(size, p), int(size * p + p)
    central = [_mass_ratio(mode + step, mode, size, p) for step in range(-_NEAR, _NEAR + 1)]
    i = 0
    while i < len(out):
        count, y = _point(bits, envelope)
        out[i] = count
        if abs(count - mode) <= _NEAR:
            i += int(y <= central[count - mode + _NEAR])
        else:
            i += int(y == 0 or _under_mass(y, count, mode, size, p))


def with_huge_sizes(draws: Array, size: Numbers, prob: Numbers) -> Array:
    """Turn into counts the uniforms that `draws` holds wherever the size is huge."""
    size, prob, _ = np.broadcast_arrays(size, prob, draws)
    huge = size >= HUGE_SIZE
    draws[huge] = _upper_quantile(draws[huge], size[huge], prob[huge])
    return draws


def _upper_quantile(u: Array, size: Array, prob: Array) -> Array:
    """The least count that is exceeded with probability at most u, for a huge size."""
    variance = size * prob * (1 - prob)
    sd, z, skew = np.sqrt(variance), -ndtri(u), 1 - 2 * prob
    # Cornish and Fisher's (1938) expansion is right to the unit once the variance is large.
    second = z * ((1 - 6 * prob * (1 - prob)) * (z**2 - 3) / 24 - skew**2 * (2 * z**2 - 5) / 36)
    shift = sd * z + skew * (z**2 - 1) / 6 + (second - z / 24) / np.maximum(sd, 1)
    count: Array = np.clip(np.ceil(size * prob + shift - 0.5), 0, size)
    unsure = np.flatnonzero((variance < 1e6) & (count < 2**53))
    while unsure.size:
        k, n, p = count[unsure], size[unsure], prob[unsure]
        too_low = (k < n) & (betainc(k + 1, n - k, p) > u[unsure])
        too_high = (k > 0) & (betainc(k, n - k + 1, p) <= u[unsure]) & ~too_low
        count[unsure] = k + too_low - too_high
        unsure = unsure[count[unsure] != k]
    return count


@compilable
def _by_inversion(u: float, size: float, p: float) -> float:
    count, odds = 0, p / (1 - p)
    cdf = mass = (1 - p) ** int(size) if size < 1000 else math.exp(size * math.log1p(-p))
    while u >= cdf:
        for k in range(count, count + 8):  # eight at a time, to spare the processor guesses
            count += u >= cdf
            mass *= odds * (size - k) / (k + 1)
            cdf += mass
    return float(count)


@compilable
def _envelope(size: float, p: float) -> _Envelope:
    """A triangle about the mode, a band above it and two exponential tails."""
    q, peak = 1 - p, size * p + p
    middle = int(peak) + 0.5
    half_width = int(2.195 * math.sqrt(size * p * q) - 4.6 * q) + 0.5
    height = 0.134 + 20.5 / (15.3 + int(peak))
    left, right = middle - half_width, middle + half_width
    left_rate, right_rate = (peak - left) / (peak - left * p), (right - peak) / (right * q)
    left_rate *= 1 + left_rate / 2
    right_rate *= 1 + right_rate / 2
    # The running total of the areas; the triangle's is its half width.
    with_band = half_width * (1 + 2 * height)
    with_left = with_band + height / left_rate
    area = with_left + height / right_rate
    return middle, half_width, height, left_rate, right_rate, with_band, with_left, area


@compilable
def _btpe(bits: MT19937, size: float, p: float) -> float:
    """Algorithm BTPE of Kachitvichyanukul and Schmeiser (1988)."""
    envelope = _envelope(size, p)
    while True:
        count, y = _point(bits, envelope)
        if y == 0 or _under_mass(y, count, int(size * p + p), size, p):
            return float(count)


@compilable
def _point(bits: MT19937, envelope: _Envelope) -> tuple[int, float]:
    """A point under the envelope. In the triangle, which the masses cover, y is given as 0."""
    middle, half_width, height, left_rate, right_rate, with_band, with_left, area = envelope
    u, v = area * uniform(bits), uniform(bits)
    if u > with_left:
        return int(middle + half_width - math.log(v) / right_rate), v * (u - with_left) * right_rate
    if u > with_band:
        return int(middle - half_width + math.log(v) / left_rate), v * (u - with_band) * left_rate
    x = middle - half_width + (u - half_width) / height
    y = v * height + 1 - abs(middle - x) / half_width
    in_band = int(u > half_width)  # as a number, to spare the processor a guess
    return int(in_band * x + (1 - in_band) * (middle - half_width * v + u)), in_band * y


@compilable
def _mass_ratio(count: int, mode: int, size: float, p: float) -> float:
    """The probability of a count over that of the mode."""
    ratio, odds = 1.0, p / (1 - p)
    for k in range(mode, count):
        ratio *= odds * (size - k) / (k + 1)
    for k in range(count, mode):
        ratio *= (k + 1) / (odds * (size - k))
    return ratio


@compilable
def _under_mass(y: float, count: int, mode: int, size: float, p: float) -> bool:
    """Whether y is at most that ratio, which is only approximated where that would be slow."""
    if y > 1 or count < 0 or count > size:
        return False
    variance, odds = size * p * (1 - p), p / (1 - p)
    distance = float(abs(count - mode))
    if distance <= _NEAR or distance >= variance / 2 - 1:
        return y <= _mass_ratio(count, mode, size, p)

    # R squares the distance in 32 bits, which overflows and spoils the draws beyond 46340.
    log_y, normal_curve = math.log(y), -distance * distance / (2 * variance)
    error = distance / variance * ((distance * (distance / 3 + 0.625) + 1 / 6) / variance + 0.5)
    if abs(log_y - normal_curve) > error:
        return log_y < normal_curve

    # Stirling's formula for the four factorials. As in R 4.5, all four corrections are added.
    f, z, x, w = mode + 1.0, size + 1 - mode, count + 1.0, size + 1 - count
    return log_y <= (
        (mode + 0.5) * math.log(f / x)
        + (size - mode + 0.5) * math.log(z / w)
        + (count - mode) * math.log(odds * w / x)
        + (_correction(f) + _correction(z) + _correction(x) + _correction(w))
    )


@compilable
def _correction(x: float) -> float:
    return (1 / 12 - (1 / 360 - 1 / (1260 * x * x)) / (x * x)) / x
