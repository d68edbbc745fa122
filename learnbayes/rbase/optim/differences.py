"""Derivatives by central finite differences, for a function that takes many points at once.

Each column of the matrix `steps` is one step, and derivatives are per step rather than per unit of
a parameter. `at_each` takes a matrix with a point in each row, and gives the function's values.
"""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from learnbayes._core.batching import in_batches
from learnbayes._core.types import Array

AtEach: TypeAlias = Callable[[Array], Array]

#: R's step for finite differences. It is the same whatever the scale of the parameters.
R_STEP = 0.001


def either_side(at_each: AtEach, point: Array, steps: Array) -> tuple[Array, Array]:
    """The values one step forward, and one step back, for each step."""
    values = at_each(point + np.concatenate((steps.T, -steps.T)))
    return values[: steps.shape[1]], values[steps.shape[1] :]


def gradient_and_hessian(
    at_each: AtEach, point: Array, value: float, steps: Array
) -> tuple[Array, Array]:
    """The first and second derivatives at a point where the function is `value`.

    As in R the Hessian is a difference of differences: with D(s) = f(x + s) − 2f(x) + f(x − s),
    entry i, j is (D(sᵢ + sⱼ) − D(sᵢ − sⱼ))/4.
    """
    p = len(point)
    # A p×p table of moves, with the sums on and above its diagonal and the differences below.
    i, j = np.divmod(np.arange(p * p), p)
    sign = np.where(i <= j, 1.0, -1.0)
    forward, back = np.empty((2, p * p))
    for batch in in_batches(p * p, p):
        moves = steps[:, i[batch]] + sign[batch] * steps[:, j[batch]]
        forward[batch], back[batch] = either_side(at_each, point, moves)
    second = ((forward - value) + (back - value)).reshape(p, p) / 4
    hessian = (second - second.T) * sign.reshape(p, p)
    np.fill_diagonal(hessian, second.diagonal())
    return (forward - back)[:: p + 1] / 4, hessian
