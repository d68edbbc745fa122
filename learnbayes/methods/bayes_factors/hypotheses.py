"""Tests about a proportion or a normal mean."""

from __future__ import annotations

import math

import numpy as np

from learnbayes._core.arguments import numbers, several
from learnbayes._core.domains import (
    FINITE,
    NON_NEGATIVE,
    POSITIVE,
    PROBABILITY,
    check_recycles,
    check_representable,
)
from learnbayes._core.maths import exp, hypot, log, log1p, log_ndtr
from learnbayes._core.results import Result, result
from learnbayes._core.types import Numbers, Vector
from learnbayes.methods.conjugate.beta_binomial import log_beta_binomial
from learnbayes.methods.priors.labels import with_names_of
from learnbayes.methods.priors.pairs import beta_shapes, successes_and_failures
from learnbayes.rbase.distributions.saddlepoint import log_split

_PRIOR_NAMES = {"mu": "mean", "sigma": "sd", "tau": "sd"}
_DATA_NAMES = {"xbar": "mean", "ybar": "mean", "size": "n", "sigma": "sd", "s": "sd"}


@result
class PointTest(Result):
    """The Bayes factor `bf` for a point hypothesis, and its posterior probability `post`."""

    bf: Numbers
    post: Numbers


@result
class OneSidedTest(Result):
    """The Bayes factor `BF` for a hypothesis, its odds, and its posterior probability `postH`."""

    BF: Numbers
    prior_odds: Numbers
    post_odds: Numbers
    postH: Numbers


@np.errstate(all="ignore")
def pbetat(p0: Vector, prob: Vector, ab: Vector, data: Vector) -> PointTest:
    """Test that a proportion equals a given value, against a beta prior.

    R: ``pbetat``.

    Parameters
    ----------
    p0 : float or array_like
        The proportion under the hypothesis.
    prob : float or array_like
        The prior probability of the hypothesis.
    ab : array_like
        The shapes of the beta prior under the alternative.
    data : array_like
        The numbers of successes and of failures.

    Returns
    -------
    PointTest
        The Bayes factor ``bf`` in favour of the hypothesis, and its probability ``post``.

    Examples
    --------
    >>> round(pbetat(0.5, 0.5, [10, 10], [5, 15]).post, 4)
    0.2802
    """
    p, prior_prob = numbers(p0, "p0", PROBABILITY), numbers(prob, "prob", PROBABILITY)
    check_recycles(p0=p, prob=prior_prob)
    (a, b), (s, f) = beta_shapes(ab, "ab"), successes_and_failures(data)
    # The data are binomial under the hypothesis, and beta-binomial under the alternative.
    log_bf = log_split(s, f, p, 1 - p) - log_beta_binomial(s, f, a, b)
    bf, post = exp(log_bf), _posterior_probability(prior_prob, log_bf)
    return PointTest(with_names_of(bf, p0), with_names_of(post, prob, p0))


@np.errstate(all="ignore")
def mnormt_twosided(m0: Vector, prob: Vector, t: Vector, data: Vector) -> PointTest:
    """Test that a normal mean equals a given value, against a normal prior centred there.

    R: ``mnormt.twosided``.

    Parameters
    ----------
    m0 : float or array_like
        The mean under the hypothesis.
    prob : float or array_like
        The prior probability of the hypothesis.
    t : float or array_like
        The standard deviation of the prior under the alternative.
    data : array_like
        The sample mean, the sample size and the known standard deviation.

    Returns
    -------
    PointTest
        The Bayes factor ``bf`` in favour of the hypothesis, and its probability ``post``.

    Examples
    --------
    >>> mnormt_twosided(170, 0.5, [0.5, 1], [172, 10, 3]).bf.round(3)
    array([0.697, 0.451])
    """
    null, prior_prob = numbers(m0, "m0"), numbers(prob, "prob", PROBABILITY)
    prior_sd = numbers(t, "t", NON_NEGATIVE)
    check_recycles(m0=null, prob=prior_prob, t=prior_sd)
    ybar, se = _mean_and_standard_error(data)
    # The sample mean is normal about m0 either way. Its sd is se under the hypothesis, and
    # √(se² + t²) under the alternative. The Bayes factor is the ratio of these two densities.
    z, sd_alternative = (ybar - null) / se, hypot(se, prior_sd)
    log_bf = log(sd_alternative) - log(se) - np.square(z * (prior_sd / sd_alternative)) / 2
    bf, post = exp(log_bf), _posterior_probability(prior_prob, log_bf)
    return PointTest(with_names_of(bf, m0, t), with_names_of(post, prob, m0, t))


@np.errstate(all="ignore")
def mnormt_onesided(m0: Vector, normpar: Vector, data: Vector) -> OneSidedTest:
    """Test that a normal mean is at most a given value, under a normal prior.

    R: ``mnormt.onesided``.

    Parameters
    ----------
    m0 : float or array_like
        The hypothesis is that the mean is `m0` or less.
    normpar : array_like
        The mean and standard deviation of the prior.
    data : array_like
        The sample mean, the sample size and the known standard deviation.

    Returns
    -------
    OneSidedTest
        The Bayes factor ``BF`` in favour of the hypothesis, its ``prior_odds`` and ``post_odds``,
        and its posterior probability ``postH``.

    Examples
    --------
    >>> round(mnormt_onesided(175, [170, 5], [176, 10, 3]).postH, 4)
    0.1979
    """
    bound = numbers(m0, "m0")
    prior_mean, prior_sd = several(normpar, "normpar", _PRIOR_NAMES, mean=FINITE, sd=POSITIVE)
    ybar, se = _mean_and_standard_error(data)
    # The posterior is normal. Its precision is the sum of those of the prior and of ȳ, and its mean
    # is their average, weighted by those precisions.
    smaller, larger = sorted((se, prior_sd))
    post_sd = smaller / math.hypot(1, smaller / larger)  # 1/√(1/se² + 1/prior_sd²), in any units
    prior_weight, data_weight = (post_sd / prior_sd) ** 2, (post_sd / se) ** 2
    above_post_mean = prior_weight * (bound - prior_mean) + data_weight * (bound - ybar)
    # The Bayes factor is the posterior odds over the prior odds.
    log_prior_odds = _log_odds((bound - prior_mean) / prior_sd)
    log_post_odds = _log_odds(np.divide(above_post_mean, post_sd))
    log_bf = log_post_odds - log_prior_odds
    check_representable("m0 is too many sds from the means; check their units", log_bf)
    parts = exp(log_bf), exp(log_prior_odds), exp(log_post_odds), _probability(log_post_odds)
    return OneSidedTest(*(with_names_of(part, m0) for part in parts))


def _log_odds(z: Numbers) -> Numbers:
    """The log odds that a standard normal lies below z."""
    return log_ndtr(z) - log_ndtr(-z)


def _probability(log_odds: Numbers) -> Numbers:
    return 1 / (1 + exp(-log_odds))


def _mean_and_standard_error(data: Vector) -> tuple[float, float]:
    mean, n, sd = several(data, "data", _DATA_NAMES, mean=FINITE, n=POSITIVE, sd=POSITIVE)
    return mean, sd / math.sqrt(n)


def _posterior_probability(prob: Numbers, log_bf: Numbers) -> Numbers:
    """The posterior odds are the prior odds times the Bayes factor."""
    log_odds = log(prob) - log1p(-prob) + log_bf
    if np.isnan(log_odds).any():
        raise ValueError("prob is 1, but the data are impossible under the hypothesis")
    return _probability(log_odds)
