"""Move between the four forms of a probability: either tail, logged or not."""

import numpy as np

from learnbayes._core.branching import where
from learnbayes._core.logspace import log1m_exp, log1p_exp
from learnbayes._core.piecewise import amend
from learnbayes._core.types import Numbers


def from_log(log_tail: Numbers, same_tail: bool, log: bool) -> Numbers:
    """The probability asked for, from the log of that tail or of the other."""
    if same_tail:
        return log_tail if log else np.exp(log_tail)
    return log1m_exp(log_tail) if log else 0 - np.expm1(log_tail)


def to_log(p: Numbers, same_tail: bool, log: bool) -> Numbers:
    """The inverse of `from_log`."""
    if same_tail:
        return p if log else np.log(p)
    return log1m_exp(p) if log else np.log1p(-p)


def from_log_odds(odds: Numbers, lower: bool, log: bool) -> Numbers:
    """The probability asked for, from log(lower tail / upper tail)."""
    against = -odds if lower else odds
    if log:
        return -log1p_exp(against)
    p = 1 / (1 + np.exp(against))
    return amend(p, against > 700, lambda against: np.exp(-against), against)


def to_log_odds(p: Numbers, lower: bool, log: bool) -> Numbers:
    """The inverse of `from_log_odds`."""
    odds = p - log1m_exp(p) if log else np.log(p / (1 - p))
    return odds if lower else 0 - odds


def certain(below: Numbers, lower: bool, log: bool) -> Numbers:
    """The probability asked for, where all the mass is at or `below` x, or else none is."""
    p = where(below == lower, 1.0, 0.0)
    return np.log(p) if log else p
