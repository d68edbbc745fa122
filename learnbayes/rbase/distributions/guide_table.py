"""Look up many probabilities in a table of a distribution function."""

from math import inf

import numpy as np

from learnbayes._core.batching import in_batches
from learnbayes._core.types import Array, Integers

_CELLS = 2**12


def invert(cdf: Array, u: Array, low: float = 0.0, high: float = 1.0) -> Integers:
    """For each u, the first position where the cdf reaches it. Both lie between low and high."""
    if u.size < _CELLS or not 1e-200 < high - low < inf:
        return cdf.searchsorted(u)
    # A guide table (Chen and Asau 1974) has the answer for every cell of u that no step divides.
    cells = max(_CELLS, 1 << min(8 * cdf.size, u.size).bit_length())

    def cell(x: Array) -> Integers:
        return ((x - low) * (cells / (high - low))).astype(np.intp)

    below = np.bincount(cell(cdf) + 1, minlength=cells + 1).cumsum()
    positions = np.empty(u.size, np.int64)
    for part in in_batches(u.size, 4):
        guess = below.take(cell(u[part]))
        short = np.flatnonzero(cdf.take(guess) < u[part])
        guess[short] = cdf.searchsorted(u[part][short])
        positions[part] = guess
    return positions
