"""Move between the forms of a probability: either tail, logged or not."""

from math import inf

from learnbayes._core.logspace import log1m_exp
from learnbayes._core.maths import exp, expm1, ln, log1p
from learnbayes.compiling.registry import compilable


@compilable
def as_asked(log_value: float, log: bool) -> float:
    """A density or a probability, or its log if that is asked for."""
    return log_value if log else exp(log_value)


@compilable
def from_log(log_tail: float, same_tail: bool, log: bool) -> float:
    """The probability asked for, from the log of that tail or of the other."""
    if same_tail:
        return as_asked(log_tail, log)
    return log1m_exp(log_tail) if log else 0 - expm1(log_tail)  # "0 −" avoids a negative zero


@compilable
def to_log(p: float, same_tail: bool, log: bool) -> float:
    """The inverse of `from_log`."""
    if same_tail:
        return p if log else ln(p)
    return log1m_exp(p) if log else log1p(-p)


@compilable
def certain(below: bool, lower: bool, log: bool) -> float:
    """The probability asked for, where all the mass is at or `below` x, or else none is."""
    return as_asked(0.0 if below == lower else -inf, log)
