"""A normal prior that is given by its precision, and may be flat in some directions."""

import reprlib
from typing import NamedTuple

import numpy as np

from learnbayes._core.arguments import field
from learnbayes._core.design import Names, coefficients, square_matrix
from learnbayes._core.types import Array, RList


class PrecisionPrior(NamedTuple):
    """A mean, and a factor of the precision with a row for each direction that is not flat."""

    mean: Array
    factor: Array

    @property
    def precision(self) -> Array:
        """The inverse of the covariance."""
        return self.factor.T @ self.factor

    @property
    def proper(self) -> bool:
        """Whether no direction is flat."""
        return len(self.factor) == len(self.mean)

    def flat_directions(self) -> Array:
        """A column for each direction in which the prior is flat."""
        return np.asarray(np.linalg.svd(self.factor).Vh[len(self.factor) :].T, dtype=float)

    def log_kernel(self, beta: Array) -> float:
        """The log density at β, without its constant."""
        return float(-((self.factor @ (beta - self.mean)) ** 2).sum() / 2)


def normal_prior(prior: RList | None, p: int, names: Names) -> PrecisionPrior:
    """Read R's ``list(beta=, P=)`` for p coefficients."""
    P = square_matrix(0 if prior is None else field(prior, "P", "prior"), "P of prior", names)
    if not P.any():
        return PrecisionPrior(np.zeros(p), np.empty((0, p)))
    mean = coefficients(field(prior, "beta", "prior"), "beta of prior", p, names)
    if P.shape != (p, p):
        raise ValueError(
            f"P of prior must be 0 or a {p}×{p} matrix, but has shape {P.shape}; "
            "for independent coefficients, use np.diag of their precisions"
        )
    # On a unit diagonal, the units of the covariates do not decide what counts as zero.
    scale = np.sqrt(np.where(P.diagonal() == 0, 1, np.abs(P.diagonal())))
    unit = P / scale / scale[:, np.newaxis]
    sizes, directions = np.linalg.eigh(unit)
    if not (np.abs(unit - unit.T).max() <= 1e-6 and sizes[0] >= -1e-9):
        raise ValueError(
            "P of prior must be symmetric with no negative eigenvalue, as a precision matrix is, "
            f"but is {reprlib.repr(P.tolist())}"
        )
    kept = sizes > 1e-15 * p * sizes[-1]
    return PrecisionPrior(mean, (directions[:, kept] * np.sqrt(sizes[kept])).T * scale)
