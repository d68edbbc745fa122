"""The negative binomial distribution."""

from dataclasses import replace

import numpy as np

from learnbayes._core.branching import where
from learnbayes._core.domains import NON_NEGATIVE
from learnbayes._core.piecewise import amend, mend, smallest
from learnbayes._core.types import Numbers, Vector
from learnbayes.rbase.distributions.counts import Counts
from learnbayes.rbase.distributions.family import (
    NON_NEGATIVE_OR_INFINITE,
    POSITIVE_PROBABILITY,
    Family,
)
from learnbayes.rbase.distributions.incomplete import beta_tail
from learnbayes.rbase.distributions.saddlepoint import log_split
from learnbayes.rbase.distributions.steps import Steps

# From here up, the distribution with a given mean is Poisson's to every digit.
_POISSON_SIZE = 1e60


def dnbinom(
    x: Vector, size: Vector, prob: Vector | None = None, mu: Vector | None = None, log: bool = False
) -> Numbers:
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
    >>> round(lb.dnbinom(3, size=2.5, prob=0.4), 4)
    0.1434
    """
    family, given = _choose(prob, mu)
    return family.d((x, size, given), log)


def pnbinom(
    q: Vector,
    size: Vector,
    prob: Vector | None = None,
    mu: Vector | None = None,
    lower_tail: bool = True,
    log_p: bool = False,
) -> Numbers:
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
    >>> round(lb.pnbinom(3, size=2.5, prob=0.4), 4)
    0.5558
    """
    family, given = _choose(prob, mu)
    return family.p((q, size, given), lower_tail, log_p)


def qnbinom(
    p: Vector,
    size: Vector,
    prob: Vector | None = None,
    mu: Vector | None = None,
    lower_tail: bool = True,
    log_p: bool = False,
) -> Numbers:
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
    >>> round(lb.qnbinom(0.9, size=2.5, prob=0.4), 4)
    8.0
    """
    family, given = _choose(prob, mu)
    return family.q((p, size, given), lower_tail, log_p)


def _choose(prob: Vector | None, mu: Vector | None) -> tuple[Family, Vector | None]:
    """The family for whichever of the two was given, and that one."""
    if (prob is None) == (mu is None):
        raise TypeError(f"give exactly one of prob and mu, but got prob={prob!r} and mu={mu!r}")
    return (_BY_PROB, prob) if mu is None else (_BY_MEAN, mu)


def _from_mean(size: Numbers, mu: Numbers) -> tuple[Numbers, Numbers, Numbers]:
    size = np.minimum(size, _POISSON_SIZE)
    return size, mend(size / (size + mu), 1.0), mend(mu / (size + mu), 0.0)


def _support(size: Numbers, _: Numbers, q: Numbers) -> tuple[Numbers, Numbers]:
    return 0.0, where((size > 0) & (q > 0), np.inf, 0.0)


def _log_mass(k: Numbers, size: Numbers, p: Numbers, q: Numbers) -> Numbers:
    """A binomial probability, times the chance that the last trial is one of the successes."""
    value = log_split(size, k, p, q) - np.log1p(k / size)
    return value if smallest(size) > 0 else amend(value, size == 0, 0.0)


def _tail(k: Numbers, size: Numbers, p: Numbers, q: Numbers, lower: bool, log: bool) -> Numbers:
    return beta_tail(p, q, size, k + 1, lower, log)


def _moments(size: Numbers, p: Numbers, q: Numbers) -> tuple[Numbers, Numbers, Numbers]:
    return size * q / p, size * q / p**2, (1 + q) / p


_COUNTS = Counts(_support, _log_mass, _tail)
_BY_PROB = Family(
    {"size": NON_NEGATIVE, "prob": POSITIVE_PROBABILITY},
    _COUNTS.log_density,
    _COUNTS.tail,
    Steps(_COUNTS, _moments).quantile,
    convert=lambda size, prob: (size, prob, 1 - prob),
)
_BY_MEAN = replace(
    _BY_PROB, parameters={"size": NON_NEGATIVE_OR_INFINITE, "mu": NON_NEGATIVE}, convert=_from_mean
)
