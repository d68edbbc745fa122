"""Invert the normal cdf within an interval, even one that is narrow or far in a tail."""

import math

from learnbayes._core.elementwise import elementwise
from learnbayes._core.maths import erfcx, expm1, log1p
from learnbayes._core.quick_maths import ndtr, ndtri
from learnbayes.compiling.registry import compilable


@compilable
def truncated_normal(u: float, mean: float, sd: float, lo: float, hi: float) -> float:
    """The u quantile of a normal distribution truncated to lie between lo and hi."""
    # An interval above the mean is mirrored into the lower tail, where the cdf keeps its digits.
    scale = -sd if lo > mean else sd
    p_lo, p_hi = ndtr((lo - mean) / scale), ndtr((hi - mean) / scale)
    if abs(p_hi - p_lo) > 1e-5 * p_hi + 1e-200:  # their difference has kept its digits
        x = mean + scale * ndtri(p_lo + u * (p_hi - p_lo))
    elif lo > mean:
        x = lo + sd * _step_from_end(u, (lo - mean) / sd, (hi - lo) / sd)
    else:
        x = hi - sd * _step_from_end(1 - u, (mean - hi) / sd, (hi - lo) / sd)
    return lo if x < lo else hi if x > hi else x


@compilable
def _step_from_end(u: float, end: float, width: float) -> float:
    """The distance t from `end` to the u quantile of a narrow or distant interval, all in sds.

    P(Z > end + t | Z > end) is exp(−H), where H is the integral of the hazard from `end` to
    end + t. We find the H that the quantile needs, and solve for t.
    """
    end = min(end, 1e300)
    share = u * -expm1(-_integrated_hazard(end, min(width, 40 / (1 + abs(end)))))
    target = -log1p(-min(share, 1 - 2.0**-53))
    t = target / normal_hazard(end)
    for _ in range(3):  # Newton's method
        t -= (_integrated_hazard(end, t) - target) / normal_hazard(end + t)
    return t


@compilable
def _integrated_hazard(z: float, t: float) -> float:
    """The integral from z to z + t by Simpson's rule, as the hazard is nearly straight there."""
    return t * (normal_hazard(z) + 4 * normal_hazard(z + t / 2) + normal_hazard(z + t)) / 6


@elementwise
def normal_hazard(z: float) -> float:
    """The normal density over its upper tail. At −z it is the derivative of log Φ(z)."""
    return math.sqrt(2 / math.pi) / erfcx(z / math.sqrt(2))
