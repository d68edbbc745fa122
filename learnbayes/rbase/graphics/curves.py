"""Draw a function of one variable."""

from __future__ import annotations

from typing import TYPE_CHECKING, Unpack

import numpy as np

from learnbayes._core.arguments import count, floats, number, vector
from learnbayes._core.binding import check_function
from learnbayes._core.domains import check_size
from learnbayes._core.types import Function
from learnbayes.rbase.graphics.lines import xy
from learnbayes.rbase.graphics.options import Style
from learnbayes.rbase.graphics.style import is_log_x, x_range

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
    >>> ax = lb.curve(lambda p: lb.dbeta(p, 14, 24), xlab="p", ylab="Density")
    >>> ax = lb.curve(lambda p: lb.dbeta(p, 3, 10), add=True, lty=2)
    >>> len(ax.lines)
    2
    """
    check_function(expr, "expr")
    check_size(n := count(n, "n"), "n")
    xlim = style.get("xlim")
    low, high = (x_range(style) or (0, 1)) if xlim is None else vector(xlim, "xlim", size=2)
    low = low if from_ is None else number(from_, "from_")
    high = high if to is None else number(to, "to")
    if (logs := is_log_x(style)) and min(low, high) <= 0:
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
