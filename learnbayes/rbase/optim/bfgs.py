"""The BFGS search in the form that R's optim uses (Nash 1990), so that it stops where R does."""

from collections.abc import Callable

import numpy as np

from learnbayes._core.types import Array
from learnbayes.rbase.optim.nelder_mead import CONVERGED, OUT_OF_STEPS, Stopping

Cost = Callable[[Array], float]


def bfgs(
    f: Cost, gradient: Callable[[Array], Array], x: Array, value: float, stopping: Stopping
) -> tuple[Array, float, int]:
    """Minimise f from x, where it is `value`. Gives the same three things as `nelder_mead`.

    Each step goes along −H·gradient, where H estimates the inverse Hessian. If a step gains
    nothing, H is reset to the identity. If the step after a reset gains nothing, the search ends.
    """
    maxit, reltol, abstol = stopping
    p, slope = len(x), gradient(x)
    H, updates, iterations = np.eye(p), 0, 1
    while iterations < maxit:
        direction = -H @ slope
        step, reached = _backtrack(f, x, value, direction, float(direction @ slope))
        gained = reached > abstol and abs(reached - value) > reltol * (abs(value) + reltol)
        x, value = x + step, reached
        if not gained and updates == 0:
            return x, value, CONVERGED
        if gained:
            iterations += 1
            before, slope = slope, gradient(x)
            change = slope - before
        # The update needs the slope to have risen along the step. R also resets H now and then.
        if gained and step @ change > 0 and updates < 2 * p:
            V = np.eye(p) - np.outer(step, change) / (step @ change)
            H, updates = V @ H @ V.T + np.outer(step, step) / (step @ change), updates + 1
        else:
            H, updates = np.eye(p), 0
    return x, value, OUT_OF_STEPS


def _backtrack(
    f: Cost, x: Array, value: float, step: Array, predicted: float
) -> tuple[Array, float]:
    """Shrink a step until f falls by 10⁻⁴ of the fall `predicted` by the gradient (Armijo's rule).

    Give up when the step is lost in rounding, which R tests by adding 10 to both points.
    """
    while predicted < 0 and (10 + (x + step) != 10 + x).any():
        reached = f(x + step)
        if -np.inf < reached <= value + 1e-4 * predicted:
            return step, reached
        step, predicted = 0.2 * step, 0.2 * predicted
    return np.zeros_like(x), value
