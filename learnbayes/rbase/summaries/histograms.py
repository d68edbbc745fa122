"""Histograms with R's breaks."""

from __future__ import annotations

import math
from typing import Any, Literal, Unpack, overload

import numpy as np

from learnbayes._core.arguments import count, flag, flat, floats, vector
from learnbayes._core.domains import check_size
from learnbayes._core.results import Result, result
from learnbayes._core.types import Array, Axes, Integers, Matrix, Vector
from learnbayes.rbase.graphics.bars import histogram_bars
from learnbayes.rbase.graphics.coordinates import name_of
from learnbayes.rbase.graphics.labels import pretty
from learnbayes.rbase.graphics.options import FillStyle, Style
from learnbayes.rbase.graphics.titles_and_text import text

_MOST_CELLS = 10**6  # R's limit


@result
class Histogram(Result):
    """The cells of a histogram.

    Attributes
    ----------
    breaks : ndarray
        The edges of the cells.
    counts, density, mids : ndarray
        For each cell: its count, its share of the sample over its width, and its middle.
    """

    breaks: Array
    counts: Integers
    density: Array
    mids: Array

    def plot(
        self, freq: bool | None = None, labels: object = False, **style: Unpack[FillStyle]
    ) -> Axes:
        """Draw the counts, or the density if `freq` is False or the cells differ in width."""
        if freq is None:
            freq = bool(np.ptp(np.diff(self.breaks)) < 1e-7 * np.ptp(self.breaks))
        titles = Style(main="Histogram", xlab="x", ylab="Frequency" if freq else "Density")
        heights = self.counts.astype(float) if freq else self.density
        ax = histogram_bars(self.breaks, heights, **(titles | style))
        if labels is not False:
            words = heights.round(3) if labels is True else labels
            text(self.mids, heights, words, pos=3, offset=0.3, xpd=True, ax=ax)
        return ax


def histogram(x: Vector | Matrix, breaks: Vector = "Sturges", *, right: bool = True) -> Histogram:
    """Count a sample into R's cells, without drawing.

    R: ``hist(x, plot=FALSE)``.

    Parameters
    ----------
    x : array-like
        The sample. As in R, missing and infinite values are left out.
    breaks : {"Sturges", "Scott", "FD"}, int or array-like
        About how many cells to have between round numbers, or the edges themselves. The rule of
        Sturges (1926) asks for log₂ n + 1; the other two go by the spread of the sample.
    right : bool
        Whether a value on an edge belongs to the cell that ends there.

    Returns
    -------
    Histogram
        With `breaks`, `counts`, `density`, `mids` and ``plot()``.

    Examples
    --------
    >>> h = histogram([1, 2, 2, 3, 7, 9])
    >>> h.breaks, h.counts
    (array([ 0.,  2.,  4.,  6.,  8., 10.]), array([3, 1, 0, 1, 1]))
    """
    values = flat(x, "x")
    values = np.sort(values[np.isfinite(values)])
    if values.size == 0:
        raise ValueError("x has no finite values; give at least one")
    low, high = values.item(0), values.item(-1)
    edges = _edges(breaks, values)
    widths = np.diff(edges)

    # As in R, the edges move a little, so that a value that misses one only by rounding is on it.
    # They move by 10⁻⁷ of a typical width, and the outermost edge that is open moves the other way.
    scale = np.median(widths) if edges.size > 5 else widths.min() if edges.size > 3 else high - low
    shifts = np.full(edges.size, 1e-7 * scale * (1 if right else -1))
    shifts[0 if right else -1] *= -1
    moved = edges + shifts
    given = not isinstance(breaks, str) and floats(breaks, "breaks").size > 1
    if given and (low < moved[0] or high > moved[-1]):
        raise ValueError(
            f"breaks run from {edges[0]:.15g} to {edges[-1]:.15g}, but must span x, "
            f"which runs from {low:.15g} to {high:.15g}"
        )
    ends = values.searchsorted(moved, "right" if right else "left")
    ends[0], ends[-1] = 0, values.size
    counts = np.diff(ends)
    return Histogram(edges, counts, counts / values.size / widths, edges[:-1] / 2 + edges[1:] / 2)


@overload
def hist(x: Vector | Matrix, *args: Any, plot: Literal[True] = ..., **options: Any) -> Axes: ...
@overload
def hist(x: Vector | Matrix, *args: Any, plot: Literal[False], **options: Any) -> Histogram: ...
def hist(  # type: ignore[misc]
    x: Vector | Matrix,
    breaks: Vector = "Sturges",
    freq: bool | None = None,
    probability: bool | None = None,
    *,
    prob: bool | None = None,
    right: bool = True,
    plot: bool = True,
    nclass: int | None = None,
    labels: object = False,
    include_lowest: bool = True,
    **style: Unpack[FillStyle],
) -> Axes | Histogram:
    """Draw a histogram with R's cells.

    R: ``hist``.

    Parameters
    ----------
    x, breaks, right
        As in `histogram`.
    freq : bool, optional
        Draw counts (True) or the density (False). By default, counts if the cells are equally wide.
    probability, prob : bool, optional
        The opposite of `freq`. R scripts use either name.
    plot : bool
        If False, draw nothing and return the counts.
    nclass : int, optional
        Another name for a number of `breaks`.
    labels : bool or array-like
        True writes its height over each bar. Or give the words to write.
    include_lowest : bool
        Only True, R's default, is supported: the outermost edge belongs to its cell.
    **style
        The options of every plot, such as `main`, `xlim`, `col`, `border` and `add`.

    Returns
    -------
    matplotlib.axes.Axes or Histogram

    Examples
    --------
    >>> ax = hist([1, 2, 2, 3, 7, 9], xlab="Goals")
    >>> [int(bar.get_height()) for bar in ax.patches]
    [3, 1, 0, 1, 1]
    """
    for opposite in (probability, prob):
        if opposite is not None:
            if freq == opposite:
                raise ValueError(f"freq and probability cannot both be {freq}; give one of them")
            freq = not opposite
    if not include_lowest:
        raise ValueError("include_lowest=False is not supported; widen the breaks instead")
    counted = histogram(x, breaks if nclass is None else nclass, right=right)
    if not flag(plot, "plot"):
        return counted
    titles = Style(main=f"Histogram of {name}", xlab=name) if (name := name_of(x)) else Style()
    return counted.plot(freq, labels, **(titles | style))


def _edges(breaks: Vector, values: Array) -> Array:
    """The edges that are given, or round numbers for about that many cells over sorted values."""
    low, high = values.item(0), values.item(-1)
    if isinstance(breaks, str):
        return pretty(low, high, min(_cells_by_rule(breaks, values), _MOST_CELLS))
    edges = np.sort(vector(breaks, "breaks"))
    if edges.size == 1:
        check_size(edges[0], "breaks")
        return pretty(low, high, min(count(np.floor(edges), "breaks"), _MOST_CELLS))
    if not (np.diff(edges) > 0).all():
        raise ValueError(f"breaks has {edges[np.diff(edges).argmin()]:g} twice; drop one")
    return edges


def _cells_by_rule(rule: str, values: Array) -> int:
    """The number of cells by Sturges (1926), Scott (1979), or Freedman and Diaconis (1981)."""
    n, name = values.size, rule.lower()
    if name not in ("sturges", "scott", "fd", "freedman-diaconis"):
        raise ValueError(
            f"breaks must be 'Sturges', 'Scott', 'FD', a number of cells or edges, but got {rule!r}"
        )
    if name == "sturges" or n == 1:
        return math.ceil(math.log2(n) + 1)
    spread = 0.0 if name == "scott" else _quantile_spread(values)
    spread = spread or 3.5 * values.std(ddof=1)  # Scott's, also where the quantiles are all equal
    return max(1, math.ceil(np.ptp(values) / (spread * n ** (-1 / 3)))) if spread > 0 else 1


def _quantile_spread(values: Array) -> float:
    """Twice the interquartile range. If ties make that 0, more extreme quantiles are used."""
    for tail in 0.5 ** np.arange(2, 10):
        if (width := _rounded_quantile(values, 1 - tail) - _rounded_quantile(values, tail)) > 0:
            return float(width / (1 - 2 * tail))
    return 0


def _rounded_quantile(ordered: Array, p: float) -> float:
    """A quantile of sorted values that are first rounded, as R does here, to five digits."""
    place = p * (ordered.size - 1)
    below, above = (float(f"{ordered[i]:.5g}") for i in (math.floor(place), math.ceil(place)))
    return below + place % 1 * (above - below)
