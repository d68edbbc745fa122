"""The multivariate t distribution. With infinite degrees of freedom it is the normal."""

import math
from typing import Any, NamedTuple, Self

import numpy as np
import scipy

from learnbayes._core.arguments import number, vector
from learnbayes._core.covariance import cholesky
from learnbayes._core.domains import POSITIVE_OR_INFINITE, check_same_length
from learnbayes._core.logspace import LOG_2PI, log_rising
from learnbayes._core.types import Array
from learnbayes.rbase.random.streams import Stream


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
        centre = vector(mean, names[0])
        if len(centre) != 1:
            check_same_length(**{names[0]: len(centre), names[1]: len(root)})
        return cls(centre, root, number(df, "df", POSITIVE_OR_INFINITE))

    def log_density(self, points: Array) -> Array:
        """The log density at each row."""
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
        half = self.df / 2
        precisions = None if half == math.inf else stream.gamma(n, half) / half
        deviations = self.root @ stream.normal(n * len(self.root)).reshape(len(self.root), n)
        if precisions is not None:
            with np.errstate(divide="ignore", over="ignore"):
                deviations /= np.sqrt(precisions)
        return np.asarray(deviations.T + self.mean)
