"""coda's tables of how the draws of a chain are correlated with earlier ones."""

from typing import Any, overload

import numpy as np

from learnbayes._core.arguments import flag, vector
from learnbayes._core.domains import WHOLE, check_size
from learnbayes._core.named_array import NamedArray
from learnbayes._core.types import Vector
from learnbayes.diagnostics.chains import Mcmc, McmcList
from learnbayes.diagnostics.making_chains import Chains, OneChain, as_chains, is_several
from learnbayes.diagnostics.time_series import correlations, deviations, unit_of

_LAGS = (0, 1, 5, 10, 50)


class LagTable(NamedArray):
    """The array from `autocorr`, with axes for the lag, a variable and an earlier variable.

    Examples
    --------
    >>> lb.autocorr([1, 2, 4, 3, 5, 7]).lags
    ('Lag 0', 'Lag 1', 'Lag 5')
    """

    @property
    def lags(self) -> tuple[str, ...]:
        """The names along the first axis."""
        return self.dimnames[0] or ()

    def __setstate__(self, state: Any) -> None:
        """Only the pickles of 0.2.0 have a state, which is that of a plain array."""
        np.ndarray.__setstate__(self, state)


@overload
def autocorr(x: McmcList, lags: Vector = ..., relative: bool = ...) -> list[LagTable]: ...
@overload
def autocorr(x: OneChain, lags: Vector = ..., relative: bool = ...) -> LagTable: ...
def autocorr(x: Chains, lags: Vector = _LAGS, relative: bool = True) -> LagTable | list[LagTable]:
    """The correlation of each variable with each variable some iterations earlier.

    R: ``autocorr``, from coda.

    Parameters
    ----------
    x : Mcmc, McmcList, or whatever `mcmc` takes
        The draws.
    lags : array_like
        The lags. Those longer than the chain are left out.
    relative : bool
        True if `lags` count draws, and False if they count the iterations of a thinned chain.

    Returns
    -------
    LagTable
        An array whose entry [lag, i, j] pairs variable i with the earlier variable j. For several
        chains, a list of these.

    Examples
    --------
    >>> lb.autocorr({"mu": [1, 2, 4, 3, 5, 7]}, lags=[1, 2])
    , , mu
    <BLANKLINE>
                   mu
    Lag 1  0.30952381
    Lag 2 -0.06666667
    """
    chains = as_chains(x)
    steps, labels = _steps(chains[0], lags, relative)
    check_size(len(steps) * len(chains[0].labels) ** 2, "x, with a row for each draw,")
    tables = []
    for chain in chains:
        draws = chain.as_matrix()
        rho, names = correlations(deviations(draws / unit_of(draws)), steps), chain.names or None
        tables.append(LagTable(rho, labels, names, names))
    return tables if is_several(x) else tables[0]


def autocorr_diag(x: Chains, lags: Vector = _LAGS, relative: bool = True) -> NamedArray:
    """The correlation of each variable with itself some iterations earlier.

    R: ``autocorr.diag``, from coda.

    Parameters
    ----------
    x, lags, relative
        As for `autocorr`. The correlations of several chains are averaged.

    Returns
    -------
    NamedArray
        A row for each lag, and a column for each variable.

    Examples
    --------
    >>> lb.autocorr_diag({"mu": [1, 2, 4, 3, 5, 7]}, lags=[0, 1]).round(2)
             mu
    Lag 0  1.00
    Lag 1  0.31
    """
    chains = as_chains(x)
    steps, labels = _steps(chains[0], lags, relative)
    columns = [
        np.mean([correlations(deviations(y / unit_of(y)), steps) for y in draws], axis=0)
        for draws in chains.by_variable()
    ]
    return NamedArray(np.transpose(columns), labels, chains[0].names or None)


def _steps(chain: Mcmc, lags: Vector, relative: bool) -> tuple[list[int], list[str]]:
    """The lags as numbers of draws, and their names, which count iterations."""
    steps = vector(lags, "lags", WHOLE) / (1 if flag(relative, "relative") else chain.thin)
    if (steps % 1).any():
        raise ValueError(
            f"lags must be multiples of the chain's thin, {chain.thin}, but got {lags!r}"
        )
    kept = [int(step) for step in steps if step < len(chain)]
    if not kept:
        raise ValueError(f"lags must be shorter than the {len(chain)} draws, but got {lags!r}")
    return kept, [f"Lag {step * chain.thin}" for step in kept]
