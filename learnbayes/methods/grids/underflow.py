"""Tell a density that is truly 0 from one that was too small for a float.

A density that cannot give its log returns 0 in both cases. Mostly the posterior is the same either
way. Where it is not, we look at how the density gets to 0 between two values of the parameter. A
normal density passes through ever smaller numbers and underflows, while a uniform one jumps to 0.
"""

import contextlib
import math
import warnings
from collections.abc import Callable, Iterable, Sequence

import numpy as np

from learnbayes._core.types import Array

#: The log of the smallest density that still has eight digits.
LOG_TINY = math.log(1e-315)

_LOG_NEAR_UNDERFLOW, _LOG_NEGLIGIBLE = math.log(1e-250), math.log(1e-12)
_REMEDY = (
    "let df return a density for each observation, and give it an argument log=False that makes "
    "it return their logs when True, as dnorm has"
)


def check_underflow(
    prior: Array,
    log_likelihood: Array,
    upper_bound: Array,
    grid: Sequence[Array],
    factors: Iterable[Callable[..., Array]],
) -> None:
    """Refuse a likelihood in which underflow has changed the posterior.

    `upper_bound` is the log likelihood with every log density raised to at least `LOG_TINY`. The
    likelihood is the product of the `factors`, each a function that gives the log densities of some
    of the data at a point.
    """
    found = np.fmax(np.log(prior) + log_likelihood, -np.inf)
    at_most = np.where(upper_bound > log_likelihood, np.log(prior) + upper_bound, -np.inf)
    if not at_most.max() > found.max() + _LOG_NEGLIGIBLE:
        return
    if found.max() == -np.inf:
        raise ValueError(
            "the data have probability 0 at every value that prior allows, or df underflows there; "
            f"check the data, widen the prior, or {_REMEDY}"
        )
    best, doubtful = (np.array([x.flat[w.argmax()] for x in grid]) for w in (found, at_most))
    culprit = next((f for f in factors if f(*doubtful).min() < LOG_TINY), None)
    if culprit is None or _underflows_between(culprit, best, doubtful):
        raise ValueError(
            f"df underflows at the prior's value {', '.join(f'{x:.15g}' for x in doubtful)}, "
            f"which would change the posterior; {_REMEDY}"
        )


def _underflows_between(log_density: Callable[..., Array], positive: Array, zero: Array) -> bool:
    """Bisect from a point of positive density to one of none, to see if it gets tiny first."""
    if -np.inf < log_density(*zero).min() < _LOG_NEAR_UNDERFLOW:
        return True
    # If the parameter must be a whole number, df may warn or fail at the points in between.
    with warnings.catch_warnings(action="ignore"), contextlib.suppress(Exception):
        for _ in range(60):
            middle = (positive + zero) / 2
            middle = np.where(abs(positive - zero) >= 2, np.rint(middle), middle)
            least = log_density(*middle).min()
            if -np.inf < least < _LOG_NEAR_UNDERFLOW:
                return True
            positive, zero = (middle, zero) if least > -np.inf else (positive, middle)
    return False
