"""Bar plots and histograms."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Literal, Unpack, overload

import numpy as np
import pandas as pd

from learnbayes._core.arguments import flag, matrix, number, vector
from learnbayes._core.domains import FINITE, NON_NEGATIVE, POSITIVE, check_same_length
from learnbayes._core.labels import names_of, without_row_numbers
from learnbayes._core.types import Array, Integers, Matrix, Vector
from learnbayes.rbase.graphics import legends
from learnbayes.rbase.graphics.colour_mixing import gray
from learnbayes.rbase.graphics.lines import include, strokes
from learnbayes.rbase.graphics.options import Pen, Style
from learnbayes.rbase.graphics.pens import each, texts
from learnbayes.rbase.graphics.style import canvas
from learnbayes.rbase.graphics.ticks import numeric_labels, write_labels

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# More bars than this are about a pixel wide, and are drawn far sooner as lines.
_MOST_RECTANGLES = 500


@overload
def barplot(
    height: Vector | Matrix, *args: Any, plot: Literal[True] = ..., **options: Any
) -> Axes: ...
@overload
def barplot(height: Vector | Matrix, *args: Any, plot: Literal[False], **options: Any) -> Array: ...
def barplot(  # type: ignore[misc]
    height: Vector | Matrix,
    width: Vector | None = None,
    space: Vector | None = None,
    names_arg: object = None,
    legend_text: object = None,
    beside: bool = False,
    horiz: bool = False,
    *,
    plot: bool = True,
    names: object = None,
    legend: object = None,
    cex_names: float = 1,
    args_legend: Mapping[str, Any] | None = None,
    **style: Unpack[Style],
) -> Axes | Array:
    """Draw a bar for each value, over its name.

    R: ``barplot``.

    Bars stand where R's do, at 0.7, 1.9, 3.1, ... But those of a vector whose names are evenly
    rising numbers stand at these numbers, so that `xlim` and overlays are in the same units,
    unless `width` or `space` is given.

    Parameters
    ----------
    height : Series, dict, DataFrame or array-like
        The heights; a missing one leaves a gap. The index or the keys name the bars. A matrix has
        a stack of bars for each column.
    width : float or array-like, optional
        The widths of the bars, 1 by default.
    space : float or array-like, optional
        The gap before each bar, as a share of the mean width. With `beside`, two numbers give the
        gaps within a group and between groups.
    names_arg, names : array-like, optional
        Other names for the bars. R scripts use either word.
    legend_text, legend : array-like or True, optional
        Names for the rows of a matrix, to show in a legend. True takes a DataFrame's index.
    beside : bool
        Put the bars of a column side by side, instead of stacking them.
    horiz : bool
        Lay the bars on their side.
    plot : bool
        If False, draw nothing and return the middles of the bars, which is the value of R's call.
    cex_names : float
        The size of the names, as a multiple of the usual.
    args_legend : dict, optional
        Arguments for `legend`, such as ``{"x": "topleft"}``.
    **style
        The options of every plot, such as `main`, `ylim`, `col` and `border`.

    Returns
    -------
    matplotlib.axes.Axes or ndarray

    Examples
    --------
    >>> ax = lb.barplot({0.1: 0.2, 0.2: 0.5, 0.3: 0.3}, xlab="p", main="Prior")
    >>> [float(bar.get_height()) for bar in ax.patches]
    [0.2, 0.5, 0.3]
    """
    rows, own_names, layers = _table(height)
    beside, horiz = flag(beside, "beside") and len(rows) > 1, flag(horiz, "horiz")
    names = each(next(given for given in (names_arg, names, own_names) if given is not None))
    middles, widths = _r_places(rows.shape, width, space, beside)
    named = middles.ravel("F") if beside and len(names) == rows.size else middles.mean(axis=0)
    check_same_length(height=named.size, names_arg=len(names) or named.size)
    values = numeric_labels(pd.Index(names)) if names else None
    if values is not None and len(rows) == 1 and width is space is None and _rise_evenly(values):
        named, middles = values, values[np.newaxis]
        widths = widths * (values[1] - values[0] if values.size > 1 else 1) / 1.2
    if not flag(plot, "plot"):
        return np.array(middles if beside else middles[0])

    size = 10 * number(cex_names, "cex_names", POSITIVE)
    ax, pen = canvas(_with_defaults(style, len(rows), horiz))
    bottoms = np.zeros_like(rows)
    turns = np.arange(rows.size).reshape(rows.shape, order="F")
    if len(rows) > 1 and not beside:
        bottoms[1:], turns = rows.cumsum(axis=0)[:-1], turns % len(rows)
    for i, layer in enumerate(layers):
        own = replace(pen, label=layer if len(rows) > 1 else pen.label)
        _draw_bars(ax, own, turns[i], middles[i], widths[i], rows[i], bottoms[i], horiz)
    if not style.get("add"):
        axis = ax.yaxis if horiz else ax.xaxis
        ax.spines["left" if horiz else "bottom"].set_visible(False)
        axis.set_tick_params(length=0, labelsize=size)
        write_labels(axis, named, names, to_scale=values is not None)
    legend_text = legend if legend_text is None else legend_text
    if legend_text is not None and legend_text is not False:
        entries = texts(layers if legend_text is True else legend_text)
        fills = [pen.shape(turn, "grey")["facecolor"] for turn in range(len(entries))]
        order = 1 if beside != horiz or len(rows) == 1 else -1  # as the bars lie
        key: dict[str, Any] = {"legend": entries[::order], "fill": fills[::order], "ax": ax}
        legends.legend(
            **key | {name.replace(".", "_"): v for name, v in (args_legend or {}).items()}
        )
    return ax


def _with_defaults(style: Style, layers: int, horiz: bool) -> Style:
    """R's bars are grey, have no frame, and reach from edge to edge."""
    edges: Style = {"xaxs": "i"} if horiz else {"yaxs": "i"}
    edges["xpd"] = style.get("xlim") is style.get("ylim") is None and not style.get("add")
    greys = gray(np.linspace(0.3**2.2, 0.9**2.2, layers) ** (1 / 2.2)) if layers > 1 else "grey"
    fills = greys if style.get("col") is None else style["col"]
    return Style(bty="n") | edges | style | {"col": fills}


def _table(height: Any) -> tuple[Array, list[object], list[Any]]:
    """The heights with a row for each layer, the names of the columns, and those of the rows."""
    if isinstance(height, pd.DataFrame):
        height = without_row_numbers(height, "height")
        height = height.iloc[:, 0] if height.shape[1] == 1 else height
    rows = matrix(height, "height", None)
    FINITE.check(rows[~np.isnan(rows)], "height")
    rows = rows.T if rows.shape[1] == 1 else rows
    labelled = isinstance(height, Mapping | pd.Series | pd.DataFrame)
    names = height.keys() if labelled else names_of(height) or []
    layers = list(height.index) if isinstance(height, pd.DataFrame) else [None] * len(rows)
    return rows, [] if isinstance(names, pd.RangeIndex) else list(names), layers


def _r_places(
    shape: tuple[int, ...], width: Vector | None, space: Vector | None, beside: bool
) -> tuple[Array, Array]:
    """The middle and the width of the bar for each entry of a matrix, as R places them."""
    rows, columns = shape
    bars = rows * columns if beside else columns
    widths = np.resize(vector(1 if width is None else width, "width", POSITIVE), bars)
    gaps = vector(([0, 1] if beside else 0.2) if space is None else space, "space", NON_NEGATIVE)
    if beside and gaps.size == 2:
        gaps = np.where(np.arange(rows) == 0, gaps[1], gaps[0])
    middles = np.cumsum(np.resize(gaps, bars) * widths.mean() + widths) - widths / 2
    layout = (-1, columns)
    return (
        np.broadcast_to(middles.reshape(layout, order="F"), shape),
        np.broadcast_to(widths.reshape(layout, order="F"), shape),
    )


def _rise_evenly(values: Array) -> bool:
    steps = np.diff(values)
    return bool((steps > 0).all() and np.allclose(steps, steps[:1], rtol=0.02, atol=0))


def cells(breaks: Array, heights: Array, **style: Unpack[Style]) -> Axes:
    """Draw a bar over each cell between `breaks`."""
    ax, pen = canvas(Style(bty="n") | style)
    widths = np.diff(breaks)
    turns = np.arange(heights.size)
    _draw_bars(ax, pen, turns, breaks[:-1] + widths / 2, widths, heights, 0 * heights, False)
    return ax


def _draw_bars(
    ax: Axes,
    pen: Pen,
    turns: Integers,
    middles: Array,
    widths: Array,
    heights: Array,
    bottoms: Array,
    horiz: bool,
) -> None:
    """Draw a row of bars, each with the colours of its turn."""
    if middles.size > _MOST_RECTANGLES and np.ptp(widths) <= 1e-6 * widths.max() and not horiz:
        strokes(ax, pen, middles, bottoms, middles, bottoms + heights)
        include(ax, np.tile(middles, 2), np.concatenate([bottoms, bottoms + heights]))
        return
    if middles.size > 150 and pen.widths is None:  # full outlines would hide narrow bars
        pen = replace(pen, widths=[0.2])
    there = ~np.isnan(bottoms + heights)
    bars = (ax.barh if horiz else ax.bar)(
        middles, np.where(there, heights, 0), widths, np.where(there, bottoms, 0), label=pen.label
    )
    for bar, turn, shown in zip(bars, turns, there, strict=True):
        bar.set(
            **(pen.shape(turn, "lightgray") | {"label": None}),
            visible=shown,
            zorder=2,
            in_layout=False,
        )
