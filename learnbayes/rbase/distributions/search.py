"""Find a quantile by searching its distribution function."""

from typing import Any

import numpy as np

from learnbayes._core.branching import where
from learnbayes._core.piecewise import amend
from learnbayes._core.types import Function, Numbers

# How finely a continuous quantile is found, on the log scale, and where doubles end on that scale.
_RESOLUTION, _LOG_RANGE = 2.0**-46, 746.0


def first_reached(reached: Function, guess: Numbers, *arguments: Any) -> Numbers:
    """The least whole number k at which ``reached(k, *arguments)`` holds, as it does from there on.

    The search strides away from the guess until it has crossed over, and then bisects.
    """
    k, stride = guess, np.maximum(1.0, np.spacing(abs(guess)))
    low, high = k - np.inf, k + np.inf
    while np.count_nonzero(active := (low < k) & (k < high)):
        hit = amend(active & False, active, reached, k, *arguments)
        low, high = where(active & ~hit, k, low), where(hit, k, high)
        middle = np.floor(low / 2 + high / 2)
        k = where(low == -np.inf, high - stride, where(high == np.inf, low + stride, middle))
        stride = stride * 4
    return high


def verified(tail: Function, guess: Numbers, log_p: Numbers, *parameters: Any, lower: bool) -> Any:
    """The x > 0 whose tail has the log `log_p`: the guess if that is so, or else by search."""

    def reached(k: Numbers, log_p: Numbers, *parameters: Numbers) -> Numbers:
        log_tail = tail(np.exp(k * _RESOLUTION), *parameters, lower, True)
        crossed = log_tail >= log_p if lower else log_tail <= log_p
        return (k * _RESOLUTION > _LOG_RANGE) | (crossed & (k * _RESOLUTION > -_LOG_RANGE))

    def search(guess: Numbers, log_p: Numbers, *parameters: Numbers) -> Numbers:
        start = np.rint(np.nan_to_num(np.log(guess), posinf=0, neginf=0) / _RESOLUTION)
        x = np.exp(first_reached(reached, start, log_p, *parameters) * _RESOLUTION)
        return where(x <= 5e-324, 0.0, x)

    close = abs(tail(guess, *parameters, lower, True) - log_p) <= -1e-12 * log_p
    guess = amend(guess, ~close & (log_p > -np.inf), search, guess, log_p, *parameters)
    return amend(guess, log_p == -np.inf, 0.0 if lower else np.inf)
