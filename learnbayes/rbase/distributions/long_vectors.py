"""The incomplete gamma and beta ratios at many points, for one set of moderate shapes.

The coefficients of an expansion then serve every point, which makes it several times as quick as
SciPy. The formulas are those of Abramowitz and Stegun (1964), with terms enough for every digit.
"""

import math

import numpy as np

from learnbayes._core.elementwise import each, elementwise
from learnbayes._core.maths import betainc, exp, gamma, gammainc, gammaincc, gammainccinv


def are_moderate(*shapes: float) -> bool:
    """Whether the expansions keep their digits: no shape is small, large or far from another."""
    return min(shapes) >= 0.5 and max(shapes) <= min(50, 32 * min(shapes))


@elementwise
def gamma_by_series(x: float, a: float, lower: bool) -> float:
    """A tail by 6.5.29: the lower one is xᵃ e⁻ˣ/a! × (1 + x/(a + 1) × (1 + x/(a + 2) × …))."""
    reach = gammainccinv(a, 0.01 if lower else 0.05)
    if each(x > reach):  # where the digits of the small upper tail matter
        return gammainc(a, x) if lower else gammaincc(a, x)
    terms = np.cumprod(reach / (a + np.arange(1.0, 150.0)))  # at x = reach
    ratio, series = x / reach, 0.0
    for term in [*terms[terms > 1e-17 * terms.sum()][::-1], 1.0]:  # Horner's rule
        series *= ratio
        series += term
    p: float = x**a * exp(-x) / (a * gamma(a)) * series
    return p if lower else 1 - p


@elementwise
def beta_by_fraction(x: float, y: float, a: float, b: float) -> float:
    """The lower tail at x = 1 − y. The fraction converges quickly up to about the mean."""
    if each(x <= (a + 1) / (a + b + 2)):
        return _short_tail(x, y, a, b)
    return 1 - _short_tail(y, x, b, a)


def _short_tail(x: float, y: float, a: float, b: float) -> float:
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
