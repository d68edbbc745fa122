"""Add to the current plot: lines, arrows and filled shapes, and axes, frames, grids and rugs."""

from __future__ import annotations

import warnings
from collections.abc import Mapping
from typing import Any, Unpack

import numpy as np

from learnbayes._core.arguments import count, flat, number, vector
from learnbayes._core.domains import NON_NEGATIVE, check_same_length
from learnbayes._core.printing import r_numbers
from learnbayes._core.recycling import recycled_together
from learnbayes._core.types import Array, Axes, Vector
from learnbayes.rbase.graphics.canvas import FRAMES, SIDES, overlay, style_ticks
from learnbayes.rbase.graphics.coordinates import coordinates, positions, row_and_column_labels
from learnbayes.rbase.graphics.labels import is_missing_entry, texts, typeset
from learnbayes.rbase.graphics.lines import strokes
from learnbayes.rbase.graphics.options import FillStyle, Style, one_of


def abline(
    a: object = None,
    b: float | None = None,
    h: Vector | None = None,
    v: Vector | None = None,
    reg: object = None,
    coef: Vector | None = None,
    **style: Unpack[Style],
) -> Axes:
    """Draw straight lines across the current plot.

    R: ``abline``.

    Parameters
    ----------
    a, b : float, optional
        The intercept and the slope. `a` alone may hold both, or be a fit with `coefficients`.
    h, v : array-like, optional
        The y of horizontal lines, and the x of vertical ones.
    reg, coef : optional
        Other names for a fit and for the pair of coefficients.
    **style
        `col`, `lwd`, `lty` and `ax`. Vectors go to the lines in turn.

    Returns
    -------
    matplotlib.axes.Axes

    Examples
    --------
    >>> ax = plot([1, 2, 3], [2.1, 3.9, 6.2])
    >>> ax = abline(0, 2)
    >>> len(abline(h=[3, 5], lty=2).lines)
    3
    """
    line = next((given for given in (a, reg, coef) if given is not None), None)
    if line is None and (b is not None or h is v is None):
        raise ValueError("abline needs a and b, a fit, h or v")
    sloping = [] if line is None else [_intercept_and_slope(line, b)]
    horizontal, vertical = flat([] if h is None else h, "h"), positions([] if v is None else v, "v")
    ax, pen = overlay(style)
    for intercept, slope in sloping:  # as in R, the line is straight on a log scale too
        x = np.array(ax.get_xlim())
        y = intercept + slope * ax.xaxis.get_transform().transform(x)
        ax.plot(x, ax.yaxis.get_transform().inverted().transform(y), **pen.line())
    for turn, place in enumerate([*horizontal, *vertical], start=len(sloping)):
        rule = ax.axhline if turn < len(sloping) + horizontal.size else ax.axvline
        rule(place, **pen.line(turn))
    return ax


def _intercept_and_slope(a: object, b: float | None) -> tuple[float, float]:
    """Read a line from two numbers, from a pair, or from a fit's coefficients."""
    if b is not None:
        return number(a, "a"), number(b, "b")
    fitted = a.get("coefficients") if isinstance(a, Mapping) else getattr(a, "coefficients", None)
    values = vector(a if fitted is None else fitted, "a")
    if fitted is not None and values.size == 1:  # the mean alone, or a line through the origin
        is_intercept = row_and_column_labels(fitted)[1] == ["(Intercept)"]
        return (values[0], 0) if is_intercept else (0, values[0])
    if fitted is not None and values.size > 2:
        warnings.warn(f"abline uses only the first two of {values.size} coefficients", stacklevel=3)
    elif values.size != 2:
        raise ValueError(
            f"a must hold an intercept and a slope, but has {values.size} value(s); give a and b"
        )
    return values[0], values[1]


def segments(
    x0: Vector,
    y0: Vector,
    x1: Vector | None = None,
    y1: Vector | None = None,
    **style: Unpack[Style],
) -> Axes:
    """Draw a line from each (x0, y0) to its (x1, y1), over the current plot.

    R: ``segments``.

    Parameters
    ----------
    x0, y0, x1, y1 : array-like
        The ends, recycled to the longest. `x1` is by default `x0`, and `y1` is `y0`.
    **style
        `col`, `lwd`, `lty` and `ax`. Vectors go to the lines in turn.

    Returns
    -------
    matplotlib.axes.Axes

    Examples
    --------
    >>> ax = plot([1, 2], [5, 6], ylim=[3, 8])
    >>> segments([1, 2], [4, 5], y1=[6, 7]) is ax
    True
    """
    ends = _ends(x0, y0, x1, y1)
    ax, pen = overlay(style)
    strokes(ax, pen, *ends)
    return ax


def arrows(
    x0: Vector,
    y0: Vector,
    x1: Vector | None = None,
    y1: Vector | None = None,
    length: float = 0.25,
    angle: float = 30,
    code: int = 2,
    **style: Unpack[Style],
) -> Axes:
    """Draw an arrow from each (x0, y0) to its (x1, y1), over the current plot.

    R: ``arrows``.

    Parameters
    ----------
    x0, y0, x1, y1, **style
        As in `segments`.
    length, angle : float
        The length of a head's edges in inches, and their angle to the shaft in degrees.
    code : {0, 1, 2, 3}
        No head, or one at the start, at the end, or at both.

    Returns
    -------
    matplotlib.axes.Axes

    Examples
    --------
    >>> ax = plot([1, 2], [5, 6], ylim=[3, 8])
    >>> error_bars = arrows([1, 2], [4, 5], y1=[6, 7], length=0.05, angle=90, code=3)
    """
    from matplotlib.patches import FancyArrowPatch

    ends = np.column_stack(_ends(x0, y0, x1, y1))
    edge, turned = 72 * number(length, "length", NON_NEGATIVE), np.radians(number(angle, "angle"))
    heads = ("-", "<-", "->", "<->")[int(one_of(code, "code", (0, 1, 2, 3))) if edge else 0]
    back, out = edge * np.cos(turned), edge * np.sin(turned)
    shape = heads if heads == "-" else f"{heads}, head_length={back}, head_width={out}"
    ax, pen = overlay(style)
    for turn, (a, b, c, d) in enumerate(ends.tolist()):
        if np.isfinite([a, b, c, d]).all() and (a, b) != (c, d):
            whole: dict[str, Any] = {"shrinkA": 0, "shrinkB": 0, "zorder": 2} | pen.line(turn)
            ax.add_artist(FancyArrowPatch((a, b), (c, d), arrowstyle=shape, **whole))
    return ax


def _ends(x0: Vector, y0: Vector, x1: Vector | None, y1: Vector | None) -> list[Array]:
    """x0, y0, x1 and y1 for each line. One of x1 and y1 may be left to its default."""
    if x1 is None and y1 is None:
        raise ValueError("x1 and y1 are both missing; give at least one of them")
    return _recycled(x0=x0, y0=y0, x1=x0 if x1 is None else x1, y1=y0 if y1 is None else y1)


def _recycled(**arguments: Vector) -> list[Array]:
    """Some coordinates, recycled to the longest."""
    return recycled_together(*(positions(values, name) for name, values in arguments.items()))


def polygon(x: object, y: object = None, **style: Unpack[FillStyle]) -> Axes:
    """Draw a closed shape over the current plot.

    R: ``polygon``.

    Parameters
    ----------
    x, y
        The corners, as in `points`. A missing value starts another shape.
    **style
        `col` fills the shape and `border` outlines it; ``border=False`` leaves no outline.

    Returns
    -------
    matplotlib.axes.Axes

    Examples
    --------
    >>> ax = curve(dnorm, -3, 3)
    >>> x = seq(1, 3, 0.1)
    >>> len(polygon([1, *x, 3], [0, *dnorm(x), 0], col="grey").patches)
    1
    """
    corners = np.column_stack(coordinates(x, y))
    parts = np.split(corners, np.flatnonzero(~np.isfinite(corners).all(axis=1)))
    shapes = [part[np.isfinite(part).all(axis=1)] for part in parts]
    ax, pen = overlay(Style(col="none") | style)
    for turn, shape in enumerate(filter(len, shapes)):
        ax.fill(*shape.T, zorder=2, **pen.shape(turn))
    return ax


def rect(
    xleft: Vector, ybottom: Vector, xright: Vector, ytop: Vector, **style: Unpack[FillStyle]
) -> Axes:
    """Draw rectangles over the current plot.

    R: ``rect``.

    Parameters
    ----------
    xleft, ybottom, xright, ytop : array-like
        The sides, recycled to the longest.
    **style
        As in `polygon`.

    Returns
    -------
    matplotlib.axes.Axes

    Examples
    --------
    >>> ax = plot([0, 4], [0, 4], type="n")
    >>> len(rect([0, 2], 0, [1, 3], [2, 4], col="grey").patches)
    2
    """
    left, bottom, right, top = _recycled(xleft=xleft, ybottom=ybottom, xright=xright, ytop=ytop)
    gap = np.full(left.size, np.nan)
    x, y = np.stack([left, right, right, left, gap]), np.stack([bottom, bottom, top, top, gap])
    return polygon(x, y, **style)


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
        elif not is_missing_entry(cells):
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
