"""Quantiles that have no closed form, found from the distribution function.

Each search works on the log of the probability, which does not underflow.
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

#: ``tail(x, *parameters, lower, log)`` is the distribution function.
Tail: TypeAlias = Callable[..., float]
#: Gives a first estimate of the quantile. Each search says how it calls this.
Guess: TypeAlias = Callable[..., float]
#: Gives, for x and the parameters, the log density of log X and its derivative by log x.
DensityOfLog: TypeAlias = Callable[..., tuple[float, float]]

_EPSILON = float_info.epsilon
# So many levels lie between the probabilities 1 and ½. See `positive_quantile`.
_LEVELS = 64


@compilable
def positive_quantile(
    tail: Tail,
    inverse: Guess,
    density: DensityOfLog,
    p: float,
    lower: bool,
    log: bool,
    *parameters: float,
) -> float:
    """The quantile of a distribution on x > 0.

    ``inverse(p, *parameters, lower)`` is SciPy's quantile, which is slow and may be wrong far out.
    So p is rounded to the nearest level of a coarse grid, of which a long vector meets only a few,
    and SciPy is asked once for each. Two steps of Halley's method lead from there to the answer.
    """
    if each(p <= (-LOG_2 if log else 0.5)):
        log_p, side = to_log(p, True, log), lower
    else:  # the smaller tail holds the digits
        log_p, side = to_log(p, False, log), not lower
    if each(log_p == -inf):
        return 0.0 if side else inf
    level = rint(_LEVELS * sqrt(-log_p / LOG_2))
    start = _quantile_at(inverse, level, side, *parameters)
    x = _halley(density, start, _log_p_at(level), log_p, side, *parameters)
    return _refined(tail, density, x, log_p, side, *parameters)


@compilable
def _log_p_at(level: float) -> float:
    """The log probability of a level. The levels are about evenly spaced in x."""
    return -LOG_2 * (level / _LEVELS) ** 2


@elementwise
def _quantile_at(inverse: Guess, level: float, lower: bool, *parameters: float) -> float:
    return inverse(exp(_log_p_at(level)), *parameters, lower)


@compilable
def _halley(
    density: DensityOfLog, x: float, log_tail: float, target: float, lower: bool, *parameters: float
) -> float:
    """Move x, where the log tail is given, towards the target. The step is taken in log x."""
    log_density, its_slope = density(x, *parameters)
    slope = exp(log_density - log_tail) * (1 if lower else -1)
    newton = (target - log_tail) / slope
    return x * exp(newton / (1 + newton * (its_slope - slope) / 2))


@elementwise
def _refined(
    tail: Tail, density: DensityOfLog, guess: float, log_p: float, lower: bool, *parameters: float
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
def log_target(p: float, lower: bool, log: bool, epsilons: int) -> float:
    """The log of p, moved a little so that the quantile of a computed P(X ≤ k) is k, not k + 1.

    The first allowance is for the last digits of a tail. The second is for the rounding of p, of
    which R ignores so many machine `epsilons`.
    """
    log_p = to_log(p, True, log)
    rounding = 0.0 if log else epsilons * _EPSILON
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
def _search_near(tail: Tail, guess: float, target: float, lower: bool, *parameters: float) -> float:
    """The least count whose log tail reaches the target, by bisection about a guess."""

    def falls_short(k: float) -> bool:
        log_tail = tail(k, *parameters, lower, True)
        return log_tail < target if lower else log_tail > target

    radius = 2.0
    while not falls_short(guess - radius) or falls_short(guess + radius):  # widen to enclose it
        radius = 2 * radius * radius
        if radius == inf:
            return inf
    below = maximum(guess - radius, -1.0)
    while radius >= 1:  # and bisect
        below = below + radius * falls_short(below + radius)
        radius = radius / 2
    return below + 1


def _search(tail: Tail, guess: Guess, target: float, lower: bool, *parameters: float) -> float:
    return _search_near(tail, guess(target, lower, *parameters), target, lower, *parameters)


@compiled_as(_search)
def first_count(tail: Tail, guess: Guess, target: float, lower: bool, *parameters: float) -> float:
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
