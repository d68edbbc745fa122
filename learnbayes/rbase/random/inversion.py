"""Tables of cumulative probabilities, by which uniforms are turned into counts."""

import numpy as np
from scipy.special import pdtr

from learnbayes._core.types import Array
from learnbayes.rbase.random.algorithms.binomial_variate import chance_of_none


def poisson_cdf(mean: float) -> Array:
    """The table for a small mean."""
    return np.asarray(pdtr(np.arange(36.0), mean), float)


def binomial_cdf(size: float, p: float) -> Array:
    """The table for a small mean. It is a hair low, so that a uniform on a step goes up."""
    k = np.arange(min(size, 110))
    masses = np.cumprod([chance_of_none(size, p), *(p / (1 - p) * (size - k) / (k + 1))])
    cdf: Array = np.nextafter(masses.cumsum(), 0)
    return cdf
