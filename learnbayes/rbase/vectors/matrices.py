"""Matrices and their algebra."""

from __future__ import annotations

import math
import sys
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import scipy

from learnbayes._core import arguments
from learnbayes._core.arguments import count, flag, floats, number, vector
from learnbayes._core.axis_names import AxisNames
from learnbayes._core.domains import FINITE, NON_NEGATIVE, check_size
from learnbayes._core.labels import dimnames_of, entry_names_of
from learnbayes._core.named_array import with_names
from learnbayes._core.recycling import recycled_evenly
from learnbayes._core.types import Array, Matrix, Vector
from learnbayes.rbase.vectors import naming
from learnbayes.rbase.vectors.reading import (
    entries,
    is_dict_of_columns,
    titles_of,
    with_dimnames_of,
)

#: R's ``dimnames``: the names for each axis, in a list or under the titles of the axes.
NamesOfAxes = Sequence[object] | Mapping[str, object] | None


def matrix(
    data: object = math.nan,
    nrow: Vector | None = None,
    ncol: float | None = None,
    byrow: bool = False,
    dimnames: NamesOfAxes = None,
) -> Any:
    """Fill a matrix with values, column by column.

    R: ``matrix``.

    Parameters
    ----------
    data : scalar or array-like
        The values. They are repeated if the matrix holds them a whole number of times.
    nrow, ncol : int, optional
        The shape. Either follows from the other; with neither, there is one column.
    byrow : bool
        Fill row by row instead.
    dimnames : list or dict, optional
        The row names and the column names; either may be None.

    Returns
    -------
    ndarray or NamedArray

    Examples
    --------
    >>> matrix([1, 2, 3, 4, 5, 6], nrow=2)
    array([[1., 3., 5.],
           [2., 4., 6.]])
    """
    values = entries(data, "data").ravel("F")
    # R reads only the first of several, and scripts do write matrix(x, c(2, 3)).
    rows = None if nrow is None else count(vector(nrow, "nrow")[0], "nrow", 0)
    columns = None if ncol is None else count(ncol, "ncol", 0)
    if rows is None:
        rows = math.ceil(values.size / (columns or 1))
    if columns is None:
        columns = 1 if nrow is None else math.ceil(values.size / (rows or 1))
    check_size(rows * columns, "nrow × ncol")
    filled = recycled_evenly(values if values.size else np.full(1, np.nan), rows * columns, "data")
    shaped = filled.reshape((rows, columns), order="C" if flag(byrow, "byrow") else "F")
    return with_names(shaped) if dimnames is None else naming.dimnames(shaped, value=dimnames)


def array(data: object = math.nan, dim: Vector | None = None, dimnames: NamesOfAxes = None) -> Any:
    """Fill an array of shape `dim` with values, the first index running fastest.

    R: ``array``. `data` and `dimnames` are as in `matrix`.

    Examples
    --------
    >>> array(0, [2, 3])
    array([[0., 0., 0.],
           [0., 0., 0.]])
    """
    values = entries(data, "data")
    if dim is None and values.ndim > 1:
        raise ValueError("give dim, the shape; or, to keep the shape of data, use np.array")
    shape = [values.size] if dim is None else [count(n, "dim", 0) for n in vector(dim, "dim")]
    check_size(math.prod(shape), "dim")
    shaped = recycled_evenly(values.ravel("F"), math.prod(shape), "data").reshape(shape, order="F")
    return with_names(shaped) if dimnames is None else naming.dimnames(shaped, value=dimnames)


def t(x: object) -> Any:
    """The transpose, as a copy. A vector becomes a matrix of one row.

    R: ``t``.

    Examples
    --------
    >>> t([[1, 2], [3, 4]])
    array([[1., 3.],
           [2., 4.]])
    """
    values = entries(x, "x")
    if values.ndim > 2:
        raise ValueError(f"x must be a vector or a matrix, but has shape {values.shape}")
    if values.ndim < 2:
        return with_names(values.reshape(1, -1).copy(), entry_names_of(x))
    titles = titles_of(x)
    return with_names(values.T.copy("K"), *_sides(x)[::-1], titles=titles and titles[::-1])


def diag(x: Vector | Matrix = 1, nrow: float | None = None, ncol: float | None = None) -> Any:
    """The diagonal of a matrix, or a matrix with a given diagonal.

    R: ``diag``.

    Parameters
    ----------
    x : int, vector or matrix
        A matrix gives its diagonal, a vector is put on the diagonal, and a single number n on its
        own gives the n × n identity.
    nrow, ncol : int, optional
        The shape of the matrix to make; `x` is repeated along its diagonal.

    Returns
    -------
    ndarray or NamedArray
        A diagonal keeps the names that the rows and columns share.

    Examples
    --------
    >>> diag(2)
    array([[1., 0.],
           [0., 1.]])
    >>> diag([[4, 1], [1, 9]])
    array([4., 9.])
    """
    values = floats(x, "x")
    if values.ndim > 2 or (values.ndim == 2 and (nrow, ncol) != (None, None)):
        raise ValueError(f"x has shape {values.shape}; give a matrix on its own, or a vector")
    if values.ndim == 2:
        down, across = _sides(x)
        shared = down and across and down.text == across.text
        return with_names(values.diagonal().copy(), down if shared else None)
    if values.size == 1 and nrow is None:
        return diag(1, count(values, "x, as the size of an identity matrix without nrow,", 0), ncol)
    rows = values.size if nrow is None else count(nrow, "nrow", 0)
    columns = rows if ncol is None else count(ncol, "ncol", 0)
    check_size(rows * columns, "x" if nrow is None else "nrow × ncol")
    made = np.zeros((rows, columns))
    np.fill_diagonal(made, recycled_evenly(values.ravel(), min(rows, columns), "x"))
    return with_names(made)


def solve(a: Matrix, b: Vector | Matrix | None = None, tol: float = sys.float_info.epsilon) -> Any:
    """The inverse of a matrix, or the x for which ``a @ x`` is b.

    R: ``solve``.

    Parameters
    ----------
    a : matrix
        A square matrix.
    b : vector or matrix, optional
        The right-hand side; by default the identity.
    tol : float
        `a` counts as singular if the reciprocal of its condition number is below this.

    Returns
    -------
    ndarray or NamedArray
        Of the shape of `b`. The columns of `a` name its rows.

    Examples
    --------
    >>> solve([[2, 0], [0, 4]], [1, 1])
    array([0.5 , 0.25])
    """
    A = _square(a, "a")
    B = np.eye(len(A)) if b is None else np.atleast_1d(floats(b, "b"))
    if B.ndim > 2 or len(B) != len(A):
        raise ValueError(f"b must have {len(A)} rows, like a, but has shape {B.shape}")
    FINITE.check(B, "b")
    lu, _, x, zero_pivot = scipy.linalg.lapack.dgesv(A, B)
    reciprocal = 0 if zero_pivot else scipy.linalg.lapack.dgecon(lu, abs(A).sum(axis=0).max())[0]
    if zero_pivot or reciprocal < number(tol, "tol", NON_NEGATIVE):
        raise ValueError(
            f"a is singular (its reciprocal condition number is {reciprocal:.3g}); "
            "drop a column that depends on the others, or put the columns on one scale"
        )
    rows, columns = _sides(a)
    if x.ndim == 1:
        return with_names(x, columns)
    return with_names(x, columns, rows if b is None else _sides(b)[1])


def chol(x: Matrix) -> Any:
    """The upper triangular Cholesky factor R, for which ``t(R) @ R`` is `x`.

    R: ``chol``. As there, only the upper triangle of `x` is read.

    Examples
    --------
    >>> chol([[4, 2], [2, 10]])
    array([[2., 1.],
           [0., 3.]])
    """
    square = _square(x, "x")
    try:
        return with_dimnames_of(x, np.linalg.cholesky(square, upper=True))
    except np.linalg.LinAlgError:
        least = np.linalg.eigvalsh(square, "U")[0]
        raise ValueError(
            f"x must be positive definite, but its least eigenvalue is {least:.3g}; "
            "check that the variances are positive and the correlations possible"
        ) from None


def det(x: Matrix) -> float:
    """The determinant of a square matrix.

    R: ``det``.

    Examples
    --------
    >>> round(det([[4, 2], [2, 10]]), 6)
    36.0
    """
    return float(np.linalg.det(_square(x, "x")))


def crossprod(x: Vector | Matrix, y: Vector | Matrix | None = None) -> Any:
    """``t(x) @ y``, or without y, ``t(x) @ x``.

    R: ``crossprod``. A vector counts as a column, but a matrix x with a vector y gives a vector, as
    ``@`` does.

    Examples
    --------
    >>> crossprod(cbind(1, [1, 2, 3]))
    array([[ 3.,  6.],
           [ 6., 14.]])
    """
    y = x if y is None else y
    left, right = arguments.matrix(x, "x", None), arguments.matrix(y, "y", None)
    if len(left) != len(right):
        raise ValueError(f"y must have {len(left)} rows, like x, but has shape {right.shape}")
    check_size(left.shape[1] * right.shape[1], "crossprod")
    if floats(y, "y").ndim < floats(x, "x").ndim:
        return with_names(left.T @ right[:, 0], _sides(x)[1])
    return with_names(left.T @ right, _sides(x)[1], _sides(y)[1])


def _sides(x: object) -> Sequence[AxisNames | None]:
    """The names of a matrix's rows and of its columns. A vector has neither."""
    if is_dict_of_columns(x):
        return None, dimnames_of(x)[0]
    return labels if len(labels := dimnames_of(x)) == 2 else (None, None)


def _square(x: Matrix, name: str) -> Array:
    values = arguments.matrix(x, name)
    if values.shape[0] != values.shape[1]:
        raise ValueError(f"{name} must be a square matrix, but has shape {values.shape}")
    return values
