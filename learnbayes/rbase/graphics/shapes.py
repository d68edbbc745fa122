"""Straight lines, arrows and filled shapes over the current plot."""

from __future__ import annotations

import warnings
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Unpack

import numpy as np

from learnbayes._core.arguments import flat, number, vector
from learnbayes._core.domains import NON_NEGATIVE
from learnbayes._core.recycling import recycled_together
from learnbayes._core.types import Array, Vector
from learnbayes.rbase.graphics.canvas import overlay
from learnbayes.rbase.graphics.coordinates import coordinates, dimnames, positions
from learnbayes.rbase.graphics.lines import strokes
from learnbayes.rbase.graphics.options import FillStyle, Style, one_of

if TYPE_CHECKING:
    from matplotlib.axes import Axes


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
        return (values[0], 0) if dimnames(fitted)[1] == ["(Intercept)"] else (0, values[0])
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
