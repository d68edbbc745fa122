"""Bar plots and histograms."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Unpack

import numpy as np
import pandas as pd

from learnbayes._core.arguments import matrix
from learnbayes._core.domains import check_same_length
from learnbayes._core.types import Array, Matrix, Vector
from learnbayes.rbase.graphics.lines import spikes
from learnbayes.rbase.graphics.style import Pen, Style, canvas
from learnbayes.rbase.graphics.ticks import numeric_labels, write_labels

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# More bars than this are about a pixel wide, and are drawn far sooner as lines.
_MOST_RECTANGLES = 500


def barplot(
    height: Vector | Matrix,
    *,
    names_arg: Collection[Any] | None = None,
    beside: bool = False,
    **style: Unpack[Style],
) -> Axes:
    """Draw a bar for each value, under its name.

    R: ``barplot``.

    Bars whose names are evenly rising numbers stand at those numbers, so that `xlim` and overlays
    are in the same units. Other bars stand at 0, 1, 2, ...

    Parameters
    ----------
    height : Series, dict, DataFrame or array-like
        The heights. The index or the keys name the bars. A matrix has a stack of bars for each
        column, and a DataFrame's index names the layers for matplotlib's ``legend``.
    names_arg : array-like, optional
        Other names for the bars.
    beside : bool
        Put the bars of a column side by side, instead of stacking them.
    **style
        `main`, `xlab`, `ylab`, `xlim`, `ylim`, `col`, `lwd`, `lty`, `add`, `label` and `ax`.

    Returns
    -------
    matplotlib.axes.Axes

    Examples
    --------
    >>> ax = lb.barplot({0.1: 0.2, 0.2: 0.5, 0.3: 0.3}, xlab="p", main="Prior")
    >>> [float(bar.get_height()) for bar in ax.patches]
    [0.2, 0.5, 0.3]
    """
    rows = matrix(height, "height")
    rows = rows.T if rows.shape[1] == 1 else rows
    if names_arg is None:
        if isinstance(height, pd.DataFrame) and height.shape[1] == 1:
            height = height.iloc[:, 0]
        named = isinstance(height, Mapping | pd.Series | pd.DataFrame)
        names_arg = height.keys() if named else range(rows.shape[1])  # type: ignore[union-attr]
    labels = pd.Index(list(names_arg))
    check_same_length(height=rows.shape[1], names_arg=labels.size)
    values = numeric_labels(labels)
    to_scale = values is not None and _rise_evenly(values)
    places = values if values is not None and to_scale else np.arange(float(labels.size))
    spacing = places[1] - places[0] if places.size > 1 else 1.0

    ax, pen = canvas(style)
    if len(rows) == 1:
        _draw_bars(ax, pen, places, rows[0], 0.8 * spacing)
    else:
        layers = height.index if isinstance(height, pd.DataFrame) else [None] * len(rows)
        width = 0.8 * spacing / (len(rows) if beside else 1)
        for i, (row, layer) in enumerate(zip(rows, layers, strict=True)):
            shift = (i - (len(rows) - 1) / 2) * width if beside else 0
            bottom = 0 if beside else rows[:i].sum(axis=0)
            ax.bar(places + shift, row, width, bottom, **replace(pen, label=layer).line(i))
    write_labels(ax.xaxis, places, labels, to_scale)
    return ax


def cells(breaks: Array, heights: Array, **style: Unpack[Style]) -> Axes:
    """Draw a bar over each cell between `breaks`."""
    ax, pen = canvas(style)
    widths = np.diff(breaks)
    _draw_bars(ax, pen, breaks[:-1] + widths / 2, heights, widths)
    return ax


def _rise_evenly(values: Array) -> bool:
    steps = np.diff(values)
    return bool((steps > 0).all() and np.allclose(steps, steps[:1], rtol=0.02, atol=0))


def _draw_bars(ax: Axes, pen: Pen, places: Array, heights: Array, widths: Array | float) -> None:
    if places.size > _MOST_RECTANGLES and np.ptp(widths) <= 1e-6 * np.max(widths):
        spikes(ax, pen, places, heights)
        return
    # Outlines would hide narrow bars.
    outline: dict[str, Any] = {"linewidth": 0.5 if places.size <= 60 else 0, "edgecolor": "black"}
    outline |= pen.line() | {"color": pen.colours}
    ax.bar(places, heights, widths, **outline)
