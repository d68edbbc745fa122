"""Beta draws, by algorithms BB and BC of Cheng (1978).

Both propose the log odds from a logistic distribution, and differ only in its spread.
"""

import math

from learnbayes._core.domains import LARGEST
from learnbayes._core.quick_maths import exp, expm1, log, log1p, where
from learnbayes.compiling.registry import compilable
from learnbayes.rbase.random.algorithms.basic import BasicDraws

_LOG_4 = 1.3862944
_LOG_LARGEST = math.log(LARGEST)


@compilable
def beta(stream: BasicDraws, shape1: float, shape2: float) -> float:
    """A beta draw. The shapes are positive, or both 0 for a fair choice of 0 or 1."""
    if shape1 == 0:
        return 0.0 if stream.next_uniform() < 0.5 else 1.0
    return stream.until_accepted(_trial, (shape1, shape2))


@compilable
def _trial(stream: BasicDraws, shape1: float, shape2: float) -> float:
    x, accepted = beta_trial(stream.next_uniform(), stream.next_uniform(), shape1, shape2)
    return where(accepted, x, math.nan)


@compilable
def may_overflow(shape1: float, shape2: float) -> bool:
    """Whether the odds of a proposal can be beyond the range of floating point."""
    return not (0.05 < shape1 < 1e100 and 0.05 < shape2 < 1e100)


@compilable
def beta_trial(u1: float, u2: float, shape1: float, shape2: float) -> tuple[float, bool]:
    """A proposal, and whether it is accepted. Unless it may overflow, u1 and u2 can be arrays."""
    a, b = (shape1, shape2) if shape1 <= shape2 else (shape2, shape1)
    extreme = may_overflow(a, b)
    if extreme:
        a, b = max(a, 1e-300), max(b, 1e-300)
    total, mean = min(a + b, LARGEST), a / b / (1 + a / b)
    spread = math.sqrt((0.5 - 1 / total) / (b * mean - 0.5)) if a > 1 else -1 / a

    # The odds of a beta(a, b) are proposed as eᵛ·a/b.
    logit, z = log(u1 / (1 - u1)), u1 * u1 * u2
    v = spread * logit
    if extreme and v > 700:
        log_sum = log1p(mean * expm1(700.0)) + (v - 700)
    else:
        log_sum = log1p(mean * expm1(v))
    margin = a * v + logit - total * log_sum - _LOG_4 - log(z)
    if a > 1:
        w = a * exp(v)
        return (w if shape1 <= shape2 else b) / (b + w), margin >= 0

    if extreme and max(log(b), 0.0) - v > _LOG_LARGEST:
        # R goes on with the largest float for w, and then Cheng's quick bounds on z decide too.
        w, margin = LARGEST, margin + total * (log(b) - v - _LOG_LARGEST)
        accepted = z <= 0.25 or (z < 0.25 + a * (0.5 + 0.25 / (1 + b - a)) and margin >= 0)
    else:
        w, accepted = b * exp(-v), margin >= 0
    return (a if shape1 <= shape2 else w) / (a + w), accepted
