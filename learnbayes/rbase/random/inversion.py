"""Turn many uniforms into counts with small means, by a table if all share their parameters."""

import numpy as np
from scipy.special import pdtr

from learnbayes._core.elementwise import on_arrays
from learnbayes._core.types import Array, Numbers
from learnbayes.rbase.distributions.guide_table import invert
from learnbayes.rbase.random.algorithms import binomial_variate, poisson_variate
from learnbayes.rbase.random.standard import Counts


def poisson_counts(u: Array, mean: Numbers) -> Counts:
    """R's Poisson count for each uniform."""
    if isinstance(mean, np.ndarray):
        return on_arrays(poisson_variate.by_inversion, [u, mean])
    return invert(np.asarray(pdtr(np.arange(36.0), mean), float), u)


def binomial_counts(u: Array, size: Numbers, prob: Numbers) -> Counts:
    """R's binomial count for each uniform. It counts the rarer outcome."""
    if isinstance(size, np.ndarray) or isinstance(prob, np.ndarray):
        rarer = on_arrays(binomial_variate.by_inversion, [u, size, np.minimum(prob, 1 - prob)])
        return np.where(prob > 0.5, size - rarer, rarer)
    counts = invert(_binomial_cdf(size, min(prob, 1 - prob)), u)
    return int(size) - counts if prob > 0.5 else counts


def _binomial_cdf(size: float, p: float) -> Array:
    """The table is a hair low, so that a uniform on a step goes up."""
    k, none = np.arange(min(size, 110)), binomial_variate.chance_of_none(size, p)
    masses = np.cumprod([none, *(p / (1 - p) * (size - k) / (k + 1))])
    cdf: Array = np.nextafter(masses.cumsum(), 0)
    return cdf
