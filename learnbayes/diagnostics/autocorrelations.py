"""coda's tables and plot of the autocorrelations of a chain."""

from collections.abc import Sequence
from typing import Any, Unpack, overload

import numpy as np
import pandas as pd

from learnbayes._core.arguments import count, flag, vector
from learnbayes._core.domains import WHOLE, check_size
from learnbayes._core.printing import r_text
from learnbayes._core.types import Vector
from learnbayes.diagnostics.chain_types import Mcmc, McmcList
from learnbayes.diagnostics.coda_drawing import Panels, as_panels, coda_layout, draw_spikes, pages
from learnbayes.diagnostics.coda_printing import numbered
from learnbayes.diagnostics.making_chains import Chains, OneChain, as_chains, is_several
from learnbayes.diagnostics.serial_dependence import (
    autocorrelation,
    correlations,
    default_lags,
    deviations,
    unit_of,
)
from learnbayes.rbase.graphics.options import Style
from learnbayes.rbase.vectors.named_types import NamedMatrix

_LAGS = (0, 1, 5, 10, 50)


class LagTable(np.ndarray[tuple[int, int, int], np.dtype[np.float64]]):
    """The array from `autocorr`, which prints with its lags and names.

    Examples
    --------
    >>> lb.autocorr([1, 2, 4, 3, 5, 7]).lags
    ('Lag 0', 'Lag 1', 'Lag 5')
    """

    lags: Sequence[str] = ()
    names: Sequence[str] = ()

    def __getitem__(self, key: Any) -> Any:
        return np.asarray(self)[key]

    def __repr__(self) -> str:
        if not self.lags:  # a result of arithmetic
            return repr(np.asarray(self))
        columns = list(self.names) or numbered(self.shape[1], "[,{}]")
        return "\n".join(
            f", , {name}\n\n{r_text(pd.DataFrame(self[:, :, j], list(self.lags), columns))}\n"
            for j, name in enumerate(self.names or numbered(self.shape[1], "{}"))
        )

    __str__ = __repr__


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
        Whether `lags` count draws, or the iterations of a thinned chain.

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
        table = correlations(deviations(draws / unit_of(draws)), steps).view(LagTable)
        table.lags, table.names = tuple(labels), chain.names
        tables.append(table)
    return tables if is_several(x) else tables[0]


def autocorr_diag(x: Chains, lags: Vector = _LAGS, relative: bool = True) -> pd.DataFrame:
    """The correlation of each variable with itself some iterations earlier.

    R: ``autocorr.diag``, from coda.

    Parameters
    ----------
    x, lags, relative
        As for `autocorr`. The correlations of several chains are averaged.

    Returns
    -------
    DataFrame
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
    return NamedMatrix(np.transpose(columns), labels, chains[0].labels)


def autocorr_plot(
    x: Chains, lag_max: int | None = None, auto_layout: bool = True, **style: Unpack[Style]
) -> Panels:
    """Draw the autocorrelations of each variable in each chain.

    R: ``autocorr.plot``, from coda.

    Parameters
    ----------
    x : Mcmc, McmcList, or whatever `mcmc` takes
        The draws. A variable that never moves is drawn with correlations of 1.
    lag_max : int, optional
        The longest lag, in draws. By default, 10 log₁₀(draws / variables).
    auto_layout : bool
        Whether to start a page with room for the variables, or to follow ``par(mfrow)``.
    **style
        The options of every plot.

    Returns
    -------
    matplotlib.axes.Axes
        Or, for several panels, an array of them.

    Examples
    --------
    >>> lb.autocorr_plot({"mu": [1, 2, 4, 3, 5, 7]}).get_ylabel()
    'Autocorrelation'
    """
    chains, axes = as_chains(x), []
    n, p = chains[0].as_matrix().shape
    last = default_lags(n, p) if lag_max is None else count(lag_max, "lag_max", 0)
    with pages(
        p * len(chains), coda_layout(p) if flag(auto_layout, "auto_layout") else None, style
    ):
        for chain in chains:
            for name, draws in zip(chain.names or [""] * p, chain.as_matrix().T, strict=True):
                rho = autocorrelation(draws, last)
                frame = Style(main=name, ylab="Autocorrelation", ylim=(-1, 1)) | style
                axes.append(draw_spikes(chain.thin * np.arange(len(rho), dtype=float), rho, frame))
    return as_panels(axes)


def _steps(chain: Mcmc, lags: Vector, relative: bool) -> tuple[list[int], list[str]]:
    """The lags in draws, and their labels in iterations."""
    steps = vector(lags, "lags", WHOLE) / (1 if flag(relative, "relative") else chain.thin)
    if (steps % 1).any():
        raise ValueError(
            f"lags must be multiples of the chain's thin, {chain.thin}, but got {lags!r}"
        )
    kept = [int(step) for step in steps if step < len(chain)]
    if not kept:
        raise ValueError(f"lags must be shorter than the {len(chain)} draws, but got {lags!r}")
    return kept, [f"Lag {step * chain.thin}" for step in kept]
