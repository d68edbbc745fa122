"""Draws from the continuous distributions of base R. `formulas` has the mathematics."""

from __future__ import annotations

import numpy as np

from learnbayes._core.arguments import floats
from learnbayes._core.types import Numbers, Vector
from learnbayes.rbase.random import formulas
from learnbayes.rbase.random.streams import Rng
from learnbayes.rbase.random.variate import r_function

# The default rate, which its identity tells from a 1 that the caller gave.
_UNIT_RATE = 1.0


@r_function(formulas.uniform)
def runif(n: Vector, min: Vector = 0, max: Vector = 1, *, rng: Rng = None) -> Numbers:
    """Draw from a uniform distribution.

    R: ``runif``.

    Parameters
    ----------
    n : int
        The number of draws. Vector parameters are recycled to this length.
    min, max : float or array_like
        The ends of the interval.
    rng : int, Generator or RStream, optional
        The source of the draws; by default the one that `set_seed` controls.

    Returns
    -------
    ndarray or float
        The n draws, or a float if n is 1.

    Examples
    --------
    >>> set_seed(1)
    >>> runif(3, 0, 10).round(4)
    array([2.6551, 3.7212, 5.7285])
    """
    return formulas.uniform.draw(n, rng, min, max)


@r_function(formulas.normal)
def rnorm(n: Vector, mean: Vector = 0, sd: Vector = 1, *, rng: Rng = None) -> Numbers:
    """Draw from a normal distribution.

    R: ``rnorm``.

    Parameters
    ----------
    n : int
        The number of draws. Vector parameters are recycled to this length.
    mean, sd : float or array_like
        The mean and the standard deviation.
    rng : int, Generator or RStream, optional
        The source of the draws; by default the one that `set_seed` controls.

    Returns
    -------
    ndarray or float
        The n draws, or a float if n is 1.

    Examples
    --------
    >>> set_seed(1)
    >>> rnorm(3, 100, 15).round(4)
    array([ 90.6032, 102.7546,  87.4656])
    """
    return formulas.normal.draw(n, rng, mean, sd)


@r_function(formulas.lognormal)
@np.errstate(over="ignore")
def rlnorm(n: Vector, meanlog: Vector = 0, sdlog: Vector = 1, *, rng: Rng = None) -> Numbers:
    """Draw from a lognormal distribution.

    R: ``rlnorm``.

    Parameters
    ----------
    n : int
        The number of draws. Vector parameters are recycled to this length.
    meanlog, sdlog : float or array_like
        The mean and the standard deviation of the logarithm.
    rng : int, Generator or RStream, optional
        The source of the draws; by default the one that `set_seed` controls.

    Returns
    -------
    ndarray or float
        The n draws, or a float if n is 1.

    Examples
    --------
    >>> set_seed(1)
    >>> rlnorm(3).round(4)
    array([0.5345, 1.2016, 0.4336])
    """
    return formulas.lognormal.draw(n, rng, meanlog, sdlog)


@r_function(formulas.cauchy)
@np.errstate(over="ignore")
def rcauchy(n: Vector, location: Vector = 0, scale: Vector = 1, *, rng: Rng = None) -> Numbers:
    """Draw from a Cauchy distribution.

    R: ``rcauchy``.

    Parameters
    ----------
    n : int
        The number of draws. Vector parameters are recycled to this length.
    location, scale : float or array_like
        The median, and its distance from either quartile.
    rng : int, Generator or RStream, optional
        The source of the draws; by default the one that `set_seed` controls.

    Returns
    -------
    ndarray or float
        The n draws, or a float if n is 1.

    Examples
    --------
    >>> set_seed(1)
    >>> rcauchy(3).round(4)
    array([ 1.1025,  2.3538, -4.2926])
    """
    return formulas.cauchy.draw(n, rng, location, scale)


@r_function(formulas.logistic)
@np.errstate(over="ignore")
def rlogis(n: Vector, location: Vector = 0, scale: Vector = 1, *, rng: Rng = None) -> Numbers:
    """Draw from a logistic distribution.

    R: ``rlogis``.

    Parameters
    ----------
    n : int
        The number of draws. Vector parameters are recycled to this length.
    location, scale : float or array_like
        The mean, and the standard deviation times √3/π.
    rng : int, Generator or RStream, optional
        The source of the draws; by default the one that `set_seed` controls.

    Returns
    -------
    ndarray or float
        The n draws, or a float if n is 1.

    Examples
    --------
    >>> set_seed(1)
    >>> rlogis(3).round(4)
    array([-1.0175, -0.5231,  0.2935])
    """
    return formulas.logistic.draw(n, rng, location, scale)


@r_function(formulas.exponential)
def rexp(n: Vector, rate: Vector = 1, *, rng: Rng = None) -> Numbers:
    """Draw from an exponential distribution.

    R: ``rexp``.

    Parameters
    ----------
    n : int
        The number of draws. Vector parameters are recycled to this length.
    rate : float or array_like
        One over the mean.
    rng : int, Generator or RStream, optional
        The source of the draws; by default the one that `set_seed` controls.

    Returns
    -------
    ndarray or float
        The n draws, or a float if n is 1.

    Examples
    --------
    >>> set_seed(1)
    >>> rexp(3, 2).round(4)
    array([0.3776, 0.5908, 0.0729])
    """
    return formulas.exponential.draw(n, rng, rate)


@r_function(formulas.weibull)
@np.errstate(over="ignore")
def rweibull(n: Vector, shape: Vector, scale: Vector = 1, *, rng: Rng = None) -> Numbers:
    """Draw from a Weibull distribution.

    R: ``rweibull``.

    Parameters
    ----------
    n : int
        The number of draws. Vector parameters are recycled to this length.
    shape, scale : float or array_like
        The survival function is exp(−(x/scale)^shape).
    rng : int, Generator or RStream, optional
        The source of the draws; by default the one that `set_seed` controls.

    Returns
    -------
    ndarray or float
        The n draws, or a float if n is 1.

    Examples
    --------
    >>> set_seed(1)
    >>> rweibull(3, 2, 10).round(4)
    array([11.5157,  9.9425,  7.4641])
    """
    return formulas.weibull.draw(n, rng, shape, scale)


@r_function(formulas.gamma_by_rate, formulas.gamma_by_scale, formulas.gamma_by_both)
def rgamma(
    n: Vector,
    shape: Vector,
    rate: Vector = _UNIT_RATE,
    scale: Vector | None = None,
    *,
    rng: Rng = None,
) -> Numbers:
    """Draw from a gamma distribution.

    R: ``rgamma``.

    Parameters
    ----------
    n : int
        The number of draws. Vector parameters are recycled to this length.
    shape, rate : float or array_like
        The mean is shape/rate.
    scale : float or array_like, optional
        One over the rate, to be given in its place.
    rng : int, Generator or RStream, optional
        The source of the draws; by default the one that `set_seed` controls.

    Returns
    -------
    ndarray or float
        The n draws, or a float if n is 1.

    Examples
    --------
    >>> set_seed(1)
    >>> rgamma(3, 5, 2).round(4)
    array([1.6346, 3.8815, 3.802 ])
    """
    if scale is None:
        return formulas.gamma_by_rate.draw(n, rng, shape, rate)
    if rate is _UNIT_RATE:
        return formulas.gamma_by_scale.draw(n, rng, shape, scale)
    return formulas.gamma_by_both.draw(n, rng, shape, rate, scale)


@r_function(formulas.chi_squared)
def rchisq(n: Vector, df: Vector, ncp: float = 0, *, rng: Rng = None) -> Numbers:
    """Draw from a chi-squared distribution.

    R: ``rchisq``.

    Parameters
    ----------
    n : int
        The number of draws. Vector parameters are recycled to this length.
    df : float or array_like
        The degrees of freedom.
    ncp : float
        Keeps its place in R, but must be 0.
    rng : int, Generator or RStream, optional
        The source of the draws; by default the one that `set_seed` controls.

    Returns
    -------
    ndarray or float
        The n draws, or a float if n is 1.

    Examples
    --------
    >>> set_seed(1)
    >>> rchisq(3, 5).round(4)
    array([2.4243, 8.6454, 8.4085])
    """
    _refuse_ncp(ncp, "scipy.stats.ncx2")
    return formulas.chi_squared.draw(n, rng, df)


@r_function(formulas.student_t)
def rt(n: Vector, df: Vector, ncp: float = 0, *, rng: Rng = None) -> Numbers:
    """Draw from Student's t distribution.

    R: ``rt``.

    Parameters
    ----------
    n : int
        The number of draws. Vector parameters are recycled to this length.
    df : float or array_like
        The degrees of freedom; infinity gives the normal.
    ncp : float
        Keeps its place in R, but must be 0.
    rng : int, Generator or RStream, optional
        The source of the draws; by default the one that `set_seed` controls.

    Returns
    -------
    ndarray or float
        The n draws, or a float if n is 1.

    Examples
    --------
    >>> set_seed(1)
    >>> rt(3, 4).round(4)
    array([-0.6729, -0.5843,  0.5721])
    """
    _refuse_ncp(ncp, "scipy.stats.nct")
    return formulas.student_t.draw(n, rng, df)


@r_function(formulas.beta)
def rbeta(n: Vector, shape1: Vector, shape2: Vector, ncp: float = 0, *, rng: Rng = None) -> Numbers:
    """Draw from a beta distribution.

    R: ``rbeta``.

    Parameters
    ----------
    n : int
        The number of draws. Vector parameters are recycled to this length.
    shape1, shape2 : float or array_like
        The mean is shape1/(shape1 + shape2). Zero and infinity give the limiting distributions.
    ncp : float
        Keeps its place in R, but must be 0.
    rng : int, Generator or RStream, optional
        The source of the draws; by default the one that `set_seed` controls.

    Returns
    -------
    ndarray or float
        The n draws, or a float if n is 1.

    Examples
    --------
    >>> set_seed(1)
    >>> rbeta(3, 2, 7).round(4)
    array([0.1335, 0.2545, 0.1103])
    """
    _refuse_ncp(ncp, "X/(X + Y), where X is from scipy.stats.ncx2 and Y from rchisq")
    return formulas.beta.draw(n, rng, shape1, shape2)


def _refuse_ncp(ncp: object, alternative: str) -> None:
    """R's noncentrality parameter keeps its place among the arguments, but must be zero."""
    default = ncp is None or (type(ncp) is int and ncp == 0)
    if not default and floats(ncp, "ncp").any():
        raise ValueError(
            f"ncp must be 0, but got {ncp!r}; for the noncentral distribution use {alternative}, "
            "and give the options by name"
        )
