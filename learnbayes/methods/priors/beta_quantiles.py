"""The beta prior with two given quantiles.

A beta(a, b) has the mean a/(a + b), and is the narrower the larger its total a + b. For any total,
one mean meets the first quantile. So the search is for the total that also meets the second.
"""

import math
from collections.abc import Callable

import numpy as np
import scipy
from scipy.special import betainc, betaincc

from learnbayes._core.domains import OPEN_UNIT
from learnbayes._core.types import Array, RList
from learnbayes.methods.priors.quantiles import Quantile, two_quantiles


def beta_select(quantile1: RList, quantile2: RList) -> Array:
    """Find the beta distribution with two given quantiles.

    R: ``beta.select``.

    The shapes are R's, rounded to two decimals, whenever those miss each probability p by at most
    min(0.005, p/10, (1 − p)/10). Otherwise they are the exact solution.

    Parameters
    ----------
    quantile1, quantile2 : dict
        Each says that the proportion is below ``x`` with probability ``p``.

    Returns
    -------
    ndarray
        The shapes (a, b).

    Examples
    --------
    >>> lb.beta_select({"p": 0.5, "x": 0.075}, {"p": 0.9, "x": 0.115})
    array([ 7.26, 85.77])
    """
    first, second = two_quantiles(quantile1, quantile2, OPEN_UNIT)
    a, b = _interpolated_shapes(first, second)
    if not _close_enough(a, b, first, second):
        a, b = _exact_shapes(first, second)
    if not _close_enough(a, b, first, second):
        raise ValueError(
            f"no beta distribution within double precision has {first} and {second}; "
            "move the quantiles further apart"
        )
    return np.array([a, b])


def _interpolated_shapes(first: Quantile, second: Quantile) -> tuple[float, float]:
    """R's answer: try 100 totals, interpolate between them, and round. NaN if none is near."""
    log_totals = np.linspace(-3, 8, 100)
    a, b = _shapes_that_meet(first, np.exp(log_totals))
    below = betainc(a, b, second.x)  # betainc is the beta distribution function, P(X ≤ x)
    usable = (below > 0) & (below < 1)
    if not usable.any():
        return math.nan, math.nan
    # Interpolation needs rising probabilities, so sort them, and average the totals of any ties.
    rising, group = np.unique(below[usable], return_inverse=True)
    log_totals = np.bincount(group, log_totals[usable]) / np.bincount(group)  # sums over counts
    log_total = np.interp([second.p], rising, log_totals, left=np.nan, right=np.nan)
    a, b = _shapes_that_meet(first, np.exp(log_total))
    return round(a.item(), 2), round(b.item(), 2)


def _shapes_that_meet(quantile: Quantile, totals: Array) -> tuple[Array, Array]:
    """For each total, bisect (0, 1) for a mean that meets the quantile to R's 0.0001."""
    means = np.full(len(totals), 0.5)
    for step in 0.5 ** np.arange(2, 54):
        excess = betainc(totals * means, totals * (1 - means), quantile.x) - quantile.p
        missing = abs(excess) >= 1e-4
        if not missing.any():
            break
        means += missing * np.sign(excess) * step  # too much below x calls for a larger mean
    return totals * means, totals * (1 - means)


def _close_enough(a: float, b: float, *quantiles: Quantile) -> bool:
    """Whether beta(a, b) exists, and misses no quantile by more than `beta_select` allows."""
    allowed = {q: min(0.005, 0.1 * q.p, 0.1 * (1 - q.p)) for q in quantiles}
    return a > 0 and b > 0 and all(abs(_excess(a, b, q)) <= allowed[q] for q in quantiles)


def _excess(a: float, b: float, quantile: Quantile) -> float:
    """P(X ≤ x) − p under beta(a, b), from the smaller tail. `betaincc` is P(X > x)."""
    p, x = quantile
    return float(betainc(a, b, x) - p if p <= 0.5 else (1 - p) - betaincc(a, b, x))


def _exact_shapes(first: Quantile, second: Quantile) -> tuple[float, float]:
    """Solve for b rather than the total.

    Each b has one a that meets the lower quantile; a larger b then puts more below the upper.
    """
    lower, upper = sorted((first, second), key=lambda quantile: quantile.p)

    def a_for(b: float) -> float:
        return _solve(lambda a: -_excess(a, b, lower))

    b = _solve(lambda b: _excess(a_for(b), b, upper))
    return a_for(b), b


def _solve(rising: Callable[[float], float]) -> float:
    """The positive number at which an increasing function is 0, or NaN."""

    def on_log_scale(t: float) -> float:
        return rising(math.exp(t))

    # Step away from 1, ever further, until the sign changes. Then close in by Brent's method.
    inner = 0.0
    direction = -1 if on_log_scale(inner) > 0 else 1
    for outer in direction * np.geomspace(2, 708, 12):  # e⁷⁰⁸ is near the largest float
        beyond = direction * on_log_scale(outer)
        if beyond >= 0:
            try:
                return math.exp(scipy.optimize.brentq(on_log_scale, inner, outer, xtol=1e-15))
            except (ValueError, RuntimeError):  # shapes too large to evaluate
                break
        if math.isnan(beyond):
            break
        inner = outer
    return math.nan
