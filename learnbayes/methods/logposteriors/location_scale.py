"""One sample, with an unknown centre and spread."""

import math
from typing import Any

import numpy as np
from scipy.special import log_ndtr, ndtr

from learnbayes._core.arguments import field, vector
from learnbayes._core.branching import everywhere, sum_over, where
from learnbayes._core.compiling import compilable
from learnbayes._core.domains import EXTENDED, NON_NEGATIVE, check_same_length
from learnbayes._core.logspace import LOG_2PI, clip_log, log1m_exp, log1p_exp
from learnbayes._core.types import Array, Numbers, RList, Vector
from learnbayes.methods.logposteriors.model import Data, Model


def _read_moments(data: Any) -> Data:
    y = vector(data, "data")
    mean = y.sum() / len(y)
    deviations = y - mean
    return float(len(y)), mean, deviations @ deviations


@compilable
def _normchi2post(theta: Array, n: float, mean: float, squares: float) -> Numbers:
    mu, variance = theta[0], theta[1]
    return -(squares + n * (mean - mu) ** 2) / (2 * variance) - (n / 2 + 1) * np.log(variance)


NORMCHI2POST = Model(_normchi2post, _read_moments, "μ and σ²")


@NORMCHI2POST.behind
def normchi2post(theta: Vector, data: Vector) -> float:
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
    >>> lb.normchi2post([2, 1], [1, 2, 4])
    -2.5
    """
    return NORMCHI2POST(theta, data)


@compilable
def _cauchy_term(mu: Numbers, precision: Numbers, y: Numbers) -> Numbers:
    return np.log(1 + ((y - mu) * precision) ** 2)


@compilable
def _cauchy_term_in_logs(mu: Numbers, log_sigma: Numbers, y: Numbers) -> Numbers:
    return log1p_exp(2 * (np.log(np.abs(y - mu)) - log_sigma))


@compilable
def _cauchyerrorpost(theta: Array, y: Array) -> Numbers:
    mu, log_sigma = theta[0], theta[1]
    total = sum_over(_cauchy_term, (mu, np.exp(-log_sigma)), (y,))
    if not everywhere(total < math.inf):  # a square has overflowed
        total = sum_over(_cauchy_term_in_logs, (mu, log_sigma), (y,))
    return -total - len(y) * (math.log(math.pi) + log_sigma)


CAUCHYERRORPOST = Model(
    _cauchyerrorpost, lambda data: (vector(data, "data").copy(),), "μ and log σ"
)


@CAUCHYERRORPOST.behind
def cauchyerrorpost(theta: Vector, data: Vector) -> float:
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
    >>> round(lb.cauchyerrorpost([2, 0], [1, 2, 4]), 4)
    -5.7368
    """
    return CAUCHYERRORPOST(theta, data)


def _read_bins(data: Any) -> Data:
    low = vector(field(data, "int.lo", "data"), "int.lo", EXTENDED)
    high = vector(field(data, "int.hi", "data"), "int.hi", EXTENDED)
    f = vector(field(data, "f", "data"), "f", NON_NEGATIVE)
    check_same_length(int_lo=len(low), int_hi=len(high), f=len(f))
    if np.count_nonzero(low >= high):
        i = (low >= high).argmax()
        raise ValueError(f"int.lo must be below int.hi, but a bin is {low[i]:g} to {high[i]:g}")
    occupied = f > 0
    if not np.count_nonzero(occupied):
        raise ValueError("f is zero in every bin; give the number of observations in each")
    return low[occupied], high[occupied], f[occupied]


@compilable
def _bin_term(mu: Numbers, log_sigma: Numbers, low: Numbers, high: Numbers, f: Numbers) -> Numbers:
    """f log P(low < X < high)."""
    precision = np.exp(-clip_log(log_sigma))
    a, b = (low - mu) * precision, (high - mu) * precision
    probability = ndtr(b) - ndtr(a)
    if everywhere(probability > 1e-5):
        return f * np.log(probability)
    # The difference has cancelled. Mirror the bin into the lower tail, and subtract in logs.
    near, far = log_ndtr(np.minimum(b, -a)), log_ndtr(np.minimum(a, -b))
    tail = where(near > -math.inf, near + log1m_exp(far - near), near)
    # Across a very narrow bin the density is constant.
    middle = (a + b) / 2
    narrow = np.log(high - low) - log_sigma - (middle**2 + LOG_2PI) / 2
    return f * where((b - a) * (1 + np.abs(middle)) < 1e-4, narrow, tail)


@compilable
def _groupeddatapost(theta: Array, low: Array, high: Array, f: Array) -> Numbers:
    return sum_over(_bin_term, (theta[0], theta[1]), (low, high, f))


GROUPEDDATAPOST = Model(_groupeddatapost, _read_bins, "μ and log σ")


@GROUPEDDATAPOST.behind
def groupeddatapost(theta: Vector, data: RList) -> float:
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
    >>> bins = {"int.lo": [-np.inf, 0], "int.hi": [0, np.inf], "f": [3, 1]}
    >>> round(lb.groupeddatapost([0, 0], bins), 4)
    -2.7726
    """
    return GROUPEDDATAPOST(theta, data)
