"""Cleveland's (1979) smooth curve through a scatter plot, with R's defaults."""

import numpy as np

from learnbayes._core.types import Array


def lowess(x: Array, y: Array, iterations: int = 3) -> tuple[Array, Array]:
    """The sorted x, and the curve at each. Each iteration gives outliers less weight."""
    order = np.argsort(x, kind="stable")
    x, y = x[order], y[order]
    knots, robustness = _knots(x), np.ones(len(x))
    for _ in range(iterations + 1):
        curve = np.interp(x, knots, [_local_line(x, y, robustness, knot) for knot in knots])
        errors = abs(y - curve)
        if (scale := 6 * np.median(errors)) <= 1e-7 * errors.mean():  # most points lie on the curve
            break
        robustness = _kernel(errors, scale, power=2)
    return x, curve


def _knots(x: Array) -> list[float]:
    """Where to fit a line: at some of the sorted x, about 1% of their range apart."""
    distinct, knots, i = np.unique(x), [x.item(0)], 0
    while i < len(distinct) - 1:
        i = max(i + 1, int(distinct.searchsorted(distinct[i] + np.ptp(x) / 100, "right")) - 1)
        knots.append(distinct.item(i))
    return knots


def _local_line(x: Array, y: Array, robustness: Array, at: float) -> float:
    """The height `at` of the weighted least-squares line through the nearest 2/3 of the points."""
    distances = abs(x - at)
    nearest = min(max(2 * len(x) // 3, 2), len(x))
    w = robustness * _kernel(distances, np.partition(distances, nearest - 1)[nearest - 1], power=3)
    if not w.any():
        return y.item(distances.argmin())
    w /= w.sum()
    centred = x - w @ x
    variance = w @ centred**2
    slope = w @ (centred * y) / variance if np.sqrt(variance) > np.ptp(x) / 1000 else 0
    return float(w @ y + slope * (at - w @ x))


def _kernel(distances: Array, width: float, power: int) -> Array:
    """The bisquare (power 2) or tricube (3) weight. As in R, it is rounded off at both ends."""
    u = distances / width if width > 0 else np.sign(distances)
    return np.where(u <= 0.001, 1, np.where(u <= 0.999, (1 - u**power) ** power, 0))
