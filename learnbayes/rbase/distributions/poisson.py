"""The Poisson distribution."""

from math import inf

from learnbayes._core.domains import NON_NEGATIVE_OR_INFINITE
from learnbayes._core.elementwise import elementwise
from learnbayes._core.maths import rint
from learnbayes._core.vectorising import defined_for
from learnbayes.compiling.registry import compilable
from learnbayes.rbase.distributions.counts import count_up_to, is_count
from learnbayes.rbase.distributions.incomplete import gamma_tail
from learnbayes.rbase.distributions.quantile_search import cornish_fisher, first_count, log_target
from learnbayes.rbase.distributions.saddlepoint import log_poisson
from learnbayes.rbase.distributions.tails import as_asked, certain, end, is_end


@defined_for(lambda_=NON_NEGATIVE_OR_INFINITE)
def dpois(x: float, lambda_: float, log: bool = False) -> float:
    """Probabilities of the Poisson distribution.

    R: ``dpois``.

    Parameters
    ----------
    x : array_like
        Counts. A fraction has probability 0.
    lambda_ : array_like
        The mean.
    log : bool, default False
        Whether to return the log.

    Returns
    -------
    float or ndarray
        P(X = x).

    Examples
    --------
    >>> round(dpois(3, 2.5), 4)
    0.2138
    """
    k = rint(x)
    return as_asked(log_poisson(k, lambda_) if is_count(x, k) else -inf, log)


@defined_for(lambda_=NON_NEGATIVE_OR_INFINITE)
def ppois(q: float, lambda_: float, lower_tail: bool = True, log_p: bool = False) -> float:
    """Distribution function of the Poisson distribution.

    R: ``ppois``.

    Parameters
    ----------
    q : array_like
        Counts.
    lambda_ : array_like
        The mean.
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
    >>> round(ppois(3, 2.5), 4)
    0.7576
    """
    return _pois_tail(count_up_to(q), lambda_, lower_tail, log_p)


@defined_for(lambda_=NON_NEGATIVE_OR_INFINITE)
def qpois(p: float, lambda_: float, lower_tail: bool = True, log_p: bool = False) -> float:
    """Quantiles of the Poisson distribution.

    R: ``qpois``.

    Parameters
    ----------
    p : array_like
        Probabilities.
    lambda_ : array_like
        The mean.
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
    >>> round(qpois(0.9, 2.5), 4)
    5.0
    """
    if is_end(p, log_p):
        return end(p, lower_tail, log_p, 0.0, inf if lambda_ > 0 else 0.0)
    target = log_target(p, lower_tail, log_p, 8)
    return first_count(_pois_tail, _pois_guess, target, lower_tail, lambda_)


@compilable
def _pois_guess(target: float, lower: bool, mean: float) -> float:
    return cornish_fisher(target, lower, mean, mean, 1.0)


@elementwise
def _pois_tail(k: float, mean: float, lower: bool, log: bool) -> float:
    """There are more than k events by a time if the wait for the (k + 1)th is shorter."""
    if k < 0 or k == inf:
        return certain(k > 0, lower, log)
    return gamma_tail(mean, k + 1, not lower, log)
