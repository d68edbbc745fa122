"""Draws from the distributions of base R: first the continuous ones, and then the counts.

Above each function stands its formula for one draw. As in R, a certain outcome takes no draw.
"""

from __future__ import annotations

import math
import sys

import numpy as np

from learnbayes._core.arguments import floats
from learnbayes._core.domains import (
    FINITE,
    NON_NEGATIVE,
    NON_NEGATIVE_OR_INFINITE,
    POSITIVE,
    POSITIVE_OR_INFINITE,
    PROBABILITY,
    WHOLE,
    Domain,
)
from learnbayes._core.elementwise import each
from learnbayes._core.maths import exp, log, tan
from learnbayes._core.types import Numbers, Vector
from learnbayes.rbase.random.array_draws import Counts
from learnbayes.rbase.random.streams import Rng, Stream
from learnbayes.rbase.random.variate import Rule, how_many, r_function, variate

_RATE = Domain("positive", sys.float_info.min, math.inf)  # with a finite reciprocal
_END = Domain("finite, and below 8e307 in size", -8e307, 8e307)

# rgamma's default rate. Testing for it with `is` tells it from a 1 that the caller gave.
_UNIT_RATE = 1.0


_IN_ORDER = Rule(
    lambda low, high: low <= high,
    "min must not exceed max, but got min={min} and max={max}; give the lower end first",
)


@variate(_IN_ORDER, min=_END, max=_END)
def _uniform(stream: Stream, low: float, high: float) -> float:
    """A uniform between `low` and `high`."""
    return low if each(low == high) else low + (high - low) * stream.next_uniform()


@r_function(_uniform)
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
    return _uniform.draw(n, rng, min, max)


@variate(mean=FINITE, sd=NON_NEGATIVE)
def _normal(stream: Stream, mean: float, sd: float) -> float:
    """A standard normal, scaled and shifted."""
    return mean if each(sd == 0) else mean + sd * stream.next_normal()


@r_function(_normal)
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
    return _normal.draw(n, rng, mean, sd)


@variate(meanlog=FINITE, sdlog=NON_NEGATIVE)
def _lognormal(stream: Stream, mean: float, sd: float) -> float:
    """The exponential of a normal."""
    return exp(mean if each(sd == 0) else mean + sd * stream.next_normal())


@r_function(_lognormal)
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
    return _lognormal.draw(n, rng, meanlog, sdlog)


@variate(location=FINITE, scale=NON_NEGATIVE)
def _cauchy(stream: Stream, location: float, scale: float) -> float:
    """The tangent of a uniform angle."""
    return location if each(scale == 0) else location + scale * tan(math.pi * stream.next_uniform())


@r_function(_cauchy)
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
    return _cauchy.draw(n, rng, location, scale)


@variate(location=FINITE, scale=NON_NEGATIVE)
def _logistic(stream: Stream, location: float, scale: float) -> float:
    """The log odds of a uniform."""
    if each(scale == 0):
        return location
    u = stream.next_uniform()
    return location + scale * log(u / (1 - u))


@r_function(_logistic)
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
    return _logistic.draw(n, rng, location, scale)


@variate(rate=_RATE)
def _exponential(stream: Stream, rate: float) -> float:
    """A standard exponential times the mean."""
    return 0.0 if each(rate == math.inf) else 1 / rate * stream.next_exponential()


@r_function(_exponential)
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
    return _exponential.draw(n, rng, rate)


@variate(shape=POSITIVE, scale=NON_NEGATIVE)
def _weibull(stream: Stream, shape: float, scale: float) -> float:
    """A power of an exponential, which is the negative log of a uniform."""
    return 0.0 if each(scale == 0) else scale * (-log(stream.next_uniform())) ** (1 / shape)


@r_function(_weibull)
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
    return _weibull.draw(n, rng, shape, scale)


@variate(shape=NON_NEGATIVE, rate=_RATE)
def _gamma_by_rate(stream: Stream, shape: float, rate: float) -> float:
    """A standard gamma over the rate."""
    if each(shape == 0) or each(rate == math.inf):
        return 0.0
    return 1 / rate * stream.next_gamma(shape)


@variate(shape=NON_NEGATIVE, scale=NON_NEGATIVE)
def _gamma_by_scale(stream: Stream, shape: float, scale: float) -> float:
    """A standard gamma times the scale."""
    return 0.0 if each(shape == 0) or each(scale == 0) else scale * stream.next_gamma(shape)


_RECIPROCAL = Rule(
    lambda shape, rate, scale: abs(rate * scale - 1) < 1e-15,
    "rate and scale disagree ({rate} and {scale}); give only one of them, as scale is 1/rate",
)


@variate(_RECIPROCAL, shape=NON_NEGATIVE, rate=_RATE, scale=NON_NEGATIVE)
def _gamma_by_both(stream: Stream, shape: float, rate: float, scale: float) -> float:
    """A standard gamma times the scale, when a rate that agrees with it is given too."""
    return 0.0 if each(shape == 0) else scale * stream.next_gamma(shape)


@r_function(_gamma_by_rate, _gamma_by_scale, _gamma_by_both)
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
        return _gamma_by_rate.draw(n, rng, shape, rate)
    if rate is _UNIT_RATE:
        return _gamma_by_scale.draw(n, rng, shape, scale)
    return _gamma_by_both.draw(n, rng, shape, rate, scale)


@variate(df=NON_NEGATIVE)
def _chi_squared(stream: Stream, df: float) -> float:
    """A gamma of shape df/2 and scale 2."""
    return 0.0 if each(df / 2 == 0) else 2 * stream.next_gamma(df / 2)


@r_function(_chi_squared)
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
        R's noncentrality parameter, which must be 0.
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
    return _chi_squared.draw(n, rng, df)


@variate(df=_RATE)
def _student_t(stream: Stream, df: float) -> float:
    """A normal over the square root of χ²/df."""
    return stream.next_student_t(df)


@r_function(_student_t)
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
        R's noncentrality parameter, which must be 0.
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
    return _student_t.draw(n, rng, df)


@variate(shape1=NON_NEGATIVE_OR_INFINITE, shape2=NON_NEGATIVE_OR_INFINITE)
def _beta(stream: Stream, a: float, b: float) -> float:
    """A beta, or the point that is its limit."""
    if each(a == math.inf) or each(b == math.inf) or each((a == 0) != (b == 0)):
        return 0.5 if each(a == b) else 1.0 if each(a > b) else 0.0
    return stream.next_beta(a, b)


@r_function(_beta)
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
        R's noncentrality parameter, which must be 0.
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
    return _beta.draw(n, rng, shape1, shape2)


def _refuse_ncp(ncp: object, alternative: str) -> None:
    """Refuse a noncentral distribution. `ncp` is there so that arguments keep R's positions."""
    default = ncp is None or (type(ncp) is int and ncp == 0)
    if not default and floats(ncp, "ncp").any():
        raise ValueError(
            f"ncp must be 0, but got {ncp!r}; for the noncentral distribution use {alternative}, "
            "and give the options by name"
        )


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
