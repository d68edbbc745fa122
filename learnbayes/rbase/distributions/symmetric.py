"""What the symmetric distributions with a location and a scale share."""

from math import inf

from learnbayes._core.elementwise import each
from learnbayes._core.maths import log, log1p
from learnbayes.compiling.registry import compilable


@compilable
def standardise(x: float, location: float, scale: float, lower: bool) -> float:
    """The z whose lower tail is the tail asked for."""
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


@compilable
def log1p_square(x: float, scale: float) -> float:
    """log(1 + (x/scale)²), even where the square overflows."""
    z = x / scale
    square = z * z
    return 2 * (log(abs(x)) - log(scale)) if each(square == inf) else log1p(square)
