"""Bayes factors for a proportion, for a normal mean, and against independence in a table."""

from __future__ import annotations

import math

import numpy as np

from learnbayes._core.arguments import count, matrix, number, numbers, several
from learnbayes._core.batching import in_batches
from learnbayes._core.domains import (
    FINITE,
    NON_NEGATIVE,
    POSITIVE,
    PROBABILITY,
    check_can_pair,
    check_representable,
    check_size,
)
from learnbayes._core.logspace import log_rising, normalise
from learnbayes._core.maths import exp, gammaln, hypot, log, log1p, log_ndtr
from learnbayes._core.results import Result, result
from learnbayes._core.types import Array, Matrix, Numbers, Vector
from learnbayes.methods.conjugate.beta_binomial import log_beta_binomial
from learnbayes.methods.priors.beta_and_binomial import COUNT, beta_shapes, successes_and_failures
from learnbayes.methods.priors.labels import check_same_axes, with_names_of_arguments
from learnbayes.rbase.distributions.saddlepoint import log_binomial, log_poisson
from learnbayes.rbase.random.streams import Rng, Stream, as_stream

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
    check_can_pair(p0=p, prob=prior_prob)
    (a, b), (s, f) = beta_shapes(ab, "ab"), successes_and_failures(data)
    # The data are binomial under the hypothesis, and beta-binomial under the alternative.
    log_bf = log_binomial(s, f, p, 1 - p) - log_beta_binomial(s, f, a, b)
    bf, post = exp(log_bf), _posterior_probability(prior_prob, log_bf)
    return PointTest(with_names_of_arguments(bf, p0), with_names_of_arguments(post, prob, p0))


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
    check_can_pair(m0=null, prob=prior_prob, t=prior_sd)
    ybar, se = _mean_and_standard_error(data)
    # The sample mean is normal about m0 either way. Its sd is se under the hypothesis, and
    # √(se² + t²) under the alternative. The Bayes factor is the ratio of these two densities.
    z, sd_alternative = (ybar - null) / se, hypot(se, prior_sd)
    log_bf = log(sd_alternative) - log(se) - np.square(z * (prior_sd / sd_alternative)) / 2
    bf, post = exp(log_bf), _posterior_probability(prior_prob, log_bf)
    return PointTest(with_names_of_arguments(bf, m0, t), with_names_of_arguments(post, prob, m0, t))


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
    return OneSidedTest(*(with_names_of_arguments(part, m0) for part in parts))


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


@result
class SimulatedBayesFactor(Result):
    """An estimate `bf` of a Bayes factor, and its numerical standard error `nse`."""

    bf: float
    nse: float


@np.errstate(all="ignore")
def ctable(y: Matrix, a: Matrix) -> float:
    """Compute the Bayes factor against independence, with a Dirichlet prior on the cells.

    R: ``ctable``.

    Parameters
    ----------
    y : matrix
        The table of counts.
    a : matrix or float
        The Dirichlet's parameter for each cell, or one for all. Under independence the margins
        have the Dirichlet priors that this one implies.

    Returns
    -------
    float

    Examples
    --------
    >>> import numpy as np
    >>> round(ctable([[11, 9], [68, 23], [3, 5]], np.ones((3, 2))), 4)
    1.6622
    """
    counts = matrix(y, "y", COUNT)
    prior, row_prior, column_prior = _priors(a, counts.shape)
    check_same_axes(y=y, a=a)
    rows, columns = counts.sum(axis=1), counts.sum(axis=0)
    # Under dependence the cells are Dirichlet-multinomial. Under independence each margin is, and
    # the table has its hypergeometric probability given the margins.
    log_dependent = _log_dirichlet_multinomial(counts.ravel(), prior.ravel())
    log_independent = (
        _log_dirichlet_multinomial(rows, row_prior)
        + _log_dirichlet_multinomial(columns, column_prior)
        + _log_given_margins(counts, rows, columns)
    )
    check_representable("use less extreme values in a", log_dependent, log_independent)
    return float(np.exp(log_dependent - log_independent))


def _priors(a: Matrix, shape: tuple[int, ...]) -> tuple[Array, Array, Array]:
    """The Dirichlet parameters of the cells, and those that they imply for the two margins."""
    cells = matrix(a, "a", POSITIVE)
    if cells.size == 1:
        cells = np.full(shape, cells.item())
    if cells.shape != shape:
        raise ValueError(f"a must have the shape of y, {shape}, but has {cells.shape}")
    for axis, line in enumerate(("column", "row")):
        if cells.sum(axis).min() <= shape[axis] - 1:
            raise ValueError(
                f"a implies an improper prior under independence: each {line} must sum to more "
                f"than {shape[axis] - 1}, but the sums are {cells.sum(axis)}; use larger values, "
                "such as 1"
            )
    return cells, cells.sum(axis=1) - (shape[1] - 1), cells.sum(axis=0) - (shape[0] - 1)


def _log_given_margins(counts: Array, rows: Array, columns: Array) -> Array:
    """The log probability of an independent table given its margins, as in Fisher's exact test.

    It is P(table)/(P(rows) P(columns)), whatever the probabilities p of the rows and q of the
    columns. With p and q near the observed shares, these three are not tiny and keep their digits.
    """
    p, q = (rows + 1) / (rows + 1).sum(), (columns + 1) / (columns + 1).sum()
    log_table = _log_multinomial(counts.ravel(), np.outer(p, q).ravel())
    return log_table - _log_multinomial(rows, p) - _log_multinomial(columns, q)


@np.errstate(all="ignore")
def bfindep(
    y: Matrix, K: float, m: int, *, rng: Rng = None, progress: bool | None = None
) -> SimulatedBayesFactor:
    """Estimate the Bayes factor for a table that is close to independence, against independence.

    R: ``bfindep``.

    The cell probabilities are Dirichlet with precision `K` about an independent table, whose
    margins are integrated out by importance sampling.

    Parameters
    ----------
    y : matrix
        The table of counts.
    K : float
        The precision: the larger, the closer to independence.
    m : int
        The number of draws.
    rng : seed, Generator or RStream, optional
        The source of randomness; the default stream if left out.
    progress : bool, optional
        Whether to show a progress bar. By default a long run shows one.

    Returns
    -------
    SimulatedBayesFactor
        The estimate ``bf`` and its standard error ``nse``.

    Examples
    --------
    >>> set_seed(1)
    >>> round(bfindep([[11, 9], [68, 23], [3, 5]], 50, 10_000).bf, 1)
    2.0
    """
    counts, precision, draws = matrix(y, "y", COUNT), number(K, "K", POSITIVE), count(m, "m", 2)
    check_size(draws * sum(counts.shape), "m")
    stream = as_stream(rng)
    rows = _margins(stream, counts.sum(axis=1), draws)
    columns = _margins(stream, counts.sum(axis=0), draws)

    # Each draw of the margins gives an independent table of probabilities, η. The Bayes factor is
    # the mean of P(y | cells are Dirichlet(Kη)) / P(y | cells are η) over the draws.
    cells, log_ratios = counts.reshape(-1, 1), np.empty(draws)
    for batch in in_batches(draws, counts.size, progress):
        eta = (rows[:, np.newaxis, batch] * columns[:, batch]).reshape(counts.size, -1)
        log_near = _log_dirichlet_multinomial(cells, precision * eta)
        log_ratios[batch] = log_near - _log_multinomial(cells, eta)

    # The ratios may be too large for a float, so their mean and sd come from their shares of 1.
    shares, log_total = normalise(log_ratios, f"K is too small to compute with: {precision:g}")
    bf, sd = np.exp(log_total + np.log([1 / draws, shares.std(ddof=1)])).tolist()
    return SimulatedBayesFactor(bf, sd / math.sqrt(draws))


def _margins(stream: Stream, totals: Array, m: int) -> Array:
    """Draws, a column each, of a margin's probabilities given its totals: Dirichlet(totals + 1)."""
    gammas = stream.gamma(m * len(totals), totals + 1).reshape(m, -1).T.copy()
    gammas /= gammas.sum(axis=0)
    return gammas


def _log_multinomial(y: Array, p: Array) -> Array:
    """log n!/Πy! × Πpʸ, as the chance of Poisson counts with means np, given their total n.

    Here and below, the categories run down the first axis.
    """
    n = y.sum(axis=0)
    return np.asarray(np.sum(log_poisson(y, n * p), axis=0) - log_poisson(n, n))


def _log_dirichlet_multinomial(y: Array, a: Array) -> Array:
    """The same if p is Dirichlet(a): log n!/Πy! × D(a + y)/D(a), where D(a) = ΠΓ(a)/Γ(Σa)."""
    n = y.sum()
    if n <= 100_000:
        log_ratio = log_rising(a, y).sum(axis=0) - log_rising(a.sum(axis=0), n)
        return np.asarray(gammaln(n + 1) - gammaln(y + 1).sum() + log_ratio)
    # Larger log gammas would lose digits. By Bayes' rule the answer is likelihood × prior /
    # posterior at any p. At the posterior mean, none of the three is huge or tiny.
    p = (a + y) / (a + y).sum(axis=0)
    return _log_multinomial(y, p) + (_log_dirichlet(p, a) - _log_dirichlet(p, a + y))


def _log_dirichlet(p: Array, a: Array) -> Array:
    """log Πpᵃ/D(a): the density, but for a factor Πp that prior and posterior share."""
    return np.asarray(_log_multinomial(a, p) + np.log(a).sum(axis=0) - np.log(a.sum(axis=0)))
