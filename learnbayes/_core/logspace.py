"""Arithmetic on logarithms that neither underflows nor cancels."""

import math

import numpy as np
from scipy.special import gammaln

from learnbayes._core.compiling import compilable
from learnbayes._core.elementwise import everywhere, where
from learnbayes._core.types import Array, Numbers

LOG_2 = math.log(2)
LOG_2PI = math.log(2 * math.pi)

# From here up, three terms of Stirling's series are exact to rounding.
_STIRLING_FROM = 100.0


def normalise(log_weights: Array, impossible: str) -> tuple[Array, float]:
    """Weights that sum to 1, and the log of their original total.

    NaN counts as weight zero. If no weight is positive, `impossible` is raised as a ValueError.
    """
    top = float(np.fmax.reduce(log_weights, axis=None))
    if not top > -math.inf:
        raise ValueError(impossible)
    if top == math.inf:
        raise ValueError("a density is infinite, so the probabilities are undefined; move off it")
    weights = np.exp(np.fmax(log_weights - top, -math.inf))
    total = weights.sum()
    weights /= total
    return weights, top + math.log(total)


@compilable
def log1p_exp(x: Numbers) -> Numbers:
    """log(1 + eˣ). The log of the logistic function is ``-log1p_exp(-x)``."""
    return (x > 0) * x + np.log1p(np.exp(-abs(x)))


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
    if everywhere(a < _STIRLING_FROM):
        return gammaln(a + k) - gammaln(a)
    b = a + k
    stirling = (a - 0.5) * np.log1p(k / a) + k * (np.log(b) - 1) + (_series(b) - _series(a))
    if everywhere(a >= _STIRLING_FROM):
        return stirling
    return where(a < _STIRLING_FROM, gammaln(b) - gammaln(a), stirling)


@compilable
def _series(x: Numbers) -> Numbers:
    """log Γ(x) less Stirling's approximation to it, for a large x."""
    r = 1 / x
    square = r * r
    return r * (1 / 12 - square * (1 / 360 - square * (1 / 1260)))
