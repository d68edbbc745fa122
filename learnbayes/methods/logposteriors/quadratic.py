"""Log posteriors that are quadratic in the means."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeAlias

from learnbayes._core.arguments import field, number, vector
from learnbayes._core.covariance import cholesky
from learnbayes._core.design import (
    coefficient_names,
    coefficients,
    least_squares,
    response_and_design,
)
from learnbayes._core.domains import POSITIVE
from learnbayes._core.labels import check_same_order
from learnbayes._core.maths import LOG_2PI, exp, log
from learnbayes._core.types import Array, RList
from learnbayes.methods.logposteriors.model import log_posterior, total

#: T, Tβ̂, Tb0, the residual sum of squares, log det T, c0 and n, where TᵀT = XᵀX.
Regression: TypeAlias = tuple[Array, Array, Array, float, float, float, int]


def _read_binormal(par: RList) -> tuple[float, ...]:
    """The two means, and the three entries of the Cholesky factor."""
    m, v = field(par, "m", "par"), field(par, "v", "par")
    check_same_order(m=m, v=v)
    factor = cholesky(v, "v", 2)
    return *vector(m, "m", size=2), factor[0, 0], factor[1, 0], factor[1, 1]


@log_posterior(_read_binormal, "x and y")
def lbinorm(xy: Sequence[float], par: tuple[float, ...]) -> float:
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
    >>> import numpy as np
    >>> round(lbinorm([1, 2], {"m": [0, 0], "v": np.eye(2)}), 6)
    -2.5
    """
    x, y = xy[0], xy[1]
    mean_x, mean_y, sd_x, slope, sd_given_x = par
    # The density is that of x times that of y given x. Each is normal, with these z scores.
    z_x = (x - mean_x) / sd_x
    z_y = (y - mean_y - slope * z_x) / sd_given_x
    return -(z_x**2 + z_y**2) / 2


def _read_regression(dataprior: RList) -> Regression:
    data, prior = field(dataprior, "data", "dataprior"), field(dataprior, "prior", "dataprior")
    design, guess = field(data, "X", "data"), field(prior, "b0", "prior")
    y, X = response_and_design(field(data, "y", "data"), design)
    n, p = X.shape
    names = coefficient_names(design, p)
    b0 = coefficients(guess, "b0", p, names)
    c0 = number(field(prior, "c0", "prior"), "c0", POSITIVE)
    beta_hat, root_rss, T, _ = least_squares(X, y, names)
    return T.copy(), T @ beta_hat, T @ b0, root_rss**2, log(T.diagonal()).sum(), c0, n


@log_posterior(
    _read_regression,
    "a coefficient for each column of X and then log σ",
    lambda regression, given: len(regression[0]) + 1,
)
def reg_gprior_post(theta: Array, dataprior: Regression) -> float:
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
    >>> round(reg_gprior_post([1, 1, 0], {"data": data, "prior": {"b0": [0, 0], "c0": 10}}), 3)
    -7.201
    """
    beta = theta[:-1]
    log_sigma: float = theta[-1]
    T, T_beta_hat, T_b0, rss, log_det_T, c0, n = dataprior
    p, T_beta = len(beta), T @ beta
    # The likelihood and the prior are normal densities, whose exponents are −1/2σ² times these.
    from_data = rss + total((T_beta - T_beta_hat) ** 2)  # |y − Xβ|²
    from_prior = total((T_beta - T_b0) ** 2) / c0  # (β − b0)ᵀXᵀX(β − b0)/c0
    log_constants = log_det_T - p / 2 * log(c0) - (n + p) * (log_sigma + LOG_2PI / 2)
    return log_constants - exp(log(from_data + from_prior) - 2 * log_sigma) / 2
