"""The graphical options that every plot takes, and their checks."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypedDict, TypeVar

from learnbayes._core.arguments import count, flag, flat, number, vector
from learnbayes._core.domains import NON_NEGATIVE, POSITIVE
from learnbayes._core.types import Vector
from learnbayes.rbase.graphics.pens import Colour, LineType, colours, each, line_type
from learnbayes.rbase.graphics.plot_symbols import Symbol, symbols

if TYPE_CHECKING:
    from matplotlib.axes import Axes

T = TypeVar("T")

_CHOICES: dict[str, tuple[object, ...]] = {
    "log": ("", "x", "y", "xy", "yx"),
    "las": (0, 1, 2, 3),
    "bty": (*"olL7cC[uU]n",),
    **dict.fromkeys(("xaxt", "yaxt"), ("s", "l", "t", "n")),
    **dict.fromkeys(("xaxs", "yaxs"), ("r", "i")),
    **dict.fromkeys(("font", "font_main", "font_sub", "font_lab", "font_axis"), (1, 2, 3, 4)),
}


class Style(TypedDict, total=False):
    """R's graphical options. None stands for the default, as NULL does in R.

    Vectors of `col`, `bg`, `pch`, `cex`, `lwd` and `lty` go to the points, bars or lines in turn.

    Attributes
    ----------
    main, sub, xlab, ylab : str
        The title, a line under the plot, and the labels of the axes. They are shown as typed.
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
    mgp, tck, tcl, lend
        Accepted, and without effect.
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


@dataclass(frozen=True)
class Pen:
    """What to draw with, in matplotlib's terms. None stands for the plot's own default."""

    colours: list[Colour] | None
    widths: list[float] | None
    styles: list[LineType] | None
    label: str | None
    symbols: list[Symbol] | None = None
    sizes: list[float] | None = None
    fills: list[Colour] | None = None
    borders: list[Colour] | None = None
    clipped: bool = True

    def line(self, turn: int = 0) -> dict[str, Any]:
        """The keywords for one line. Short options start again, as in R."""
        return {
            "color": in_turn(self.colours or ["black"], turn),
            "linewidth": in_turn(self.widths or [1], turn),
            "linestyle": in_turn(self.styles or ["-"], turn),
            "label": self.label,
            "clip_on": self.clipped,
        }

    def collection(self) -> dict[str, Any]:
        """The keywords for many lines, which take the entries in turn."""
        return {
            "colors": self.colours or ["black"],
            "linewidths": self.widths or [1],
            "linestyles": self.styles or "solid",
        }

    def shape(self, turn: int, fill: Colour) -> dict[str, Any]:
        """The keywords for a bar, a box or a polygon: `col` fills it and `border` outlines it."""
        line = {key: value for key, value in self.line(turn).items() if key != "color"}
        return line | {
            "facecolor": in_turn(self.colours or [fill], turn),
            "edgecolor": in_turn(self.borders or ["black"], turn),
            "linewidth": in_turn(self.widths or [0.8], turn),
        }


def in_turn(entries: Sequence[T], turn: int) -> T:
    """The entry whose turn it is, when they are recycled."""
    return entries[turn % len(entries)]


def read_style(style: Style) -> tuple[Pen, dict[str, Any]]:
    """Check the options. Return the pen, and all that were given, as plain values."""
    if unknown := [key for key in style if key not in Style.__annotations__]:
        raise TypeError(
            f"{unknown[0]!r} is not a plot option; the options are "
            f"{', '.join(Style.__annotations__)}. For anything else, change the Axes that is "
            "returned, with matplotlib"
        )
    given = {key: _checked(key, value) for key, value in style.items() if value is not None}
    for name in "xy":
        if name in given.get("log", "") and min(given.get(f"{name}lim", [1])) <= 0:
            raise ValueError(
                f"{name}lim must be positive on a log scale, but is {given[name + 'lim']}"
            )
    pen = Pen(
        colours=given.get("col"),
        widths=given.get("lwd"),
        styles=given.get("lty"),
        label=given.get("label"),
        symbols=given.get("pch"),
        sizes=given.get("cex"),
        fills=given.get("bg"),
        borders=given.get("border"),
        clipped=not given.get("xpd"),
    )
    return pen, given


def _checked(key: str, value: object) -> Any:
    if key in _CHOICES:
        return one_of(value, key, _CHOICES[key])
    match key.split("_"):
        case ["col" | "bg" | "border", *_]:
            return colours(value, key)
        case ["lty"]:
            return [line_type(lty) for lty in each(value)]
        case ["pch"]:
            return symbols(value)
        case ["lwd" | "cex"]:  # a missing one draws nothing
            sizes = [0.0 if size != size else size for size in flat(value, key).tolist()]
            return vector(sizes, key, NON_NEGATIVE, empty=True).tolist()
        case ["cex", _] | ["asp"]:
            return number(value, key, POSITIVE)
        case ["xlim" | "ylim"]:
            return vector(value, key, size=2).tolist()
        case ["xaxp" | "yaxp"]:
            first, last, steps = vector(value, key, size=3)
            if count(steps, f"the number of steps in {key}") > 1000:
                raise ValueError(f"{key} allows 1000 steps at most, but got {steps:g}")
            return first, last, round(steps) + 1
        case ["axes" | "ann" | "add"] | ["frame", "plot"]:
            return flag(value, key)
        case ["ax"]:
            from matplotlib.axes import Axes

            if not isinstance(value, Axes):
                raise TypeError(f"ax must be one matplotlib Axes, but got a {type(value).__name__}")
    return value


def one_of(value: T, name: str, choices: tuple[object, ...] | Mapping[Any, object]) -> T:
    """`value`, if it is among the choices."""
    if len(each(value)) != 1 or value not in tuple(choices):
        listed = ", ".join(str(choice) or "''" for choice in choices)
        raise ValueError(f"{name} must be one of {listed}, but got {value!r}")
    return value
