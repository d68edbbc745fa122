"""How much a chain of correlated draws says about a posterior mean."""

import math

import numpy as np
import pandas as pd

from learnbayes._core.arguments import matrix, vector
from learnbayes._core.domains import PROBABILITY
from learnbayes._core.labels import names_of
from learnbayes._core.types import Array, Matrix, Vector
from learnbayes.diagnostics.frames import after_burn_in, parameter_names
from learnbayes.diagnostics.serial_dependence import (
    autoregressions,
    default_lags,
    deviations,
    lagged_products,
    unit_of,
)

PROBS = (0.025, 0.25, 0.5, 0.75, 0.975)


def effective_size(x: Array) -> float:
    """The number of independent draws that would estimate the mean as well as the chain x.

    The mean of n draws has variance S/n, where S is the spectral density at frequency 0. As in
    coda, S is that of the autoregression with the least AIC: σ² / (1 − Σφ)².
    """
    n = len(x)
    z = deviations(x / unit_of(x))
    if np.abs(np.diff(z, 2)).sum() <= 1e-8 * np.abs(z).max():  # a level or a straight line
        return 0.0
    covariances = lagged_products(z, range(default_lags(n) + 1))
    phi, variance = min(
        autoregressions(covariances), key=lambda ar: n * math.log(ar[1]) + 2 * len(ar[0])
    )
    # Each variance is divided by its degrees of freedom.
    size = n * covariances[0] / (n - 1) * (n - 1 - len(phi)) / variance * (1 - phi.sum()) ** 2

    # A sampler that is stuck most of the time shows too little of its autocorrelation, but is worth
    # no more than the places it has been. Draws that come back to a value are discrete, not stuck.
    visited = 1 + np.count_nonzero(x[1:] != x[:-1])
    if visited < min(size, n / 2) and len(np.unique(x)) == visited:
        return float(visited)
    return float(size)


def mean_and_sd(x: Array) -> tuple[float, float]:
    """The mean and the standard deviation of a chain, in any units."""
    unit = float(unit_of(x))
    z = deviations(x / unit)
    return float((x / unit).mean()) * unit, math.sqrt(z @ z / max(1, len(x) - 1)) * unit


def monte_carlo_error(sd: float, size: float) -> float:
    """The standard error of a chain's mean. A chain that never moved sets no bound on it."""
    return sd / math.sqrt(size or 1) if sd > 0 else math.inf


def percent_labels(probs: Array) -> list[str]:
    """R's names for quantiles."""
    return [f"{100 * p:.7g}%" for p in probs]


def summarise(draws: Matrix, *, burn: int = 0, probs: Vector = PROBS) -> pd.DataFrame:
    """The table of `Draws.summary`, for a vector of draws or a column of them a parameter."""
    probs = vector(probs, "probs", PROBABILITY, empty=True)
    table = matrix(draws, "draws", None)
    given = names_of(draws.to_frame() if isinstance(draws, pd.Series) else draws)
    names = parameter_names("theta", table.shape[1], given)
    kept = after_burn_in(pd.DataFrame(table, columns=names, copy=False), burn)
    rows = []
    for name in names:
        x = vector(kept[name], f"the draws of {name}")
        (mean, sd), size = mean_and_sd(x), effective_size(x)
        rows.append([mean, sd, *np.quantile(x, probs), size or 1.0, monte_carlo_error(sd, size)])
    return pd.DataFrame(rows, names, ["mean", "sd", *percent_labels(probs), "ess", "mcse"])
