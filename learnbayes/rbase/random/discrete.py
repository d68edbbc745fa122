"""Draws from the discrete distributions of base R. `formulas` has the mathematics."""

from __future__ import annotations

from learnbayes._core.types import Vector
from learnbayes.rbase.random import formulas
from learnbayes.rbase.random.parameters import how_many
from learnbayes.rbase.random.standard import Counts
from learnbayes.rbase.random.streams import Rng
from learnbayes.rbase.random.variate import r_function


@r_function(formulas.poisson)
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
    return formulas.poisson.count(n, rng, lambda_)


@r_function(formulas.binomial)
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
    return formulas.binomial.count(n, rng, size, prob)


@r_function(formulas.geometric)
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
    return formulas.geometric.count(n, rng, prob)


@r_function(formulas.negative_binomial_by_prob, formulas.negative_binomial_by_mean)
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
        return formulas.negative_binomial_by_prob.count(n, rng, size, prob)
    return formulas.negative_binomial_by_mean.count(n, rng, size, mu)


@r_function(formulas.hypergeometric)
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
    return formulas.hypergeometric.count(how_many(nn, "nn"), rng, m, n, k)
