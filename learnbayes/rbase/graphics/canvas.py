"""Get a panel ready for a plot: choose it, and set its limits, ticks, frame and titles."""

from __future__ import annotations

import textwrap
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, cast

import numpy as np

from learnbayes._core.types import Array
from learnbayes.rbase.graphics.current_panel import (
    current_panel,
    device,
    draw_on,
    is_blank,
    next_panel,
)
from learnbayes.rbase.graphics.labels import set_text
from learnbayes.rbase.graphics.options import Style, read_style, warn_of_ignored
from learnbayes.rbase.graphics.pens import Pen
from learnbayes.rbase.graphics.ticks import has_no_ticks

if TYPE_CHECKING:
    from matplotlib.axes import Axes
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
    """The titled and labelled panel for a plot, and the pen. Bad options leave no figure behind."""
    pen, given = with_par(style)
    if (ax := panel_added_to(style)) is not None:
        return overlay(style | {"ax": ax})
    warn_of_ignored(style)
    ax = given.get("ax") or (current_panel() if given.get("add") else None) or next_panel()
    if is_blank(ax):
        start_axes(ax)
    draw_on(ax)
    set_axes(ax, given)
    if given.get("ann", True):
        set_titles(ax, given)
    if device().settings.get("pty") == "s":
        ax.set_box_aspect(1)
    return ax, pen


def overlay(style: Style) -> tuple[Axes, Pen]:
    """The panel to draw over, and the pen. As in R, what is added does not move the limits."""
    pen, _ = with_par(style)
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


def with_par(style: Style) -> tuple[Pen, dict[str, Any]]:
    """As `read_style`, with the settings of `par` as the defaults."""
    settings = device().settings
    # par's bg is left out: it is the colour of the page, and not the fill of symbols.
    shared = {k: v for k, v in settings.items() if k in Style.__annotations__ and k != "bg"}
    given = {k: v for k, v in style.items() if v is not None or k not in shared}
    return read_style(cast(Style, shared | given))


def start_axes(ax: Axes) -> None:
    """Give a blank panel R's padding around the data and R's ticks."""
    from learnbayes.rbase.graphics.locators import r_ticks

    ax.margins(PADDING)
    ax.use_sticky_edges = False
    for axis in (ax.xaxis, ax.yaxis):
        if axis.get_scale() == "linear" and axis.isDefault_majloc:
            r_ticks(axis)


def set_axes(ax: Axes, given: Mapping[str, Any]) -> None:
    """Apply the options about scales, limits, ticks and the frame."""
    from matplotlib.ticker import FixedLocator

    from learnbayes.rbase.graphics.locators import r_ticks

    for name, axis in (("x", ax.xaxis), ("y", ax.yaxis)):
        if name in given.get("log", ""):
            getattr(ax, f"set_{name}scale")("log", nonpositive="mask")
            r_ticks(axis)
        if given.get(f"{name}axs") == "i":
            ax.set(**{f"{name}margin": 0})
        if ends := given.get(f"{name}lim"):
            padding = 0 if given.get(f"{name}axs") == "i" else PADDING
            ax.set(**{f"{name}lim": widened(axis, ends, padding)})
        if f"{name}axp" in given:
            axis.set_major_locator(FixedLocator(np.linspace(*given[f"{name}axp"]).tolist()))
        if given.get(f"{name}axt") == "n" or not given.get("axes", True):
            axis.set_ticks([])
            axis.set_ticks([], minor=True)
        style_ticks(axis, given)
    framed = given.get("frame_plot", given.get("axes", True))
    if not framed or "bty" in given:
        sides = FRAMES[given.get("bty", "o").lower()] if framed else ()
        ticked = {"bottom": not has_no_ticks(ax.xaxis), "left": not has_no_ticks(ax.yaxis)}
        for side in SIDES:
            ax.spines[side].set_visible(side in sides or ticked.get(side, False))
    if "asp" in given:
        ax.set_aspect(
            given["asp"], adjustable="box" if given.keys() & {"xlim", "ylim"} else "datalim"
        )


def widened(axis: Axis, ends: Array | list[float] | tuple[float, float], padding: float) -> Array:
    """The ends of an axis, each moved out by a share of its length. A log scale is respected."""
    scale = axis.get_transform()
    low, high = scale.transform(np.asarray(ends))
    step = padding * (high - low) if high != low else 0.4 * abs(low) or 1
    return np.asarray(scale.inverted().transform(np.array([low - step, high + step])))


def style_ticks(axis: Axis, given: Mapping[str, Any]) -> None:
    """Apply `las`, `cex_axis` and `col_axis` to the labels of an axis."""
    font = font_of(given, "axis")
    settings = {"labelsize": font.get("fontsize"), "labelcolor": font.get("color")}
    if axis is axis.axes.xaxis and given.get("las") in (2, 3):
        settings["labelrotation"] = 90
    if settings := {key: value for key, value in settings.items() if value is not None}:
        axis.set_tick_params(**settings)


def font_of(given: Mapping[str, Any], part: str) -> dict[str, Any]:
    """The size, colour and face for the text of "main", "sub", "lab" or "axis"."""
    keywords: dict[str, Any] = {}
    if f"cex_{part}" in given:
        keywords["fontsize"] = 10 * given[f"cex_{part}"]
    if given.get(f"col_{part}"):
        keywords["color"] = given[f"col_{part}"][0]
    return keywords | font_face(given.get(f"font_{part}", 2 if part == "main" else 1))


def font_face(font: int) -> dict[str, Any]:
    """The keywords for R's fonts: 1 plain, 2 bold, 3 italic, 4 both."""
    bold = {"fontweight": "bold"} if font in (2, 4) else {}
    return bold | ({"fontstyle": "italic"} if font in (3, 4) else {})


def set_titles(ax: Axes, given: Mapping[str, Any]) -> None:
    """Write those of `main`, `sub`, `xlab` and `ylab` that are given, replacing any before."""
    if "main" in given:
        set_text(ax.set_title("", pad=title_gap(ax), **font_of(given, "main")), given["main"])
        _fit_title(ax)
    if "xlab" in given:
        set_text(ax.set_xlabel("", **font_of(given, "lab")), given["xlab"])
    if "ylab" in given:
        set_text(ax.set_ylabel("", **font_of(given, "lab")), given["ylab"])
    if "sub" in given:
        for earlier in [text for text in ax.texts if text.get_gid() == "sub"]:
            earlier.remove()
        below: dict[str, Any] = {"xycoords": ax.xaxis.label, "textcoords": "offset points"}
        below |= font_of(given, "sub")
        sub = ax.annotate("", (0.5, 0), (0, -4), ha="center", va="top", gid="sub", **below)
        set_text(sub, given["sub"])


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
