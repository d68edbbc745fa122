"""R's reading of a number of draws, and of parameters that are recycled to it."""

import numpy as np

from learnbayes._core.arguments import floats, number, vector
from learnbayes._core.domains import FINITE, MOST_NUMBERS, NON_NEGATIVE, Domain, check_size
from learnbayes._core.elementwise import anywhere
from learnbayes._core.named_array import NamedArray
from learnbayes._core.types import Numbers
from learnbayes.rbase.random.array_draws import one_or_n


def how_many(n: object, name: str = "n") -> int:
    """The number of draws. As in R, a fraction is dropped and a vector stands for its length."""
    if type(n) is int and 0 <= n <= MOST_NUMBERS:
        return n
    values = floats(n, name)
    if values.size != 1:
        return values.size
    wanted = number(values, name, NON_NEGATIVE)
    check_size(wanted, name)
    return int(wanted)


def parameter(value: object, name: str, n: int, domain: Domain = FINITE) -> Numbers:
    """A parameter in `domain`, as a float or else recycled to n values."""
    if isinstance(value, (float, int)) and value in domain:
        return float(value)
    if type(value) is NamedArray:  # whatever its names, a matrix is read by columns
        value = np.asarray(value)
    if type(value) is np.ndarray and value.shape == (n,) and n > 1 and value.dtype == float:
        domain.check(value, name)
        return value
    return one_or_n(vector(value, name, domain, empty=n == 0), n)


def check_order(low: Numbers, high: Numbers, low_name: str, high_name: str) -> None:
    """Refuse an interval whose ends are the wrong way round."""
    if anywhere(low > high):
        low, high = (ends.flat[np.argmax(low > high)] for ends in np.broadcast_arrays(low, high))
        raise ValueError(
            f"{low_name} must not exceed {high_name}, but got {low_name}={low:.15g} and "
            f"{high_name}={high:.15g}; give the lower end first"
        )
