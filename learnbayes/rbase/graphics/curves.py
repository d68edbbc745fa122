"""Draw a function of one variable."""

from __future__ import annotations

from typing import TYPE_CHECKING, Unpack

import numpy as np

from learnbayes._core.arguments import count, floats, number, vector
from learnbayes._core.binding import check_function
from learnbayes._core.domains import check_size
from learnbayes._core.types import Array, Function
from learnbayes.rbase.graphics.canvas import panel_added_to, widened
from learnbayes.rbase.graphics.lines import xy
from learnbayes.rbase.graphics.options import Style

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def curve(
    expr: Function,
    from_: float | None = None,
    to: float | None = None,
    n: int = 101,
    *,
    type: str = "l",
    **style: Unpack[Style],
) -> Axes:
    """Draw the graph of a function.

    R: ``curve``. R's ``curve(dbeta(x, 3, 7))`` is ``curve(lambda x: dbeta(x, 3, 7))``.

    Parameters
    ----------
    expr : callable
        It is called once, with the vector of all x. Values that are not finite leave a gap.
    from_, to : float, optional
        The range of x. By default `xlim`, or with ``add=True`` the range of the current plot, or
        else 0 to 1.
    n : int
        The number of points.
    type : str
        As in `plot`.
    **style
        The options of every plot, such as `main`, `ylim`, `col`, `lty` and `add`.

    Returns
    -------
    matplotlib.axes.Axes

    Examples
    --------
    >>> ax = curve(lambda p: dbeta(p, 14, 24), xlab="p", ylab="Density")
    >>> ax = curve(lambda p: dbeta(p, 3, 10), add=True, lty=2)
    >>> len(ax.lines)
    2
    """
    check_function(expr, "expr")
    check_size(n := count(n, "n"), "n")
    xlim = style.get("xlim")
    under = panel_added_to(style)
    low, high = _x_range(under) if xlim is None else vector(xlim, "xlim", size=2)
    logs = "x" in (style.get("log") or "") if under is None else under.get_xscale() == "log"
    low = low if from_ is None else number(from_, "from_")
    high = high if to is None else number(to, "to")
    if logs and min(low, high) <= 0:
        raise ValueError(
            f"from_ and to must be positive on a log scale, but are {low:g} and {high:g}"
        )
    x = np.geomspace(low, high, n) if logs else np.linspace(low, high, n)
    with np.errstate(all="ignore"):  # such as log(0) at an end
        y = floats(expr(x.copy()), "the value of expr").ravel()
    if y.size != n:
        raise ValueError(
            f"expr must return a value for each of the {n} values of x, but returned {y.size}; "
            "wrap a function of one number in np.vectorize"
        )
    if not np.isfinite(y).any():
        raise ValueError(f"expr is nowhere finite from {x[0]:g} to {x[-1]:g}; change from_ and to")
    labels: Style = {"xlab": "x", "ylab": "f(x)"}
    return xy(x, y, type, **(labels | style))


def _x_range(ax: Axes | None) -> Array:
    """The range across a plot, without its padding. Without a plot it is 0 to 1."""
    if ax is None:
        return np.array([0.0, 1.0])
    padding = (ax.margins() or (0, 0))[0]
    # The padded range is 1 + 2·padding times as long as the one to be found.
    ends = widened(ax.xaxis, ax.get_xlim(), -padding / (1 + 2 * padding))
    if ax.get_xscale() == "log":
        return ends
    return ends.round(13 - int(np.log10(np.abs(ends).max())))  # or 0 comes back as -1e-17
