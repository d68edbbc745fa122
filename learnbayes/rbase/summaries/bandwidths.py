"""Rules that choose the bandwidth of a kernel density estimate from the sample."""

import math
import warnings
from collections.abc import Callable

import numpy as np
import scipy

from learnbayes._core.types import Array
from learnbayes.rbase.summaries.spread import IQR, sd

_BINS = 1000


def silverman(x: Array) -> float:
    """Silverman's (1986) rule of thumb, which has a value even for a constant sample."""
    deviation = sd(x)
    spread = min(deviation, IQR(x) / 1.34) or deviation or abs(x.item(0)) or 1
    return 0.9 * spread * math.pow(x.size, -1 / 5)


def scott(x: Array) -> float:
    """Scott's (1992) rule, the best for a normal sample."""
    return 1.06 * _above_zero(min(sd(x), IQR(x) / 1.34)) * math.pow(x.size, -1 / 5)


def sheather_jones(x: Array, plug_in: bool = False) -> float:
    """The bandwidth of Sheather and Jones (1991), by solving their equation or by one step of it.

    The best is (2√π·n·∫f″²)^(−1/5), where ∫f″² is itself estimated with a pilot bandwidth.
    """
    n, unit = x.size, _above_zero(min(sd(x), IQR(x) / 1.349))
    over_pairs = _sum_over_pairs(x, unit)

    def roughness(order: int, g: float) -> float:
        """The estimate of ∫(f⁽ᵒʳᵈᵉʳ⁾)² at pilot bandwidth g."""
        hermite = (-1) ** order * np.polynomial.HermiteE.basis(2 * order)
        total = 2 * over_pairs(lambda z: hermite(z) * np.exp(-(z**2) / 2), g) + n * hermite(0)
        return float(total / (n * (n - 1) * g ** (2 * order + 1) * math.sqrt(2 * math.pi)))

    def best(g: float) -> float:
        return math.pow(2 * math.sqrt(math.pi) * n * roughness(2, g), -1 / 5)

    third = roughness(3, 1.23 * n ** (-1 / 9))
    if plug_in:
        return unit * best((2.394 / (n * third)) ** (1 / 7))
    pilot = 1.357 * (roughness(2, 1.24 * n ** (-1 / 7)) / third) ** (1 / 7)

    def excess(h: float) -> float:
        return best(pilot * h ** (5 / 7)) - h

    # Widen the range, at each end in turn, until it holds a solution.
    low, high = _search_range(n)
    for attempt in range(100):
        if excess(low) * excess(high) <= 0:
            return unit * _root_as_in_r(excess, low, high, low / 10)
        low, high = (low / 1.2, high) if attempt % 2 else (low, high * 1.2)
    raise ValueError("bw='SJ' finds no bandwidth for this x; use 'nrd0', or give a number")


def _root_as_in_r(f: Callable[[float], float], low: float, high: float, tolerance: float) -> float:
    """A zero of f by Brent's (1973) method. SciPy's variant stops elsewhere than R's does."""
    # Each point is (x, f(x)). The zero stays between `best` and `other`; `last` is the former best.
    last = other = low, f(low)
    best = high, f(high)
    while True:
        last_step = abs(best[0] - last[0])
        if abs(other[1]) < abs(best[1]):
            last, best, other = best, other, best
        x, y = best
        step = (other[0] - x) / 2
        if abs(step) <= tolerance / 2 or y == 0:
            return x
        if last_step >= tolerance / 2 and abs(last[1]) > abs(y):
            # Where the line or parabola through the points, with x as a function of y, meets y = 0.
            points = {last, best, other}
            zero = sum(a * math.prod(d / (d - b) for _, d in points if d != b) for a, b in points)
            longest = min(1.5 * abs(step) - tolerance / 4, last_step / 2)
            if (zero - x) * step >= 0 and abs(zero - x) < longest:
                step = zero - x
        x += math.copysign(max(abs(step), tolerance / 2), step)
        last, best = best, (x, f(x))
        if best[1] * other[1] > 0:
            other = last


def cross_validated(x: Array, biased: bool = False) -> float:
    """The bandwidth of least integrated squared error, as Scott and Terrell (1987) estimate it."""
    n, unit = x.size, _above_zero(sd(x))
    over_pairs = _sum_over_pairs(x, unit)

    def term(z: Array) -> Array:
        if biased:
            return np.asarray((z**4 - 12 * z**2 + 12) * np.exp(-(z**2) / 4) / 64)
        return np.asarray(np.exp(-(z**2) / 4) - math.sqrt(8) * np.exp(-(z**2) / 2))

    def error(h: float) -> float:
        return (1 / 2 + over_pairs(term, h) / n) / (n * h * math.sqrt(math.pi))

    low, high = _search_range(n)
    h = float(scipy.optimize.fminbound(error, low, high, xtol=low / 10))
    if min(h - low, high - h) < low / 10:
        warnings.warn("cross-validation chose an end of its range for bw; try 'SJ'", stacklevel=4)
    return unit * h


def _search_range(n: int) -> tuple[float, float]:
    """R's range to search. It ends at the widest bandwidth that is best for any density of sd 1."""
    widest = 1.144 * math.pow(n, -1 / 5)
    return widest / 10, widest


def _sum_over_pairs(x: Array, unit: float) -> Callable[[Callable[[Array], Array], float], float]:
    """A function of f and h that gives Σ f(|xᵢ − xⱼ|/h) over the pairs i < j.

    h is measured in `unit`s. As in R, the values are first rounded into 1000 bins.
    """
    width = 1.01 * float(np.ptp(x)) / _BINS
    bins = np.trunc(x / width)
    counts = np.bincount((bins - bins.min()).astype(np.intp)).astype(float)
    pairs = np.correlate(counts, counts, "full")[counts.size - 1 :]  # for each distance, in bins
    pairs[0] = (pairs[0] - x.size) / 2
    distances = np.arange(counts.size) * (width / unit)
    return lambda f, h: float(pairs @ f(np.minimum(distances / h, 100)))


def _above_zero(spread: float) -> float:
    if not spread > 0:
        raise ValueError("x has too many equal values for this rule; use bw='nrd0', or a number")
    return spread


RULES: dict[str, Callable[[Array], float]] = {
    "nrd0": silverman,
    "nrd": scott,
    "ucv": cross_validated,
    "bcv": lambda x: cross_validated(x, biased=True),
    "sj": sheather_jones,
    "sj-ste": sheather_jones,
    "sj-dpi": lambda x: sheather_jones(x, plug_in=True),
}
