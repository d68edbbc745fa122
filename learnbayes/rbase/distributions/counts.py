"""The binomial, Poisson, geometric and negative binomial distributions.

As in R, a value that is a count but for rounding noise is taken as that count.
"""

from dataclasses import replace
from math import inf

from learnbayes._core.domains import NON_NEGATIVE_OR_INFINITE, PROBABILITY, SMALLEST, WHOLE, Domain
from learnbayes._core.elementwise import each, elementwise
from learnbayes._core.maths import ceil, floor, ln, log1p, maximum, minimum, rint
from learnbayes._core.vectorising import defined_for
from learnbayes.compiling.registry import compilable
from learnbayes.rbase.distributions.incomplete import beta_tail, gamma_tail
from learnbayes.rbase.distributions.quantile_search import cornish_fisher, first_count, log_target
from learnbayes.rbase.distributions.saddlepoint import log_binomial, log_poisson
from learnbayes.rbase.distributions.tails import as_asked, certain, end, from_log, is_end, to_log

POSITIVE_PROBABILITY = Domain("above 0 and at most 1", SMALLEST, 1.0)


@compilable
def is_count(x: float, nearest: float) -> bool:
    """Whether x is 0, 1, 2, ... or infinite, given the nearest whole number."""
    return each(x >= 0) and (each(x == nearest) or abs(x - nearest) <= 1e-9 * maximum(x, 1.0))


@compilable
def count_up_to(x: float) -> float:
    """The greatest count that is at most x, or −1 if there is none."""
    return floor(x + 1e-7) if x >= 0 else -1.0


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
    return as_asked(log_binomial(k, size - k, prob, 1 - prob), log)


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


# From here up, the distribution with a given mean is Poisson's to every digit.
_POISSON_SIZE = 1e60

_nbinom_parameters = defined_for(
    size=NON_NEGATIVE_OR_INFINITE, prob=POSITIVE_PROBABILITY, mu=NON_NEGATIVE_OR_INFINITE
)


@_nbinom_parameters
def dnbinom(
    x: float, size: float, prob: float | None = None, mu: float | None = None, log: bool = False
) -> float:
    """Probabilities of the negative binomial distribution.

    R: ``dnbinom``.

    Parameters
    ----------
    x : array_like
        Numbers of failures. A fraction has probability 0.
    size : array_like
        The number of successes to wait for, which need not be whole.
    prob : array_like, optional
        The probability of success, above 0.
    mu : array_like, optional
        The mean, size·(1 − prob)/prob, to give in place of `prob`.
    log : bool, default False
        Whether to return the log.

    Returns
    -------
    float or ndarray
        P(X = x).

    Examples
    --------
    >>> round(dnbinom(3, size=2.5, prob=0.4), 4)
    0.1434
    """
    r, success, failure = _trials(size, prob, mu)
    k = rint(x)
    if not is_count(x, k) or k == inf:
        return as_asked(-inf, log)
    # A binomial probability, times the chance r/(r + k) that the last trial is a success.
    return as_asked(log_binomial(r, k, success, failure) - log1p(k / r), log)


@_nbinom_parameters
def pnbinom(
    q: float,
    size: float,
    prob: float | None = None,
    mu: float | None = None,
    lower_tail: bool = True,
    log_p: bool = False,
) -> float:
    """Distribution function of the negative binomial distribution.

    R: ``pnbinom``.

    Parameters
    ----------
    q : array_like
        Numbers of failures.
    size : array_like
        The number of successes to wait for, which need not be whole.
    prob : array_like, optional
        The probability of success, above 0.
    mu : array_like, optional
        The mean, size·(1 − prob)/prob, to give in place of `prob`.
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
    >>> round(pnbinom(3, size=2.5, prob=0.4), 4)
    0.5558
    """
    r, success, failure = _trials(size, prob, mu)
    return _nbinom_tail(count_up_to(q), r, success, failure, lower_tail, log_p)


@_nbinom_parameters
def qnbinom(
    p: float,
    size: float,
    prob: float | None = None,
    mu: float | None = None,
    lower_tail: bool = True,
    log_p: bool = False,
) -> float:
    """Quantiles of the negative binomial distribution.

    R: ``qnbinom``.

    Parameters
    ----------
    p : array_like
        Probabilities.
    size : array_like
        The number of successes to wait for, which need not be whole.
    prob : array_like, optional
        The probability of success, above 0.
    mu : array_like, optional
        The mean, size·(1 − prob)/prob, to give in place of `prob`.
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
    >>> round(qnbinom(0.9, size=2.5, prob=0.4), 4)
    8.0
    """
    r, success, failure = _trials(size, prob, mu)
    if is_end(p, log_p):
        return end(p, lower_tail, log_p, 0.0, inf if failure > 0 else 0.0)
    if success == 0:
        return inf
    target = log_target(p, lower_tail, log_p, 8)
    return first_count(_nbinom_tail, _nbinom_guess, target, lower_tail, r, success, failure)


@compilable
def _nbinom_guess(target: float, lower: bool, r: float, success: float, failure: float) -> float:
    mean = r * failure / success
    return cornish_fisher(target, lower, mean, mean / success, (1 + failure) / success)


@compilable
def _trials(size: float, prob: float | None, mu: float | None) -> tuple[float, float, float]:
    """The successes to wait for, and the chances of success and of failure."""
    if prob is not None and mu is None:
        r, success, failure = size, prob, 1 - prob
    elif mu is not None and prob is None:
        r = minimum(size, _POISSON_SIZE)
        success, failure = r / (r + mu), mu / (r + mu)
    else:
        raise TypeError("give exactly one of prob and mu")
    if r == 0 or failure == 0:  # no failure can happen
        return 1.0, 1.0, 0.0
    if r == inf or success == 0:  # no end to the failures
        return 1.0, 0.0, 1.0
    return r, success, failure


@elementwise
def _nbinom_tail(k: float, r: float, p: float, q: float, lower: bool, log: bool) -> float:
    """There are at most k failures, of chance q, if the first r + k trials have r successes."""
    if k < 0 or k == inf:
        return certain(k > 0, lower, log)
    return beta_tail(p, q, r, k + 1, lower, log)
