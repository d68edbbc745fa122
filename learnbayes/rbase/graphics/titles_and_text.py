"""Text in the current plot, in its margins, and as its titles."""

from __future__ import annotations

from typing import Any, Unpack, cast

import numpy as np

from learnbayes._core.arguments import number, vector
from learnbayes._core.recycling import recycled_together
from learnbayes._core.types import Axes, Vector
from learnbayes.rbase.expressions.callers import callers_variables
from learnbayes.rbase.graphics.canvas import overlay, set_titles, title_gap
from learnbayes.rbase.graphics.coordinates import coordinates, is_factor, positions
from learnbayes.rbase.graphics.formulas import FormulaStyle, formula_points
from learnbayes.rbase.graphics.labels import as_list, set_text, texts
from learnbayes.rbase.graphics.options import Style, in_turn, one_of

# The steps across and up towards R's sides: below, left, above and right.
_TOWARDS = {1: (0, -1), 2: (-1, 0), 3: (0, 1), 4: (1, 0)}
_ACROSS, _UP = ("left", "center", "right"), ("bottom", "center", "top")


def text(
    x: object,
    y: object = None,
    labels: object = None,
    adj: Vector = 0.5,
    pos: Vector | None = None,
    offset: float = 0.5,
    *,
    srt: float = 0,
    **style: Unpack[FormulaStyle],
) -> Axes:
    """Write labels at points of the current plot.

    R: ``text``.

    Parameters
    ----------
    x, y
        The points, as in `points`.
    labels : str or array-like
        The words or numbers, by default 1, 2, ... ``label=`` will do too.
    adj : float or pair of float
        Which part of a label is at its point: 0 the left or bottom, 0.5 the middle, 1 the far end.
    pos : {1, 2, 3, 4} or array-like, optional
        Put a label below, left of, above or right of its point.
    offset : float
        The distance for `pos`, in characters.
    srt : float
        The angle of the writing, in degrees.
    **style
        `col`, `cex`, `font`, `xpd` and `ax`.

    Returns
    -------
    matplotlib.axes.Axes

    Examples
    --------
    >>> ax = plot([1, 2], [3, 4])
    >>> [label.get_text() for label in text([1, 2], [3, 4], ["a", "b"], pos=4).texts]
    ['a', 'b']
    """
    labels = style.pop("label", None) if labels is None else labels
    if isinstance(x, str):
        x, y, rest = formula_points(x, y, dict(style, labels=labels, pos=pos), callers_variables())
        labels, pos, style = rest.pop("labels"), rest.pop("pos"), rest
    if labels is None and (isinstance(y, str) or is_factor(y)):
        labels, y = y, None
    across, up = coordinates(x, y, recycle=True)
    words = texts(range(1, across.size + 1) if labels is None else labels)
    across, up, _ = recycled_together(across, up, np.empty(len(words)))
    sides = [] if pos is None else as_list(pos)
    steps = [_TOWARDS[one_of(side, "pos", _TOWARDS)] for side in sides]
    anchor = [*vector(adj, "adj"), 0.5][:2]
    # matplotlib aligns only at 0, 0.5 and 1. This is the rest of the way, as a share of the label.
    shift = np.array([_alignment(share) / 2 - share for share in anchor])
    gap, angle = 10 * number(offset, "offset"), number(srt, "srt")
    ax, pen = overlay(style)
    for turn in np.flatnonzero(np.isfinite(across + up)).tolist():
        right, above = in_turn(steps or [(0, 0)], turn)
        label = ax.annotate(
            "",
            (across[turn], up[turn]),
            (gap * right, gap * above),
            textcoords="offset points",
            ha=_ACROSS[1 - right if steps else _alignment(anchor[0])],
            va=_UP[1 - above if steps else _alignment(anchor[1])],
            rotation_mode="anchor",
            annotation_clip=not pen.get("xpd"),
            in_layout=bool(pen.get("xpd")),
            **pen.font(turn=turn),
        )
        set_text(label, in_turn(words, turn))
        if shift.any() and not steps:
            points = shift * label.get_window_extent().size * 72 / ax.figure.dpi
            turned = complex(*points) * np.exp(1j * np.radians(angle))
            label.set_position((turned.real, turned.imag))
        label.set_rotation(angle)
    return ax


def title(
    main: str | None = None,
    sub: str | None = None,
    xlab: str | None = None,
    ylab: str | None = None,
    line: float | None = None,
    outer: bool = False,
    **style: object,
) -> Axes:
    """Give the current plot a title or labels, in the place of those that it has.

    R: ``title``.

    Parameters
    ----------
    main, sub, xlab, ylab : str, optional
        The title, a line under the plot, and the labels of the axes.
    line : float, optional
        Without effect: titles are placed clear of all else.
    outer : bool
        Write them around the whole page of panels.
    **style
        `cex_main`, `col_main`, `font_main` and their like, and `ax`.

    Returns
    -------
    matplotlib.axes.Axes

    Examples
    --------
    >>> ax = hist([1, 2, 2, 5])
    >>> title("Goals").get_title()
    'Goals'
    """
    ax, pen = overlay(cast(Style, style) | {"main": main, "sub": sub, "xlab": xlab, "ylab": ylab})
    if not outer:
        set_titles(ax, pen)
        return ax
    if main is not None:
        set_text(ax.figure.suptitle("", **pen.font("_main")), main)
    if below := [words for words in (xlab, sub) if words is not None]:
        set_text(ax.figure.supxlabel("", **pen.font("_lab")), below)
    if ylab is not None:
        set_text(ax.figure.supylabel("", **pen.font("_lab")), ylab)
    return ax


def mtext(
    text: object,
    side: int = 3,
    line: float = 0,
    outer: bool = False,
    at: Vector | None = None,
    adj: float = 0.5,
    **style: Unpack[Style],
) -> Axes:
    """Write in a margin of the current plot.

    R: ``mtext``.

    Parameters
    ----------
    text : str or array-like
        The words.
    side : {1, 2, 3, 4}
        Below, left, above or right.
    line : float
        How many lines out from the frame.
    outer : bool
        Write around the whole page of panels, as `title` does.
    at : array-like, optional
        Where along the axis. By default `adj` says where, from 0 to 1.
    adj : float
        0 aligns the words left or at the bottom, and 1 right or at the top.
    **style
        `col`, `cex`, `font` and `ax`.

    Returns
    -------
    matplotlib.axes.Axes

    Examples
    --------
    >>> ax = plot([1, 4, 9])
    >>> mtext("squares", side=4).texts[0].get_text()
    'squares'
    """
    right, above = _TOWARDS[one_of(side, "side", _TOWARDS)]
    words, gap, adj = texts(text), 3 + 11 * number(line, "line"), number(adj, "adj")
    places, _ = recycled_together(positions(adj if at is None else at, "at"), np.empty(len(words)))
    ax, pen = overlay(style)
    if outer and side != 4:
        write = {1: ax.figure.supxlabel, 2: ax.figure.supylabel, 3: ax.figure.suptitle}[side]
        set_text(write("", **({"fontsize": 10} | pen.font())), words)
        return ax
    along: Any = "axes fraction" if at is None else "data"
    for turn, place in enumerate(places.tolist()):
        label = ax.annotate(
            "",
            (max(right, 0), place) if right else (place, max(above, 0)),
            (gap * right, gap * above),
            ("axes fraction", along) if right else (along, "axes fraction"),
            "offset points",
            ha=_ACROSS[_alignment(adj)],
            va="bottom" if side in (2, 3) else "top",
            rotation=90 if right else 0,
            rotation_mode="anchor",
            annotation_clip=False,
            gid=f"side {side:g}",
            **pen.font(turn=turn),
        )
        set_text(label, in_turn(words, turn))
    if side == 3:  # lift the title clear
        font = {"font": ax.title.get_fontproperties().copy(), "color": ax.title.get_color()}
        ax.set_title(ax.get_title(), pad=title_gap(ax)).set(**font)
    return ax


def _alignment(share: float) -> int:
    """Which of matplotlib's three alignments, 0 to 2, is nearest to R's `adj`, 0 to 1."""
    return min(max(round(2 * share), 0), 2)
