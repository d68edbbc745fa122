"""Kernel density estimates with R's numbers."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Unpack

import numpy as np

from learnbayes._core.arguments import count, flat, match_arg, number, vector
from learnbayes._core.domains import EXTENDED, NON_NEGATIVE, POSITIVE, check_size
from learnbayes._core.results import Result, result
from learnbayes._core.types import Array, Axes, Matrix, Vector
from learnbayes.rbase.graphics.lines import xy
from learnbayes.rbase.graphics.options import Style
from learnbayes.rbase.summaries.bandwidths import RULES
from learnbayes.rbase.summaries.describing import summary
from learnbayes.rbase.summaries.spread import one_sample

# Each kernel as a density on (−1, 1), with its variance. The normal is cut at 40 sds.
_KERNELS: dict[str, tuple[Callable[[Array], Array], float]] = {
    "gaussian": (lambda u: 40 * np.exp(-((40 * u) ** 2) / 2) / math.sqrt(2 * math.pi), 1 / 40**2),
    "epanechnikov": (lambda u: 3 / 4 * (1 - u**2), 1 / 5),
    "rectangular": (lambda u: np.full_like(u, 1 / 2), 1 / 3),
    "triangular": (lambda u: 1 - abs(u), 1 / 6),
    "biweight": (lambda u: 15 / 16 * (1 - u**2) ** 2, 1 / 7),
    "cosine": (lambda u: (1 + np.cos(math.pi * u)) / 2, 1 / 3 - 2 / math.pi**2),
    "optcosine": (lambda u: math.pi / 4 * np.cos(math.pi * u / 2), 1 - 8 / math.pi**2),
}


@result
class Density(Result):
    """A kernel density estimate.

    Attributes
    ----------
    x, y : ndarray
        The points and the density at each.
    bw : float
        The bandwidth: the sd of the bump that stands on each value.
    n : int
        The size of the sample.
    """

    x: Array
    y: Array
    bw: float
    n: int

    def __repr__(self) -> str:
        return (
            "\nCall:\n\tdensity.default(x = x)\n\n"
            f"Data: x ({self.n} obs.);\tBandwidth 'bw' = {self.bw:.4g}\n\n"
            f"{summary({'x': self.x, 'y': self.y})}"
        )

    def plot(self, type: str = "l", **style: Unpack[Style]) -> Axes:
        """Draw the estimate as a line. With ``add=True`` this is R's ``lines(density(x))``."""
        xlab = f"N = {self.n}   Bandwidth = {self.bw:.4g}"
        labels: Style = {"main": "Density estimate", "xlab": xlab, "ylab": "Density"}
        return xy(self.x, self.y, type, **(labels | style))


def density(
    x: Vector | Matrix,
    bw: float | str = "nrd0",
    adjust: float = 1,
    kernel: str = "gaussian",
    weights: Vector | None = None,
    *,
    n: int = 512,
    from_: float | None = None,
    to: float | None = None,
    cut: float = 3,
    na_rm: bool = False,
) -> Density:
    """Estimate a density by putting a small bump, the kernel, on each value.

    R: ``density``.

    Parameters
    ----------
    x : array-like
        The sample. Infinite values count towards its size, so the area is then less than 1.
    bw : float or str
        The standard deviation of the kernel, or a rule for it: "nrd0" (Silverman), "nrd" (Scott),
        "SJ" or "SJ-dpi" (Sheather and Jones), "ucv" or "bcv" (cross-validation).
    adjust : float
        A factor for `bw`.
    kernel : str
        "gaussian", "epanechnikov", "rectangular", "triangular", "biweight", "cosine" or
        "optcosine". The start of a name will do.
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
    >>> d = density([1, 2, 2, 3, 7])
    >>> round(d.bw, 4), float(d.y.max().round(4))
    (0.4868, 0.3675)
    """
    values = one_sample(x, na_rm, EXTENDED)
    size, n = values.size, count(n, "n")
    kernel = match_arg(kernel, "kernel", _KERNELS)
    check_size(4 * n, "n")
    mass = None if weights is None else _masses(weights, flat(x, "x"))
    if not (finite := np.isfinite(values)).all():
        values = vector(values[finite], "x, without its infinite values,")
        mass = None if mass is None else mass[finite]

    width = number(adjust, "adjust", POSITIVE) * _bandwidth(bw, values)
    reach = number(cut, "cut") * width
    low = float(values.min()) - reach if from_ is None else number(from_, "from_")
    high = float(values.max()) + reach if to is None else number(to, "to")
    if low > high:
        raise ValueError(f"from_ must be below to, but they are {low:g} and {high:g}")

    # As in R, the estimate is made on a wider grid of 2ᵏ points, and then interpolated.
    grid = np.linspace(low - 4 * width, high + 4 * width, 2 ** max(9, math.ceil(math.log2(n))))
    if not 0 < grid[-1] - grid[0] < math.inf or width < 1e-300:
        raise ValueError(f"bw is {width:g}, too extreme for x near {low:g}; rescale x or give bw")
    binned = _bin_linearly(values, mass, grid) / (size if mass is None else 1)
    points = np.linspace(low, high, n)
    densities = np.interp(points, grid, _smooth(binned, grid, kernel, width))
    return Density(points, densities, width, size)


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
    if bw.lower() not in RULES:
        raise ValueError(
            f"bw must be a positive number or 'nrd0', 'nrd', 'SJ', 'SJ-dpi', 'ucv' or 'bcv', "
            f"but got {bw!r}"
        )
    if x.size < 2:
        raise ValueError("x has one value, too few to choose a bandwidth; give bw")
    return RULES[bw.lower()](x)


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


def _smooth(binned: Array, grid: Array, kernel: str, bw: float) -> Array:
    """Convolve with the kernel of sd `bw` by the fast Fourier transform (Silverman 1982)."""
    shape, variance = _KERNELS[kernel]
    size, reach = grid.size, bw / math.sqrt(variance)
    lags = np.minimum(np.arange(2 * size), np.arange(2 * size, 0, -1))
    u = np.minimum(lags * ((grid[-1] - grid[0]) / (size - 1)), reach) / reach
    kernel_at_lags = np.where(u < 1, shape(u), 0)
    sums = np.fft.irfft(np.fft.rfft(binned, 2 * size) * np.fft.rfft(kernel_at_lags))[:size]
    return np.maximum(sums, 0) / reach
