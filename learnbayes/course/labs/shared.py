"""What the two labs share: checking the data, intervals, and a figure with a panel per prior."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from learnbayes import lazy_pandas as pd
from learnbayes._core.arguments import count
from learnbayes._core.results import Result, result
from learnbayes._core.types import Numbers
from learnbayes.rbase.distributions.beta import qbeta
from learnbayes.rbase.graphics.current_panel import new_figure
from learnbayes.rbase.graphics.labels import set_text
from learnbayes.rbase.graphics.options import Style, read_style
from learnbayes.rbase.graphics.ticks import pretty


@result
class Lab(Result):
    """A row of results for each prior, from y successes in n trials."""

    table: pd.DataFrame
    y: int
    n: int

    def __repr__(self) -> str:
        return f"{self._heading()}\n{self.table.round(4).to_string(index=False)}"

    def _heading(self) -> str:
        return f"y = {self.y} of n = {self.n}"

    def _limits(self, tail: float) -> tuple[float, float]:
        """Round limits for p that cut at most `tail` off the likelihood and each posterior."""
        a = np.append(self.table["a"], 1) + self.y
        b = np.append(self.table["b"], 1) + (self.n - self.y)
        lower, upper = central_interval(a, b, tail)
        ticks = pretty(np.min(lower), np.max(upper), 5)
        return max(0.0, ticks[0]), min(1.0, ticks[-1])


def successes_and_trials(y: int, n: int) -> tuple[int, int]:
    """Check that y and n are counts, and that y is at most n."""
    y, n = count(y, "y", minimum=0), count(n, "n", minimum=0)
    if y > n:
        raise ValueError(f"y counts successes, so must be at most n = {n}, but got {y}")
    return y, n


def central_interval(a: Numbers, b: Numbers, tail: float = 0.025) -> tuple[Numbers, Numbers]:
    """The points that cut `tail` off each end of beta(a, b)."""
    return qbeta(tail, a, b), qbeta(tail, a, b, lower_tail=False)


def panels(count: int, title: str, style: Style, same_scale: bool = True) -> NDArray[Any]:
    """The Axes of a new figure, three to a row. `main` in the style replaces `title`."""
    read_style(style)  # refuses a bad option before a figure is opened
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
