"""coda's estimates from a chain: how precise each mean is, and the shortest intervals."""

from __future__ import annotations

import math
from typing import overload

import numpy as np

from learnbayes._core.arguments import count, number
from learnbayes._core.domains import PROBABILITY
from learnbayes._core.named_array import NamedArray
from learnbayes.diagnostics.chains import Mcmc, McmcList
from learnbayes.diagnostics.making_chains import Chains, OneChain, as_chains, is_several
from learnbayes.diagnostics.time_series import effective_size, mean_and_sd


def effectiveSize(x: Chains) -> float | NamedArray:
    """The number of independent draws that would estimate each mean as well as a chain does.

    R: ``effectiveSize``, from coda.

    It comes from an autoregression fitted to the chain, and does not depend on the units. It is 0
    for a chain that never moved. For one that moved at fewer than one step in ten, it is at most
    the number of distinct values.

    Parameters
    ----------
    x : Mcmc, McmcList, or whatever `mcmc` takes
        The draws. The sizes of several chains are added.

    Returns
    -------
    NamedArray or float
        A size for each variable; a float for a vector of draws.

    Examples
    --------
    >>> set_seed(1)
    >>> noise = rnorm(1000)
    >>> effectiveSize({"noise": noise, "walk": noise.cumsum()}).round()
    noise  walk
     1000     3
    """
    chains = as_chains(x)
    sizes = [sum(map(effective_size, draws)) for draws in chains.by_variable()]
    return _for_each_variable(sizes, chains[0])


def batchSE(x: Chains, batchSize: int = 100) -> float | NamedArray:
    """The standard error of each mean, from the spread of the means of batches of draws.

    R: ``batchSE``, from coda.

    Parameters
    ----------
    x : Mcmc, McmcList, or whatever `mcmc` takes
        The draws.
    batchSize : int
        The length of a batch: enough to make the means of batches nearly independent.

    Returns
    -------
    NamedArray or float
        An error for each variable, infinite if a chain never moved; a float for a vector of draws.

    Examples
    --------
    >>> round(batchSE([1, 3, 2, 6, 5, 7], batchSize=2), 3)
    1.155
    """
    chains, size = as_chains(x), count(batchSize, "batchSize")
    n = len(chains[0])
    if n // size * len(chains) < 2:
        raise ValueError(f"batchSize must leave two batches of the {n} draws, but is {size}")
    errors = []
    for draws in chains.by_variable():
        batch_means = draws[:, : n - n % size].reshape(-1, size).mean(axis=1)
        _, sd = mean_and_sd(batch_means)
        stuck = (np.ptp(draws, axis=1) == 0).any()
        errors.append(math.inf if stuck else sd * math.sqrt(size / draws.size))
    return _for_each_variable(errors, chains[0])


def _for_each_variable(values: list[float], chain: Mcmc) -> float | NamedArray:
    return values[0] if chain.ndim == 1 else NamedArray(values, chain.labels)


@overload
def HPDinterval(obj: McmcList, prob: float = ...) -> list[NamedArray]: ...
@overload
def HPDinterval(obj: OneChain, prob: float = ...) -> NamedArray: ...
def HPDinterval(obj: Chains, prob: float = 0.95) -> NamedArray | list[NamedArray]:
    """The highest posterior density interval of each variable, if its density has one peak.

    R: ``HPDinterval``, from coda.

    Parameters
    ----------
    obj : Mcmc, McmcList, or whatever `mcmc` takes
        The draws.
    prob : float
        The probability that an interval is to hold.

    Returns
    -------
    NamedArray
        ``lower`` and ``upper`` for each variable, with the probability that was reached in
        ``attrs["Probability"]``. For several chains, a list of these.

    Examples
    --------
    >>> HPDinterval({"rate": [1, 2, 2.5, 3, 4, 9]}, prob=0.5)
         lower upper
    rate     1     3
    """
    prob = number(prob, "prob", PROBABILITY)
    if is_several(obj):
        return [HPDinterval(chain, prob) for chain in as_chains(obj)]
    chain = as_chains(obj, "obj")[0]
    n = len(chain)
    if n < 2:
        raise ValueError("obj must have at least two draws, but has one")
    # Among the intervals from one sorted draw to that `gap` places further on, take the shortest.
    gap = max(1, min(n - 1, round(n * prob)))
    ordered = np.sort(chain.as_matrix(), axis=0)
    lowest = (ordered[gap:] - ordered[:-gap]).argmin(axis=0)
    ends = np.take_along_axis(ordered, np.array([lowest, lowest + gap]), axis=0)
    table = NamedArray(ends.T, chain.labels, ["lower", "upper"])
    vars(table)["attrs"] = {"Probability": gap / n}
    return table
