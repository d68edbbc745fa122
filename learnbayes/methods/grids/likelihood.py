"""The log likelihood at each point of a grid: the sum of the observations' log densities."""

import functools
import inspect
from collections.abc import Mapping, Sequence

import numpy as np

from learnbayes._core.arguments import vector
from learnbayes._core.batching import in_batches
from learnbayes._core.binding import accepts, bind
from learnbayes._core.domains import EXTENDED
from learnbayes._core.recycling import recycled
from learnbayes._core.types import Array, Function, Numbers
from learnbayes.compiling.overloading import FORMULAS
from learnbayes.methods.grids.users_density import UsersDensity
from learnbayes.rbase.distributions.negative_binomial import dnbinom
from learnbayes.rbase.distributions.normal import dnorm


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
    if isinstance(df, functools.partial) and not df.args:  # its keywords bind first too
        kwargs, df = {**df.keywords, **kwargs}, df.func
    if kwargs.get("log") and accepts(df, "log"):
        raise TypeError("df must give densities, not their logs; leave out the argument log")

    if inspect.isfunction(df) and df in FORMULAS and accepts(df, "log"):
        _check_parameters(df, grid, args, kwargs)
        sums = _on_whole_grid(df, y, grid, args, kwargs, progress)
    elif len(grid) == 1:
        sums = UsersDensity(df, 1, args, kwargs).value_by_value(y, grid[0], prior, progress)
    else:
        density = UsersDensity(df, 2, args, kwargs)
        sums = density.observation_by_observation(y, grid, prior, progress)

    if (undefined := ~(sums < np.inf) & (prior > 0)).any():
        first = undefined.argmax()
        point = ", ".join(f"{values.flat[first]:.15g}" for values in grid)
        raise ValueError(
            f"df is {sums.flat[first]} at the prior's value {point}; check that the "
            "prior's labels and the extra arguments are valid for df (probabilities, not "
            "percentages), and that df does not multiply the densities together"
        )
    return sums


def _check_parameters(
    df: Function, grid: Sequence[Array], args: Sequence[object], kwargs: Mapping[str, object]
) -> None:
    """Refuse a parameter that a built-in density lacks, or one that it needs and does not get.

    Python would report the wrong one as missing, since the prior's values fill the first free one.
    """
    _, *parameters = inspect.signature(df).parameters.values()
    needed = [p.name for p in parameters if p.default is p.empty]
    if df is dnbinom and kwargs.get("mu") is None:
        needed.append("prob")
    if unknown := kwargs.keys() - {p.name for p in parameters}:
        known = ", ".join(p.name for p in parameters)
        raise TypeError(f"{df.__name__} has no argument {min(unknown)}; it has {known}")
    free = [name for name in needed if name not in kwargs]
    if (shortage := len(free) - len(grid) - len(args)) > 0:
        if "prob" in free and grid[-1].max() <= 1:  # the prior is evidently for the probability
            free.remove("prob")
        missing = " or ".join(free) if shortage == 1 else f"more than one of {', '.join(free)}"
        raise TypeError(
            f"{missing} is missing: {df.__name__} needs {' and '.join(needed)}; give each one that "
            f"the prior is not for by name, as in {free[0]}=10"
        )


def _on_whole_grid(
    df: Function,
    y: object,
    grid: Sequence[Array],
    args: Sequence[object],
    kwargs: Mapping[str, object],
    progress: bool | None,
) -> Array:
    """The log likelihood under a built-in density, which can take many points in one call."""
    sample = vector(y, "y", EXTENDED, empty=True)
    unnamed = [vector(value, "an extra argument", EXTENDED) for value in args]
    named = {k: vector(v, k, EXTENDED) for k, v in kwargs.items() if k != "log" and v is not None}
    longest = max(map(len, [*unnamed, *named.values()]), default=1)
    if longest > 1 and len(sample):  # each observation has arguments of its own
        counts = np.ones(max(longest, len(sample)), int)
    elif df is dnorm and len(sample) > 2 and 1e-150 < (s := sample.std()) < np.inf:
        log_likelihood = bind(_normal_log_likelihood, 1 + len(grid), unnamed, named)
        return np.asarray(log_likelihood((len(sample), sample.mean(), s), *grid))
    else:  # equal observations have equal densities
        sample, counts = np.unique(sample, return_counts=True)

    def row(values: Array) -> Numbers:  # recycled as in R
        return values.item() if len(values) == 1 else recycled(values, len(counts))[np.newaxis]

    # The log densities form a table, with a row for each point and a column for each observation.
    options = {name: row(values) for name, values in named.items()} | {"log": True}
    log_density = bind(df, 1 + len(grid), [*map(row, unnamed)], options)
    observed, sums = recycled(sample, len(counts))[np.newaxis], np.zeros(grid[0].size)
    for rows in in_batches(sums.size, 4 * len(counts), progress):
        points = [values.reshape(-1, 1)[rows] for values in grid]
        sums[rows] = log_density(observed, *points) @ counts
    return sums.reshape(grid[0].shape)


def _normal_log_likelihood(sample: Sequence[float], mean: Numbers = 0, sd: Numbers = 1) -> Array:
    """Σ log dnorm(y, mean, sd) from the sufficient statistics n, ȳ and s, with ns² = Σ(y − ȳ)² > 0.

    Since Σ(y − mean)² = n(ȳ − mean)² + ns², a large sample takes no longer than a small one.
    """
    n, ybar, s = sample
    at_ybar = dnorm(ybar, mean, sd, log=True)
    return np.where(sd == 0, -np.inf, n * (at_ybar - (s / sd) ** 2 / 2))
