"""R's generic functions, which do what suits the kind of their first argument."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from learnbayes._core.arguments import floats, vector
from learnbayes._core.domains import check_same_length
from learnbayes._core.results import Result
from learnbayes._core.types import Array
from learnbayes.rbase.graphics.lines import named_heights, xy


def plot(x: Any, y: Any = None, type: str | None = None, **style: Any) -> Any:
    """Draw a result, a table of counts, or y against x.

    R: ``plot``.

    Parameters
    ----------
    x : result, Series or array-like
        A result draws itself, by its own ``plot`` method. The counts from `table` are drawn as
        spikes. Without `y`, a matrix gives its first two columns, a dict its "x" and "y", and a
        vector is drawn against 1, 2, ...
    y : array-like, optional
        The heights. As in R, missing and infinite values are left out.
    type : {"p", "l", "h", "b", "o", "s", "S"}, optional
        Points (the default), a line, spikes, both points and a line, or steps.
    **style
        `main`, `xlab`, `ylab`, `xlim`, `ylim`, `col`, `lwd`, `lty`, `add`, `label` and `ax`, or the
        options of the result's method. With ``add=True`` this is R's ``points`` or ``lines``.

    Returns
    -------
    matplotlib.axes.Axes
        Or what the result's method returns, which for several panels is an array of them.

    Examples
    --------
    >>> ax = lb.plot([0, 1, 2], [0.25, 0.5, 0.25], type="h", xlab="Heads")
    >>> ax = lb.plot(lb.density([1, 2, 2, 3, 7]), main="Goals")
    >>> ax.get_title()
    'Goals'
    """
    if isinstance(x, Result) and (method := getattr(x, "plot", None)):
        return method(*([] if y is None else [y]), **style, **({"type": type} if type else {}))
    if callable(x):
        raise TypeError("x is a function; draw it with curve(x, from_, to)")
    if y is None and _is_table(x):
        labels = {"xlab": x.index.name or "Value", "ylab": x.name.capitalize(), "lwd": 2}
        return named_heights(x.index, vector(x, "x"), type or "h", **(labels | style))
    across, up, xlab, ylab = _coordinates(x, y)
    check_same_length(x=across.size, y=up.size)
    if not (np.isfinite(across) & np.isfinite(up)).any():
        raise ValueError("x and y have no finite point to draw; give at least one")
    return xy(across, up, type or "p", **({"xlab": xlab, "ylab": ylab} | style))


def _is_table(x: Any) -> bool:
    """Whether `x` comes from `table` or ``value_counts``, and is not a column of data."""
    counts = isinstance(x, pd.Series) and x.name in ("count", "proportion")
    return counts and not isinstance(x.index, pd.RangeIndex)


def _coordinates(x: Any, y: Any) -> tuple[Array, Array, Any, Any]:
    """What goes across and what goes up, and their names."""
    if y is None:
        if isinstance(x, Mapping) and "x" in x and "y" in x:
            x, y = x["x"], x["y"]
        elif isinstance(x, Result):
            raise TypeError(f"a {type(x).__name__} has no plot; plot one of {list(x)}")
        elif isinstance(x, pd.DataFrame) and x.shape[1] > 1:
            x, y = x.iloc[:, 0], x.iloc[:, 1]
        elif (values := floats(x, "x")).ndim == 2 and values.shape[1] > 1:
            x, y = values[:, 0], values[:, 1]
        else:
            x, y = pd.Series(range(1, values.size + 1), name="Index"), x
    xlab, ylab = getattr(x, "name", None) or "x", getattr(y, "name", None) or "y"
    return floats(x, "x").ravel(), floats(y, "y").ravel(), xlab, ylab
