"""The Poisson distribution."""

import numpy as np

from learnbayes._core.branching import where
from learnbayes._core.types import Numbers, Vector
from learnbayes.rbase.distributions.counts import Counts
from learnbayes.rbase.distributions.family import NON_NEGATIVE_OR_INFINITE, Family
from learnbayes.rbase.distributions.incomplete import gamma_tail
from learnbayes.rbase.distributions.saddlepoint import log_poisson
from learnbayes.rbase.distributions.steps import Steps


def dpois(x: Vector, lambda_: Vector, log: bool = False) -> Numbers:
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
    >>> round(lb.dpois(3, 2.5), 4)
    0.2138
    """
    return _POISSON.d((x, lambda_), log)


def ppois(q: Vector, lambda_: Vector, lower_tail: bool = True, log_p: bool = False) -> Numbers:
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
    >>> round(lb.ppois(3, 2.5), 4)
    0.7576
    """
    return _POISSON.p((q, lambda_), lower_tail, log_p)


def qpois(p: Vector, lambda_: Vector, lower_tail: bool = True, log_p: bool = False) -> Numbers:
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
    >>> round(lb.qpois(0.9, 2.5), 4)
    5.0
    """
    return _POISSON.q((p, lambda_), lower_tail, log_p)


def _support(mean: Numbers) -> tuple[Numbers, Numbers]:
    return 0.0, where(mean > 0, np.inf, 0.0)


def _tail(k: Numbers, mean: Numbers, lower: bool, log: bool) -> Numbers:
    return gamma_tail(mean, k + 1, not lower, log)


_COUNTS = Counts(_support, log_poisson, _tail)
_POISSON = Family(
    {"lambda_": NON_NEGATIVE_OR_INFINITE},
    _COUNTS.log_density,
    _COUNTS.tail,
    Steps(_COUNTS, lambda mean: (mean, mean, 1.0)).quantile,
)
