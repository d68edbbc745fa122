"""The log likelihood at each point of a grid: the sum of the observations' log densities.

A built-in density takes many points in one call. A user's own is called as R calls it.

If a user's density has no argument `log`, it returns 0 both where it is truly 0 and where it is too
small for a float. Mostly the posterior is the same either way, as an upper bound on the likelihood
shows. Where it is not, we look at how the density gets to 0 between two values of the parameter. A
normal density passes through ever smaller numbers and underflows, while a uniform one jumps to 0.
"""

import contextlib
import functools
import inspect
import math
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence

import numpy as np

from learnbayes import lazy_pandas as pd
from learnbayes._core.arguments import floats, vector
from learnbayes._core.batching import in_batches
from learnbayes._core.binding import accepts, bind, copier, unwrap_partial
from learnbayes._core.domains import EXTENDED
from learnbayes._core.labels import text_names_of
from learnbayes._core.recycling import recycled
from learnbayes._core.types import Array, Function, Numbers
from learnbayes.compiling.overloading import FORMULAS
from learnbayes.rbase.distributions.counts import dnbinom
from learnbayes.rbase.distributions.normal import dnorm

# The log of the smallest density that still has eight digits.
_LOG_TINY = math.log(1e-315)

_LOG_NEAR_UNDERFLOW, _LOG_NEGLIGIBLE = math.log(1e-250), math.log(1e-12)
_REMEDY = (
    "let df return a density for each observation, and give it an argument log=False that makes "
    "it return their logs when True, as dnorm has"
)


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
    df, kwargs = unwrap_partial(df, kwargs)
    if kwargs.get("log") and accepts(df, "log"):
        raise TypeError("df must give densities, not their logs; leave out the argument log")

    if inspect.isfunction(df) and df in FORMULAS and accepts(df, "log"):
        _check_parameters(df, grid, args, kwargs)
        sums = _on_whole_grid(df, y, grid, args, kwargs, progress)
    else:
        add_up = _value_by_value if len(grid) == 1 else _observation_by_observation
        sums, upper_bound, terms = add_up(_in_logs(df, len(grid), args, kwargs), y, grid, progress)
        if not accepts(df, "log"):
            _check_underflow(prior, sums, upper_bound, grid, terms)

    if (undefined := ~(sums < np.inf) & (prior > 0)).any():
        first = undefined.argmax()
        point = ", ".join(f"{values.flat[first]:.15g}" for values in grid)
        by_name = "; give extra arguments by name, as in size=10" if args else ""
        raise ValueError(
            f"df is {sums.flat[first]} at the prior's value {point}; check that the "
            "prior's labels and the extra arguments are valid for df (probabilities, not "
            f"percentages), and that df does not multiply the densities together{by_name}"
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
        log_likelihood = bind(_sum_of_log_dnorm, 1 + len(grid), unnamed, named)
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


def _sum_of_log_dnorm(sample: Sequence[float], mean: Numbers = 0, sd: Numbers = 1) -> Array:
    """Σ log dnorm(y, mean, sd) from the sufficient statistics n, ȳ and s, with ns² = Σ(y − ȳ)² > 0.

    Since Σ(y − mean)² = n(ȳ − mean)² + ns², a large sample takes no longer than a small one.
    """
    n, ybar, s = sample
    at_ybar = dnorm(ybar, mean, sd, log=True)
    return np.where(sd == 0, -np.inf, n * (at_ybar - (s / sd) ** 2 / 2))


def _in_logs(
    df: Function, parameters: int, args: Sequence[object], kwargs: Mapping[str, object]
) -> Callable[..., Array]:
    """The log of a user's density, as a function of y and of one or two `parameters` alone."""
    gives_logs = accepts(df, "log")
    density = bind(df, 1 + parameters, args, {**kwargs, "log": True} if gives_logs else kwargs)

    def log_density(y: object, *point: Numbers) -> Array:
        values = floats(density(y, *point), "what df returns")
        if values.ndim == 2 and min(values.shape) > 1:
            _check_table_of_densities(values, y, parameters)
        if not gives_logs and np.count_nonzero(values < 0):
            raise ValueError(
                f"df must return densities, but returned {np.nanmin(values):g}; "
                "if that is a log density, return its exponential"
            )
        return values if gives_logs else np.log(values)

    return log_density


def _value_by_value(
    log_density: Function, y: object, grid: Sequence[Array], progress: bool | None
) -> tuple[Array, Array, Iterable[Function]]:
    """The log likelihood of one parameter, by a call for each of its values.

    With it come the `upper_bound` and the `terms` that `_check_underflow` needs.
    """
    (values,), fresh_y = grid, _copies_of(y)
    log_likelihood, upper_bound = np.empty((2, len(values)))
    for batch in in_batches(len(values), 1, progress, first=8):
        for i in range(batch.start, batch.stop):
            logs = log_density(fresh_y(), values[i])
            log_likelihood[i] = upper_bound[i] = logs.sum()
            if np.count_nonzero(logs < _LOG_TINY):
                upper_bound[i] = np.maximum(logs, _LOG_TINY).sum()
    return log_likelihood, upper_bound, [lambda value: log_density(fresh_y(), value)]


def _observation_by_observation(
    log_density: Function, y: object, grid: Sequence[Array], progress: bool | None
) -> tuple[Array, Array, Iterable[Function]]:
    """The same for two parameters, by a call for each observation."""
    sample, shape, cells = np.atleast_1d(floats(y, "y")), grid[0].shape, grid[0].size
    EXTENDED.check(sample, "y")

    def table_of_logs(case: Array, *parameters: Array) -> Array:
        logs: Array = log_density(case.copy(), *(np.full(shape, x) for x in parameters))
        if logs.shape not in (shape, (cells,)) and logs.size * cells != 1:
            raise ValueError(
                f"df must return a density for each of the prior's {cells} cells, "
                f"in the shape {shape}, but returned the shape {logs.shape}"
            )
        return logs.reshape(shape)

    log_likelihood, upper_bound = np.zeros(shape), np.zeros(shape)
    for batch in in_batches(len(sample), cells, progress, first=1):
        for case in sample[batch]:
            logs = table_of_logs(case, *grid)
            log_likelihood += logs
            upper_bound += np.maximum(logs, _LOG_TINY)
    return log_likelihood, upper_bound, (functools.partial(table_of_logs, case) for case in sample)


def _copies_of(y: object) -> Callable[[], object]:
    """A function that gives a new copy of the data at each call, in case df changes its y."""
    try:
        array = floats(y, "y")
    except TypeError:
        return copier(y)
    EXTENDED.check(array, "y")
    if isinstance(y, int | Mapping | pd.DataFrame) or (
        text_names_of(y) and array.shape[1:] != (1,)
    ):
        return copier(y)
    if array.shape[1:] == (1,):  # beside a vector, NumPy would make a square of a column
        array = array[:, 0]
    return array.copy if array.ndim else array.item


def _check_table_of_densities(values: Array, y: object, parameters: int) -> None:
    """Refuse a matrix of densities if it pools several variables or is an accident of shapes."""
    if isinstance(y, pd.DataFrame | Mapping):
        raise ValueError(
            f"y must be one variable, but df gave densities for the columns {list(y)}; "
            "choose one of them, or let df return one density for each row"
        )
    if parameters == 1 and isinstance(y, np.ndarray) and y.ndim == 1:
        raise ValueError(
            f"df gave {values.shape[0]}×{values.shape[1]} densities for a vector y; if an extra "
            "argument is a matrix of one column, flatten it with c()"
        )


def _check_underflow(
    prior: Array, sums: Array, upper_bound: Array, grid: Sequence[Array], terms: Iterable[Function]
) -> None:
    """Refuse a likelihood in which underflow has changed the posterior.

    `sums` is the log likelihood, and `upper_bound` is the same with every log density raised to at
    least `_LOG_TINY`. Each of the `terms` gives the log densities of some of the data at a point.
    """
    found = np.fmax(np.log(prior) + sums, -np.inf)
    at_most = np.where(upper_bound > sums, np.log(prior) + upper_bound, -np.inf)
    if not at_most.max() > found.max() + _LOG_NEGLIGIBLE:
        return
    if found.max() == -np.inf:
        raise ValueError(
            "the data have probability 0 at every value that prior allows, or df underflows there; "
            f"check the data, widen the prior, or {_REMEDY}"
        )
    best, doubtful = (np.array([x.flat[w.argmax()] for x in grid]) for w in (found, at_most))
    tiny_term = next((f for f in terms if f(*doubtful).min() < _LOG_TINY), None)
    if tiny_term is None or _underflows_between(tiny_term, best, doubtful):
        raise ValueError(
            f"df underflows at the prior's value {', '.join(f'{x:.15g}' for x in doubtful)}, "
            f"which would change the posterior; {_REMEDY}"
        )


def _underflows_between(log_density: Callable[..., Array], positive: Array, zero: Array) -> bool:
    """Bisect from a point of positive density to one of none, to see if it gets tiny first."""
    if -np.inf < log_density(*zero).min() < _LOG_NEAR_UNDERFLOW:
        return True
    # If the parameter must be a whole number, df may warn or fail at the points in between.
    with warnings.catch_warnings(action="ignore"), contextlib.suppress(Exception):
        for _ in range(60):
            middle = (positive + zero) / 2
            middle = np.where(abs(positive - zero) >= 2, np.rint(middle), middle)
            least = log_density(*middle).min()
            if -np.inf < least < _LOG_NEAR_UNDERFLOW:
                return True
            positive, zero = (middle, zero) if least > -np.inf else (positive, middle)
    return False
