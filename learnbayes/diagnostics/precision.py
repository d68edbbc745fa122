"""How much a chain of correlated draws says about a posterior mean."""

import math

import numpy as np

from learnbayes._core.types import Array
from learnbayes.diagnostics.time_series import (
    autoregressions,
    default_lags,
    deviations,
    lagged_products,
    unit_of,
)


def effective_size(x: Array) -> float:
    """The number of independent draws that would estimate the mean as well as the chain x.

    The mean of n draws has variance S/n, where S is the spectral density at frequency 0. As in
    coda, S is that of the autoregression with the least AIC: σ² / (1 − Σφ)².
    """
    n = len(x)
    z = deviations(x / unit_of(x))
    if np.abs(np.diff(z, 2)).sum() <= 1e-8 * np.abs(z).max():  # constant, or a straight line
        return 0.0
    covariances = lagged_products(z, range(default_lags(n) + 1))
    phi, variance = min(
        autoregressions(covariances), key=lambda ar: n * math.log(ar[1]) + 2 * len(ar[0])
    )
    # Each variance is divided by its degrees of freedom.
    size = n * covariances[0] / (n - 1) * (n - 1 - len(phi)) / variance * (1 - phi.sum()) ** 2

    # The autoregression overrates a sampler that rejects nearly every proposal, whose size cannot
    # exceed its number of distinct values. A chain that returns to an earlier value is exempt: it
    # is of a discrete variable, for which few values are no sign of being stuck.
    visited = 1 + np.count_nonzero(x[1:] != x[:-1])
    if visited < min(size, n / 2) and len(np.unique(x)) == visited:
        return float(visited)
    return float(size)


def mean_and_sd(x: Array) -> tuple[float, float]:
    """The mean and the standard deviation of a chain, without overflow or underflow."""
    unit = float(unit_of(x))
    z = deviations(x / unit)
    return float((x / unit).mean()) * unit, math.sqrt(z @ z / max(1, len(x) - 1)) * unit


def monte_carlo_error(chains: Array, sizes: list[float]) -> float:
    """The standard error of the mean of all the chains (rows), given their effective sizes.

    It is infinite if a chain never moved, since nothing is then known of the spread.
    """
    sds = [mean_and_sd(x)[1] for x in chains]
    if min(sds) == 0:
        return math.inf
    errors = (sd / math.sqrt(size or 1) for sd, size in zip(sds, sizes, strict=True))
    return math.hypot(*errors) / len(chains)
