"""The incomplete gamma and beta ratios, on which most distribution functions rest.

`ordinary_tails` computes them except far out in a tail, where SciPy underflows or its series stop
short. There a continued fraction converges in a few terms, and its factor can be kept as a log.
"""

from collections.abc import Callable
from math import inf

from learnbayes._core.elementwise import anywhere, elementwise
from learnbayes._core.maths import copysign, exp, ln, log1p, ndtr, sqrt
from learnbayes.compiling.registry import compilable
from learnbayes.rbase.distributions.ordinary_tails import ordinary_beta_tail, ordinary_gamma_tail
from learnbayes.rbase.distributions.saddlepoint import half_deviance, log_beta_kernel, log_poisson
from learnbayes.rbase.distributions.tails import certain, from_log

# Below this, SciPy's intermediate results start to underflow.
_TINY = 1e-200
# Shapes above which SciPy loses digits, and one above which it can fail.
_LARGE_GAMMA, _LARGE_BETA, _HUGE_BETA = 1e5, 1e7, 1e150


@elementwise
def gamma_tail(x: float, a: float, lower: bool, log: bool) -> float:
    """A tail of the gamma distribution with shape a and scale 1."""
    if not (0 < x < inf and 0 < a < inf):
        return certain(x == inf or (x > 0 and a == 0), lower, log)
    p = _gamma_ratio(x, a, lower)
    if not log:
        return p
    if p > 0.9:  # the other tail holds the digits
        return log1p(0 - _gamma_ratio(x, a, not lower))
    return _log_far_gamma(x, a) if p < _TINY and (lower or x > a + 1) else ln(p)


@elementwise
def beta_tail(x: float, y: float, a: float, b: float, lower: bool, log: bool) -> float:
    """A tail of the beta distribution. Giving y = 1 − x keeps the digits of a small y."""
    if not (x > 0 and y > 0):
        return certain(x > 0, lower, log)
    if not lower:
        x, y, a, b = y, x, b, a
    p = _beta_ratio(x, y, a, b)
    if not log:
        return p
    if p > 0.9:
        return log1p(0 - _beta_ratio(y, x, b, a))
    return _log_far_beta(x, y, a, b) if p < _TINY and (a + 1) * y > (b + 1) * x else ln(p)


@compilable
def _gamma_ratio(x: float, a: float, lower: bool) -> float:
    if a > _LARGE_GAMMA and abs(x - a) > 4 * sqrt(a):
        return from_log(_log_far_gamma(x, a), (x < a) == lower, False)
    return ordinary_gamma_tail(x, a, lower)


@compilable
def _beta_ratio(x: float, y: float, a: float, b: float) -> float:
    """The lower tail."""
    if a > _LARGE_BETA and b > _LARGE_BETA:
        return _nearly_normal_beta(x, y, a, b)
    if a + b > _HUGE_BETA:  # the gamma limit is then exact
        return _gamma_ratio(b * x, a, True) if a < b else _gamma_ratio(a * y, b, False)
    p = ordinary_beta_tail(x, y, a, b)
    return exp(_log_far_beta(x, y, a, b)) if p < _TINY and (a + 1) * y > (b + 1) * x else p


@compilable
def _nearly_normal_beta(x: float, y: float, a: float, b: float) -> float:
    """The lower tail by Barndorff-Nielsen's r* (1986), with its correction expanded at the mean."""
    n, gap = a + b, a * y - b * x
    size = a / n * b
    if gap > 4 * sqrt(size):
        return exp(_log_far_beta(x, y, a, b))
    if gap < -4 * sqrt(size):
        return 1 - exp(_log_far_beta(y, x, b, a))
    r = copysign(sqrt(2 * (half_deviance(a, n * x, gap) + half_deviance(b, n * y, -gap))), -gap)
    third, fourth = (b - a) / n / sqrt(size), (1 - 3 * size / n) / size
    return ndtr(r * (1 + 2 * third * third / 9 - fourth / 4) + third / 3)


@elementwise
def _log_far_beta(x: float, y: float, a: float, b: float) -> float:
    """The log of a far lower tail."""
    return log_beta_kernel(x, y, a, b) - ln(_continued_fraction(_lower_term, x, y, a, b * x))


@elementwise
def _log_far_gamma(x: float, a: float) -> float:
    """The log of the far tail on x's side of the mean."""
    if x < a:  # the limit of the beta's fraction as b grows
        fraction = _continued_fraction(_lower_term, 0.0, 1.0, a, x)
    else:
        fraction = _continued_fraction(_upper_term, x, a)
    return log_poisson(a, x) + ln(a) - ln(fraction)


@compilable
def _lower_term(m: int, x: float, y: float, a: float, bx: float) -> tuple[float, float]:
    """The fraction of DiDonato and Morris (1992) for the beta."""
    first = m * ((bx - m * x) / (a + (2 * m - 1))) if m else 0.0
    numerator = (a + (m - 1)) / (a + (2 * m - 1)) * first * ((a + (m - 1)) * x + bx) if m else 0.0
    return numerator, m + first + (a + m) / (a + 2 * m + 1) * (a * y - bx + 1 + m * (1 + y))


@compilable
def _upper_term(m: int, x: float, a: float) -> tuple[float, float]:
    """Legendre's fraction for the gamma."""
    return m * (a - m), 2 * m + 1 + (x - a)


@compilable
def _continued_fraction(term: Callable[..., tuple[float, float]], *args: float) -> float:
    """b₀ + a₁/(b₁ + a₂/(b₂ + …)), where term(m, *args) is (aₘ, bₘ), by Lentz's method (1976)."""
    value = c = term(0, *args)[1]
    d = 0.0
    for m in range(1, 200):
        a, b = term(m, *args)
        c, d = b + a / c, 1 / (b + a * d)
        value = value * (c * d)
        if not anywhere(abs(c * d - 1) > 1e-15):
            break
    return value
