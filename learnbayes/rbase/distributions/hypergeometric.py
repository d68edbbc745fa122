"""The hypergeometric distribution: how many marked items a sample holds."""

from math import inf, nan
from typing import TypeVar, cast

import numpy as np

from learnbayes._core.domains import WHOLE
from learnbayes._core.elementwise import anywhere, each, elementwise
from learnbayes._core.logspace import log_choose
from learnbayes._core.maths import log1p, maximum, minimum, rint
from learnbayes._core.types import Array
from learnbayes._core.vectorising import defined_for
from learnbayes.compiling.registry import compilable, compiled_as
from learnbayes.rbase.distributions.counts import count_up_to, is_count
from learnbayes.rbase.distributions.quantile_search import cornish_fisher, first_count, log_target
from learnbayes.rbase.distributions.saddlepoint import MODERATE, log_binomial
from learnbayes.rbase.distributions.tails import as_asked, certain, end, from_log, is_end

Counts = TypeVar("Counts", float, Array)

_hyper_parameters = defined_for("k must not exceed m + n", m=WHOLE, n=WHOLE, k=WHOLE)


@_hyper_parameters
def dhyper(x: float, m: float, n: float, k: float, log: bool = False) -> float:
    """Probabilities of the hypergeometric distribution.

    R: ``dhyper``.

    Parameters
    ----------
    x : array_like
        Counts of marked items in the sample. A fraction has probability 0.
    m : array_like
        How many items of the population are marked.
    n : array_like
        How many are not.
    k : array_like
        The size of the sample, which takes no item twice.
    log : bool, default False
        Whether to return the log.

    Returns
    -------
    float or ndarray
        P(X = x).

    Examples
    --------
    >>> round(dhyper(4, m=10, n=7, k=8), 4)
    0.3023
    """
    if k > m + n:
        return nan
    marked = rint(x)
    if not (is_count(x, marked) and k - n <= marked <= minimum(k, m)):
        return as_asked(-inf, log)
    return as_asked(_log_mass(marked, m, n, k), log)


@_hyper_parameters
def phyper(
    q: float, m: float, n: float, k: float, lower_tail: bool = True, log_p: bool = False
) -> float:
    """Distribution function of the hypergeometric distribution.

    R: ``phyper``.

    Parameters
    ----------
    q : array_like
        Counts of marked items in the sample.
    m : array_like
        How many items of the population are marked.
    n : array_like
        How many are not.
    k : array_like
        The size of the sample, which takes no item twice.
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
    >>> round(phyper(4, m=10, n=7, k=8), 4)
    0.4194
    """
    return nan if k > m + n else _tail(count_up_to(q), m, n, k, lower_tail, log_p)


@_hyper_parameters
def qhyper(
    p: float, m: float, n: float, k: float, lower_tail: bool = True, log_p: bool = False
) -> float:
    """Quantiles of the hypergeometric distribution.

    R: ``qhyper``.

    Parameters
    ----------
    p : array_like
        Probabilities.
    m : array_like
        How many items of the population are marked.
    n : array_like
        How many are not.
    k : array_like
        The size of the sample, which takes no item twice.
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
    >>> round(qhyper(0.9, m=10, n=7, k=8), 4)
    6.0
    """
    least, greatest = maximum(k - n, 0.0), minimum(k, m)
    if k > m + n:
        return nan
    if least == greatest or is_end(p, log_p):
        return end(p, lower_tail, log_p, least, greatest)
    return first_count(_tail, _guess, log_target(p, lower_tail, log_p, 1000), lower_tail, m, n, k)


@compilable
def _guess(target: float, lower: bool, m: float, n: float, k: float) -> float:
    total, mean = m + n, k * m / (m + n)
    variance = mean * n / total * (total - k) / (total - 1)
    guess = cornish_fisher(target, lower, mean, variance, (n - m) * (total - 2 * k) / total**2)
    return minimum(maximum(guess, maximum(k - n, 0.0)), minimum(k, m))


@compilable
def _log_mass(x: float, m: float, n: float, k: float) -> float:
    if m + n <= MODERATE:
        return log_choose(m, x) + log_choose(n, k - x) - log_choose(m + n, k)
    # The same ratio, of binomial probabilities. Any p cancels, and this one keeps them large.
    p, q = k / (m + n), (m + n - k) / (m + n)
    marked, unmarked = log_binomial(x, m - x, p, q), log_binomial(k - x, n - (k - x), p, q)
    return marked + unmarked - log_binomial(k, m + n - k, p, q)


@elementwise
def _tail(x: float, m: float, n: float, k: float, lower: bool, log: bool) -> float:
    if each(x < maximum(k - n, 0.0)) or each(x >= minimum(k, m)):
        return certain(each(x >= minimum(k, m)), lower, log)
    if each((x + 0.5) * (m + n) < k * m):
        return from_log(_log_tail_below_mean(x, m, n, k), lower, log)
    return from_log(_log_tail_below_mean(k - x - 1, n, m, k), not lower, log)  # count the unmarked


@compilable
def _log_tail_below_mean(x: float, m: float, n: float, k: float) -> float:
    """log P(X ≤ x): add ever smaller terms, each from the one before."""
    if each(x > 1000) and _ratio(x, m, n, k) > 0.9:  # hundreds of terms, or millions
        return _log_mass(x, m, n, k) + log1p(_each_long_sum(x, m, n, k))
    j, term, rest = x, 1.0, 0.0
    while anywhere(term > 1e-17 * rest):
        term = term * _ratio(j, m, n, k)
        j, rest = j - 1, rest + term
    return _log_mass(x, m, n, k) + log1p(rest)


@compilable
def _ratio(j: Counts, m: float, n: float, k: float) -> Counts:
    """P(X = j − 1)/P(X = j)."""
    return j * (n - k + j) / ((m - j + 1) * (k - j + 1))


def _long_sum(x: float, m: float, n: float, k: float) -> float:
    """P(X < x)/P(X = x) for single numbers, a thousand terms at a time."""
    term, rest = 1.0, 0.0
    while term > 1e-17 * rest:
        terms = term * np.cumprod(_ratio(x - np.arange(1000.0), m, n, k))
        x, term, rest = x - 1000, terms[-1], rest + terms.sum()
    return rest


@compiled_as(_long_sum)
def _each_long_sum(x: float, m: float, n: float, k: float) -> float:
    return cast(float, np.vectorize(_long_sum, [float])(x, m, n, k)[()])
