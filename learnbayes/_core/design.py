"""Check a regression's response and design matrix, and factorise the design."""

from collections.abc import Sequence

import numpy as np

from learnbayes._core.arguments import floats, matrix, vector
from learnbayes._core.domains import FINITE, Domain
from learnbayes._core.types import Array, Matrix, Vector

# Columns of unit length are collinear when a combination of them is shorter than this.
_COLLINEAR = 1e-11


def response_and_design(y: Vector, X: Matrix, domain: Domain = FINITE) -> tuple[Array, Array]:
    """y as a vector in `domain`, and X as a matrix with a row for each of its values."""
    y, X = vector(y, "y", domain), matrix(X, "X")
    if len(X) != len(y):
        raise ValueError(
            f"X must have a row for each of the {len(y)} values of y, but has shape {X.shape}"
        )
    return y, X


def new_cases(X1: Matrix, p: int) -> Array:
    """Rows of p covariates at which to predict."""
    X1 = matrix(X1, "X1", columns=p if floats(X1, "X1").ndim < 2 else None)
    if X1.shape[1] != p:
        raise ValueError(
            f"X1 must have a column for each of the {p} coefficients, the constant included, "
            f"but has shape {X1.shape}"
        )
    return X1


def coefficients(value: Vector, name: str, p: int) -> Array:
    """A value for each of p coefficients. A single number serves them all."""
    values = floats(value, name)
    return vector(np.full(p, values.item()) if values.size == 1 else values, name, size=p)


def upper_factor(X: Array) -> Array:
    """The square upper triangular R with RᵀR = XᵀX. Forming XᵀX would lose half the digits."""
    root = np.zeros((X.shape[1], X.shape[1]))
    root[: len(X)] = np.linalg.qr(X, mode="r")
    return root * np.copysign(1, root.diagonal())[:, np.newaxis]


def lower_factor(X: Array) -> Array:
    """The lower triangular T with TᵀT = XᵀX. Its inverse is the Cholesky factor of (XᵀX)⁻¹."""
    return upper_factor(X[:, ::-1])[::-1, ::-1]


def invert_lower(root: Array) -> Array:
    """The inverse of a lower triangular matrix, by way of the upper, which needs no pivoting."""
    return np.asarray(np.linalg.inv(root.T).T, dtype=float)


def check_independent(root: Array, names: Sequence[str] | None) -> None:
    """Refuse a design, given by either root, with a column that the others determine."""
    lengths = np.hypot.reduce(root, axis=0)
    _, sizes, combinations = np.linalg.svd(root / np.where(lengths > 0, lengths, 1))
    if len(sizes) < len(lengths) or sizes[-1] < _COLLINEAR:
        guilty = np.flatnonzero(np.abs(combinations[-1]) > 1e-6).tolist()
        shown = ", ".join(names[j] if names else str(j) for j in guilty)
        raise ValueError(
            f"X has collinear columns ({shown}), or too few rows to tell them apart; "
            "drop one of them"
        )
