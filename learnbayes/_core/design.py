"""Read a regression's response, design matrix and coefficients, and fit it by least squares."""

from collections.abc import Sequence

import numpy as np

from learnbayes._core.arguments import floats, matrix, vector
from learnbayes._core.domains import FINITE, Domain
from learnbayes._core.labels import dimnames_of, find_order, text_names_of
from learnbayes._core.named_array import NamedArray
from learnbayes._core.types import Array, Matrix, Vector

#: The names of a design's columns, if it has any.
Names = Sequence[str] | None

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


def coefficient_names(table: object, p: int) -> tuple[str, ...] | None:
    """The names of p columns, or of a vector's p entries, if they are text."""
    names = text_names_of(table) or ()
    return names if len(names) == p and any(names) else None


def coefficient_order(
    value: object, name: str, names: Names, given: Names = None
) -> list[int] | slice:
    """An index that puts the entries or columns of `value` in the order of the coefficients.

    `names` are those of the coefficients. Those of `value` are its own, unless others are `given`.
    A NamedArray in another order is refused, because its names must never change a result.
    """
    given = given or text_names_of(value)
    if not given or not names or len(given) != len(names):
        return slice(None)
    reorder = not isinstance(value, NamedArray)
    return find_order(given, names, name, "the coefficients are", reorder=reorder) or slice(None)


def coefficients(value: Vector, name: str, p: int, names: Names = None) -> Array:
    """A value for each of p coefficients, by position or name. A single number serves them all."""
    values = floats(value, name)
    if values.size == 1:
        return vector(np.full(p, values.item()), name)
    return vector(value, name, size=p)[coefficient_order(value, name, names)]


def square_matrix(value: Matrix, name: str, names: Names) -> Array:
    """A matrix with a row and a column for each coefficient, by position or name."""
    table = matrix(value, name)
    if len(table) != table.shape[1]:
        return table  # which the caller refuses, since it knows the size that is needed
    labels = dimnames_of(value)
    rows = labels[0].text if len(labels) == 2 and labels[0] else None
    # Where only one side has names, the other is in the same order.
    table = table[coefficient_order(value, name, names, rows)]
    return table.T[coefficient_order(value, name, names, text_names_of(value) or rows)].T


def least_squares(X: Array, y: Array, names: Names) -> tuple[Array, float, Array, Array]:
    """Regress y on X, which must not have collinear columns.

    This gives the estimate β̂, the square root of the residual sum of squares, and two lower
    triangular matrices: T with TᵀT = XᵀX, and its inverse L, with LLᵀ = (XᵀX)⁻¹. They are all
    square roots, because the squares themselves would lose digits and could overflow.
    """
    if len(X) < X.shape[1]:  # refused now, before a p×p matrix can fill the memory
        raise ValueError(
            f"X has too few rows to tell its {X.shape[1]} columns apart; "
            "give more cases, or drop columns"
        )
    # With y as one more column, the factor holds the length of the residuals and Tβ̂ beside T.
    factor = lower_factor(np.column_stack([y, X]))
    root_rss, T_beta_hat, T = factor[0, 0], factor[1:, 0], factor[1:, 1:]
    check_independent(T, names)
    L = invert_lower(T)
    return L @ T_beta_hat, float(root_rss), T, L


def leverages(X: Array) -> Array:
    """The diagonal of the hat matrix UUᵀ, where U is an orthonormal basis of X's columns."""
    # The columns are scaled to length 1, so that their units do not decide which are redundant.
    lengths = np.hypot.reduce(X)
    U, sizes, _ = np.linalg.svd(X / np.where(lengths > 0, lengths, 1), full_matrices=False)
    return np.asarray(U**2 @ (sizes > sizes[0] * max(X.shape) * np.finfo(float).eps))


def upper_factor(X: Array) -> Array:
    """The square upper triangular R with RᵀR = XᵀX. Forming XᵀX would lose half the digits."""
    factor = np.zeros((X.shape[1], X.shape[1]))
    factor[: len(X)] = np.linalg.qr(X, mode="r")
    return factor * np.copysign(1, factor.diagonal())[:, np.newaxis]


def lower_factor(X: Array) -> Array:
    """The lower triangular T with TᵀT = XᵀX. Its inverse is the Cholesky factor of (XᵀX)⁻¹."""
    return upper_factor(X[:, ::-1])[::-1, ::-1]


def invert_lower(factor: Array) -> Array:
    """The inverse of a lower triangular matrix."""
    # NumPy inverts an upper triangle without swapping rows, which keeps the zeros exactly zero.
    return np.asarray(np.linalg.inv(factor.T).T, dtype=float)


def check_independent(factor: Array, names: Names) -> None:
    """Refuse a design with collinear columns. `factor` is its `upper_factor` or `lower_factor`."""
    lengths = np.hypot.reduce(factor, axis=0)
    _, sizes, combinations = np.linalg.svd(factor / np.where(lengths > 0, lengths, 1))
    if len(sizes) < len(lengths) or sizes[-1] < _COLLINEAR:
        collinear = np.flatnonzero(np.abs(combinations[-1]) > 1e-6).tolist()
        shown = ", ".join(names[j] if names and names[j] else str(j) for j in collinear)
        raise ValueError(
            f"X has collinear columns ({shown}), or too few rows to tell them apart; "
            "drop one of them"
        )
