"""What stands around the data: limits, ticks, the frame and the titles."""

from __future__ import annotations

import textwrap
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from learnbayes._core.types import Array
from learnbayes.rbase.graphics.pens import texts
from learnbayes.rbase.graphics.ticks import is_bare

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.axis import Axis

ROOM = 0.04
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


def start_axes(ax: Axes) -> None:
    """Give a blank panel R's room around the data and R's ticks."""
    from learnbayes.rbase.graphics.locators import r_ticks

    ax.margins(ROOM)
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
            room = 0 if given.get(f"{name}axs") == "i" else ROOM
            ax.set(**{f"{name}lim": widened(axis, ends, room)})
        if f"{name}axp" in given:
            axis.set_major_locator(FixedLocator(np.linspace(*given[f"{name}axp"]).tolist()))
        if given.get(f"{name}axt") == "n" or not given.get("axes", True):
            axis.set_ticks([])
            axis.set_ticks([], minor=True)
        style_ticks(axis, given)
    framed = given.get("frame_plot", given.get("axes", True))
    if not framed or "bty" in given:
        sides = FRAMES[given.get("bty", "o").lower()] if framed else ()
        ticked = {"bottom": not is_bare(ax.xaxis), "left": not is_bare(ax.yaxis)}
        for side in SIDES:
            ax.spines[side].set_visible(side in sides or ticked.get(side, False))
    if "asp" in given:
        ax.set_aspect(given["asp"], adjustable="box" if "xlim" in given else "datalim")


def widened(axis: Axis, ends: Array | list[float] | tuple[float, float], room: float) -> Array:
    """The ends of an axis, each moved out by a share of its length. A log scale is respected."""
    scale = axis.get_transform()
    low, high = scale.transform(np.asarray(ends))
    step = room * (high - low) if high != low else 0.4 * abs(low) or 1
    return np.asarray(scale.inverted().transform(np.array([low - step, high + step])))


def style_ticks(axis: Axis, given: Mapping[str, Any]) -> None:
    """Apply `las`, `cex_axis` and `col_axis` to the labels of an axis."""
    font = lettering(given, "axis")
    settings = {"labelsize": font.get("fontsize"), "labelcolor": font.get("color")}
    if axis is axis.axes.xaxis and given.get("las") in (2, 3):
        settings["labelrotation"] = 90
    if settings := {key: value for key, value in settings.items() if value is not None}:
        axis.set_tick_params(**settings)


def lettering(given: Mapping[str, Any], part: str) -> dict[str, Any]:
    """The keywords for the text of "main", "sub", "lab" or "axis". It is never read as TeX."""
    keywords: dict[str, Any] = {"parse_math": False}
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
    words = {k: "\n".join(texts(given[k])) for k in ("main", "sub", "xlab", "ylab") if k in given}
    if "main" in words:
        ax.set_title(words["main"], pad=title_gap(ax), **lettering(given, "main"))
        _fit_title(ax)
    if "xlab" in words:
        ax.set_xlabel(words["xlab"], **lettering(given, "lab"))
    if "ylab" in words:
        ax.set_ylabel(words["ylab"], **lettering(given, "lab"))
    if "sub" in words:
        for earlier in [text for text in ax.texts if text.get_gid() == "sub"]:
            earlier.remove()
        below: dict[str, Any] = {"xycoords": ax.xaxis.label, "textcoords": "offset points"}
        font = lettering(given, "sub")
        ax.annotate(
            words["sub"], (0.5, 0), (0, -4), ha="center", va="top", gid="sub", **below, **font
        )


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
        if excess > shrinking:
            lines = title.get_text().splitlines()
            letters = max(8, int(0.95 * max(map(len, lines)) * shrinking / excess))
            title.set_text("\n".join(textwrap.fill(line, letters) for line in lines))
