"""The hypergeometric distribution."""

import numpy as np
from scipy.special import gammaln

from learnbayes._core.branching import where
from learnbayes._core.domains import WHOLE
from learnbayes._core.piecewise import branch, largest
from learnbayes._core.types import Numbers, Vector
from learnbayes.rbase.distributions.counts import Counts
from learnbayes.rbase.distributions.family import Family
from learnbayes.rbase.distributions.saddlepoint import MODERATE, log_binomial
from learnbayes.rbase.distributions.steps import Steps
from learnbayes.rbase.distributions.tails import from_log


def dhyper(x: Vector, m: Vector, n: Vector, k: Vector, log: bool = False) -> Numbers:
    """Probabilities of the hypergeometric distribution.

    R: ``dhyper``.

    Parameters
    ----------
    x : array_like
        Numbers of white balls drawn. A fraction has probability 0.
    m : array_like
        The number of white balls in the urn.
    n : array_like
        The number of black balls.
    k : array_like
        The number drawn, without replacement.
    log : bool, default False
        Whether to return the log.

    Returns
    -------
    float or ndarray
        P(X = x).

    Examples
    --------
    >>> round(lb.dhyper(4, m=10, n=7, k=8), 4)
    0.3023
    """
    return _HYPERGEOMETRIC.d((x, m, n, k), log)


def phyper(
    q: Vector, m: Vector, n: Vector, k: Vector, lower_tail: bool = True, log_p: bool = False
) -> Numbers:
    """Distribution function of the hypergeometric distribution.

    R: ``phyper``.

    Parameters
    ----------
    q : array_like
        Numbers of white balls drawn.
    m : array_like
        The number of white balls in the urn.
    n : array_like
        The number of black balls.
    k : array_like
        The number drawn, without replacement.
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
    >>> round(lb.phyper(4, m=10, n=7, k=8), 4)
    0.4194
    """
    return _HYPERGEOMETRIC.p((q, m, n, k), lower_tail, log_p)


def qhyper(
    p: Vector, m: Vector, n: Vector, k: Vector, lower_tail: bool = True, log_p: bool = False
) -> Numbers:
    """Quantiles of the hypergeometric distribution.

    R: ``qhyper``.

    Parameters
    ----------
    p : array_like
        Probabilities.
    m : array_like
        The number of white balls in the urn.
    n : array_like
        The number of black balls.
    k : array_like
        The number drawn, without replacement.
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
    >>> round(lb.qhyper(0.9, m=10, n=7, k=8), 4)
    6.0
    """
    return _HYPERGEOMETRIC.q((p, m, n, k), lower_tail, log_p)


def _support(m: Numbers, n: Numbers, k: Numbers) -> tuple[Numbers, Numbers]:
    return where(k > n, k - n, 0.0), where(k < m, k, m)


def _log_mass(x: Numbers, m: Numbers, n: Numbers, k: Numbers) -> Numbers:
    if largest(m + n) <= MODERATE:
        return _log_choose(m, x) + _log_choose(n, k - x) - _log_choose(m + n, k)
    # The same ratio of binomial probabilities. Any p cancels, and this one keeps them large.
    total = np.maximum(m + n, 1.0)
    p, q = k / total, (total - k) / total
    return log_binomial(x, m, p, q) + log_binomial(k - x, n, p, q) - log_binomial(k, m + n, p, q)


def _log_choose(n: Numbers, k: Numbers) -> Numbers:
    return gammaln(n + 1) - gammaln(k + 1) - gammaln(n - k + 1)


def _tail(x: Numbers, m: Numbers, n: Numbers, k: Numbers, lower: bool, log: bool) -> Numbers:
    return branch(
        (x + 0.5) * (m + n) < k * m,
        lambda x, m, n, k: from_log(_log_short_tail(x, m, n, k), lower, log),
        lambda x, m, n, k: from_log(_log_short_tail(k - x - 1, n, m, k), not lower, log),
        *(x, m, n, k),
    )


def _log_short_tail(x: Numbers, m: Numbers, n: Numbers, k: Numbers) -> Numbers:
    """log P(X ≤ x) below the mean: add ever smaller terms, each from the one before, in blocks."""
    log_first = _log_mass(x, m, n, k)
    total, term, done = np.zeros_like(log_first), np.ones_like(log_first), 0
    while np.count_nonzero(term > 1e-17 * total):
        length = min(done + 32, 1 + 2**16 // (1 + total.size))
        j = x - np.arange(done, done + length).reshape(-1, *[1] * total.ndim)
        ratios = np.maximum(j * (n - k + j), 0) / ((m - j + 1) * (k - j + 1))
        terms = term * ratios.cumprod(axis=0)
        total, term, done = total + terms.sum(axis=0), terms[-1], done + length
    return log_first + np.log1p(total)


def _moments(m: Numbers, n: Numbers, k: Numbers) -> tuple[Numbers, Numbers, Numbers]:
    total = m + n
    mean = k * m / total
    return mean, mean * n / total * (total - k) / (total - 1), (n - m) * (total - 2 * k) / total**2


_COUNTS = Counts(_support, _log_mass, _tail)
_HYPERGEOMETRIC = Family(
    {"m": WHOLE, "n": WHOLE, "k": WHOLE},
    _COUNTS.log_density,
    _COUNTS.tail,
    Steps(_COUNTS, _moments, forgiven=1000).quantile,
    constraint=(lambda m, n, k: k <= m + n, "k must not exceed m + n"),
)
