"""What the distributions of counts share: whole numbers, the support, and tables for repeats."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from learnbayes._core.piecewise import all_single, amend, largest, smallest
from learnbayes._core.types import Function, Numbers
from learnbayes.rbase.distributions.family import snap
from learnbayes.rbase.distributions.tails import certain

# The length from which a table may pay.
_LONG = 200


@dataclass(frozen=True)
class Counts:
    """Extends to every x formulas that hold for the whole numbers k of the support.

    Attributes
    ----------
    support
        The lowest and the highest count, from the parameters.
    log_mass
        Of (k, *parameters).
    inner_tail
        Of (k, *parameters, lower, log), for k short of the highest count.
    """

    support: Callable[..., tuple[Numbers, Numbers]]
    log_mass: Function
    inner_tail: Function

    def log_density(self, x: Numbers, *parameters: Numbers) -> Numbers:
        """log P(X = x)."""
        low, high = self.support(*parameters)
        k = np.rint(x)
        if smallest(x == k) and smallest(x) >= largest(low) and largest(x) <= smallest(high):
            return _tabulated(self.log_mass, k, *parameters)
        possible = (snap(x) == k) & (x >= 0) & (low <= k) & (k <= high)
        return amend(_tabulated(self.log_mass, k, *parameters), ~possible, -np.inf)

    def tail(self, x: Numbers, *arguments: Any) -> Numbers:
        """P(X ≤ x) or P(X > x), for the arguments (*parameters, lower, log)."""
        *parameters, lower, log = arguments
        low, high = self.support(*parameters)
        k = np.floor(x + 1e-7)  # as in R
        if smallest(x) >= largest(low) and largest(k) < smallest(high):
            return _tabulated(self.inner_tail, k, *arguments)
        inside = (x >= 0) & (low <= k) & (k < high)
        value = np.empty(np.broadcast(k, *parameters).shape)[()]
        value = amend(value, inside, _tabulated, self.inner_tail, k, *arguments)
        return amend(value, ~inside, certain, (x >= 0) & (k >= high), lower, log)


def _tabulated(formula: Function, k: Numbers, *arguments: Any) -> Numbers:
    """``formula(k, *arguments)``, computed once for each count if there are many repeats."""
    if k.size >= _LONG and all_single(*arguments):
        first, last = smallest(k), largest(k)
        if last - first < k.size / 2:
            table = formula(first + np.arange(last - first + 1), *arguments)
            return table.take((k - first).astype(np.intp))
    return formula(k, *arguments)
