"""Quantiles and spread of a sample."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any, overload

import numpy as np
import pandas as pd
import scipy
from numpy.typing import NDArray

from learnbayes._core.arguments import floats, matrix, vector
from learnbayes._core.domains import EXTENDED, FINITE, PROBABILITY, Domain, check_same_length
from learnbayes._core.types import Array, Matrix, Numbers, Vector


def pooled(x: Vector | Matrix, na_rm: bool, domain: Domain = FINITE) -> Array:
    """All the numbers in `x` as one vector, as R's summaries read a matrix."""
    values = floats(x, "x").ravel()
    return vector(values[~np.isnan(values)] if na_rm else values, "x", domain)


@overload
def quantile(x: Vector | Matrix, probs: float, na_rm: bool = False) -> float: ...
@overload
def quantile(
    x: Vector | Matrix,
    probs: Sequence[float] | NDArray[Any] | pd.Series[float] = ...,
    na_rm: bool = False,
) -> pd.Series[float]: ...
def quantile(
    x: Vector | Matrix, probs: Vector = (0, 0.25, 0.5, 0.75, 1), na_rm: bool = False
) -> float | pd.Series[float]:
    """Sample quantiles, by R's default rule (type 7 of Hyndman and Fan, 1996).

    R: ``quantile``.

    Parameters
    ----------
    x : array-like
        The sample. A matrix is read as one sample.
    probs : float or array-like
        The probabilities.
    na_rm : bool
        Leave out missing values instead of refusing them.

    Returns
    -------
    float or Series
        A float for a single number `probs`; otherwise a Series with R's labels.

    Examples
    --------
    >>> lb.quantile([1, 2, 3, 4, 5], [0.025, 0.5]).to_dict()
    {'2.5%': 1.1, '50%': 3.0}
    """
    given = vector(probs, "probs")
    p = given.clip(0, 1)
    if abs(p - given).max() > 1e-12:  # a running total may just pass 1
        PROBABILITY.check(given, "probs")
    points = quantiles(pooled(x, na_rm, EXTENDED), p.tolist())
    if isinstance(probs, float | int | np.generic):
        return points[0]
    labels = [np.format_float_positional(100 * one, 7, False, False, "-") + "%" for one in p]
    return pd.Series(np.array(points), pd.Index(labels, dtype=object), copy=False)


def quantiles(x: Array, probs: Sequence[float]) -> list[float]:
    """Interpolate between the order statistics on either side of position 1 + (n − 1)p."""
    positions = [1 + (x.size - 1) * p for p in probs]
    ordered = _partly_sorted(x, sorted({f(at) - 1 for at in positions for f in (int, math.ceil)}))
    points = []
    for at in positions:
        below, above = ordered.item(int(at) - 1), ordered.item(math.ceil(at) - 1)
        if -below == above == math.inf:
            raise ValueError("a quantile of x falls between -inf and inf; drop the infinite values")
        points.append(below if below == above else (1 - at % 1) * below + at % 1 * above)
    return points


def _partly_sorted(x: Array, ranks: list[int]) -> Array:
    """A copy of `x` with the sorted values at the rising `ranks`."""
    if x.size < 2000 or len(ranks) > 12:
        return np.sort(x)
    # NumPy selects one rank at a time much faster than several at once.
    x, done = x.copy(), 0
    for rank in ranks:
        if rank == done:
            least = done + x[done:].argmin()
            x[done], x[least] = x[least], x[done]
        else:
            x[done:].partition(rank - done)
        done = rank + 1
    return x


def sd(x: Vector | Matrix, na_rm: bool = False) -> float:
    """The sample standard deviation, with divisor n − 1.

    R: ``sd``.

    Parameters
    ----------
    x : array-like
        The sample. A matrix is read as one sample.
    na_rm : bool
        Leave out missing values instead of refusing them.

    Returns
    -------
    float

    Examples
    --------
    >>> lb.sd([2, 4, 6])
    2.0
    """
    deviations = _deviations(pooled(x, na_rm))
    with np.errstate(over="ignore"):
        squares = float(deviations @ deviations)
    if 1e-290 < squares < math.inf:
        return math.sqrt(squares / (deviations.size - 1))
    return float(scipy.linalg.norm(deviations / math.sqrt(deviations.size - 1)))  # it rescales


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
    >>> lb.var([2, 4, 6])
    4.0
    >>> lb.var([[1, 2], [2, 1], [3, 6]])
    array([[1., 2.],
           [2., 7.]])
    """
    left = _variables(x, "x", na_rm)
    right = left if y is None else _variables(y, "y", na_rm)
    check_same_length(x=len(left), y=len(right))
    if na_rm:
        complete = ~(np.isnan(left).any(axis=1) | np.isnan(right).any(axis=1))
        left, right = matrix(left[complete], "x"), matrix(right[complete], "y")
    left = _deviations(left)
    products = left.T.dot(left if y is None else _deviations(right))
    return (products.item() if products.size == 1 else products) / (len(left) - 1)


def _variables(x: Vector | Matrix, name: str, na_rm: bool) -> Array:
    columns = matrix(x, name, None if na_rm else FINITE)
    return columns.T if len(columns) == 1 else columns


def _deviations(x: Array) -> Array:
    """Deviations from the mean. Taking off the first row first makes a constant give exactly 0."""
    if len(x) < 2:
        raise ValueError(f"x must have at least 2 values to have a spread, but has {len(x)}")
    x = x.ravel() if x.size == len(x) else x  # scalars cost less than rows of one
    shifted: Array = x - x[0]
    shifted -= np.add.reduce(shifted) / len(x)
    return shifted
