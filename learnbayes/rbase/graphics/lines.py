"""Draw lines, points and spikes, and the graph of a function."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Unpack

import numpy as np

from learnbayes._core.arguments import count, floats, number, vector
from learnbayes._core.binding import check_function
from learnbayes._core.domains import check_size
from learnbayes._core.named_array import NamedArray
from learnbayes._core.recycling import recycled
from learnbayes._core.types import Array, Axes, Function
from learnbayes.rbase.graphics.canvas import canvas, panel_added_to, widened
from learnbayes.rbase.graphics.colours import Colour
from learnbayes.rbase.graphics.coordinates import row_and_column_labels
from learnbayes.rbase.graphics.labels import numeric_labels, write_labels
from learnbayes.rbase.graphics.options import Pen, Style, one_of
from learnbayes.rbase.graphics.symbols import CIRCLE, NOTHING

if TYPE_CHECKING:
    from matplotlib.collections import LineCollection

# R's types of plot that join the points, and how matplotlib joins them.
_JOINED = dict.fromkeys("lboc", "default") | {"s": "steps-post", "S": "steps-pre"}


def xy(x: Array, y: Array, type: str, **style: Unpack[Style]) -> Axes:
    """Plot y against x as R's `type` says: "p" points, "h" spikes, "l" a line, and so on."""
    type = plot_type(type)
    ax, pen = canvas(style)
    draw(ax, pen, x, y, type)
    if ax.get_autoscalex_on() or ax.get_autoscaley_on():
        include(ax, _range(x), _range(y))
    return ax


def plot_type(type: str) -> str:
    """One of R's types of plot. As in R, only the first letter counts, so "line" is "l"."""
    return one_of(type[:1] if isinstance(type, str) else type, "type", ("p", "h", *_JOINED, "n"))


def _range(values: Array) -> Array:
    """The range that R gives an axis: of all finite values, or 40% either way if they are equal."""
    finite = values[np.isfinite(values)]
    low, high = (finite.min(), finite.max()) if finite.size else (0.0, 1.0)
    extra = 0 if low < high else 0.4 * abs(low) or 1
    return np.array([low - extra, high + extra])


def draw(ax: Axes, pen: Pen, x: Array, y: Array, type: str) -> None:
    """Draw y against x on a panel that is ready."""
    if type in _JOINED:
        (line,) = ax.plot(x, y, drawstyle=_JOINED[type], **pen.line())
        if type == "c" or (type == "b" and any(symbol.character for symbol in pen.get("pch", ()))):
            line.set(marker="o", markersize=10, mfc="white", mew=0)  # a gap around each point
        pen = Pen(pen, label=None)
    if type in "pbo":
        scatter(ax, pen, x, y, hollow="white" if type == "b" else "none")
    if type == "h":  # spikes from 0, which as in R need not be within the limits
        strokes(ax, pen, x, np.zeros_like(y), x, y).set_capstyle("round")  # so a tiny one shows
    if type in "hn":
        include(ax, x, y)


def include(ax: Axes, x: Array, y: Array) -> None:
    """Make room for points without drawing them."""
    ax.update_datalim(np.column_stack([x, y]))
    ax.autoscale_view()


def scatter(ax: Axes, pen: Pen, x: Array, y: Array, hollow: Colour = "none") -> None:
    """Draw a symbol at each point. Vectors of options are recycled over the points."""
    from matplotlib.colors import to_rgba_array

    def at(entries: Any, points: Any) -> Any:
        """The entries for some of the points. A single one is left so, as that is drawn sooner."""
        return entries if len(entries) == 1 else np.asarray(entries)[points % len(entries)]

    symbols = pen.get("pch") or [CIRCLE]
    kinds = {symbol: kind for kind, symbol in enumerate(dict.fromkeys(symbols))}
    kind_of_point = recycled([kinds[symbol] for symbol in symbols], x.size)
    colours = to_rgba_array(pen.get("col") or ["black"])
    faces = {"none": [hollow], "col": colours, "bg": to_rgba_array(pen.get("bg") or [hollow])}
    for symbol, kind in kinds.items():
        chosen = np.flatnonzero(kind_of_point == kind)
        if symbol is NOTHING:
            include(ax, x[chosen], y[chosen])
            continue
        ax.scatter(
            x[chosen],
            y[chosen],
            (symbol.points * np.asarray(at(pen.get("cex") or [1], chosen))) ** 2,
            marker=symbol.outline(),
            facecolors=at(faces[symbol.fill], chosen),
            edgecolors=at(colours, chosen),
            linewidths=0 if symbol.character else at(pen.get("lwd") or [0.8], chosen),
            label=None if kind else pen.get("label"),
            clip_on=not pen.get("xpd"),
            zorder=2,  # the same as for lines, so that what is drawn later lies on top
        )


def strokes(ax: Axes, pen: Pen, x0: Array, y0: Array, x1: Array, y1: Array) -> LineCollection:
    """Draw a straight line from each (x0, y0) to its (x1, y1), leaving the limits alone."""
    from matplotlib.collections import LineCollection

    if ax.get_yscale() == "log":  # log 0 is −∞, which matplotlib would not draw
        y0 = np.where(y0 == 0, 1e-300, y0)
    ends: Any = np.column_stack([x0, y0, x1, y1]).reshape(-1, 2, 2)
    lines = LineCollection(ends, label=pen.get("label"), clip_on=not pen.get("xpd"), **pen.lines())
    ax.add_collection(lines, autolim=False)
    return lines


def plot_counts(table: NamedArray, type: str = "h", **style: Unpack[Style]) -> Axes:
    """Draw each count of a one-way table at its name if that is a number, or else at 1, 2, ..."""
    names, type = row_and_column_labels(table)[1], plot_type(type)
    values = numeric_labels(names) if names else None
    places = np.arange(1.0, table.size + 1) if values is None else values
    ax, pen = canvas(Style(lwd=2) | style)
    draw(ax, pen, places, np.asarray(table, float), type)
    include(ax, _range(places), np.zeros(2))
    few = values is None or np.ptp(values) <= 20 * np.diff(np.sort(values)).min(initial=1)
    if few and not style.get("add"):
        write_labels(ax.xaxis, places, names, to_scale=values is not None)
    return ax


def labelled_lines(x: Array, heights: Mapping[str, Array], **style: Unpack[Style]) -> Axes:
    """Draw a named line for each vector of heights, taking the colours and types in turn."""
    ax, pen = canvas(style)
    for turn, (name, y) in enumerate(heights.items()):
        ax.plot(x, y, **Pen(pen.taking([turn]), label=name).line())
    return ax


def curve(
    expr: Function,
    from_: float | None = None,
    to: float | None = None,
    n: int = 101,
    *,
    type: str = "l",
    **style: Unpack[Style],
) -> Axes:
    """Draw the graph of a function.

    R: ``curve``. R's ``curve(dbeta(x, 3, 7))`` is ``curve(lambda x: dbeta(x, 3, 7))``.

    Parameters
    ----------
    expr : callable
        It is called once, with the vector of all x. Values that are not finite leave a gap.
    from_, to : float, optional
        The range of x. By default `xlim`, or with ``add=True`` the range of the current plot, or
        else 0 to 1.
    n : int
        The number of points.
    type : str
        As in `plot`.
    **style
        The options of every plot, such as `main`, `ylim`, `col`, `lty` and `add`.

    Returns
    -------
    matplotlib.axes.Axes

    Examples
    --------
    >>> ax = curve(lambda p: dbeta(p, 14, 24), xlab="p", ylab="Density")
    >>> ax = curve(lambda p: dbeta(p, 3, 10), add=True, lty=2)
    >>> len(ax.lines)
    2
    """
    check_function(expr, "expr")
    check_size(n := count(n, "n"), "n")
    xlim = style.get("xlim")
    under = panel_added_to(style)
    low, high = _x_range(under) if xlim is None else vector(xlim, "xlim", size=2)
    logs = "x" in (style.get("log") or "") if under is None else under.get_xscale() == "log"
    low = low if from_ is None else number(from_, "from_")
    high = high if to is None else number(to, "to")
    if logs and min(low, high) <= 0:
        raise ValueError(
            f"from_ and to must be positive on a log scale, but are {low:g} and {high:g}"
        )
    x = np.geomspace(low, high, n) if logs else np.linspace(low, high, n)
    with np.errstate(all="ignore"):  # such as log(0) at an end
        y = floats(expr(x.copy()), "the value of expr").ravel()
    if y.size != n:
        raise ValueError(
            f"expr must return a value for each of the {n} values of x, but returned {y.size}; "
            "wrap a function of one number in np.vectorize"
        )
    if not np.isfinite(y).any():
        raise ValueError(f"expr is nowhere finite from {x[0]:g} to {x[-1]:g}; change from_ and to")
    labels: Style = {"xlab": "x", "ylab": "f(x)"}
    return xy(x, y, type, **(labels | style))


def _x_range(ax: Axes | None) -> Array:
    """The range across a plot, without its padding. Without a plot it is 0 to 1."""
    if ax is None:
        return np.array([0.0, 1.0])
    padding = (ax.margins() or (0, 0))[0]
    # The padded range is 1 + 2·padding times as long as the one to be found.
    ends = widened(ax.xaxis, ax.get_xlim(), -padding / (1 + 2 * padding))
    if ax.get_xscale() == "log":
        return ends
    return ends.round(13 - int(np.log10(np.abs(ends).max())))  # or 0 comes back as -1e-17
