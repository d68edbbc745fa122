"""The mosaic plot of a two-way table (Hartigan and Kleiner, 1981)."""

from __future__ import annotations

from typing import TYPE_CHECKING, Unpack

import numpy as np

from learnbayes._core.arguments import floats
from learnbayes._core.domains import NON_NEGATIVE
from learnbayes._core.types import Array, Matrix
from learnbayes.rbase.graphics.canvas import canvas
from learnbayes.rbase.graphics.colours import gray_shades
from learnbayes.rbase.graphics.coordinates import as_table, dimnames
from learnbayes.rbase.graphics.options import Style
from learnbayes.rbase.graphics.ticks import write_labels

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_TILES = 10_000


def mosaicplot(x: Matrix, *, color: object = None, **style: Unpack[Style]) -> Axes:
    """Draw a tile for each count of a two-way table, with an area in proportion to the count.

    R: ``mosaicplot``, and ``plot`` of a two-way table.

    Each row of the table is an upright strip, which is divided among the table's columns from the
    top down. A count of 0 is a dashed line.

    Parameters
    ----------
    x : table or matrix
        The counts.
    color : colours or True, optional
        A colour for each column of the table, as is `col`. True gives shades of grey.
    **style
        The options of every plot.

    Returns
    -------
    matplotlib.axes.Axes

    Examples
    --------
    >>> students = data("studentdata")
    >>> len(mosaicplot(table(students["Gender"], students["Drink"])).patches)
    6
    """
    counts = floats(x, "x")
    NON_NEGATIVE.check(counts, "x")
    if counts.ndim != 2 or not counts.any() or counts.size > _MOST_TILES:
        raise ValueError(
            f"x must be a two-way table of at most {_MOST_TILES} counts, not all 0, but has shape "
            f"{counts.shape} and total {counts.sum():g}"
        )
    table = as_table(x)
    xlab, ylab = table.titles if table is not None and table.titles else ("", "")
    fills = gray_shades(counts.shape[1]) if color is True else color
    defaults = Style(xlab=xlab, ylab=ylab, col="grey" if fills is None or fills is False else fills)
    ax, pen = canvas(defaults | Style(xlim=(0, 1), ylim=(1, 0), xpd=True) | style)

    lefts, widths = _divide(counts.sum(axis=1))
    for row, left, width in zip(counts, lefts, widths, strict=True):
        for turn, (top, height) in enumerate(zip(*_divide(row), strict=True)):
            across, down = left + width * np.array([0, 1, 1, 0]), [top] * 2 + [top + height] * 2
            if row[turn] > 0:
                ax.fill(across, down, **pen.shape(turn))
            else:
                ax.plot(across[:2], down[:2], color="black", linestyle="--", linewidth=0.8)

    ax.spines[:].set_visible(False)
    ax.tick_params(length=0, pad=0, labeltop=True, labelbottom=False)
    tops, heights = _divide(counts[0])
    middles = lefts + widths / 2, tops + heights / 2
    for axis, places, names in zip((ax.xaxis, ax.yaxis), middles, dimnames(x), strict=True):
        write_labels(axis, places, names or range(1, len(places) + 1), to_scale=False)
    return ax


def _divide(counts: Array) -> tuple[Array, Array]:
    """The start and the length of a part of [0, 1] for each count, with gaps between the parts."""
    gaps = min(0.02 * (len(counts) - 1), 0.5)
    shares = counts / counts.sum() if counts.any() else np.full(len(counts), 1 / len(counts))
    lengths = (1 - gaps) * shares
    return np.cumsum(lengths) - lengths + np.linspace(0, gaps, len(counts)), lengths
