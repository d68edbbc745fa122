"""Least squares by way of X = QR, which keeps the digits that forming XᵀX would lose."""

import math

import numpy as np

from learnbayes._core.types import Array


def estimable(X: Array, tolerance: float) -> list[int]:
    """The columns that are not linear combinations of the columns before them.

    A column counts as one if projecting out the earlier ones leaves less than `tolerance` times
    its length.
    """
    # The columns of R have the same lengths and angles as those of X, in far fewer rows.
    R = np.asarray(np.linalg.qr(X, mode="r"))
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
    weighted = np.column_stack([X, y]) * np.sqrt(w)[:, np.newaxis]
    factor = np.asarray(np.linalg.qr(weighted, mode="r"))
    R, rotated_y = factor[:p, :p], factor[:p, p]
    inverse = np.linalg.inv(R)
    return np.asarray(np.linalg.solve(R, rotated_y), float), np.asarray(inverse @ inverse.T, float)
