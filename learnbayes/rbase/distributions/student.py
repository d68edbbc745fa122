"""Student's t distribution."""

import math

import numpy as np

from learnbayes._core.branching import where
from learnbayes._core.domains import POSITIVE_OR_INFINITE
from learnbayes._core.logspace import LOG_2, log1m_exp, log_rising
from learnbayes._core.piecewise import amend, largest
from learnbayes._core.types import Numbers, Vector
from learnbayes.rbase.distributions.beta import odds_quantile, odds_tail
from learnbayes.rbase.distributions.family import Family, refuse_ncp
from learnbayes.rbase.distributions.smooth import smooth_tail
from learnbayes.rbase.distributions.symmetric import log1p_square
from learnbayes.rbase.distributions.tails import from_log

# From here up, the distribution is the normal one to every digit.
_NORMAL_DF = 1e40
# Beyond this x/√df the tail is a pure power, which serves where x² would overflow.
_POWER_LAW = 1e100


def dt(x: Vector, df: Vector, ncp: float | None = None, log: bool = False) -> Numbers:
    """Density of the t distribution.

    R: ``dt``.

    Parameters
    ----------
    x : array_like
        Values.
    df : array_like
        The degrees of freedom, above 0; ∞ gives the normal distribution.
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
    >>> round(lb.dt(2, df=4), 4)
    0.0663
    """
    refuse_ncp(ncp, "scipy.stats.nct")
    return _STUDENT.d((x, df), log)


def pt(
    q: Vector, df: Vector, ncp: float | None = None, lower_tail: bool = True, log_p: bool = False
) -> Numbers:
    """Distribution function of the t distribution.

    R: ``pt``.

    Parameters
    ----------
    q : array_like
        Values.
    df : array_like
        The degrees of freedom, above 0; ∞ gives the normal distribution.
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
    >>> round(lb.pt(2, df=4), 4)
    0.9419
    """
    refuse_ncp(ncp, "scipy.stats.nct")
    return _STUDENT.p((q, df), lower_tail, log_p)


def qt(
    p: Vector, df: Vector, ncp: float | None = None, lower_tail: bool = True, log_p: bool = False
) -> Numbers:
    """Quantiles of the t distribution.

    R: ``qt``.

    Parameters
    ----------
    p : array_like
        Probabilities.
    df : array_like
        The degrees of freedom, above 0; ∞ gives the normal distribution.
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
    >>> round(lb.qt(0.975, df=4), 4)
    2.7764
    """
    refuse_ncp(ncp, "scipy.stats.nct")
    return _STUDENT.q((p, df), lower_tail, log_p)


def _log_constant(df: Numbers) -> Numbers:
    return log_rising(df / 2, 0.5) - np.log(math.pi * df) / 2


def _log_density(x: Numbers, df: Numbers) -> Numbers:
    return _log_constant(df) - (df + 1) / 2 * log1p_square(x, np.sqrt(df))


def _tail(x: Numbers, df: Numbers, lower: bool, log: bool) -> Numbers:
    """By way of X²/df, the odds of a beta(½, df/2) variable."""
    both = smooth_tail(odds_tail, x * x / df, 0.5, df / 2, lower=False, log=log)
    smaller = both - LOG_2 if log else both / 2
    smaller = amend(smaller, abs(x) > _POWER_LAW * np.sqrt(df), _power_tail, abs(x), df, log)
    larger = log1m_exp(smaller) if log else 1 - smaller
    return where((x < 0) == lower, smaller, larger)


def _power_tail(x: Numbers, df: Numbers, log: bool) -> Numbers:
    return from_log(_log_constant(df) + (df - 1) / 2 * np.log(df) - df * np.log(x), True, log)


def _quantile(p: Numbers, df: Numbers, lower: bool, log: bool) -> Numbers:
    log_both = LOG_2 + np.minimum(p, log1m_exp(p)) if log else np.log(2 * np.minimum(p, 1 - p))
    x = np.sqrt(df * odds_quantile(np.minimum(log_both, 0.0), 0.5, df / 2, False, True))
    x = amend(x, x > _POWER_LAW * np.sqrt(df), _power_quantile, log_both - LOG_2, df)
    return where((p < (-LOG_2 if log else 0.5)) == lower, 0 - x, x)


def _power_quantile(log_p: Numbers, df: Numbers) -> Numbers:
    return np.exp((_power_tail(1.0, df, True) - log_p) / df)


_STUDENT = Family(
    {"df": POSITIVE_OR_INFINITE},
    _log_density,
    _tail,
    _quantile,
    convert=lambda df: (df if largest(df) < _NORMAL_DF else np.minimum(df, _NORMAL_DF),),
)
