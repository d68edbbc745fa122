"""Variances, covariances and correlations."""

from __future__ import annotations

import itertools
import warnings
from collections.abc import Callable
from typing import Any

import numpy as np
import scipy

from learnbayes._core.arguments import flag, floats, match_arg, matrix
from learnbayes._core.domains import FINITE, check_same_length, check_size
from learnbayes._core.named_array import with_names
from learnbayes._core.types import Array, Matrix, Numbers, Vector
from learnbayes.rbase.summaries.spread import deviations_of_rows, sd_of_rows
from learnbayes.rbase.vectors.applying import ROW_BY_ROW
from learnbayes.rbase.vectors.reading import names_by_axis
from learnbayes.rbase.vectors.selecting import rank

_USES = ("everything", "all.obs", "complete.obs", "na.or.complete", "pairwise.complete.obs")


def var(x: Vector | Matrix, y: Vector | Matrix | None = None, na_rm: bool = False) -> Numbers:
    """The sample variance or covariance, with divisor n − 1.

    R: ``var``.

    Parameters
    ----------
    x : array-like
        A sample, or a matrix with a variable in each column.
    y : array-like, optional
        Other variables, for their covariances with those in `x`.
    na_rm : bool
        Leave out rows with missing values instead of refusing them.

    Returns
    -------
    float or ndarray
        A float for single variables, and otherwise the covariance matrix.

    Examples
    --------
    >>> var([2, 4, 6])
    4.0
    >>> var([[1, 2], [2, 1], [3, 6]])
    array([[1., 2.],
           [2., 7.]])
    """
    use = "complete.obs" if flag(na_rm, "na_rm") else "everything"
    return _named(_between(_covariances, x, y, use, "na_rm=True"), x, y)


def cov(x: Vector | Matrix, y: Vector | Matrix | None = None, use: str = "everything") -> Any:
    """The sample covariances, with the arguments and the names that `cor` has.

    R: ``cov``.

    Examples
    --------
    >>> cov([1, 2, 3], [2, 1, 6])
    2.0
    """
    return _named(_between(_covariances, x, y, use), x, y)


def cor(
    x: Vector | Matrix,
    y: Vector | Matrix | None = None,
    use: str = "everything",
    method: str = "pearson",
) -> Any:
    """Correlations between variables.

    R: ``cor``.

    Parameters
    ----------
    x : array-like
        A sample, or a matrix with a variable in each column.
    y : array-like, optional
        Other variables; by default those in `x`.
    use : str
        Missing values are refused, unless this is "complete.obs", to leave out their rows, or
        "pairwise.complete.obs", to do so for each pair of variables apart.
    method : {"pearson", "spearman", "kendall"}
        The usual correlation, that of the ranks, or Kendall's τ.

    Returns
    -------
    float, ndarray or NamedArray
        It has the names of the columns. A constant variable gives NaN, with a warning.

    Examples
    --------
    >>> round(cor([1, 2, 3], [2, 1, 6]), 4)
    0.7559
    """
    measures = {"pearson": _pearson, "spearman": _spearman, "kendall": _kendall}
    if y is None and floats(x, "x").ndim < 2:
        raise ValueError(
            "x is one variable; give y too, or a matrix with a variable in each column"
        )
    values = _between(measures[match_arg(method, "method", measures)], x, y, use)
    if y is None:
        np.fill_diagonal(values, 1)
    if np.isnan(values).any():
        warnings.warn("a variable is constant, so its correlations are NaN", stacklevel=2)
    return _named(values, x, y)


def _covariances(x: Array, y: Array) -> Array:
    """Σ(x − x̄)(y − ȳ)/(n − 1) for each row of x with each row of y."""
    d = deviations_of_rows(x)
    products: Array = d @ (d if y is x else deviations_of_rows(y)).T
    products /= x.shape[1] - 1
    return products


def _pearson(x: Array, y: Array) -> Array:
    with np.errstate(invalid="ignore"):
        z = deviations_of_rows(x) / sd_of_rows(x)[:, None]
        r = _covariances(z, z if y is x else deviations_of_rows(y) / sd_of_rows(y)[:, None])
    return r.clip(-1, 1, out=r)


def _spearman(x: Array, y: Array) -> Array:
    ranks = np.array([*map(rank, x)])
    return _pearson(ranks, ranks if y is x else np.array([*map(rank, y)]))


def _kendall(x: Array, y: Array) -> Array:
    deviations_of_rows(x)  # refuses fewer than 2 values
    return np.array([[scipy.stats.kendalltau(a, b).statistic for b in y] for a in x])


def _between(
    measure: Callable[[Array, Array], Array],
    x: Vector | Matrix,
    y: Vector | Matrix | None,
    use: str,
    remedy: str = 'use="complete.obs"',
) -> Array:
    """The matrix of a measure between variables, from the observations that `use` picks.

    `measure` takes two matrices with a variable in each row. `remedy` is the option that the
    message about a missing value offers.
    """
    use = match_arg(use, "use", _USES)
    left = _variables(x, "x")
    right = left if y is None else _variables(y, "y")
    check_same_length(x=left.shape[1], y=right.shape[1])
    check_size(len(left) * len(right), "x, with a variable in each column,")
    if np.isfinite(left).all() and (y is None or np.isfinite(right).all()):
        return measure(left, right)

    for name, values in (("x", left), ("y", right)):
        FINITE.check(np.where(np.isnan(values), 0, values).T.squeeze(), name)
        if np.isnan(values).any() and use in ("everything", "all.obs"):
            raise ValueError(f"{name} has a missing value (NaN); fill it in, or give {remedy}")
    if use != "pairwise.complete.obs":
        return measure(*_complete(left, right))
    pairs = itertools.product(left[:, None], right[:, None])
    return np.array([measure(*_complete(a, b)) for a, b in pairs]).reshape(len(left), len(right))


def _variables(x: Vector | Matrix, name: str) -> Array:
    """A row for each variable. A matrix of one row is a vector."""
    columns = matrix(x, name, None)
    return columns if len(columns) == 1 else np.ascontiguousarray(columns.T)


def _complete(x: Array, y: Array) -> tuple[Array, Array]:
    """The observations at which no variable is missing."""
    known = ~(np.isnan(x).any(axis=0) | np.isnan(y).any(axis=0))
    return x[:, known], y[:, known]


def _named(values: Array, x: object, y: object) -> Numbers:
    """A float for one pair of variables, or else the matrix with the names of the variables."""
    if values.size == 1:
        return float(values.item())
    sides = zip((x, x if y is None else y), values.shape, strict=True)
    names = [names_by_axis(side, 2)[1] if size > 1 else None for side, size in sides]
    return with_names(values, *names)


# What `apply` calls for all the rows at once, with the same arguments.
ROW_BY_ROW[var] = lambda x, y=None, na_rm=False: (
    sd_of_rows(floats(x, "x")) ** 2 if y is None else np.transpose(var(x.T, y, na_rm))
)
