"""The beta distribution."""

import numpy as np
from scipy import special
from scipy.special import gammaln

from learnbayes._core.branching import where
from learnbayes._core.piecewise import amend, branch, largest, mend
from learnbayes._core.types import Numbers, Vector
from learnbayes.rbase.distributions.family import NON_NEGATIVE_OR_INFINITE, Family, refuse_ncp
from learnbayes.rbase.distributions.incomplete import beta_tail, log_beta_kernel
from learnbayes.rbase.distributions.saddlepoint import MODERATE, cancels
from learnbayes.rbase.distributions.smooth import is_long, smooth_quantile, smooth_tail
from learnbayes.rbase.distributions.tails import from_log, to_log_odds


def dbeta(x: Vector, shape1: Vector, shape2: Vector, ncp: float = 0, log: bool = False) -> Numbers:
    """Density of the beta distribution.

    R: ``dbeta``.

    Parameters
    ----------
    x : array_like
        Values.
    shape1 : array_like
        The shape a, so that the mean is a/(a + b).
    shape2 : array_like
        The shape b. A shape of 0 or ∞ gives the limiting point masses.
    ncp : float, optional
        Keeps R's place for the noncentrality, which must be 0.
    log : bool, default False
        Whether to return the log.

    Returns
    -------
    float or ndarray
        The density at `x`.

    Examples
    --------
    >>> round(lb.dbeta(0.3, 3, 7), 4)
    2.6683
    """
    refuse_ncp(ncp, "scipy.stats.ncf")
    return _BETA.d((x, shape1, shape2), log)


def pbeta(
    q: Vector,
    shape1: Vector,
    shape2: Vector,
    ncp: float = 0,
    lower_tail: bool = True,
    log_p: bool = False,
) -> Numbers:
    """Distribution function of the beta distribution.

    R: ``pbeta``.

    Parameters
    ----------
    q : array_like
        Values.
    shape1 : array_like
        The shape a, so that the mean is a/(a + b).
    shape2 : array_like
        The shape b. A shape of 0 or ∞ gives the limiting point masses.
    ncp : float, optional
        Keeps R's place for the noncentrality, which must be 0.
    lower_tail : bool, default True
        Whether to return P(X ≤ q) or P(X > q).
    log_p : bool, default False
        Whether to return the log.

    Returns
    -------
    float or ndarray
        The probability of the tail.

    Examples
    --------
    >>> round(lb.pbeta(0.3, 3, 7), 4)
    0.5372
    """
    refuse_ncp(ncp, "scipy.stats.ncf")
    return _BETA.p((q, shape1, shape2), lower_tail, log_p)


def qbeta(
    p: Vector,
    shape1: Vector,
    shape2: Vector,
    ncp: float = 0,
    lower_tail: bool = True,
    log_p: bool = False,
) -> Numbers:
    """Quantiles of the beta distribution.

    R: ``qbeta``.

    Parameters
    ----------
    p : array_like
        Probabilities.
    shape1 : array_like
        The shape a, so that the mean is a/(a + b).
    shape2 : array_like
        The shape b. A shape of 0 or ∞ gives the limiting point masses.
    ncp : float, optional
        Keeps R's place for the noncentrality, which must be 0.
    lower_tail : bool, default True
        Whether `p` is P(X ≤ x) or P(X > x).
    log_p : bool, default False
        Whether `p` is given as its log.

    Returns
    -------
    float or ndarray
        The x whose tail has probability `p`.

    Examples
    --------
    >>> round(lb.qbeta(0.9, 3, 7), 4)
    0.4901
    """
    refuse_ncp(ncp, "scipy.stats.ncf")
    return _BETA.q((p, shape1, shape2), lower_tail, log_p)


def _log_density(x: Numbers, a: Numbers, b: Numbers) -> Numbers:
    constant = gammaln(a + b) - gammaln(a) - gammaln(b)
    value = (a - 1) * np.log(x) + (b - 1) * np.log1p(-x) + constant
    if largest(a + b) > MODERATE:
        inexact = (a + b > MODERATE) & cancels(gammaln(a + b), value)
        value = amend(value, inexact, _by_kernel, x, a, b)
    return mend(value, _limit, x, a, b)


def _by_kernel(x: Numbers, a: Numbers, b: Numbers) -> Numbers:
    return log_beta_kernel(x, 1 - x, a, b) - np.log(x) - np.log1p(-x)


def _limit(x: Numbers, a: Numbers, b: Numbers) -> Numbers:
    """The log density at the ends, outside them, and for degenerate shapes."""
    own, other = where(x == 0, a, b), where(x == 0, b, a)
    at_end = np.where(own == 1, np.log(other), np.where(own < 1, np.inf, -np.inf))
    regular = np.where((x == 0) | (x == 1), at_end, -np.inf)
    low, high = _atoms(a, b)
    return np.where(_is_regular(a, b), regular, np.where((x == low) | (x == high), np.inf, -np.inf))


def _is_regular(a: Numbers, b: Numbers) -> Numbers:
    return (a > 0) & (b > 0) & (a + b < np.inf)


def _atoms(a: Numbers, b: Numbers) -> tuple[Numbers, Numbers]:
    """Two points with half of the mass each. They coincide unless both shapes are 0."""
    point = (1 + np.sign(np.nan_to_num(a - b))) / 2
    return np.where(a + b == 0, 0.0, point), np.where(a + b == 0, 1.0, point)


def _tail(x: Numbers, a: Numbers, b: Numbers, lower: bool, log: bool) -> Numbers:
    return branch(_is_regular(a, b), _regular_tail, _atomic_tail, x, a, b, lower, log)


def _regular_tail(x: Numbers, a: Numbers, b: Numbers, lower: bool, log: bool) -> Numbers:
    x = np.minimum(np.maximum(x, 0.0), 1.0)
    if is_long(x, a, b):
        return smooth_tail(odds_tail, x / (1 - x), a, b, lower=lower, log=log)
    return beta_tail(x, 1 - x, a, b, lower, log)


def _atomic_tail(x: Numbers, a: Numbers, b: Numbers, lower: bool, log: bool) -> Numbers:
    low, high = _atoms(a, b)
    return from_log(np.log(0.5 * (x >= low) + 0.5 * (x >= high)), lower, log)


def _quantile(p: Numbers, a: Numbers, b: Numbers, lower: bool, log: bool) -> Numbers:
    return branch(_is_regular(a, b), _regular_quantile, _atomic_quantile, p, a, b, lower, log)


def _regular_quantile(p: Numbers, a: Numbers, b: Numbers, lower: bool, log: bool) -> Numbers:
    odds = odds_quantile(p, a, b, lower, log)
    return mend(odds / (1 + odds), 1.0)


def _atomic_quantile(p: Numbers, a: Numbers, b: Numbers, lower: bool, log: bool) -> Numbers:
    low, high = _atoms(a, b)
    log_odds = to_log_odds(p, lower, log)
    return np.where(
        np.isinf(log_odds), log_odds > 0, low + (high - low) * (1 + np.sign(log_odds)) / 2
    )


def odds_tail(odds: Numbers, a: Numbers, b: Numbers, lower: bool, log: bool) -> Numbers:
    """A tail of X/(1 − X), a scale on which both ends of (0, 1) keep their digits."""
    return beta_tail(mend(odds / (1 + odds), 1.0), 1 / (1 + odds), a, b, lower, log)


def odds_quantile(p: Numbers, a: Numbers, b: Numbers, lower: bool, log: bool) -> Numbers:
    """The inverse of `odds_tail`."""
    return smooth_quantile(odds_tail, _guess, p, a, b, lower=lower, log=log)


def _guess(p: Numbers, a: Numbers, b: Numbers, lower: bool) -> Numbers:
    """SciPy's inverse can take seconds for a huge shape, so the search then starts at the mean."""
    return branch(a + b < 1e9, _inverse, lambda p, a, b, _: a / b + 0 * p, p, a, b, lower)


def _inverse(p: Numbers, a: Numbers, b: Numbers, lower: bool) -> Numbers:
    x = special.betaincinv(a, b, p) if lower else special.betaincinv(b, a, p)
    return x / (1 - x) if lower else (1 - x) / x


_BETA = Family(
    {"shape1": NON_NEGATIVE_OR_INFINITE, "shape2": NON_NEGATIVE_OR_INFINITE},
    _log_density,
    _tail,
    _quantile,
)
