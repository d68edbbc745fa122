"""Poisson and binomial log probabilities, for counts of any size that need not be whole.

For large counts the textbook formulas subtract huge log gammas, and lose their digits. The
saddle-point form of Loader (2000) then takes over.
"""

from math import inf

from learnbayes._core.elementwise import each, elementwise
from learnbayes._core.logspace import log_factorial
from learnbayes._core.maths import LOG_2PI, gammaln, log, log1p, xlogy
from learnbayes.compiling.registry import compilable

#: Up to this count, log gammas are small enough to leave an error of about 10⁻¹².
MODERATE = 1000.0


@elementwise
def log_poisson(x: float, mean: float) -> float:
    """log(meanˣ exp(−mean) / x!) for x ≥ 0."""
    if each(mean == 0) or each(mean == inf):
        return 0.0 if x == 0 and mean == 0 else -inf
    if each(x <= MODERATE):
        return x * log(mean) - mean - log_factorial(x)
    return -half_deviance(x, mean, x - mean) - _log_factorial_excess(x) if x < inf else -inf


@elementwise
def log_binomial(x: float, y: float, p: float, q: float) -> float:
    """log(C(x + y, x) pˣ qʸ), for x successes and y failures.

    Giving y as well as x, and q = 1 − p as well as p, keeps the digits of whichever is small.
    The brackets make a fair coin's probabilities tie exactly, which `discint` and `sample` see.
    """
    n = x + y
    if each(n > MODERATE) and x > 0 and y > 0 and p > 0 and q > 0:
        gap = x * q - y * p
        excess = _log_factorial_excess(n) - (_log_factorial_excess(x) + _log_factorial_excess(y))
        return excess - (half_deviance(x, n * p, gap) + half_deviance(y, n * q, -gap))
    log_ways = log_factorial(n) - (log_factorial(x) + log_factorial(y))
    if each(p * q < 1e-305):  # 0 log 0 is 0, and the ratios below would overflow
        return log_ways + (xlogy(x, p) - y * p if p < q else xlogy(y, q) - x * q)
    return log_ways - (x * log1p(q / p) + y * log1p(p / q))  # as 1/p = 1 + q/p


@elementwise
def log_beta_kernel(x: float, y: float, a: float, b: float) -> float:
    """log(xᵃ yᵇ / B(a, b)), for shapes of any size."""
    return log_binomial(a, b, x, y) + (log(a) + log(b) - log(a + b))


@elementwise
def half_deviance(x: float, mean: float, gap: float) -> float:
    """x·log(x/mean) − gap, where gap = x − mean."""
    if abs(gap) >= 0.1 * x + 0.1 * mean:
        return x * log_ratio(x, mean) - gap
    # The series of log(x/mean) = 2 artanh v, whose first term cancels most of the gap.
    v = gap / x / (1 + mean / x)
    square, series = v * v, 0.0
    for odd in range(15, 1, -2):
        series = (series + 2 / odd) * square
    return v * (gap + x * series)


@compilable
def log_ratio(x: float, y: float) -> float:
    """log(x/y), even where the ratio would overflow or underflow."""
    value = log(x / y)
    return log(x) - log(y) if each(abs(value) > 700) else value


@elementwise
def _log_factorial_excess(x: float) -> float:
    """log x! − (x log x − x), by Stirling's series for a large x."""
    if x <= 30:
        return gammaln(x + 1) - x * log(x) + x
    r = 1 / x
    s = r * r
    return (LOG_2PI + log(x)) / 2 + r * (1 / 12 - s * (1 / 360 - s * (1 / 1260 - s / 1680)))
