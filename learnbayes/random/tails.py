"""Reach the far tails of a distribution that is given by its cdf and quantile function."""

import functools
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from learnbayes._core.binding import bind, positional_names
from learnbayes._core.types import Array, Function


class LogTail(NamedTuple):
    """The log of a tail's probability as a function of x, and its inverse."""

    log_p: Function
    quantile: Function


def log_tail(
    pf: Function, qf: Function, args: Sequence[Any], kwargs: Mapping[str, Any], upper: bool
) -> LogTail | None:
    """One tail, if the functions are in R's style or belong to a SciPy distribution."""
    if all({"lower_tail", "log_p"} <= set(positional_names(f)) for f in (pf, qf)):
        options = {**kwargs, "lower_tail": not upper, "log_p": True}
        return LogTail(bind(pf, 1, args, options), bind(qf, 1, args, options))
    method = getattr(getattr(pf, "__self__", None), "logsf" if upper else "logcdf", None)
    if method is None:
        return None
    log_p = np.errstate(all="ignore")(bind(method, 1, args, kwargs))
    return LogTail(log_p, functools.partial(_bisect, log_p, -1 if upper else 1))


def _bisect(log_p: Function, direction: int, target: Array) -> Array:
    """The least x where log_p reaches the target, by halving the floats 64 times."""
    most = np.array(1e300).view(np.int64)
    low, high = np.full(target.shape, -most), np.full(target.shape, most)
    for _ in range(64):
        middle = (low >> 1) + (high >> 1) + (low & high & 1)  # the mean, without overflow
        reached = direction * log_p(_nth_float(middle)) >= direction * target
        low, high = np.where(reached, low, middle), np.where(reached, middle, high)
    return _nth_float(high)


def _nth_float(rank: Any) -> Array:
    """Positive floats are in the order of their bits, read as integers."""
    return np.copysign(np.abs(rank).view(float), rank)
