"""Autocovariances and autoregressions: how the draws of a chain depend on earlier ones."""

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


def default_lags(n: int, variables: int = 1) -> int:
    """How many lags R looks at in a series of n values."""
    return max(0, min(n - 1, math.floor(10 * math.log10(n / variables))))


def lagged_products(x: Array, lags: Iterable[int]) -> Array:
    """Σ x[t + lag] x[t] / n for each lag, which for deviations is the autocovariance.

    For a matrix, entry [lag, i, j] pairs column i with column j at the earlier time.
    """
    n = len(x)
    return np.array([x[lag:].T @ x[: n - lag] for lag in lags]) / n


def correlations(x: Array, lags: Iterable[int]) -> Array:
    """The autocorrelations of `deviations`, as in `lagged_products`. NaN for a constant column."""
    sd = np.sqrt(np.einsum("i...,i...", x, x) / len(x))
    with np.errstate(invalid="ignore"):
        return np.asarray(np.clip(lagged_products(x, lags) / np.multiply.outer(sd, sd), -1, 1))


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


def autocorrelation(x: Array, last: int) -> Array:
    """The autocorrelations of a chain at lags 0 to `last`. They are all 1 if it never moves."""
    lags = range(min(last, len(x) - 1) + 1)
    return np.nan_to_num(correlations(deviations(x / unit_of(x)), lags), nan=1)
