"""Functions of two variables: shaded cells and contours."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Unpack

import numpy as np

from learnbayes._core.arguments import count, matrix, number, vector
from learnbayes._core.domains import POSITIVE
from learnbayes._core.types import Array, Axes, Matrix, Vector
from learnbayes.rbase.graphics.canvas import canvas
from learnbayes.rbase.graphics.coordinates import row_and_column_labels
from learnbayes.rbase.graphics.labels import numeric_labels, pretty, texts, write_labels
from learnbayes.rbase.graphics.options import Style, in_turn


def image(table: Matrix, **style: Unpack[Style]) -> Axes:
    """Shade a cell for each entry, darker for larger, with the row labels across.

    `col` gives the darkest shade, or all the shades from low to high.
    """
    from matplotlib.colors import LinearSegmentedColormap

    z = matrix(table, "the table")
    rows, columns = (
        names or range(n) for names, n in zip(row_and_column_labels(table), z.shape, strict=True)
    )
    x, y = numeric_labels(rows), numeric_labels(columns)
    across = np.arange(float(z.shape[0])) if x is None else x
    up = np.arange(float(z.shape[1])) if y is None else y

    ax, pen = canvas(Style(xaxs="i", yaxs="i") | style)
    shades = pen.get("col") or ["black"]
    ax.pcolormesh(
        _edges(np.sort(across)),
        _edges(np.sort(up)),
        z[np.ix_(across.argsort(), up.argsort())].T,
        cmap=LinearSegmentedColormap.from_list("shades", ["white"] * (len(shades) == 1) + shades),
        vmin=min(0.0, z.min()),
    )
    for axis, places, labels, values in ((ax.xaxis, across, rows, x), (ax.yaxis, up, columns, y)):
        if values is None or values.size == 1:
            write_labels(axis, places, labels, to_scale=False)
    return ax


def _edges(centres: Array) -> Array:
    """The borders of cells, halfway between sorted centres."""
    steps = np.diff(centres) if centres.size > 1 else [1.0]
    padded: Array = np.concatenate([centres[:1] - steps[0], centres, centres[-1:] + steps[-1]])
    return (padded[:-1] + padded[1:]) / 2


def contour(
    x: Any = None,
    y: Vector | None = None,
    z: Matrix | None = None,
    nlevels: int = 10,
    levels: Vector | None = None,
    *,
    zlim: Vector | None = None,
    labels: object = None,
    drawlabels: bool = True,
    labcex: float = 0.8,
    **style: Unpack[Style],
) -> Axes:
    """Draw the lines along which a function of two variables is constant.

    R: ``contour``.

    Parameters
    ----------
    x, y : array-like, optional
        The rising coordinates of the grid, by default from 0 to 1. `x` alone may be the matrix, or
        a dict with "x", "y" and "z".
    z : matrix
        ``z[i, j]`` is the value at ``x[i]`` and ``y[j]``. Those that are not finite are left out.
    nlevels : int
        About how many round levels to draw.
    levels : array-like, optional
        The levels themselves.
    zlim : pair of float, optional
        The range for the round levels to cover, by default that of z.
    labels : array-like, optional
        What to write on the lines of each level, in place of the level.
    drawlabels : bool
        Whether to label the lines.
    labcex : float
        The size of those labels, as a multiple of the usual.
    **style
        The options of every plot. Vectors of `col`, `lwd` and `lty` go to the levels in turn.

    Returns
    -------
    matplotlib.axes.Axes

    Examples
    --------
    >>> x = seq(-2, 2, 0.1)
    >>> ax = contour(x, x, x[:, None] ** 2 + x**2, nlevels=4)
    >>> ax.collections[0].levels
    array([0., 2., 4., 6., 8.])
    """
    if z is None:
        listed = isinstance(x, Mapping) and "z" in x
        x, y, z = (x.get("x"), x.get("y"), x["z"]) if listed else (None, y, x)
    values = matrix(z, "z", None)
    finite = values[np.isfinite(values)]
    if min(values.shape) < 2 or finite.size == 0:
        raise ValueError(
            f"z must be at least 2×2 with a finite value, but has shape {values.shape}"
        )
    across, up = _grid_line(x, "x", values.shape[0]), _grid_line(y, "y", values.shape[1])
    if levels is None:
        low, high = (finite.min(), finite.max()) if zlim is None else vector(zlim, "zlim", size=2)
        levels = pretty(low, high, count(nlevels, "nlevels"))
    size = number(labcex, "labcex", POSITIVE) if drawlabels else 0
    return draw_contours(across, up, values, levels, size, labels, **style)


def _grid_line(values: object, name: str, size: int) -> Array:
    """The rising coordinates along one side of the grid, by default from 0 to 1."""
    places = np.linspace(0, 1, size) if values is None else vector(values, name, size=size)
    if not (np.diff(places) > 0).all():
        raise ValueError(f"{name} must be increasing; sort it, and z with it")
    return places


def draw_contours(
    x: Array,
    y: Array,
    z: Array,
    levels: Vector,
    labcex: float = 0.8,
    labels: object = None,
    **style: Unpack[Style],
) -> Axes:
    """Draw and label the lines where z[i, j], the value at (x[i], y[j]), is at `levels`.

    Points where z is not finite are left out.
    """
    rising, turns = np.unique(vector(levels, "levels"), return_index=True)
    ax, pen = canvas(style)
    # R counts a value that equals a level as above it, and matplotlib as below. Without this nudge,
    # a line at level 0 would run around the region where a density underflows to 0.
    z = np.where(np.isin(z, rising), np.nextafter(z, np.inf), z)
    look = pen.taking(turns.tolist()).lines()
    lines = ax.contour(x, y, np.ma.masked_invalid(z.T), rising, **look)
    ax.autoscale_view(tight=False)
    if labcex:
        words = texts(vector(levels, "levels") if labels is None else labels, digits=7)
        plain = [in_turn(words, turn).replace("$", r"\$") for turn in turns]
        ax.clabel(lines, fmt=dict(zip(rising, plain, strict=True)), fontsize=10 * labcex)
    if "label" in pen:  # a legend cannot show contours, but it can show an empty line
        ax.plot([], [], **pen.line())
    return ax
