"""What the r functions share: R's reading of n, recycled parameters and degenerate draws."""

from typing import Any

import numpy as np

from learnbayes._core.arguments import floats, number, vector
from learnbayes._core.branching import everywhere
from learnbayes._core.domains import FINITE, MOST_NUMBERS, NON_NEGATIVE, Domain, check_size
from learnbayes._core.types import Array, Function, Numbers
from learnbayes.rbase.random.standard import Counts, recycled


def how_many(n: Any, name: str = "n") -> int:
    """The number of draws. As in R, a fraction is dropped and a vector stands for its length."""
    if type(n) is int and 0 <= n <= MOST_NUMBERS:
        return n
    values = floats(n, name)
    if values.size != 1:
        return values.size
    wanted = number(values, name, NON_NEGATIVE)
    check_size(wanted, name)
    return int(wanted)


def parameter(value: Any, name: str, n: int, domain: Domain = FINITE) -> Numbers:
    """A parameter in `domain`, as a float or else recycled to n values."""
    if type(value) in (float, int) and value in domain:
        return float(value)
    return recycled(by_columns(value, name, domain, empty=n == 0), n)


def by_columns(value: Any, name: str, domain: Domain, empty: bool = False) -> Array:
    """A vector in `domain`. As in R, a matrix is read column by column."""
    return vector(floats(value, name).ravel("F"), name, domain, empty=empty)


def only_where(random: Numbers, draw: Function, n: int, *parameters: Numbers) -> Numbers:
    """``draw(n, *parameters)`` where `random` holds. Elsewhere 0, which takes no draw, as in R."""
    if random is True or everywhere(random):
        return draw(n, *parameters)
    out, places = np.zeros(n), np.flatnonzero(np.broadcast_to(random, n))
    out[places] = draw(places.size, *[np.broadcast_to(p, n)[places] for p in parameters])
    return out


def rescaled(draw: Function, n: int, location: Numbers, scale: Numbers) -> Numbers:
    """location + scale·draw(n), where a scale of 0 takes no draw."""
    return stretched(only_where(scale != 0, draw, n), scale, location)


def stretched(x: Array, scale: Numbers, location: Numbers = 0.0) -> Numbers:
    """location + scale·x, in place. A single draw becomes a float."""
    if x.size == 1:
        return location + scale * x.item()
    if not (everywhere(scale == 1) and everywhere(location == 0)):
        with np.errstate(over="ignore"):
            x *= scale
            x += location
    return x


def as_counts(counts: Counts) -> Numbers:
    """Integers, unless they are too large for that. A single draw becomes an int."""
    if counts.size == 1:
        return int(counts.item())
    if counts.dtype.kind == "f" and counts.max(initial=0) < 2.0**63:
        return counts.astype(np.int64)
    return counts


def check_order(low: Numbers, high: Numbers, low_name: str, high_name: str) -> None:
    """Refuse an interval whose ends are the wrong way round."""
    if not everywhere(low <= high):
        low, high = (ends.flat[np.argmax(low > high)] for ends in np.broadcast_arrays(low, high))
        raise ValueError(
            f"{low_name} must not exceed {high_name}, but got {low_name}={low:.15g} and "
            f"{high_name}={high:.15g}; give the lower end first"
        )
