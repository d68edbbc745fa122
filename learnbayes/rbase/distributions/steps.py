"""Quantiles of counts: the first step of the distribution function that reaches p."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.special import ndtri_exp

from learnbayes._core.branching import where
from learnbayes._core.piecewise import all_single, amend, largest, smallest
from learnbayes._core.types import Numbers
from learnbayes.rbase.distributions.counts import Counts
from learnbayes.rbase.distributions.search import first_reached
from learnbayes.rbase.distributions.tails import to_log


@dataclass(frozen=True)
class Steps:
    """The quantile function of `counts`.

    Attributes
    ----------
    moments
        The mean, the variance, and the third central moment over the variance, for a first guess.
    forgiven
        By how many machine epsilons R lets a step fall short of p.
    """

    counts: Counts
    moments: Callable[..., tuple[Numbers, Numbers, Numbers]]
    forgiven: int = 8

    def quantile(self, p: Numbers, *arguments: Any) -> Numbers:
        """The least count whose tail reaches p, for the arguments (*parameters, lower, log)."""
        *parameters, lower, log = arguments
        target = log_target(p, lower, log, self.forgiven)
        nought, one = (-np.inf, 0) if log else (0, 1)
        if nought < smallest(p) and largest(p) < one:
            return self._look_up(target, lower, *parameters)
        low, high = self.counts.support(*parameters)
        k = np.where((p == one) == lower, high, low) + np.zeros(np.broadcast(p, *parameters).shape)
        return amend(k, (nought < p) & (p < one), self._look_up, target, lower, *parameters)

    def _look_up(self, target: Numbers, lower: bool, *parameters: Numbers) -> Numbers:
        """In a table of the likely steps, if one will serve; what it misses is searched for."""
        if target.size == 0 or not all_single(*parameters):
            return self._search(target, lower, *parameters)
        low, high = self.counts.support(*parameters)
        ends = [self._guess(end, lower, *parameters) for end in (smallest(target), largest(target))]
        first, last = max(min(ends) - 2, low), min(max(ends) + 2, high)
        if last - first > 50 + 2 * target.size or last > 2**53:
            return self._search(target, lower, *parameters)
        steps = self.counts.inner_tail(np.arange(first, last), *parameters, lower, True)
        k = first + (steps.searchsorted(target) if lower else (-steps).searchsorted(-target))
        if first < smallest(k) and largest(k) < last:
            return k
        missed = ((k == first) & (k > low)) | ((k == last) & (k < high))
        return amend(k, missed, self._search, target, lower, *parameters)

    def _search(self, target: Numbers, lower: bool, *parameters: Numbers) -> Numbers:
        def reached(k: Numbers, target: Numbers, *parameters: Numbers) -> Numbers:
            log_tail = self.counts.tail(k, *parameters, lower, True)
            return log_tail >= target if lower else log_tail <= target

        return first_reached(reached, self._guess(target, lower, *parameters), target, *parameters)

    def _guess(self, target: Numbers, lower: bool, *parameters: Numbers) -> Numbers:
        """The Cornish–Fisher approximation, kept inside the support."""
        mean, variance, skew = self.moments(*parameters)
        z = ndtri_exp(target) if lower else -ndtri_exp(target)
        k = np.rint(mean + np.sqrt(variance) * z + skew * (z * z - 1) / 6)
        low, high = self.counts.support(*parameters)
        return where((low < k) & (k < np.inf), where(k < high, k, high), low)


def log_target(p: Numbers, lower: bool, log: bool, forgiven: int) -> Numbers:
    """The log of p, eased so that a p computed on a step, here or in R, counts as reached.

    The first allowance is for the last digits of a tail, and the second for the rounding of p.
    """
    log_p = to_log(p, True, log)
    rounding = 0.0 if log else forgiven * sys.float_info.epsilon
    if lower:
        return log_p * (1 + 1e-13) - rounding
    return log_p * (1 - 1e-13) + where(log_p + 2 * rounding < 0, rounding, 0.0)
