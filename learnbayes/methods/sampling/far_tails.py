"""Reach the far tails of a distribution that is given by its cdf and quantile function."""

import functools
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from learnbayes._core.binding import accepts, bind
from learnbayes._core.maths import copysign
from learnbayes._core.types import Array, Function, Integers


class LogTail(NamedTuple):
    """The log of a tail's probability as a function of x, and its inverse."""

    log_p: Function
    quantile: Function


def in_r_style(function: Function) -> bool:
    """Whether a cdf or quantile function has R's arguments for the tails, as ours do."""
    return accepts(function, "lower_tail", "log_p")


def log_tails(
    pf: Function, qf: Function, args: Sequence[object], kwargs: Mapping[str, object]
) -> list[LogTail]:
    """The lower and the upper tail, if the functions are in R's style or SciPy's; else none."""
    if in_r_style(pf) and in_r_style(qf):
        sides = [{**kwargs, "lower_tail": lower, "log_p": True} for lower in (True, False)]
        return [LogTail(bind(pf, 1, args, side), bind(qf, 1, args, side)) for side in sides]
    if isinstance(pf, functools.partial) and not pf.args:
        kwargs, pf = {**pf.keywords, **kwargs}, pf.func
    family = getattr(pf, "__self__", None)
    if family is None or not hasattr(family, "logcdf"):
        return []
    upper = family.logsf if hasattr(family, "logsf") else family.logccdf
    logs = [np.errstate(all="ignore")(bind(f, 1, args, kwargs)) for f in (family.logcdf, upper)]
    return [
        LogTail(log_p, functools.partial(_bisect, log_p, direction))
        for log_p, direction in zip(logs, (1, -1), strict=True)
    ]


def _bisect(log_p: Function, direction: int, target: Array) -> Array:
    """The least x where log_p reaches the target. There are 2⁶⁴ floats, so 64 halvings find it."""
    most = np.array(1e300).view(np.int64)
    low, high = np.full(target.shape, -most), np.full(target.shape, most)
    for _ in range(64):
        middle = (low >> 1) + (high >> 1) + (low & high & 1)  # the mean, without overflow
        reached = direction * log_p(_nth_float(middle)) >= direction * target
        low, high = np.where(reached, low, middle), np.where(reached, middle, high)
    return _nth_float(high)


def _nth_float(rank: Integers) -> Array:
    """The float so many places above or below 0. A positive float's bits count its place."""
    return copysign(np.abs(rank).view(np.float64), rank.astype(np.float64))
