"""Draws from the discrete distributions of base R.

Above each function stands its formula for one draw. As in R, a certain outcome takes no draw.
"""

from __future__ import annotations

from learnbayes._core.domains import (
    NON_NEGATIVE,
    POSITIVE_OR_INFINITE,
    PROBABILITY,
    WHOLE,
    Domain,
)
from learnbayes._core.elementwise import each
from learnbayes._core.types import Vector
from learnbayes.rbase.random.array_draws import Counts
from learnbayes.rbase.random.parameters import how_many
from learnbayes.rbase.random.streams import Rng, Stream
from learnbayes.rbase.random.variate import Rule, r_function, variate

_SUCCESS = Domain("above 0 and at most 1", 1e-300, 1.0)
_ITEMS = Domain("a whole number from 0 to 4.5e15", 0.0, 4.5e15, whole=True)


@variate(lambda_=NON_NEGATIVE)
def _poisson(stream: Stream, mean: float) -> float:
    """A Poisson count."""
    return 0.0 if each(mean == 0) else stream.next_poisson(mean)


@r_function(_poisson)
def rpois(n: Vector, lambda_: Vector, *, rng: Rng = None) -> int | Counts:
    """Draw from a Poisson distribution.

    R: ``rpois``.

    Parameters
    ----------
    n : int
        The number of draws. Vector parameters are recycled to this length.
    lambda_ : float or array_like
        The mean.
    rng : int, Generator or RStream, optional
        The source of the draws; by default the one that `set_seed` controls.

    Returns
    -------
    ndarray or int
        The n counts, or an int if n is 1.

    Examples
    --------
    >>> set_seed(1)
    >>> rpois(5, 12.5)
    array([10, 17, 16, 13,  7])
    """
    return _poisson.count(n, rng, lambda_)


@variate(size=WHOLE, prob=PROBABILITY)
def _binomial(stream: Stream, size: float, prob: float) -> float:
    """The number of successes in `size` trials."""
    variance = size * prob * (1 - prob)
    return size * prob if each(variance == 0) else stream.next_binomial(size, prob)


@r_function(_binomial)
def rbinom(n: Vector, size: Vector, prob: Vector, *, rng: Rng = None) -> int | Counts:
    """Draw from a binomial distribution.

    R: ``rbinom``.

    Parameters
    ----------
    n : int
        The number of draws. Vector parameters are recycled to this length.
    size : int or array_like
        The number of trials.
    prob : float or array_like
        The probability of success in each.
    rng : int, Generator or RStream, optional
        The source of the draws; by default the one that `set_seed` controls.

    Returns
    -------
    ndarray or int
        The n counts, or an int if n is 1.

    Examples
    --------
    >>> set_seed(1)
    >>> rbinom(5, 20, 0.3)
    array([5, 5, 6, 9, 4])
    """
    return _binomial.count(n, rng, size, prob)


@variate(prob=_SUCCESS)
def _geometric(stream: Stream, prob: float) -> float:
    """The number of failures before a success. R draws even if success is certain."""
    return stream.next_geometric((1 - prob) / prob)


@r_function(_geometric)
def rgeom(n: Vector, prob: Vector, *, rng: Rng = None) -> int | Counts:
    """Draw the number of failures before the first success.

    R: ``rgeom``.

    Parameters
    ----------
    n : int
        The number of draws. Vector parameters are recycled to this length.
    prob : float or array_like
        The probability of success in each trial.
    rng : int, Generator or RStream, optional
        The source of the draws; by default the one that `set_seed` controls.

    Returns
    -------
    ndarray or int
        The n counts, or an int if n is 1.

    Examples
    --------
    >>> set_seed(1)
    >>> rgeom(5, 0.2)
    array([ 2,  2, 12,  0,  5])
    """
    return _geometric.count(n, rng, prob)


_PROB_IN_RANGE = Rule(
    lambda size, prob: (prob == 1) | ((size + 1) * (1 - prob) <= 1e300 * prob),
    "the counts overflow with size={size} and prob={prob}; keep size/prob below 1e300",
)


@variate(_PROB_IN_RANGE, size=POSITIVE_OR_INFINITE, prob=_SUCCESS)
def _negative_binomial_by_prob(stream: Stream, size: float, prob: float) -> float:
    """The number of failures before `size` successes."""
    return 0.0 if each(prob == 1) else stream.next_negative_binomial(size, size * (1 - prob) / prob)


_MU_IN_RANGE = Rule(
    lambda size, mu: mu + mu / size <= 1e300,
    "the counts overflow with size={size} and mu={mu}; keep mu and mu/size below 1e300",
)


@variate(_MU_IN_RANGE, size=POSITIVE_OR_INFINITE, mu=NON_NEGATIVE)
def _negative_binomial_by_mean(stream: Stream, size: float, mean: float) -> float:
    """The number of failures before `size` successes, given its mean."""
    return 0.0 if each(mean == 0) else stream.next_negative_binomial(size, mean)


@r_function(_negative_binomial_by_prob, _negative_binomial_by_mean)
def rnbinom(
    n: Vector,
    size: Vector,
    prob: Vector | None = None,
    mu: Vector | None = None,
    *,
    rng: Rng = None,
) -> int | Counts:
    """Draw the number of failures before a given number of successes.

    R: ``rnbinom``.

    Parameters
    ----------
    n : int
        The number of draws. Vector parameters are recycled to this length.
    size : float or array_like
        The number of successes, which need not be whole.
    prob : float or array_like, optional
        The probability of success in each trial.
    mu : float or array_like, optional
        The mean, to be given in place of `prob`.
    rng : int, Generator or RStream, optional
        The source of the draws; by default the one that `set_seed` controls.

    Returns
    -------
    ndarray or int
        The n counts, or an int if n is 1.

    Examples
    --------
    >>> set_seed(1)
    >>> rnbinom(5, 3, 0.2)
    array([10,  6,  9, 10, 35])
    """
    if (prob is None) == (mu is None):
        raise ValueError("give exactly one of prob and mu, as in rnbinom(n, size, prob=0.5)")
    if mu is None:
        return _negative_binomial_by_prob.count(n, rng, size, prob)
    return _negative_binomial_by_mean.count(n, rng, size, mu)


_ENOUGH_ITEMS = Rule(
    lambda m, n, k: k <= m + n,
    "k must not exceed m + n, but got k={k} with m={m} and n={n}; take fewer items",
)


@variate(_ENOUGH_ITEMS, m=_ITEMS, n=_ITEMS, k=_ITEMS)
def _hypergeometric(stream: Stream, m: float, n: float, k: float) -> float:
    """The number of marked items among k that are taken from m marked and n unmarked."""
    if each(m == 0) or each(k == m + n):
        return m
    return k if each(n == 0) or each(k == 0) else stream.next_hypergeometric(m, n, k)


@r_function(_hypergeometric)
def rhyper(nn: Vector, m: Vector, n: Vector, k: Vector, *, rng: Rng = None) -> int | Counts:
    """Draw the number of marked items in a sample taken without replacement.

    R: ``rhyper``.

    Parameters
    ----------
    nn : int
        The number of draws. Vector parameters are recycled to this length.
    m, n : int or array_like
        How many items of the population are marked, and how many are not.
    k : int or array_like
        The size of the sample.
    rng : int, Generator or RStream, optional
        The source of the draws; by default the one that `set_seed` controls.

    Returns
    -------
    ndarray or int
        The nn counts, or an int if nn is 1.

    Examples
    --------
    >>> set_seed(1)
    >>> rhyper(5, 10, 7, 8)
    array([5, 5, 5, 3, 6])
    """
    return _hypergeometric.count(how_many(nn, "nn"), rng, m, n, k)
