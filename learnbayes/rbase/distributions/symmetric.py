"""What the symmetric distributions with a location and a scale share."""

import numpy as np

from learnbayes._core.piecewise import amend, largest, mend
from learnbayes._core.types import Numbers


def standardise(x: Numbers, location: Numbers, scale: Numbers, lower: bool) -> Numbers:
    """The z whose lower tail is the tail asked for."""
    z = mend((x - location) / scale, _limit, x - location)
    return z if lower else -z


def unstandardise(z: Numbers, location: Numbers, scale: Numbers, lower: bool) -> Numbers:
    """The inverse of `standardise`. As in R, the ends stay infinite when the scale is 0."""
    z = z if lower else -z
    return mend(location + scale * z, lambda z: np.where(np.isinf(z), z, np.nan), z)


def log1p_square(x: Numbers, scale: Numbers) -> Numbers:
    """log(1 + (x/scale)²), even where the square overflows."""
    z = x / scale
    value = np.log1p(z * z)
    if largest(value) < np.inf:
        return value
    return amend(value, value == np.inf, lambda x, s: 2 * (np.log(abs(x)) - np.log(s)), x, scale)


def _limit(distance: Numbers) -> Numbers:
    """For 0/0 and ∞/∞. A point mass at x belongs to the lower tail."""
    return np.where(distance == 0, np.inf, distance)[()]
