"""The incomplete gamma and beta ratios, for all but huge shapes and far tails.

SciPy computes them, unless there are many points and one set of moderate shapes. The coefficients
of an expansion then serve every point, which makes it several times as quick. The formulas are
those of Abramowitz and Stegun (1964), with terms enough for every digit.
"""

import math

import numpy as np

from learnbayes._core.elementwise import each, elementwise, is_long
from learnbayes._core.maths import betainc, betaincc, exp, gamma, gammainc, gammaincc, gammainccinv
from learnbayes.compiling.registry import compiled_as


def _gamma_by_scipy(x: float, a: float, lower: bool) -> float:
    return gammainc(a, x) if lower else gammaincc(a, x)


@compiled_as(_gamma_by_scipy)
def ordinary_gamma_tail(x: float, a: float, lower: bool) -> float:
    """A tail of the gamma distribution with shape a and scale 1."""
    if is_long(x, a, lower) and _are_moderate(a):
        return _gamma_by_series(x, a, lower)
    return _gamma_by_scipy(x, a, lower)


def _beta_by_scipy(x: float, y: float, a: float, b: float) -> float:
    # Near 1, rounding x has lost the digits of y.
    return betainc(a, b, x) if y > 0.03 else _complement(betainc(b, a, y), y, b, a)


@compiled_as(_beta_by_scipy)
def ordinary_beta_tail(x: float, y: float, a: float, b: float) -> float:
    """The lower tail of the beta distribution at x = 1 − y."""
    if is_long(x, a, b) and _are_moderate(a, b):
        return _beta_by_fraction(x, y, a, b)
    return _beta_by_scipy(x, y, a, b)


@elementwise
def _complement(p: float, x: float, a: float, b: float) -> float:
    """1 − p for the lower tail p at x. SciPy's own way is ten times slower than subtracting."""
    return 1 - p if p < 0.99 else betaincc(a, b, x)


def _are_moderate(*shapes: float) -> bool:
    """Whether the expansions keep their digits: no shape is small, large or far from another."""
    return min(shapes) >= 0.5 and max(shapes) <= min(50, 32 * min(shapes))


@elementwise
def _gamma_by_series(x: float, a: float, lower: bool) -> float:
    """A tail by 6.5.29: the lower one is xᵃ e⁻ˣ/a! × (1 + x/(a + 1) × (1 + x/(a + 2) × …))."""
    cutoff = gammainccinv(a, 0.01 if lower else 0.05)
    if each(x > cutoff):  # where the digits of the small upper tail matter
        return _gamma_by_scipy(x, a, lower)
    terms = np.cumprod(cutoff / (a + np.arange(1.0, 150.0)))  # at x = cutoff
    ratio, series = x / cutoff, 0.0
    for term in [*terms[terms > 1e-17 * terms.sum()][::-1], 1.0]:  # Horner's rule
        series *= ratio
        series += term
    p: float = x**a * exp(-x) / (a * gamma(a)) * series
    return p if lower else 1 - p


@elementwise
def _beta_by_fraction(x: float, y: float, a: float, b: float) -> float:
    """The lower tail at x = 1 − y. The fraction converges quickly up to about the mean."""
    if each(x <= (a + 1) / (a + b + 2)):
        return _tail_below_mean(x, y, a, b)
    return 1 - _tail_below_mean(y, x, b, a)


def _tail_below_mean(x: float, y: float, a: float, b: float) -> float:
    # The factor 1/B(a, b) comes from one known value, as SciPy's beta function has fewer digits.
    known = 1 - (b + 1) / (a + b + 2)
    return _integral(x, y, a, b) * (betainc(a, b, known) / _integral(known, 1 - known, a, b))


def _integral(x: float, y: float, a: float, b: float) -> float:
    """∫ tᵃ⁻¹ (1 − t)ᵇ⁻¹ from 0 to x, by 26.5.8: xᵃ yᵇ/a over 1 + d₁x/(1 + d₂x/(1 + …))."""
    depth = 10 + 1.6 * math.sqrt(max(a, b)) + 2 * math.sqrt(a / b)
    fraction, reciprocal = 1.0, 1 / x
    for m in range(int(depth), 0, -1):
        even = m * (b - m) / ((a + 2 * m - 1) * (a + 2 * m))
        odd = -(a + m - 1) * (a + b + m - 1) / ((a + 2 * m - 2) * (a + 2 * m - 1))
        fraction = 1 + odd / (reciprocal + even / fraction)
    integral: float = x**a * y**b / (a * fraction)
    return integral
