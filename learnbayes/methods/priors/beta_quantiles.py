"""The beta prior with two given quantiles."""

import math
from collections.abc import Callable

import numpy as np
import scipy
from scipy.special import betainc, betaincc

from learnbayes._core.branching import everywhere
from learnbayes._core.domains import OPEN_UNIT
from learnbayes._core.types import Array, Numbers, RList
from learnbayes.methods.priors.quantiles import Quantile, two_quantiles

# R tries these values of log(a + b), and meets the first quantile to this tolerance.
_LOG_TOTALS = np.linspace(-3, 8, 100)
_TOLERANCE = 1e-4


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
    quantiles = two_quantiles(quantile1, quantile2, OPEN_UNIT)
    for solve in (_search_grid, _solve_exactly):
        a, b = solve(*quantiles)
        if a > 0 and b > 0 and all(_meets(a, b, quantile) for quantile in quantiles):
            return np.array([a, b])
    raise ValueError(
        f"no beta distribution within double precision has {quantiles[0]} and {quantiles[1]}; "
        "move the quantiles further apart"
    )


def _meets(a: float, b: float, quantile: Quantile) -> bool:
    return abs(_excess(a, b, quantile)) <= min(0.005, 0.1 * quantile.p, 0.1 * (1 - quantile.p))


def _excess(a: float, b: float, quantile: Quantile) -> float:
    """P(X ≤ x) − p, from the tail that keeps its digits."""
    p, x = quantile
    return float(betainc(a, b, x) - p if p <= 0.5 else (1 - p) - betaincc(a, b, x))


def _search_grid(first: Quantile, second: Quantile) -> tuple[float, float]:
    """Meet the first quantile at each total a + b, and interpolate the total for the second."""
    totals = np.exp(_LOG_TOTALS)
    means = _find_means(totals, *first)
    below = betainc(totals * means, totals * (1 - means), second.x)
    usable = (below > 0) & (below < 1)
    if not usable.any():
        return math.nan, math.nan
    levels, level = np.unique(below[usable], return_inverse=True)
    log_totals = np.bincount(level, _LOG_TOTALS[usable]) / np.bincount(level)  # ties are averaged
    total = math.exp(np.interp(second.p, levels, log_totals, left=np.nan, right=np.nan))
    mean = float(_find_means(total, *first))
    return round(total * mean, 2), round(total * (1 - mean), 2)


def _find_means(totals: Numbers, p: float, x: float) -> Numbers:
    """For each total, bisect (0, 1) for a mean that puts probability p below x."""
    means: Numbers = 0.5
    for halving in range(2, 54):
        excess = betainc(totals * means, totals * (1 - means), x) - p
        if everywhere(abs(excess) < _TOLERANCE):
            break
        means = means + (abs(excess) >= _TOLERANCE) * np.sign(excess) * 0.5**halving
    return means


def _solve_exactly(first: Quantile, second: Quantile) -> tuple[float, float]:
    """Each b has one a that meets the lower quantile; a larger b then puts more below the upper."""
    lower, upper = sorted((first, second))

    def a_for(b: float) -> float:
        return _positive_root(lambda a: -_excess(a, b, lower))

    b = _positive_root(lambda b: _excess(a_for(b), b, upper))
    return a_for(b), b


def _positive_root(rising: Callable[[float], float]) -> float:
    """The root of an increasing function of a positive number, or NaN."""

    def on_log_scale(t: float) -> float:
        return rising(math.exp(t))

    inner = 0.0
    direction = -1 if on_log_scale(inner) > 0 else 1
    for outer in direction * np.geomspace(2, 708, 12):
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
