"""Legends."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Unpack

from learnbayes._core.arguments import count, number, vector
from learnbayes._core.domains import PROBABILITY
from learnbayes._core.recycling import recycled
from learnbayes._core.types import Axes, Vector
from learnbayes.rbase.graphics.canvas import overlay
from learnbayes.rbase.graphics.colours import colours
from learnbayes.rbase.graphics.coordinates import coordinates
from learnbayes.rbase.graphics.labels import as_list, set_text, texts
from learnbayes.rbase.graphics.options import FillStyle, Pen, in_turn, one_of, read_style

if TYPE_CHECKING:
    from matplotlib.artist import Artist

_LEGEND_PLACES = {
    "topleft": "upper left",
    "top": "upper center",
    "topright": "upper right",
    "left": "center left",
    "center": "center",
    "right": "center right",
    "bottomleft": "lower left",
    "bottom": "lower center",
    "bottomright": "lower right",
}


def legend(
    x: object = "topright",
    y: object = None,
    legend: object = None,
    fill: object = None,
    *,
    title: str | None = None,
    ncol: int = 1,
    horiz: bool = False,
    inset: Vector = 0,
    xjust: float = 0,
    yjust: float = 1,
    text_col: object = "black",
    pt_bg: object = None,
    pt_cex: Vector | None = None,
    box_lty: object = 1,
    box_col: object = "black",
    seg_len: float = 2,
    x_intersp: float = 1,
    y_intersp: float = 1,
    **style: Unpack[FillStyle],
) -> Axes:
    """Add a legend to the current plot.

    R: ``legend``.

    Parameters
    ----------
    x, y
        A place such as "topright", "top" or "left", or the coordinates of the top left corner.
    legend : array-like of str
        The entries. After a place they may come second. By default, those given as ``label=``.
    fill : colours, optional
        Show a box of each colour.
    title : str, optional
        A heading.
    ncol, horiz
        The number of columns, or True for a single row.
    inset : float or pair of float
        How far to move in from a named place, as a share of the panel.
    xjust, yjust : float
        Which point of the legend lies at x and y: 0 is left or bottom, and 1 right or top.
    text_col, pt_bg, pt_cex, box_lty, box_col
        The colour of the words, the fill and size of symbols, and the look of the frame.
    seg_len, x_intersp, y_intersp : float
        The length of the lines, and the spacing across and down.
    **style
        `lty` or `lwd` shows lines and `pch` symbols, in the colours `col`. `cex` is the size of the
        words, `bg` the background, and ``bty="n"`` leaves out the frame.

    Returns
    -------
    matplotlib.axes.Axes

    Examples
    --------
    >>> ax = curve(dnorm, -3, 3)
    >>> ax = curve(lambda x: dt(x, 2), add=True, lty=2)
    >>> ax = legend("topright", ["normal", "t"], lty=[1, 2])
    >>> [entry.get_text() for entry in ax.get_legend().get_texts()]
    ['normal', 't']
    """
    if legend is None and y is not None and (isinstance(x, str) or len(as_list(x)) > 1):
        legend, y = y, None
    if isinstance(pch := style.get("pch"), str):  # a symbol for each character
        style["pch"] = list(pch)
    pen = read_style(style)  # without par's settings: par(lwd=2) must not add lines to the keys
    size = pen.entry("cex", 0, 1)
    marks = read_style(style | {"bg": pt_bg, "cex": size if pt_cex is None else pt_cex})
    box = read_style({"col": box_col, "lty": box_lty}).line()
    word_colours = colours(text_col, "text_col")
    ax, _ = overlay(style)
    if legend is None:
        keys, entries = ax.get_legend_handles_labels()
    else:
        entries = texts(legend)
        keys = [_key(marks, turn, fill) for turn in range(len(entries))]
    if not entries:
        raise ValueError("legend is missing; give the entries, as in legend('top', ['a', 'b'])")

    place = _named_place(x, inset) if isinstance(x, str) else _place_at(ax, x, y, xjust, yjust)
    earlier, has_lines = ax.get_legend(), legend is None or pen.get("lty") or pen.get("lwd")
    made = ax.legend(
        keys,
        entries,
        title=title,
        ncols=len(entries) if horiz else count(ncol, "ncol"),
        fontsize=10 * size,
        title_fontsize=10 * size,
        frameon=pen.get("bty") != "n",
        facecolor=pen.entry("bg", 0, "white"),
        edgecolor=box["color"],
        fancybox=False,
        borderaxespad=0,
        handlelength=number(seg_len, "seg_len") if has_lines else 0.8,
        handletextpad=0.8 * number(x_intersp, "x_intersp"),
        labelspacing=1.2 * number(y_intersp, "y_intersp") - 0.9,
        **place,
    )
    if earlier is not None:  # matplotlib keeps one legend, and R any number
        ax.add_artist(earlier)
    made.get_frame().set(alpha=None, linewidth=0.8, linestyle=box["linestyle"])
    made.set_in_layout(bool(pen.get("xpd")))
    set_text(made.get_title(), title)
    for turn, words in enumerate(made.get_texts()):
        set_text(words, entries[turn])
        words.set_color(in_turn(word_colours, turn))
    return ax


def _key(pen: Pen, turn: int, fill: object) -> Artist:
    """The box, or the line and symbol, beside one entry."""
    from matplotlib.lines import Line2D
    from matplotlib.patches import Patch

    box = Pen(pen, col=colours(fill, "fill"), lwd=None, lty=None)
    if box.entry("col", turn, "none") != "none" or pen.get("density"):
        return Patch(**box.shape(turn))
    key = Line2D([], [], **pen.line(turn))
    if not (pen.get("lty") or pen.get("lwd")):
        key.set_linestyle("none")
    if symbol := pen.entry("pch", turn, None):
        faces = {"none": "none", "col": key.get_color(), "bg": pen.entry("bg", turn, "none")}
        key.set(
            marker=symbol.outline(),
            markersize=symbol.points * pen.entry("cex", turn, 1),
            markerfacecolor=faces[symbol.fill],
            markeredgewidth=0 if symbol.character else 0.8,
        )
    return key


def _named_place(where: str, inset: Vector) -> dict[str, Any]:
    """The keywords that put a legend at a place such as "topleft"."""
    across, up = recycled(vector(inset, "inset"), 2)
    inner_box = across, up, 1 - 2 * across, 1 - 2 * up
    return {"loc": legend_place(where, "x"), "bbox_to_anchor": inner_box}


def _place_at(ax: Axes, x: object, y: object, xjust: float, yjust: float) -> dict[str, Any]:
    """The keywords that put a legend at a point."""
    across, up = coordinates(x, y)
    corner = vector(across, "x").min(), vector(up, "y").max()
    row = ("bottom", "", "top")[round(2 * number(yjust, "yjust", PROBABILITY))]
    column = ("left", "", "right")[round(2 * number(xjust, "xjust", PROBABILITY))]
    place = legend_place(row + column or "center")
    return {"loc": place, "bbox_to_anchor": corner, "bbox_transform": ax.transData}


def legend_place(where: str, name: str = "where") -> Any:
    """matplotlib's name for one of R's places for a legend."""
    return _LEGEND_PLACES[one_of(where, name, _LEGEND_PLACES)]
