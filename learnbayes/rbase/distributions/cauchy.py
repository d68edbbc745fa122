"""The Cauchy distribution."""

import math

import numpy as np

from learnbayes._core.branching import where
from learnbayes._core.domains import EXTENDED, POSITIVE_OR_INFINITE
from learnbayes._core.types import Numbers, Vector
from learnbayes.rbase.distributions.family import Family
from learnbayes.rbase.distributions.symmetric import log1p_square, standardise, unstandardise


def dcauchy(x: Vector, location: Vector = 0, scale: Vector = 1, log: bool = False) -> Numbers:
    """Density of the Cauchy distribution.

    R: ``dcauchy``.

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
    >>> round(lb.dcauchy(1, location=0, scale=2), 4)
    0.1273
    """
    return _CAUCHY.d((x, location, scale), log)


def pcauchy(
    q: Vector, location: Vector = 0, scale: Vector = 1, lower_tail: bool = True, log_p: bool = False
) -> Numbers:
    """Distribution function of the Cauchy distribution.

    R: ``pcauchy``.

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
    >>> round(lb.pcauchy(1, location=0, scale=2), 4)
    0.6476
    """
    return _CAUCHY.p((q, location, scale), lower_tail, log_p)


def qcauchy(
    p: Vector, location: Vector = 0, scale: Vector = 1, lower_tail: bool = True, log_p: bool = False
) -> Numbers:
    """Quantiles of the Cauchy distribution.

    R: ``qcauchy``.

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
    >>> round(lb.qcauchy(0.9, location=0, scale=2), 4)
    6.1554
    """
    return _CAUCHY.q((p, location, scale), lower_tail, log_p)


def _log_density(x: Numbers, location: Numbers, scale: Numbers) -> Numbers:
    return -np.log(math.pi * scale) - log1p_square(x - location, scale)


def _tail(x: Numbers, location: Numbers, scale: Numbers, lower: bool, log: bool) -> Numbers:
    z = standardise(x, location, scale, lower)
    if not log:
        return np.arctan2(1.0, -z) / math.pi  # ½ + arctan(z)/π would cancel
    smaller = np.arctan2(1.0, abs(z)) / math.pi
    return where(z < 0, np.log(smaller), np.log1p(-smaller))


def _quantile(p: Numbers, location: Numbers, scale: Numbers, lower: bool, log: bool) -> Numbers:
    below, above = (np.exp(p), 0 - np.expm1(p)) if log else (p, 1 - p)
    centre, tail = below - 0.5, np.minimum(below, above)
    z = where(tail > 0.25, np.tan(math.pi * centre), np.sign(centre) / np.tan(math.pi * tail))
    return unstandardise(z, location, scale, lower)


_CAUCHY = Family(
    {"location": EXTENDED, "scale": POSITIVE_OR_INFINITE},
    _log_density,
    _tail,
    _quantile,
    closed_form=True,
)
