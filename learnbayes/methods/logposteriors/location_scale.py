"""One sample, with an unknown centre and spread."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np

from learnbayes._core.arguments import field, vector
from learnbayes._core.domains import EXTENDED, NON_NEGATIVE, check_same_length
from learnbayes._core.elementwise import each, elementwise
from learnbayes._core.logspace import log1m_exp, log1p_exp
from learnbayes._core.maths import LOG_2PI, exp, log, log_ndtr, minimum, ndtr
from learnbayes._core.types import Array, RList, Vector
from learnbayes.methods.logposteriors.model import log_posterior, standardised, total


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
