"""R's generic functions, which do what suits the kind of their first argument."""

from __future__ import annotations

import inspect
from collections.abc import Mapping
from typing import Any, Unpack

import numpy as np

from learnbayes import lazy_pandas as pd
from learnbayes._core.labels import without_row_numbers
from learnbayes._core.types import Axes
from learnbayes.rbase.expressions.callers import callers_variables
from learnbayes.rbase.graphics.bars import barplot, mosaicplot
from learnbayes.rbase.graphics.boxes import boxplot
from learnbayes.rbase.graphics.canvas import current_plot, one_or_array
from learnbayes.rbase.graphics.coordinates import (
    as_table,
    coordinates,
    is_factor,
    name_of,
    x_and_y,
)
from learnbayes.rbase.graphics.fit_plots import plot_fit
from learnbayes.rbase.graphics.formulas import FormulaStyle, formula_points, read_formula
from learnbayes.rbase.graphics.lines import curve, plot_counts, plot_type, xy
from learnbayes.rbase.graphics.matrix_plots import pairs
from learnbayes.rbase.graphics.options import Style
from learnbayes.rbase.models.fits import GlmFit, LmFit
from learnbayes.rbase.vectors.collation import as_categorical

_NO_SPINE_PLOT = "y is a factor, for which R draws a spine plot; try plot(table(x, y)) instead"


def plot(
    x: Any = None,
    y: Any = None,
    type: Any = None,
    *,
    data: object = None,
    subset: object = None,
    **style: Any,
) -> Any:
    """Draw y against x, a result, a table of counts, a function or a fitted model.

    R: ``plot``.

    Parameters
    ----------
    x : array-like, result, callable or str
        What is drawn without `y` depends on the kind of `x`:

        - a vector: its values against 1, 2, ...
        - a matrix: its second column against its first; a dict: its "y" against its "x".
        - a DataFrame of three or more columns: `pairs`.
        - a one-way `table`: spikes; a two-way table: `mosaicplot`.
        - a factor: a `barplot` of its counts, or with `y`, a `boxplot`.
        - a function: ``plot(f, from_, to)`` is `curve`.
        - a formula, such as "log(y) ~ a + b": the left side against each variable on the right.
        - the fit of `lm` or `glm`: R's plots of the residuals. ``which=`` chooses among numbers 1
          to 5, ``id_n=`` is the number of cases to label, and ``add_smooth=False`` omits the curve.
        - any other result: its own ``plot()``.
    y : array-like, optional
        The heights. As in R, missing and infinite values are left out.
    type : {"p", "l", "h", "b", "o", "s", "S", "n"}, optional
        Points (the default), a line, spikes, both points and a line, steps, or only the axes.
    data : DataFrame or dict, optional
        The variables of a formula. Those not there are looked for among your own.
    subset : array-like of bool or str, optional
        The rows to use for a formula, or a condition such as "age > 20".
    **style
        The options of every plot, such as `main`, `xlim`, `col` and `pch`, or those of the result's
        method.

    Returns
    -------
    matplotlib.axes.Axes
        Or, for several panels, an array of them.

    Examples
    --------
    >>> ax = plot([0, 1, 2], [0.25, 0.5, 0.25], type="h", xlab="Heads")
    >>> ax = plot(density([1, 2, 2, 3, 7]), main="Goals")
    >>> ax.get_title()
    'Goals'
    """
    if isinstance(x, LmFit | GlmFit):
        return one_or_array(plot_fit(x, **style) if y is None else plot_fit(x, y, **style))
    if isinstance(x, str):
        data = y if data is None else data
        y, xs, style = read_formula(x, data, style | {"subset": subset}, callers_variables())
        return _plot_formula(y, xs, type, style)
    if data is not None or subset is not None:
        raise TypeError('data and subset go with a formula, as in plot("y ~ x", data=d)')
    only_points = isinstance(x, Mapping) and x.keys() == {"x", "y"}  # as from simcontour
    two_vectors = isinstance(x, np.ndarray) and np.ndim(y) > 0  # such as two columns of a chain
    if _has_plot_method(x) and not (only_points or two_vectors):
        return x.plot(*([] if y is None else [y]), **style, **({"type": type} if type else {}))
    if callable(x):
        ends = [end for end in (y, type) if end is not None and not isinstance(end, str)]
        return curve(x, *ends, type=type if isinstance(type, str) else "l", **style)
    if y is None and (table := as_table(x)) is not None:
        if table.ndim > 1:
            return mosaicplot(table, **style)
        ylab = "Count" if (np.asarray(table) % 1 == 0).all() else "Proportion"
        labels: dict[str, Any] = {"xlab": "".join(table.titles or ()) or "Value", "ylab": ylab}
        return plot_counts(table, type or "h", **(labels | style))
    if y is None and isinstance(x, pd.DataFrame):
        return _plot_data_frame(without_row_numbers(x, "x"), type, style)
    if is_factor(x):
        return _plot_factor(x, y, style)
    return _plot_points(x, y, type or "p", style)


def _plot_formula(y: object, xs: list[Any], type: str | None, style: dict[str, Any]) -> Any:
    """Draw the left side of a formula against each variable on its right."""
    if y is None:
        return plot(pd.concat(xs, axis=1) if len(xs) > 1 else xs[0], None, type, **style)
    if is_factor(y) and xs:
        raise ValueError(_NO_SPINE_PLOT)
    return one_or_array([plot(x, y, type, **style) for x in xs] or [plot(y, None, type, **style)])


def _plot_data_frame(table: pd.DataFrame, type: str | None, style: dict[str, Any]) -> Any:
    """Draw one column alone, the second of two against the first, or all the pairs."""
    if table.shape[1] > 2:
        return pairs(table, type=type or "p", **style)
    x, *y = (column for _, column in table.items())
    if y and is_factor(y[0]) and not is_factor(x):  # its groups are drawn at 1, 2, ...
        y = [pd.Series(as_categorical(y[0]), name=y[0].name)]
    if y or is_factor(x):
        return plot(x, y[0] if y else None, type, **style)
    strip_chart = {"pch": 0, "yaxt": "n", "ylab": ""}  # R puts the values along a line
    return _plot_points(x, np.ones(len(x)), "p", strip_chart | style)


def _plot_factor(x: object, y: object, style: dict[str, Any]) -> Any:
    """Draw a bar for the count of each group, or a box for the values of y in it."""
    if y is None:
        return barplot(as_categorical(x).value_counts(), **style)
    if is_factor(y):
        raise ValueError(_NO_SPINE_PLOT)
    labels: dict[str, Any] = {"xlab": name_of(x) or "x", "ylab": name_of(y) or "y"}
    return boxplot(y, by=x, **(labels | style))


def _plot_points(x: object, y: object, type: str, style: dict[str, Any]) -> Axes:
    """Draw y against x. An axis without limits needs at least one point that can be shown."""
    x, y, xlab, ylab = x_and_y(x, y)
    across, up = coordinates(x, y)
    for name, values in (("x", across), ("y", up)):
        if style.get(f"{name}lim") is not None:
            continue
        if not np.isfinite(values).any():
            raise ValueError(f"{name} has no finite point to draw; give one, or {name}lim")
        if name in str(style.get("log") or "") and not (values > 0).any():
            raise ValueError(f"{name} has no positive value to draw on a log scale; drop log")
    labels: dict[str, Any] = {"xlab": name_of(x) or xlab, "ylab": name_of(y) or ylab}
    return xy(across, up, type, **(labels | style))


def points(
    x: object, y: object = None, type: str | None = None, **style: Unpack[FormulaStyle]
) -> Axes:
    """Draw points over the current plot.

    R: ``points``.

    Parameters
    ----------
    x, y, type
        As in `plot`: x and y, a matrix of two columns, a table of counts, a function, a result
        with `x` and `y`, or a formula, with its ``data=`` and ``subset=``.
    **style
        `col`, `pch`, `cex`, `bg`, `lwd` and `ax`. Vectors go to the points in turn.

    Returns
    -------
    matplotlib.axes.Axes

    Examples
    --------
    >>> ax = curve(dnorm, -3, 3)
    >>> points([-1, 1], dnorm([-1, 1]), pch=19, col=["red", "blue"]) is ax
    True
    """
    if isinstance(x, str):
        x, y, style = formula_points(x, y, style, callers_variables())
    return _add(x, y, type, "p", style)


def lines(
    x: object, y: object = None, type: str | None = None, **style: Unpack[FormulaStyle]
) -> Axes:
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
    >>> ax = hist(goals, freq=False)
    >>> lines(density(goals), lwd=2) is ax
    True
    """
    if isinstance(x, str):
        x, y, style = formula_points(x, y, style, callers_variables())
    return _add(x, y, type, "l", style)


def _add(x: Any, y: object, type: str | None, default_type: str, style: Style) -> Axes:
    """Draw over the current plot, for `points` and `lines`."""
    table = as_table(x) if y is None else None
    type = plot_type(type or (default_type if table is None else "h"))
    style = style | {"ax": current_plot(style), "add": True}
    if callable(x):
        return curve(x, type=type, **style)
    if table is not None:
        if table.ndim > 1:
            raise ValueError("only a one-way table can be drawn over a plot; take one row of it")
        return plot_counts(table, type, **style)
    if _has_plot_method(x) and hasattr(x, "breaks"):  # a histogram
        ax: Axes = x.plot(**style)
        return ax
    return xy(*coordinates(x, y), type, **style)


def _has_plot_method(x: object) -> bool:
    """Whether `x` is a result that draws itself. pandas' ``plot`` is an accessor, not a method."""
    return inspect.ismethod(getattr(x, "plot", None))
