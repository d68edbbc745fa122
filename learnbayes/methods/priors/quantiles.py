"""The normal prior and the beta prior that have two given quantiles."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import scipy
from scipy.special import betainc, betaincc, ndtri

from learnbayes._core.arguments import field, number
from learnbayes._core.domains import FINITE, OPEN_UNIT, Domain, check_representable
from learnbayes._core.results import Result, result
from learnbayes._core.types import Array, RList


class Quantile(NamedTuple):
    """The belief that the parameter lies below `x` with probability `p`."""

    p: float
    x: float


@result
class NormalPrior(Result):
    """A normal distribution, by its mean `mu` and standard deviation `sigma`."""

    mu: float
    sigma: float


def normal_select(quantile1: RList, quantile2: RList) -> NormalPrior:
    """Find the normal distribution with two given quantiles.

    R: ``normal.select``.

    Parameters
    ----------
    quantile1, quantile2 : dict
        Each says that the parameter is below ``x`` with probability ``p``.

    Returns
    -------
    NormalPrior
        The mean ``mu`` and standard deviation ``sigma``.

    Examples
    --------
    >>> prior = normal_select({"p": 0.5, "x": 100}, {"p": 0.95, "x": 120})
    >>> prior.mu, round(prior.sigma, 3)
    (100.0, 12.159)
    """
    first, second = two_quantiles(quantile1, quantile2, FINITE)
    # Each quantile is x = μ + σz, where z is the standard normal's quantile, `ndtri` of p.
    z1, z2 = float(ndtri(first.p)), float(ndtri(second.p))
    if z1 == z2:
        raise ValueError(f"the quantiles' p, {first.p!r} and {second.p!r}, must be further apart")
    sigma = (second.x - first.x) / (z2 - z1)
    mu = first.x - sigma * z1
    check_representable("give x in larger units", mu, sigma)
    return NormalPrior(mu, sigma)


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
    >>> beta_select({"p": 0.5, "x": 0.075}, {"p": 0.9, "x": 0.115})
    array([ 7.26, 85.77])
    """
    first, second = two_quantiles(quantile1, quantile2, OPEN_UNIT)
    # A beta(a, b) has the mean a/(a + b), and it narrows as the total a + b grows. For any total,
    # one mean meets the first quantile. So the search is for the total that also meets the second.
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
    """Solve the two equations to full precision, with one search inside another.

    For each b, one a meets the lower quantile. The larger b is, the more probability that beta
    distribution has below the upper quantile, so one b meets both.
    """
    lower, upper = sorted((first, second), key=lambda quantile: quantile.p)

    def a_for(b: float) -> float:
        return _positive_root(lambda a: -_excess(a, b, lower))

    b = _positive_root(lambda b: _excess(a_for(b), b, upper))
    return a_for(b), b


def _positive_root(rising: Callable[[float], float]) -> float:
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


def two_quantiles(quantile1: RList, quantile2: RList, support: Domain) -> tuple[Quantile, Quantile]:
    """Read two quantiles, which some continuous distribution on `support` must have."""
    first, second = (
        Quantile(
            number(field(quantile, "p", name), f"p of {name}", OPEN_UNIT),
            number(field(quantile, "x", name), f"x of {name}", support),
        )
        for quantile, name in ((quantile1, "quantile1"), (quantile2, "quantile2"))
    )
    low, high = sorted((first, second))
    if low.p == high.p or low.x >= high.x:
        raise ValueError(
            "the quantile with the larger p must have the larger x, but quantile1 has "
            f"p={first.p:g}, x={first.x:g} and quantile2 has p={second.p:g}, x={second.x:g}"
        )
    return first, second
