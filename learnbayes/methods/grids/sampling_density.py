"""Take the logs of a sampling density, whether it is one of ours or a user's own."""

import functools
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from learnbayes._core.arguments import floats, vector
from learnbayes._core.binding import accepts, bind, check_function
from learnbayes._core.domains import EXTENDED
from learnbayes._core.pacing import paced
from learnbayes._core.types import Array, Function, Numbers
from learnbayes.rbase import distributions

_BUILT_IN = {id(getattr(distributions, name)) for name in distributions.__all__ if name[0] == "d"}


class SamplingDensity:
    """The function `df` with its extra arguments, R's ``...``."""

    def __init__(self, df: Function, args: Sequence[Any], kwargs: Mapping[str, Any]) -> None:
        check_function(df, "df")
        if isinstance(df, functools.partial) and not df.args:  # its names too bind first
            kwargs, df = {**df.keywords, **kwargs}, df.func
        #: Whether `df` is known to take a whole grid at once, and to make no random draws.
        self.is_built_in = id(df) in _BUILT_IN
        #: Whether `df` gives logs itself. If not, a small density may have underflowed.
        self.gives_logs = self.is_built_in or accepts(df, "log")
        if self.gives_logs and kwargs.get("log"):
            raise TypeError("df must give densities, not their logs; leave out the argument log")
        self._df, self._args = df, args
        self._kwargs = {**kwargs, "log": True} if self.gives_logs else kwargs

    def in_logs(self, parameters: int) -> Callable[..., Array]:
        """The function (y, *parameters) → the log density of each observation."""
        density = bind(self._df, 1 + parameters, self._args, self._kwargs)

        def log_density(y: object, *point: Numbers) -> Array:
            values = floats(density(y, *point), "what df returns")
            if values.ndim == 2 and min(values.shape) > 1:
                _check_table_of_densities(values, y, parameters)
            if self.gives_logs:
                return values
            if np.count_nonzero(values < 0):
                raise ValueError(
                    f"df must return densities, but returned {np.nanmin(values):g}; "
                    "if that is a log density, return its exponential"
                )
            return np.log(values)

        return log_density

    def log_likelihood(self, y: object, grid: Sequence[Array], progress: bool | None) -> Array:
        """Σ log df(y, *point) at all points at once, for a density of ours."""
        sample = vector(y, "y", EXTENDED, empty=True)
        args = [vector(value, "an extra argument", EXTENDED) for value in self._args]
        named = {k: v for k, v in self._kwargs.items() if k != "log" and v is not None}
        kwargs = {name: vector(value, name, EXTENDED) for name, value in named.items()}
        longest = max(map(len, [*args, *kwargs.values()]), default=1)
        if longest == 1 or sample.size == 0:
            sample, times = self._tally(sample)
        else:
            times = np.ones(max(longest, len(sample)))

        # A column for each observation, recycled as in R, and a row for each point of the grid.
        def row(values: Array) -> Numbers:
            return values.item() if len(values) == 1 else np.resize(values, (1, len(times)))

        named = {name: row(values) for name, values in kwargs.items()} | {"log": True}
        log_density = bind(self._df, 1 + len(grid), [*map(row, args)], named)
        observed, total = np.resize(sample, (1, len(times))), np.zeros(grid[0].size)
        for rows in paced(total.size, 4 * len(times), progress):
            points = [values.reshape(-1, 1)[rows] for values in grid]
            total[rows] = log_density(observed, *points) @ times
        return total.reshape(grid[0].shape)

    def _tally(self, y: Array) -> tuple[Array, Array]:
        """A few values that have the likelihood of y, and how many times each counts."""
        if self._df is distributions.dnorm and len(y) > 2 and np.abs(y).max() < 1e150:
            # A normal likelihood sees only the mean and the variance, which these two share.
            return y.mean() + y.std() * np.array([-1.0, 1.0]), np.full(2, len(y) / 2)
        values, times = np.unique(y, return_counts=True)
        return values, times.astype(float)


def _check_table_of_densities(values: Array, y: object, parameters: int) -> None:
    """Refuse a table that comes of pooling variables, or of a column beside a vector."""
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
