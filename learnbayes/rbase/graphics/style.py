"""Where every plot starts: from its options to a panel and a pen."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, cast

import numpy as np

from learnbayes.rbase.graphics.current_panel import (
    current_panel,
    device,
    draw_on,
    is_blank,
    next_panel,
)
from learnbayes.rbase.graphics.framing import set_axes, set_titles, start_axes, widened
from learnbayes.rbase.graphics.options import Pen, Style, one_of, read_style

if TYPE_CHECKING:
    from matplotlib.axes import Axes

__all__ = [
    "Style",
    "canvas",
    "is_log_x",
    "legend_place",
    "overlay",
    "with_par",
    "x_range",
]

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


def canvas(style: Style) -> tuple[Axes, Pen]:
    """The titled and labelled panel for a plot, and the pen. Bad options leave no figure behind."""
    pen, given = with_par(style)
    ax = given.get("ax") or (current_panel() if given.get("add") else None) or next_panel()
    if given.get("add") and not is_blank(ax):
        return overlay(style | {"ax": ax})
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
    pen, given = with_par(style)
    ax = given.get("ax") or current_panel()
    if ax is None:
        raise ValueError("there is no plot to draw over; call plot first, or give ax")
    free = ax.get_autoscalex_on() or ax.get_autoscaley_on()
    if free and np.isfinite(ax.dataLim.get_points()).all():
        ax.set(xlim=ax.get_xlim(), ylim=ax.get_ylim())
    draw_on(ax)
    return ax, pen


def with_par(style: Style) -> tuple[Pen, dict[str, Any]]:
    """The pen and the checked options, with what `par` has set in the place of those not given."""
    settings = device().settings
    # To par, bg is the colour of the page.
    shared = {k: v for k, v in settings.items() if k in Style.__annotations__ and k != "bg"}
    given = {k: v for k, v in style.items() if v is not None or k not in shared}
    return read_style(cast(Style, shared | given))


def x_range(style: Style) -> tuple[float, float] | None:
    """The range across, without its margins, of the plot that `style` adds to, if there is one."""
    if (ax := _added_to(style)) is None:
        return None
    room = (ax.margins() or (0, 0))[0]
    ends = widened(ax.xaxis, ax.get_xlim(), -room / (1 + 2 * room))
    if ax.get_xscale() == "linear":  # or an end at 0 comes back as -1e-17
        ends = ends.round(13 - int(np.log10(np.abs(ends).max())))
    return ends.item(0), ends.item(1)


def is_log_x(style: Style) -> bool:
    """Whether x will be on a log scale."""
    ax = _added_to(style)
    return "x" in (style.get("log") or "") if ax is None else ax.get_xscale() == "log"


def _added_to(style: Style) -> Axes | None:
    given = read_style(style)[1]
    ax = (given.get("ax") or current_panel()) if given.get("add") else None
    return None if ax is None or is_blank(ax) else ax


def legend_place(where: str, name: str = "where") -> Any:
    """matplotlib's name for one of R's places for a legend."""
    return _LEGEND_PLACES[one_of(where, name, _LEGEND_PLACES)]
