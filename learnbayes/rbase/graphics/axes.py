"""Axes, frames, grids and rugs, added to the current plot."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Unpack

import numpy as np

from learnbayes._core.arguments import count, flat, number
from learnbayes._core.domains import check_same_length
from learnbayes._core.printing import r_numbers
from learnbayes._core.types import Vector
from learnbayes.rbase.graphics.canvas import FRAMES, SIDES, overlay, style_ticks
from learnbayes.rbase.graphics.coordinates import positions
from learnbayes.rbase.graphics.labels import is_missing, texts, typeset
from learnbayes.rbase.graphics.lines import strokes
from learnbayes.rbase.graphics.options import Style, one_of

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def axis(
    side: int,
    at: Vector | None = None,
    labels: object = True,
    tick: bool = True,
    line: float = 0,
    pos: float | None = None,
    **style: Unpack[Style],
) -> Axes:
    """Draw an axis on one side of the current plot, in the place of any that is there.

    R: ``axis``.

    Parameters
    ----------
    side : {1, 2, 3, 4}
        Below, left, above or right.
    at : array-like, optional
        The places of the ticks. By default, round numbers.
    labels : array-like or bool
        The words at the ticks. True writes their places, and False nothing.
    tick : bool
        Whether to draw the ticks and their line.
    line, pos : float, optional
        Draw a further axis, so many lines of text out from the frame, or at this coordinate.
    **style
        `las`, `cex_axis`, `col_axis`, `col` and `ax`.

    Returns
    -------
    matplotlib.axes.Axes

    Examples
    --------
    >>> ax = plot([3, 5], xaxt="n")
    >>> [label.get_text() for label in axis(1, [1, 2], ["men", "women"]).get_xticklabels()]
    ['men', 'women']
    """
    from learnbayes.rbase.graphics.locators import r_ticks

    edge = SIDES[int(one_of(side, "side", (1, 2, 3, 4))) - 1]
    places = None if at is None else positions(at, "at")
    words = None if isinstance(labels, bool) or labels is None else texts(labels, digits=7)
    if words is not None:
        if places is None:
            raise ValueError("labels needs at, to say where each one goes")
        check_same_length(at=places.size, labels=len(words))
    ax, pen = overlay(style)
    host: Any = ax
    if side > 2 or line or pos is not None:  # the panel's own axes stay below and on the left
        share = float(side > 2)  # how far across the panel the new axis lies
        if pos is not None:
            place = np.full(2, number(pos, "pos"))
            share = (ax.transScale + ax.transLimits).transform(place).item(int(side) % 2)
        host = ax.secondary_xaxis(share) if side % 2 else ax.secondary_yaxis(share)
        host.set_alignment(edge)
    scale = host.xaxis if side % 2 else host.yaxis
    if places is None:
        r_ticks(scale)
    else:
        limits = ax.get_xlim(), ax.get_ylim()
        shown, is_math = typeset(r_numbers(places.tolist()) if words is None else words)
        scale.set_ticks(places, shown, parse_math=is_math)
        ax.set(xlim=limits[0], ylim=limits[1])  # ticks beyond them would have moved them
    colour = pen.line()["color"]
    scale.set_tick_params(
        length=3.5 * bool(tick), color=colour, **{f"label{edge}": labels is not False}
    )
    style_ticks(scale, pen)
    if tick:
        host.spines[edge].set(visible=True, color=colour)
    if line and pos is None:
        host.spines[edge].set_position(("outward", 12 * number(line, "line")))
    return ax


def box(**style: Unpack[Style]) -> Axes:
    """Draw a frame around the current plot.

    R: ``box``.

    Parameters
    ----------
    **style
        `bty`, `col`, `lwd`, `lty` and `ax`.

    Returns
    -------
    matplotlib.axes.Axes

    Examples
    --------
    >>> ax = hist([1, 2, 2, 5])
    >>> box().spines["top"].get_visible()
    True
    """
    ax, pen = overlay(style)
    for side in FRAMES[pen.get("bty", "o").lower()]:
        ax.spines[side].set(**(pen.line() | {"visible": True, "clip_on": False}))
    return ax


def grid(nx: float | None = None, ny: float | None = -1, **style: Unpack[Style]) -> Axes:
    """Rule faint lines across the current plot.

    R: ``grid``.

    Parameters
    ----------
    nx, ny : int, optional
        The number of cells across and up. None puts the lines at the ticks, and NaN draws none.
        By default `ny` is the same as `nx`.
    **style
        `col`, `lwd`, `lty` and `ax`.

    Returns
    -------
    matplotlib.axes.Axes

    Examples
    --------
    >>> plot([1, 4, 9]) is grid()
    True
    """
    ax, pen = overlay(Style(col="lightgray", lty="dotted") | style)
    line = {key: pen.line()[key] for key in ("color", "linewidth", "linestyle")}
    for axis, cells in ((ax.xaxis, nx), (ax.yaxis, nx if ny == -1 else ny)):
        if cells is None:
            axis.grid(True, **line)
        elif not is_missing(cells):
            for place in np.linspace(0, 1, count(cells, "nx and ny") + 1)[1:-1]:
                ends = [place, place], [0, 1]
                ax.plot(*(ends if axis is ax.xaxis else ends[::-1]), transform=ax.transAxes, **line)
    return ax


def rug(x: Vector, ticksize: float = 0.03, side: int = 1, **style: Unpack[Style]) -> Axes:
    """Mark each value with a short line at the edge of the current plot.

    R: ``rug``.

    Parameters
    ----------
    x : array-like
        The values.
    ticksize : float
        The length of the lines, as a share of the panel.
    side : {1, 2, 3, 4}
        Below, left, above or right.
    **style
        `col`, `lwd` and `ax`.

    Returns
    -------
    matplotlib.axes.Axes

    Examples
    --------
    >>> goals = [1, 2, 2, 3, 7]
    >>> plot(density(goals)) is rug(goals)
    True
    """
    values, length = flat(x, "x"), number(ticksize, "ticksize")
    # The marks run between two shares of the panel. They start just off 0, which `strokes` would
    # move on a log scale.
    start = np.full(values.size, 1e-9 if one_of(side, "side", (1, 2, 3, 4)) <= 2 else 1 - length)
    ax, pen = overlay(Style(lwd=0.5) | style)
    end = start + length
    if side % 2:
        strokes(ax, pen, values, start, values, end).set_transform(ax.get_xaxis_transform())
    else:
        strokes(ax, pen, start, values, end, values).set_transform(ax.get_yaxis_transform())
    return ax
