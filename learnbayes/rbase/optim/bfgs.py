"""The BFGS search in the form that R's optim uses (Nash 1990), so that it stops there."""

from collections.abc import Callable

import numpy as np

from learnbayes._core.types import Array


def bfgs(
    f: Callable[[Array], float],
    gradient: Callable[[Array], Array],
    x: Array,
    value: float,
    maxit: int,
    reltol: float,
    abstol: float,
) -> tuple[Array, float, bool]:
    """Minimise f from x, where it is `value`. Gives the point, f there, and whether it converged.

    Each step goes along −H·gradient, where H estimates the inverse Hessian. H starts afresh when
    it leads nowhere, and the search ends when even a fresh one does not.
    """
    p, slope = len(x), gradient(x)
    H, age, iterations = np.eye(p), 0, 1
    while iterations < maxit:
        direction = -H @ slope
        step, reached = _backtrack(f, x, value, direction, float(direction @ slope))
        gained = reached > abstol and abs(reached - value) > reltol * (abs(value) + reltol)
        x, value = x + step, reached
        if not gained and age == 0:
            return x, value, True
        if gained:
            iterations += 1
            before, slope = slope, gradient(x)
            change = slope - before
        if gained and step @ change > 0 and age < 2 * p:
            away = np.eye(p) - np.outer(step, change) / (step @ change)
            H, age = away @ H @ away.T + np.outer(step, step) / (step @ change), age + 1
        else:
            H, age = np.eye(p), 0
    return x, value, False


def _backtrack(
    f: Callable[[Array], float], x: Array, value: float, step: Array, predicted: float
) -> tuple[Array, float]:
    """Cut a step by fifths until f falls by a share of what is `predicted`, or x cannot move."""
    while predicted < 0 and (10 + (x + step) != 10 + x).any():
        reached = f(x + step)
        if -np.inf < reached <= value + 1e-4 * predicted:
            return step, reached
        step, predicted = 0.2 * step, 0.2 * predicted
    return np.zeros_like(x), value
