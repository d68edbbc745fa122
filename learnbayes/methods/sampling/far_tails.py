"""Reach the far tails of a distribution that is given by its cdf and quantile function."""

import functools
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from learnbayes._core.binding import bind, positional_names
from learnbayes._core.types import Array, Function, Numbers


class LogTail(NamedTuple):
    """The log of a tail's probability as a function of x, and its inverse."""

    log_p: Function
    quantile: Function


def log_tails(
    pf: Function, qf: Function, args: Sequence[Any], kwargs: Mapping[str, Any]
) -> list[LogTail] | None:
    """The lower and the upper tail, if the functions are in R's style or are SciPy's."""
    if all({"lower_tail", "log_p"} <= set(positional_names(f)) for f in (pf, qf)):
        sides = [{**kwargs, "lower_tail": lower, "log_p": True} for lower in (True, False)]
        return [LogTail(bind(pf, 1, args, side), bind(qf, 1, args, side)) for side in sides]
    family: Any = getattr(pf, "__self__", None)
    if not hasattr(family, "logcdf"):
        return None
    upper = family.logsf if hasattr(family, "logsf") else family.logccdf
    logs = [np.errstate(all="ignore")(bind(f, 1, args, kwargs)) for f in (family.logcdf, upper)]
    return [
        LogTail(log_p, functools.partial(_bisect, log_p, direction))
        for log_p, direction in zip(logs, (1, -1), strict=True)
    ]


def _bisect(log_p: Function, direction: int, target: Array) -> Numbers:
    """The least x where log_p reaches the target, by halving the floats 64 times."""
    most = np.array(1e300).view(np.int64)
    low, high = np.full(target.shape, -most), np.full(target.shape, most)
    for _ in range(64):
        middle = (low >> 1) + (high >> 1) + (low & high & 1)  # the mean, without overflow
        reached = direction * log_p(_nth_float(middle)) >= direction * target
        low, high = np.where(reached, low, middle), np.where(reached, middle, high)
    return _nth_float(high)


def _nth_float(rank: Numbers) -> Numbers:
    """Positive floats are in the order of their bits, read as integers."""
    return np.copysign(np.abs(rank).view(float), rank)
