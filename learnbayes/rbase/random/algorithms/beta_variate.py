"""Beta draws, by algorithms BB and BC of Cheng (1978).

Both propose the log odds from a logistic distribution, and differ only in its spread. A try takes
exactly two uniforms, so whole arrays of tries can be judged at once. Overflow is expected.
"""

import math

import numpy as np
from numpy.random import MT19937

from learnbayes._core.branching import everywhere, where
from learnbayes._core.compiling import compilable
from learnbayes._core.domains import LARGEST
from learnbayes._core.types import Numbers
from learnbayes.rbase.random.algorithms.basic import uniform

_LOG_4 = 1.3862944
_LOG_LARGEST = math.log(LARGEST)


@compilable
def beta(bits: MT19937, shape1: float, shape2: float) -> float:
    """A beta draw. The shapes are positive, or both 0 for a fair choice of 0 or 1."""
    if shape1 == 0:
        return 0.0 if uniform(bits) < 0.5 else 1.0
    while True:
        x, accepted = beta_try(uniform(bits), uniform(bits), shape1, shape2)
        if accepted:
            return float(x)


@compilable
def beta_try(u1: Numbers, u2: Numbers, shape1: float, shape2: float) -> tuple[Numbers, Numbers]:
    """A proposal, and whether it is accepted."""
    a, b = max(min(shape1, shape2), 1e-300), max(shape1, shape2, 1e-300)
    total, share = min(a + b, LARGEST), a / b / (1 + a / b)
    spread = math.sqrt((0.5 - 1 / total) / (b * share - 0.5)) if a > 1 else -1 / a

    # The odds of a beta(a, b) are proposed as eᵛ·a/b.
    logit = np.log(u1 / (1 - u1))
    v = spread * logit
    finite_v = np.minimum(v, 700.0)
    growth = np.exp(finite_v)
    if total < 1e4:
        log_sum = np.log(1 - share + share * growth)
    else:  # slower, but huge shapes would magnify the rounding
        log_sum = np.log1p(share * np.expm1(finite_v))
    log_ratio = a * v + logit - total * (log_sum + (v - finite_v))
    z = u1 * u1 * u2
    margin = log_ratio - _LOG_4 - np.log(z)
    if a > 1:
        w = a * growth
        return (w if shape1 <= shape2 else b) / (b + w), margin >= 0

    w = b * np.exp(-v)
    accepted = margin >= 0
    if not everywhere(w <= LARGEST):
        # R goes on with the largest float for w, and then Cheng's quick bounds on z decide too.
        margin = margin + total * (math.log(b) - v - _LOG_LARGEST)
        bound = 0.25 + a * (0.5 + 0.25 / (1 + b - a))
        accepted = where(w <= LARGEST, accepted, (z <= 0.25) | ((z < bound) & (margin >= 0)))
        w = np.minimum(w, LARGEST)
    return (a if shape1 <= shape2 else w) / (a + w), accepted
