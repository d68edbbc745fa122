"""Get a panel ready for a plot: choose it, and set its limits, ticks, frame and titles."""

from __future__ import annotations

import textwrap
from typing import TYPE_CHECKING, cast

import numpy as np

from learnbayes._core.types import Array, Axes, Panels
from learnbayes.rbase.graphics.current_panel import (
    current_panel,
    device,
    draw_on,
    is_blank,
    next_panel,
)
from learnbayes.rbase.graphics.labels import has_ticks, set_text
from learnbayes.rbase.graphics.options import Pen, Style, read_style, warn_of_ignored

if TYPE_CHECKING:
    from matplotlib.axis import Axis

PADDING = 0.04  # R extends each axis by this share of the data's range, at each end
SIDES = ("bottom", "left", "top", "right")  # R's sides 1 to 4

# The sides that each bty draws: the character looks like the frame.
FRAMES = {
    "o": SIDES,
    "l": ("bottom", "left"),
    "7": ("top", "right"),
    "c": ("bottom", "left", "top"),
    "[": ("bottom", "left", "top"),
    "u": ("bottom", "left", "right"),
    "]": ("bottom", "top", "right"),
    "n": (),
}


def canvas(style: Style) -> tuple[Axes, Pen]:
    """Start a plot: return its panel, with axes and titles set, and the pen to draw with.

    The options are checked first, so that a bad one leaves no figure behind.
    """
    if panel_added_to(style):
        return overlay(style)
    pen = with_par(style)
    warn_of_ignored(style)
    ax = pen.get("ax") or (current_panel() if pen.get("add") else None) or next_panel()
    set_axes(ax, pen)
    draw_on(ax)
    if pen.get("ann", True):
        set_titles(ax, pen)
    if device().settings.get("pty") == "s":
        ax.set_box_aspect(1)
    return ax, pen


def overlay(style: Style) -> tuple[Axes, Pen]:
    """The panel to draw over, and the pen. As in R, what is added does not move the limits."""
    pen = with_par(style)
    ax = current_plot(style)
    warn_of_ignored(style)
    may_move = ax.get_autoscalex_on() or ax.get_autoscaley_on()
    if may_move and np.isfinite(ax.dataLim.get_points()).all():
        if ax.get_adjustable() == "datalim":  # asp widens an axis, which must be done by now
            ax.apply_aspect()
            ax.set_adjustable("box")
        ax.set(xlim=ax.get_xlim(), ylim=ax.get_ylim())
    draw_on(ax)
    return ax, pen


def current_plot(style: Style) -> Axes:
    """The panel that an overlay goes on."""
    if (ax := style.get("ax") or current_panel()) is None:
        raise ValueError("there is no plot to draw over; call plot first, or give ax")
    return ax


def panel_added_to(style: Style) -> Axes | None:
    """With ``add=True``, the plot that is to be drawn over, if there is one."""
    ax = (style.get("ax") or current_panel()) if style.get("add") else None
    return None if ax is None or is_blank(ax) else ax


def one_or_array(panels: list[Axes]) -> Panels:
    """What a plot returns: its only Axes, or an array of them."""
    return panels[0] if len(panels) == 1 else np.array(panels, object)


def with_par(style: Style) -> Pen:
    """As `read_style`, with the settings of `par` as the defaults."""
    settings = device().settings
    # par's bg is left out: it is the colour of the page, and not the fill of symbols.
    shared = {k: v for k, v in settings.items() if k in Style.__annotations__ and k != "bg"}
    given = {k: v for k, v in style.items() if v is not None or k not in shared}
    return read_style(cast(Style, shared | given))


def set_axes(ax: Axes, pen: Pen) -> None:
    """Apply the options about scales, limits, ticks and the frame. A blank panel gets R's look."""
    from matplotlib.ticker import FixedLocator

    from learnbayes.rbase.graphics.locators import r_ticks

    if blank := is_blank(ax):
        ax.margins(PADDING)
        ax.use_sticky_edges = False
    for name, axis in (("x", ax.xaxis), ("y", ax.yaxis)):
        if log := name in pen.get("log", ""):
            getattr(ax, f"set_{name}scale")("log", nonpositive="mask")
        if log or (blank and axis.get_scale() == "linear" and axis.isDefault_majloc):
            r_ticks(axis)
        if tight := pen.get(f"{name}axs") == "i":
            ax.set(**{f"{name}margin": 0})
        if ends := pen.get(f"{name}lim"):
            ax.set(**{f"{name}lim": widened(axis, ends, 0 if tight else PADDING)})
        if ticks := pen.get(f"{name}axp"):
            axis.set_major_locator(FixedLocator(ticks))
        if pen.get(f"{name}axt") == "n" or not pen.get("axes", True):
            axis.set_ticks([])
            axis.set_ticks([], minor=True)
        style_ticks(axis, pen)
    framed = pen.get("frame_plot", pen.get("axes", True))
    if not framed or "bty" in pen:
        sides = FRAMES[pen.get("bty", "o").lower()] if framed else ()
        ticked = {"bottom": has_ticks(ax.xaxis), "left": has_ticks(ax.yaxis)}
        for side in SIDES:
            ax.spines[side].set_visible(side in sides or ticked.get(side, False))
    if "asp" in pen:
        ax.set_aspect(pen["asp"], adjustable="box" if pen.keys() & {"xlim", "ylim"} else "datalim")


def widened(axis: Axis, ends: Array | list[float] | tuple[float, float], padding: float) -> Array:
    """The ends of an axis, each moved out by a share of its length. A log scale is respected."""
    scale = axis.get_transform()
    low, high = scale.transform(np.asarray(ends))
    step = padding * (high - low) if high != low else 0.4 * abs(low) or 1
    return np.asarray(scale.inverted().transform(np.array([low - step, high + step])))


def style_ticks(axis: Axis, pen: Pen) -> None:
    """Apply `las`, `cex_axis` and `col_axis` to the labels of an axis."""
    if "cex_axis" in pen:
        axis.set_tick_params(labelsize=10 * pen["cex_axis"][0])
    if pen.get("col_axis"):
        axis.set_tick_params(labelcolor=pen["col_axis"][0])
    if axis is axis.axes.xaxis and pen.get("las") in (2, 3):
        axis.set_tick_params(labelrotation=90)


def set_titles(ax: Axes, pen: Pen) -> None:
    """Write those of `main`, `sub`, `xlab` and `ylab` that are given, replacing any before."""
    if "main" in pen:
        set_text(ax.set_title("", pad=title_gap(ax), **pen.font("_main")), pen["main"])
        _fit_title(ax)
    if "xlab" in pen:
        set_text(ax.set_xlabel("", **pen.font("_lab")), pen["xlab"])
    if "ylab" in pen:
        set_text(ax.set_ylabel("", **pen.font("_lab")), pen["ylab"])
    if "sub" in pen:
        for earlier in [text for text in ax.texts if text.get_gid() == "sub"]:
            earlier.remove()
        sub = ax.annotate("", (0.5, 0), (0, -4), ax.xaxis.label, "offset points", gid="sub")
        sub.set(ha="center", va="top", **pen.font("_sub"))
        set_text(sub, pen["sub"])


def title_gap(ax: Axes) -> float:
    """How far the title must stand above the frame, in points, to clear what `mtext` wrote."""
    return max([6.0, *(t.get_position()[1] + 15 for t in ax.texts if t.get_gid() == "side 3")])


def _fit_title(ax: Axes) -> None:
    """Shrink a title that is wider than its panel, and if that is not enough, break it."""
    title = ax.title
    excess = title.get_window_extent().width / (1.05 * ax.bbox.width)
    if excess > 1:
        shrinking = min(excess, 1.35)
        title.set_fontsize(float(title.get_fontsize()) / shrinking)
        if excess > shrinking and not title.get_parse_math():
            lines = title.get_text().splitlines()
            letters = max(8, int(0.95 * max(map(len, lines)) * shrinking / excess))
            title.set_text("\n".join(textwrap.fill(line, letters) for line in lines))
