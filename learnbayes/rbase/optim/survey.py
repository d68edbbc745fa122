"""A rough look at a whole integrand, to find the peaks that an adaptive rule may step over."""

import math
from collections.abc import Callable

import numpy as np

from learnbayes._core.types import Array, Booleans

# The first cell edges lie at these distances from 0 and from each limit. They are densest from
# 0.01 to a million, where most problems have their scale.
_DISTANCES = 10 ** np.r_[-9:-2, -2:6:97j, 6.5:12:12j]
_GAUSS_NODES = np.array([-1, 1]) / math.sqrt(3)
_HALVINGS, _BLIND_HALVINGS, _PEAKS = 30, 7, 10


def survey(f: Callable[[Array], Array], low: float, high: float) -> tuple[Array, Array]:
    """The edges of some hundred cells from low to high, and roughly the integral over each.

    The cells around each sharp peak are halved again and again. As long as f has been 0 at every
    point, all cells are halved. A cell that reaches to infinity is given the area 0.
    """
    edges = _first_edges(low, high)
    values = _at_nodes(f, edges[:-1], edges[1:])
    for halving in range(_HALVINGS):
        if values.any() or halving >= _BLIND_HALVINGS:
            split = _about_sharp_peaks(np.abs(values).max(axis=1))
        else:
            split = np.full(len(values), True)
        if not split.any():
            break
        cells = np.flatnonzero(split)
        edges = np.insert(edges, cells + 1, edges[cells] / 2 + edges[cells + 1] / 2)
        values, new = values.repeat(1 + split, axis=0), split.repeat(1 + split)
        values[new] = _at_nodes(f, edges[:-1][new], edges[1:][new])
    areas = np.diff(edges) * values.mean(axis=1)
    if low == -math.inf:
        edges, areas = np.append(low, edges), np.append(0, areas)
    if high == math.inf:
        edges, areas = np.append(edges, high), np.append(areas, 0)
    return edges, areas


def _first_edges(low: float, high: float) -> Array:
    origins = [x for x in (low, 0.0, high) if math.isfinite(x)]
    even = np.linspace(low, high, 51) if math.isfinite(high - low) else np.empty(0)
    edges = np.unique([*even, *origins, *np.add.outer(origins, [-_DISTANCES, _DISTANCES]).flat])
    return edges[(low <= edges) & (edges <= high)]


def _at_nodes(f: Callable[[Array], Array], left: Array, right: Array) -> Array:
    """A row for each cell: f at the points of Gauss's two-point rule, or 0 if it is not finite."""
    half = (right - left)[:, np.newaxis] / 2
    values = f((left[:, np.newaxis] + half * (1 + _GAUSS_NODES)).ravel())
    return np.where(np.isfinite(values), values, 0).reshape(-1, 2)


def _about_sharp_peaks(sizes: Array) -> Booleans:
    """Mark the highest sharp peaks and their neighbours. Sharp is 20% above a neighbouring cell."""
    left, middle, right = sizes[:-2], sizes[1:-1], sizes[2:]
    sharp = (middle >= np.maximum(left, right)) & (middle > 1.2 * np.minimum(left, right))
    peaks = 1 + np.flatnonzero(sharp)
    highest = peaks[np.argsort(sizes[peaks], kind="stable")[-_PEAKS:]]
    marked = np.full(len(sizes), False)
    marked[highest - 1] = marked[highest] = marked[highest + 1] = True
    return marked
