"""Invert the normal cdf within an interval, however remote or narrow."""

import math

import numpy as np
from scipy.special import erfcx, ndtr, ndtri

from learnbayes._core.branching import everywhere, where
from learnbayes._core.compiling import compilable
from learnbayes._core.types import Numbers


@compilable
def between(u: Numbers, start: Numbers, end: Numbers) -> Numbers:
    """The point a fraction u of the way from `start` to `end`."""
    return start + u * (end - start)


@compilable
def resolved(p_lo: Numbers, p_hi: Numbers) -> Numbers:
    """Whether two tail probabilities neither underflow nor cancel in their difference."""
    return abs(p_hi - p_lo) > 1e-5 * p_hi + 1e-200


@compilable
def truncated_normal(u: Numbers, mean: Numbers, sd: Numbers, lo: Numbers, hi: Numbers) -> Numbers:
    """The u quantile of a normal distribution cut down to lo..hi, however far out that lies."""
    # An interval above the mean is mirrored into the lower tail, where the cdf keeps its digits.
    scale = where(lo > mean, -sd, sd)
    p_lo, p_hi = ndtr((lo - mean) / scale), ndtr((hi - mean) / scale)
    x = mean + scale * ndtri(between(u, p_lo, p_hi))
    ordinary = resolved(p_lo, p_hi)
    if not everywhere(ordinary):
        x = where(ordinary, x, _from_nearer_end(u, mean, sd, lo, hi, ordinary))
    return where(x < lo, lo, where(x > hi, hi, x))


@compilable
def _from_nearer_end(
    u: Numbers, mean: Numbers, sd: Numbers, lo: Numbers, hi: Numbers, skipped: Numbers
) -> Numbers:
    """The same quantile for a remote or a narrow interval, as a step from its nearer end.

    With the end c sds out, a step of t sds leaves a share exp(−H) of the tail, where H is the
    integral of the normal's hazard from c to c + t. There the hazard is all but a straight line.
    """
    above = lo > mean
    end = where(skipped, mean, where(above, lo, hi))
    c = np.minimum(where(above, end - mean, mean - end) / sd, 1e300)
    width = np.minimum((hi - lo) / sd, 40 / (1 + abs(c)))
    share = where(above, u, 1 - u) * -np.expm1(-_integrated_hazard(c, width))
    target = -np.log1p(-np.minimum(share, 1 - 2.0**-53))
    t = target / normal_hazard(c)
    for _ in range(3):  # Newton's method
        t = t - (_integrated_hazard(c, t) - target) / normal_hazard(c + t)
    return end + where(above, sd, -sd) * t


@compilable
def normal_hazard(z: Numbers) -> Numbers:
    """The normal density over its upper tail."""
    return math.sqrt(2 / math.pi) / erfcx(z / math.sqrt(2))


@compilable
def _integrated_hazard(c: Numbers, t: Numbers) -> Numbers:
    """The integral of the hazard from c to c + t, by Simpson's rule."""
    return t * (normal_hazard(c) + 4 * normal_hazard(c + t / 2) + normal_hazard(c + t)) / 6
