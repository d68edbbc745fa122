"""The multivariate t distribution. With infinite degrees of freedom it is the normal."""

import math
from typing import NamedTuple, Self

import numpy as np

from learnbayes._core.arguments import number, vector
from learnbayes._core.covariance import cholesky
from learnbayes._core.domains import POSITIVE_OR_INFINITE, check_same_length, check_size
from learnbayes._core.labels import check_same_order
from learnbayes._core.logspace import log_rising
from learnbayes._core.maths import LOG_2PI, log, log1p, sqrt
from learnbayes._core.recycling import recycled
from learnbayes._core.types import Array, Matrix, Vector
from learnbayes.rbase.random.streams import Stream


class MultivariateT(NamedTuple):
    """The distribution of mean + Lz/√(χ²/df), where z is standard normal.

    L is `factor`, the Cholesky factor of the scale matrix.
    """

    mean: Array
    factor: Array
    df: float

    @classmethod
    def checked(cls, mean: Vector, scale: Matrix | None, df: float, names: tuple[str, str]) -> Self:
        """From a user's arguments. `names` are those of the mean and of the scale matrix."""
        if scale is None:
            raise TypeError(f"{names[1]} is missing; give a covariance matrix or a variance")
        check_same_order(**{names[0]: mean, names[1]: scale})
        centre, factor = vector(mean, names[0]), cholesky(scale, names[1])
        if len(centre) != 1:
            check_same_length(**{names[0]: len(centre), names[1]: len(factor)})
        return cls(recycled(centre, len(factor)), factor, number(df, "df", POSITIVE_OR_INFINITE))

    @np.errstate(all="ignore")
    def log_density(self, points: Array) -> Array:
        """The log density at each row."""
        return log_densities(self, points)

    @np.errstate(all="ignore")
    def draw(self, stream: Stream, n: int) -> Array:
        """`n` draws, one a row."""
        check_size(n * len(self.mean), "n")
        return draws(self, stream, n)


def log_densities(distribution: MultivariateT, points: Array) -> Array:
    """The log density at each row."""
    mean, factor, df = distribution
    d = len(mean)
    z = np.linalg.inv(factor.T).T @ (points - mean).T
    # The squared Mahalanobis distance. A NaN from inf − inf is far away too.
    distance: Array = (z * z).sum(axis=0)
    distance[np.isnan(distance)] = math.inf
    constant = -d / 2 * LOG_2PI - float(log(np.diag(factor)).sum())
    if df == math.inf:
        return constant - distance / 2
    constant += log_rising(df / 2, d / 2) - d / 2 * log(df / 2)
    return constant - (df + d) / 2 * log1p(distance / df)


def draws(distribution: MultivariateT, stream: Stream, n: int) -> Array:
    """`n` draws, one a row."""
    mean, factor, df = distribution
    precisions = np.ones(n) if df == math.inf else stream.gamma(n, df / 2) / (df / 2)  # χ²/df
    z = stream.normal(n * len(mean)).reshape(len(mean), n)
    points: Array = mean + (factor @ z / sqrt(precisions)).T
    return points.copy()  # in C's order
