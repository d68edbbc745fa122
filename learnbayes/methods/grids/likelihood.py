"""The log likelihood at each point of a grid: the sum of the observations' log densities."""

import functools
from collections.abc import Mapping, Sequence

import numpy as np

from learnbayes._core.arguments import vector
from learnbayes._core.batching import in_batches
from learnbayes._core.binding import accepts, bind
from learnbayes._core.domains import EXTENDED
from learnbayes._core.recycling import recycled
from learnbayes._core.types import Array, Function, Numbers
from learnbayes.methods.grids.users_density import UsersDensity
from learnbayes.rbase import distributions

_BUILT_IN = {id(getattr(distributions, name)) for name in distributions.__all__ if name[0] == "d"}


def sum_of_log_densities(
    df: Function,
    y: object,
    grid: Sequence[Array],
    args: Sequence[object],
    kwargs: Mapping[str, object],
    prior: Array,
    progress: bool | None,
) -> Array:
    """Σ log df(y, *point, *args, **kwargs), where `grid` has each parameter's value at each point.

    It must be defined wherever the prior is positive.
    """
    if isinstance(df, functools.partial) and not df.args:  # its names too bind first
        kwargs, df = {**df.keywords, **kwargs}, df.func
    if kwargs.get("log") and accepts(df, "log"):
        raise TypeError("df must give densities, not their logs; leave out the argument log")

    if id(df) in _BUILT_IN:
        sums = _on_whole_grid(df, y, grid, args, kwargs, progress)
    elif len(grid) == 1:
        sums = UsersDensity(df, 1, args, kwargs).value_by_value(y, grid[0], prior, progress)
    else:
        sums = UsersDensity(df, 2, args, kwargs).case_by_case(y, grid, prior, progress)

    if (undefined := ~(sums < np.inf) & (prior > 0)).any():
        first = undefined.argmax()
        point = ", ".join(f"{values.flat[first]:.15g}" for values in grid)
        raise ValueError(
            f"df is {sums.flat[first]} at the prior's value {point}; check that the "
            "prior's labels and the extra arguments are valid for df (probabilities, not "
            "percentages), and that df does not multiply the densities together"
        )
    return sums


def _on_whole_grid(
    df: Function,
    y: object,
    grid: Sequence[Array],
    args: Sequence[object],
    kwargs: Mapping[str, object],
    progress: bool | None,
) -> Array:
    """The sums for a density of ours, which gives a table: a row to a point, a column to a y."""
    sample = vector(y, "y", EXTENDED, empty=True)
    unnamed = [vector(value, "an extra argument", EXTENDED) for value in args]
    named = {k: vector(v, k, EXTENDED) for k, v in kwargs.items() if k != "log" and v is not None}
    longest = max(map(len, [*unnamed, *named.values()]), default=1)
    if longest == 1 or sample.size == 0:
        sample, times = _tally(df, sample)
    else:
        times = np.ones(max(longest, len(sample)))

    def row(values: Array) -> Numbers:  # recycled as in R
        return values.item() if len(values) == 1 else recycled(values, len(times))[np.newaxis]

    options = {name: row(values) for name, values in named.items()} | {"log": True}
    log_density = bind(df, 1 + len(grid), [*map(row, unnamed)], options)
    observed, sums = recycled(sample, len(times))[np.newaxis], np.zeros(grid[0].size)
    for rows in in_batches(sums.size, 4 * len(times), progress):
        points = [values.reshape(-1, 1)[rows] for values in grid]
        sums[rows] = log_density(observed, *points) @ times
    return sums.reshape(grid[0].shape)


def _tally(df: Function, y: Array) -> tuple[Array, Array]:
    """A few values that have the likelihood of y, and how many times each counts."""
    if df is distributions.dnorm and len(y) > 2 and np.abs(y).max() < 1e150:
        # A normal likelihood sees only the mean and the variance, which these two share.
        return y.mean() + y.std() * np.array([-1.0, 1.0]), np.full(2, len(y) / 2)
    values, times = np.unique(y, return_counts=True)
    return values, times.astype(float)
