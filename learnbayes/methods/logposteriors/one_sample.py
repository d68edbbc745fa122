"""One sample: its centre and spread, or the log of its Poisson mean λ.

As a function of λ, the likelihood of n counts is a gamma(Σy + 1, n) density.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TypeAlias

import numpy as np

from learnbayes._core.arguments import field, several, vector
from learnbayes._core.domains import EXTENDED, FINITE, NON_NEGATIVE, POSITIVE, check_same_length
from learnbayes._core.elementwise import each, elementwise
from learnbayes._core.logspace import log1m_exp, log1p_exp
from learnbayes._core.maths import LOG_2PI, exp, expm1, log, log_ndtr, minimum, ndtr
from learnbayes._core.types import Array, RList, Vector
from learnbayes.compiling.registry import compilable
from learnbayes.methods.logposteriors.model import log_posterior, standardised, total
from learnbayes.rbase.distributions.gamma import dgamma


def _read_moments(data: Vector) -> tuple[float, float, float]:
    """The size, the mean and the sum of squares about it, which are sufficient."""
    y = vector(data, "data")
    deviations = y - y.mean()
    return float(len(y)), y.mean(), deviations @ deviations


@log_posterior(_read_moments, "μ and σ²")
def normchi2post(theta: Sequence[float], data: tuple[float, float, float]) -> float:
    """Evaluate the log posterior of a normal mean and variance, under the prior 1/σ².

    R: ``normchi2post``.

    Parameters
    ----------
    theta : array_like
        μ and σ².
    data : array_like
        The sample.

    Returns
    -------
    float

    Examples
    --------
    >>> round(normchi2post([2, 1], [1, 2, 4]), 6)
    -2.5
    """
    mu, variance = theta[0], theta[1]
    n, mean, squares = data
    # Σ(y − μ)² is Σ(y − ȳ)² + n(ȳ − μ)². The power of σ² is −n/2, and the prior adds −1 to it.
    return -(squares + n * (mean - mu) ** 2) / (2 * variance) - (n / 2 + 1) * log(variance)


@log_posterior(lambda data: (vector(data, "data"),), "μ and log σ")
def cauchyerrorpost(theta: Sequence[float], data: tuple[Array]) -> float:
    """Evaluate the log posterior of a Cauchy location and scale, flat in μ and log σ.

    R: ``cauchyerrorpost``.

    Parameters
    ----------
    theta : array_like
        μ and log σ.
    data : array_like
        The sample.

    Returns
    -------
    float

    Examples
    --------
    >>> round(cauchyerrorpost([2, 0], [1, 2, 4]), 4)
    -5.7368
    """
    mu, log_sigma = theta[0], theta[1]
    (y,) = data
    # The density of y is 1/(πσ(1 + z²)), where z = (y − μ)/σ.
    log_kernels = total(log(1 + standardised(y - mu, log_sigma) ** 2))
    if log_kernels == math.inf:  # a square has overflowed
        log_kernels = total(log1p_exp(2 * (log(np.abs(y - mu)) - log_sigma)))
    return -log_kernels - len(y) * (math.log(math.pi) + log_sigma)


def _read_bins(data: RList) -> tuple[Array, Array, Array, Array]:
    """The ends, the log width and the count of each bin that is not empty."""
    low = vector(field(data, "int.lo", "data"), "int.lo", EXTENDED)
    high = vector(field(data, "int.hi", "data"), "int.hi", EXTENDED)
    f = vector(field(data, "f", "data"), "f", NON_NEGATIVE)
    check_same_length(int_lo=len(low), int_hi=len(high), f=len(f))
    if (low >= high).any():
        i = (low >= high).argmax()
        raise ValueError(f"int.lo must be below int.hi, but a bin is {low[i]:g} to {high[i]:g}")
    if not f.any():
        raise ValueError("f is zero in every bin; give the number of observations in each")
    low, high, f = low[f > 0], high[f > 0], f[f > 0]
    return low, high, log(high - low), f


@log_posterior(_read_bins, "μ and log σ")
def groupeddatapost(theta: Sequence[float], data: tuple[Array, Array, Array, Array]) -> float:
    """Evaluate the log posterior for a normal sample that was counted in bins.

    R: ``groupeddatapost``.

    Parameters
    ----------
    theta : array_like
        μ and log σ. The prior is flat in both.
    data : dict or DataFrame
        The ends ``int.lo`` and ``int.hi`` of the bins, which may be infinite, and the counts ``f``.

    Returns
    -------
    float

    Examples
    --------
    >>> import numpy as np
    >>> bins = {"int.lo": [-np.inf, 0], "int.hi": [0, np.inf], "f": [3, 1]}
    >>> round(groupeddatapost([0, 0], bins), 4)
    -2.7726
    """
    mu, log_sigma = theta[0], theta[1]
    low, high, log_width, f = data
    a, b = standardised(low - mu, log_sigma), standardised(high - mu, log_sigma)
    # The counts are multinomial, and a bin has the probability Φ(b) − Φ(a).
    return total(f * _log_normal_between(a, b, log_width - log_sigma))


@elementwise
def _log_normal_between(a: float, b: float, log_width: float) -> float:
    """log(Φ(b) − Φ(a)), given also log(b − a), which may have more digits than a and b."""
    probability = ndtr(b) - ndtr(a)
    if each(probability > 1e-5):
        return log(probability)
    # So small a difference has lost digits. A very narrow bin has the area width × density.
    middle = (a + b) / 2
    if exp(log_width) * (1 + abs(middle)) < 1e-4:
        return log_width - (middle**2 + LOG_2PI) / 2
    # Any other bin is far out. By symmetry we use the lower tail, where log Φ keeps its digits.
    near, far = log_ndtr(minimum(b, -a)), log_ndtr(minimum(a, -b))
    return near + log1m_exp(far - near) if far < near else near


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
