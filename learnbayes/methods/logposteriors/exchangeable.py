"""Rates or means in several groups, which share a distribution."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TypeAlias

import numpy as np

from learnbayes._core.arguments import columns, field, number
from learnbayes._core.domains import FINITE, NON_NEGATIVE, POSITIVE
from learnbayes._core.elementwise import elementwise
from learnbayes._core.logspace import log1p_exp, log_rising, log_rising_of_exp
from learnbayes._core.maths import LOG_2PI, exp, log, log1p, logaddexp
from learnbayes._core.types import Array, Matrix, RList
from learnbayes.methods.logposteriors.model import log_posterior, lomax_hazard, standardised, total

#: The exposures and counts; the distinct counts and how often each occurs; and z0.
Exposures: TypeAlias = tuple[Array, Array, Array, Array, float]


def _read_exposures(datapar: RList) -> Exposures:
    synonyms = {"exposure": "e", "count": "y"}
    e, y = columns(field(datapar, "data", "datapar"), "data", synonyms, e=POSITIVE, y=NON_NEGATIVE)
    counts, times = np.unique(y, return_counts=True)
    z0 = number(field(datapar, "z0", "datapar"), "z0", POSITIVE)
    return e, y, counts, times.astype(float), z0


@log_posterior(_read_exposures, "log α and log μ")
def poissgamexch(theta: Sequence[float], datapar: Exposures) -> float:
    """Evaluate the log posterior of the Poisson-gamma model.

    R: ``poissgamexch``.

    Each group's rate is gamma with shape α and mean μ. The prior is proportional to
    1/(μ(α + z0)²).

    Parameters
    ----------
    theta : array_like
        log α and log μ.
    datapar : dict
        ``data``, a matrix of exposures e and counts y, and the prior median ``z0`` of α.

    Returns
    -------
    float

    Examples
    --------
    >>> round(poissgamexch([2, -7], {"data": data("hearttransplants"), "z0": 0.53}), 2)
    -2207.23
    """
    log_alpha, log_mu = theta[0], theta[1]
    e, y, counts, times, z0 = datapar
    log_beta = log_alpha - log_mu
    # With the Jacobian αμ, the prior is α/(α + z0)², which is 1/(1 + z0/α) × 1/(α + z0).
    log_prior = -log1p_exp(log(z0) - log_alpha) - logaddexp(log_alpha, log(z0))
    if abs(log_alpha) + abs(log_mu) > 200:  # α or β could overflow
        return total(_poisson_gamma_in_logs(log_alpha, log_mu, e, y)) + log_prior
    # A count has the likelihood Γ(α + y)/Γ(α) · β^−y · (1 + e/β)^−(α + y), where β = α/μ.
    # The first two factors depend on y alone, so they are computed once for each distinct count.
    alpha = exp(log_alpha)
    by_count = total(times * (log_rising(alpha, counts) - counts * log_beta))
    return by_count - total((alpha + y) * log1p(e * exp(-log_beta))) + log_prior


@elementwise
def _poisson_gamma_in_logs(log_alpha: float, log_mu: float, e: float, y: float) -> float:
    """The log likelihood of a count, for an α or a μ that only its log can represent."""
    hazard = lomax_hazard(log_alpha, log_alpha, log(e) + log_mu)  # α log(1 + e/β)
    if hazard == math.inf:
        return -math.inf
    if log_alpha > 500:  # the gamma is so narrow that every rate is μ, and the count is Poisson
        return y * log_mu - hazard
    return log_rising_of_exp(log_alpha, y) - y * logaddexp(log(e), log_alpha - log_mu) - hazard


def _read_estimates(data: Matrix) -> tuple[Array, ...]:
    synonyms = {"mean": "y", "estimate": "y", "var": "variance", "sigma2": "variance"}
    return tuple(columns(data, "data", synonyms, y=FINITE, variance=POSITIVE))


@log_posterior(_read_estimates, "μ and log τ")
def normnormexch(theta: Sequence[float], data: tuple[Array, Array]) -> float:
    """Evaluate the log posterior of the normal-normal model.

    R: ``normnormexch``.

    Each group's mean is normal with mean μ and standard deviation τ. The prior is flat in both.

    Parameters
    ----------
    theta : array_like
        μ and log τ.
    data : matrix
        A row for each group: its estimate y, and the variance of that.

    Returns
    -------
    float

    Examples
    --------
    >>> round(normnormexch([0, 0], [[1, 1], [-1, 1]]), 4)
    -3.031
    """
    mu, log_tau = theta[0], theta[1]
    y, variance = data
    if log_tau > 300:  # τ² would overflow, and the variances are nothing beside it
        deviances = standardised(y - mu, log_tau) ** 2 + 2 * log_tau
    else:  # each y is normal with mean μ, and its own variance plus τ²
        marginal_variance = variance + exp(2 * log_tau)
        deviances = (y - mu) ** 2 / marginal_variance + log(marginal_variance)
    return -(total(deviances) + len(y) * LOG_2PI) / 2 + log_tau  # τ is the Jacobian
