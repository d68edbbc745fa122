"""The Nelder-Mead search in the form that R's optim uses (Nash 1990), so that it stops there."""

import math
from typing import Any

import numpy as np

from learnbayes._core.compiling import compilable
from learnbayes._core.types import Array, Function

Data = tuple[Any, ...]

_MOST_EVALUATIONS = 500
_EPSILON = 2.0**-26
_IMPOSSIBLE = -1e35


@compilable
def nelder_mead(formula: Function, data: Data, start: Array, height: float) -> bool:
    """Move `start`, where the log density is `height`, to the best point found.

    Returns whether the heights of the simplex came to agree. (Numba would turn a Ctrl-C into a
    SystemError if the point came back in a tuple.)
    """
    p = len(start)
    tolerance = _EPSILON * (abs(height) + _EPSILON)
    step = 0.1 * np.abs(start).max() or 0.1
    vertices, heights = np.empty((p + 1, p)), np.full(p + 1, height)
    for i in range(p + 1):
        vertices[i] = start
        if i > 0:
            vertices[i, i - 1] += step
            heights[i] = _height(formula, data, vertices[i])
    best, evaluations, extent = 0, p + 1, math.inf

    while True:
        highest, worst = int(heights.argmax()), int(heights.argmin())
        if heights[highest] > heights[best]:
            best = highest
        if heights[worst] >= heights[best] - tolerance:
            start[:] = vertices[best]
            return True

        centre = -vertices[worst]
        for i in range(p + 1):
            centre += vertices[i]
        centre /= p
        mirrored = 2 * centre - vertices[worst]
        gain, record = _height(formula, data, mirrored), heights[best]
        improved = gain > heights[worst]
        if improved:
            vertices[worst], heights[worst] = mirrored, gain

        # Stretch further after a new record, and otherwise pull the worst vertex in.
        trial = 2 * mirrored - centre if gain > record else (vertices[worst] + centre) / 2
        gain = _height(formula, data, trial)
        evaluations += 2
        if gain > heights[worst]:
            vertices[worst], heights[worst] = trial, gain
        elif not improved:
            anchor, former, extent = vertices[best], extent, 0.0
            for i in range(p + 1):
                vertices[i] = (vertices[i] - anchor) / 2 + anchor
                extent += np.abs(vertices[i] - anchor).sum()
            if extent >= former or evaluations > _MOST_EVALUATIONS:
                start[:] = anchor
                return False
            for i in range(p + 1):
                if i != best:
                    heights[i] = _height(formula, data, vertices[i])
            evaluations += p
            continue
        if evaluations > _MOST_EVALUATIONS:
            start[:] = vertices[best]
            return False


@compilable
def _height(formula: Function, data: Data, point: Array) -> float:
    height = float(formula(point.copy(), *data))
    return height if math.isfinite(height) else _IMPOSSIBLE
