"""The multivariate t distribution. With infinite degrees of freedom it is the normal."""

import math
from typing import TypeAlias

import numpy as np

from learnbayes._core.arguments import number, vector
from learnbayes._core.covariance import cholesky
from learnbayes._core.domains import POSITIVE_OR_INFINITE, check_same_length
from learnbayes._core.labels import check_same_order
from learnbayes._core.logspace import log_rising
from learnbayes._core.maths import LOG_2PI, log, log1p, sqrt
from learnbayes._core.recycling import recycled
from learnbayes._core.types import Array, Matrix, Vector
from learnbayes.rbase.random.streams import Stream

#: The mean, the Cholesky factor L of the scale matrix, and df. A draw is mean + Lz/√(χ²/df), where
#: z is standard normal.
MultivariateT: TypeAlias = tuple[Array, Array, float]


def read_t(mean: Vector, scale: Matrix | None, df: float, names: tuple[str, str]) -> MultivariateT:
    """A user's arguments, checked. `names` are those of the mean and of the scale matrix."""
    if scale is None:
        raise TypeError(f"{names[1]} is missing; give a covariance matrix or a variance")
    check_same_order(**{names[0]: mean, names[1]: scale})
    centre, L = vector(mean, names[0]), cholesky(scale, names[1])
    if len(centre) != 1:
        check_same_length(**{names[0]: len(centre), names[1]: len(L)})
    return recycled(centre, len(L)), L, number(df, "df", POSITIVE_OR_INFINITE)


def log_densities(distribution: MultivariateT, points: Array) -> Array:
    """The log density at each row."""
    mean, L, df = distribution
    d = len(mean)
    z = np.linalg.inv(L.T).T @ (points - mean).T  # L⁻¹(x − mean)
    # The squared Mahalanobis distance. A NaN from inf − inf is far away too.
    distance: Array = (z * z).sum(axis=0)
    distance[np.isnan(distance)] = math.inf
    constant = -d / 2 * LOG_2PI - float(log(np.diag(L)).sum())
    if df == math.inf:
        return constant - distance / 2
    # log_rising(a, k) is log(Γ(a + k)/Γ(a)).
    constant += log_rising(df / 2, d / 2) - d / 2 * log(df / 2)
    return constant - (df + d) / 2 * log1p(distance / df)


def draws(distribution: MultivariateT, stream: Stream, n: int) -> Array:
    """`n` draws, one a row."""
    mean, L, df = distribution
    precisions = np.ones(n) if df == math.inf else stream.gamma(n, df / 2) / (df / 2)  # χ²/df
    z = stream.normal(n * len(mean)).reshape(len(mean), n)
    points: Array = mean + (L @ z / sqrt(precisions)).T
    return points.copy()  # in C's order
