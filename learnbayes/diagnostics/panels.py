"""Draw one variable's trace, density or autocorrelation, and arrange such panels on pages."""

from __future__ import annotations

from collections.abc import Callable, Sequence

import numpy as np

from learnbayes._core.types import Array, Axes, Panels
from learnbayes.diagnostics.time_series import correlations, mean_and_sd
from learnbayes.rbase.graphics.canvas import canvas, one_or_array
from learnbayes.rbase.graphics.lines import xy
from learnbayes.rbase.graphics.options import Style, read_style
from learnbayes.rbase.graphics.par_settings import par
from learnbayes.rbase.summaries.histograms import hist
from learnbayes.rbase.summaries.kernel_density import density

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


def draw_pages(
    panels: Sequence[Callable[[Style], Axes]], layout: tuple[int, int] | None, style: Style
) -> Panels:
    """Call each function in `panels` with the style, to draw one panel.

    The panels go on new pages with this `layout`. If it is None, they follow ``par(mfrow)``.
    """
    read_style(style)  # so that a bad option is refused before a figure opens
    if style.get("ax") is not None and len(panels) > 1:
        raise ValueError("ax holds one panel, but this plot has several; use par(mfrow=...)")
    on_new_page = layout and not (style.get("ax") or style.get("add"))
    users_layout = par(mfrow=layout) if on_new_page else None
    try:
        axes = [draw(style) for draw in panels]
    finally:
        if users_layout:
            par(users_layout)
    return one_or_array(axes)


def draw_trace(chains: Array, iterations: range, name: str, style: Style) -> Axes:
    """The path of each row of `chains`, in a colour and a line type of its own."""
    defaults = Style(main=name and f"Trace of {name}", xlab="Iterations", lwd=0.7)
    ax, pen = canvas(defaults | Style(col=range(1, 7), lty=range(1, 6)) | style)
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
    """A kernel estimate from all the rows of `chains`, or a histogram if the draws are discrete."""
    y, style = chains.ravel(), Style(main=name and f"Density of {name}", ylab="") | style
    lower, upper = np.quantile(y, [0.25, 0.75])
    bandwidth = 1.06 * min(mean_and_sd(y)[1], (upper - lower) / 1.34) * y.size**-0.2  # Scott's rule
    whole = (y == np.floor(y)).all()
    if whole or bandwidth == 0:
        a_bar_each = whole and np.ptp(y) <= 30
        breaks = np.arange(y.min() - 1, y.max() + 1) if a_bar_each else "Sturges"
        return hist(y, breaks, freq=False, **(Style(xlab="") | style))

    # Draws that crowd against 0, or against 0 and 1, are taken to be bounded there. They are
    # mirrored in each bound, so that the estimate loses no mass beyond it.
    low = 0 if 0 <= y.min() < 2 * bandwidth else -np.inf
    high = 1 if low == 0 and 0 <= 1 - y.max() < 2 * bandwidth else np.inf
    copies = [y] + [2 * bound - y for bound in (low, high) if np.isfinite(bound)]
    curve = density(np.concatenate(copies), bandwidth)
    inside = (low <= curve.x) & (curve.x <= high)
    x, densities = curve.x[inside], len(copies) * curve.y[inside]

    ax, pen = canvas(Style(xlab=f"N = {chains.shape[1]}   Bandwidth = {bandwidth:.4g}") | style)
    ax.axhline(0, color="lightgrey", linewidth=0.6)
    ax.plot(x, densities, **pen.line())
    if show_obs:  # of the draws that fall on one pixel, only the first is marked
        pixels = np.round((chains[0] - x[0]) / np.ptp(x) * _RESOLUTION)
        _, marked = np.unique(pixels, return_index=True)
        ax.vlines(chains[0][marked], 0, densities.max() / 100, colors="black", linewidth=0.7)
    return ax


def draw_autocorrelation(draws: Array, lag_max: int, thin: int, name: str, style: Style) -> Axes:
    """The autocorrelations of one chain, up to `lag_max` draws apart; all 1 if it never moves."""
    steps = range(min(lag_max + 1, len(draws)))
    rho = np.nan_to_num(correlations(draws, steps), nan=1)
    defaults = Style(main=name, xlab="Lag", ylab="Autocorrelation", ylim=(-1, 1))
    return xy(thin * np.array(steps, float), rho, "h", **(defaults | style))
