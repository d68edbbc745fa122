"""Poisson and binomial log probabilities for real counts of any size.

The textbook formulas subtract huge log gammas. Where that would cost digits, the saddle-point form
of Loader (2000) takes over. Nothing is checked here, and NumPy's warnings are the caller's to
silence.
"""

import numpy as np
from scipy.special import gammaln

from learnbayes._core.logspace import LOG_2PI
from learnbayes._core.piecewise import amend, branch, largest, mend
from learnbayes._core.types import Numbers

#: Up to this count, log gammas are small enough to leave an error of about 10⁻¹².
MODERATE = 1000.0


def log_poisson(x: Numbers, mean: Numbers) -> Numbers:
    """log(meanˣ exp(−mean) / x!) for x ≥ 0."""
    log_factorial = gammaln(x + 1)
    value = times_log(x, np.log(mean)) - mean - log_factorial
    if largest(x) <= MODERATE:
        return value
    return amend(value, (x > MODERATE) & cancels(log_factorial, value), _poisson_saddle, x, mean)


def log_binomial(x: Numbers, n: Numbers, p: Numbers, q: Numbers) -> Numbers:
    """log(C(n, x) pˣ qⁿ⁻ˣ) for 0 ≤ x ≤ n. Giving q = 1 − p keeps the digits of a small q."""
    return _log_binomial(x, n - x, n, p, q)


def log_split(x: Numbers, y: Numbers, p: Numbers, q: Numbers) -> Numbers:
    """`log_binomial` for x successes and y failures, which keeps the digits of a small y."""
    return _log_binomial(x, y, x + y, p, q)


def times_log(x: Numbers, log: Numbers) -> Numbers:
    """x·log, where 0·log 0 is 0. Several times quicker than `scipy.special.xlogy`."""
    return mend(x * log, _if_zero, x)


def log_of(p: Numbers, q: Numbers) -> Numbers:
    """The log of p, from whichever of p and q = 1 − p holds more digits."""
    if type(p) is np.ndarray:
        return np.where(q < 0.5, np.log1p(-q), np.log(p))
    return np.log1p(-q) if q < 0.5 else np.log(p)


def log_ratio(x: Numbers, y: Numbers) -> Numbers:
    """log(x/y), even where the ratio would overflow or underflow."""
    value = np.log(x / y)
    return amend(value, abs(value) > 700, lambda x, y: np.log(x) - np.log(y), x, y)


def deviance(x: Numbers, mean: Numbers, gap: Numbers) -> Numbers:
    """x·log(x/mean) − gap, where gap = x − mean."""
    return branch(abs(gap) < 0.1 * x + 0.1 * mean, _near_deviance, _far_deviance, x, mean, gap)


def cancels(term: Numbers, total: Numbers) -> Numbers:
    """Whether a sum is much smaller than one of its terms, or lost to overflow."""
    return (term > -10 * total) | (term == np.inf) | (total != total)


def _if_zero(x: Numbers) -> Numbers:
    return np.where(x == 0, 0.0, np.nan)[()]


def _log_binomial(x: Numbers, y: Numbers, n: Numbers, p: Numbers, q: Numbers) -> Numbers:
    log_factorial = gammaln(n + 1)
    log_choose = log_factorial - gammaln(x + 1) - gammaln(y + 1)
    value = log_choose + times_log(x, log_of(p, q)) + times_log(y, log_of(q, p))
    if largest(n) <= MODERATE:
        return value
    inexact = (n > MODERATE) & (x > 0) & (y > 0) & cancels(log_factorial, value)
    return amend(value, inexact, _binomial_saddle, x, y, p, q)


def _poisson_saddle(x: Numbers, mean: Numbers) -> Numbers:
    return -deviance(x, mean, x - mean) - _log_factorial_excess(x)


def _binomial_saddle(x: Numbers, y: Numbers, p: Numbers, q: Numbers) -> Numbers:
    n, gap = x + y, x * q - y * p
    excess = _log_factorial_excess(n) - _log_factorial_excess(x) - _log_factorial_excess(y)
    return excess - deviance(x, n * p, gap) - deviance(y, n * q, -gap)


def _log_factorial_excess(x: Numbers) -> Numbers:
    """log x! − (x log x − x)."""
    return branch(x > 30, _stirling, lambda x: gammaln(x + 1) - x * np.log(x) + x, x)


def _stirling(x: Numbers) -> Numbers:
    r = 1 / x
    s = r * r
    return (LOG_2PI + np.log(x)) / 2 + r * (1 / 12 - s * (1 / 360 - s * (1 / 1260 - s / 1680)))


def _far_deviance(x: Numbers, mean: Numbers, gap: Numbers) -> Numbers:
    return x * log_ratio(x, mean) - gap


def _near_deviance(x: Numbers, mean: Numbers, gap: Numbers) -> Numbers:
    """By the series of log(x/mean) = 2 artanh v, whose first term cancels most of the gap."""
    v = gap / x / (1 + mean / x)
    square, series = v * v, 0.0
    for odd in range(15, 1, -2):
        series = (series + 2 / odd) * square
    return v * (gap + x * series)
