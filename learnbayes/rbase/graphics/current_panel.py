"""R's current panel: where an overlay goes, and where the next plot does.

pyplot has a current Axes too, but it does not follow ``ax.plot``, knows nothing of a plain Figure,
and is forgotten at the end of each cell of a notebook. So the last part of this file follows what a
notebook shows, and has it show a plot as R does: the figure alone, and again after an overlay.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, cast
from weakref import WeakSet

import numpy as np

from learnbayes._core.notebook import ipython_shell

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from matplotlib.gridspec import SubplotSpec
    from matplotlib.patches import Patch


@dataclass
class Device:
    """What R keeps for a graphics window."""

    settings: dict[str, Any] = field(default_factory=dict)  # those that par has changed
    inches: tuple[float, float] | None = None
    layout: tuple[int, ...] = (1, 1)  # the rows and columns of panels on a page
    by_columns: bool = False  # whether they fill as for mfcol, and not as for mfrow
    free: list[SubplotSpec] = field(default_factory=list)  # the places left on the page
    page: Figure | None = None
    panel: Axes | None = None  # the one last drawn
    in_pyplot: bool = False  # whether its figure was one of pyplot's
    # pyplot's current Axes, and the number of things on each panel, when we last drew. A change in
    # them shows where the user has drawn with matplotlib since.
    active: Axes | Figure | None = None
    artists: dict[Axes, int] = field(default_factory=dict)


_device = Device()
# The panels that we have drawn on, known by their backgrounds, which ``ax.clear()`` replaces.
_drawn: WeakSet[Patch] = WeakSet()
# The figures that we have made or drawn on.
_ours: WeakSet[Figure] = WeakSet()
# The figures that a notebook has shown, and then closed.
_shown: WeakSet[Figure] = WeakSet()


def device() -> Device:
    """The present state. As in R, closing the figure puts an end to its settings."""
    if _device.panel is not None and _device.in_pyplot and _is_gone(_figure_of(_device.panel)):
        reset()
    return _device


def reset() -> Device:
    """Forget the current panel and the settings."""
    global _device
    _device = Device()
    return _device


@contextmanager
def own_device() -> Iterator[None]:
    """Draw as in a new window, and then go back to the user's panel and settings."""
    global _device
    users, _device = _device, Device()
    try:
        yield
    finally:
        _device = users


def current_panel() -> Axes | None:
    """The panel last drawn, by us or with matplotlib, if there is one."""
    from matplotlib.axes import Axes

    state, active = device(), _active()
    user_switched = active is not None and (active is not state.active or state.panel is None)
    if user_switched and not isinstance(active, Axes):
        return None  # the user has opened an empty figure
    panel = cast("Axes", active) if user_switched else state.panel
    if panel is None or (user_switched and not is_blank(panel)):
        return panel
    # The user may have drawn on another panel with its own methods, which pyplot does not notice.
    changed = [
        ax
        for ax, artists in _count_artists(panel, active).items()
        if ax is not panel and ax.has_data() and artists != state.artists.get(ax)
    ]
    if changed:
        return changed[-1]
    return panel if panel.figure is not None and _figure_of(panel).axes else None


def next_panel() -> Axes:
    """A blank Axes of the user's, or else the next place in ``par(mfrow)``, or a new figure."""
    from matplotlib.axes import Axes

    state, active = device(), _active()
    under = current_panel() if state.settings.pop("new", False) else None  # par(new=True)
    if under is not None and not is_blank(under):
        return under.figure.add_subplot(under.get_subplotspec() or 111, facecolor="none")
    if isinstance(active, Axes) and is_blank(active):
        return active
    empty = None if isinstance(active, Axes) else active  # a figure that the user has opened
    if empty is not None or not state.free or state.page is None or _is_gone(state.page):
        state.page = empty or new_figure(state.inches or _page_size(*state.layout))
        grid = state.page.add_gridspec(*state.layout)
        places = np.arange(grid.nrows * grid.ncols).reshape(state.layout)
        state.free = [grid[i] for i in places.ravel("F" if state.by_columns else "C").tolist()]
    return state.page.add_subplot(state.free.pop(0))


def draw_on(ax: Axes) -> None:
    """Make this the current panel, for pyplot too, and have a notebook show it again."""
    import matplotlib.pyplot as plt

    figure = _figure_of(ax)
    if figure in _shown and not _is_open(figure):
        _shown.discard(figure)
        plt.figure(FigureClass=cast("Any", lambda **_: figure))  # this reopens it in pyplot
    if _is_open(figure) and ax in figure.axes:
        plt.sca(ax)
    _drawn.add(ax.patch)
    _hide_axes_of(figure)
    _remember(ax)


def is_blank(ax: Axes) -> bool:
    """Whether nothing is plotted here, not even with ``type="n"``."""
    return ax.patch not in _drawn and not ax.has_data()


def new_figure(size: tuple[float, float] | None = None) -> Figure:
    """A figure, of this size in inches, that makes room for its titles and labels."""
    import matplotlib.pyplot as plt

    figure = plt.figure(figsize=size, layout="constrained")
    _hide_axes_of(figure)
    return figure


def _page_size(rows: int, columns: int) -> tuple[float, float] | None:
    """Where R shrinks the text of many panels, we enlarge the page."""
    if rows == columns == 1:
        return None
    return min(max(6.4, 3.8 * columns), 20), min(max(4.2, 3.0 * rows), 20)


def _remember(ax: Axes) -> None:
    """Note the current panel, and how things stand in pyplot."""
    state = device()
    state.panel, state.in_pyplot, state.active = ax, _is_open(_figure_of(ax)), _active()
    state.artists = _count_artists(ax, state.active)


def _count_artists(*places: Axes | Figure | None) -> dict[Axes, int]:
    """How much is drawn on each panel of their figures. A colour bar is not a panel."""
    panels = [ax for place in places if place and place.figure for ax in place.figure.axes]
    return {ax: len(ax.get_children()) for ax in panels if ax.get_label() != "<colorbar>"}


def _active() -> Axes | Figure | None:
    """pyplot's current Axes, or its current figure if that is empty. Neither is created."""
    import matplotlib.pyplot as plt

    if not plt.get_fignums():
        return None
    return plt.gca() if plt.gcf().axes else plt.gcf()


def _figure_of(ax: Axes) -> Figure:
    return cast("Figure", ax.figure and ax.figure.figure)  # ax.figure may be a subfigure, or None


def _is_open(figure: Figure | None) -> bool:
    """Whether pyplot holds this figure. Its number is no proof, as pyplot reuses numbers."""
    import matplotlib.pyplot as plt

    manager: Any = figure and figure.canvas.manager
    if manager is None or manager.num not in plt.get_fignums():
        return False
    if (current := plt.gcf()) is figure:
        return True
    is_same = plt.figure(manager.num) is figure
    plt.figure(current.number)
    return is_same


def _is_gone(figure: Figure) -> bool:
    """Whether the user has closed this figure. One that a notebook has closed can come back."""
    return not _is_open(figure) and figure not in _shown


def _note_shown(figure: Figure) -> None:
    """Remember a figure that a notebook is about to close, so that a later cell can draw on it."""
    if _is_open(figure):
        _shown.add(figure)
        if (ax := current_panel()) is not None and _figure_of(ax) is figure:
            _remember(ax)


def _hide_axes_of(figure: Figure) -> None:
    """Have a notebook write no ``<Axes: ...>`` under this figure when a cell ends with a plot."""
    from matplotlib.axes import Axes

    if not _ours and (formatters := _formatters()):  # once is enough
        for kind in (Axes, np.ndarray, list, tuple):
            formatters.ipython_display_formatter.for_type(kind, _show_unless_ours)
    _ours.add(figure)


def _show_unless_ours(value: Any) -> None:
    """Show nothing for one of our panels, or an array or list of them. Show the rest as usual."""
    from matplotlib.axes import Axes

    parts = value if isinstance(value, list | tuple) else np.asarray(value).flat
    if len(parts) and all(isinstance(ax, Axes) and _figure_of(ax) in _ours for ax in parts):
        return
    if not hasattr(value, "_ipython_display_"):
        raise NotImplementedError  # IPython's signal to show the value in the usual way
    value._ipython_display_()


def _formatters() -> Any:
    """IPython's rules for showing values, or None outside IPython."""
    shell = ipython_shell()
    return shell and shell.display_formatter


if _formatters():
    # As _note_shown returns None, the notebook goes on to show the figure as usual.
    _formatters().mimebundle_formatter.for_type_by_name("matplotlib.figure", "Figure", _note_shown)
