"""Turn uniforms into draws from a table of cumulative probabilities."""

import numpy as np
from scipy.special import pdtr

from learnbayes._core.pacing import paced
from learnbayes._core.types import Array, Integers
from learnbayes.rbase.random.algorithms.binomial_variate import chance_of_none

_CELLS = 2**12


def invert(cdf: Array, u: Array) -> Integers:
    """For each u, the first position where the cdf reaches it."""
    if u.size < _CELLS:
        return cdf.searchsorted(u)
    # A guide table (Chen and Asau 1974) has the answer for every cell of u that no step divides.
    cells = max(_CELLS, 1 << min(8 * cdf.size, u.size).bit_length())
    below = np.bincount((cdf * cells).astype(np.intp) + 1, minlength=cells + 1).cumsum()
    positions = np.empty(u.size, np.int64)
    for part in paced(u.size, 4):
        guess = below.take((u[part] * cells).astype(np.intp))
        short = np.flatnonzero(cdf.take(guess) < u[part])
        guess[short] = cdf.searchsorted(u[part][short])
        positions[part] = guess
    return positions


def poisson_cdf(mean: float) -> Array:
    """The table for a small mean."""
    return np.asarray(pdtr(np.arange(36.0), mean), float)


def binomial_cdf(size: float, p: float) -> Array:
    """The table for a small mean. It is a hair low, so that a uniform on a step goes up."""
    k = np.arange(min(size, 110))
    masses = np.cumprod([chance_of_none(size, p), *(p / (1 - p) * (size - k) / (k + 1))])
    cdf: Array = np.nextafter(masses.cumsum(), 0)
    return cdf
