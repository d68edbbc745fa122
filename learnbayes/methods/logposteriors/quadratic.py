"""Log posteriors that are quadratic in the means."""

import math
from typing import Any

import numpy as np

from learnbayes._core.arguments import field, number, vector
from learnbayes._core.branching import sum_over
from learnbayes._core.compiling import compilable
from learnbayes._core.covariance import cholesky
from learnbayes._core.design import (
    check_independent,
    coefficients,
    response_and_design,
    upper_factor,
)
from learnbayes._core.domains import POSITIVE
from learnbayes._core.logspace import LOG_2PI
from learnbayes._core.types import Array, Numbers, RList, Vector
from learnbayes.methods.logposteriors.model import Data, Model


def _read_binormal(par: Any) -> Data:
    root = cholesky(field(par, "v", "par"), "v", 2)
    return *vector(field(par, "m", "par"), "m", size=2), root[0, 0], root[1, 0], root[1, 1]


@compilable
def _lbinorm(xy: Array, mx: float, my: float, sd: float, slope: float, rest: float) -> Numbers:
    zx = (xy[0] - mx) / sd
    zy = (xy[1] - my - slope * zx) / rest  # y given x
    return -(zx**2 + zy**2) / 2


LBINORM = Model(_lbinorm, _read_binormal, "x and y")


@LBINORM.behind
def lbinorm(xy: Vector, par: RList) -> float:
    """Evaluate the log of a bivariate normal density, less its value at the mean.

    R: ``lbinorm``.

    Parameters
    ----------
    xy : array_like
        The point.
    par : dict
        The mean ``m`` and the covariance matrix ``v``.

    Returns
    -------
    float

    Examples
    --------
    >>> lb.lbinorm([1, 2], {"m": [0, 0], "v": np.eye(2)})
    -2.5
    """
    return LBINORM(xy, par)


def _read_regression(dataprior: Any) -> Data:
    """With X = QR, both quadratic forms in β are distances from Rβ."""
    data, prior = (field(dataprior, key, "dataprior") for key in ("data", "prior"))
    y, X = response_and_design(field(data, "y", "data"), field(data, "X", "data"))
    n, p = X.shape
    b0 = coefficients(field(prior, "b0", "prior"), "b0", p)
    c0 = number(field(prior, "c0", "prior"), "c0", POSITIVE)
    root = upper_factor(np.column_stack((X, y)))
    r, best, sse = root[:p, :p].copy(), root[:p, p].copy(), root[p, p] ** 2
    check_independent(r, None)
    constant = np.log(r.diagonal()).sum() - p / 2 * math.log(c0)
    return r, best, r @ b0, sse, c0, float(n + p), constant


@compilable
def _distance_term(c0: float, fitted: Numbers, best: Numbers, guess: Numbers) -> Numbers:
    return (fitted - best) ** 2 + (fitted - guess) ** 2 / c0


@compilable
def _reg_gprior_post(
    theta: Array,
    r: Array,
    best: Array,
    guess: Array,
    sse: float,
    c0: float,
    terms: float,
    constant: float,
) -> Numbers:
    beta, log_sigma = theta[:-1], theta[-1]
    squares = sse + sum_over(_distance_term, (c0,), (r @ beta, best, guess))
    standardised = np.exp(np.log(squares) - 2 * log_sigma)
    return constant - terms * (log_sigma + LOG_2PI / 2) - standardised / 2


REG_GPRIOR_POST = Model(
    _reg_gprior_post,
    _read_regression,
    "a coefficient for each column of X and then log σ",
    lambda given, data: len(data[0]) + 1,
)


@REG_GPRIOR_POST.behind
def reg_gprior_post(theta: Vector, dataprior: RList) -> float:
    """Evaluate the log posterior of a linear regression under Zellner's g prior.

    R: ``reg.gprior.post``.

    The prior of β is normal with mean b0 and covariance c0 σ² (XᵀX)⁻¹, and that of log σ is flat.

    Parameters
    ----------
    theta : array_like
        The coefficients β, and then log σ.
    dataprior : dict
        ``data``, a dict of ``y`` and ``X``; and ``prior``, a dict of ``b0`` and ``c0``.

    Returns
    -------
    float

    Examples
    --------
    >>> data = {"y": [1, 2, 4], "X": [[1, 0], [1, 1], [1, 2]]}
    >>> round(lb.reg_gprior_post([1, 1, 0], {"data": data, "prior": {"b0": [0, 0], "c0": 10}}), 3)
    -7.201
    """
    return REG_GPRIOR_POST(theta, dataprior)
