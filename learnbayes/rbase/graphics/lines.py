"""Lines, points and spikes."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Unpack

import numpy as np
import pandas as pd

from learnbayes._core.types import Array
from learnbayes.rbase.graphics.style import Pen, Style, canvas
from learnbayes.rbase.graphics.ticks import numeric_labels, write_labels

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# R's types of plot that join the points, as matplotlib's keywords.
_JOINED: dict[str, dict[str, Any]] = {
    "l": {},
    "b": {"marker": "o"},
    "o": {"marker": "o"},
    "s": {"drawstyle": "steps-post"},
    "S": {"drawstyle": "steps-pre"},
}


def xy(x: Array, y: Array, type: str, **style: Unpack[Style]) -> Axes:
    """Draw y against x as R's `type` says: "p" points, "h" spikes, "l" a line, and so on."""
    from matplotlib.ticker import MaxNLocator

    if type not in ("p", "h", *_JOINED):
        raise ValueError(f"type must be one of p, h, {', '.join(_JOINED)}, but got {type!r}")
    ax, pen = canvas(style)
    if type == "h":
        spikes(ax, pen, x, y)
    elif type == "p":
        points = ax.scatter(x, y, 20 if x.size <= 200 else 5, label=pen.label)
        if pen.colours:
            points.set_color(pen.colours)
    else:
        ax.plot(x, y, **_JOINED[type], **pen.line())
    if type == "h" and (x == np.rint(x)).all() and not style.get("add"):
        ax.xaxis.set_major_locator(MaxNLocator("auto", steps=[1, 2, 5, 10], integer=True))
    return ax


def named_heights(labels: pd.Index[Any], y: Array, type: str, **style: Unpack[Style]) -> Axes:
    """As `xy`, with each height at its label if the labels are numbers, and else above it."""
    if (values := numeric_labels(labels)) is not None:
        return xy(values, y, type, **style)
    places = np.arange(float(y.size))
    ax = xy(places, y, type, **style)
    write_labels(ax.xaxis, places, labels, to_scale=False)
    return ax


def spikes(ax: Axes, pen: Pen, x: Array, y: Array) -> None:
    """Draw a line from 0 up to each y, standing on the axis as bars do."""
    ax.vlines(x, 0, y, label=pen.label or "", **pen.collection()).sticky_edges.y.append(0)


def curves(x: Array, heights: Mapping[str, Array], **style: Unpack[Style]) -> Axes:
    """Draw a named line for each vector of heights, taking the colours and types in turn."""
    ax, pen = canvas(style)
    for turn, (name, y) in enumerate(heights.items()):
        ax.plot(x, y, **replace(pen, label=name).line(turn))
    return ax
