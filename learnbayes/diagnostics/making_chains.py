"""Make coda's chains from draws, and choose their iterations."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from typing import TypeAlias, overload

import numpy as np

from learnbayes import lazy_pandas as pd
from learnbayes._core.arguments import count, floats, matrix, number
from learnbayes._core.labels import text_names_of
from learnbayes._core.types import Matrix
from learnbayes.diagnostics.chains import Mcmc, McmcList
from learnbayes.diagnostics.draws import Draws

#: The draws of one chain: a vector, a matrix or table with a row for each draw, or a
#: sampler's result.
OneChain: TypeAlias = Matrix | Draws
Chains: TypeAlias = OneChain | Sequence[OneChain]


def mcmc(data: OneChain, start: int | None = None, end: int | None = None, thin: int = 1) -> Mcmc:
    """Mark draws as a Markov chain, to summarise, plot and test it.

    R: ``mcmc``, from coda.

    Parameters
    ----------
    data : array_like, DataFrame, dict or the result of a sampler
        A vector of draws, or a row for each draw and a column for each variable.
    start, end, thin : int
        The iterations that the draws come from, which by default count from 1. They only label
        the draws, except that any after `end` are dropped. To drop a burn-in or to thin a chain,
        use `window`.

    Returns
    -------
    Mcmc

    Examples
    --------
    >>> mcmc({"mu": [1.5, 2, 4], "tau": [3, 5, 4]}, start=10, thin=5)
    Markov Chain Monte Carlo (MCMC) output:
    Start = 10
    End = 20
    Thinning interval = 5
          mu tau
    [1,] 1.5   3
    [2,] 2.0   5
    [3,] 4.0   4
    """
    draws, thin = one_chain(data, "data"), count(thin, "thin")
    span = (len(draws) - 1) * thin
    if start is None:
        start = 1 if end is None else count(end, "end", span) - span
    start = count(start, "start", 0)
    end = start + span if end is None else count(end, "end", start)
    if end >= start + span + thin:
        raise ValueError(f"end is {end}, but the {len(draws)} draws only reach {start + span}")
    return Mcmc(draws[: (end - start) // thin + 1], start, thin, draws.names)


def as_mcmc(x: OneChain) -> Mcmc:
    """Like `mcmc`, but a chain keeps the iterations that it has.

    R: ``as.mcmc``, from coda.

    Parameters
    ----------
    x : array_like, DataFrame, dict or the result of a sampler
        The draws.

    Returns
    -------
    Mcmc

    Examples
    --------
    >>> as_mcmc([3, 1, 2]).end
    3
    """
    return one_chain(x, "x")


def mcmc_list(*chains: Chains) -> McmcList:
    """Put parallel chains of the same variables together.

    R: ``mcmc.list``, from coda.

    Parameters
    ----------
    *chains : Mcmc, or whatever `mcmc` takes
        The chains, or one list of them. They must have the same names and iterations.

    Returns
    -------
    McmcList

    Examples
    --------
    >>> mcmc_list([1, 2, 4, 3], [3, 5, 4, 6]).summary().nchain
    2
    """
    given: Sequence[object] = chains
    if len(chains) == 1 and isinstance(chains[0], list | tuple):
        is_one_vector = len(chains[0]) > 0 and np.isscalar(chains[0][0])
        given = chains if is_one_vector else chains[0]
    if not given:
        raise ValueError("mcmc_list needs at least one chain")
    first, *others = (one_chain(chain, f"chain {i}") for i, chain in enumerate(given))
    for i, chain in enumerate(others, 1):
        if chain.iterations != first.iterations or chain.labels != first.labels:
            raise ValueError(
                f"the chains must have the same variables and iterations, but chain 0 has "
                f"{_described(first)}, and chain {i} has {_described(chain)}"
            )
    return McmcList([first, *others])


@overload
def window(
    x: McmcList, start: float | None = ..., end: float | None = ..., thin: int | None = ...
) -> McmcList: ...
@overload
def window(
    x: OneChain, start: float | None = ..., end: float | None = ..., thin: int | None = ...
) -> Mcmc: ...
def window(
    x: Chains, start: float | None = None, end: float | None = None, thin: int | None = None
) -> Mcmc | McmcList:
    """Keep some of the iterations of a chain: drop a burn-in, or thin it.

    R: ``window``, for coda's chains.

    Parameters
    ----------
    x : Mcmc, McmcList, or whatever `mcmc` takes
        The draws.
    start, end : int, optional
        The first and last iterations to keep. These are the chain's own numbers, as in R.
    thin : int, optional
        The step between the iterations kept: a multiple of the chain's.

    Returns
    -------
    Mcmc or McmcList

    Examples
    --------
    >>> window(mcmc([10, 20, 30, 40, 50, 60]), start=2, thin=2).tolist()
    [20.0, 40.0, 60.0]
    """
    chains = as_chains(x)
    first = chains[0]
    start = first.start if start is None else number(start, "start")
    end = first.end if end is None else number(end, "end")
    thin = first.thin if thin is None else count(thin, "thin")
    if thin % first.thin:
        raise ValueError(f"thin must be a multiple of the chain's {first.thin}, but got {thin}")
    rows = slice(
        max(0, math.ceil((start - first.start) / first.thin)),
        max(0, math.floor((end - first.start) / first.thin) + 1),
        thin // first.thin,
    )
    if not (kept := first.iterations[rows]):
        raise ValueError(f"start={start:g} and end={end:g} leave nothing of {_described(first)}")
    parts = [Mcmc(chain[rows], kept[0], thin, chain.names) for chain in chains]
    return McmcList(parts) if is_several(x) else parts[0]


def is_several(x: object) -> bool:
    """Whether x is a list of chains, rather than a list of numbers or of rows."""
    return isinstance(x, list | tuple) and bool(x) and isinstance(x[0], Mcmc | Draws | pd.DataFrame)


def as_chains(x: Chains, name: str = "x") -> McmcList:
    """The argument x of one of coda's functions, as a list of one chain or more."""
    return mcmc_list(x) if is_several(x) else McmcList([one_chain(x, name)])


def one_chain(data: object, name: str) -> Mcmc:
    """The argument `name` as one chain. Its draws are copied, and must be finite."""
    if is_several(data):
        raise TypeError(f"{name} is a list of chains, but must be one; choose it, as in {name}[0]")
    if isinstance(data, Draws):
        data = data.to_frame()
    if isinstance(data, Mapping) and len(shapes := {np.shape(v) for v in data.values()}) > 1:
        raise ValueError(
            f"{name} has parts of the shapes {sorted(shapes)}; choose the draws among {list(data)}"
        )
    values = floats(data, name)
    rows, columns = matrix(values, name).shape
    if isinstance(data, list | tuple) and columns > rows:
        raise ValueError(
            f"{name} would be {rows} draw(s) of {columns} variables; join variables with cbind, "
            "or chains with mcmc_list"
        )
    if isinstance(data, Mcmc):
        return Mcmc(values, data.start, data.thin, data.names)
    names = text_names_of(data) if values.ndim == 2 else None  # a vector's names are not variables
    return Mcmc(np.atleast_1d(values), 1, 1, names or ())


def _described(chain: Mcmc) -> str:
    return f"{chain.labels[:8]} at iterations {chain.start} to {chain.end} by {chain.thin}"
