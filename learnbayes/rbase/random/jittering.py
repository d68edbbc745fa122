"""Add a little noise to numbers, so that ties do not hide each other in a plot."""

from __future__ import annotations

import math

import numpy as np

from learnbayes._core.arguments import flat, floats, number
from learnbayes._core.domains import NON_NEGATIVE
from learnbayes._core.types import Array, Vector
from learnbayes.rbase.random.streams import Rng
from learnbayes.rbase.random.univariate import runif
from learnbayes.rbase.vectors.reading import with_dimnames_of
from learnbayes.rbase.vectors.rounding import round_


def jitter(x: Vector, factor: float = 1, amount: float | None = None, *, rng: Rng = None) -> Array:
    """Move each value by a small uniform draw.

    R: ``jitter``.

    Parameters
    ----------
    x : array_like
        The values. Missing and infinite ones stay as they are.
    factor : float
        Multiplies the default amount.
    amount : float, optional
        The greatest move. By default it is a fifth of the least gap between distinct values, and
        0 stands for a fiftieth of their range.
    rng : int, Generator or RStream, optional
        The source of the draws; by default the one that `set_seed` controls.

    Returns
    -------
    ndarray
        The moved values, in the shape of x.

    Examples
    --------
    >>> set_seed(1)
    >>> jitter([1, 1, 2, 2]).round(4)
    array([0.9062, 0.9488, 2.0291, 2.1633])
    """
    values, factor = flat(x, "x"), number(factor, "factor", NON_NEGATIVE)
    amount = None if amount is None else number(amount, "amount", NON_NEGATIVE)
    finite = values[np.isfinite(values)]
    if values.size and not (finite.size or amount):
        raise ValueError("x has no finite value, from which to choose the amount; give amount")
    if finite.size and not amount:
        span = float(np.ptp(finite) or abs(finite[0]) or 1)
        amount = factor * (span / 50) if amount == 0 else factor / 5 * _least_gap(finite, span)
    noise = runif(values.size, -(amount or 0), amount or 0, rng=rng)
    shape = floats(x, "x").shape or 1
    moved: Array = with_dimnames_of(x, (values + noise).reshape(shape, order="F"))
    return moved


def _least_gap(x: Array, span: float) -> float:
    """The least gap between values that differ when rounded to four digits of their span."""
    digits = 3 - math.floor(math.log10(span))
    rounded = round_(np.unique(x), digits)
    gaps = np.diff(rounded)
    return float(gaps[gaps > 0].min() if gaps.any() else abs(rounded[0] or span) / 10)
