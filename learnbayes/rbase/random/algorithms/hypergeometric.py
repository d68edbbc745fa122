"""Hypergeometric draws, by algorithms HIN and H2PE of Kachitvichyanukul and Schmeiser (1985).

A sample of k is taken from m marked and n unmarked items, and the marked ones are counted.
"""

import math

from learnbayes._core.elementwise import anywhere, elementwise
from learnbayes._core.maths import LOG_2PI
from learnbayes._core.quick_maths import floor, gammaln, log, ndtri, trunc, where
from learnbayes.compiling.registry import compilable
from learnbayes.rbase.random.algorithms.basic import BasicDraws
from learnbayes.rbase.random.algorithms.binomial import (
    HUGE_SIZE,
    binomial,
    stirling_correction,
)


@compilable
def hypergeometric(stream: BasicDraws, m: float, n: float, k: float) -> float:
    """A count whose outcome is not certain."""
    if max(m, n, k) >= HUGE_SIZE:
        if k == 1:
            return binomial(stream, 1.0, m / (m + n))
        return _upper_quantile(stream.next_uniform(), m, n, k)
    # Count the rarer kind of item, in the sample or in the rest, whichever is the smaller.
    rare, common, taken = min(m, n), max(m, n), min(k, m + n - k)
    mode = floor((taken + 1) * (rare + 1) / (m + n + 2))
    if mode < 10:
        count = stream.until_accepted(_by_inversion, (rare, common, taken))
    else:
        count = stream.until_accepted(_h2pe, (rare, common, taken, mode))
    if 2 * k >= m + n:
        count = rare - count
    return k - count if m > n else count


@compilable
def _step(x: float, m: float, n: float, k: float) -> float:
    """The probability of x + 1 over that of x."""
    return (m - x) * (k - x) / ((x + 1) * (n - k + x + 1))


@compilable
def _log_factorial(x: float) -> float:
    """By Stirling's series, as in the paper, which rounds alike with and without Numba."""
    if x < 8:
        return gammaln(x + 1)
    return LOG_2PI / 2 + (x + 0.5) * log(x) - x + stirling_correction(x)


@elementwise
def _log_mass(x: float, m: float, n: float, k: float, constant: float) -> float:
    """The log of the probability of x, up to a constant."""
    for cell in (x, m - x, k - x, n - k + x):
        constant = constant - _log_factorial(cell)
    return constant


@compilable
def _by_inversion(stream: BasicDraws, m: float, n: float, k: float) -> float:
    """A trial, which fails only if rounding has left the total of the masses below its uniform."""
    log_none = _log_factorial(n) + _log_factorial(m + n - k)
    log_none = log_none - _log_factorial(n - k) - _log_factorial(m + n)
    u, x, mass = stream.next_uniform(), 0.0, math.exp(log_none)
    count = 0 * u
    while mass > 0 and anywhere(u > mass):  # count the masses that u passes
        count, u = count + (u > mass), u - mass
        x, mass = x + 1, mass * _step(x, m, n, k)
    passed_all = (count == x) & (mass <= 0)
    return where(passed_all, math.nan, count)


@compilable
def _h2pe(stream: BasicDraws, m: float, n: float, k: float, mode: float) -> float:
    """A trial from a rectangle about the mode with two exponential tails."""
    total, constant = m + n, -_log_mass(mode, m, n, k, 0.0)  # the mode gets a mass of 1
    sd = math.sqrt((total - k) * k * m * n / (total - 1) / total / total)
    left, right = mode - floor(1.5 * sd), mode + floor(1.5 * sd) + 1
    left_rate, right_rate = log(_step(left - 1, m, n, k)), -log(_step(right - 1, m, n, k))
    # The running total of the three areas.
    p1 = right - left
    p2 = p1 + math.exp(_log_mass(left, m, n, k, constant)) / left_rate
    p3 = p2 + math.exp(_log_mass(right - 1, m, n, k, constant)) / right_rate
    u, v = p3 * stream.next_uniform(), stream.next_uniform()
    if u < p1:
        x, y = left + u, v
    elif u <= p2:
        x, y = left + log(v) / left_rate, v * (u - p1) * left_rate
    else:
        x, y = right - log(v) / right_rate, v * (u - p2) * right_rate
    count = trunc(x)
    if not (count >= 0) & (count <= min(m, k)):
        return math.nan
    return where(log(y) <= _log_mass(count, m, n, k, constant), count, math.nan)


@compilable
def _upper_quantile(u: float, m: float, n: float, k: float) -> float:
    """The least count that is exceeded with probability at most u, for huge numbers of items."""
    p, fraction = m / (m + n), k / (m + n)
    variance = k * p * (1 - p) * (1 - fraction)
    if variance > 1e6:  # the expansion of Cornish and Fisher (1938)
        z, skew = -ndtri(u), (1 - 2 * p) * (1 - 2 * fraction)
        return floor(k * p + math.sqrt(variance) * z + skew * (z * z - 1) / 6 + 0.5)
    # Add up the masses, as multiples of the one at the mean, out to where they no longer count.
    mean = min(max(floor(k * p + 0.5), k - n), m, k)
    count, mass, total = mean, 1.0, 1.0
    while count > max(k - n, 0.0) and mass > 1e-20:
        count, mass = count - 1, mass / _step(count - 1, m, n, k)
        total += mass
    count, mass = mean, 1.0
    while count < min(m, k) and mass > 1e-20:
        count, mass = count + 1, mass * _step(count, m, n, k)
        total += mass
    tail = mass
    while tail <= u * total:
        count, mass = count - 1, mass / _step(count - 1, m, n, k)
        tail += mass
    return count
