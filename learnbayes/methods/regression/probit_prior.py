"""Read a normal prior that is given by its precision, and may be flat in some directions."""

import reprlib

import numpy as np

from learnbayes._core.arguments import field, matrix
from learnbayes._core.design import coefficients
from learnbayes._core.types import Array, RList


def normal_prior(prior: RList | None, p: int) -> tuple[Array, Array]:
    """The mean, and a root with rootᵀ·root = P and a row for each direction that is not flat."""
    if prior is None or not (P := matrix(field(prior, "P", "prior"), "P of prior")).any():
        return np.zeros(p), np.empty((0, p))
    mean = coefficients(field(prior, "beta", "prior"), "beta of prior", p)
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
    proper = sizes > 1e-15 * p * sizes[-1]
    return mean, (directions[:, proper] * np.sqrt(sizes[proper])).T * scale
