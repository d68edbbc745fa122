"""The log likelihood of a sample at every point of a grid."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from learnbayes._core.arguments import floats, vector
from learnbayes._core.binding import bind
from learnbayes._core.domains import EXTENDED, check_recycles
from learnbayes._core.pacing import paced
from learnbayes._core.piecewise import BLOCK
from learnbayes._core.types import Array, Function
from learnbayes.rbase import distributions


def is_our_density(df: Function) -> bool:
    """Whether `df` is one of our d functions, which broadcast and can work in logs."""
    name = getattr(df, "__name__", "")
    return name.startswith("d") and getattr(distributions, name, None) is df


def log_likelihood(
    df: Function,
    y: Any,
    grid: Sequence[Array],
    args: Sequence[Any],
    kwargs: Mapping[str, Any],
    progress: bool | None,
) -> Array:
    """Σ log df(y, *point) for one of our densities. `grid` has a vector for each parameter."""
    if kwargs.get("log"):
        raise TypeError("df must give densities, not their logs; leave out the argument log")
    sample = vector(floats(y, "y").ravel(), "y", EXTENDED, empty=True)
    args = [vector(value, "an extra argument", EXTENDED) for value in args]
    kwargs = {name: vector(value, name, EXTENDED) for name, value in kwargs.items()}
    extras = {f"extra argument {i + 1}": value for i, value in enumerate(args)} | dict(kwargs)
    check_recycles(y=sample, **extras)
    if all(len(extra) == 1 for extra in extras.values()):
        sample, times = _condense(df, sample)
    else:
        times = np.ones(max(map(len, extras.values())))
    # Long samples go in blocks, as fresh memory for large temporaries costs more than the sums.
    blocks = []
    for start in range(0, len(times), BLOCK):
        block = slice(start, start + BLOCK)
        fixed = [_part(x, block) for x in args], {k: _part(x, block) for k, x in kwargs.items()}
        log_density = bind(df, 1 + len(grid), fixed[0], fixed[1] | {"log": True})
        blocks.append((log_density, _part(sample, block), times[block]))
    total = np.zeros(len(grid[0]))
    with np.errstate(all="ignore"):
        for rows in paced(len(total), 8 * len(times), progress):
            points = [x[rows, np.newaxis] for x in grid]
            for log_density, cases, counts in blocks:
                total[rows] += log_density(cases, *points) @ counts
    return total


def _part(values: Array, block: slice) -> Array:
    return values if len(values) == 1 else values[block]


def _condense(df: Function, sample: Array) -> tuple[Array, Array]:
    """A few values, each counted some number of times, that have the sample's likelihood."""
    n = len(sample)
    if n < 20:
        return sample, np.ones(n)
    if np.abs(sample).max() < 1e150:
        # These likelihoods see the sample only through its mean, or its mean and variance.
        if df is distributions.dexp and sample.min() >= 0:
            return np.array([sample.mean()]), np.array([float(n)])
        if df is distributions.dnorm:
            return sample.mean() + sample.std() * np.array([-1.0, 1.0]), np.full(2, n / 2)
    values, times = np.unique(sample, return_counts=True)
    return values, times.astype(float)


def observations(y: Any) -> Any:
    """The data for a user's density: numbers become floats, and anything else stays as it is."""
    try:
        array = floats(y, "y")
    except TypeError:
        return y
    EXTENDED.check(array, "y")
    if isinstance(y, int | float | Mapping | pd.DataFrame):
        return y
    return array.copy() if array.ndim else float(array)


def log_of_densities(densities: Any) -> Array:
    """The logs of what a user's density returned. NaN is kept for `update_grid` to refuse."""
    values = floats(densities, "what df returns")
    if (values < 0).any():
        raise ValueError(
            f"df must return densities, but returned {np.nanmin(values):g}; "
            "if that is a log density, return its exponential"
        )
    return np.asarray(np.log(values))
