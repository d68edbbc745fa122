"""The gamma distribution."""

from dataclasses import replace

import numpy as np
from scipy import special
from scipy.special import gammaln

from learnbayes._core.arguments import floats
from learnbayes._core.domains import NON_NEGATIVE, POSITIVE_OR_INFINITE
from learnbayes._core.piecewise import amend, largest, mend
from learnbayes._core.types import Numbers, Vector
from learnbayes.rbase.distributions.family import NON_NEGATIVE_OR_INFINITE, Family
from learnbayes.rbase.distributions.incomplete import gamma_tail
from learnbayes.rbase.distributions.saddlepoint import MODERATE, log_poisson
from learnbayes.rbase.distributions.smooth import smooth_quantile, smooth_tail
from learnbayes.rbase.distributions.tails import certain


def dgamma(
    x: Vector,
    shape: Vector,
    rate: Vector | None = None,
    scale: Vector | None = None,
    log: bool = False,
) -> Numbers:
    """Density of the gamma distribution.

    R: ``dgamma``.

    Parameters
    ----------
    x : array_like
        Values.
    shape : array_like
        The shape; 0 gives a point mass at 0.
    rate : array_like, optional
        The rate, so that the mean is shape/rate. It is 1 unless `rate` or `scale` is given.
    scale : array_like, optional
        The reciprocal of the rate, to give in its place.
    log : bool, default False
        Whether to return the log.

    Returns
    -------
    float or ndarray
        The density at `x`.

    Examples
    --------
    >>> round(lb.dgamma(2, shape=3, rate=2), 4)
    0.2931
    """
    family, given = _choose(rate, scale)
    return family.d((x, shape, given), log)


def pgamma(
    q: Vector,
    shape: Vector,
    rate: Vector | None = None,
    scale: Vector | None = None,
    lower_tail: bool = True,
    log_p: bool = False,
) -> Numbers:
    """Distribution function of the gamma distribution.

    R: ``pgamma``.

    Parameters
    ----------
    q : array_like
        Values.
    shape : array_like
        The shape; 0 gives a point mass at 0.
    rate : array_like, optional
        The rate, so that the mean is shape/rate. It is 1 unless `rate` or `scale` is given.
    scale : array_like, optional
        The reciprocal of the rate, to give in its place.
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
    >>> round(lb.pgamma(2, shape=3, rate=2), 4)
    0.7619
    """
    family, given = _choose(rate, scale)
    return family.p((q, shape, given), lower_tail, log_p)


def qgamma(
    p: Vector,
    shape: Vector,
    rate: Vector | None = None,
    scale: Vector | None = None,
    lower_tail: bool = True,
    log_p: bool = False,
) -> Numbers:
    """Quantiles of the gamma distribution.

    R: ``qgamma``.

    Parameters
    ----------
    p : array_like
        Probabilities.
    shape : array_like
        The shape; 0 gives a point mass at 0.
    rate : array_like, optional
        The rate, so that the mean is shape/rate. It is 1 unless `rate` or `scale` is given.
    scale : array_like, optional
        The reciprocal of the rate, to give in its place.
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
    >>> round(lb.qgamma(0.9, shape=3, rate=2), 4)
    2.6612
    """
    family, given = _choose(rate, scale)
    return family.q((p, shape, given), lower_tail, log_p)


def _choose(rate: Vector | None, scale: Vector | None) -> tuple[Family, Vector]:
    """The family for whichever of the two was given, and that one."""
    if scale is None:
        return _BY_RATE, 1.0 if rate is None else rate
    if rate is not None and not np.all(
        abs(floats(rate, "rate") * floats(scale, "scale") - 1) < 1e-15
    ):
        raise ValueError(f"give rate or scale = 1/rate, not both, but got {rate!r} and {scale!r}")
    return GAMMA, scale


def _log_density(x: Numbers, shape: Numbers, scale: Numbers) -> Numbers:
    constant = gammaln(shape) + shape * np.log(scale)
    value = (shape - 1) * np.log(x) - x / scale - constant
    if largest(shape) > MODERATE:
        value = amend(value, (shape > MODERATE) & (x > 0), _by_poisson, x, shape, scale)
    return mend(value, _limit, x, shape, scale)


def _by_poisson(x: Numbers, shape: Numbers, scale: Numbers) -> Numbers:
    return log_poisson(shape - 1, x / scale) - np.log(scale)


def _limit(x: Numbers, shape: Numbers, scale: Numbers) -> Numbers:
    at_zero = np.where(shape == 0, np.inf, np.where(shape == 1, -np.log(scale), -np.inf))
    return np.where(x == 0, at_zero, -np.inf)


def _tail(x: Numbers, shape: Numbers, scale: Numbers, lower: bool, log: bool) -> Numbers:
    value = smooth_tail(gamma_tail, np.maximum(x, 0.0) / scale, shape, lower=lower, log=log)
    return mend(value, certain, x > 0, lower, log)


def _quantile(p: Numbers, shape: Numbers, scale: Numbers, lower: bool, log: bool) -> Numbers:
    return mend(scale * smooth_quantile(gamma_tail, _inverse, p, shape, lower=lower, log=log), 0.0)


def _inverse(p: Numbers, shape: Numbers, lower: bool) -> Numbers:
    return special.gammaincinv(shape, p) if lower else special.gammainccinv(shape, p)


GAMMA = Family(
    {"shape": NON_NEGATIVE_OR_INFINITE, "scale": POSITIVE_OR_INFINITE},
    _log_density,
    _tail,
    _quantile,
)
_BY_RATE = replace(
    GAMMA,
    parameters={"shape": NON_NEGATIVE_OR_INFINITE, "rate": NON_NEGATIVE},
    convert=lambda shape, rate: (shape, 1 / rate),
)
