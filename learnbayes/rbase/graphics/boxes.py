"""Box plots (Tukey, 1977)."""

from __future__ import annotations

import itertools
import math
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Literal, Unpack, overload

import numpy as np

from learnbayes import lazy_pandas as pd
from learnbayes._core.arguments import flag, flat, floats, number, vector
from learnbayes._core.domains import NON_NEGATIVE, POSITIVE, check_same_length
from learnbayes._core.labels import without_row_numbers
from learnbayes._core.results import Result, result
from learnbayes._core.types import Array, Axes, Vector
from learnbayes.rbase.expressions.callers import callers_variables
from learnbayes.rbase.graphics.canvas import canvas
from learnbayes.rbase.graphics.coordinates import (
    is_factor,
    name_of,
    row_and_column_labels,
)
from learnbayes.rbase.graphics.formulas import read_formula
from learnbayes.rbase.graphics.labels import texts, write_labels
from learnbayes.rbase.graphics.lines import include, scatter
from learnbayes.rbase.graphics.options import Pen, Style
from learnbayes.rbase.vectors.applying import split
from learnbayes.rbase.vectors.collation import as_categorical

_MOST_BOXES = 10_000


@result
class Boxes(Result):
    """The numbers behind a box plot.

    Attributes
    ----------
    stats : ndarray
        A column for each box, from the bottom up: whisker, hinge, median, hinge and whisker.
    n : ndarray
        The number of values in each box, without missing ones.
    conf : ndarray
        A column for each box: the ends of its notch, a rough 95% interval for the median.
    out, group : ndarray
        The values beyond the whiskers, and the box of each, counted from 1.
    names : list of str
        The names of the boxes.
    """

    stats: Array
    n: Array
    conf: Array
    out: Array
    group: Array
    names: list[str]


@overload
def boxplot(x: object, *args: Any, plot: Literal[True] = ..., **options: Any) -> Axes: ...
@overload
def boxplot(x: object, *args: Any, plot: Literal[False], **options: Any) -> Boxes: ...
def boxplot(  # type: ignore[misc]
    x: object,
    *more: object,
    data: object = None,
    subset: object = None,
    by: object = None,
    drop: bool = False,
    sep: str = ".",
    range: float = 1.5,
    names: object = None,
    plot: bool = True,
    notch: bool = False,
    outline: bool = True,
    horizontal: bool = False,
    varwidth: bool = False,
    boxwex: float = 0.8,
    at: Vector | None = None,
    **style: Unpack[Style],
) -> Axes | Boxes:
    """Draw a box and whiskers for each sample.

    R: ``boxplot``.

    A box runs between the hinges, the medians of the lower and the upper half of the sample.

    Parameters
    ----------
    x, *more
        The samples: one or more vectors, a list or dict of them, or the columns of a matrix or
        DataFrame. Or a formula: "log(y) ~ g" for a box in each group, and "y ~ g * h" for one in
        each pair of groups. Missing values are left out.
    data : DataFrame or dict, optional
        The variables of a formula. Those not there are looked for among your own.
    subset : array-like of bool or str, optional
        The rows to use for a formula, or a condition such as "age > 20".
    by : array-like, optional
        The group of each value: ``boxplot(y, by=g)`` is R's ``boxplot(y ~ g)``. Groups that are
        text or a factor may simply come second.
    drop, sep
        Whether to leave out empty groups, and what joins the names of a pair of groups.
    range : float
        A whisker reaches the furthest value within so many lengths of the box; 0 reaches all.
    names : array-like, optional
        Other names for the boxes.
    plot : bool
        If False, draw nothing and return the numbers.
    notch, outline, horizontal, varwidth : bool
        Whether to notch the boxes, to show the values beyond the whiskers, to lay the boxes on
        their side, and to make their widths proportional to √n.
    boxwex, at
        The width of the boxes, and their places, by default 1, 2, ...
    **style
        The options of every plot. `col` fills the boxes and `border` outlines them.

    Returns
    -------
    matplotlib.axes.Axes or Boxes

    Examples
    --------
    >>> ax = boxplot("Height ~ Gender", data=data("studentdata"))
    >>> boxes = boxplot([1, 2, 3, 4, 5, 20], plot=False)
    >>> boxes.stats[:, 0], boxes.out
    (array([1. , 2. , 3.5, 5. , 5. ]), array([20.]))
    """
    factors: list[Any] = [] if by is None else [by]
    if isinstance(x, str):
        table = more[0] if more and data is None else data
        x, factors, _ = read_formula(x, table, {"subset": subset}, callers_variables())
        if x is None:
            raise ValueError('the formula needs values on the left of its ~, as in "y ~ g"')
    elif data is not None or subset is not None:
        raise TypeError('data and subset go with a formula, as in boxplot("y ~ g", data=d)')
    elif more:
        x = (x, *more)
    if not factors and isinstance(x, tuple) and len(x) == 2 and is_factor(x[1]):
        x, *factors = x
    samples = _groups(x, factors, sep) if factors else _samples(x)
    samples = [(name, sample) for name, sample in samples if sample.size or not drop]
    if not any(np.isfinite(sample).any() for _, sample in samples):
        raise ValueError("x has no finite values; give at least one")
    labels = texts([name for name, _ in samples] if names is None else names)
    check_same_length(x=len(samples), names=len(labels))
    boxes = _boxes([sample for _, sample in samples], number(range, "range", NON_NEGATIVE), labels)
    if not flag(plot, "plot"):
        return boxes

    places = np.arange(1.0, len(labels) + 1) if at is None else vector(at, "at", size=len(labels))
    shares = np.sqrt(boxes.n / boxes.n.max()) if varwidth else np.ones(len(labels))
    widths = number(boxwex, "boxwex", POSITIVE) * shares
    titles = [" : ".join(name_of(one) or "" for one in factors), name_of(x)] if factors else []
    xlab, ylab = (titles[::-1] if horizontal else titles) or (None, None)
    if horizontal:  # as in R, ylim is still the range of the values
        style = style | {"xlim": style.get("ylim"), "ylim": style.get("xlim")}
    ax, pen = canvas(Style(xlab=xlab, ylab=ylab, col="lightgray") | style)
    widths = widths / 2 if len(labels) == 1 else widths
    if not outline:  # leave out the values beyond the whiskers
        boxes = replace(boxes, out=boxes.out[:0], group=boxes.group[:0])
    _draw_boxes(ax, pen, boxes, places, widths, notch, horizontal)
    if not style.get("add"):
        shown = labels if len(labels) > 1 or names is not None else []
        write_labels(ax.yaxis if horizontal else ax.xaxis, places, shown, to_scale=False)
    return ax


def _samples(x: object) -> list[tuple[object, Array]]:
    """Each sample under its name or number."""
    if isinstance(x, pd.DataFrame):
        x = without_row_numbers(x, "x")
    if isinstance(x, Mapping | pd.DataFrame):
        return [(name, flat(sample, str(name))) for name, sample in x.items()]
    if isinstance(x, list | tuple) and any(np.ndim(sample) for sample in x):
        return [(i, flat(sample, "x")) for i, sample in enumerate(x, start=1)]
    values = floats(x, "x")
    if values.ndim != 2:
        return [(1, values.ravel())]
    return list(zip(row_and_column_labels(x)[1] or itertools.count(1), values.T, strict=False))


def _groups(x: object, by: list[object], sep: str) -> list[tuple[object, Array]]:
    """The sample for each combination of the factors' levels. The first factor changes fastest."""
    if is_factor(x):
        raise TypeError('the values must be numbers, but are a factor; write "values ~ groups"')
    values, factors = flat(x, "x"), [as_categorical(one) for one in by]
    if (size := math.prod(len(factor.categories) for factor in factors)) > _MOST_BOXES:
        raise ValueError(f"there are {size} groups, but a box plot takes {_MOST_BOXES} at most")
    for factor in factors:
        check_same_length(x=values.size, by=len(factor))
    return [(sep.join(texts(levels)), sample) for levels, sample in split(values, factors).items()]


@np.errstate(all="ignore")  # both hinges may be infinite
def _boxes(samples: list[Array], reach: float, names: list[str]) -> Boxes:
    """The numbers for the boxes. A whisker is at most `reach` times as long as its box."""
    stats = np.column_stack([_five_numbers(sample, reach) for sample in samples])
    bottom, low, median, high, top = stats
    n = np.array([np.count_nonzero(~np.isnan(sample)) for sample in samples], float)
    notch = 1.58 * (high - low) / np.sqrt(n)  # McGill, Tukey and Larsen (1978)
    out = [sample[(sample < bottom[i]) | (sample > top[i])] for i, sample in enumerate(samples)]
    group = np.repeat(np.arange(1.0, len(samples) + 1), [len(values) for values in out])
    return Boxes(stats, n, np.array([median - notch, median + notch]), np.hstack(out), group, names)


def _five_numbers(sample: Array, reach: float) -> list[float]:
    """From the bottom up: whisker, hinge, median, hinge and whisker."""
    ordered = np.sort(sample[~np.isnan(sample)])
    if (half := math.ceil(ordered.size / 2)) == 0:
        return [np.nan] * 5
    low, median, high = map(_middle, (ordered[:half], ordered, ordered[-half:]))
    fence = reach * (high - low) if reach else np.inf
    inside = ordered[~((ordered < low - fence) | (ordered > high + fence))]
    return [inside[0], low, median, high, inside[-1]]


def _middle(ordered: Array) -> float:
    """The median of sorted values."""
    return ordered.item((ordered.size - 1) // 2) / 2 + ordered.item(ordered.size // 2) / 2


def _draw_boxes(
    ax: Axes, pen: Pen, boxes: Boxes, places: Array, widths: Array, notch: bool, horizontal: bool
) -> None:
    """Draw the boxes, their whiskers and the values beyond them."""

    def oriented(across: object, up: object) -> tuple[Array, Array]:
        x, y = np.broadcast_arrays(np.asarray(across, float), np.asarray(up, float))
        return (y, x) if horizontal else (x, y)

    for i in np.flatnonzero(boxes.n).tolist():
        bottom, low, median, high, top = boxes.stats[:, i]
        place, half = places[i], widths[i] / 2
        waist, (under, over) = (half / 2, boxes.conf[:, i]) if notch else (half, (median, median))
        side, heights = np.array([half, half, waist, half, half]), [low, under, median, over, high]
        shape = pen.shape(i)
        ax.fill(*oriented(place + np.r_[side, -side], heights + heights[::-1]), zorder=2, **shape)
        colour, lwd = shape["edgecolor"], shape["linewidth"]
        line = {"color": colour, "solid_capstyle": "butt"}
        ax.plot(*oriented([place - waist, place + waist], median), lw=3 * lwd, **line)
        for hinge, end in ((low, bottom), (high, top)):
            ax.plot(*oriented(place, [hinge, end]), linestyle="--", lw=lwd, **line)
            ax.plot(*oriented([place - half / 2, place + half / 2], end), lw=lwd, **line)
        outliers = oriented(place, boxes.out[boxes.group == i + 1])
        scatter(ax, Pen(pen, col=[colour], label=None), *outliers)
    include(ax, *oriented([places.min() - 0.5, places.max() + 0.5], np.nanmedian(boxes.stats)))
