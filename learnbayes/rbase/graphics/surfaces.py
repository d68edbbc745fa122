"""Functions of two variables: shaded cells and contours."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Unpack

import numpy as np
import pandas as pd

from learnbayes._core.arguments import matrix
from learnbayes._core.types import Array, Vector
from learnbayes.rbase.graphics.style import Style, canvas
from learnbayes.rbase.graphics.ticks import numeric_labels, write_labels

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def image(table: pd.DataFrame, **style: Unpack[Style]) -> Axes:
    """Shade a cell for each entry, darker for larger, with the row labels across.

    `col` gives the darkest shade, or all the shades from low to high.
    """
    from matplotlib.colors import LinearSegmentedColormap

    z = matrix(table, "the table")
    x, y = numeric_labels(table.index), numeric_labels(table.columns)
    across = np.arange(float(z.shape[0])) if x is None else x
    up = np.arange(float(z.shape[1])) if y is None else y

    ax, pen = canvas(style)
    shades = pen.colours or ["black"]
    ax.pcolormesh(
        _edges(np.sort(across)),
        _edges(np.sort(up)),
        z[np.ix_(across.argsort(), up.argsort())].T,
        cmap=LinearSegmentedColormap.from_list("shades", ["white"] * (len(shades) == 1) + shades),
        vmin=min(0.0, z.min()),
    )
    for axis, places, labels, values in (
        (ax.xaxis, across, table.index, x),
        (ax.yaxis, up, table.columns, y),
    ):
        if values is None or values.size == 1:
            write_labels(axis, places, labels, to_scale=False)
    return ax


def _edges(centres: Array) -> Array:
    """The borders of cells, halfway between sorted centres."""
    steps = np.diff(centres) if centres.size > 1 else [1.0]
    padded: Array = np.concatenate([centres[:1] - steps[0], centres, centres[-1:] + steps[-1]])
    return (padded[:-1] + padded[1:]) / 2


def contours(x: Array, y: Array, z: Array, levels: Vector, **style: Unpack[Style]) -> Axes:
    """Draw and label the lines where z[i, j], the height at (x[i], y[j]), is at `levels`.

    Points where z is not finite are left out.
    """
    ax, pen = canvas(style)
    pen = replace(pen, colours=pen.colours or ["black"])
    heights = np.ma.masked_invalid(z.T)
    lines = ax.contour(x, y, heights, np.unique(np.asarray(levels)), **pen.collection())
    ax.clabel(lines, fmt="%g", fontsize="small")
    if pen.label is not None:  # a legend cannot show contours, but it can show an empty line
        ax.plot([], [], **pen.line())
    return ax
