"""Quantiles that have no closed form, found from the distribution function.

Each search is given ``tail(x, *parameters, lower, log)``. It works on the log of the probability,
which does not underflow.
"""

from collections.abc import Callable
from math import inf
from sys import float_info
from typing import TypeAlias, cast

import numpy as np

from learnbayes._core.domains import SMALLEST
from learnbayes._core.elementwise import each, elementwise, is_long, on_arrays
from learnbayes._core.maths import LOG_2, copysign, exp, maximum, ndtri_exp, rint, sqrt
from learnbayes.compiling.registry import compilable, compiled_as
from learnbayes.rbase.distributions.guide_table import invert
from learnbayes.rbase.distributions.tails import to_log

#: Gives, for x and the parameters, the log density of log X and its derivative by log x.
Density: TypeAlias = Callable[..., tuple[float, float]]

_EPSILON = float_info.epsilon
_LEVELS = 64


@compilable
def positive_quantile(
    tail: Callable[..., float],
    inverse: Callable[..., float],
    density: Density,
    p: float,
    lower: bool,
    log: bool,
    *parameters: float,
) -> float:
    """The quantile on x > 0, by two steps of Halley's method from that of a rounded probability.

    ``inverse(p, *parameters, lower)`` is SciPy's quantile, which is slow and may be wrong far out.
    """
    if each(p <= (-LOG_2 if log else 0.5)):
        log_p, side = to_log(p, True, log), lower
    else:  # the smaller tail holds the digits
        log_p, side = to_log(p, False, log), not lower
    if each(log_p == -inf):
        return 0.0 if side else inf
    level = rint(_LEVELS * sqrt(-log_p / LOG_2))  # a long vector has few, each worked out once
    start = _quantile_at(inverse, level, side, *parameters)
    x = _halley(density, start, _log_p_at(level), log_p, side, *parameters)
    return _finished(tail, density, x, log_p, side, *parameters)


@compilable
def _log_p_at(level: float) -> float:
    """The levels are about evenly spaced in x, and the median is one of them."""
    return -LOG_2 * (level / _LEVELS) ** 2


@elementwise
def _quantile_at(
    inverse: Callable[..., float], level: float, lower: bool, *parameters: float
) -> float:
    return inverse(exp(_log_p_at(level)), *parameters, lower)


@compilable
def _halley(
    density: Density, x: float, log_tail: float, target: float, lower: bool, *parameters: float
) -> float:
    """Move x, where the log tail is given, towards the target. The step is taken in log x."""
    log_density, its_slope = density(x, *parameters)
    slope = exp(log_density - log_tail) * (1 if lower else -1)
    newton = (target - log_tail) / slope
    return x * exp(newton / (1 + newton * (its_slope - slope) / 2))


@elementwise
def _finished(
    tail: Callable[..., float],
    density: Density,
    guess: float,
    log_p: float,
    lower: bool,
    *parameters: float,
) -> float:
    """One more step if the guess is close, as that cubes its error. Otherwise bisect log x."""
    log_tail = tail(guess, *parameters, lower, True) if each(guess > 0) else -inf
    x = _halley(density, guess, log_tail, log_p, lower, *parameters)
    if each(abs(log_tail - log_p) + abs(x / guess - 1) < 1e-5):
        return x
    log_x, step = 0.0, 1024.0
    for _ in range(62):
        step = step / 2
        shortfall = log_p - tail(exp(log_x), *parameters, lower, True)
        log_x = log_x + copysign(step, shortfall if lower else -shortfall)
    x = exp(log_x * (1 + _EPSILON))  # so that a search that ends at overflow gives infinity
    return x * (x > SMALLEST)


@compilable
def is_end(p: float, log: bool) -> bool:
    """Whether the probability is 0 or 1."""
    return p == 0 or p == (-inf if log else 1.0)


@compilable
def end(p: float, lower: bool, log: bool, least: float, greatest: float) -> float:
    """The quantile for a probability of 0 or 1."""
    return greatest if (p == (0.0 if log else 1.0)) == lower else least


@compilable
def log_target(p: float, lower: bool, log: bool, forgiven: int) -> float:
    """The log of p, eased so that a p computed on a step, here or in R, counts as reached.

    The first allowance is for the last digits of a tail. The second is for the rounding of p, of
    which R forgives so many machine epsilons.
    """
    log_p = to_log(p, True, log)
    rounding = 0.0 if log else forgiven * _EPSILON
    if lower:
        return log_p * (1 + 1e-13) - rounding
    return log_p * (1 - 1e-13) + rounding * (log_p + 2 * rounding < 0)


@compilable
def cornish_fisher(target: float, lower: bool, mean: float, variance: float, skew: float) -> float:
    """A guess at the quantile of a count. `skew` is the third central moment over the variance."""
    z = ndtri_exp(target) if lower else -ndtri_exp(target)
    guess = rint(mean + sqrt(variance) * z + skew * (z * z - 1) / 6)
    return maximum(guess, 0.0) if guess < inf else 0.0


@elementwise
def _search_near(
    tail: Callable[..., float], guess: float, target: float, lower: bool, *parameters: float
) -> float:

    def falls_short(k: float) -> bool:
        log_tail = tail(k, *parameters, lower, True)
        return log_tail < target if lower else log_tail > target

    reach = 2.0
    while not falls_short(guess - reach) or falls_short(guess + reach):  # widen to enclose it
        reach = 2 * reach * reach
        if reach == inf:
            return inf
    below = maximum(guess - reach, -1.0)
    while reach >= 1:  # and bisect
        below = below + reach * falls_short(below + reach)
        reach = reach / 2
    return below + 1


def _search(
    tail: Callable[..., float],
    guess: Callable[..., float],
    target: float,
    lower: bool,
    *parameters: float,
) -> float:
    return _search_near(tail, guess(target, lower, *parameters), target, lower, *parameters)


@compiled_as(_search)
def first_count(
    tail: Callable[..., float],
    guess: Callable[..., float],
    target: float,
    lower: bool,
    *parameters: float,
) -> float:
    """The least count whose log tail reaches the target.

    The search starts from ``guess(target, lower, *parameters)``. Many targets with few answers
    among them are looked up in a table instead.
    """
    if is_long(target, *parameters):
        sign = 1 if lower else -1  # so that the tails rise
        targets = sign * np.asarray(target)
        low, high = targets.min(), targets.max()
        first, last = (_search(tail, guess, sign * t, lower, *parameters) for t in (low, high))
        if last < min(first + targets.size / 4, 2**53):
            table = sign * on_arrays(tail, [np.arange(first, last), *parameters, lower, True])
            places = invert(np.append(table.clip(low, high), high), targets.ravel(), low, high)
            return cast(float, first + places.reshape(targets.shape))
    return _search(tail, guess, target, lower, *parameters)
