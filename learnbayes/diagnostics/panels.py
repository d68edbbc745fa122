"""Draw one variable's trace, density or autocorrelation, and arrange such panels on pages."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, TypeAlias, Union

import numpy as np
from numpy.typing import NDArray

from learnbayes._core.types import Array
from learnbayes.diagnostics.time_series import correlations, mean_and_sd
from learnbayes.rbase.graphics.canvas import canvas
from learnbayes.rbase.graphics.lines import spikes
from learnbayes.rbase.graphics.options import Style, read_style
from learnbayes.rbase.graphics.par_settings import par
from learnbayes.rbase.summaries.histograms import hist
from learnbayes.rbase.summaries.kernel_density import density

if TYPE_CHECKING:
    from matplotlib.axes import Axes

#: One panel, or an array of several.
Panels: TypeAlias = Union["Axes", NDArray[Any]]

# The rows and columns of coda's page for 1, 2, ... variables, by the number of panels for each.
_LAYOUTS = {
    1: [(1, 1), (1, 2), *[(2, 2)] * 2, *[(3, 2)] * 2, *[(3, 3)] * 3, *[(3, 2)] * 3, (3, 3)],
    2: [(1, 2), (2, 2), (3, 2), (4, 2), *[(3, 2)] * 2, *[(4, 2)] * 3, *[(3, 2)] * 3, (4, 2)],
}
# A panel is at most about this many pixels wide, so finer detail need not be drawn.
_RESOLUTION = 2000


def coda_layout(variables: int, panels_each: int = 1) -> tuple[int, int]:
    """The rows and columns of panels on a page."""
    return _LAYOUTS[panels_each][min(variables, 13) - 1]


@contextmanager
def pages(panels: int, layout: tuple[int, int] | None, style: Style) -> Iterator[None]:
    """Send the panels to new pages with this `layout`. If it is None, follow ``par(mfrow)``."""
    read_style(style)  # so that a bad option is refused before a figure opens
    if style.get("ax") is not None and panels > 1:
        raise ValueError("ax holds one panel, but this plot has several; use par(mfrow=...)")
    if layout is None or style.get("ax") is not None or style.get("add"):
        yield
        return
    before = par(mfrow=layout)
    try:
        yield
    finally:
        par(before)


def as_panels(axes: Sequence[Axes]) -> Panels:
    """What a plot returns: its only Axes, or an array of them."""
    return axes[0] if len(axes) == 1 else np.array(axes, object)


def draw_trace(chains: Array, iterations: range, name: str, style: Style) -> Axes:
    """The path of each chain, in a colour and a line type of its own."""
    cycle = [1, 2, 3, 4, 5, 6]
    defaults = Style(main=name and f"Trace of {name}", xlab="Iterations", col=cycle, lty=cycle[:5])
    ax, pen = canvas(defaults | Style(lwd=0.7) | style)
    for turn, chain in enumerate(chains):
        x, y = np.arange(iterations.start, iterations.stop, iterations.step), chain
        if len(y) >= 2 * _RESOLUTION and "xlim" not in style:
            # The least and greatest draw of each short run give the same picture, and much sooner.
            starts = np.arange(0, len(y), len(y) // _RESOLUTION)
            extremes = [np.minimum.reduceat(y, starts), np.maximum.reduceat(y, starts)]
            x, y = x[starts].repeat(2), np.ravel(extremes, "F")
        ax.plot(x, y, **pen.line(turn))
    return ax


def draw_density(chains: Array, name: str, style: Style, show_obs: bool = True) -> Axes:
    """A kernel estimate from all the chains, or a histogram if the draws are discrete."""
    y, style = chains.ravel(), Style(main=name and f"Density of {name}", ylab="") | style
    lower, upper = np.quantile(y, [0.25, 0.75])
    bandwidth = 1.06 * min(mean_and_sd(y)[1], (upper - lower) / 1.34) * y.size**-0.2
    if bandwidth == 0 or (y == np.floor(y)).all():
        return hist(y, _discrete_breaks(y), freq=False, **(Style(xlab="") | style))

    # Draws that crowd against 0, or against 0 and 1, are mirrored so that no mass spills over.
    near_0, near_1 = 0 <= y.min() < 2 * bandwidth, 0 <= 1 - y.max() < 2 * bandwidth
    copies = [y, -y, 2 - y] if near_0 and near_1 else [y, -y] if near_0 else [y]
    curve = density(np.concatenate(copies), bandwidth)
    inside = ~(near_0 & ((curve.x < 0) | (near_1 & (curve.x > 1))))
    x, densities = curve.x[inside], len(copies) * curve.y[inside]

    ax, pen = canvas(Style(xlab=f"N = {chains.shape[1]}   Bandwidth = {bandwidth:.4g}") | style)
    ax.axhline(0, color="lightgrey", linewidth=0.6)
    ax.plot(x, densities, **pen.line())
    if show_obs:  # marks that would fall on each other are drawn once
        _, apart = np.unique(
            np.round((chains[0] - x[0]) / np.ptp(x) * _RESOLUTION), return_index=True
        )
        ax.vlines(chains[0][apart], 0, densities.max() / 100, colors="black", linewidth=0.7)
    return ax


def _discrete_breaks(y: Array) -> Array | str:
    """The breaks of a histogram: one at each whole number, if the draws span few of them."""
    if np.ptp(y) > 30 or (y != np.floor(y)).any():
        return "Sturges"
    return np.arange(y.min() - 1, y.max() + 1)


def draw_autocorrelation(draws: Array, last: int, thin: int, style: Style) -> Axes:
    """The autocorrelations of one chain, up to a lag of `last` draws; all 1 if it never moves."""
    rho = np.nan_to_num(correlations(draws, range(min(last + 1, len(draws)))), nan=1)
    lags = thin * np.arange(len(rho), dtype=float)
    return draw_spikes(lags, rho, Style(ylab="Autocorrelation", ylim=(-1, 1)) | style)


def draw_spikes(lags: Array, values: Array, style: Style) -> Axes:
    """A spike for the autocorrelation at each lag."""
    ax, pen = canvas(Style(xlab="Lag") | style)
    spikes(ax, pen, lags, values)
    return ax
