"""The trace, density and autocorrelation of chains, side by side."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from learnbayes._core.types import Array
from learnbayes.diagnostics.serial_dependence import autocorrelation
from learnbayes.rbase.graphics.current_panel import new_figure
from learnbayes.rbase.summaries import density

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_TRACE_POINTS = 2000
_LAGS = 50


def chain_panels(chains: Mapping[str, Array], first: int, title: str | None) -> NDArray[Any]:
    """A new figure with a row for each named chain, whose draws are numbered from `first`."""
    figure = new_figure((10, 0.9 + 1.5 * len(chains)))
    axes: NDArray[Any] = figure.subplots(len(chains), 3, squeeze=False, width_ratios=(2, 1, 1))
    for row, (name, x) in zip(axes, chains.items(), strict=True):
        _trace(row[0], x, first)
        _density(row[1], x)
        _correlogram(row[2], autocorrelation(x, _LAGS))
        row[0].set_ylabel(name, parse_math=False)
    for ax, heading in zip(axes[0], ("Trace", "Density", "Autocorrelation"), strict=True):
        ax.set_title(heading)
    for ax, label in zip(axes[-1], ("Draw", "Value", "Lag"), strict=True):
        ax.set_xlabel(label)
    if title:
        figure.suptitle(title)
    return axes


def _trace(ax: Axes, x: Array, first: int) -> None:
    places = np.arange(0, len(x), max(1, len(x) // _TRACE_POINTS))
    if len(places) < len(x):
        # The extremes of each stretch give the same picture; thinning would hide the spikes.
        x = np.column_stack([f.reduceat(x, places) for f in (np.minimum, np.maximum)]).ravel()
        places = places.repeat(2)
    ax.plot(first + places, x, linewidth=0.6, marker="." if len(x) < 50 else "")
    ax.locator_params("x", integer=True)


def _density(ax: Axes, x: Array) -> None:
    if x.min() == x.max():  # a smooth bump would show a spread that is not there
        ax.axvline(x[0])
    else:
        curve = density(x)
        ax.plot(curve.x, curve.y)
    ax.set_ylim(bottom=0)
    ax.locator_params("x", nbins=4)


def _correlogram(ax: Axes, rho: Array) -> None:
    ax.vlines(np.arange(len(rho)), 0, rho)
    ax.axhline(0, color="grey", linewidth=0.6)
    ax.set_ylim(min(-0.2, rho.min() - 0.05), 1.05)
    ax.locator_params("x", integer=True)
