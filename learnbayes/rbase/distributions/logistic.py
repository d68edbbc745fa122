"""The logistic distribution."""

import numpy as np

from learnbayes._core.domains import EXTENDED, POSITIVE_OR_INFINITE
from learnbayes._core.types import Numbers, Vector
from learnbayes.rbase.distributions.family import Family
from learnbayes.rbase.distributions.symmetric import standardise, unstandardise
from learnbayes.rbase.distributions.tails import from_log_odds, to_log_odds


def dlogis(x: Vector, location: Vector = 0, scale: Vector = 1, log: bool = False) -> Numbers:
    """Density of the logistic distribution.

    R: ``dlogis``.

    Parameters
    ----------
    x : array_like
        Values.
    location : array_like, default 0
        The median.
    scale : array_like, default 1
        The scale, above 0.
    log : bool, default False
        Whether to return the log.

    Returns
    -------
    float or ndarray
        The density at `x`.

    Examples
    --------
    >>> round(lb.dlogis(1, location=0, scale=2), 4)
    0.1175
    """
    return _LOGISTIC.d((x, location, scale), log)


def plogis(
    q: Vector, location: Vector = 0, scale: Vector = 1, lower_tail: bool = True, log_p: bool = False
) -> Numbers:
    """Distribution function of the logistic distribution.

    R: ``plogis``.

    Parameters
    ----------
    q : array_like
        Values.
    location : array_like, default 0
        The median.
    scale : array_like, default 1
        The scale, above 0.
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
    >>> round(lb.plogis(1, location=0, scale=2), 4)
    0.6225
    """
    return _LOGISTIC.p((q, location, scale), lower_tail, log_p)


def qlogis(
    p: Vector, location: Vector = 0, scale: Vector = 1, lower_tail: bool = True, log_p: bool = False
) -> Numbers:
    """Quantiles of the logistic distribution.

    R: ``qlogis``.

    Parameters
    ----------
    p : array_like
        Probabilities.
    location : array_like, default 0
        The median.
    scale : array_like, default 1
        The scale, above 0.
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
    >>> round(lb.qlogis(0.9, location=0, scale=2), 4)
    4.3944
    """
    return _LOGISTIC.q((p, location, scale), lower_tail, log_p)


def _log_density(x: Numbers, location: Numbers, scale: Numbers) -> Numbers:
    z = -abs(x - location) / scale
    return z - 2 * np.log1p(np.exp(z)) - np.log(scale)


def _tail(x: Numbers, location: Numbers, scale: Numbers, lower: bool, log: bool) -> Numbers:
    return from_log_odds(standardise(x, location, scale, lower), True, log)


def _quantile(p: Numbers, location: Numbers, scale: Numbers, lower: bool, log: bool) -> Numbers:
    return unstandardise(to_log_odds(p, True, log), location, scale, lower)


_LOGISTIC = Family(
    {"location": EXTENDED, "scale": POSITIVE_OR_INFINITE},
    _log_density,
    _tail,
    _quantile,
    closed_form=True,
)
