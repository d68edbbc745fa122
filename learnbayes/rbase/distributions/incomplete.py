"""The incomplete gamma and beta ratios, on which most distribution functions rest.

SciPy computes them except far out in a tail, where it underflows or its series stop short. There
a continued fraction converges in a few terms, and its leading factor can be kept as a log.
"""

from dataclasses import dataclass

import numpy as np
from scipy import special

from learnbayes._core.piecewise import amend, branch, largest, mend, smallest
from learnbayes._core.types import Function, Numbers
from learnbayes.rbase.distributions.saddlepoint import deviance, log_poisson, log_split
from learnbayes.rbase.distributions.tails import from_log

# Below this, SciPy's intermediate results start to underflow.
_TINY = 1e-200
# Shapes above which SciPy loses digits.
_LARGE_GAMMA, _LARGE_BETA = 1e5, 1e7
# The probability of a tail that starts four standard deviations out.
_FAR = 3e-5


def gamma_tail(x: Numbers, a: Numbers, lower: bool, log: bool) -> Numbers:
    """A tail of the gamma distribution with shape a and scale 1, for x ≥ 0."""
    p = special.gammainc(a, x) if lower else special.gammaincc(a, x)
    return _GAMMA.refine(p, a > _LARGE_GAMMA, (x, a), lower, log)


def beta_tail(x: Numbers, y: Numbers, a: Numbers, b: Numbers, lower: bool, log: bool) -> Numbers:
    """A tail of the beta distribution. Giving y = 1 − x keeps the digits of a small y."""
    large = (a > _LARGE_BETA) & (b > _LARGE_BETA)
    mirrored = (x, y, a, b) if lower else (y, x, b, a)
    p = mend(
        branch(large, _nearly_normal_beta, _beta_ratio, *mirrored), _nearly_gamma_beta, *mirrored
    )
    return _BETA.refine(p, large, (x, y, a, b), lower, log)


def log_beta_kernel(x: Numbers, y: Numbers, a: Numbers, b: Numbers) -> Numbers:
    """log(xᵃ yᵇ / B(a, b)), for shapes of any size."""
    return log_split(a, b, x, y) + np.log(a) + np.log(b) - np.log(a + b)


@dataclass(frozen=True)
class _Ratio:
    """A tail function, its continued fraction, and the test of where that converges."""

    tail: Function
    fraction: Function
    converges: Function

    def refine(
        self, p: Numbers, large: Numbers, arguments: tuple[Numbers, ...], lower: bool, log: bool
    ) -> Numbers:
        """A first value `p` of the tail in the form asked for, recomputed where it lacks digits."""

        def by_fraction(*arguments: Numbers) -> Numbers:
            return from_log(self.fraction(*arguments, lower), True, log)

        def by_other_tail(*arguments: Numbers) -> Numbers:
            other = self.tail(*arguments, not lower, False)
            return np.log1p(0 - other) if log else 1 - other

        value = np.log(p) if log else p
        if not smallest(p) >= _FAR:
            far = ((p < _TINY) | ((p < _FAR) & large)) & self.converges(*arguments, lower)
            value = amend(value, far, by_fraction, *arguments)
        if log or largest(large):
            value = amend(
                value, p > 0.9 if log else (p > 1 - _FAR) & large, by_other_tail, *arguments
            )
        return value


def _is_far_gamma(x: Numbers, a: Numbers, lower: bool) -> Numbers:
    return (x > 0) & (x < a) & (a < np.inf) if lower else (x > a + 1) & (x < np.inf) & (a > 0)


def _far_gamma(x: Numbers, a: Numbers, lower: bool) -> Numbers:
    """The log of a far tail: by Legendre's fraction above, and the limit of the beta's below."""
    gap = a - x

    def below(m: int) -> tuple[Numbers, Numbers]:
        first = m * (x / (a + (2 * m - 1))) if m else 0.0
        numerator = (a + (m - 1)) / (a + (2 * m - 1)) * first * x
        return numerator, m + first + (a + m) / (a + 2 * m + 1) * (gap + 1 + 2 * m)

    def above(m: int) -> tuple[Numbers, Numbers]:
        return m * (a - m), 2 * m + 1 - gap

    return log_poisson(a, x) + np.log(a) - np.log(_continued_fraction(below if lower else above))


def _beta_ratio(x: Numbers, y: Numbers, a: Numbers, b: Numbers) -> Numbers:
    """The lower tail, from x unless rounding it has lost the digits of y."""
    if smallest(y) > 0.03:
        return special.betainc(a, b, x)
    return branch(y > 0.03, lambda x, _, a, b: special.betainc(a, b, x), _from_above, x, y, a, b)


def _from_above(_: Numbers, y: Numbers, a: Numbers, b: Numbers) -> Numbers:
    p = 1 - special.betainc(b, a, y)
    return amend(p, p < 0.01, special.betaincc, b, a, y)  # which is ten times slower


def _nearly_gamma_beta(x: Numbers, y: Numbers, a: Numbers, b: Numbers) -> Numbers:
    """SciPy can fail if one shape is above 10¹⁵⁰. The gamma limit is then exact."""
    return np.where(a < b, special.gammainc(a, b * x), special.gammaincc(b, a * y))


def _nearly_normal_beta(x: Numbers, y: Numbers, a: Numbers, b: Numbers) -> Numbers:
    """The lower tail by Barndorff-Nielsen's r* (1986), with its correction expanded at the mean."""
    n, gap = a + b, a * y - b * x
    root = -np.sign(gap) * np.sqrt(2 * (deviance(a, n * x, gap) + deviance(b, n * y, -gap)))
    size = a / n * b
    third, fourth = (b - a) / n / np.sqrt(size), (1 - 3 * size / n) / size
    return special.ndtr(root * (1 + 2 * third * third / 9 - fourth / 4) + third / 3)


def _is_far_beta(x: Numbers, y: Numbers, a: Numbers, b: Numbers, lower: bool) -> Numbers:
    gap = (a + 1) * y - (b + 1) * x
    return (x > 0) & (y > 0) & (gap > 0 if lower else gap < 0)


def _far_beta(x: Numbers, y: Numbers, a: Numbers, b: Numbers, lower: bool) -> Numbers:
    """The log of a far tail, by the fraction of DiDonato and Morris (1992)."""
    if not lower:
        x, y, a, b = y, x, b, a
    gap = a * y - b * x

    def term(m: int) -> tuple[Numbers, Numbers]:
        first = m * ((b - m) * x / (a + (2 * m - 1))) if m else 0.0
        numerator = (a + (m - 1)) / (a + (2 * m - 1)) * first * ((a + b + (m - 1)) * x)
        return numerator, m + first + (a + m) / (a + 2 * m + 1) * (gap + 1 + m * (1 + y))

    return log_beta_kernel(x, y, a, b) - np.log(_continued_fraction(term))


def _continued_fraction(term: Function) -> Numbers:
    """b₀ + a₁/(b₁ + a₂/(b₂ + …)), where term(m) is (aₘ, bₘ), by the method of Lentz (1976)."""
    value = c = term(0)[1]
    d = 0.0
    for m in range(1, 200):
        a, b = term(m)
        c, d = b + a / c, 1 / (b + a * d)
        change = c * d
        value = value * change
        if not np.count_nonzero(abs(change - 1) > 1e-15):
            break
    return value


_GAMMA = _Ratio(gamma_tail, _far_gamma, _is_far_gamma)
_BETA = _Ratio(beta_tail, _far_beta, _is_far_beta)
