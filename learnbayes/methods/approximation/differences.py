"""Slopes and curvatures of a log density by central differences, along the columns of `steps`."""

import functools

import numpy as np

from learnbayes._core.pacing import paced
from learnbayes._core.types import Array, Integers
from learnbayes.methods.logposteriors.target import Target


def either_side(target: Target, point: Array, steps: Array) -> tuple[Array, Array]:
    """The log density one step forward, and one step back, for each step."""
    heights = target.at_each(point + np.concatenate((steps.T, -steps.T)))
    return heights[: steps.shape[1]], heights[steps.shape[1] :]


def slope_and_curvature(
    target: Target, point: Array, height: float, steps: Array
) -> tuple[Array, Array]:
    """The gradient and minus the Hessian, with a step as the unit of each direction.

    The Hessian is a difference of differences, as in R, so its diagonal reaches two steps out.
    """
    p = len(point)
    i, j, sign = _pairs(p)
    forward, back = np.empty((2, p * p))
    for part in paced(p * p, p):
        moves = steps[:, i[part]] + sign[part] * steps[:, j[part]]
        forward[part], back[part] = either_side(target, point, moves)
    # Sums of two steps lie on and above the diagonal, and their differences below it.
    drops = ((height - forward) + (height - back)).reshape(p, p) / 4
    curvature = (drops - drops.T) * sign.reshape(p, p)
    np.fill_diagonal(curvature, drops.diagonal())
    return (forward - back)[:: p + 1] / 4, curvature


@functools.lru_cache(8)
def _pairs(p: int) -> tuple[Integers, Integers, Array]:
    i, j = np.divmod(np.arange(p * p), p)
    return i, j, np.where(i <= j, 1.0, -1.0)
