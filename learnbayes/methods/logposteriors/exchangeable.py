"""Rates or means in several groups, which share a distribution."""

from typing import Any

import numpy as np

from learnbayes._core.arguments import columns, field, number
from learnbayes._core.branching import everywhere, sum_over, where
from learnbayes._core.compiling import compilable
from learnbayes._core.domains import FINITE, NON_NEGATIVE, POSITIVE
from learnbayes._core.logspace import LOG_2PI, clip_log, log_rising_of_exp
from learnbayes._core.types import Array, Matrix, Numbers, RList, Vector
from learnbayes.methods.logposteriors.model import Data, Model


def _read_exposures(datapar: Any) -> Data:
    e, y = columns(field(datapar, "data", "datapar"), "data", e=POSITIVE, y=NON_NEGATIVE)
    z0 = number(field(datapar, "z0", "datapar"), "z0", POSITIVE)
    counts, times = np.unique(y, return_counts=True)
    return (e, y), (counts, times.astype(float)), y.sum(), np.log(z0)


@compilable
def _count_term(log_alpha: Numbers, y: Numbers, times: Numbers) -> Numbers:
    return times * log_rising_of_exp(log_alpha, y)


@compilable
def _exposure_term(alpha: Numbers, log_beta: Numbers, e: Numbers, y: Numbers) -> Numbers:
    """(α + y) log(1 + e/β), which is linear in e/β or in its log beyond the range of a float."""
    inside = clip_log(log_beta)
    term = (alpha + y) * np.log1p(e * np.exp(-inside))
    if everywhere(inside == log_beta):
        return term
    beyond = inside - log_beta
    return where(beyond > 0, term + (alpha + y) * beyond, term * np.exp(beyond))


@compilable
def _poissgamexch(theta: Array, cases: Data, tally: Data, events: float, log_z0: float) -> Numbers:
    log_alpha, log_mu = theta[0], theta[1]
    # Beyond the range of a float the counts are Poisson, whatever α is.
    log_shape = where(log_alpha > 0, clip_log(log_alpha), log_alpha)
    log_beta = log_shape - log_mu
    likelihood = sum_over(_count_term, (log_shape,), tally) - events * log_beta
    likelihood -= sum_over(_exposure_term, (np.exp(log_shape), log_beta), cases)
    return likelihood + log_alpha - 2 * np.logaddexp(log_alpha, log_z0)


POISSGAMEXCH = Model(_poissgamexch, _read_exposures, "log α and log μ")


@POISSGAMEXCH.behind
def poissgamexch(theta: Vector, datapar: RList) -> float:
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
    return POISSGAMEXCH(theta, datapar)


def _read_estimates(data: Any) -> Data:
    return tuple(columns(data, "data", y=FINITE, variance=POSITIVE))


@compilable
def _deviance_term(mu: Numbers, tau2: Numbers, y: Numbers, variance: Numbers) -> Numbers:
    total = variance + tau2
    return np.log(total) + (y - mu) ** 2 / total


@compilable
def _normnormexch(theta: Array, y: Array, variance: Array) -> Numbers:
    mu, log_tau = theta[0], theta[1]
    inside = clip_log(2 * log_tau)
    beyond = where(log_tau > 0, 2 * log_tau - inside, 0.0)
    deviance = sum_over(_deviance_term, (mu, np.exp(inside)), (y, variance))
    return log_tau - (deviance + len(y) * (LOG_2PI + beyond)) / 2


NORMNORMEXCH = Model(_normnormexch, _read_estimates, "μ and log τ")


@NORMNORMEXCH.behind
def normnormexch(theta: Vector, data: Matrix) -> float:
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
    return NORMNORMEXCH(theta, data)
