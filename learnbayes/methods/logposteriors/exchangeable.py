"""Rates or means in several groups, which share a distribution."""

import math
from collections.abc import Sequence

from learnbayes._core.arguments import columns, field, number
from learnbayes._core.domains import FINITE, NON_NEGATIVE, POSITIVE
from learnbayes._core.elementwise import elementwise
from learnbayes._core.logspace import log1p_exp, log_rising, log_rising_of_exp
from learnbayes._core.maths import LOG_2PI, exp, log, log1p, logaddexp
from learnbayes._core.types import Array, Matrix, RList
from learnbayes.methods.logposteriors.model import log_posterior, total
from learnbayes.methods.logposteriors.terms import lomax_hazard, standardised


@elementwise
def _poisson_gamma(log_alpha: float, log_mu: float, e: float, y: float) -> float:
    """log Γ(α + y)/Γ(α) · β^α/(e + β)^(α + y), with β = α/μ: the likelihood of y events."""
    log_beta = log_alpha - log_mu
    if abs(log_alpha) + abs(log_mu) < 300 and e < 1e150:
        alpha = exp(log_alpha)
        return log_rising(alpha, y) - y * log_beta - (alpha + y) * log1p(e * exp(-log_beta))
    # The same, with nothing taken out of logs.
    minus_log_none = lomax_hazard(log_alpha, log_alpha, log(e) + log_mu)  # α log(1 + e/β)
    if minus_log_none == math.inf:
        return -math.inf
    if log_alpha > 500:  # the rates are all μ, unless β is so small that the last term is all
        return y * log_mu - minus_log_none
    return log_rising_of_exp(log_alpha, y) - y * logaddexp(log(e), log_beta) - minus_log_none


def _read_exposures(datapar: RList) -> tuple[Array, Array, float]:
    synonyms = {"exposure": "e", "count": "y"}
    e, y = columns(field(datapar, "data", "datapar"), "data", synonyms, e=POSITIVE, y=NON_NEGATIVE)
    return e, y, number(field(datapar, "z0", "datapar"), "z0", POSITIVE)


@log_posterior(_read_exposures, "log α and log μ")
def poissgamexch(theta: Sequence[float], datapar: tuple[Array, Array, float]) -> float:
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
    >>> round(lb.poissgamexch([2, -7], {"data": lb.data("hearttransplants"), "z0": 0.53}), 2)
    -2207.23
    """
    log_alpha, log_mu = theta
    e, y, z0 = datapar
    log_prior = -log1p_exp(log(z0) - log_alpha) - logaddexp(log_alpha, log(z0))  # α/(α + z0)²
    return total(_poisson_gamma(log_alpha, log_mu, e, y)) + log_prior


@elementwise
def _normal_normal(mu: float, log_tau: float, y: float, variance: float) -> float:
    """The log density of an estimate y, which is normal with mean μ and variance + τ²."""
    log_sd = log(variance + exp(2 * log_tau)) / 2 if log_tau < 350 else log_tau
    return -(standardised(y - mu, log_sd) ** 2 + LOG_2PI) / 2 - log_sd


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
    >>> round(lb.normnormexch([0, 0], [[1, 1], [-1, 1]]), 4)
    -3.031
    """
    mu, log_tau = theta
    y, variance = data
    return total(_normal_normal(mu, log_tau, y, variance)) + log_tau  # τ is the Jacobian
