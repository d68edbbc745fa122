"""Priors that are mixtures of conjugate components.

Each component updates as it would alone, and its weight is multiplied by its marginal likelihood.
"""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np

from learnbayes._core.arguments import columns, field, matrix, several, vector
from learnbayes._core.domains import FINITE, NON_NEGATIVE, POSITIVE, Domain, check_same_length
from learnbayes._core.labels import dimnames_of, entry_names_of, order_by_names, text_names_of
from learnbayes._core.maths import log
from learnbayes._core.named_array import with_names
from learnbayes._core.results import Result, result
from learnbayes._core.types import Array, Matrix, RList, Vector
from learnbayes.methods.conjugate.beta_binomial import log_beta_binomial
from learnbayes.methods.grids.discrete_distributions import bayes_rule
from learnbayes.methods.priors.beta_and_binomial import COUNT, SHAPE_NAMES, successes_and_failures
from learnbayes.methods.priors.labels import check_same_axes
from learnbayes.rbase.distributions.saddlepoint import log_binomial

_GAMMA_NAMES = {"a": "shape", "alpha": "shape", "b": "rate", "beta": "rate"}
_VARIANCE_NAMES = {"var": "variance", "sigma2": "variance", "tau2": "variance"}
_NORMAL_NAMES = _VARIANCE_NAMES | {"mu": "mean"}
_DATA_NAMES = _VARIANCE_NAMES | dict.fromkeys(["y", "ybar", "xbar", "mean"], "observation")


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
    >>> binomial_beta_mix([0.5, 0.5], [[6, 14], [14, 6]], [7, 3]).probs.round(3)
    array([0.093, 0.907])
    """
    weights, (a, b), names = _components(
        probs, betapar, "betapar", SHAPE_NAMES, a=POSITIVE, b=POSITIVE
    )
    s, f = successes_and_failures(data)
    posterior, _ = bayes_rule(weights, log_beta_binomial(s, f, a, b), "probs")
    return BetaMixture(*_named(posterior, [a + s, b + f], *names))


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
    >>> poisson_gamma_mix([0.5, 0.5], [[1, 1], [15, 2]], {"y": 5, "t": 1}).probs.round(3)
    array([0.125, 0.875])
    """
    weights, (shape, rate), names = _components(
        probs, gammapar, "gammapar", _GAMMA_NAMES, shape=POSITIVE, rate=POSITIVE
    )
    events, exposure = _totals(data)
    # The total count is Poisson with a gamma mean, which makes it negative binomial.
    log_marginal = _log_negative_binomial(events, shape, rate, exposure)
    posterior, _ = bayes_rule(weights, log_marginal, "probs")
    return GammaMixture(*_named(posterior, [shape + events, rate + exposure], *names))


def _log_negative_binomial(y: float, a: Array, b: Array, t: float) -> Array:
    """log Γ(a + y)/(Γ(a) y!) pᵃ qʸ, where p = b/(b + t) and q = 1 − p."""
    # `log_binomial` is log C(a + y, y) pᵃ qʸ, and keeps its digits when the counts are large.
    return log(a) - log(a + y) + log_binomial(a, y, b / (b + t), t / (b + t))


def _totals(data: RList) -> tuple[float, float]:
    """The sum of the counts, and that of their exposures."""
    y = vector(field(data, "y", "data"), "y", COUNT)
    t = vector(field(data, "t", "data"), "t", NON_NEGATIVE)
    check_same_length(y=len(y), t=len(t))
    if y[t == 0].any():
        raise ValueError("a count in y is positive where its exposure in t is 0; check the data")
    return y.sum(), t.sum()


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
    >>> normal_normal_mix([0.5, 0.5], [[0, 1], [4, 1]], [3, 1]).normalpar
         post.mean post.var
    [1,]       1.5      0.5
    [2,]       3.5      0.5
    """
    weights, (mean, variance), names = _components(
        probs, normalpar, "normalpar", _NORMAL_NAMES, mean=FINITE, variance=NON_NEGATIVE
    )
    y, data_variance = several(data, "data", _DATA_NAMES, observation=FINITE, variance=POSITIVE)
    # Under each component, y is normal about its mean with the sum of the two variances.
    total = variance + data_variance
    posterior, _ = bayes_rule(weights, -(log(total) + (y - mean) ** 2 / total) / 2, "probs")
    # The new mean is the average of y and the old mean, weighted by their precisions. The new
    # variance is 1 over the sum of those precisions.
    data_weight, prior_weight = variance / total, data_variance / total
    updated = [prior_weight * mean + data_weight * y, data_weight * data_variance]
    return NormalMixture(*_named(posterior, updated, names[0], ["post.mean", "post.var"]))


def _components(
    probs: Vector, table: Matrix, name: str, synonyms: Mapping[str, str], /, **domains: Domain
) -> tuple[Array, list[Array], list[object]]:
    """The components' weights and two parameters, and the names of components and of parameters."""
    weights, rows = vector(probs, "probs", NON_NEGATIVE), matrix(table, name, None, columns=2)
    check_same_length(probs=len(weights), **{name: len(rows)})
    check_same_axes(probs=probs, **{name: table})
    labels, own = dimnames_of(table), text_names_of(table)
    order = order_by_names(table, name, list(domains), synonyms) or (0, 1)
    components = entry_names_of(probs) or (labels[0] if len(labels) == 2 else None)
    names: list[object] = [components, own and [own[j] for j in order]]
    return weights, columns(table, name, synonyms, **domains), names


def _named(weights: Array, updated: list[Array], down: object, across: object) -> list[Array]:
    """The posterior's weights and its table of parameters, with these names `down` and `across`."""
    return [with_names(weights, down), with_names(np.column_stack(updated), down, across)]
