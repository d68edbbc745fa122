"""The log likelihood at each point of a grid: the sum of the observations' log densities.

A built-in density takes the whole grid at once. A user's is called as R calls it, and watched for
an underflow that would change the posterior.
"""

import functools
from collections.abc import Callable, Mapping, Sequence

import numpy as np
import pandas as pd

from learnbayes._core.arguments import floats
from learnbayes._core.binding import copier
from learnbayes._core.domains import EXTENDED, Domain
from learnbayes._core.pacing import paced
from learnbayes._core.types import Array
from learnbayes.methods.grids.sampling_density import SamplingDensity
from learnbayes.methods.grids.underflow import LOG_TINY, check_underflow

_ABOVE_TINY = Domain("a log density with all its digits", LOG_TINY, np.inf)


def sum_of_log_densities(
    density: SamplingDensity, y: object, grid: Sequence[Array], prior: Array, progress: bool | None
) -> Array:
    """Σ log df(y, *point) for each point. `grid` has the values of each parameter at the points."""
    if density.is_built_in:
        sums = density.log_likelihood(y, grid, progress)
    elif len(grid) == 1:
        sums = _value_by_value(density, y, grid[0], prior, progress)
    else:
        sums = _case_by_case(density, y, grid, prior, progress)
    _check_defined(sums, prior, grid)
    return sums


def _value_by_value(
    density: SamplingDensity, y: object, values: Array, prior: Array, progress: bool | None
) -> Array:
    """The log likelihood from a user's density, which is called once for each value, as in R."""
    log_density, fresh_y = density.in_logs(parameters=1), _copies_of(y)
    log_likelihood, upper_bound = np.empty(len(values)), np.empty(len(values))
    for batch in paced(len(values), 1, progress, first=8):
        for i in range(batch.start, batch.stop):
            logs = log_density(fresh_y(), values[i])
            log_likelihood[i] = upper_bound[i] = logs.sum()
            if not _ABOVE_TINY.covers(logs):
                upper_bound[i] = np.maximum(logs, LOG_TINY).sum()  # if every 0 were merely tiny
    if not density.gives_logs:
        factors = [lambda value: log_density(fresh_y(), value)]
        check_underflow(prior, log_likelihood, upper_bound, [values], factors)
    return log_likelihood


def _case_by_case(
    density: SamplingDensity, y: object, grid: Sequence[Array], prior: Array, progress: bool | None
) -> Array:
    """The log likelihood from a user's density, which is called once for each case, as in R."""
    log_density, sample = density.in_logs(parameters=2), np.atleast_1d(floats(y, "y"))
    EXTENDED.check(sample, "y")

    def table_of_logs(case: Array, *parameters: Array) -> Array:
        logs = log_density(case.copy(), *(np.full(prior.shape, x) for x in parameters))
        if logs.shape not in (prior.shape, (prior.size,)) and logs.size * prior.size != 1:
            raise ValueError(
                f"df must return a density for each of the prior's {prior.size} cells, "
                f"in the shape {prior.shape}, but returned the shape {logs.shape}"
            )
        return logs.reshape(prior.shape)

    log_likelihood, upper_bound = np.zeros(prior.shape), np.zeros(prior.shape)
    for batch in paced(len(sample), prior.size, progress, first=1):
        for case in sample[batch]:
            logs = table_of_logs(case, *grid)
            log_likelihood += logs
            upper_bound += np.maximum(logs, LOG_TINY)  # if every 0 were merely tiny
    if not density.gives_logs:
        factors = (functools.partial(table_of_logs, case) for case in sample)
        check_underflow(prior, log_likelihood, upper_bound, grid, factors)
    return log_likelihood


def _copies_of(y: object) -> Callable[[], object]:
    """A maker of fresh copies of the data for a user's density. Numbers become floats."""
    try:
        array = floats(y, "y")
    except TypeError:
        return copier(y)
    EXTENDED.check(array, "y")
    if isinstance(y, int | Mapping | pd.DataFrame):
        return copier(y)
    if array.shape[1:] == (1,):  # beside a vector, NumPy would make a square of a column
        array = array[:, 0]
    return array.copy if array.ndim else array.item


def _check_defined(log_likelihood: Array, prior: Array, grid: Sequence[Array]) -> None:
    """Refuse a likelihood that is NaN or infinite at a point that the prior allows."""
    undefined = ~(log_likelihood < np.inf) & (prior > 0)
    if undefined.any():
        first = undefined.argmax()
        point = ", ".join(f"{values.flat[first]:.15g}" for values in grid)
        raise ValueError(
            f"df is {log_likelihood.flat[first]} at the prior's value {point}; check that the "
            "prior's labels and the extra arguments are valid for df (probabilities, not "
            "percentages), and that df does not multiply the densities together"
        )
