"""Plots of all the columns of a matrix."""

from __future__ import annotations

import itertools
from typing import Any, Unpack

import numpy as np
from numpy.typing import NDArray

from learnbayes import lazy_pandas as pd
from learnbayes._core.arguments import matrix
from learnbayes._core.domains import check_same_length
from learnbayes._core.labels import without_row_numbers
from learnbayes._core.types import Axes, Matrix, Vector
from learnbayes.rbase.expressions.callers import callers_variables
from learnbayes.rbase.graphics.canvas import canvas, current_plot, set_axes, with_par
from learnbayes.rbase.graphics.coordinates import is_factor, row_and_column_labels
from learnbayes.rbase.graphics.current_panel import device, draw_on, new_figure
from learnbayes.rbase.graphics.formulas import read_formula
from learnbayes.rbase.graphics.labels import set_text, texts
from learnbayes.rbase.graphics.lines import draw, plot_type
from learnbayes.rbase.graphics.options import Pen, Style, in_turn, warn_of_ignored
from learnbayes.rbase.vectors.collation import as_categorical
from learnbayes.rbase.vectors.reading import level_numbers

_MOST_PAIRED = 20


def matplot(
    x: Vector | Matrix, y: Vector | Matrix | None = None, type: object = "p", **style: Unpack[Style]
) -> Axes:
    """Draw each column of y against x, or against its own column of x.

    R: ``matplot``.

    Parameters
    ----------
    x, y : vector or matrix
        They have the same number of rows. A single matrix is drawn against 1, 2, ...
    type : str or list of str
        As in `plot`, for each column in turn.
    **style
        The options of every plot. `col`, `lty`, `lwd`, `pch` and `cex` go to the columns in turn.
        By default the colours are 1 to 6, the line types 1 to 5, and the symbols 1, 2, ....

    Returns
    -------
    matplotlib.axes.Axes

    Examples
    --------
    >>> p = seq(0, 1, 0.01)
    >>> ax = matplot(p, cbind(dbeta(p, 2, 5), dbeta(p, 9, 9)), type="l")
    >>> len(ax.lines)
    2
    """
    up = matrix(x if y is None else y, "y", None)
    across = np.arange(1.0, len(up) + 1)[:, None] if y is None else matrix(x, "x", None)
    if len(across) != len(up):
        raise ValueError(
            f"x has {len(across)} rows and y has {len(up)}, but they need the same number of rows; "
            "transpose the one whose curves are in its rows"
        )
    types = [plot_type(kind) for kind in (type if isinstance(type, str) else texts(type)) or [""]]
    digits = list("1234567890abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ")
    defaults: Style = {"col": range(1, 7), "lty": range(1, 6), "pch": digits}
    if isinstance(pch := style.get("pch"), str):
        style["pch"] = list(pch)
    ax, pen = canvas(defaults | style)
    for j in range(max(across.shape[1], up.shape[1])):
        columns = across[:, j % across.shape[1]], up[:, j % up.shape[1]]
        draw(ax, pen.taking([j]), *columns, in_turn(types, j))
    return ax


def matlines(
    x: Vector | Matrix, y: Vector | Matrix | None = None, type: object = "l", **style: Unpack[Style]
) -> Axes:
    """Draw a line for each column of y, over the current plot.

    R: ``matlines``. The arguments are those of `matplot`.

    Examples
    --------
    >>> ax = plot([1, 2, 3], [2, 4, 5], ylim=[0, 7])
    >>> matlines([1, 2, 3], cbind([1, 3, 4], [3, 5, 6]), col="grey") is ax
    True
    """
    return matplot(x, y, type, **(style | {"ax": current_plot(style), "add": True}))


def matpoints(
    x: Vector | Matrix, y: Vector | Matrix | None = None, type: object = "p", **style: Unpack[Style]
) -> Axes:
    """Draw points for each column of y, over the current plot.

    R: ``matpoints``. The arguments are those of `matplot`.

    Examples
    --------
    >>> ax = plot([1, 2, 3], [2, 4, 5], ylim=[0, 7])
    >>> matpoints([1, 2, 3], cbind([1, 3, 4], [3, 5, 6]), col="grey") is ax
    True
    """
    return matplot(x, y, type, **(style | {"ax": current_plot(style), "add": True}))


def pairs(
    x: Matrix | str,
    labels: object = None,
    *,
    data: object = None,
    subset: object = None,
    type: str = "p",
    **style: Unpack[Style],
) -> NDArray[Any]:
    """Draw each column against each other, in a new figure.

    R: ``pairs``.

    Parameters
    ----------
    x : DataFrame, matrix or str
        Two or more variables, or a formula such as "~ a + log(b)". The groups of a column of text
        are drawn at 1, 2, ...
    labels : array-like of str, optional
        Other names for the variables.
    data, subset, type
        As in `plot`.
    **style
        `main`, `col`, `pch`, `cex` and `bg`.

    Returns
    -------
    ndarray of matplotlib.axes.Axes
        The panel in row i and column j has variable i up and variable j across.

    Examples
    --------
    >>> pairs(data("birdextinct")[["time", "nesting", "size"]]).shape
    (3, 3)
    """
    if isinstance(x, str):
        if isinstance(labels, pd.DataFrame):  # after a formula, R takes the data second
            data, labels = labels, None
        y, xs, style = read_formula(x, data, dict(style, subset=subset), callers_variables())
        x = pd.concat([y, *xs], axis=1)
    if isinstance(x, pd.DataFrame):
        table = without_row_numbers(x, "x")
        x = table.apply(lambda v: level_numbers(as_categorical(v)) if is_factor(v) else v)
    values = matrix(x, "x", None)
    if not 2 <= (n := values.shape[1]) <= _MOST_PAIRED:
        raise ValueError(f"x must have from 2 to {_MOST_PAIRED} columns, but has {n}; choose some")
    own_names = row_and_column_labels(x)[1] or [f"var {j + 1}" for j in range(n)]
    names = texts(own_names if labels is None else labels)
    check_same_length(x=n, labels=len(names))
    pen = with_par(Style(cex=0.7) | style)
    if "ax" in pen or pen.get("add"):
        raise ValueError("pairs fills a figure of its own, so it takes neither ax nor add")
    type = plot_type(type)
    warn_of_ignored(style)

    figure = new_figure((max(6.4, 1.3 * n),) * 2)
    axes: NDArray[Any] = figure.subplots(n, n, sharex="col", sharey="row", squeeze=False)
    for i, j in itertools.product(range(n), repeat=2):
        ax = axes[i, j]
        set_axes(ax, Pen({key: pen[key] for key in ("log", "xlim", "ylim") if key in pen}))
        draw(ax, pen, values[:, j], values[:, i], "n" if i == j else type)
        # As in R, the scales alternate between the sides, so that their numbers do not meet.
        sides = {
            "bottom": i == n - 1 and j % 2 == 0,
            "top": i == 0 and j % 2 == 1,
            "left": j == 0 and i % 2 == 1,
            "right": j == n - 1 and i % 2 == 0,
        }
        ax.tick_params(labelsize=8, **sides, **{f"label{side}": on for side, on in sides.items()})
    for ax, name in zip(axes.diagonal(), names, strict=True):
        set_text(ax.text(0.5, 0.5, "", transform=ax.transAxes, ha="center", va="center"), name)
    if "main" in pen:
        set_text(figure.suptitle("", **pen.font("_main")), pen["main"])
    draw_on(axes[-1, -1])
    device().free = []  # the next plot starts a page
    return axes
