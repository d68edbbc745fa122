"""The graphical options that every plot takes: as a user gives them, and checked, in a `Pen`."""

from __future__ import annotations

import re
import sys
import warnings
from collections.abc import Container, Iterable, Mapping, Sequence
from typing import Any, TypedDict, TypeVar

import numpy as np

from learnbayes._core.arguments import count, flag, flat, number, vector
from learnbayes._core.domains import NON_NEGATIVE, POSITIVE
from learnbayes._core.types import Axes, Vector
from learnbayes.rbase.graphics.colours import colours
from learnbayes.rbase.graphics.labels import as_list
from learnbayes.rbase.graphics.symbols import line_type, symbol

T = TypeVar("T")

_CHOICES: dict[str, tuple[object, ...]] = {
    "log": ("", "x", "y", "xy", "yx"),
    "las": (0, 1, 2, 3),
    "bty": (*"olL7cC[uU]n",),
    **dict.fromkeys(("xaxt", "yaxt"), ("s", "l", "t", "n")),
    **dict.fromkeys(("xaxs", "yaxs"), ("r", "i")),
    **dict.fromkeys(("font", "font_main", "font_sub", "font_lab", "font_axis"), (1, 2, 3, 4)),
}

# R's options that we lack, and that change only how a plot looks and not what it shows.
_COSMETIC = re.compile(
    r"adj|crt|family|fg|lab|lend|lheight|ljoin|lmitre|ps|srt|tck|tcl|vfont|[xy]gap_axis"  # any plot
    r"|(box|med|whisk|staple|out)(lty|lwd|col|pch|cex|bg|fill|wex)|notch_frac|pars"  # boxplot
    r"|axis_lty|inside|fillOddEven|method|gap|(cex|font)_labels|row1attop"  # bars, contour, pairs
    r"|(lwd|col)_ticks|[hp]adj|(gap|font)_axis"  # axis
    r"|(box|pt)_lwd|text_(font|width)|title_(col|adj|cex|font)|merge|trace"  # legend
    r"|zero_line|(cex|label)_(id|pos|caption)|off"  # plots of a density, a fit and a table
)
# R's options about margins and devices. Margins are made to fit here, so nothing is lost.
_NEEDLESS = ("mgp", "mar", "oma", "ask")

# R's fonts: plain, bold, italic, and both.
_BOLD, _ITALIC = {"fontweight": "bold"}, {"fontstyle": "italic"}
_FONTS = {1: {}, 2: _BOLD, 3: _ITALIC, 4: _BOLD | _ITALIC}

# The options that may have an entry for each point, line or bar.
_IN_TURN = ("col", "bg", "border", "lwd", "lty", "pch", "cex", "density", "angle")


class Style(TypedDict, total=False):
    """R's graphical options. None stands for the default, as NULL does in R.

    Vectors of `col`, `bg`, `pch`, `cex`, `lwd` and `lty` go to the points, bars or lines in turn.

    Attributes
    ----------
    main, sub, xlab, ylab : str
        The title, a line under the plot, and the labels of the axes. They are shown as typed,
        unless they come from `expression`.
    xlim, ylim : pair of float
        The range of each axis, to which 4% is added at each end.
    col, bg, border
        Colours: R's number or name, or anything that matplotlib takes. `bg` fills symbols 21 to 25,
        and `border` outlines bars, boxes and polygons.
    lwd : float
        The width of lines, in points.
    lty : int or str
        R's line type, such as 2 or "dashed".
    pch : int or str
        R's symbol, from 0 to 25, or a character.
    cex, font
        The size of symbols and text, as a multiple of the usual; 2 for bold text and 3 for italic.
    log : {"x", "y", "xy"}
        The axes to put on a log scale.
    las : {0, 1, 2, 3}
        2 and 3 turn the labels under the plot upright.
    xaxt, yaxt, xaxs, yaxs : str
        ``xaxt="n"`` leaves out the ticks, and ``xaxs="i"`` the 4% of room.
    xaxp, yaxp : array-like
        The first tick, the last, and the number of steps between them.
    axes, ann, frame_plot : bool
        Whether to draw the axes, the titles and the frame.
    bty : str
        The shape of the frame: "o", "l", "7", "c", "u", "]", or "n" for none.
    asp : float
        The length of a unit of y, in units of x.
    cex_main, cex_sub, cex_lab, cex_axis
        The size of the titles and of the ticks' labels. ``col_main``, ``font_main`` and so on give
        their colour and font.
    xpd : bool
        Let an overlay run outside the frame.
    density, angle : float
        Shade bars and polygons with lines: about so many to the inch, at about this angle.
    mgp, tck, tcl, lend
        Without effect, as are R's other options for fine points of appearance, such as `family`
        and `medcol`. Those that would have shown give a warning.
    add : bool
        Draw over the current panel, keeping its titles and limits. Without it a plot takes the next
        panel of ``par(mfrow)``, or else a new figure; a blank Axes that you have made comes first.
    label : str
        The entry for ``legend``.
    ax : matplotlib.axes.Axes
        Draw here, whatever is here already.
    """

    main: str | None
    sub: str | None
    xlab: str | None
    ylab: str | None
    xlim: Vector | None
    ylim: Vector | None
    col: object
    bg: object
    border: object
    lwd: Vector | None
    lty: object
    pch: object
    cex: Vector | None
    font: int | None
    log: str | None
    las: int | None
    xaxt: str | None
    yaxt: str | None
    xaxs: str | None
    yaxs: str | None
    xaxp: Vector | None
    yaxp: Vector | None
    axes: bool | None
    ann: bool | None
    frame_plot: bool | None
    bty: str | None
    asp: float | None
    cex_main: float | None
    cex_sub: float | None
    cex_lab: float | None
    cex_axis: float | None
    col_main: object
    col_sub: object
    col_lab: object
    col_axis: object
    font_main: int | None
    font_sub: int | None
    font_lab: int | None
    font_axis: int | None
    xpd: bool | None
    mgp: object
    tck: object
    tcl: object
    lend: object
    add: bool
    label: str | None
    ax: Axes | None


class FillStyle(Style, total=False):
    """The options of a plot with filled shapes, which may be shaded with lines instead."""

    density: Vector | None
    angle: Vector | None


class Pen(dict[str, Any]):
    """The checked options of a plot, under R's names. Its methods give matplotlib's keywords.

    Each option in `_IN_TURN` is a list. As in R, the lines or bars of a plot take its entries in
    turn, and start again when they run out; `turn` counts them from 0. Only the first takes the
    `label`, so that a legend shows it once.
    """

    def entry(self, option: str, turn: int, default: object) -> Any:
        """An option's entry for this turn."""
        return in_turn(self.get(option) or [default], turn)

    def taking(self, turns: Sequence[int]) -> Pen:
        """A pen that has only the entries for these turns, in this order."""
        varying = [option for option in _IN_TURN if len(self.get(option, ())) > 1]
        chosen = {option: [in_turn(self[option], turn) for turn in turns] for option in varying}
        return Pen(self, **chosen, label=self.get("label") if 0 in turns else None)

    def line(self, turn: int = 0) -> dict[str, Any]:
        """The keywords for one line."""
        return {
            "color": self.entry("col", turn, "black"),
            "linewidth": self.entry("lwd", turn, 1),
            "linestyle": self.entry("lty", turn, "-"),
            "label": None if turn else self.get("label"),
            "clip_on": not self.get("xpd"),
        }

    def lines(self) -> dict[str, Any]:
        """The keywords for a collection of lines, which take the entries in turn."""
        return {
            "colors": self.get("col") or ["black"],
            "linewidths": self.get("lwd") or [1],
            "linestyles": self.get("lty") or "solid",
        }

    def shape(self, turn: int) -> dict[str, Any]:
        """The keywords for a bar, a box or a polygon: `col` fills it and `border` outlines it."""
        keywords = self.line(turn) | {"linewidth": self.entry("lwd", turn, 0.8)}
        del keywords["color"]
        fill, density = self.entry("col", turn, "none"), self.entry("density", turn, 0)
        if not density > 0:
            return keywords | {"facecolor": fill, "edgecolor": self.entry("border", turn, "black")}
        # Lines of that colour replace the fill. matplotlib has four directions for them, and draws
        # about five lines to the inch for each time that the character is repeated.
        direction = "-/|\\"[round(self.entry("angle", turn, 45) / 45) % 4]
        hatch = direction * min(max(round(density / 5), 1), 10)
        edge = "black" if fill == "none" else fill
        return keywords | {"facecolor": "none", "edgecolor": edge, "hatch": hatch}

    def font(self, suffix: str = "", turn: int = 0) -> dict[str, Any]:
        """The keywords for text, from `cex`, `col` and `font` with a suffix such as "_main"."""
        keywords = dict(_FONTS[self.get("font" + suffix, 2 if suffix == "_main" else 1)])
        if sizes := self.get("cex" + suffix):
            keywords["fontsize"] = 10 * in_turn(sizes, turn)
        if colours := self.get("col" + suffix):
            keywords["color"] = in_turn(colours, turn)
        return keywords


def in_turn(entries: Sequence[T], turn: int) -> T:
    """The entry at this position, counting on from the start when they run out."""
    return entries[turn % len(entries)]


def read_style(style: Style) -> Pen:
    """Check the options, and return those that are not None."""
    known = {*FillStyle.__annotations__, *_NEEDLESS}
    if unknown := [key for key in style if key not in known and not _COSMETIC.fullmatch(key)]:
        raise TypeError(
            f"{unknown[0]!r} is not a plot option; the options are "
            f"{', '.join(Style.__annotations__)}. For anything else, change the Axes that is "
            "returned, with matplotlib"
        )
    pen = Pen({key: _checked(key, value) for key, value in style.items() if value is not None})
    for name in "xy":
        if name in pen.get("log", "") and min(ends := pen.get(f"{name}lim", [1])) <= 0:
            raise ValueError(f"{name}lim must be positive on a log scale, but is {ends}")
    return pen


def warn_of_ignored(options: Iterable[str], also: Container[str] = ()) -> None:
    """Warn, at the user's own line, of those of R's options that we do not draw."""
    if ignored := [name for name in options if _COSMETIC.fullmatch(name) or name in also]:
        level = 1
        while sys._getframe(level).f_globals.get("__name__", "").startswith("learnbayes.rbase"):
            level += 1
        message = f"{', '.join(ignored)}: R's option is ignored here; it changes only appearance"
        warnings.warn(message, stacklevel=level + 1)


def _checked(key: str, value: object) -> Any:
    """An option's value in the form that a `Pen` holds."""
    if key in _CHOICES:
        return one_of(value, key, _CHOICES[key])
    match key.split("_"):
        case ["col" | "bg" | "border", *_]:
            return colours(value, key)
        case ["lty"]:
            return [line_type(lty) for lty in as_list(value)]
        case ["pch"]:
            return [symbol(pch) for pch in as_list(value)]
        case ["lwd" | "cex"]:  # a missing one draws nothing
            sizes = [0.0 if size != size else size for size in flat(value, key).tolist()]
            return vector(sizes, key, NON_NEGATIVE, empty=True).tolist()
        case ["density"]:
            return flat(value, key).tolist()
        case ["angle"]:
            return vector(value, key).tolist()
        case ["cex", _]:
            return [number(value, key, POSITIVE)]
        case ["asp"]:
            return number(value, key, POSITIVE)
        case ["xlim" | "ylim"]:
            return vector(value, key, size=2).tolist()
        case ["xaxp" | "yaxp"]:
            first, last, steps = vector(value, key, size=3)
            if count(steps, f"the number of steps in {key}") > 1000:
                raise ValueError(f"{key} allows 1000 steps at most, but got {steps:g}")
            return np.linspace(first, last, round(steps) + 1).tolist()
        case ["axes" | "ann" | "add"] | ["frame", "plot"]:
            return flag(value, key)
        case ["ax"]:
            from matplotlib.axes import Axes

            if not isinstance(value, Axes):
                raise TypeError(f"ax must be one matplotlib Axes, but got a {type(value).__name__}")
    return value


def one_of(value: T, name: str, choices: tuple[object, ...] | Mapping[Any, object]) -> T:
    """`value`, if it is among the choices."""
    if len(as_list(value)) != 1 or value not in tuple(choices):
        listed = ", ".join(str(choice) or "''" for choice in choices)
        raise ValueError(f"{name} must be one of {listed}, but got {value!r}")
    return value
