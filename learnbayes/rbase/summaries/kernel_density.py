"""Kernel density estimates with R's numbers."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Unpack

import numpy as np

from learnbayes._core.arguments import count, floats, number, vector
from learnbayes._core.domains import EXTENDED, NON_NEGATIVE, POSITIVE, check_size
from learnbayes._core.printing import r_numbers
from learnbayes._core.results import Result, result
from learnbayes._core.types import Array, Matrix, Vector
from learnbayes.rbase.graphics.lines import xy
from learnbayes.rbase.graphics.style import Style
from learnbayes.rbase.summaries.spread import pooled, quantiles, sd

if TYPE_CHECKING:
    from matplotlib.axes import Axes


@result
class Density(Result):
    """A kernel density estimate.

    Attributes
    ----------
    x, y : ndarray
        The points and the density at each.
    bw : float
        The bandwidth, which is the standard deviation of the kernel.
    n : int
        The size of the sample.
    """

    x: Array
    y: Array
    bw: float
    n: int

    def __repr__(self) -> str:
        across, up = _summary_lines(self.x), _summary_lines(self.y)
        width = len(across[0])
        rows = zip(["      x", *across], ["      y", *up], strict=True)
        return (
            "\nCall:\n\tdensity.default(x = x)\n\n"
            f"Data: x ({self.n} obs.);\tBandwidth 'bw' = {self.bw:.4g}\n\n"
        ) + "\n".join(f" {left:{width}}   {right}" for left, right in rows)

    def plot(self, type: str = "l", **style: Unpack[Style]) -> Axes:
        """Draw the estimate as a line. With ``add=True`` this is R's ``lines(density(x))``."""
        xlab = f"N = {self.n}   Bandwidth = {self.bw:.4g}"
        labels: Style = {"main": "Density estimate", "xlab": xlab, "ylab": "Density"}
        return xy(self.x, self.y, type, **(labels | style))


def _summary_lines(values: Array) -> list[str]:
    """R's six numbers. What is negligible beside the largest is shown as 0."""
    numbers = quantiles(values, (0, 0.25, 0.5, 0.75, 1))
    numbers.insert(3, float(values.mean()))
    decimals = max(0, math.floor(8.5 - math.log10(max(map(abs, numbers)) or 1)))
    texts = r_numbers([round(number, decimals) for number in numbers], digits=4)
    names = ("Min.", "1st Qu.", "Median", "Mean", "3rd Qu.", "Max.")
    width = max(map(len, texts))
    return [f"{name:7}:{text:>{width}}" for name, text in zip(names, texts, strict=True)]


def density(
    x: Vector | Matrix,
    bw: float | str = "nrd0",
    adjust: float = 1,
    *,
    weights: Vector | None = None,
    n: int = 512,
    from_: float | None = None,
    to: float | None = None,
    cut: float = 3,
    na_rm: bool = False,
) -> Density:
    """Estimate a density by putting a normal curve on each value.

    R: ``density``.

    Parameters
    ----------
    x : array-like
        The sample. Infinite values hold their share of the probability off the line.
    bw : float or "nrd0"
        The standard deviation of the normal curves, or the rule of Silverman (1986) for it.
    adjust : float
        A factor for `bw`.
    weights : array-like, optional
        The probability of each value; by default equal. The rule for `bw` ignores them.
    n : int
        The number of points at which to give the density.
    from_, to : float, optional
        The first and last point; by default `cut` bandwidths beyond the sample.
    cut : float
        See `from_` and `to`.
    na_rm : bool
        Leave out missing values instead of refusing them.

    Returns
    -------
    Density
        With `x`, `y`, `bw`, `n` and ``plot()``.

    Examples
    --------
    >>> d = lb.density([1, 2, 2, 3, 7])
    >>> round(d.bw, 4), float(d.y.max().round(4))
    (0.4868, 0.3675)
    """
    values = pooled(x, na_rm, EXTENDED)
    size, n = values.size, count(n, "n")
    check_size(4 * n, "n")
    mass = None if weights is None else _masses(weights, floats(x, "x").ravel())
    if not (finite := np.isfinite(values)).all():
        values = vector(values[finite], "x, without its infinite values,")
        mass = None if mass is None else mass[finite]

    width = number(adjust, "adjust", POSITIVE) * _bandwidth(bw, values)
    reach = number(cut, "cut") * width
    low = float(values.min()) - reach if from_ is None else number(from_, "from_")
    high = float(values.max()) + reach if to is None else number(to, "to")
    if low > high:
        raise ValueError(f"from_ must be below to, but they are {low:g} and {high:g}")

    grid = np.linspace(low - 4 * width, high + 4 * width, 2 ** max(9, math.ceil(math.log2(n))))
    if not 0 < grid[-1] - grid[0] < math.inf or width < 1e-300:
        raise ValueError(f"bw is {width:g}, too extreme for x near {low:g}; rescale x or give bw")
    binned = _bin_linearly(values, mass, grid) / (size if mass is None else 1)
    points = np.linspace(low, high, n)
    heights = np.interp(points, grid, _smooth(binned, grid, width)) / width
    return Density(points, heights, width, size)


def _masses(weights: Vector, x: Array) -> Array:
    """The weights of the values that are not missing, scaled up to the original total."""
    given = vector(weights, "weights", NON_NEGATIVE, size=x.size)
    kept: Array = given[~np.isnan(x)]
    if not kept.any():
        raise ValueError("weights are all zero; give some value a positive weight")
    return kept * float(given.sum() / kept.sum())


def _bandwidth(bw: float | str, x: Array) -> float:
    if not isinstance(bw, str):
        return number(bw, "bw", POSITIVE)
    if bw.lower() != "nrd0":
        raise ValueError(f"bw must be a positive number or 'nrd0', but got {bw!r}")
    if x.size < 2:
        raise ValueError("x has one value, too few to choose a bandwidth; give bw")
    lower, upper = quantiles(x, (0.25, 0.75))
    deviation = sd(x)
    spread = min(deviation, (upper - lower) / 1.34) or deviation or abs(x.item(0)) or 1
    return 0.9 * spread * math.pow(x.size, -0.2)


def _bin_linearly(x: Array, mass: Array | None, grid: Array) -> Array:
    """Share each value's mass between the two nearest points of the grid."""
    step = (grid[-1] - grid[0]) / (grid.size - 1)
    # Two spare points at each end collect what lies off the grid.
    position = (np.clip(x, grid[0] - 1.5 * step, grid[-1] + step) - grid[0]) / step + 2
    left = position.astype(np.intp)
    position -= left
    whole = np.bincount(left, mass, grid.size + 3)
    passed_on = np.bincount(left, position if mass is None else position * mass, grid.size + 3)
    return np.asarray((whole - passed_on)[2 : grid.size + 2] + passed_on[1 : grid.size + 1])


def _smooth(binned: Array, grid: Array, bw: float) -> Array:
    """Convolve with φ(distance/bw) by the fast Fourier transform (Silverman 1982)."""
    size = grid.size
    lags = np.minimum(np.arange(2 * size), np.arange(2 * size, 0, -1))
    z = np.minimum(lags * ((grid[-1] - grid[0]) / (size - 1)), 40 * bw) / bw
    kernel = np.exp(-0.5 * z**2)
    sums = np.fft.irfft(np.fft.rfft(binned, 2 * size) * np.fft.rfft(kernel))[:size]
    return np.maximum(sums, 0) / math.sqrt(2 * math.pi)
