"""How much a chain of correlated draws says about a posterior mean."""

import math

import numpy as np
import pandas as pd
import scipy

from learnbayes._core.arguments import matrix, vector
from learnbayes._core.domains import PROBABILITY
from learnbayes._core.labels import names_of
from learnbayes._core.types import Array, Matrix, Vector
from learnbayes.diagnostics.frames import after_burn_in, parameter_names

PROBS = (0.025, 0.25, 0.5, 0.75, 0.975)

# With fewer draws than this, no autocorrelation can be told from noise.
_SHORTEST = 20


def summarise(draws: Matrix, *, burn: int = 0, probs: Vector = PROBS) -> pd.DataFrame:
    """The table of `Draws.summary`, for a vector of draws or a column of them a parameter."""
    probs = vector(probs, "probs", PROBABILITY, empty=True)
    table = matrix(draws, "draws", None)
    given = names_of(draws.to_frame() if isinstance(draws, pd.Series) else draws)
    names = parameter_names("theta", table.shape[1], given)
    kept = after_burn_in(pd.DataFrame(table, columns=names, copy=False), burn)
    return pd.DataFrame(
        [_summary_row(vector(kept[name], f"the draws of {name}"), probs) for name in names],
        index=names,
        columns=["mean", "sd", *(f"{100 * p:.7g}%" for p in probs), "ess", "mcse"],
    )


def _summary_row(x: Array, probs: Array) -> list[float]:
    unit = _unit(x)
    x = x / unit
    sd = float(x.std(ddof=1)) * unit if np.ptp(x) > 0 else 0.0
    ess = effective_size(x)
    mcse = sd / math.sqrt(ess) if sd > 0 else math.inf
    return [x.mean() * unit, sd, *np.quantile(x, probs) * unit, ess, mcse]


def effective_size(x: Array) -> float:
    """The number of independent draws that would estimate the mean as well as the chain x.

    The autocorrelations are summed by Geyer's (1992) initial monotone sequence. They are pooled
    over the two halves of the chain, so that a drift counts against it (Vehtari and others 2021).
    """
    moves = np.count_nonzero(x[1:] != x[:-1])
    half = len(x) // 2
    halves = x[-2 * half :].reshape(2, half) / _unit(x) if len(x) >= _SHORTEST else None
    if halves is None or np.ptp(halves) == 0:
        return 1.0
    within = (_autocovariance(halves[0]) + _autocovariance(halves[1])) / 2
    between = halves.mean(axis=1).var(ddof=1)
    rho = (within + between) / (within[0] + between)
    pairs = rho[:-1:2] + rho[1::2]
    tau = 2 * np.minimum.accumulate(pairs).clip(min=0).sum() - 1
    # A chain that seldom moves shows too little of its autocorrelation, so count its moves too.
    return float(np.clip(len(x) / max(tau, 1), 1, moves + 1))


def autocorrelation(x: Array) -> Array:
    """The correlation of a chain with itself at lags 0, 1, ...; 1 throughout if it never moves."""
    if x.min() == x.max():
        return np.ones(len(x))
    covariance = _autocovariance(x / _unit(x))
    return np.asarray(covariance / covariance[0])


def _autocovariance(x: Array) -> Array:
    padded = scipy.fft.next_fast_len(2 * len(x), real=True)
    power = np.abs(scipy.fft.rfft(x - x.mean(), padded)) ** 2
    return np.asarray(scipy.fft.irfft(power, padded)[: len(x)] / len(x))


def _unit(x: Array) -> float:
    """A power of two near the largest value: dividing by it is exact, and keeps squares finite."""
    return math.ldexp(0.5, math.frexp(np.abs(x).max())[1])
