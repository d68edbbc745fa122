"""Draws from the continuous distributions of base R."""

import math
import sys

import numpy as np

from learnbayes._core.branching import everywhere
from learnbayes._core.domains import LARGEST, NON_NEGATIVE, POSITIVE, Domain
from learnbayes._core.types import Array, Numbers, Vector
from learnbayes.rbase.distributions.family import NON_NEGATIVE_OR_INFINITE, refuse_ncp
from learnbayes.rbase.random.recycling import (
    check_order,
    how_many,
    only_where,
    parameter,
    rescaled,
    stretched,
)
from learnbayes.rbase.random.streams import Rng, as_stream

_POSITIVE = Domain("positive", sys.float_info.min, math.inf)  # with a finite reciprocal
_END = Domain("finite, and below 8e307 in size", -8e307, 8e307)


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
    >>> lb.set_seed(1)
    >>> lb.runif(3, 0, 10).round(4)
    array([2.6551, 3.7212, 5.7285])
    """
    n = how_many(n)
    low, high = parameter(min, "min", n, _END), parameter(max, "max", n, _END)
    check_order(low, high, "min", "max")
    return rescaled(as_stream(rng).uniform, n, low, high - low)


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
    >>> lb.set_seed(1)
    >>> lb.rnorm(3, 100, 15).round(4)
    array([ 90.6032, 102.7546,  87.4656])
    """
    n = how_many(n)
    centre, spread = parameter(mean, "mean", n), parameter(sd, "sd", n, NON_NEGATIVE)
    return rescaled(as_stream(rng).normal, n, centre, spread)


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
    >>> lb.set_seed(1)
    >>> lb.rlnorm(3).round(4)
    array([0.5345, 1.2016, 0.4336])
    """
    n = how_many(n)
    centre, spread = parameter(meanlog, "meanlog", n), parameter(sdlog, "sdlog", n, NON_NEGATIVE)
    logs = rescaled(as_stream(rng).normal, n, centre, spread)
    if n == 1:
        return math.exp(logs) if logs <= math.log(LARGEST) else math.inf
    with np.errstate(over="ignore"):
        return np.exp(logs, out=logs)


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
    >>> lb.set_seed(1)
    >>> lb.rcauchy(3).round(4)
    array([ 1.1025,  2.3538, -4.2926])
    """
    n = how_many(n)
    centre, spread = parameter(location, "location", n), parameter(scale, "scale", n, NON_NEGATIVE)
    uniform = as_stream(rng).uniform
    return rescaled(lambda k: np.tan(np.pi * uniform(k)), n, centre, spread)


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
    >>> lb.set_seed(1)
    >>> lb.rlogis(3).round(4)
    array([-1.0175, -0.5231,  0.2935])
    """
    n = how_many(n)
    centre, spread = parameter(location, "location", n), parameter(scale, "scale", n, NON_NEGATIVE)
    uniform = as_stream(rng).uniform
    return rescaled(lambda k: _log_odds(uniform(k)), n, centre, spread)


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
    >>> lb.set_seed(1)
    >>> lb.rexp(3, 2).round(4)
    array([0.3776, 0.5908, 0.0729])
    """
    n = how_many(n)
    return rescaled(as_stream(rng).exponential, n, 0.0, 1 / parameter(rate, "rate", n, _POSITIVE))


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
    >>> lb.set_seed(1)
    >>> lb.rweibull(3, 2, 10).round(4)
    array([11.5157,  9.9425,  7.4641])
    """
    n = how_many(n)
    power = parameter(shape, "shape", n, POSITIVE)
    spread = parameter(scale, "scale", n, NON_NEGATIVE)
    uniform = as_stream(rng).uniform
    x = only_where(spread != 0, lambda k: -np.log(uniform(k)), n)
    with np.errstate(over="ignore"):
        x **= 1 / power
    return stretched(x, spread)


def rgamma(
    n: Vector, shape: Vector, rate: Vector = 1, scale: Vector | None = None, *, rng: Rng = None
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
    >>> lb.set_seed(1)
    >>> lb.rgamma(3, 5, 2).round(4)
    array([1.6346, 3.8815, 3.802 ])
    """
    n = how_many(n)
    a = parameter(shape, "shape", n, NON_NEGATIVE)
    spread = 1 / parameter(rate, "rate", n, _POSITIVE)
    if scale is not None:
        implied, spread = spread, parameter(scale, "scale", n, NON_NEGATIVE)
        if not (everywhere(implied == 1) or np.allclose(implied, spread, 1e-15, 0)):
            raise ValueError("rate and scale disagree; give only one of them, as scale is 1/rate")
    return stretched(only_where((a > 0) & (spread > 0), as_stream(rng).gamma, n, a), spread)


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
    >>> lb.set_seed(1)
    >>> lb.rchisq(3, 5).round(4)
    array([2.4243, 8.6454, 8.4085])
    """
    refuse_ncp(ncp, "scipy.stats.ncx2")
    n = how_many(n)
    shape = parameter(df, "df", n, NON_NEGATIVE) / 2
    return stretched(only_where(shape > 0, as_stream(rng).gamma, n, shape), 2.0)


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
    >>> lb.set_seed(1)
    >>> lb.rt(3, 4).round(4)
    array([-0.6729, -0.5843,  0.5721])
    """
    refuse_ncp(ncp, "scipy.stats.nct")
    n = how_many(n)
    return stretched(as_stream(rng).student_t(n, parameter(df, "df", n, _POSITIVE)), 1.0)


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
    >>> lb.set_seed(1)
    >>> lb.rbeta(3, 2, 7).round(4)
    array([0.1335, 0.2545, 0.1103])
    """
    refuse_ncp(ncp, "scipy.stats.ncf")
    n = how_many(n)
    a = parameter(shape1, "shape1", n, NON_NEGATIVE_OR_INFINITE)
    b = parameter(shape2, "shape2", n, NON_NEGATIVE_OR_INFINITE)
    random = ((a > 0) == (b > 0)) & (a < math.inf) & (b < math.inf)
    x = only_where(random, as_stream(rng).beta, n, a, b)
    if not everywhere(random):
        x = np.where(random, x, (1 + np.greater(a, b) - np.less(a, b)) / 2)
    return stretched(x, 1.0)


def _log_odds(u: Array) -> Array:
    return np.log(u / (1 - u))
