"""The inner loops of the Metropolis samplers.

Each moves `point` in place, writes the path into `par`, and returns the log density where it ends.
"""

import numpy as np

from learnbayes._core.compiling import compilable
from learnbayes._core.types import Array, Function, Integers
from learnbayes.methods.logposteriors.model import Data


@compilable
def accepts(log_u: float, proposed: float, current: float) -> bool:
    """The Metropolis rule: move with probability min(1, ratio of densities). NaN never passes."""
    return log_u < proposed - current


@compilable
def random_walk(
    formula: Function,
    data: Data,
    point: Array,
    height: float,
    moves: Array,
    log_u: Array,
    par: Array,
    accepted: Array,
    stop_at_nan: bool,
    remote: float,
) -> tuple[float, int, bool]:
    """Propose the current point plus each move in turn.

    Also returns the number of steps taken, and whether it stopped: at a log density of NaN, or
    at one more than `remote` below the current one.
    """
    for i in range(len(moves)):
        proposed = formula(point + moves[i], *data)
        if accepts(log_u[i], proposed, height):
            point += moves[i]
            height = proposed
            accepted[0] += 1
        par[i] = point
        if stop_at_nan and not proposed >= height - remote:
            return height, i + 1, True
    return height, len(moves), False


@compilable
def one_at_a_time(
    formula: Function,
    data: Data,
    point: Array,
    height: float,
    moves: Array,
    log_u: Array,
    par: Array,
    accepted: Array,
) -> float:
    """Propose a move for each coordinate in turn."""
    for i in range(len(moves)):
        for j in range(len(point)):
            proposal = point.copy()
            proposal[j] += moves[i, j]
            proposed = formula(proposal, *data)
            if accepts(log_u[i, j], proposed, height):
                point[j] += moves[i, j]
                height = proposed
                accepted[j] += 1
        par[i] = point
    return height


@compilable
def independent(weight: float, weights: Array, log_u: Array) -> Integers:
    """Which proposal the chain is at after each step, given their log importance weights.

    -1 is the point where it began, whose log weight is `weight`.
    """
    at, visited = -1, np.empty(len(weights), np.int64)
    for i in range(len(weights)):
        if accepts(log_u[i], weights[i], weight):
            at, weight = i, weights[i]
        visited[i] = at
    return visited
