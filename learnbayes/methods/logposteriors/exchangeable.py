"""Proportions, rates or means in several groups, which share a distribution.

In the first three models the proportions are beta, with mean η and precision K. Given η and K, the
y successes in a group's n trials are beta-binomial with the shapes a = Kη and b = K(1 − η). The
formulas sum its log likelihood over the groups, and add the log prior.

`total` is that sum. `log_posterior` takes a reader, which turns a user's table into the checked
columns that a formula gets, and the names of the parameters, for messages.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TypeAlias

import numpy as np

from learnbayes._core.arguments import columns, field, number
from learnbayes._core.domains import FINITE, NON_NEGATIVE, POSITIVE, check_successes
from learnbayes._core.elementwise import elementwise
from learnbayes._core.logspace import log1p_exp, log_beta, log_rising, log_rising_of_exp
from learnbayes._core.maths import LOG_2PI, exp, log, log1p, logaddexp
from learnbayes._core.types import Array, Matrix, RList
from learnbayes.compiling.registry import compilable
from learnbayes.methods.logposteriors.model import log_posterior, lomax_hazard, standardised, total

# The plain formula in `log_likelihoods` loses digits if the logs of both shapes are above the first
# of these, and overflows or underflows if they are beyond the second.
_LOG_LARGE, _LOG_HUGE = 9, 500


def read_groups(data: Matrix) -> tuple[Array, Array]:
    """The successes and the trials of each group."""
    synonyms = {"successes": "y", "trials": "n"}
    y, n = columns(data, "data", synonyms, y=NON_NEGATIVE, n=NON_NEGATIVE)
    check_successes(y, n)
    return y, n


@log_posterior(read_groups, "logit η and log K")
def betabinexch(theta: Sequence[float], data: tuple[Array, Array]) -> float:
    """Evaluate the log posterior of the beta-binomial model, for logit η and log K.

    R: ``betabinexch``.

    Each group's proportion is beta with mean η and precision K. The prior is proportional to
    1/(η(1 − η)(1 + K)²). On the logit and log scales, both range over the whole real line.

    Parameters
    ----------
    theta : array_like
        logit η and log K.
    data : matrix
        A row for each group: successes y and trials n.

    Returns
    -------
    float
        The log posterior, up to a constant.

    Examples
    --------
    >>> round(betabinexch([-7, 6], data("cancermortality")), 4)
    -574.1175
    """
    logit_eta, log_k = theta[0], theta[1]
    y, n = data
    # log η = −log(1 + exp(−logit η)), where log1p_exp(x) is log(1 + eˣ).
    log_a = log_k - log1p_exp(-logit_eta)  # log Kη
    log_b = log_k - log1p_exp(logit_eta)  # log K(1 − η)
    # The Jacobian η(1 − η)K of the change to logit η and log K turns the prior into K/(1 + K)².
    log_prior = log_k - 2 * log1p_exp(log_k)
    return total(log_likelihoods(log_a, log_b, y, n)) + log_prior


@compilable
def log_likelihoods(log_a: float, log_b: float, y: Array, n: Array) -> Array:
    """log(B(a + y, b + n − y)/B(a, b)) for each group, without the binomial coefficient."""
    if (log_a < _LOG_LARGE or log_b < _LOG_LARGE) and abs(log_a) + abs(log_b) < _LOG_HUGE:
        a, b = exp(log_a), exp(log_b)
        return log_beta(a + y, b + (n - y)) - log_beta(a, b)
    # The same ratio in rising factorials: log_rising_of_exp(log a, y) is log(Γ(a + y)/Γ(a)).
    rising = log_rising_of_exp(log_a, y) + log_rising_of_exp(log_b, n - y)
    return rising - log_rising_of_exp(logaddexp(log_a, log_b), n)


@log_posterior(read_groups, "η and K")
def betabinexch0(theta: Sequence[float], data: tuple[Array, Array]) -> float:
    """Evaluate the log posterior of the beta-binomial model, for η and K themselves.

    R: ``betabinexch0``.

    Parameters
    ----------
    theta : array_like
        The mean η and the precision K. See `betabinexch` for the model.
    data : matrix
        A row for each group: successes y and trials n.

    Returns
    -------
    float

    Examples
    --------
    >>> round(betabinexch0([0.001, 2000], data("cancermortality")), 2)
    -572.12
    """
    eta, k = theta[0], theta[1]
    y, n = data
    log_a, log_b = log(k) + log(eta), log(k) + log1p(-eta)
    log_prior = -log(eta) - log1p(-eta) - 2 * log1p(k)
    return total(log_likelihoods(log_a, log_b, y, n)) + log_prior


def _read_groups_and_precision(datapar: RList) -> tuple[Array, Array, float, float]:
    """y, n, log K, and the log marginal likelihood if all groups share a uniform proportion."""
    y, n = read_groups(field(datapar, "data", "datapar"))
    k = number(field(datapar, "K", "datapar"), "K", POSITIVE)
    return y, n, log(k), log_beta(y.sum() + 1, (n - y).sum() + 1)


@log_posterior(_read_groups_and_precision, "logit η", size=1)
def bfexch(theta: Sequence[float], datapar: tuple[Array, Array, float, float]) -> float:
    """Evaluate the log of the integrand of a Bayes factor against equal proportions.

    R: ``bfexch``.

    The alternative is the beta-binomial model with a known precision K and a uniform mean η.

    Parameters
    ----------
    theta : float
        logit η.
    datapar : dict
        ``data``, a matrix of successes and trials, and the precision ``K``.

    Returns
    -------
    float

    Examples
    --------
    >>> round(bfexch(-1, {"data": [[3, 20], [7, 22], [5, 19]], "K": 1e16}), 4)
    0.2788
    """
    y, n, log_k, log_marginal_if_equal = datapar
    log_eta, log_rest = -log1p_exp(-theta[0]), -log1p_exp(theta[0])  # log η and log(1 − η)
    log_likelihood = total(log_likelihoods(log_k + log_eta, log_k + log_rest, y, n))
    log_jacobian = log_eta + log_rest
    return log_likelihood + log_jacobian - log_marginal_if_equal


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
