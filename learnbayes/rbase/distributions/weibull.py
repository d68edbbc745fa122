"""The Weibull distribution, whose upper tail is exp(−H) for the hazard H = (x/scale)^shape."""

from math import inf

from learnbayes._core.domains import POSITIVE_OR_INFINITE
from learnbayes._core.elementwise import each
from learnbayes._core.maths import exp, ln
from learnbayes._core.vectorising import defined_for
from learnbayes.rbase.distributions.saddlepoint import log_ratio
from learnbayes.rbase.distributions.tails import as_asked, certain, end, from_log, is_end, to_log

# Below this log H, the lower tail 1 − exp(−H) equals H, which might underflow.
_FAR_LEFT = -40.0


@defined_for(shape=POSITIVE_OR_INFINITE, scale=POSITIVE_OR_INFINITE)
def dweibull(x: float, shape: float, scale: float = 1, log: bool = False) -> float:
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
    >>> round(dweibull(2, shape=1.5, scale=3), 4)
    0.2369
    """
    if shape <= 1 and each(x == 0):
        return as_asked(inf if shape < 1 else -ln(scale), log)
    if not (each(x > 0) and each(x < inf) and scale < inf):
        return as_asked(-inf, log)
    if shape == inf:
        return as_asked(inf if x == scale else -inf, log)
    log_z = log_ratio(x, scale)
    return as_asked((ln(shape) - ln(scale)) + (shape - 1) * log_z - exp(shape * log_z), log)


@defined_for(shape=POSITIVE_OR_INFINITE, scale=POSITIVE_OR_INFINITE)
def pweibull(
    q: float, shape: float, scale: float = 1, lower_tail: bool = True, log_p: bool = False
) -> float:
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
    >>> round(pweibull(2, shape=1.5, scale=3), 4)
    0.4198
    """
    if each(q <= 0) or each(q == inf):
        return certain(each(q > 0), lower_tail, log_p)
    log_hazard = 0.0 if shape == inf and q == scale else shape * log_ratio(q, scale)
    if lower_tail and log_p and log_hazard < _FAR_LEFT:
        return log_hazard
    return from_log(0 - exp(log_hazard), not lower_tail, log_p)


@defined_for(shape=POSITIVE_OR_INFINITE, scale=POSITIVE_OR_INFINITE)
def qweibull(
    p: float, shape: float, scale: float = 1, lower_tail: bool = True, log_p: bool = False
) -> float:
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
    >>> round(qweibull(0.9, shape=1.5, scale=3), 4)
    5.2312
    """
    if is_end(p, log_p):
        return end(p, lower_tail, log_p, 0.0, inf)
    far_left = lower_tail and log_p and p < _FAR_LEFT
    log_hazard = p if far_left else ln(-to_log(p, not lower_tail, log_p))
    return exp(ln(scale) + log_hazard / shape)
