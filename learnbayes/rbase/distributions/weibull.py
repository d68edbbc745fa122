"""The Weibull distribution."""

import numpy as np

from learnbayes._core.branching import where
from learnbayes._core.domains import POSITIVE
from learnbayes._core.types import Numbers, Vector
from learnbayes.rbase.distributions.family import Family
from learnbayes.rbase.distributions.saddlepoint import log_ratio, times_log
from learnbayes.rbase.distributions.tails import from_log, to_log

# Below this log, the lower tail 1 − exp(−h) equals the hazard h = (x/scale)^shape.
_FAR_LEFT = -40.0


def dweibull(x: Vector, shape: Vector, scale: Vector = 1, log: bool = False) -> Numbers:
    """Density of the Weibull distribution.

    R: ``dweibull``.

    Parameters
    ----------
    x : array_like
        Values.
    shape : array_like
        The shape, above 0.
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
    >>> round(lb.dweibull(2, shape=1.5, scale=3), 4)
    0.2369
    """
    return _WEIBULL.d((x, shape, scale), log)


def pweibull(
    q: Vector, shape: Vector, scale: Vector = 1, lower_tail: bool = True, log_p: bool = False
) -> Numbers:
    """Distribution function of the Weibull distribution.

    R: ``pweibull``.

    Parameters
    ----------
    q : array_like
        Values.
    shape : array_like
        The shape, above 0.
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
    >>> round(lb.pweibull(2, shape=1.5, scale=3), 4)
    0.4198
    """
    return _WEIBULL.p((q, shape, scale), lower_tail, log_p)


def qweibull(
    p: Vector, shape: Vector, scale: Vector = 1, lower_tail: bool = True, log_p: bool = False
) -> Numbers:
    """Quantiles of the Weibull distribution.

    R: ``qweibull``.

    Parameters
    ----------
    p : array_like
        Probabilities.
    shape : array_like
        The shape, above 0.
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
    >>> round(lb.qweibull(0.9, shape=1.5, scale=3), 4)
    5.2312
    """
    return _WEIBULL.q((p, shape, scale), lower_tail, log_p)


def _log_density(x: Numbers, shape: Numbers, scale: Numbers) -> Numbers:
    log_z = log_ratio(x, scale)
    return (np.log(shape) - np.log(scale)) + times_log(shape - 1, log_z) - np.exp(shape * log_z)


def _tail(x: Numbers, shape: Numbers, scale: Numbers, lower: bool, log: bool) -> Numbers:
    log_hazard = shape * log_ratio(np.maximum(x, 0.0), scale)
    value = from_log(0 - np.exp(log_hazard), not lower, log)
    return where(log_hazard < _FAR_LEFT, log_hazard, value) if lower and log else value


def _quantile(p: Numbers, shape: Numbers, scale: Numbers, lower: bool, log: bool) -> Numbers:
    log_hazard = np.log(0 - to_log(p, not lower, log))
    if lower and log:
        log_hazard = where(p < _FAR_LEFT, p, log_hazard)
    return np.exp(np.log(scale) + log_hazard / shape)


_WEIBULL = Family(
    {"shape": POSITIVE, "scale": POSITIVE}, _log_density, _tail, _quantile, closed_form=True
)
