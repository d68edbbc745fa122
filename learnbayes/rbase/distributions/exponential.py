"""The exponential distribution."""

from math import inf

from learnbayes._core.domains import NON_NEGATIVE, NON_NEGATIVE_OR_INFINITE
from learnbayes._core.maths import ln
from learnbayes._core.vectorising import defined_for
from learnbayes.rbase.distributions.tails import as_asked, certain, from_log, to_log


@defined_for(rate=NON_NEGATIVE)
def dexp(x: float, rate: float = 1, log: bool = False) -> float:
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
    >>> round(dexp(2, rate=0.5), 4)
    0.1839
    """
    if x < 0 or rate == 0:
        return as_asked(-inf, log)
    return as_asked(ln(rate) - rate * x, log)


@defined_for(rate=NON_NEGATIVE_OR_INFINITE)
def pexp(q: float, rate: float = 1, lower_tail: bool = True, log_p: bool = False) -> float:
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
    >>> round(pexp(2, rate=0.5), 4)
    0.6321
    """
    if q <= 0 or q == inf:
        return certain(q > 0, lower_tail, log_p)
    return from_log(0 - rate * q, not lower_tail, log_p)


@defined_for(rate=NON_NEGATIVE_OR_INFINITE)
def qexp(p: float, rate: float = 1, lower_tail: bool = True, log_p: bool = False) -> float:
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
    >>> round(qexp(0.9, rate=0.5), 4)
    4.6052
    """
    z = 0 - to_log(p, not lower_tail, log_p)
    return z if z == 0 or z == inf else z / rate
