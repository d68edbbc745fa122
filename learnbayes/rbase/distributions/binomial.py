"""The binomial distribution."""

from learnbayes._core.domains import PROBABILITY, WHOLE
from learnbayes._core.types import Numbers, Vector
from learnbayes.rbase.distributions.counts import Counts
from learnbayes.rbase.distributions.family import Family
from learnbayes.rbase.distributions.incomplete import beta_tail
from learnbayes.rbase.distributions.saddlepoint import log_binomial
from learnbayes.rbase.distributions.steps import Steps


def dbinom(x: Vector, size: Vector, prob: Vector, log: bool = False) -> Numbers:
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
    >>> round(lb.dbinom(3, size=10, prob=0.4), 4)
    0.215
    """
    return _BINOMIAL.d((x, size, prob), log)


def pbinom(
    q: Vector, size: Vector, prob: Vector, lower_tail: bool = True, log_p: bool = False
) -> Numbers:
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
    >>> round(lb.pbinom(3, size=10, prob=0.4), 4)
    0.3823
    """
    return _BINOMIAL.p((q, size, prob), lower_tail, log_p)


def qbinom(
    p: Vector, size: Vector, prob: Vector, lower_tail: bool = True, log_p: bool = False
) -> Numbers:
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
    >>> round(lb.qbinom(0.9, size=10, prob=0.4), 4)
    6.0
    """
    return _BINOMIAL.q((p, size, prob), lower_tail, log_p)


def _log_mass(k: Numbers, size: Numbers, prob: Numbers) -> Numbers:
    return log_binomial(k, size, prob, 1 - prob)


def _tail(k: Numbers, size: Numbers, prob: Numbers, lower: bool, log: bool) -> Numbers:
    return beta_tail(prob, 1 - prob, k + 1, size - k, not lower, log)


def _moments(size: Numbers, prob: Numbers) -> tuple[Numbers, Numbers, Numbers]:
    return size * prob, size * prob * (1 - prob), 1 - 2 * prob


_COUNTS = Counts(lambda size, _: (0.0, size), _log_mass, _tail)
_BINOMIAL = Family(
    {"size": WHOLE, "prob": PROBABILITY},
    _COUNTS.log_density,
    _COUNTS.tail,
    Steps(_COUNTS, _moments).quantile,
)
