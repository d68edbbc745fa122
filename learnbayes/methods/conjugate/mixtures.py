"""Priors that are mixtures of conjugate components.

Each component updates as it would alone, and its weight is multiplied by its marginal likelihood.
"""

import numpy as np

from learnbayes._core.arguments import field, matrix, several, vector
from learnbayes._core.domains import FINITE, NON_NEGATIVE, POSITIVE, check_same_length
from learnbayes._core.results import Result, result
from learnbayes._core.types import Array, Matrix, RList, Vector
from learnbayes.methods.conjugate.beta_binomial import log_beta_binomial
from learnbayes.methods.grids.rule import update
from learnbayes.rbase.distributions.saddlepoint import log_split


@result
class BetaMixture(Result):
    """The weights `probs`, and a row of shapes in `betapar` for each component."""

    probs: Array
    betapar: Array


@result
class GammaMixture(Result):
    """The weights `probs`, and a row (shape, rate) in `gammapar` for each component."""

    probs: Array
    gammapar: Array


@result
class NormalMixture(Result):
    """The weights `probs`, and a row (mean, variance) in `normalpar` for each component."""

    probs: Array
    normalpar: Array


@np.errstate(all="ignore")
def binomial_beta_mix(probs: Vector, betapar: Matrix, data: Vector) -> BetaMixture:
    """Update a mixture of betas with a binomial sample.

    R: ``binomial.beta.mix``.

    Parameters
    ----------
    probs : array_like
        The weight of each component.
    betapar : matrix
        A row of shapes (a, b) for each component.
    data : array_like
        The numbers of successes and of failures.

    Returns
    -------
    BetaMixture
        The posterior's ``probs`` and ``betapar``.

    Examples
    --------
    >>> lb.binomial_beta_mix([0.5, 0.5], [[6, 14], [14, 6]], [7, 3]).probs.round(3)
    array([0.093, 0.907])
    """
    shapes = matrix(betapar, "betapar", POSITIVE, columns=2)
    s, f = several(data, "data", successes=NON_NEGATIVE, failures=NON_NEGATIVE)
    log_marginal = log_beta_binomial(s, f, shapes[:, 0], shapes[:, 1])
    return BetaMixture(_reweigh(probs, log_marginal, "betapar"), shapes + np.array([s, f]))


@np.errstate(all="ignore")
def poisson_gamma_mix(probs: Vector, gammapar: Matrix, data: RList) -> GammaMixture:
    """Update a mixture of gammas with Poisson counts.

    R: ``poisson.gamma.mix``.

    Parameters
    ----------
    probs : array_like
        The weight of each component.
    gammapar : matrix
        A row (shape, rate) for each component.
    data : dict or DataFrame
        The counts ``y``, and the exposure ``t`` of each.

    Returns
    -------
    GammaMixture
        The posterior's ``probs`` and ``gammapar``.

    Examples
    --------
    >>> lb.poisson_gamma_mix([0.5, 0.5], [[1, 1], [15, 2]], {"y": 5, "t": 1}).probs.round(3)
    array([0.125, 0.875])
    """
    prior = matrix(gammapar, "gammapar", POSITIVE, columns=2)
    y = vector(field(data, "y", "data"), "y", NON_NEGATIVE)
    t = vector(field(data, "t", "data"), "t", NON_NEGATIVE)
    check_same_length(y=len(y), t=len(t))
    if not t.all() and y[t == 0].any():
        raise ValueError("a count in y is positive where its exposure in t is 0; check the data")
    events, exposure = y.sum(), t.sum()
    posterior = prior + np.array([events, exposure])
    (shape, rate), (new_shape, new_rate) = prior.T, posterior.T
    # The total count is negative binomial.
    log_marginal = log_split(shape, events, rate / new_rate, exposure / new_rate)
    log_marginal += np.log(shape) - np.log(new_shape)
    return GammaMixture(_reweigh(probs, log_marginal, "gammapar"), posterior)


@np.errstate(all="ignore")
def normal_normal_mix(probs: Vector, normalpar: Matrix, data: Vector) -> NormalMixture:
    """Update a mixture of normals with one normal observation of known variance.

    R: ``normal.normal.mix``.

    Parameters
    ----------
    probs : array_like
        The weight of each component.
    normalpar : matrix
        A row (mean, variance) for each component.
    data : array_like
        The observation and its variance.

    Returns
    -------
    NormalMixture
        The posterior's ``probs`` and ``normalpar``.

    Examples
    --------
    >>> lb.normal_normal_mix([0.5, 0.5], [[0, 1], [4, 1]], [3, 1]).normalpar
    array([[1.5, 0.5],
           [3.5, 0.5]])
    """
    mean, variance = matrix(normalpar, "normalpar", columns=2).T
    NON_NEGATIVE.check(variance, "the variance in normalpar")
    y, noise = several(data, "data", observation=FINITE, variance=POSITIVE)
    total = variance + noise
    trust, doubt = variance / total, noise / total
    posterior = np.array([doubt * mean + trust * y, trust * noise]).T
    log_marginal = -0.5 * (np.log(total) + (y - mean) ** 2 / total)
    return NormalMixture(_reweigh(probs, log_marginal, "normalpar"), posterior)


def _reweigh(probs: Vector, log_marginal: Array, table: str) -> Array:
    weights = vector(probs, "probs", NON_NEGATIVE)
    check_same_length(probs=len(weights), **{table: len(log_marginal)})
    return update(weights, log_marginal, "probs")[0]
