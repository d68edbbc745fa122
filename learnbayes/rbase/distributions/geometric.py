"""The geometric distribution."""

import numpy as np

from learnbayes._core.piecewise import amend
from learnbayes._core.types import Numbers, Vector
from learnbayes.rbase.distributions.counts import Counts
from learnbayes.rbase.distributions.family import POSITIVE_PROBABILITY, Family
from learnbayes.rbase.distributions.saddlepoint import times_log
from learnbayes.rbase.distributions.steps import log_target
from learnbayes.rbase.distributions.tails import from_log, to_log


def dgeom(x: Vector, prob: Vector, log: bool = False) -> Numbers:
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
    >>> round(lb.dgeom(3, prob=0.2), 4)
    0.1024
    """
    return _GEOMETRIC.d((x, prob), log)


def pgeom(q: Vector, prob: Vector, lower_tail: bool = True, log_p: bool = False) -> Numbers:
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
    >>> round(lb.pgeom(3, prob=0.2), 4)
    0.5904
    """
    return _GEOMETRIC.p((q, prob), lower_tail, log_p)


def qgeom(p: Vector, prob: Vector, lower_tail: bool = True, log_p: bool = False) -> Numbers:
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
    >>> round(lb.qgeom(0.9, prob=0.2), 4)
    10.0
    """
    return _GEOMETRIC.q((p, prob), lower_tail, log_p)


def _log_mass(k: Numbers, prob: Numbers) -> Numbers:
    return np.log(prob) + times_log(k, np.log1p(-prob))


def _tail(k: Numbers, prob: Numbers, lower: bool, log: bool) -> Numbers:
    return from_log((k + 1) * np.log1p(-prob), not lower, log)


def _quantile(p: Numbers, prob: Numbers, lower: bool, log: bool) -> Numbers:
    log_upper = to_log(log_target(p, lower, log, forgiven=1), not lower, True)
    log_upper = amend(log_upper, lower and not log and p == 1, -np.inf)
    return np.fmax(np.ceil(log_upper / np.log1p(-prob)) - 1, 0.0)


_COUNTS = Counts(lambda _: (0.0, np.inf), _log_mass, _tail)
_GEOMETRIC = Family(
    {"prob": POSITIVE_PROBABILITY}, _COUNTS.log_density, _COUNTS.tail, _quantile, closed_form=True
)
