"""Survival times, some of them censored."""

import math
from collections.abc import Sequence

import numpy as np

from learnbayes._core.arguments import columns, floats, matrix
from learnbayes._core.domains import BINARY, NON_NEGATIVE, POSITIVE
from learnbayes._core.elementwise import elementwise
from learnbayes._core.labels import order_by_names
from learnbayes._core.maths import exp, log, log1p, logaddexp
from learnbayes._core.types import Array, Matrix
from learnbayes.methods.logposteriors.model import log_posterior, total
from learnbayes.methods.logposteriors.terms import lomax_hazard, standardised


@elementwise
def _weibull(log_sigma: float, residual: float, died: float) -> float:
    """The log of the survival probability exp(−eᶻ), and for a death also of the hazard eᶻ/σ."""
    z = standardised(residual, log_sigma)
    if abs(z) == math.inf:
        return -math.inf if died > 0 or z > 0 else 0.0
    return died * (z - log_sigma) - exp(z)


def _read_lifetimes(data: Matrix) -> tuple[Array, Array, Array]:
    """The log times, whether each ended in death, and the covariates after a constant."""
    order = order_by_names(data, "data", ["time", "died"], {"status": "died"})
    table = matrix(np.atleast_2d(floats(data, "data")), "data")[:, order or slice(None)]
    time, died = columns(table, "data", time=POSITIVE, died=BINARY)
    return (
        log(time),
        died,
        np.ascontiguousarray(np.column_stack((np.ones(len(time)), table[:, 2:]))),
    )


@log_posterior(
    _read_lifetimes,
    "log σ, μ and a coefficient for each covariate",
    lambda lifetimes, given: lifetimes[2].shape[1] + 1,
)
def weibullregpost(theta: Array, data: tuple[Array, Array, Array]) -> float:
    """Evaluate the log posterior of a Weibull regression, with a flat prior.

    R: ``weibullregpost``.

    The log of a survival time is μ + xβ + σε, where ε has the extreme value distribution.

    Parameters
    ----------
    theta : array_like
        log σ, μ, and the coefficients β.
    data : matrix
        A row for each patient: the time, 1 for a death or 0 if censored, and the covariates.

    Returns
    -------
    float

    Examples
    --------
    >>> patients = lb.data("chemotherapy")[["time", "status", "treat", "age"]]
    >>> round(lb.weibullregpost([0, 0, 0, 0], patients), 1)
    -15519.8
    """
    log_sigma, coefficients = theta[0], theta[1:]
    log_time, died, X = data
    return total(_weibull(log_sigma, log_time - X @ coefficients, died))


@elementwise
def _pareto(
    log_tau: float, log_lambda: float, log_p: float, before: float, after: float, died: float
) -> float:
    """The log of the survival probability (1 + w/λ)^−p, and for a death also of p/(λ + w).

    w is the time before a transplant, plus τ times the time after it.
    """
    if abs(log_tau) + abs(log_lambda) + abs(log_p) < 300:
        log_growth = log1p((before + exp(log_tau) * after) * exp(-log_lambda))
        return died * (log_p - log_lambda) - (exp(log_p) + died) * log_growth
    # The same, with nothing taken out of logs.
    log_w = logaddexp(log(before), log_tau + log(after))
    return died * (log_p - logaddexp(log_lambda, log_w)) - lomax_hazard(log_p, log_lambda, log_w)


def _read_transplants(data: Matrix) -> tuple[Array, Array, Array, float]:
    time, transplanted, waited, censored = columns(
        data,
        "data",
        {
            "survtime": "survival_time",
            "transplant": "transplanted",
            "timetotransplant": "time_to_transplant",
            "state": "censored",
        },
        survival_time=NON_NEGATIVE,
        transplanted=BINARY,
        time_to_transplant=NON_NEGATIVE,
        censored=BINARY,
    )
    died = 1 - censored
    return np.where(transplanted, waited, time), transplanted * time, died, died @ transplanted


@log_posterior(_read_transplants, "log τ, log λ and log p", 3)
def transplantpost(theta: Sequence[float], data: tuple[Array, Array, Array, float]) -> float:
    """Evaluate the log posterior of how much a transplant changes a patient's hazard.

    R: ``transplantpost``.

    Each patient's hazard is gamma with shape p and rate λ, and a transplant multiplies it by τ.
    The prior is flat in τ, λ and p.

    Parameters
    ----------
    theta : array_like
        log τ, log λ and log p.
    data : matrix
        A row for each patient: the survival time, 1 for a transplant, the time to the transplant,
        and 1 if censored.

    Returns
    -------
    float

    Examples
    --------
    >>> round(lb.transplantpost([0, 3, -1], lb.data("stanfordheart")), 4)
    -375.9438
    """
    log_tau, log_lambda, log_p = theta
    before, after, died, deaths_after_transplant = data
    log_likelihood = total(_pareto(log_tau, log_lambda, log_p, before, after, died))
    log_jacobian = log_tau + log_lambda + log_p
    return log_likelihood + deaths_after_transplant * log_tau + log_jacobian
