"""Arithmetic on logarithms that neither underflows nor cancels."""

import math

import numpy as np
from scipy.special import gammaln

from learnbayes._core.compiling import compilable
from learnbayes._core.elementwise import piecewise, where
from learnbayes._core.piecewise import largest
from learnbayes._core.types import Array, Numbers

LOG_2 = math.log(2)
LOG_2PI = math.log(2 * math.pi)

# From here up, Stirling's series with two corrections is exact to rounding.
_STIRLING_FROM = 100.0


def normalise(log_weights: Array, impossible: str) -> tuple[Array, float]:
    """Weights that sum to 1, and the log of their original total.

    NaN counts as weight zero. If no weight is positive, `impossible` is raised as a ValueError.
    """
    top = largest(log_weights)
    if math.isnan(top):
        log_weights = np.fmax(log_weights, -math.inf)
        top = largest(log_weights)
    if top == -math.inf:
        raise ValueError(impossible)
    if top == math.inf:
        raise ValueError("a density is infinite, so the probabilities are undefined; move off it")
    weights = np.exp(log_weights - top)
    total = weights.sum()
    weights /= total
    return weights, top + math.log(total)


@compilable
def log1p_exp(x: Numbers) -> Numbers:
    """log(1 + eˣ). The log of the logistic function is ``-log1p_exp(-x)``."""
    return where(x > 0, x, 0.0) + np.log1p(np.exp(-abs(x)))


@compilable
def clip_log(x: Numbers) -> Numbers:
    """The nearest value to x whose exponential is well inside the range of a float."""
    return where(x > 500, 500.0, where(x < -500, -500.0, x))


@compilable
def log1m_exp(x: Numbers) -> Numbers:
    """log(1 − eˣ) for x ≤ 0 (Mächler 2012)."""
    return where(x > -LOG_2, np.log(-np.expm1(x)), np.log1p(-np.exp(x)))


@compilable
def log_rising(a: Numbers, k: Numbers) -> Numbers:
    """log Γ(a + k)/Γ(a) for a > 0 and k ≥ 0.

    For a large `a` the two log gammas would cancel, so their Stirling series are subtracted
    term by term.
    """
    return piecewise(a < _STIRLING_FROM, _by_log_gamma, _by_stirling, a, k)


@compilable
def _by_log_gamma(a: Numbers, k: Numbers) -> Numbers:
    return gammaln(a + k) - gammaln(a)


@compilable
def _by_stirling(a: Numbers, k: Numbers) -> Numbers:
    b = a + k
    corrections = np.reciprocal(b + 1 / 30 / b) - np.reciprocal(a + 1 / 30 / a)
    return (a - 0.5) * np.log1p(k / a) + (k * np.log(b) - k) + corrections / 12


@compilable
def log_rising_of_exp(log_a: Numbers, k: Numbers) -> Numbers:
    """`log_rising` given log a. Beyond the range of a float the ratio goes as a^k, or as a."""
    inside = clip_log(log_a)
    return log_rising(np.exp(inside), k) + (log_a - inside) * where(log_a > 0, k, np.sign(k))


@compilable
def log_beta(a: Numbers, b: Numbers) -> Numbers:
    """log B(a, b), without the noise that SciPy's has when one argument is large."""
    smaller = np.minimum(a, b)
    return gammaln(smaller) - log_rising(np.maximum(a, b), smaller)
