"""The multivariate t distribution. With infinite degrees of freedom it is the normal."""

import math
from typing import Any, NamedTuple, Self

import numpy as np
import scipy

from learnbayes._core.arguments import floats, number, vector
from learnbayes._core.covariance import cholesky
from learnbayes._core.domains import FINITE, POSITIVE_OR_INFINITE
from learnbayes._core.logspace import LOG_2PI, log_rising
from learnbayes._core.types import Array
from learnbayes.random.streams import Stream


class Student(NamedTuple):
    """The law of mean + root · z / √(χ²/df), where z is standard normal."""

    mean: Array
    root: Array
    df: float

    @classmethod
    def checked(cls, mean: Any, scale: Any, df: Any, names: tuple[str, str]) -> Self:
        """From a user's arguments. `names` are those of the mean and of the scale matrix."""
        if scale is None:
            raise TypeError(f"{names[1]} is missing; give a covariance matrix or a variance")
        root = cholesky(scale, names[1])
        centre = floats(mean, names[0])
        if centre.ndim == 2 and centre.shape[1] == len(root):  # a mean for each row
            FINITE.check(centre, names[0])
        else:
            centre = vector(centre, names[0], size=None if centre.size == 1 else len(root))
        return cls(centre, root, number(df, "df", POSITIVE_OR_INFINITE))

    def log_density(self, points: Array) -> Array:
        """The log density at each row."""
        self._check_rows(len(points))
        d = len(self.root)
        whiten = scipy.linalg.lapack.dtrtri(self.root, lower=True)[0]
        with np.errstate(over="ignore", invalid="ignore"):
            z = whiten @ (points - self.mean).T
            distance = np.fmin(np.einsum("ij,ij->j", z, z), math.inf)  # inf − inf is far away too
            constant = -d / 2 * LOG_2PI - np.log(self.root.diagonal()).sum()
            if self.df == math.inf:
                return np.asarray(constant - distance / 2)
            constant += log_rising(self.df / 2, d / 2) - d / 2 * math.log(self.df / 2)
            return np.asarray(constant - (self.df + d) / 2 * np.log1p(distance / self.df))

    def draw(self, stream: Stream, n: int) -> Array:
        """`n` draws, one a row."""
        self._check_rows(n)
        half = self.df / 2
        precisions = None if half == math.inf else stream.gamma(n, half) / half
        deviations = self.root @ stream.normal(n * len(self.root)).reshape(len(self.root), n)
        if precisions is not None:
            with np.errstate(divide="ignore", over="ignore"):
                deviations /= np.sqrt(precisions)
        return np.asarray(deviations.T + self.mean)

    def _check_rows(self, n: int) -> None:
        if self.mean.ndim == 2 and len(self.mean) not in (1, n) and n != 1:
            raise ValueError(f"mean must have 1 row or {n}, but has {len(self.mean)}")
