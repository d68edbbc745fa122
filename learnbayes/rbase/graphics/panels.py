"""Figures with several panels."""

import math
from typing import Any

from numpy.typing import NDArray

from learnbayes.rbase.graphics.current_panel import new_figure
from learnbayes.rbase.graphics.labels import set_text
from learnbayes.rbase.graphics.options import Style, read_style


def panels(count: int, title: str, style: Style, same_scale: bool = True) -> NDArray[Any]:
    """The Axes of a new figure, three to a row, under `main` or else `title`."""
    read_style(style)
    if style.get("ax") is not None or style.get("add"):
        raise ValueError("this plot has a panel for each prior, so it takes neither ax nor add")
    columns = min(count, 3)
    rows = math.ceil(count / columns)
    figure = new_figure((max(7, 3.8 * columns), 0.9 + 3 * rows))
    set_text(figure.suptitle(""), style.get("main") or title)
    axes: NDArray[Any] = figure.subplots(rows, columns, squeeze=False).ravel()
    for spare in axes[count:]:
        spare.remove()
    for ax in axes[1:count] if same_scale else ():
        ax.sharex(axes[0])
    return axes[:count]


def shared_legend(axes: NDArray[Any]) -> None:
    """Put the first panel's legend under the figure."""
    handles, labels = axes[0].get_legend_handles_labels()
    axes[0].figure.legend(handles, labels, loc="outside lower center", ncols=3, frameon=False)
