"""Each distribution as a formula in a standard draw. As in R, a certain outcome takes no draw."""

import math
import sys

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
from learnbayes.rbase.random.single_draws import SingleDraws
from learnbayes.rbase.random.variate import Rule, variate

_RATE = Domain("positive", sys.float_info.min, math.inf)  # with a finite reciprocal
_END = Domain("finite, and below 8e307 in size", -8e307, 8e307)
_SUCCESS = Domain("above 0 and at most 1", 1e-300, 1.0)
_ITEMS = Domain("a whole number from 0 to 4.5e15", 0.0, 4.5e15, whole=True)

_IN_ORDER = Rule(
    lambda low, high: low <= high,
    "min must not exceed max, but got min={min} and max={max}; give the lower end first",
)
_RECIPROCAL = Rule(
    lambda shape, rate, scale: abs(rate * scale - 1) < 1e-15,
    "rate and scale disagree ({rate} and {scale}); give only one of them, as scale is 1/rate",
)
_PROB_IN_RANGE = Rule(
    lambda size, prob: (prob == 1) | ((size + 1) * (1 - prob) <= 1e300 * prob),
    "the counts overflow with size={size} and prob={prob}; keep size/prob below 1e300",
)
_MU_IN_RANGE = Rule(
    lambda size, mu: mu + mu / size <= 1e300,
    "the counts overflow with size={size} and mu={mu}; keep mu and mu/size below 1e300",
)
_ENOUGH_ITEMS = Rule(
    lambda m, n, k: k <= m + n,
    "k must not exceed m + n, but got k={k} with m={m} and n={n}; take fewer items",
)


@variate(_IN_ORDER, min=_END, max=_END)
def uniform(stream: SingleDraws, low: float, high: float) -> float:
    """A uniform between `low` and `high`."""
    return low if each(low == high) else low + (high - low) * stream.next_uniform()


@variate(mean=FINITE, sd=NON_NEGATIVE)
def normal(stream: SingleDraws, mean: float, sd: float) -> float:
    """A standard normal, scaled and shifted."""
    return mean if each(sd == 0) else mean + sd * stream.next_normal()


@variate(meanlog=FINITE, sdlog=NON_NEGATIVE)
def lognormal(stream: SingleDraws, mean: float, sd: float) -> float:
    """The exponential of a normal."""
    return exp(mean if each(sd == 0) else mean + sd * stream.next_normal())


@variate(location=FINITE, scale=NON_NEGATIVE)
def cauchy(stream: SingleDraws, location: float, scale: float) -> float:
    """The tangent of a uniform angle."""
    return location if each(scale == 0) else location + scale * tan(math.pi * stream.next_uniform())


@variate(location=FINITE, scale=NON_NEGATIVE)
def logistic(stream: SingleDraws, location: float, scale: float) -> float:
    """The log odds of a uniform."""
    if each(scale == 0):
        return location
    u = stream.next_uniform()
    return location + scale * log(u / (1 - u))


@variate(rate=_RATE)
def exponential(stream: SingleDraws, rate: float) -> float:
    """A standard exponential times the mean."""
    return 0.0 if each(rate == math.inf) else 1 / rate * stream.next_exponential()


@variate(shape=POSITIVE, scale=NON_NEGATIVE)
def weibull(stream: SingleDraws, shape: float, scale: float) -> float:
    """A power of an exponential, which is the negative log of a uniform."""
    return 0.0 if each(scale == 0) else scale * (-log(stream.next_uniform())) ** (1 / shape)


@variate(shape=NON_NEGATIVE, rate=_RATE)
def gamma_by_rate(stream: SingleDraws, shape: float, rate: float) -> float:
    """A standard gamma over the rate."""
    if each(shape == 0) or each(rate == math.inf):
        return 0.0
    return 1 / rate * stream.next_gamma(shape)


@variate(shape=NON_NEGATIVE, scale=NON_NEGATIVE)
def gamma_by_scale(stream: SingleDraws, shape: float, scale: float) -> float:
    """A standard gamma times the scale."""
    return 0.0 if each(shape == 0) or each(scale == 0) else scale * stream.next_gamma(shape)


@variate(_RECIPROCAL, shape=NON_NEGATIVE, rate=_RATE, scale=NON_NEGATIVE)
def gamma_by_both(stream: SingleDraws, shape: float, rate: float, scale: float) -> float:
    """The same, given a rate that agrees."""
    return 0.0 if each(shape == 0) else scale * stream.next_gamma(shape)


@variate(df=NON_NEGATIVE)
def chi_squared(stream: SingleDraws, df: float) -> float:
    """A gamma of shape df/2 and scale 2."""
    return 0.0 if each(df / 2 == 0) else 2 * stream.next_gamma(df / 2)


@variate(df=_RATE)
def student_t(stream: SingleDraws, df: float) -> float:
    """A normal over the square root of χ²/df."""
    return stream.next_student_t(df)


@variate(shape1=NON_NEGATIVE_OR_INFINITE, shape2=NON_NEGATIVE_OR_INFINITE)
def beta(stream: SingleDraws, a: float, b: float) -> float:
    """A beta, or the point that is its limit."""
    if each(a == math.inf) or each(b == math.inf) or each((a == 0) != (b == 0)):
        return 0.5 if each(a == b) else 1.0 if each(a > b) else 0.0
    return stream.next_beta(a, b)


@variate(lambda_=NON_NEGATIVE)
def poisson(stream: SingleDraws, mean: float) -> float:
    """A Poisson count."""
    return 0.0 if each(mean == 0) else stream.next_poisson(mean)


@variate(size=WHOLE, prob=PROBABILITY)
def binomial(stream: SingleDraws, size: float, prob: float) -> float:
    """The number of successes in `size` trials."""
    variance = size * prob * (1 - prob)
    return size * prob if each(variance == 0) else stream.next_binomial(size, prob)


@variate(prob=_SUCCESS)
def geometric(stream: SingleDraws, prob: float) -> float:
    """The number of failures before a success. R draws even if success is certain."""
    return stream.next_geometric((1 - prob) / prob)


@variate(_PROB_IN_RANGE, size=POSITIVE_OR_INFINITE, prob=_SUCCESS)
def negative_binomial_by_prob(stream: SingleDraws, size: float, prob: float) -> float:
    """The number of failures before `size` successes."""
    return 0.0 if each(prob == 1) else stream.next_negative_binomial(size, size * (1 - prob) / prob)


@variate(_MU_IN_RANGE, size=POSITIVE_OR_INFINITE, mu=NON_NEGATIVE)
def negative_binomial_by_mean(stream: SingleDraws, size: float, mean: float) -> float:
    """The same, given its mean."""
    return 0.0 if each(mean == 0) else stream.next_negative_binomial(size, mean)


@variate(_ENOUGH_ITEMS, m=_ITEMS, n=_ITEMS, k=_ITEMS)
def hypergeometric(stream: SingleDraws, m: float, n: float, k: float) -> float:
    """The number of marked items among k that are taken from m marked and n unmarked."""
    if each(m == 0) or each(k == m + n):
        return m
    return k if each(n == 0) or each(k == 0) else stream.next_hypergeometric(m, n, k)
