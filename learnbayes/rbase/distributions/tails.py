"""R's options ``lower_tail`` and ``log_p``: a probability may be of either tail, logged or not.

Here they are called `lower` and `log`. `same_tail` says whether a probability is of the tail that
is asked for, or of the other one.
"""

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
    """The probability asked for when P(X ≤ x) is 1, if `below` is true, or else 0."""
    return as_asked(0.0 if below == lower else -inf, log)


@compilable
def is_end(p: float, log: bool) -> bool:
    """Whether the probability is 0 or 1, so that its quantile is an end of the support."""
    return p == 0 or p == (-inf if log else 1.0)


@compilable
def end(p: float, lower: bool, log: bool, least: float, greatest: float) -> float:
    """The quantile for a probability of 0 or 1: the least or the greatest possible value."""
    return greatest if (p == (0.0 if log else 1.0)) == lower else least


@compilable
def standardise(x: float, location: float, scale: float, lower: bool) -> float:
    """For a symmetric distribution, the z whose lower tail is the tail of x that is asked for."""
    if scale == 0 and x == location:  # a point mass at x belongs to the lower tail
        z = inf
    elif scale == inf and abs(x - location) == inf:
        z = x - location
    else:
        z = (x - location) / scale
    return z if lower else -z


@compilable
def unstandardise(z: float, location: float, scale: float, lower: bool) -> float:
    """The inverse of `standardise`. As in R, the ends are infinite whatever the parameters."""
    signed = z if lower else -z
    if not (0 < scale < inf and abs(location) < inf) and abs(z) == inf:
        return signed
    return location + scale * signed
