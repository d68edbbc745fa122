"""Have a Jupyter notebook show a plot as R does: the figure alone, and again after an overlay."""

from __future__ import annotations

import functools
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Any
from weakref import WeakSet

import numpy as np

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_our_figures: WeakSet[Figure] = WeakSet()


class Invisible(dict[str, Any]):
    """A dict that a notebook does not show at the end of a cell, like R's ``invisible``."""

    def _ipython_display_(self) -> None:
        pass


def hide_axes_of(figure: Figure) -> None:
    """Have a notebook write no ``<Axes: ...>`` under this figure when a cell ends with a plot."""
    _our_figures.add(figure)
    _register_hiding()


def when_figure_is_shown(callback: Callable[[Figure], None]) -> None:
    """Have a notebook call this with each figure that it shows."""
    if formatters := _formatters():
        # As the callback returns None, the notebook goes on to show the figure as usual.
        formatters.mimebundle_formatter.for_type_by_name("matplotlib.figure", "Figure", callback)


def _formatters() -> Any:
    """IPython's rules for showing values, or None outside IPython."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    return shell and shell.display_formatter


@functools.cache
def _register_hiding() -> None:
    from matplotlib.axes import Axes

    def is_ours(ax: object) -> bool:
        return isinstance(ax, Axes) and bool(ax.figure) and ax.figure.figure in _our_figures

    def show_nothing(value: Any) -> None:
        parts = value if isinstance(value, list | tuple) else np.asarray(value).flat
        if len(parts) and all(map(is_ours, parts)):
            return
        if not hasattr(value, "_ipython_display_"):
            raise NotImplementedError  # IPython's signal to show the value in the usual way
        value._ipython_display_()

    if formatters := _formatters():
        for kind in (Axes, np.ndarray, list, tuple):
            formatters.ipython_display_formatter.for_type(kind, show_nothing)
