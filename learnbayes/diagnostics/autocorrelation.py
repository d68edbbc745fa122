"""How draws are correlated with earlier ones: R's acf, and coda's autocorr."""

from __future__ import annotations

import math
from functools import partial
from typing import Any, Unpack, overload

import numpy as np

from learnbayes._core.arguments import count, flag, match_arg, vector
from learnbayes._core.domains import WHOLE, check_size
from learnbayes._core.named_array import NamedArray
from learnbayes._core.notebook import Printed, ipython_shell
from learnbayes._core.printing import named_text, padded, r_numbers
from learnbayes._core.results import Result, result
from learnbayes._core.types import Array, Axes, Panels, Vector
from learnbayes.diagnostics.chains import Mcmc, McmcList
from learnbayes.diagnostics.making_chains import Chains, OneChain, as_chains, is_several, one_chain
from learnbayes.diagnostics.panels import coda_layout, draw_autocorrelation, draw_pages
from learnbayes.diagnostics.time_series import (
    autoregressions,
    correlations,
    default_lags,
    deviations,
    lagged_products,
)
from learnbayes.rbase.graphics.coordinates import name_of
from learnbayes.rbase.graphics.lines import xy
from learnbayes.rbase.graphics.options import Style

_LAGS = (0, 1, 5, 10, 50)

# The heading of each type in print, and its label in a plot.
_TYPES = {
    "correlation": ("Autocorrelations", "ACF"),
    "covariance": ("Autocovariances", "ACF (cov)"),
    "partial": ("Partial autocorrelations", "Partial ACF"),
}
_Z = 1.959963984540054  # the 97.5% point of the normal distribution

# The result that `acf` plotted last, and the number of the notebook's cell in which it did.
_last_plotted: dict[str, object] = {}


@result
class Acf(Printed, Result):
    """The result of `acf`.

    Attributes
    ----------
    acf, lag : ndarray
        Entry [k, i, j] of `acf` pairs variable i with variable j as it was k steps earlier. The
        same entry of `lag` is that lag.
    type, n_used, series, snames
        What was computed, the length of the series, its name, and those of its variables.

    Examples
    --------
    >>> acf([1, 2, 4, 3, 5, 7], 2, plot=False).acf.ravel().round(2)
    array([ 1.  ,  0.31, -0.07])
    """

    acf: Array
    type: str
    n_used: int
    lag: Array
    series: str
    snames: list[str] | None

    def plot(self, **style: Unpack[Style]) -> Panels:
        """Draw a spike at each lag. For independent draws, 95% stay within the dashed lines."""
        names = self.snames or [f"Series {self.series}"]
        bounds = [] if self.type == "covariance" else np.array([-_Z, _Z]) / math.sqrt(self.n_used)
        shown = np.concatenate([self.acf[np.isfinite(self.acf)], bounds])
        limits = (shown.min(), shown.max()) if np.ptp(shown) else None

        def draw(i: int, j: int, style: Style) -> Axes:
            title = names[i] if i == j else f"{names[i]} & {names[j]}"
            defaults = Style(main=title, xlab="Lag", ylab=_TYPES[self.type][1], ylim=limits)
            ax = xy(self.lag[:, i, j], self.acf[:, i, j], "h", **(defaults | style))
            ax.axhline(0, color="black", linewidth=0.8)
            for bound in bounds:
                ax.axhline(bound, color="blue", linestyle="--", linewidth=0.8)
            return ax

        panels = [partial(draw, i, j) for i, j in np.ndindex(len(names), len(names))]
        side = min(len(names), 4)
        return draw_pages(panels, (side, side) if side > 1 else None, style)

    def _ipython_display_(self) -> None:
        """As in R, a cell that ends with ``acf(x)`` shows the figure without the numbers."""
        if _last_plotted.get("result") is not self or _last_plotted["cell"] != _current_cell():
            raise NotImplementedError  # IPython's signal to show the value in the usual way

    def __repr__(self) -> str:
        text = f"\n{_TYPES[self.type][0]} of series ‘{self.series}’, by lag\n\n"
        values = self.acf if self.type == "covariance" else self.acf.round(3)
        cells, lags = r_numbers(values.ravel().tolist(), 3), r_numbers(self.lag.ravel().tolist())
        if self.snames is None:
            return text + named_text(lags, cells)
        # For several series R prints a block for each j, with a column of "value (lag)" for each i.
        pairs = [f"{cell} ({lag})" for cell, lag in zip(padded(cells), padded(lags), strict=True)]
        blocks = np.reshape(pairs, values.shape).T.tolist()
        for name, block in zip(self.snames, blocks, strict=True):
            columns = [padded([head, *block[i]], str.ljust) for i, head in enumerate(self.snames)]
            lines = "".join(f" {' '.join(row)}\n" for row in zip(*columns, strict=True))
            text += f", , {name}\n\n{lines}\n"
        return text.removesuffix("\n")


def acf(
    x: OneChain,
    lag_max: int | None = None,
    type: str = "correlation",
    plot: bool = True,
    *,
    demean: bool = True,
    **style: Unpack[Style],
) -> Acf:
    """The correlation of a series with itself at each lag, and its plot.

    R: ``acf``.

    Parameters
    ----------
    x : array_like, Mcmc, or whatever `mcmc` takes
        A series, or a column for each of several.
    lag_max : int, optional
        The longest lag. By default, 10 log₁₀(length / variables).
    type : {"correlation", "covariance", "partial"}
        A partial correlation is what the shorter lags leave unexplained; it needs one series.
    plot : bool
        Whether to draw the result. If it is drawn, that cell of a notebook shows only the figure.
    demean : bool
        Whether to subtract the mean first.
    **style
        The options of every plot.

    Returns
    -------
    Acf

    Examples
    --------
    >>> acf([1, 2, 4, 3, 5, 7], lag_max=3, plot=False)
    <BLANKLINE>
    Autocorrelations of series ‘x’, by lag
    <BLANKLINE>
         0      1      2      3
     1.000  0.310 -0.067  0.029
    """
    chain, plot, demean = one_chain(x, "x"), flag(plot, "plot"), flag(demean, "demean")
    type = match_arg(type, "type", _TYPES)
    draws = chain.as_matrix()
    n, p = draws.shape
    first = 1 if type == "partial" else 0
    last = default_lags(n, p) if lag_max is None else min(count(lag_max, "lag_max", first), n - 1)
    check_size(2 * (last + 1) * p * p, "x, with a row for each time,")
    if type == "partial" and (p > 1 or n < 2):
        raise ValueError(f"type='partial' needs one series of two values or more, not {n} × {p}")

    if type == "covariance":
        values = lagged_products(deviations(draws) if demean else draws, range(last + 1))
    else:
        values = correlations(draws, range(last + 1), demean)
    if type == "partial":  # at lag k, the last coefficient of the autoregression of order k
        partials = [phi[-1] for phi, _ in autoregressions(values.ravel()) if phi.size]
        values = np.reshape(partials, (-1, 1, 1))
    signs = np.where(np.tri(p, k=-1), -1, 1)  # R calls the lags below the diagonal negative
    lags = np.multiply.outer(chain.thin * np.arange(first, last + 1), signs).astype(float)
    names = list(chain.names) or [f"Series {j + 1}" for j in range(p)]
    found = Acf(values, type, n, lags, name_of(x) or "x", names if p > 1 else None)
    if plot:
        found.plot(**style)
        _last_plotted.update(result=found, cell=_current_cell())
    return found


def _current_cell() -> int | None:
    """The number of the notebook's cell that is running, or None outside IPython."""
    shell = ipython_shell()
    return shell.execution_count if shell else None


class LagTable(NamedArray):
    """The array from `autocorr`, with axes for the lag, a variable and an earlier variable.

    Examples
    --------
    >>> autocorr([1, 2, 4, 3, 5, 7]).lags
    ('Lag 0', 'Lag 1', 'Lag 5')
    """

    @property
    def lags(self) -> tuple[str, ...]:
        """The names along the first axis."""
        return self.dimnames[0] or ()

    def __setstate__(self, state: Any) -> None:
        """Open a pickle. Those of 0.2.0 hold the five-part state of a plain array."""
        (np.ndarray if len(state) == 5 else NamedArray).__setstate__(self, state)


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
    >>> autocorr({"mu": [1, 2, 4, 3, 5, 7]}, lags=[1, 2])
    , , mu
    <BLANKLINE>
                   mu
    Lag 1  0.30952381
    Lag 2 -0.06666667
    """
    chains = as_chains(x)
    steps, labels = _read_lags(chains[0], lags, relative)
    check_size(len(steps) * len(chains[0].labels) ** 2, "x, with a row for each draw,")
    names = chains[0].names or None
    tables = [LagTable(correlations(c.as_matrix(), steps), labels, names, names) for c in chains]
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
    >>> autocorr_diag({"mu": [1, 2, 4, 3, 5, 7]}, lags=[0, 1]).round(2)
             mu
    Lag 0  1.00
    Lag 1  0.31
    """
    chains = as_chains(x)
    steps, labels = _read_lags(chains[0], lags, relative)
    rho = [[correlations(y, steps) for y in draws] for draws in chains.by_variable()]
    return NamedArray(np.mean(rho, axis=1).T, labels, chains[0].names or None)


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
    >>> autocorr_plot({"mu": [1, 2, 4, 3, 5, 7]}).get_ylabel()
    'Autocorrelation'
    """
    chains, panels = as_chains(x), []
    n, p = chains[0].as_matrix().shape
    lag_max = default_lags(n, p) if lag_max is None else count(lag_max, "lag_max", 0)
    layout = coda_layout(p) if flag(auto_layout, "auto_layout") else None
    for chain in chains:
        for name, draws in zip(chain.names or [""] * p, chain.as_matrix().T, strict=True):
            panels.append(partial(draw_autocorrelation, draws, lag_max, chain.thin, name))
    return draw_pages(panels, layout, style)


def _read_lags(chain: Mcmc, lags: Vector, relative: bool) -> tuple[list[int], list[str]]:
    """The lags that the chain allows, counted in draws, and their labels, counted in iterations."""
    steps = vector(lags, "lags", WHOLE) / (1 if flag(relative, "relative") else chain.thin)
    if (steps % 1).any():
        raise ValueError(
            f"lags must be multiples of the chain's thin, {chain.thin}, but got {lags!r}"
        )
    kept = [int(step) for step in steps if step < len(chain)]
    if not kept:
        raise ValueError(f"lags must be shorter than the {len(chain)} draws, but got {lags!r}")
    return kept, [f"Lag {step * chain.thin}" for step in kept]
