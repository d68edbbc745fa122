"""The normal distribution."""

import math

import numpy as np
from scipy import special

from learnbayes._core.domains import EXTENDED
from learnbayes._core.logspace import LOG_2PI
from learnbayes._core.piecewise import amend, smallest
from learnbayes._core.types import Numbers, Vector
from learnbayes.rbase.distributions.family import NON_NEGATIVE_OR_INFINITE, Family
from learnbayes.rbase.distributions.symmetric import standardise, unstandardise

_ROOT_2, _PEAK, _LOG_PEAK = math.sqrt(2), 1 / math.sqrt(2 * math.pi), -LOG_2PI / 2


def dnorm(x: Vector, mean: Vector = 0, sd: Vector = 1, log: bool = False) -> Numbers:
    """Density of the normal distribution.

    R: ``dnorm``.

    Parameters
    ----------
    x : array_like
        Values.
    mean : array_like, default 0
        The mean.
    sd : array_like, default 1
        The standard deviation; 0 gives a point mass.
    log : bool, default False
        Whether to return the log.

    Returns
    -------
    float or ndarray
        The density at `x`.

    Examples
    --------
    >>> round(lb.dnorm(110, mean=100, sd=15), 4)
    0.0213
    """
    return NORMAL.d((x, mean, sd), log)


def pnorm(
    q: Vector, mean: Vector = 0, sd: Vector = 1, lower_tail: bool = True, log_p: bool = False
) -> Numbers:
    """Distribution function of the normal distribution.

    R: ``pnorm``.

    Parameters
    ----------
    q : array_like
        Values.
    mean : array_like, default 0
        The mean.
    sd : array_like, default 1
        The standard deviation; 0 gives a point mass.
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
    >>> round(lb.pnorm(110, mean=100, sd=15), 4)
    0.7475
    """
    return NORMAL.p((q, mean, sd), lower_tail, log_p)


def qnorm(
    p: Vector, mean: Vector = 0, sd: Vector = 1, lower_tail: bool = True, log_p: bool = False
) -> Numbers:
    """Quantiles of the normal distribution.

    R: ``qnorm``.

    Parameters
    ----------
    p : array_like
        Probabilities.
    mean : array_like, default 0
        The mean.
    sd : array_like, default 1
        The standard deviation; 0 gives a point mass.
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
    >>> round(lb.qnorm(0.975, mean=100, sd=15), 4)
    129.3995
    """
    return NORMAL.q((p, mean, sd), lower_tail, log_p)


def _log_density(x: Numbers, mean: Numbers, sd: Numbers) -> Numbers:
    z = (x - mean) / (_ROOT_2 * sd)
    value = (_LOG_PEAK - np.log(sd)) - z * z
    return value if smallest(sd) > 0 else amend(value, (sd == 0) & (x == mean), np.inf)


def _density(x: Numbers, mean: Numbers, sd: Numbers) -> Numbers:
    """Rounded as in R: on a grid about the mean, the last digit decides what `sample` picks."""
    if smallest(sd) < 1e-10:  # the exponential might underflow although the density does not
        return np.exp(_log_density(x, mean, sd))
    z = (x - mean) / sd
    return _PEAK * np.exp(-0.5 * z * z) / sd


def _tail(x: Numbers, mean: Numbers, sd: Numbers, lower: bool, log: bool) -> Numbers:
    z = standardise(x, mean, sd, lower)
    return special.log_ndtr(z) if log else special.ndtr(z)


def _quantile(p: Numbers, mean: Numbers, sd: Numbers, lower: bool, log: bool) -> Numbers:
    return unstandardise(special.ndtri_exp(p) if log else special.ndtri(p), mean, sd, lower)


NORMAL = Family(
    {"mean": EXTENDED, "sd": NON_NEGATIVE_OR_INFINITE},
    _log_density,
    _tail,
    _quantile,
    _density,
    closed_form=True,
)
