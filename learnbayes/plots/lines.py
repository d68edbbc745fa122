"""Lines, points and spikes."""

from __future__ import annotations

from typing import TYPE_CHECKING, Unpack

import numpy as np

from learnbayes._core.types import Array
from learnbayes.plots.style import Style, canvas

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# R's types of plot that join the points, as matplotlib's keywords.
_JOINED = {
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
        spikes = ax.vlines(x, 0, y, label=pen.label or "", **pen.collection())
        spikes.sticky_edges.y.append(0)  # type: ignore[union-attr]
    elif type == "p":
        fills = pen.colours and [pen.colours[i % len(pen.colours)] for i in range(x.size)]
        one = pen.colours is not None and len(pen.colours) == 1
        size = 20 if x.size <= 200 else 5
        ax.scatter(x, y, size, color=pen.line()["color"] if one else fills, label=pen.label)
    else:
        ax.plot(x, y, **_JOINED[type], **pen.line())
    if x.size > 1 and (x == np.rint(x)).all() and ax.get_xscale() == "linear":
        ax.locator_params("x", integer=True)
    return ax
