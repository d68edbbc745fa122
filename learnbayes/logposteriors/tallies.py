"""Sums of log gamma ratios over counts, which often repeat."""

from typing import TypeAlias

import numpy as np

from learnbayes._core.compiling import compilable
from learnbayes._core.elementwise import everywhere, sum_over, where
from learnbayes._core.logspace import clip_log, log_rising
from learnbayes._core.types import Array, Numbers

#: Counts, and how many times each occurs.
Tally: TypeAlias = tuple[Array, Array]


def tallied(counts: Array) -> Tally:
    """The distinct counts and their frequencies, when there are enough to repay sorting."""
    if len(counts) < 50:
        return counts, np.ones(len(counts))
    distinct, times = np.unique(counts, return_counts=True)
    return distinct, times.astype(float)


@compilable
def _rising_term(a: Numbers, k: Numbers, times: Numbers) -> Numbers:
    return times * log_rising(a, k)


@compilable
def sum_log_rising(log_a: Numbers, tally: Tally) -> Numbers:
    """Σ log Γ(a + k)/Γ(a) over the counts k, even if `a` is beyond the range of a float."""
    inside = clip_log(log_a)
    total = sum_over(_rising_term, (np.exp(inside),), tally)
    if everywhere(inside == log_a):
        return total
    k, times = tally  # out there the ratio is proportional to a^k, or to a
    return total + (log_a - inside) * where(log_a > 0, (times * k).sum(), (times * (k > 0)).sum())
