"""Show amounts as rectangles: bar plots, histograms and mosaics (Hartigan and Kleiner, 1981)."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Literal, Unpack, overload

import numpy as np

from learnbayes import lazy_pandas as pd
from learnbayes._core.arguments import flag, floats, matrix, number, vector
from learnbayes._core.domains import FINITE, NON_NEGATIVE, POSITIVE, check_same_length
from learnbayes._core.labels import without_row_numbers
from learnbayes._core.recycling import recycled
from learnbayes._core.types import Array, Axes, Matrix, Vector
from learnbayes.rbase.graphics import legends
from learnbayes.rbase.graphics.canvas import canvas
from learnbayes.rbase.graphics.colours import gray_shades
from learnbayes.rbase.graphics.coordinates import as_table, bar_midpoints, row_and_column_labels
from learnbayes.rbase.graphics.labels import as_list, numeric_labels, texts, write_labels
from learnbayes.rbase.graphics.lines import include, strokes
from learnbayes.rbase.graphics.options import FillStyle, Pen, Style

# More bars than this are about a pixel wide, and are far quicker to draw as lines.
_MOST_RECTANGLES = 500


@overload
def barplot(
    height: Vector | Matrix, *args: Any, midpoints: Literal[True], **options: Any
) -> Array: ...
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
    midpoints: bool = False,
    axisnames: bool = True,
    names: object = None,
    legend: object = None,
    cex_names: float = 1,
    args_legend: Mapping[str, Any] | None = None,
    **style: Unpack[FillStyle],
) -> Axes | Array:
    """Draw a bar for each value, over its name.

    R: ``barplot``.

    Bars stand where R's do, at 0.7, 1.9, 3.1, ... But those of a vector whose names are evenly
    rising numbers stand at these numbers, so that `xlim` and overlays are in the same units,
    unless `width`, `space` or `midpoints` is given.

    To `text`, `points`, `lines`, `segments`, `arrows` and `axis`, the Axes that is returned stands
    for the middles of the bars, so R's ``text(barplot(h), h, labels)`` works as it is.

    Parameters
    ----------
    height : array-like, table, dict or DataFrame
        The heights; a missing one leaves a gap. Its names label the bars. A matrix has a
        stack of bars for each column.
    width : float or array-like, optional
        The widths of the bars, 1 by default.
    space : float or array-like, optional
        The gap before each bar, as a share of the mean width. With `beside`, two numbers give the
        gaps within a group and between groups.
    names_arg, names : array-like, optional
        Other names for the bars. R scripts use either word.
    legend_text, legend : array-like or True, optional
        Names for the rows of a matrix, to show in a legend. True takes their own names.
    beside : bool
        Put the bars of a column side by side, instead of stacking them.
    horiz : bool
        Lay the bars on their side.
    plot : bool
        If False, draw nothing and return the middles of the bars.
    midpoints : bool
        If True, draw the bars, and return their middles as R does, in place of the Axes.
    axisnames : bool
        Whether to write the names.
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
    >>> ax = barplot({0.1: 0.2, 0.2: 0.5, 0.3: 0.3}, xlab="p", main="Prior")
    >>> [float(bar.get_height()) for bar in ax.patches]
    [0.2, 0.5, 0.3]
    >>> barplot([4, 7, 5], midpoints=True)
    array([0.7, 1.9, 3.1])
    """
    heights, row_names, column_names, is_matrix = _read_heights(height)
    beside, horiz = flag(beside, "beside") and is_matrix, flag(horiz, "horiz")
    names = as_list(next(given for given in (names_arg, names, column_names) if given is not None))
    middles, widths = _r_places(heights.shape, width, space, beside)
    name_each_bar = beside and len(names) == heights.size
    name_places = middles.ravel("F") if name_each_bar else middles.mean(axis=0)
    check_same_length(height=name_places.size, names_arg=len(names) or name_places.size)
    values = numeric_labels(names) if names else None
    may_move = len(heights) == 1 and width is space is None and not flag(midpoints, "midpoints")
    if values is not None and may_move and _rise_evenly(values):
        name_places, middles = values, values[np.newaxis]
        # A bar and its gap, which are 1.2 wide in R, fill the step between two numbers.
        widths = widths * (values[1] - values[0] if values.size > 1 else 1) / 1.2
    r_value = np.array(middles if beside else middles[0])  # what R's barplot returns
    if not flag(plot, "plot"):
        return r_value

    size = 10 * number(cex_names, "cex_names", POSITIVE)
    greys = gray_shades(len(heights)) if is_matrix else "grey"
    ax, pen = canvas(_with_defaults(style, greys, horiz))
    bar_midpoints[ax] = r_value.flatten("F")
    stacked, rows, pens = is_matrix and not beside, len(heights), [pen]
    if is_matrix:  # a row of a stack has one colour; bars side by side take them from left to right
        pens = [pen.taking([i] if stacked else range(i, heights.size, rows)) for i in range(rows)]
    for own, name in zip(pens, row_names, strict=False):
        own["label"] = name
    _draw_bars(ax, pens, middles, widths, heights, stacked, horiz)
    if not style.get("add"):
        axis = ax.yaxis if horiz else ax.xaxis
        ax.spines["left" if horiz else "bottom"].set_visible(False)
        axis.set_tick_params(length=0, labelsize=size)
        write_labels(axis, name_places, names if axisnames else [], to_scale=values is not None)

    legend_text = legend if legend_text is None else legend_text
    if legend_text is not None and legend_text is not False:
        entries = row_names if legend_text is True else texts(legend_text)
        _add_legend(ax, pen, entries, is_matrix and beside == horiz, args_legend or {})
    return r_value if midpoints else ax


def _add_legend(
    ax: Axes, pen: Pen, words: list[str], reverse: bool, more: Mapping[str, Any]
) -> None:
    """Add a box for each of the words, in `reverse` if the bars lie from the bottom up."""
    order = range(len(words))[:: -1 if reverse else 1]
    keys = pen.taking(order)
    arguments: dict[str, Any] = {"legend": [words[i] for i in order], "fill": keys["col"], "ax": ax}
    arguments |= {"density": keys.get("density"), "angle": keys.get("angle")}
    if words:
        legends.legend(**(arguments | {name.replace(".", "_"): more[name] for name in more}))


def _with_defaults(style: Style, fills: object, horiz: bool) -> Style:
    """The options with R's defaults for bars: no frame, and no padding along their length."""
    defaults = Style(bty="n") | (Style(xaxs="i") if horiz else Style(yaxs="i"))
    defaults["xpd"] = style.get("xlim") is style.get("ylim") is None and not style.get("add")
    if style.get("axes") is False:  # in a barplot this removes the scale, and leaves the names
        style = style | Style(axes=True) | (Style(xaxt="n") if horiz else Style(yaxt="n"))
    return defaults | style | {"col": fills if style.get("col") is None else style["col"]}


def _read_heights(height: Any) -> tuple[Array, list[str], list[Any], bool]:
    """The heights as rows, the names of the rows and of the columns, and if they were a matrix."""
    if isinstance(height, pd.DataFrame):
        height = without_row_numbers(height, "height")
        height = height.iloc[:, 0] if height.shape[1] == 1 else height
    is_matrix = floats(height, "height").ndim == 2
    heights = matrix(height, "height", None)
    FINITE.check(heights[~np.isnan(heights)], "height")
    row_names, column_names = row_and_column_labels(height)
    return heights if is_matrix else heights.T, texts(row_names), column_names, is_matrix


def _r_places(
    shape: tuple[int, ...], width: Vector | None, space: Vector | None, beside: bool
) -> tuple[Array, Array]:
    """The middle and the width of the bar for each entry of a matrix, as R places them."""
    rows, columns = shape
    bars = rows * columns if beside else columns
    widths = recycled(vector(1 if width is None else width, "width", POSITIVE), bars)
    gaps = vector(([0, 1] if beside else 0.2) if space is None else space, "space", NON_NEGATIVE)
    if beside and gaps.size == 2:
        gaps = np.where(np.arange(rows) == 0, gaps[1], gaps[0])
    middles = np.cumsum(recycled(gaps, bars) * widths.mean() + widths) - widths / 2
    middles, widths = (part.reshape((-1, columns), order="F") for part in (middles, widths))
    return np.broadcast_to(middles, shape), np.broadcast_to(widths, shape)


def _rise_evenly(values: Array) -> bool:
    """Whether the values rise in steps that are equal, to within 2%."""
    steps = np.diff(values)
    return bool((steps > 0).all() and np.allclose(steps, steps[:1], rtol=0.02, atol=0))


def histogram_bars(breaks: Array, heights: Array, **style: Unpack[Style]) -> Axes:
    """Draw a bar over each cell between `breaks`."""
    ax, pen = canvas(Style(bty="n", col="lightgray") | style)
    widths = np.diff(breaks)[np.newaxis]
    middles = breaks[:-1] + widths / 2
    _draw_bars(ax, [pen], middles, widths, heights[np.newaxis], stacked=False, horiz=False)
    return ax


def _draw_bars(
    ax: Axes,
    pens: list[Pen],
    middles: Array,
    widths: Array,
    heights: Array,
    stacked: bool,
    horiz: bool,
) -> None:
    """Draw each row of a matrix of bars with its own pen."""
    bottoms = np.zeros_like(heights)
    if stacked:
        bottoms[1:] = heights.cumsum(axis=0)[:-1]
    if (ax.get_xscale() if horiz else ax.get_yscale()) == "log":
        # A log scale has no 0, so as in R, bars start just under the top of the lowest one.
        tops = bottoms + heights
        bottoms = np.where(bottoms > 0, bottoms, 0.9 * tops[tops > 0].min(initial=np.inf))
        heights = np.where(tops > 0, tops - bottoms, np.nan)
    for pen, x, width, height, bottom in zip(pens, middles, widths, heights, bottoms, strict=True):
        if x.size > _MOST_RECTANGLES and np.ptp(width) <= 1e-6 * width.max() and not horiz:
            strokes(ax, pen, x, bottom, x, bottom + height)
            include(ax, np.tile(x, 2), np.concatenate([bottom, bottom + height]))
            continue
        if x.size > 150:  # full outlines would hide narrow bars
            pen.setdefault("lwd", [0.2])
        there = ~np.isnan(bottom + height)
        height, bottom = np.where(there, [height, bottom], 0)
        bars = (ax.barh if horiz else ax.bar)(x, height, width, bottom, label=pen.get("label"))
        for turn, bar in enumerate(bars):
            look = pen.shape(turn) | {"label": None}
            bar.set(**look, visible=there[turn], zorder=2, in_layout=False)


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
    for axis, places, names in zip(
        (ax.xaxis, ax.yaxis), middles, row_and_column_labels(x), strict=True
    ):
        write_labels(axis, places, names or range(1, len(places) + 1), to_scale=False)
    return ax


def _divide(counts: Array) -> tuple[Array, Array]:
    """The start and the length of a part of [0, 1] for each count, with gaps between the parts."""
    gaps = min(0.02 * (len(counts) - 1), 0.5)
    shares = counts / counts.sum() if counts.any() else np.full(len(counts), 1 / len(counts))
    lengths = (1 - gaps) * shares
    return np.cumsum(lengths) - lengths + np.linspace(0, gaps, len(counts)), lengths
