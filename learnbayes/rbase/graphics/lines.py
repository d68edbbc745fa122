"""Lines, points and spikes."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Unpack

import numpy as np
import pandas as pd

from learnbayes._core.types import Array
from learnbayes.rbase.graphics.options import Pen, Style, one_of
from learnbayes.rbase.graphics.pens import Colour
from learnbayes.rbase.graphics.plot_symbols import CIRCLE, NOTHING
from learnbayes.rbase.graphics.style import canvas
from learnbayes.rbase.graphics.ticks import numeric_labels, write_labels

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.collections import LineCollection

# R's types of plot that join the points, and how matplotlib joins them.
_JOINED = dict.fromkeys("lboc", "default") | {"s": "steps-post", "S": "steps-pre"}
TYPES = ("p", "h", *_JOINED, "n")


def xy(x: Array, y: Array, type: str, **style: Unpack[Style]) -> Axes:
    """Plot y against x as R's `type` says: "p" points, "h" spikes, "l" a line, and so on."""
    one_of(type, "type", TYPES)
    ax, pen = canvas(style)
    draw(ax, pen, x, y, type)
    return ax


def draw(ax: Axes, pen: Pen, x: Array, y: Array, type: str) -> None:
    """Draw y against x on a panel that is ready."""
    x, y = x.copy(), y.copy()  # the caller may change them before the figure is shown
    if type in _JOINED:
        ax.plot(x, y, drawstyle=_JOINED[type], **pen.line())
        pen = replace(pen, label=None)
    if type in "pbo":
        scatter(ax, pen, x, y, hollow="white" if type == "b" else "none")
    if type == "h":
        spikes(ax, pen, x, y)
    if type == "n":
        include(ax, x, y)


def include(ax: Axes, x: Array, y: Array) -> None:
    """Make room for points without drawing them."""
    ax.update_datalim(np.column_stack([x, y]))
    ax.autoscale_view()


def scatter(ax: Axes, pen: Pen, x: Array, y: Array, hollow: Colour = "none") -> None:
    """Draw a symbol at each point. Vectors of options are recycled over the points."""
    from matplotlib.colors import to_rgba_array

    def recycled(entries: Any, chosen: Any) -> Any:
        return entries if len(entries) == 1 else np.asarray(entries)[chosen % len(entries)]

    symbols = pen.symbols or [CIRCLE]
    kinds = {symbol: kind for kind, symbol in enumerate(dict.fromkeys(symbols))}
    kind_of_point = np.array([kinds[symbol] for symbol in symbols])[
        np.arange(x.size) % len(symbols)
    ]
    colours, fills = to_rgba_array(pen.colours or ["black"]), to_rgba_array(pen.fills or [hollow])
    for symbol, kind in kinds.items():
        chosen = np.flatnonzero(kind_of_point == kind)
        if symbol is NOTHING:
            include(ax, x[chosen], y[chosen])
            continue
        faces = {"none": [hollow], "col": colours, "bg": fills}[symbol.fill]
        ax.scatter(
            x[chosen],
            y[chosen],
            (symbol.points * np.asarray(recycled(pen.sizes or [1], chosen))) ** 2,
            marker=symbol.outline(),
            facecolors=recycled(faces, chosen),
            edgecolors=recycled(colours, chosen),
            linewidths=0 if symbol.character else recycled(pen.widths or [0.8], chosen),
            label=None if kind else pen.label,
            clip_on=pen.clipped,
            zorder=2,  # that of lines, so that what is drawn later lies on top
        )


def spikes(ax: Axes, pen: Pen, x: Array, y: Array) -> None:
    """Draw a line from 0 up to each y. As in R, the limits go by the tips."""
    strokes(ax, pen, x, np.zeros_like(y), x, y).set_capstyle("round")  # so that the least shows
    include(ax, x, y)


def strokes(ax: Axes, pen: Pen, x0: Array, y0: Array, x1: Array, y1: Array) -> LineCollection:
    """Draw a straight line from each (x0, y0) to its (x1, y1), leaving the limits alone."""
    from matplotlib.collections import LineCollection

    if ax.get_yscale() == "log":  # 0 is endlessly far down
        y0 = np.where(y0 == 0, 1e-300, y0)
    ends: Any = np.column_stack([x0, y0, x1, y1]).reshape(-1, 2, 2)
    lines = LineCollection(ends, label=pen.label, clip_on=pen.clipped, **pen.collection())
    ax.add_collection(lines, autolim=False)
    return lines


def named_heights(labels: pd.Index[Any], y: Array, type: str, **style: Unpack[Style]) -> Axes:
    """As `xy`, with each height at its label if the labels are numbers, and else at 1, 2, ..."""
    values = numeric_labels(labels)
    places = np.arange(1.0, y.size + 1) if values is None else values
    ax = xy(places, y, type, **style)
    include(ax, places[:1], np.zeros(1))
    if not style.get("add") and (
        values is None or np.ptp(values) <= 20 * np.diff(values).min(initial=1)
    ):
        write_labels(ax.xaxis, places, labels, to_scale=values is not None)
    return ax


def curves(x: Array, heights: Mapping[str, Array], **style: Unpack[Style]) -> Axes:
    """Draw a named line for each vector of heights, taking the colours and types in turn."""
    ax, pen = canvas(style)
    for turn, (name, y) in enumerate(heights.items()):
        ax.plot(x, y, **replace(pen, label=name).line(turn))
    return ax
