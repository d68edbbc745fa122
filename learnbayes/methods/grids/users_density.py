"""The likelihood from a user's sampling density, which is called as R calls it.

A density with no argument `log` returns 0 both where it is truly 0 and where it is too small for a
float. Mostly the posterior is the same either way, as an upper bound on the likelihood shows. Where
it is not, we look at how the density gets to 0 between two values of the parameter. A normal
density passes through ever smaller numbers and underflows, while a uniform one jumps to 0.
"""

import contextlib
import functools
import math
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence

import numpy as np

from learnbayes import lazy_pandas as pd
from learnbayes._core.arguments import floats
from learnbayes._core.batching import in_batches
from learnbayes._core.binding import accepts, bind, copier
from learnbayes._core.domains import EXTENDED, Domain
from learnbayes._core.labels import names_of
from learnbayes._core.types import Array, Function, Numbers

# The log of the smallest density that still has eight digits.
_LOG_TINY = math.log(1e-315)

_LOG_NEAR_UNDERFLOW, _LOG_NEGLIGIBLE = math.log(1e-250), math.log(1e-12)
_REMEDY = (
    "let df return a density for each observation, and give it an argument log=False that makes "
    "it return their logs when True, as dnorm has"
)
_ABOVE_TINY = Domain("a log density with all its digits", _LOG_TINY, np.inf)


class UsersDensity:
    """The function `df` of y and one or two `parameters`, with its extra arguments fixed."""

    def __init__(
        self, df: Function, parameters: int, args: Sequence[object], kwargs: Mapping[str, object]
    ) -> None:
        self._gives_logs = accepts(df, "log")
        named = {**kwargs, "log": True} if self._gives_logs else kwargs
        self._df = bind(df, 1 + parameters, args, named)

    def logs(self, y: object, *point: Numbers) -> Array:
        """The log density of each observation."""
        values = floats(self._df(y, *point), "what df returns")
        if values.ndim == 2 and min(values.shape) > 1:
            _check_table_of_densities(values, y, len(point))
        if self._gives_logs:
            return values
        if np.count_nonzero(values < 0):
            raise ValueError(
                f"df must return densities, but returned {np.nanmin(values):g}; "
                "if that is a log density, return its exponential"
            )
        return np.log(values)

    def value_by_value(
        self, y: object, values: Array, prior: Array, progress: bool | None
    ) -> Array:
        """The log likelihood of one parameter, by a call for each of its values."""
        fresh_y = _copies_of(y)
        log_likelihood, upper_bound = np.empty(len(values)), np.empty(len(values))
        for batch in in_batches(len(values), 1, progress, first=8):
            for i in range(batch.start, batch.stop):
                logs = self.logs(fresh_y(), values[i])
                log_likelihood[i] = upper_bound[i] = logs.sum()
                if not _ABOVE_TINY.covers(logs):
                    upper_bound[i] = np.maximum(logs, _LOG_TINY).sum()
        if not self._gives_logs:
            factors = [lambda value: self.logs(fresh_y(), value)]
            _check_underflow(prior, log_likelihood, upper_bound, [values], factors)
        return log_likelihood

    def observation_by_observation(
        self, y: object, grid: Sequence[Array], prior: Array, progress: bool | None
    ) -> Array:
        """The log likelihood of two parameters, by a call for each observation."""
        sample = np.atleast_1d(floats(y, "y"))
        EXTENDED.check(sample, "y")

        def table_of_logs(case: Array, *parameters: Array) -> Array:
            logs = self.logs(case.copy(), *(np.full(prior.shape, x) for x in parameters))
            if logs.shape not in (prior.shape, (prior.size,)) and logs.size * prior.size != 1:
                raise ValueError(
                    f"df must return a density for each of the prior's {prior.size} cells, "
                    f"in the shape {prior.shape}, but returned the shape {logs.shape}"
                )
            return logs.reshape(prior.shape)

        log_likelihood, upper_bound = np.zeros(prior.shape), np.zeros(prior.shape)
        for batch in in_batches(len(sample), prior.size, progress, first=1):
            for case in sample[batch]:
                logs = table_of_logs(case, *grid)
                log_likelihood += logs
                upper_bound += np.maximum(logs, _LOG_TINY)
        if not self._gives_logs:
            factors = (functools.partial(table_of_logs, case) for case in sample)
            _check_underflow(prior, log_likelihood, upper_bound, grid, factors)
        return log_likelihood


def _copies_of(y: object) -> Callable[[], object]:
    """A function that gives a new copy of the data at each call, in case df changes its y."""
    try:
        array = floats(y, "y")
    except TypeError:
        return copier(y)
    EXTENDED.check(array, "y")
    if isinstance(y, int | Mapping | pd.DataFrame) or (names_of(y) and array.shape[1:] != (1,)):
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
    prior: Array,
    log_likelihood: Array,
    upper_bound: Array,
    grid: Sequence[Array],
    factors: Iterable[Callable[..., Array]],
) -> None:
    """Refuse a likelihood in which underflow has changed the posterior.

    `upper_bound` is the log likelihood with every log density raised to at least `_LOG_TINY`. The
    likelihood is the product of the `factors`, each a function that gives the log densities of some
    of the data at a point.
    """
    found = np.fmax(np.log(prior) + log_likelihood, -np.inf)
    at_most = np.where(upper_bound > log_likelihood, np.log(prior) + upper_bound, -np.inf)
    if not at_most.max() > found.max() + _LOG_NEGLIGIBLE:
        return
    if found.max() == -np.inf:
        raise ValueError(
            "the data have probability 0 at every value that prior allows, or df underflows there; "
            f"check the data, widen the prior, or {_REMEDY}"
        )
    best, doubtful = (np.array([x.flat[w.argmax()] for x in grid]) for w in (found, at_most))
    tiny_factor = next((f for f in factors if f(*doubtful).min() < _LOG_TINY), None)
    if tiny_factor is None or _underflows_between(tiny_factor, best, doubtful):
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
