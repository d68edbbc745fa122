"""Round to a number of decimal places, as R 4 does.

Most decimals, such as 0.15, are stored a little too high or too low. R takes the two candidates,
here 0.1 and 0.2, and measures the distance to each in floating point. The nearer one wins, and in a
tie the even one (Mächler 2020, "Rounding to Decimal Digits in Binary").
"""

from __future__ import annotations

import functools
import math
from collections.abc import Callable
from typing import Any

import numpy as np

from learnbayes import lazy_pandas as pd
from learnbayes._core.arguments import floats, number, vector
from learnbayes._core.domains import EXTENDED
from learnbayes._core.recycling import recycled_evenly
from learnbayes._core.types import NUMBER_TYPES, Array, Vector
from learnbayes.rbase.vectors.reading import is_categorical, with_dimnames_of


def round_(x: object, digits: Vector = 0) -> Any:
    """Round numbers as R does, which near a half can differ from ``round`` and ``np.round``.

    R: ``round``.

    Parameters
    ----------
    x : number, array-like, Series or DataFrame
        The numbers.
    digits : int or array-like
        The number of decimal places: one for all the values, or one for each. A negative number
        rounds to tens, hundreds and so on.

    Returns
    -------
    float, ndarray, Series or DataFrame
        The rounded numbers, with the shape and the names of `x`.

    Examples
    --------
    >>> round_([0.15, 0.35, 0.45, 0.65], 1)
    array([0.1, 0.3, 0.4, 0.7])
    >>> round_(1250, -2)
    1200.0
    """
    if type(x) in NUMBER_TYPES and type(digits) is int:
        return _round_number(float(x), digits)
    if isinstance(x, pd.DataFrame):
        digits, table = number(digits, "digits", EXTENDED), x.copy()
        for j, (name, column) in enumerate(x.items()):
            table.isetitem(j, _rounded(column, digits, f"column {name} of x"))
        return table
    values = _rounded(x, digits, "x")
    if values.ndim == 0:
        return float(values)
    if values.size > 1 and np.size(x) == 1:  # type: ignore[arg-type]
        return values  # one number to several digits, which the names of x do not fit
    if isinstance(x, pd.Series):
        return pd.Series(values, x.index, name=x.name)
    if isinstance(x, np.ndarray) and type(x) not in (np.ndarray, np.ma.MaskedArray):
        named = x.astype(values.dtype)  # a copy with the names, and with a chain's iterations
        np.asarray(named)[...] = values
        return named
    return with_dimnames_of(x, values)


def _rounded(x: Any, digits: Vector, name: str) -> Any:
    """The rounded values of `x`, as a plain array. Integers stay integers where they can."""
    if is_categorical(x):
        raise TypeError(f"{name} must be numbers, but is a factor")
    values, places = floats(x, name), vector(digits, "digits", EXTENDED)
    places = np.floor(places.clip(-400, 400) + 0.5).astype(int)
    if places.size == 1:
        is_whole = hasattr(x, "dtype") and np.asarray(x).dtype.kind in "iu"
        return np.array(x) if is_whole and places[0] >= 0 else _round_array(values, int(places[0]))
    if values.size == 1:
        values = np.full(places.size, values.item())
    places = recycled_evenly(places, values.size, "digits").reshape(values.shape, order="F")
    rounded = np.empty(values.shape)
    for one in np.unique(places).tolist():
        rounded[places == one] = _round_array(values[places == one], one)
    return rounded


def _round_number(x: float, digits: int) -> float:
    """`_round_array` for one number, without the cost of NumPy in the body of a loop."""
    if not abs(x) < _too_large_to_round(digits):
        return x
    return math.copysign(_nearer_candidate(abs(x), digits, math.floor), x)


def _round_array(x: Array, digits: int) -> Array:
    if digits == 0:
        return np.asarray(np.rint(x))
    size = abs(x)
    with np.errstate(all="ignore"):
        rounded = np.copysign(_nearer_candidate(size, digits, np.floor), x)
    return np.where(size < _too_large_to_round(digits), rounded, x)


def _nearer_candidate(x: Any, digits: int, floor: Callable[[Any], Any]) -> Any:
    """Round x ≥ 0, which is a number or an array, given the `floor` function for its kind."""
    if not -308 <= digits <= 308:  # the power of ten would overflow
        return x if digits > 0 else 0.0
    power = 10.0 ** abs(digits)
    scale = power if digits >= 0 else 1 / power
    below = floor(x * scale)
    distance_down, distance_up = x - below / scale, (below + 1) / scale - x
    below_is_odd = floor(below / 2) * 2 != below
    units = below + ((distance_up < distance_down) | (distance_up == distance_down) & below_is_odd)
    return units / power if digits >= 0 else units * power


@functools.lru_cache
def _too_large_to_round(digits: int) -> float:
    """R leaves a number of this size as it is: rounding would need over 15 significant digits."""
    exponent = 52 if digits == 0 else math.floor((15 - digits) / math.log10(2) + 0.5)
    return math.ldexp(1, exponent) if exponent < 1024 else math.inf
