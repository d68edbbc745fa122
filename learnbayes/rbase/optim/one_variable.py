"""Minimise or maximise a function of one variable."""

from __future__ import annotations

import math
from typing import Literal, overload

import numpy as np
import scipy

from learnbayes._core.arguments import flag, number, vector
from learnbayes._core.binding import bind, check_function, single_number
from learnbayes._core.domains import LARGEST, POSITIVE
from learnbayes._core.results import Result, result
from learnbayes._core.types import Function, Vector


@result
class Minimum(Result):
    """The place `minimum` where a function is lowest, and its value `objective` there."""

    minimum: float
    objective: float


@result
class Maximum(Result):
    """The place `maximum` where a function is highest, and its value `objective` there."""

    maximum: float
    objective: float


@overload
def optimize(  # type: ignore[overload-overlap]
    f: Function,
    interval: Vector | None = None,
    *args: object,
    maximum: Literal[True],
    **kwargs: object,
) -> Maximum: ...
@overload
def optimize(
    f: Function, interval: Vector | None = None, *args: object, **kwargs: object
) -> Minimum: ...
@np.errstate(all="ignore")
def optimize(
    f: Function,
    interval: Vector | None = None,
    *args: object,
    lower: object = None,
    upper: object = None,
    maximum: object = False,
    tol: object = 2.0**-13,
    **kwargs: object,
) -> Minimum | Maximum:
    """Find the lowest or highest point of a function in an interval, by Brent's (1973) method.

    R: ``optimize``.

    Parameters
    ----------
    f : callable
        ``f(x, ...)``, where ``x`` is a number. It should have a single dip, or a single peak.
    interval : array_like
        The two ends.
    *args, **kwargs
        More arguments for `f`.
    lower, upper : float, optional
        The ends, to give in the place of `interval`.
    maximum : bool
        Whether to look for the highest point.
    tol : float
        How close to the true place is close enough.

    Returns
    -------
    Minimum or Maximum
        The place, as ``minimum`` or ``maximum``, and the value ``objective`` there.

    Examples
    --------
    >>> round(optimize(dbeta, [0, 1], 3, 9, maximum=True).maximum, 3)
    0.2
    """
    check_function(f, "f")
    if interval is None and (lower is None or upper is None):
        raise TypeError("give the interval to search, or both lower and upper")
    ends = vector([lower, upper] if interval is None else interval, "interval")
    low = number(ends.min() if lower is None else lower, "lower")
    high = number(ends.max() if upper is None else upper, "upper")
    if low >= high:
        raise ValueError(f"the interval must have two ends in order, but is {low:g} to {high:g}")
    given, sign = bind(f, 1, args, kwargs), -1 if flag(maximum, "maximum") else 1

    def cost(x: float) -> float:
        value = sign * single_number(given(np.float64(x)), "f")
        return LARGEST if math.isnan(value) else min(max(value, -LARGEST), LARGEST)

    x = scipy.optimize.fminbound(cost, low, high, (), number(tol, "tol", POSITIVE), 5000, disp=0)
    objective = single_number(given(np.float64(x)), "f")
    if not math.isfinite(objective):
        raise ValueError(f"f is {objective} at {x:g}; narrow the interval to where it is finite")
    return (Maximum if maximum else Minimum)(float(x), objective)
