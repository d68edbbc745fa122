"""How the draws of a chain depend on earlier ones, and the effective sample size that follows."""

import math
from collections.abc import Iterable, Iterator

import numpy as np

from learnbayes._core.types import Array


def unit_of(x: Array) -> Array:
    """A power of two near each column's largest value.

    Dividing by it loses no digits, and keeps sums of squares from overflowing or underflowing.
    """
    return np.asarray(np.ldexp(0.5, np.frexp(np.abs(x).max(axis=0))[1]))


def deviations(x: Array) -> Array:
    """Each column less its mean: exactly 0 for a column that is constant."""
    shifted = x - x[0]
    return np.asarray(shifted - shifted.mean(axis=0))


def mean_and_sd(x: Array) -> tuple[float, float]:
    """The mean and the standard deviation of a chain, without overflow or underflow."""
    unit = float(unit_of(x))
    z = deviations(x / unit)
    return float((x / unit).mean()) * unit, math.sqrt(z @ z / max(1, len(x) - 1)) * unit


def default_lags(n: int, variables: int = 1) -> int:
    """How many lags R looks at in a series of n values."""
    return max(0, min(n - 1, math.floor(10 * math.log10(n / variables))))


def lagged_products(x: Array, lags: Iterable[int]) -> Array:
    """Σ x[t + lag] x[t] / n for each lag, which for deviations is the autocovariance.

    For a matrix, entry [lag, i, j] pairs column i with column j at the earlier time.
    """
    n = len(x)
    return np.array([x[lag:].T @ x[: n - lag] for lag in lags]) / n


def correlations(x: Array, lags: Iterable[int], demean: bool = True) -> Array:
    """The autocorrelations, laid out as in `lagged_products`. NaN for a constant column."""
    z = deviations(x / unit_of(x)) if demean else x / unit_of(x)
    sd = np.sqrt(np.einsum("i...,i...", z, z) / len(z))
    with np.errstate(invalid="ignore"):
        return np.asarray(np.clip(lagged_products(z, lags) / np.multiply.outer(sd, sd), -1, 1))


def autoregressions(covariances: Array) -> Iterator[tuple[Array, float]]:
    """The coefficients and the error variance of the autoregressions of order 0, 1, 2, ...

    Each solves the Yule-Walker equations, and comes from the last by the Durbin-Levinson recursion.
    """
    phi, variance = np.empty(0), float(covariances[0])
    yield phi, variance
    for order in range(1, len(covariances)):
        partial = (covariances[order] - phi @ covariances[order - 1 : 0 : -1]) / variance
        phi = np.concatenate([phi - partial * phi[::-1], [partial]])
        variance *= 1 - partial**2
        yield phi, variance


def spectral_size(x: Array) -> float:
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
    ratio = covariances[0] / (n - 1) * (n - 1 - len(phi)) / variance
    return float(n * ratio * (1 - phi.sum()) ** 2)


def effective_size(x: Array) -> float:
    """`spectral_size`, but for a stuck chain at most the number of values that it visited.

    The autoregression overrates a sampler that rejects over nine proposals in ten. A chain that
    returns to an earlier value is not capped: it is discrete, and has few values however it mixes.
    """
    size, visited = spectral_size(x), 1 + np.count_nonzero(x[1:] != x[:-1])
    is_stuck = visited < min(size, len(x) / 10) and len(np.unique(x)) == visited
    return float(visited) if is_stuck else size
