"""The geometric distribution."""

from math import inf

from learnbayes._core.maths import ceil, ln, log1p, maximum, rint
from learnbayes._core.vectorising import defined_for
from learnbayes.rbase.distributions.counts import POSITIVE_PROBABILITY, count_up_to, is_count
from learnbayes.rbase.distributions.quantile_search import log_target
from learnbayes.rbase.distributions.tails import as_asked, certain, end, from_log, is_end, to_log


@defined_for(prob=POSITIVE_PROBABILITY)
def dgeom(x: float, prob: float, log: bool = False) -> float:
    """Probabilities of the geometric distribution.

    R: ``dgeom``.

    Parameters
    ----------
    x : array_like
        Numbers of failures before the first success. A fraction has probability 0.
    prob : array_like
        The probability of success, above 0.
    log : bool, default False
        Whether to return the log.

    Returns
    -------
    float or ndarray
        P(X = x).

    Examples
    --------
    >>> round(dgeom(3, prob=0.2), 4)
    0.1024
    """
    k = rint(x)
    if not is_count(x, k):
        return as_asked(-inf, log)
    if prob == 1:
        return as_asked(0.0 if k == 0 else -inf, log)
    return as_asked(ln(prob) + k * log1p(-prob), log)


@defined_for(prob=POSITIVE_PROBABILITY)
def pgeom(q: float, prob: float, lower_tail: bool = True, log_p: bool = False) -> float:
    """Distribution function of the geometric distribution.

    R: ``pgeom``.

    Parameters
    ----------
    q : array_like
        Numbers of failures before the first success.
    prob : array_like
        The probability of success, above 0.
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
    >>> round(pgeom(3, prob=0.2), 4)
    0.5904
    """
    if q < 0:
        return certain(False, lower_tail, log_p)
    return from_log((count_up_to(q) + 1) * log1p(-prob), not lower_tail, log_p)


@defined_for(prob=POSITIVE_PROBABILITY)
def qgeom(p: float, prob: float, lower_tail: bool = True, log_p: bool = False) -> float:
    """Quantiles of the geometric distribution.

    R: ``qgeom``.

    Parameters
    ----------
    p : array_like
        Probabilities.
    prob : array_like
        The probability of success, above 0.
    lower_tail : bool, default True
        Whether `p` is P(X ≤ x) or P(X > x).
    log_p : bool, default False
        Whether `p` is given as its log.

    Returns
    -------
    float or ndarray
        The least count x with P(X ≤ x) ≥ p.

    Examples
    --------
    >>> round(qgeom(0.9, prob=0.2), 4)
    10.0
    """
    if prob == 1 or is_end(p, log_p):
        return end(p, lower_tail, log_p, 0.0, inf if prob < 1 else 0.0)
    log_upper = to_log(log_target(p, lower_tail, log_p, 1), not lower_tail, True)
    return maximum(ceil(log_upper / log1p(-prob)) - 1, 0.0)
