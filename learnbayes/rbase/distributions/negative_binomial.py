"""The negative binomial distribution."""

from math import inf

from learnbayes._core.domains import NON_NEGATIVE_OR_INFINITE
from learnbayes._core.elementwise import elementwise
from learnbayes._core.maths import log1p, minimum, rint
from learnbayes._core.vectorising import defined_for
from learnbayes.compiling.registry import compilable
from learnbayes.rbase.distributions.counts import POSITIVE_PROBABILITY, count_up_to, is_count
from learnbayes.rbase.distributions.incomplete import beta_tail
from learnbayes.rbase.distributions.quantile_search import cornish_fisher, first_count, log_target
from learnbayes.rbase.distributions.saddlepoint import log_split
from learnbayes.rbase.distributions.tails import as_asked, certain, end, is_end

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
    return as_asked(log_split(r, k, success, failure) - log1p(k / r), log)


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
