"""The binomial distribution."""

from dataclasses import replace
from math import inf

from learnbayes._core.domains import PROBABILITY, WHOLE
from learnbayes._core.elementwise import each, elementwise
from learnbayes._core.maths import minimum, rint
from learnbayes._core.vectorising import defined_for
from learnbayes.compiling.registry import compilable
from learnbayes.rbase.distributions.counts import count_up_to, is_count
from learnbayes.rbase.distributions.incomplete import beta_tail
from learnbayes.rbase.distributions.quantile_search import cornish_fisher, first_count, log_target
from learnbayes.rbase.distributions.saddlepoint import log_split
from learnbayes.rbase.distributions.tails import as_asked, certain, end, is_end


@defined_for(size=replace(WHOLE, high=inf), prob=PROBABILITY)
def dbinom(x: float, size: float, prob: float, log: bool = False) -> float:
    """Probabilities of the binomial distribution.

    R: ``dbinom``.

    Parameters
    ----------
    x : array_like
        Numbers of successes. A fraction has probability 0.
    size : array_like
        The number of trials.
    prob : array_like
        The probability of success.
    log : bool, default False
        Whether to return the log.

    Returns
    -------
    float or ndarray
        P(X = x).

    Examples
    --------
    >>> round(dbinom(3, size=10, prob=0.4), 4)
    0.215
    """
    k = rint(x)
    if not is_count(x, k) or each(k > size):
        return as_asked(-inf, log)
    if each(size == inf):
        return as_asked(0.0 if k == 0 and prob == 0 else -inf, log)
    return as_asked(log_split(k, size - k, prob, 1 - prob), log)


@defined_for(size=WHOLE, prob=PROBABILITY)
def pbinom(
    q: float, size: float, prob: float, lower_tail: bool = True, log_p: bool = False
) -> float:
    """Distribution function of the binomial distribution.

    R: ``pbinom``.

    Parameters
    ----------
    q : array_like
        Numbers of successes.
    size : array_like
        The number of trials.
    prob : array_like
        The probability of success.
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
    >>> round(pbinom(3, size=10, prob=0.4), 4)
    0.3823
    """
    return _binom_tail(count_up_to(q), size, prob, lower_tail, log_p)


@defined_for(size=WHOLE, prob=PROBABILITY)
def qbinom(
    p: float, size: float, prob: float, lower_tail: bool = True, log_p: bool = False
) -> float:
    """Quantiles of the binomial distribution.

    R: ``qbinom``.

    Parameters
    ----------
    p : array_like
        Probabilities.
    size : array_like
        The number of trials.
    prob : array_like
        The probability of success.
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
    >>> round(qbinom(0.9, size=10, prob=0.4), 4)
    6.0
    """
    if is_end(p, log_p):
        return end(p, lower_tail, log_p, 0.0, size)
    target = log_target(p, lower_tail, log_p, 8)
    return first_count(_binom_tail, _binom_guess, target, lower_tail, size, prob)


@compilable
def _binom_guess(target: float, lower: bool, size: float, prob: float) -> float:
    mean = size * prob
    return minimum(cornish_fisher(target, lower, mean, mean * (1 - prob), 1 - 2 * prob), size)


@elementwise
def _binom_tail(k: float, size: float, prob: float, lower: bool, log: bool) -> float:
    """There are more than k successes if the (k + 1)th least of the uniforms is below prob."""
    if k < 0 or k >= size:
        return certain(k >= size, lower, log)
    return beta_tail(prob, 1 - prob, k + 1, size - k, not lower, log)
