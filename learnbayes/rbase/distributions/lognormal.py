"""The log-normal distribution."""

import numpy as np

from learnbayes._core.domains import EXTENDED
from learnbayes._core.types import Numbers, Vector
from learnbayes.rbase.distributions.family import NON_NEGATIVE_OR_INFINITE, Family
from learnbayes.rbase.distributions.normal import NORMAL


def dlnorm(x: Vector, meanlog: Vector = 0, sdlog: Vector = 1, log: bool = False) -> Numbers:
    """Density of the log-normal distribution.

    R: ``dlnorm``.

    Parameters
    ----------
    x : array_like
        Values.
    meanlog : array_like, default 0
        The mean of log X.
    sdlog : array_like, default 1
        The standard deviation of log X; 0 gives a point mass.
    log : bool, default False
        Whether to return the log.

    Returns
    -------
    float or ndarray
        The density at `x`.

    Examples
    --------
    >>> round(lb.dlnorm(2, meanlog=1, sdlog=0.5), 4)
    0.3305
    """
    return _LOGNORMAL.d((x, meanlog, sdlog), log)


def plnorm(
    q: Vector, meanlog: Vector = 0, sdlog: Vector = 1, lower_tail: bool = True, log_p: bool = False
) -> Numbers:
    """Distribution function of the log-normal distribution.

    R: ``plnorm``.

    Parameters
    ----------
    q : array_like
        Values.
    meanlog : array_like, default 0
        The mean of log X.
    sdlog : array_like, default 1
        The standard deviation of log X; 0 gives a point mass.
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
    >>> round(lb.plnorm(2, meanlog=1, sdlog=0.5), 4)
    0.2697
    """
    return _LOGNORMAL.p((q, meanlog, sdlog), lower_tail, log_p)


def qlnorm(
    p: Vector, meanlog: Vector = 0, sdlog: Vector = 1, lower_tail: bool = True, log_p: bool = False
) -> Numbers:
    """Quantiles of the log-normal distribution.

    R: ``qlnorm``.

    Parameters
    ----------
    p : array_like
        Probabilities.
    meanlog : array_like, default 0
        The mean of log X.
    sdlog : array_like, default 1
        The standard deviation of log X; 0 gives a point mass.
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
    >>> round(lb.qlnorm(0.9, meanlog=1, sdlog=0.5), 4)
    5.1592
    """
    return _LOGNORMAL.q((p, meanlog, sdlog), lower_tail, log_p)


def _log_density(x: Numbers, meanlog: Numbers, sdlog: Numbers) -> Numbers:
    log_x = np.log(x)
    return NORMAL.log_density(log_x, meanlog, sdlog) - log_x


def _tail(x: Numbers, meanlog: Numbers, sdlog: Numbers, lower: bool, log: bool) -> Numbers:
    return NORMAL.tail(np.log(np.maximum(x, 0.0)), meanlog, sdlog, lower, log)


def _quantile(p: Numbers, meanlog: Numbers, sdlog: Numbers, lower: bool, log: bool) -> Numbers:
    return np.exp(NORMAL.quantile(p, meanlog, sdlog, lower, log))


_LOGNORMAL = Family(
    {"meanlog": EXTENDED, "sdlog": NON_NEGATIVE_OR_INFINITE},
    _log_density,
    _tail,
    _quantile,
    closed_form=True,
)
