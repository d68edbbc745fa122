"""Survival times, some of them censored."""

import math
from typing import Any

import numpy as np

from learnbayes._core.arguments import columns, floats, matrix
from learnbayes._core.branching import everywhere, sum_over, where
from learnbayes._core.compiling import compilable
from learnbayes._core.domains import BINARY, NON_NEGATIVE, POSITIVE
from learnbayes._core.logspace import clip_log, log1p_exp
from learnbayes._core.types import Array, Matrix, Numbers, Vector
from learnbayes.methods.logposteriors.model import Data, Model


def _read_lifetimes(data: Any) -> Data:
    table = np.atleast_2d(floats(data, "data"))
    time, died = columns(table, "data", time=POSITIVE, died=BINARY)
    x = matrix(table, "data")[:, 1:].copy()
    x[:, 0] = 1
    return np.log(time), died, x, died.sum()


@compilable
def _weibull_term(precision: Numbers, log_time: Numbers, centre: Numbers, died: Numbers) -> Numbers:
    z = (log_time - centre) * precision
    return died * z - np.exp(z)


@compilable
def _weibullregpost(theta: Array, log_time: Array, died: Array, x: Array, deaths: float) -> Numbers:
    log_sigma, centres = theta[0], x @ theta[1:]
    total = sum_over(_weibull_term, (np.exp(-clip_log(log_sigma)),), (log_time, centres, died))
    return total - deaths * log_sigma


def _weibull_underflows(theta: Array, log_time: Array, died: Array, x: Array, _: float) -> bool:
    """R takes 0 × log 0 for a death whose survival underflows, or a survivor whose density does."""
    precision = np.exp(-theta[0])
    z = (log_time - x @ theta[1:]) * precision
    return not (np.where(died, np.exp(-np.exp(z)), precision * np.exp(z - np.exp(z))) > 0).all()


WEIBULLREGPOST = Model(
    _weibullregpost,
    _read_lifetimes,
    "log σ, μ and a coefficient for each covariate",
    lambda given, data: data[2].shape[1] + 1,
    _weibull_underflows,
)


@WEIBULLREGPOST.behind
def weibullregpost(theta: Vector, data: Matrix) -> float:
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
    return WEIBULLREGPOST(theta, data)


def _read_transplants(data: Any) -> Data:
    time, transplanted, waited, censored = columns(
        data,
        "data",
        survival_time=NON_NEGATIVE,
        transplanted=BINARY,
        time_to_transplant=NON_NEGATIVE,
        censored=BINARY,
    )
    died = 1 - censored
    before, after = np.where(transplanted, waited, time), transplanted * time
    return (before, after, died), died.sum(), died @ transplanted


@compilable
def _pareto_term(
    p: Numbers, rate: Numbers, new_rate: Numbers, before: Numbers, after: Numbers, died: Numbers
) -> Numbers:
    """(p + died) log(1 + w/λ), where w is the time before a transplant plus τ × the time after."""
    return (p + died) * np.log1p(before * rate + after * new_rate)


@compilable
def _pareto_term_in_logs(
    p: Numbers, rate: Numbers, new_rate: Numbers, before: Numbers, after: Numbers, died: Numbers
) -> Numbers:
    """The same, given the logs of the three parameters."""
    x = np.logaddexp(np.log(before) + rate, np.log(after) + new_rate)
    return np.exp(p + where(x < -40, x, np.log(log1p_exp(x)))) + died * log1p_exp(x)


@compilable
def _transplantpost(theta: Array, patients: Data, deaths: float, later_deaths: float) -> Numbers:
    log_tau, log_lambda, log_p = theta[0], theta[1], theta[2]
    logs = (log_p, -log_lambda, log_tau - log_lambda)
    total = sum_over(_pareto_term, (np.exp(logs[0]), np.exp(logs[1]), np.exp(logs[2])), patients)
    if not everywhere(total < math.inf):  # a parameter has overflowed
        total = sum_over(_pareto_term_in_logs, logs, patients)
    hazards = deaths * (log_p - log_lambda) + later_deaths * log_tau
    return hazards - total + (log_tau + log_lambda + log_p)


TRANSPLANTPOST = Model(_transplantpost, _read_transplants, "log τ, log λ and log p", 3)


@TRANSPLANTPOST.behind
def transplantpost(theta: Vector, data: Matrix) -> float:
    """Evaluate the log posterior of a Pareto model for survival with or without a transplant.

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
    return TRANSPLANTPOST(theta, data)
