"""Arithmetic on logarithms that neither underflows nor cancels."""

import math
from typing import TypeVar

import numpy as np

from learnbayes._core.elementwise import each, elementwise, is_long
from learnbayes._core.maths import (
    LOG_2,
    exp,
    expm1,
    gammaln,
    log,
    log1p,
    logaddexp,
    maximum,
    minimum,
)
from learnbayes._core.types import Array
from learnbayes.compiling.registry import compilable, compiled_as

N = TypeVar("N", float, Array)


def normalise(log_weights: Array, impossible: str) -> tuple[Array, float]:
    """Weights that sum to 1, and the log of their original total.

    NaN counts as weight zero. `impossible` is the error message for when no weight is positive.
    """
    log_weights = np.fmax(log_weights, -math.inf)
    top = float(log_weights.max(initial=-math.inf))
    if top == -math.inf:
        raise ValueError(impossible)
    if top == math.inf:
        raise ValueError("a density is infinite, so the probabilities are undefined; move off it")
    weights = exp(log_weights - top)
    total = weights.sum()
    return weights / total, top + math.log(total)


@compilable
def log1p_exp(x: N) -> N:
    """log(1 + eˣ). The log of the logistic function is ``-log1p_exp(-x)``."""
    return logaddexp(0.0, x)


@elementwise
def log1m_exp(x: float) -> float:
    """log(1 − eˣ) for x ≤ 0 (Mächler 2012)."""
    return log(-expm1(x)) if each(x > -LOG_2) else log1p(-exp(x))


@compiled_as(lambda k: gammaln(k + 1))
def log_factorial(k: float) -> float:
    """log k!, which is worked out once for each value in a long array of counts."""
    return _tabulated(k) if is_long(k) else gammaln(k + 1)


# `elementwise` is what notices that the counts repeat, and makes a table of their values.
_tabulated = elementwise(lambda k: gammaln(k + 1))


@elementwise
def log_rising(a: float, k: float) -> float:
    """log Γ(a + k)/Γ(a) for a > 0 and k ≥ 0."""
    return gammaln(a + k) - gammaln(a) if each(a < 100) else _log_rising_by_stirling(a, k)


@compilable
def _log_rising_by_stirling(a: float, k: float) -> float:
    """For a large a, where the log gammas would cancel: subtract their series term by term."""
    b = a + k
    corrections = 1 / 12 / (b + 1 / 30 / b) - 1 / 12 / (a + 1 / 30 / a)
    return (a - 0.5) * log1p(k / a) + (k * log(b) - k) + corrections


@elementwise
def log_beta(a: float, b: float) -> float:
    """log B(a, b), without the noise that SciPy's has when one argument is large."""
    smaller, larger = minimum(a, b), maximum(a, b)
    if each(larger < 100):
        return gammaln(a) + gammaln(b) - gammaln(a + b)
    return gammaln(smaller) - _log_rising_by_stirling(larger, smaller)


@elementwise
def log_choose(n: float, k: float) -> float:
    """log C(n, k) for 0 ≤ k ≤ n, which need not be whole."""
    if each(n < 1000):
        return gammaln(n + 1) - (gammaln(k + 1) + gammaln(n - k + 1))
    fewer = minimum(k, n - k)
    return log_rising(n - fewer + 1, fewer) - gammaln(fewer + 1)


@elementwise
def log_rising_of_exp(log_a: float, k: float) -> float:
    """`log_rising` given log a, which may be far beyond the range of a float."""
    if log_a > 500:
        return k * log_a
    if log_a < -500:
        return log_a + gammaln(k) if k > 0 else 0.0
    return log_rising(exp(log_a), k)
