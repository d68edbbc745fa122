"""The Nelder-Mead search, in the form that R's optim uses (Nash 1990), to stop where R does.

A simplex of p + 1 points crawls downhill: its worst vertex is reflected through the centre of the
others, and then pushed further or pulled back. If nothing helps, the simplex shrinks.
"""

import math
from typing import TypeAlias

import numpy as np

from learnbayes._core.types import Array, Function
from learnbayes.compiling.registry import compilable, copy_into

#: When a search stops: R's controls maxit, reltol and abstol.
Stopping: TypeAlias = tuple[int, float, float]

#: R's defaults for the number of evaluations and the relative tolerance.
MAXIT, RELTOL = 500, 2.0**-26

#: R's codes for how a search ended.
CONVERGED, OUT_OF_STEPS, DEGENERATE = 0, 1, 10


@compilable
def maximise(
    f: Function, data: tuple[object, ...], start: Array, at_start: float
) -> tuple[Array, float, bool]:
    """The highest point found under R's defaults, f there, and whether the search converged."""
    top, at_top, ending = nelder_mead(f, data, start, at_start, -1.0, (MAXIT, RELTOL, -math.inf))
    return top, at_top, ending == CONVERGED


@compilable
def nelder_mead(
    f: Function, data: tuple[object, ...], x: Array, value: float, sign: float, stopping: Stopping
) -> tuple[Array, float, int]:
    """Minimise sign × f from x, where f is `value`.

    Gives the best point found, f there, and R's code for how the search ended.
    """
    maxit, reltol, abstol = stopping
    p = len(x)
    vertices, costs = np.empty((p + 1, p)), np.full(p + 1, sign * value)
    tolerance = reltol * (abs(costs[0]) + reltol)
    step = 0.1 * np.abs(x).max() or 0.1
    for i in range(p + 1):
        copy_into(vertices[i], x)
        if i > 0:
            vertices[i, i - 1] += step
            costs[i] = _cost(f, data, vertices[i], sign)

    best, evaluations, size, ending = 0, p + 1, math.inf, OUT_OF_STEPS
    while True:
        # As in R, if the previous best vertex ties for lowest or highest, it is the one taken.
        lowest, highest = int(costs.argmin()), int(costs.argmax())
        worst = highest if costs[highest] > costs[best] else best
        best = lowest if costs[lowest] < costs[best] else best
        if costs[worst] <= costs[best] + tolerance or costs[best] <= abstol:
            ending = CONVERGED
            break

        # Reflect the worst vertex through the centre of the others, which is added up in R's order.
        centre = -vertices[worst]
        for i in range(p + 1):
            centre += vertices[i]
        centre /= p
        reflected = 2 * centre - vertices[worst]
        cost = _cost(f, data, reflected, sign)
        is_best, is_better = cost < costs[best], cost < costs[worst]
        if is_better:
            copy_into(vertices[worst], reflected)
            costs[worst] = cost

        # Expand if the reflected point is the best so far, and otherwise contract.
        trial = 2 * reflected - centre if is_best else (vertices[worst] + centre) / 2
        cost = _cost(f, data, trial, sign)
        evaluations += 2
        shrinks = not (is_better or cost < costs[worst])
        if cost < costs[worst]:
            copy_into(vertices[worst], trial)
            costs[worst] = cost
        if shrinks:  # halfway towards the best vertex
            former, size = size, 0.0
            for i in range(p + 1):
                copy_into(vertices[i], (vertices[i] - vertices[best]) / 2 + vertices[best])
                size += np.abs(vertices[i] - vertices[best]).sum()
            if size >= former:
                ending = DEGENERATE
                break
        if evaluations > maxit:
            break
        if shrinks:  # R evaluates the new vertices only if the search goes on
            for i in range(p + 1):
                if i != best:
                    costs[i] = _cost(f, data, vertices[i], sign)
            evaluations += p

    return vertices[best], float(sign * costs[best]), ending


@compilable
def _cost(f: Function, data: tuple[object, ...], point: Array, sign: float) -> float:
    """What is minimised. An impossible point costs more than any other."""
    cost = sign * float(f(point, *data))
    return cost if math.isfinite(cost) else 1e35
