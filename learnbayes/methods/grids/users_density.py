"""The likelihood from a user's sampling density, which is called as R calls it.

If it has no argument `log`, its small values may underflow to 0. So beside the log likelihood we
keep an upper bound on it, from which `check_underflow` sees whether the posterior could be wrong.
"""

import functools
from collections.abc import Callable, Mapping, Sequence

import numpy as np
import pandas as pd

from learnbayes._core.arguments import floats
from learnbayes._core.batching import in_batches
from learnbayes._core.binding import accepts, bind, copier
from learnbayes._core.domains import EXTENDED, Domain
from learnbayes._core.labels import names_of
from learnbayes._core.types import Array, Function, Numbers
from learnbayes.methods.grids.underflow import LOG_TINY, check_underflow

_ABOVE_TINY = Domain("a log density with all its digits", LOG_TINY, np.inf)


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
                    upper_bound[i] = np.maximum(logs, LOG_TINY).sum()
        if not self._gives_logs:
            factors = [lambda value: self.logs(fresh_y(), value)]
            check_underflow(prior, log_likelihood, upper_bound, [values], factors)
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
                upper_bound += np.maximum(logs, LOG_TINY)
        if not self._gives_logs:
            factors = (functools.partial(table_of_logs, case) for case in sample)
            check_underflow(prior, log_likelihood, upper_bound, grid, factors)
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
