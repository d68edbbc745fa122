"""Poisson draws."""

import math

from learnbayes._core.elementwise import anywhere
from learnbayes._core.quick_maths import exp, floor, gammaln, log, log1p, sqrt, where
from learnbayes.compiling.registry import compilable
from learnbayes.rbase.random.algorithms.basic import BasicDraws

#: A smaller mean is drawn by inversion, which no uniform takes beyond a count of 35.
INVERTED_BELOW = 10.0


@compilable
def poisson(stream: BasicDraws, mean: float) -> float:
    """A Poisson count. A mean of 0 takes no uniform."""
    if mean == 0:
        return 0.0
    if mean >= INVERTED_BELOW:
        return _from_normal(stream, mean)
    return by_inversion(stream.next_uniform(), mean)


@compilable
def by_inversion(u: float, mean: float) -> float:
    """The number of cumulative probabilities that are below u. Both may be arrays."""
    count, k = 0 * u, 0
    cdf = mass = exp(-mean)
    while anywhere(cdf < u):
        count, k = count + (cdf < u), k + 1
        mass = mass * (mean / k)
        cdf = cdf + mass
    return count


@compilable
def _from_normal(stream: BasicDraws, mean: float) -> float:
    """Algorithm PD of Ahrens and Dieter (1982).

    A normal, rounded down, is kept wherever the Poisson mass is the higher, and the few that are
    rejected are redrawn from the difference of the two, under a Laplace envelope.
    """
    sd = sqrt(mean)
    count = floor(mean + sd * stream.next_normal())
    if count >= floor(mean - 1.1484):
        return count
    if count >= 0:
        u, gap = stream.next_uniform(), mean - count
        if 6 * mean * mean * u >= gap * gap * gap:
            return count
        if (1 - u) * _normal_mass(count, mean) <= _poisson_mass(count, mean):
            return count
    return stream.until_accepted(_from_difference, (mean, sd))


@compilable
def _from_difference(stream: BasicDraws, mean: float, sd: float) -> float:
    """A trial for a count from the excess of the Poisson masses over the normal ones."""
    e = stream.next_exponential()
    u = 2 * stream.next_uniform() - 1
    t = 1.8 + where(u >= 0, e, -e)
    if t <= -0.6744:
        return math.nan
    count = floor(mean + sd * t)
    excess = _poisson_mass(count, mean) - _normal_mass(count, mean)
    return where(0.1069 / mean * abs(u) <= excess * exp(e), count, math.nan)


@compilable
def _poisson_mass(count: float, mean: float) -> float:
    """The probability of a count, by Stirling's series where the exact terms would cancel."""
    if count < 10:
        return exp(count * log(mean) - mean - gammaln(count + 1))
    gap, correction = mean - count, (1 - 1 / (30 * count * count)) / (12 * count)
    log_kernel = count * log1p(gap / count) - gap - correction
    return exp(log_kernel) / sqrt(2 * math.pi * count)


@compilable
def _normal_mass(count: float, mean: float) -> float:
    """The normal probability of count..count + 1, by a Hermite series about the midpoint."""
    x = (count + 0.5 - mean) ** 2 / mean
    he2, he4, he6 = x - 1, (x - 6) * x + 3, ((x - 15) * x + 45) * x - 15
    h = 1 / (24 * mean)
    series = 1 + h * (he2 + 0.3 * h * (he4 + h / 7 * he6))
    return series * exp(-x / 2) / sqrt(2 * math.pi * mean)
