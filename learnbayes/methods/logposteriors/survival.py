"""Survival times, some of them censored."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TypeAlias

import numpy as np

from learnbayes._core.arguments import columns, floats, matrix
from learnbayes._core.domains import BINARY, NON_NEGATIVE, POSITIVE
from learnbayes._core.labels import order_by_names
from learnbayes._core.maths import exp, log, log1p, logaddexp
from learnbayes._core.types import Array, Integers, Matrix
from learnbayes.methods.logposteriors.model import log_posterior, lomax_hazard, standardised, total

#: The log times, the rows that ended in death, and the covariates after a constant.
Lifetimes: TypeAlias = tuple[Array, Integers, Array]


def _read_lifetimes(data: Matrix) -> Lifetimes:
    order = order_by_names(data, "data", ["time", "died"], {"status": "died"})
    table = matrix(np.atleast_2d(floats(data, "data")), "data")[:, order or slice(None)]
    time, died = columns(table, "data", time=POSITIVE, died=BINARY)
    X = np.column_stack((np.ones(len(time)), table[:, 2:]))
    return log(time), np.flatnonzero(died == 1), np.ascontiguousarray(X)


@log_posterior(
    _read_lifetimes,
    "log σ, μ and a coefficient for each covariate",
    lambda lifetimes, given: lifetimes[2].shape[1] + 1,
)
def weibullregpost(theta: Array, data: Lifetimes) -> float:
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
    >>> patients = data("chemotherapy")[["time", "status", "treat", "age"]]
    >>> round(weibullregpost([0, 0, 0, 0], patients), 1)
    -15519.8
    """
    log_sigma, coefficients = theta[0], theta[1:]
    log_time, deaths, X = data
    z = standardised(log_time - X @ coefficients, log_sigma)
    # A patient survives to the time with probability exp(−eᶻ). A death multiplies that by the
    # hazard eᶻ/σ.
    log_survival = -total(exp(z))
    if log_survival == -math.inf:
        return log_survival
    return log_survival + total(z[deaths] - log_sigma)


def _read_transplants(data: Matrix) -> tuple[Array, Array, Array, float]:
    """The times before and after a transplant, who died, and how many died after one."""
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
    before, after = np.where(transplanted, waited, time), transplanted * time
    return before, after, died, float(died @ transplanted)


@log_posterior(_read_transplants, "log τ, log λ and log p", size=3)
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
    >>> round(transplantpost([0, 3, -1], data("stanfordheart")), 4)
    -375.9438
    """
    log_tau, log_lambda, log_p = theta[0], theta[1], theta[2]
    before, after, died, deaths_after_transplant = data
    # A patient's exposure w is the time before a transplant, plus τ times the time after it. The
    # chance of surviving it is (1 + w/λ)^−p, and a death multiplies that by the hazard p/(λ + w),
    # or by τ times as much after a transplant.
    if abs(log_tau) + abs(log_lambda) + abs(log_p) < 200:
        log_growth = log1p((before + exp(log_tau) * after) * exp(-log_lambda))
        terms = died * (log_p - log_lambda) - (exp(log_p) + died) * log_growth
    else:  # the same in logs throughout, as τ, λ or p could overflow
        log_w = logaddexp(log(before), log_tau + log(after))
        log_hazard = log_p - logaddexp(log_lambda, log_w)
        terms = died * log_hazard - lomax_hazard(log_p, log_lambda, log_w)
    log_jacobian = log_tau + log_lambda + log_p
    return total(terms) + deaths_after_transplant * log_tau + log_jacobian
