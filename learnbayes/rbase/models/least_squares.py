"""Least squares by way of X = QR, which keeps the digits that forming XᵀX would lose."""

import math

import numpy as np

from learnbayes._core.types import Array


def triangular_factor(X: Array) -> Array:
    """The R of X = QR. Its columns have the lengths and angles of those of X, in few rows."""
    return np.asarray(np.linalg.qr(X, mode="r"), float)


def estimable(X: Array, tolerance: float) -> list[int]:
    """The columns that are not linear combinations of the columns before them.

    A column counts as one if projecting out the earlier ones leaves less than `tolerance` times
    its length.
    """
    R = triangular_factor(X)
    lengths = np.hypot.reduce(R, axis=0, initial=0)
    kept: list[int] = []
    basis = np.empty((len(R), 0))
    for j, column in enumerate(R.T):
        for _ in range(2):  # Gram-Schmidt needs a second pass to keep its digits
            column = column - basis @ (column @ basis)
        if (left := math.hypot(*column)) > tolerance * lengths[j]:
            kept.append(j)
            basis = np.column_stack([basis, column / left])
    if not kept:
        raise ValueError("no coefficient can be estimated: every column, or every weight, is 0")
    return kept


def weighted_least_squares(X: Array, y: Array, w: Array) -> tuple[Array, Array]:
    """The β that minimises Σ w (y − Xβ)², and (XᵀWX)⁻¹. The columns must be `estimable`."""
    p = X.shape[1]
    # With y as a last column, the factor holds R, and Qᵀy beside it.
    factor = triangular_factor(np.column_stack([X, y]) * np.sqrt(w)[:, np.newaxis])
    R, rotated_y = factor[:p, :p], factor[:p, p]
    inverse = np.linalg.inv(R)
    return np.asarray(np.linalg.solve(R, rotated_y), float), np.asarray(inverse @ inverse.T, float)
