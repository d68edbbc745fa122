"""The log of a Poisson mean λ, under a gamma or a normal prior.

As a function of λ, the likelihood of n counts is a gamma(Σy + 1, n) density.
"""

from collections.abc import Sequence
from typing import TypeAlias

from learnbayes._core.arguments import field, several, vector
from learnbayes._core.domains import FINITE, NON_NEGATIVE, POSITIVE
from learnbayes._core.maths import LOG_2PI, expm1, log
from learnbayes._core.types import RList
from learnbayes.compiling.registry import compilable
from learnbayes.methods.logposteriors.model import log_posterior
from learnbayes.rbase.distributions.gamma import dgamma

#: The distribution of θ = log λ for a gamma λ: the shape, θ's mode, and θ's log density there.
LogGamma: TypeAlias = tuple[float, float, float]


def _log_gamma(shape: float, rate: float) -> LogGamma:
    return shape, log(shape) - log(rate), dgamma(1, shape, shape, log=True)


@compilable
def _log_gamma_density(theta: float, shape: float, mode: float, at_mode: float) -> float:
    """The log density of θ = log λ for a gamma λ, which is shape·θ − rate·exp(θ) + a constant.

    With many counts those terms are huge and nearly cancel, so they are measured from the mode.
    """
    return at_mode - shape * (expm1(theta - mode) - (theta - mode))


def _read_counts(datapar: RList) -> LogGamma:
    y = vector(field(datapar, "data", "datapar"), "data", NON_NEGATIVE)
    return _log_gamma(float(y.sum()) + 1, float(len(y)))


def _read_gamma_prior(datapar: RList) -> tuple[LogGamma, LogGamma]:
    shape, rate = several(field(datapar, "par", "datapar"), "par", shape=POSITIVE, rate=POSITIVE)
    return _read_counts(datapar), _log_gamma(shape, rate)


@log_posterior(_read_gamma_prior, "log λ", size=1)
def logpoissgamma(theta: Sequence[float], datapar: tuple[LogGamma, LogGamma]) -> float:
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
    >>> round(logpoissgamma(1, {"data": [2, 4, 3], "par": [4.57, 1.43]}), 3)
    -1.205
    """
    counts, prior = datapar
    # The prior of log λ is that of λ times the Jacobian λ. The likelihood needs no Jacobian.
    log_likelihood = _log_gamma_density(theta[0], *counts) - theta[0]
    return log_likelihood + _log_gamma_density(theta[0], *prior)


def _read_normal_prior(datapar: RList) -> tuple[LogGamma, float, float]:
    mean, sd = several(field(datapar, "par", "datapar"), "par", mean=FINITE, sd=POSITIVE)
    return _read_counts(datapar), mean, sd


@log_posterior(_read_normal_prior, "log λ", size=1)
def logpoissnormal(theta: Sequence[float], datapar: tuple[LogGamma, float, float]) -> float:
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
    >>> logpoissnormal([0, 1], {"data": [2, 4, 3], "par": [1, 0.5]}).round(2)
    array([-7.04, -1.2 ])
    """
    counts, mean, sd = datapar
    log_likelihood = _log_gamma_density(theta[0], *counts) - theta[0]  # without the Jacobian λ
    return log_likelihood - (((theta[0] - mean) / sd) ** 2 + LOG_2PI) / 2 - log(sd)
