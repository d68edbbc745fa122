"""Draws from the discrete distributions of base R."""

import numpy as np

from learnbayes._core.branching import everywhere, where
from learnbayes._core.domains import NON_NEGATIVE, POSITIVE_OR_INFINITE, PROBABILITY, WHOLE, Domain
from learnbayes._core.types import Numbers, Vector
from learnbayes.rbase.random.recycling import as_counts, how_many, only_where, parameter
from learnbayes.rbase.random.streams import Rng, as_stream

_SUCCESS = Domain("above 0 and at most 1", 1e-300, 1.0)
_MIXING = Domain("at most 1e300, or the counts overflow", 0.0, 1e300)


def rpois(n: Vector, lambda_: Vector, *, rng: Rng = None) -> Numbers:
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
    >>> lb.set_seed(1)
    >>> lb.rpois(5, 12.5)
    array([10, 17, 16, 13,  7])
    """
    n = how_many(n)
    return as_counts(as_stream(rng).poisson(n, parameter(lambda_, "lambda_", n, NON_NEGATIVE)))


def rbinom(n: Vector, size: Vector, prob: Vector, *, rng: Rng = None) -> Numbers:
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
    >>> lb.set_seed(1)
    >>> lb.rbinom(5, 20, 0.3)
    array([5, 5, 6, 9, 4])
    """
    n = how_many(n)
    trials, p = parameter(size, "size", n, WHOLE), parameter(prob, "prob", n, PROBABILITY)
    random = (trials > 0) & (p > 0) & (p < 1)
    counts = only_where(random, as_stream(rng).binomial, n, trials, p)
    return as_counts(counts if everywhere(random) else counts + trials * (p == 1))


def rgeom(n: Vector, prob: Vector, *, rng: Rng = None) -> Numbers:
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
    >>> lb.set_seed(1)
    >>> lb.rgeom(5, 0.2)
    array([ 2,  2, 12,  0,  5])
    """
    n = how_many(n)
    p = parameter(prob, "prob", n, _SUCCESS)
    return as_counts(as_stream(rng).geometric(n, (1 - p) / p))


def rnbinom(
    n: Vector,
    size: Vector,
    prob: Vector | None = None,
    mu: Vector | None = None,
    *,
    rng: Rng = None,
) -> Numbers:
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
    >>> lb.set_seed(1)
    >>> lb.rnbinom(5, 3, 0.2)
    array([10,  6,  9, 10, 35])
    """
    n = how_many(n)
    if (prob is None) == (mu is None):
        raise ValueError("give exactly one of prob and mu, as in rnbinom(n, size, prob=0.5)")
    successes = parameter(size, "size", n, POSITIVE_OR_INFINITE)
    successes = where(successes < 1e200, successes, 1e200)
    with np.errstate(over="ignore"):
        if mu is None:
            p = parameter(prob, "prob", n, _SUCCESS)
            scale = (1 - p) / p
        else:
            scale = parameter(mu, "mu", n, NON_NEGATIVE) / successes
        parameter(scale * (successes + 1), "the mean plus mean/size", n, _MIXING)
    return as_counts(only_where(scale > 0, as_stream(rng).negative_binomial, n, successes, scale))
