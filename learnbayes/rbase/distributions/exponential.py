"""The exponential distribution."""

import numpy as np

from learnbayes._core.branching import where
from learnbayes._core.domains import NON_NEGATIVE
from learnbayes._core.piecewise import amend, mend, smallest
from learnbayes._core.types import Numbers, Vector
from learnbayes.rbase.distributions.family import Family
from learnbayes.rbase.distributions.tails import from_log, to_log


def dexp(x: Vector, rate: Vector = 1, log: bool = False) -> Numbers:
    """Density of the exponential distribution.

    R: ``dexp``.

    Parameters
    ----------
    x : array_like
        Values.
    rate : array_like, default 1
        The reciprocal of the mean.
    log : bool, default False
        Whether to return the log.

    Returns
    -------
    float or ndarray
        The density at `x`.

    Examples
    --------
    >>> round(lb.dexp(2, rate=0.5), 4)
    0.1839
    """
    return _EXPONENTIAL.d((x, rate), log)


def pexp(q: Vector, rate: Vector = 1, lower_tail: bool = True, log_p: bool = False) -> Numbers:
    """Distribution function of the exponential distribution.

    R: ``pexp``.

    Parameters
    ----------
    q : array_like
        Values.
    rate : array_like, default 1
        The reciprocal of the mean.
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
    >>> round(lb.pexp(2, rate=0.5), 4)
    0.6321
    """
    return _EXPONENTIAL.p((q, rate), lower_tail, log_p)


def qexp(p: Vector, rate: Vector = 1, lower_tail: bool = True, log_p: bool = False) -> Numbers:
    """Quantiles of the exponential distribution.

    R: ``qexp``.

    Parameters
    ----------
    p : array_like
        Probabilities.
    rate : array_like, default 1
        The reciprocal of the mean.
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
    >>> round(lb.qexp(0.9, rate=0.5), 4)
    4.6052
    """
    return _EXPONENTIAL.q((p, rate), lower_tail, log_p)


def _log_density(x: Numbers, rate: Numbers) -> Numbers:
    value = np.log(rate) - rate * x
    return value if smallest(x) >= 0 else amend(value, x < 0, -np.inf)


def _tail(x: Numbers, rate: Numbers, lower: bool, log: bool) -> Numbers:
    log_upper = mend(0 - rate * np.maximum(x, 0.0), lambda x: where(x > 0, -np.inf, 0.0), x)
    return from_log(log_upper, not lower, log)


def _quantile(p: Numbers, rate: Numbers, lower: bool, log: bool) -> Numbers:
    return mend(0 - to_log(p, not lower, log) / rate, 0.0)


_EXPONENTIAL = Family({"rate": NON_NEGATIVE}, _log_density, _tail, _quantile, closed_form=True)
