"""The graphical options that every plot takes, and the Axes that it draws on."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypedDict

from learnbayes._core.arguments import vector
from learnbayes._core.domains import NON_NEGATIVE
from learnbayes._core.types import Vector
from learnbayes.rbase.graphics.pens import colours, each, line_type

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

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


class Style(TypedDict, total=False):
    """R's graphical options. None stands for the default, as NULL does in R.

    Attributes
    ----------
    main, xlab, ylab : str
        The title and the labels of the axes.
    xlim, ylim : pair of float
        The ends of the axes.
    col
        A colour: R's number or name, or anything that matplotlib takes. Bars, spikes, points and
        contours also take a vector of them.
    lwd : float
        The width of lines, in points.
    lty : int or str
        R's line type, such as 2 or "dashed".
    add : bool
        Draw over the current plot, keeping its title and labels. Without it a plot takes the
        current Axes if that is still blank, and otherwise opens a new figure.
    label : str
        The entry for matplotlib's ``legend``.
    ax : matplotlib.axes.Axes
        Draw here, whatever is here already.
    """

    main: str | None
    xlab: str | None
    ylab: str | None
    xlim: Vector | None
    ylim: Vector | None
    col: Any
    lwd: Vector | None
    lty: Any
    add: bool
    label: str | None
    ax: Axes | None


@dataclass(frozen=True)
class Pen:
    """Colours, line widths and line styles for matplotlib. None leaves its default."""

    colours: list[Any] | None
    widths: list[float] | None
    styles: list[Any] | None
    label: str | None

    def line(self, turn: int = 0) -> dict[str, Any]:
        """The keywords for one line. Short options start again, as in R."""
        parts = {"color": self.colours, "linewidth": self.widths, "linestyle": self.styles}
        chosen = {key: part[turn % len(part)] for key, part in parts.items() if part}
        return chosen | {"label": self.label}

    def collection(self) -> dict[str, Any]:
        """The keywords for many lines, which take the entries in turn."""
        return {
            "colors": self.colours or "C0",
            "linewidths": self.widths,
            "linestyles": self.styles or "solid",
        }


def canvas(style: Style) -> tuple[Axes, Pen]:
    """The titled and labelled Axes to draw on, and the pen. Bad options leave no figure behind."""
    pen, settings = read_style(style)
    ax = _axes_for(style)
    if not (style.get("add") and ax.has_data()):
        ax.set(**settings)
        ax.title.set_wrap(True)
    return ax, pen


def read_style(style: Style) -> tuple[Pen, dict[str, Any]]:
    """Check the options, and part them into the pen and the settings of the Axes."""
    given: dict[str, Any] = {key: value for key, value in style.items() if value is not None}
    if unknown := [key for key in style if key not in Style.__annotations__]:
        raise TypeError(
            f"{unknown[0]!r} is not a plot option; the options are "
            f"{', '.join(Style.__annotations__)}. For anything else, change the Axes that is "
            "returned, with matplotlib"
        )
    pen = Pen(
        colours(given["col"]) if "col" in given else None,
        vector(given["lwd"], "lwd", NON_NEGATIVE).tolist() if "lwd" in given else None,
        [line_type(lty) for lty in each(given["lty"])] if "lty" in given else None,
        given.get("label"),
    )
    limits = {key: vector(given[key], key, size=2) for key in ("xlim", "ylim") if key in given}
    texts = {"title": given.get("main"), "xlabel": given.get("xlab"), "ylabel": given.get("ylab")}
    return pen, limits | {key: text for key, text in texts.items() if text is not None}


def x_range(style: Style) -> tuple[float, float] | None:
    """The range across, without its margins, of the plot that `style` adds to, if there is one."""
    ax = _current(style)
    if not (style.get("add") and ax is not None and ax.has_data()):
        return None
    low, high = ax.dataLim.intervalx if ax.get_autoscalex_on() else ax.get_xlim()
    return float(low), float(high)


def _axes_for(style: Style) -> Axes:
    """`ax`, or else the current Axes. Where R would erase a plot, we open a new figure."""
    ax = _current(style)
    if ax is not None and (ax is style.get("ax") or style.get("add") or not ax.has_data()):
        return ax
    return new_figure().add_subplot()


def _current(style: Style) -> Axes | None:
    import matplotlib.pyplot as plt
    from matplotlib.axes import Axes

    ax = style.get("ax")
    if ax is None:
        return plt.gca() if plt.get_fignums() else None
    if not isinstance(ax, Axes):
        raise TypeError(f"ax must be one matplotlib Axes, but got a {type(ax).__name__}")
    return ax


def new_figure(size: tuple[float, float] | None = None) -> Figure:
    """A figure, of this size in inches, that makes room for its titles and labels."""
    import matplotlib.pyplot as plt

    return plt.figure(figsize=size, layout="constrained")


def legend_place(where: str) -> Any:
    """matplotlib's name for one of R's places for a legend."""
    if where not in _LEGEND_PLACES:
        raise ValueError(f"where must be one of {', '.join(_LEGEND_PLACES)}, but got {where!r}")
    return _LEGEND_PLACES[where]
