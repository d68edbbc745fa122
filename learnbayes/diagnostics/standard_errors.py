"""coda's two measures of how well a chain estimates a mean."""

from __future__ import annotations

import math

import numpy as np

from learnbayes._core.arguments import count
from learnbayes._core.named_array import NamedArray
from learnbayes.diagnostics.chains import Mcmc
from learnbayes.diagnostics.making_chains import Chains, as_chains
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
