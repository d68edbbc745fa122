"""R's generic functions, which do what suits the kind of their first argument."""

from __future__ import annotations

import inspect
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Unpack, cast

import numpy as np
import pandas as pd

from learnbayes._core.arguments import flat
from learnbayes._core.labels import without_row_numbers
from learnbayes.rbase.graphics.bars import barplot
from learnbayes.rbase.graphics.boxes import boxplot
from learnbayes.rbase.graphics.coordinates import (
    as_factor,
    coordinates,
    formula_sides,
    is_counts,
    is_factor,
)
from learnbayes.rbase.graphics.curves import curve
from learnbayes.rbase.graphics.lines import TYPES, named_heights, xy
from learnbayes.rbase.graphics.many_columns import pairs
from learnbayes.rbase.graphics.options import Style, one_of
from learnbayes.rbase.graphics.style import overlay

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def plot(x: Any, y: Any = None, type: Any = None, *, data: object = None, **style: Any) -> Any:
    """Draw y against x, a result, a table of counts or a function.

    R: ``plot``.

    Parameters
    ----------
    x : array-like, result, callable or str
        Without `y`, a matrix gives its first two columns, a dict or a result its "x" and "y", and a
        vector is drawn against 1, 2, ... Other results draw themselves. The counts from `table` are
        drawn as spikes, and a DataFrame of three or more columns by `pairs`. A factor gives a
        `barplot`, or with `y` a `boxplot`. ``plot(f, from_, to)`` is `curve`. A formula is "y ~ x".
    y : array-like, optional
        The heights. As in R, missing and infinite values are left out.
    type : {"p", "l", "h", "b", "o", "s", "S", "n"}, optional
        Points (the default), a line, spikes, both points and a line, steps, or only the axes.
    data : DataFrame or dict, optional
        The variables of a formula.
    **style
        The options of every plot, such as `main`, `xlim`, `col` and `pch`, or those of the result's
        method.

    Returns
    -------
    matplotlib.axes.Axes
        Or, for several panels, an array of them.

    Examples
    --------
    >>> ax = lb.plot([0, 1, 2], [0.25, 0.5, 0.25], type="h", xlab="Heads")
    >>> ax = lb.plot(lb.density([1, 2, 2, 3, 7]), main="Goals")
    >>> ax.get_title()
    'Goals'
    """
    only_points = isinstance(x, Mapping) and x.keys() == {"x", "y"}
    pair = isinstance(x, np.ndarray) and np.ndim(y) > 0  # two columns of a chain
    if _draws_itself(x) and not (only_points or pair):
        return x.plot(*([] if y is None else [y]), **style, **({"type": type} if type else {}))
    if callable(x):
        ends = [end for end in (y, type) if end is not None and not isinstance(end, str)]
        return curve(x, *ends, type=type if isinstance(type, str) else "l", **style)
    if isinstance(x, str):
        y, x = formula_sides(x, y if data is None else data)
    if y is None and isinstance(x, pd.DataFrame):
        x = without_row_numbers(x, "x")
        if x.shape[1] > 2:
            return pairs(x, **style)
        if x.shape[1] == 2:
            x, y = x.iloc[:, 0], x.iloc[:, 1]
    if is_factor(x) and y is None:
        return barplot(as_factor(x).value_counts(), **style)
    if is_factor(x):
        return boxplot(y, by=x, **style)
    if y is None and is_counts(x):
        labels = {"xlab": x.index.name or "Value", "ylab": x.name.capitalize(), "lwd": 2}
        return named_heights(x.index, flat(x, "x"), type or "h", **(labels | style))
    across, up, xlab, ylab = coordinates(x, y)
    limited = style.get("xlim") is not None and style.get("ylim") is not None
    if not (limited or (np.isfinite(across) & np.isfinite(up)).any()):
        raise ValueError("x and y have no finite point to draw; give one, or xlim and ylim")
    for name, values in (("x", across), ("y", up)):
        if name in str(style.get("log") or "") and values.size and not (values > 0).any():
            raise ValueError(f"{name} has no positive value to draw on a log scale; drop log")
    return xy(across, up, type or "p", **(Style(xlab=xlab, ylab=ylab) | cast(Style, style)))


def points(x: object, y: object = None, type: str | None = None, **style: Unpack[Style]) -> Axes:
    """Draw points over the current plot.

    R: ``points``.

    Parameters
    ----------
    x, y, type
        As in `plot`: x and y, a matrix of two columns, a table of counts, a function, or a result
        with `x` and `y`.
    **style
        `col`, `pch`, `cex`, `bg`, `lwd` and `ax`. Vectors go to the points in turn.

    Returns
    -------
    matplotlib.axes.Axes

    Examples
    --------
    >>> ax = lb.curve(lb.dnorm, -3, 3)
    >>> lb.points([-1, 1], lb.dnorm([-1, 1]), pch=19, col=["red", "blue"]) is ax
    True
    """
    return _add(x, y, type or ("h" if y is None and is_counts(x) else "p"), style)


def lines(x: object, y: object = None, type: str | None = None, **style: Unpack[Style]) -> Axes:
    """Join points with a line, over the current plot.

    R: ``lines``.

    Parameters
    ----------
    x, y, type
        As in `points`. A missing value leaves a gap.
    **style
        `col`, `lwd`, `lty` and `ax`.

    Returns
    -------
    matplotlib.axes.Axes

    Examples
    --------
    >>> goals = [1, 2, 2, 3, 7]
    >>> ax = lb.hist(goals, freq=False)
    >>> lb.lines(lb.density(goals), lwd=2) is ax
    True
    """
    return _add(x, y, type or ("h" if y is None and is_counts(x) else "l"), style)


def _add(x: Any, y: object, type: str, style: Style) -> Axes:
    one_of(type, "type", TYPES)
    over = style | {"ax": overlay(style)[0], "add": True}
    if callable(x):
        return curve(x, type=type, **over)
    if y is None and is_counts(x):
        return named_heights(x.index, flat(x, "x"), type, **(Style(lwd=2) | over))
    if _draws_itself(x) and hasattr(x, "breaks"):  # a histogram
        ax: Axes = x.plot(**over)
        return ax
    across, up, _, _ = coordinates(x, y)
    return xy(across, up, type, **over)


def _draws_itself(x: object) -> bool:
    """Whether `x` has a method ``plot``. That of pandas, which is no plain method, is not meant."""
    return inspect.ismethod(getattr(x, "plot", None))
