"""What the distributions of counts share: whole numbers, tables and the quantile search."""

import sys
from collections.abc import Callable
from typing import Any

import numpy as np
from scipy.special import ndtri_exp

from learnbayes._core.domains import Domain
from learnbayes._core.elementwise import where
from learnbayes._core.types import Function, Numbers
from learnbayes.base.distributions.family import Family, snap
from learnbayes.base.distributions.piecewise import all_single, amend, branch, largest, smallest
from learnbayes.base.distributions.search import first_reached
from learnbayes.base.distributions.tails import certain, to_log

_LONG = 200


def count_family(
    parameters: dict[str, Domain],
    support: Callable[..., tuple[Numbers, Numbers]],
    log_mass: Function,
    tail: Function,
    moments: Callable[..., tuple[Numbers, Numbers, Numbers]],
    forgiven: int = 8,
    **rest: Any,
) -> Family:
    """A family from formulas that are only ever given whole numbers inside the support.

    `support` gives the lowest and highest count, and `moments` the mean, variance and skewness·sd.
    A p that is within `forgiven` machine epsilons of a step has that step as its quantile.
    """

    def log_density(x: Numbers, *parameters: Numbers) -> Numbers:
        low, high = support(*parameters)
        k = np.rint(x)
        if smallest(x == k) and smallest(x) >= largest(low) and largest(x) < smallest(high) + 1:
            return _tabulated(log_mass, k, parameters)
        possible = (snap(x) == k) & (low <= x) & (k < high + 1)
        value = _tabulated(log_mass, where(possible, k, low + np.zeros_like(k)), parameters)
        return amend(value, ~possible, -np.inf)

    def any_tail(x: Numbers, *arguments: Any) -> Numbers:
        *parameters, lower, log = arguments
        low, high = support(*parameters)
        k = np.floor(x + 1e-7)
        inside = (low <= k) & (k < high) & (x >= 0)
        if smallest(inside):
            return _tabulated(tail, k, arguments)
        value = np.empty(np.broadcast(k, *parameters).shape)[()]
        value = amend(value, inside, lambda k, *rest: _tabulated(tail, k, rest), k, *arguments)
        return amend(value, ~inside, certain, (k >= high) & (x >= 0), lower, log)

    def search(target: Numbers, lower: bool, *parameters: Numbers) -> Numbers:
        def reached(k: Numbers, target: Numbers, *parameters: Numbers) -> Numbers:
            log_tail = any_tail(k, *parameters, lower, True)
            return log_tail >= target if lower else log_tail <= target

        mean, variance, skew = moments(*parameters)
        z = ndtri_exp(target) if lower else -ndtri_exp(target)
        cornish_fisher = mean + np.sqrt(variance) * z + skew * (z * z - 1) / 6
        low, high = support(*parameters)
        guess = np.fmin(np.fmax(np.rint(cornish_fisher), low), np.fmin(high, 1e300))
        return first_reached(reached, guess, target, *parameters)

    def look_up(target: Numbers, lower: bool, *parameters: Numbers) -> Numbers:
        if target.size >= _LONG and all_single(*parameters):
            ends = search(np.array([target.min(), target.max()]), lower, *parameters)
            first, last = np.sort(ends)
            if last - first < 2 * target.size:
                steps = any_tail(first + np.arange(last - first), *parameters, lower, True)
                return first + (
                    steps.searchsorted(target) if lower else (-steps).searchsorted(-target)
                )
        return search(target, lower, *parameters)

    def quantile(p: Numbers, *arguments: Any) -> Numbers:
        *parameters, lower, log = arguments
        log_p = to_log(p, True, log)

        def inner(log_p: Numbers, *parameters: Numbers) -> Numbers:
            # R forgives the rounding of p. We also forgive the last digits of its tails and ours.
            rounding = 0.0 if log else forgiven * sys.float_info.epsilon
            if lower:
                return look_up(log_p * (1 + 1e-13) - rounding, lower, *parameters)
            rounding = where(log_p + rounding < 0, rounding, 0.0)
            return look_up(log_p * (1 - 1e-13) + rounding, lower, *parameters)

        def end(log_p: Numbers, *parameters: Numbers) -> Numbers:
            low, high = support(*parameters)
            return np.where((log_p == 0) == lower, high, low) + np.zeros(
                np.broadcast(log_p, *parameters).shape
            )

        return branch((log_p < 0) & (log_p > -np.inf), inner, end, log_p, *parameters)

    return Family(parameters, log_density, any_tail, quantile, **rest)


def _tabulated(formula: Function, k: Numbers, arguments: tuple[Any, ...]) -> Numbers:
    """``formula(k, *arguments)``, computed once for each count if there are many repeats."""
    if type(k) is np.ndarray and k.size >= _LONG and all_single(*arguments):
        first, last = smallest(k), largest(k)
        if last - first < k.size / 2:
            table = formula(first + np.arange(last - first + 1), *arguments)
            return table.take((k - first).astype(np.intp))
    return formula(k, *arguments)
