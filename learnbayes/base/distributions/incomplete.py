"""The incomplete gamma and beta ratios, on which most distribution functions rest.

SciPy computes them except far out in a tail, where it underflows or its series stop short. There
a continued fraction converges in a few terms, and its leading factor can be kept as a log.
"""

import numpy as np
from scipy import special

from learnbayes._core.types import Function, Numbers
from learnbayes.base.distributions.piecewise import amend, branch, largest, smallest
from learnbayes.base.distributions.saddlepoint import deviance, log_poisson, log_split
from learnbayes.base.distributions.tails import from_log

# Below this, SciPy's intermediate results start to underflow.
_TINY = 1e-200
# Shapes above which SciPy loses digits.
_LARGE_GAMMA, _LARGE_BETA = 1e5, 1e10
# The probability of a tail that starts four standard deviations out.
_FAR = 3e-5


def gamma_tail(x: Numbers, a: Numbers, lower: bool, log: bool) -> Numbers:
    """A tail of the gamma distribution with shape a and scale 1, for x ≥ 0."""
    p = special.gammainc(a, x) if lower else special.gammaincc(a, x)
    return _refine(p, gamma_tail, _far_gamma, _is_far_gamma, a, _LARGE_GAMMA, (x, a), lower, log)


def beta_tail(x: Numbers, y: Numbers, a: Numbers, b: Numbers, lower: bool, log: bool) -> Numbers:
    """A tail of the beta distribution. Giving y = 1 − x keeps the digits of a small y."""
    p = _beta_ratio(x, y, a, b) if lower else _beta_ratio(y, x, b, a)
    size = a / (1 + a / b)
    if largest(size) > _LARGE_BETA:
        p = amend(p, size > _LARGE_BETA, _nearly_normal_beta, x, y, a, b, lower)
    arguments = x, y, a, b
    return _refine(p, beta_tail, _far_beta, _is_far_beta, size, _LARGE_BETA, arguments, lower, log)


def _refine(
    p: Numbers,
    tail: Function,
    fraction: Function,
    converges: Function,
    size: Numbers,
    large: float,
    arguments: tuple[Numbers, ...],
    lower: bool,
    log: bool,
) -> Numbers:
    """SciPy's value `p` of a tail in the form asked for, recomputed where it lacks digits."""
    value = np.log(p) if log else p
    if smallest(p) < _FAR:
        far = ((p < _TINY) | ((p < _FAR) & (size > large))) & converges(*arguments, lower)
        value = amend(value, far, lambda *a: from_log(fraction(*a, lower), True, log), *arguments)
    if log:
        return amend(
            value, p > 0.9, lambda *a: np.log1p(0 - tail(*a, not lower, False)), *arguments
        )
    if largest(size) > large:
        near_one = (p > 1 - _FAR) & (size > large)
        return amend(value, near_one, lambda *a: 1 - tail(*a, not lower, False), *arguments)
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


def _nearly_normal_beta(x: Numbers, y: Numbers, a: Numbers, b: Numbers, lower: bool) -> Numbers:
    """For two huge shapes the signed root of the deviance is normal, but for a small shift."""
    n, gap = a + b, a * y - b * x
    root = -np.sign(gap) * np.sqrt(2 * (deviance(a, n * x, gap) + deviance(b, n * y, -gap)))
    z = root + (b - a) / n / (3 * np.sqrt(a / n * b))
    return special.ndtr(z if lower else -z)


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


def log_beta_kernel(x: Numbers, y: Numbers, a: Numbers, b: Numbers) -> Numbers:
    """log(xᵃ yᵇ / B(a, b)), for shapes of any size."""
    return log_split(a, b, x, y) + np.log(a) + np.log(b) - np.log(a + b)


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
