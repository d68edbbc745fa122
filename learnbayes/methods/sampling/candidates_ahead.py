"""A quicker independence chain, for a log posterior that makes no random draws of its own.

The candidates do not depend on where the chain is, so a batch of them can be drawn and evaluated at
once. Without Numba that is some thirty times quicker than the loop in metropolis.py.
"""

import functools
from collections.abc import Callable

import numpy as np

from learnbayes._core.types import Array
from learnbayes.methods.sampling.target import Target
from learnbayes.rbase.random.rounds import Normal, Rounds, Uniform
from learnbayes.rbase.random.streams import Stream


def independence_chain_ahead(target: Target, stream: Stream, p: int) -> Callable[..., float]:
    """A replacement for the step-by-step loop, with the same arguments and the same result."""
    return functools.partial(_batch, target, stream.rounds(Normal(p), Uniform(1)))


def _batch(
    target: Target,
    noise: Rounds,
    stream: Stream,
    theta: Array,
    log_current: float,
    par: Array,
    accepted: Array,
    mean: Array,
    factor: Array,
    inverse: Array,
) -> float:
    z, u = noise(len(par))
    candidates = mean + z @ factor.T
    # A point's weight is its posterior over its proposal density, which is exp(−z·z/2).
    log_weights = target.at_each(candidates) + (z * z).sum(axis=1) / 2
    log_weight = log_current + float(np.sum((inverse @ (theta - mean)) ** 2)) / 2

    # The chain moves if log u < the candidate's log weight − its own.
    thresholds = log_weights - np.log(u[:, 0])
    at, visited = -1, []  # the candidate that the chain is at; −1 is the point before the batch
    for i, threshold in enumerate(thresholds.tolist()):
        if log_weight < threshold:
            at, log_weight = i, log_weights.item(i)
        visited.append(at)
    rows = np.array(visited)
    accepted += np.count_nonzero(rows == np.arange(len(par)))
    par[:] = np.vstack((candidates, theta))[rows]
    theta[:] = par[-1]
    return target.at(theta)
