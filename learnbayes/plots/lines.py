"""Lines, points and spikes."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Unpack

import numpy as np

from learnbayes._core.types import Array
from learnbayes.plots.style import Pen, Style, canvas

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
    if x.size > 1 and (x == np.rint(x)).all() and ax.get_xscale() == "linear":
        ax.locator_params("x", integer=True)
    return ax


def spikes(ax: Axes, pen: Pen, x: Array, y: Array) -> None:
    """Draw a line from 0 up to each y, standing on the axis as bars do."""
    ax.vlines(x, 0, y, label=pen.label or "", **pen.collection()).sticky_edges.y.append(0)
