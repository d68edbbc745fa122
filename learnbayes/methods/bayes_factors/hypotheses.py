"""Tests about a proportion or a normal mean."""

import math

import numpy as np
from scipy.special import log_ndtr

from learnbayes._core.arguments import numbers, several
from learnbayes._core.branching import everywhere, plain
from learnbayes._core.domains import (
    FINITE,
    NON_NEGATIVE,
    POSITIVE,
    PROBABILITY,
    check_recycles,
    check_representable,
)
from learnbayes._core.results import Result, result
from learnbayes._core.types import Numbers, Vector
from learnbayes.methods.conjugate.beta_binomial import log_beta_binomial
from learnbayes.rbase.distributions.saddlepoint import log_split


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
    >>> round(lb.pbetat(0.5, 0.5, [10, 10], [5, 15]).post, 4)
    0.2802
    """
    p, belief = numbers(p0, "p0", PROBABILITY), numbers(prob, "prob", PROBABILITY)
    check_recycles(p0=p, prob=belief)
    a, b = several(ab, "ab", a=POSITIVE, b=POSITIVE)
    s, f = several(data, "data", successes=NON_NEGATIVE, failures=NON_NEGATIVE)
    return _point_test(log_split(s, f, p, 1 - p) - log_beta_binomial(s, f, a, b), belief)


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
    >>> lb.mnormt_twosided(170, 0.5, [0.5, 1], [172, 10, 3]).bf.round(3)
    array([0.697, 0.451])
    """
    null, belief = numbers(m0, "m0"), numbers(prob, "prob", PROBABILITY)
    spread = numbers(t, "t", NON_NEGATIVE)
    check_recycles(m0=null, prob=belief, t=spread)
    mean, error = _mean_and_error(data)
    # The alternative widens the variance of the sample mean by the factor 1 + ratio.
    ratio = np.square(spread / error)
    z = (mean - null) / error
    return _point_test((np.log1p(ratio) - z * (z / (1 + 1 / ratio))) / 2, belief)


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
    >>> round(lb.mnormt_onesided(175, [170, 5], [176, 10, 3]).postH, 4)
    0.1979
    """
    bound = numbers(m0, "m0")
    prior_mean, prior_sd = several(normpar, "normpar", mean=FINITE, sd=POSITIVE)
    mean, error = _mean_and_error(data)
    wider = math.hypot(error, prior_sd)
    # How many sds the bound lies above the prior mean, and above the posterior mean.
    before = (bound - prior_mean) / prior_sd
    after = before * (error / wider) + (bound - mean) / error * (prior_sd / wider)
    prior, post = _log_odds(before), _log_odds(after)
    log_bf = post - prior
    check_representable("m0 is too many sds from the means; check their units", log_bf)
    odds = map(np.exp, (log_bf, prior, post))
    return OneSidedTest(*map(plain, (*odds, _probability(post))))


def _log_odds(z: Numbers) -> Numbers:
    """log Φ(z)/Φ(−z), from the smaller tail."""
    tail = log_ndtr(-abs(z))
    return np.sign(z) * (np.log1p(-np.exp(tail)) - tail)


def _probability(log_odds: Numbers) -> Numbers:
    return 1 / (1 + np.exp(-log_odds))


def _mean_and_error(data: Vector) -> tuple[float, float]:
    mean, n, sd = several(data, "data", mean=FINITE, n=POSITIVE, sd=POSITIVE)
    return mean, sd / math.sqrt(n)


def _point_test(log_bf: Numbers, prob: Numbers) -> PointTest:
    log_odds = np.log(prob) - np.log1p(-prob) + log_bf
    if not everywhere(log_odds == log_odds):
        raise ValueError("prob is 1, but the data are impossible under the hypothesis")
    return PointTest(plain(np.exp(log_bf)), plain(_probability(log_odds)))
