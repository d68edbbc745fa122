"""Quantiles and spread of a sample."""

from __future__ import annotations

import functools
import math
import sys
from collections.abc import Sequence
from typing import Any, overload

import numpy as np
from numpy.typing import NDArray

from learnbayes._core.arguments import flag, flat, floats, matrix, vector
from learnbayes._core.axis_names import AxisNames
from learnbayes._core.domains import EXTENDED, FINITE, PROBABILITY, Domain, check_same_length
from learnbayes._core.labels import check_same_order
from learnbayes._core.named_array import NamedArray
from learnbayes._core.printing import percent_labels
from learnbayes._core.types import Array, Matrix, Vector
from learnbayes.rbase.vectors.applying import ROW_BY_ROW
from learnbayes.rbase.vectors.reading import with_dimnames_of

QUARTILES = (0, 0.25, 0.5, 0.75, 1)
# Each continuous type has (a, b), and puts the kth of n values at p = (k − a)/(n + 1 − a − b).
_PLOTTING_POSITIONS = {
    4: (0, 1),
    5: (1 / 2, 1 / 2),
    6: (0, 0),
    7: (1, 1),
    8: (1 / 3, 1 / 3),
    9: (3 / 8, 3 / 8),
}
_ROUNDING = 4 * sys.float_info.epsilon


def one_sample(x: Vector | Matrix, na_rm: bool, domain: Domain = FINITE) -> Array:
    """`x` as a vector with no missing value. With the domain EXTENDED, values may be infinite."""
    values = flat(x, "x")
    if values.size and np.isfinite(values).all():
        return values
    if (missing := np.isnan(values)).any():
        if not flag(na_rm, "na_rm"):
            raise ValueError(
                f"x has a missing value (NaN) at position {missing.argmax()}; "
                "fill it in, or leave it out with na_rm=True"
            )
        values = values[~missing]
    return vector(values, "x", domain)


@overload
def quantile(
    x: Vector | Matrix, probs: float, na_rm: bool = ..., names: bool = ..., type: int = ...
) -> float: ...
@overload
def quantile(
    x: Vector | Matrix,
    probs: Sequence[float] | NDArray[Any] = ...,
    na_rm: bool = ...,
    *,
    type: int = ...,
) -> NamedArray: ...
@overload
def quantile(
    x: Vector | Matrix, probs: Vector = ..., na_rm: bool = ..., names: bool = ..., type: int = ...
) -> Array: ...
def quantile(
    x: Vector | Matrix,
    probs: Vector = QUARTILES,
    na_rm: bool = False,
    names: bool = True,
    type: int = 7,
) -> float | Array:
    """Sample quantiles.

    R: ``quantile``.

    Parameters
    ----------
    x : array-like
        The sample. A plain matrix is read as one sample.
    probs : float or array-like
        The probabilities.
    na_rm : bool
        Leave out missing values instead of refusing them.
    names : bool
        False gives a plain array.
    type : int
        Which of the nine rules of Hyndman and Fan (1996). Types 1 to 3 step from one value to the
        next, and the others interpolate.

    Returns
    -------
    float, NamedArray or ndarray
        A float for a single number `probs`; otherwise a vector with R's names, such as "50%".

    Examples
    --------
    >>> quantile([1, 2, 3, 4, 5], [0.025, 0.5]).to_dict()
    {'2.5%': 1.1, '50%': 3.0}
    """
    p = _probabilities(probs)
    points = _quantiles_of_rows(one_sample(x, na_rm, EXTENDED), p, type)
    if isinstance(probs, float | int | np.generic):
        return points.item()
    if not flag(names, "names"):
        return points
    return NamedArray(points, _percentages(*p.tolist()))


@functools.lru_cache(maxsize=16)
def _percentages(*probs: float) -> AxisNames:
    """R's names for quantiles. A loop asks for the same ones again and again."""
    return AxisNames(np.array(percent_labels(probs), object))


def _probabilities(probs: Vector) -> Array:
    p = flat(probs, "probs")
    if not (p.size and abs(p - 0.5).max() < 0.5 + 1e-12):  # a running total may just pass 1
        vector(p, "probs", PROBABILITY)
    return np.minimum(np.maximum(p, 0), 1)


def quantiles(x: Array, probs: Sequence[float]) -> list[float]:
    """R's default quantiles of a vector that has been checked."""
    return [*_quantiles_of_rows(x, np.array(probs, float), 7).tolist()]


def _quantiles_of_rows(x: Array, p: Array, type: int) -> Array:
    """(1 − h)·x₍ⱼ₎ + h·x₍ⱼ₊₁₎, from the order statistics of a vector or of each row."""
    n = x.shape[-1]
    j, h = _rank_and_weight(n, p, type)
    lower, upper = j - (h < 1), j - (h == 0)  # from 0; a value with no weight is not read
    ordered = np.sort(x)
    below, above = ordered.take(lower, -1, mode="clip"), ordered.take(upper, -1, mode="clip")
    with np.errstate(invalid="ignore"):
        points = np.where(below == above, below, (1 - h) * below + h * above)
    if np.isnan(points).any():
        raise ValueError("a quantile of x falls between -inf and inf; drop the infinite values")
    return points


def _rank_and_weight(n: int, p: Array, type: int) -> tuple[NDArray[np.intp], Array]:
    """The rank j, from 1, at or below each quantile, and the weight h on the next value."""
    if type in (1, 2, 3):
        position = n * p - (0.5 if type == 3 else 0)
        j = np.floor(position * (1 + _ROUNDING))
        # Exactly on a step, type 1 takes the lower value, 2 the mean, and 3 that of even rank.
        on_a_step = j % 2 if type == 3 else (type - 1) / 2
        return j.astype(np.intp), np.where(position > j, 1.0, on_a_step)
    if type not in _PLOTTING_POSITIONS:
        raise ValueError(f"type must be a whole number from 1 to 9, but got {type!r}")
    a, b = _PLOTTING_POSITIONS[type]
    position = a + p * (n + 1 - a - b)
    allowed = 0 if type == 7 else _ROUNDING  # R forgives rounding error in all but its default
    j = np.floor(position * (1 + allowed))
    return j.astype(np.intp), np.where(position - j < allowed, 0, position - j)


def weighted_mean(x: Vector, w: Vector | None = None, *, na_rm: bool = False) -> float:
    """The mean of `x` with the weights `w`, which need not sum to 1.

    R: ``weighted.mean``. It is NaN if a value is missing, unless `na_rm` leaves those out.

    Examples
    --------
    >>> weighted_mean([1, 2, 5], [2, 1, 1])
    2.25
    """
    values = flat(x, "x")
    weights = np.ones(len(values)) if w is None else flat(w, "w")
    check_same_length(x=len(values), w=len(weights))
    kept = (weights != 0) & ~(np.isnan(values) & flag(na_rm, "na_rm"))
    FINITE.check(np.where(kept, weights, 0), "w")
    if (total := weights[kept].sum()) == 0:
        raise ValueError("the weights of the values sum to 0; give a value with a positive weight")
    return float(np.sum(values[kept] * weights[kept]) / total)


def IQR(x: Vector | Matrix, na_rm: bool = False, type: int = 7) -> float:
    """The distance between the quartiles, with the arguments of `quantile`.

    R: ``IQR``.

    Examples
    --------
    >>> IQR([1, 2, 3, 4, 9])
    2.0
    """
    values = one_sample(x, na_rm, EXTENDED)
    lower, upper = _quantiles_of_rows(values, np.array([0.25, 0.75]), type).tolist()
    return float(upper - lower)


def sd(x: Vector | Matrix, na_rm: bool = False) -> float:
    """The sample standard deviation, with divisor n − 1.

    R: ``sd``.

    Parameters
    ----------
    x : array-like
        The sample. A plain matrix is read as one sample.
    na_rm : bool
        Leave out missing values instead of refusing them.

    Returns
    -------
    float

    Examples
    --------
    >>> sd([2, 4, 6])
    2.0
    """
    return float(sd_of_rows(one_sample(x, na_rm)))


def sd_of_rows(x: Array) -> Array:
    """√(Σ(x − x̄)²/(n − 1)) for a vector or for each row."""
    d = deviations_of_rows(x)
    with np.errstate(over="ignore"):
        squares = np.vecdot(d, d)
    if 1e-290 < np.minimum.reduce(squares, None) <= np.maximum.reduce(squares, None) < math.inf:
        return np.asarray(np.sqrt(squares / (x.shape[-1] - 1)))
    # The squares overflow or underflow. hypot is slower, but does not form them.
    return np.asarray(np.hypot.reduce(d / math.sqrt(x.shape[-1] - 1), axis=-1))


def deviations_of_rows(x: Array) -> Array:
    """x − x̄ for a vector or for each row. Taking off the first value makes a constant give 0."""
    if (n := x.shape[-1]) < 2:
        raise ValueError(f"x must have at least 2 values to have a spread, but has {n}")
    shifted: Array = x - x[..., :1]
    shifted -= np.add.reduce(shifted, axis=-1, keepdims=True) / n
    return shifted


def scale(x: Vector | Matrix, center: bool | Vector = True, scale: bool | Vector = True) -> Any:
    """Standardise a vector, or each column of a matrix.

    R: ``scale``.

    Parameters
    ----------
    x : array-like
        The values. Missing ones are passed over, and stay missing.
    center : bool or array-like
        Whether to take off each column's mean, or else the amounts to take off.
    scale : bool or array-like
        Whether to divide then by each column's √(Σx²/(n − 1)), or else the divisors.

    Returns
    -------
    ndarray or NamedArray
        Of the shape of `x`.

    Examples
    --------
    >>> scale([2, 4, 6])
    array([-1.,  0.,  1.])
    """
    check_same_order(x=x, center=center, scale=scale)
    given = floats(x, "x")
    values = matrix(given, "x", None).copy("F")
    n, k = np.sum(~np.isnan(values), axis=0), values.shape[1]
    with np.errstate(invalid="ignore", divide="ignore"):
        if not isinstance(center, bool | np.bool_):
            values -= vector(center, "center", size=k)
        elif center:
            values -= np.fmax.reduce(values)  # so that a constant gives exactly 0
            values -= np.nansum(values, axis=0) / n
        if not isinstance(scale, bool | np.bool_):
            values /= vector(scale, "scale", size=k)
        elif scale:
            values /= np.sqrt(np.nansum(values**2, axis=0) / np.maximum(n - 1, 1))
    return with_dimnames_of(x, values.reshape(given.shape))


# What `apply` calls for all the rows at once, with the same arguments.
ROW_BY_ROW[sd] = lambda x, na_rm=False: sd_of_rows(floats(x, "x"))
ROW_BY_ROW[quantile] = lambda x, probs=QUARTILES, na_rm=False, names=True, type=7: (
    _quantiles_of_rows(floats(x, "x"), _probabilities(probs), type).T
)
