"""Histograms with R's breaks."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Unpack

import numpy as np

from learnbayes._core.arguments import count, floats, vector
from learnbayes._core.domains import check_size
from learnbayes._core.results import Result, result
from learnbayes._core.types import Array, Integers, Matrix, Vector
from learnbayes.rbase.graphics.bars import cells
from learnbayes.rbase.graphics.style import Style

if TYPE_CHECKING:
    from matplotlib.axes import Axes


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

    def plot(self, freq: bool | None = None, **style: Unpack[Style]) -> Axes:
        """Draw the counts, or the density if `freq` is False or the cells differ in width."""
        if freq is None:
            freq = bool(np.ptp(np.diff(self.breaks)) < 1e-7 * np.ptp(self.breaks))
        labels: Style = {
            "main": "Histogram",
            "xlab": "x",
            "ylab": "Frequency" if freq else "Density",
        }
        heights = self.counts.astype(float) if freq else self.density
        return cells(self.breaks, heights, **(labels | style))


def histogram(x: Vector | Matrix, breaks: Vector = "Sturges", *, right: bool = True) -> Histogram:
    """Count a sample into R's cells, without drawing.

    R: ``hist(x, plot=FALSE)``.

    Parameters
    ----------
    x : array-like
        The sample. As in R, missing and infinite values are left out.
    breaks : "Sturges", int or array-like
        About how many cells to have between round numbers, or the edges themselves. The rule of
        Sturges (1926) asks for log₂ n + 1.
    right : bool
        Whether a value on an edge belongs to the cell that ends there.

    Returns
    -------
    Histogram
        With `breaks`, `counts`, `density`, `mids` and ``plot()``.

    Examples
    --------
    >>> h = lb.histogram([1, 2, 2, 3, 7, 9])
    >>> h.breaks, h.counts
    (array([ 0.,  2.,  4.,  6.,  8., 10.]), array([3, 1, 0, 1, 1]))
    """
    values = floats(x, "x")
    values = np.sort(values[np.isfinite(values)])
    if values.size == 0:
        raise ValueError("x has no finite values; give at least one")
    low, high = values.item(0), values.item(-1)
    edges = _edges(breaks, low, high, values.size)
    widths = np.diff(edges)

    # R's allowance for values that miss an edge only by rounding.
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


def hist(
    x: Vector | Matrix,
    breaks: Vector = "Sturges",
    freq: bool | None = None,
    probability: bool | None = None,
    *,
    prob: bool | None = None,
    right: bool = True,
    **style: Unpack[Style],
) -> Axes:
    """Draw a histogram with R's cells.

    R: ``hist``. For the counts, use `histogram`.

    Parameters
    ----------
    x, breaks, right
        As in `histogram`.
    freq : bool, optional
        Draw counts (True) or the density (False). By default, counts if the cells are equally wide.
    probability, prob : bool, optional
        The opposite of `freq`. R scripts use either name.
    **style
        `main`, `xlab`, `ylab`, `xlim`, `ylim`, `col`, `lwd`, `lty`, `add`, `label` and `ax`.

    Returns
    -------
    matplotlib.axes.Axes

    Examples
    --------
    >>> ax = lb.hist([1, 2, 2, 3, 7, 9], xlab="Goals")
    >>> [int(bar.get_height()) for bar in ax.patches]
    [3, 1, 0, 1, 1]
    """
    if "plot" in style:
        raise TypeError("hist has no option plot; for the counts alone, call histogram(x, breaks)")
    for opposite in (probability, prob):
        if opposite is not None:
            if freq == opposite:
                raise ValueError(f"freq and probability cannot both be {freq}; give one of them")
            freq = not opposite
    return histogram(x, breaks, right=right).plot(freq, **style)


def _edges(breaks: Vector, low: float, high: float, n: int) -> Array:
    if isinstance(breaks, str):
        if breaks.lower() != "sturges":
            raise ValueError(
                f"breaks must be 'Sturges', a number of cells or their edges, but got {breaks!r}"
            )
        return pretty(low, high, math.ceil(math.log2(n) + 1))
    edges = np.sort(vector(breaks, "breaks"))
    if edges.size == 1:
        check_size(edges[0], "breaks")
        return pretty(low, high, count(np.floor(edges), "breaks"))
    if not (np.diff(edges) > 0).all():
        raise ValueError(f"breaks has {edges[np.diff(edges).argmin()]:g} twice; drop one")
    return edges


def pretty(low: float, high: float, wanted: int) -> Array:
    """Multiples of 1, 2 or 5 times a power of ten that cover low..high in about `wanted` steps."""
    size = max(abs(low), abs(high))
    width = high / wanted - low / wanted if size > 1e300 else (high - low) / wanted
    if width <= 1e-15 * size or size < 1e-300:  # a constant sample, which has no width to go by
        width = 0.75 * (min(size, 9 + size / 10) if size >= 1e-300 else 1)
    power = 10.0 ** math.floor(math.log10(width))
    # R's documented biases towards the larger unit put the cut-offs at 1.4, 2.8 and 7. Weighing
    # the distances themselves also settles a width on a cut-off as R does.
    unit = power
    for multiple, bias in ((2, 1.5), (5, 2.75), (10, 1.5)):
        if multiple * power - width < bias * (width - unit):
            unit = multiple * power
    first, last = math.floor(low / unit + 1e-10), math.ceil(high / unit - 1e-10)
    if first >= last:
        first, last = (last - 1, last) if last >= 0 else (last, last + 1)
    return np.arange(first, last + 1, dtype=np.float64) * unit
