"""Slopes and curvatures of a log density by central differences, along the columns of `steps`."""

import functools

import numpy as np

from learnbayes._core.types import Array, Integers
from learnbayes.computing.target import Target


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
    i, j = _pairs(p)
    moves = np.concatenate(
        (2 * steps, steps[:, i] + steps[:, j], steps[:, i] - steps[:, j]), axis=1
    )
    forward, back = either_side(target, point, moves)
    drops = ((height - forward) + (height - back)) / 4
    curvature = np.diag(drops[:p])
    curvature[i, j] = curvature[j, i] = drops[p : p + len(i)] - drops[p + len(i) :]
    return (forward[:p] - back[:p]) / 4, curvature


@functools.cache
def _pairs(p: int) -> tuple[Integers, ...]:
    return tuple(np.triu_indices(p, 1))
