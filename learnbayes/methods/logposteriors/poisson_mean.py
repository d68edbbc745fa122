"""The log of a Poisson mean, under a gamma or a normal prior."""

import math
from typing import Any, TypeAlias

import numpy as np

from learnbayes._core.arguments import field, floats, several, vector
from learnbayes._core.branching import plain
from learnbayes._core.compiling import compilable
from learnbayes._core.domains import FINITE, NON_NEGATIVE, POSITIVE
from learnbayes._core.logspace import LOG_2PI
from learnbayes._core.types import Array, Numbers, RList, Vector
from learnbayes.methods.logposteriors.model import Data, Model
from learnbayes.rbase.distributions.saddlepoint import log_poisson

#: The log of a gamma variable, by its shape, its mode and its log density there.
LogGamma: TypeAlias = tuple[float, float, float]


def _log_gamma(shape: float, rate: float) -> LogGamma:
    peak = math.log(shape) + float(log_poisson(shape, shape))
    return shape, math.log(shape) - math.log(rate), peak


@compilable
def _log_density(theta: Numbers, law: LogGamma) -> Numbers:
    """Measured from the mode, so that large counts do not cancel."""
    shape, mode, peak = law
    return peak - shape * (np.expm1(theta - mode) - (theta - mode))


def _read_counts(datapar: Any) -> LogGamma:
    """As a function of λ the likelihood is a gamma(Σy + 1, n) density."""
    y = vector(field(datapar, "data", "datapar"), "data", NON_NEGATIVE)
    return _log_gamma(float(y.sum()) + 1, len(y))


def _at_each(model: Model, theta: Vector, datapar: RList) -> Numbers:
    points, data = floats(theta, "theta").squeeze(), model.prepare(datapar, 1)
    with np.errstate(all="ignore"):
        return plain(model.formula(points[np.newaxis], *data))


def _read_gamma_prior(datapar: Any) -> Data:
    par = several(field(datapar, "par", "datapar"), "par", shape=POSITIVE, rate=POSITIVE)
    return _read_counts(datapar), _log_gamma(*par)


@compilable
def _logpoissgamma(theta: Array, likelihood: LogGamma, prior: LogGamma) -> Numbers:
    return _log_density(theta[0], likelihood) - theta[0] + _log_density(theta[0], prior)


LOGPOISSGAMMA = Model(_logpoissgamma, _read_gamma_prior, "log λ", 1)


@LOGPOISSGAMMA.behind
def logpoissgamma(theta: Vector, datapar: RList) -> Numbers:
    """Evaluate the log posterior of log λ, for Poisson counts and a gamma prior on λ.

    R: ``logpoissgamma``.

    Parameters
    ----------
    theta : float or array_like
        One value of log λ, or several.
    datapar : dict
        The counts ``data``, and the prior's (shape, rate) as ``par``.

    Returns
    -------
    float or ndarray

    Examples
    --------
    >>> round(lb.logpoissgamma(1, {"data": [2, 4, 3], "par": [4.57, 1.43]}), 3)
    -1.205
    """
    return _at_each(LOGPOISSGAMMA, theta, datapar)


def _read_normal_prior(datapar: Any) -> Data:
    mean, sd = several(field(datapar, "par", "datapar"), "par", mean=FINITE, sd=POSITIVE)
    return _read_counts(datapar), mean, sd


@compilable
def _logpoissnormal(theta: Array, likelihood: LogGamma, mean: float, sd: float) -> Numbers:
    prior = -(((theta[0] - mean) / sd) ** 2 + LOG_2PI) / 2 - math.log(sd)
    return _log_density(theta[0], likelihood) - theta[0] + prior


LOGPOISSNORMAL = Model(_logpoissnormal, _read_normal_prior, "log λ", 1)


@LOGPOISSNORMAL.behind
def logpoissnormal(theta: Vector, datapar: RList) -> Numbers:
    """Evaluate the log posterior of log λ, for Poisson counts and a normal prior on log λ.

    R: ``logpoissnormal``.

    Parameters
    ----------
    theta : float or array_like
        One value of log λ, or several.
    datapar : dict
        The counts ``data``, and the prior's (mean, sd) as ``par``.

    Returns
    -------
    float or ndarray

    Examples
    --------
    >>> lb.logpoissnormal([0, 1], {"data": [2, 4, 3], "par": [1, 0.5]}).round(2)
    array([-7.04, -1.2 ])
    """
    return _at_each(LOGPOISSNORMAL, theta, datapar)
