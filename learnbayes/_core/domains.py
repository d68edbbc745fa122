"""The sets of values that an argument may take, and the errors for values outside them."""

import math
import sys
from dataclasses import dataclass
from typing import NoReturn

import numpy as np

from learnbayes._core.types import Array, Booleans, Numbers

#: The largest float, and the smallest positive one.
LARGEST, SMALLEST = sys.float_info.max, math.ulp(0.0)
#: No result may hold more numbers than this, which take 8 GB.
MOST_NUMBERS = 10**9


@dataclass(frozen=True, slots=True)
class Domain:
    """The numbers from `low` to `high`, both included, and how a message describes them."""

    description: str
    low: float
    high: float
    whole: bool = False

    def __contains__(self, x: float) -> bool:
        return self.low <= x <= self.high and (not self.whole or x % 1 == 0)

    def holds(self, x: Array) -> Booleans:
        """Which of the values lie in the domain."""
        inside = self.low <= x if self.low > -math.inf else x == x  # NaN is in no domain
        if self.high < math.inf:
            inside &= x <= self.high
        return inside & (x == np.rint(x)) if self.whole else inside

    def covers(self, x: Array) -> bool:
        """Whether all the values lie in the domain."""
        return 0 not in self.holds(x).tobytes()  # on a short array, far quicker than `all`

    def test_of(self, name: str) -> str:
        """``name in self`` as source text, for functions that are written out for speed."""
        whole = f" and float({name}).is_integer()" if self.whole else ""
        return f"({self.low} <= {name} <= {self.high}{whole})"

    def check(self, x: Array, name: str) -> None:
        """Raise a ValueError that names the first value of `x` outside the domain."""
        if self.covers(x):
            return
        place = np.unravel_index(self.holds(x).argmin(), x.shape)
        where = f" at position {', '.join(map(str, place))}" if x.size > 1 else ""
        self.refuse(float(x[place]), name, where)

    def refuse(self, value: float, name: str, where: str = "") -> NoReturn:
        """Raise the ValueError for one value outside the domain."""
        if math.isnan(value):
            raise ValueError(f"{name} has a missing value (NaN){where}; drop it or fill it in")
        shown, remedy = f"{value:.15g}", ""
        if float(shown) in self:  # it misses only by rounding, so show all its digits
            shown, remedy = repr(float(value)), "; round it"
        elif self.high <= 1 < value <= 100 and not self.whole:
            remedy = f"; if that is a percentage, write it as {value / 100:.15g}"
        raise ValueError(f"{name} must be {self.description}, but got {shown}{where}{remedy}")


FINITE = Domain("finite", -LARGEST, LARGEST)
EXTENDED = Domain("a number", -math.inf, math.inf)  # the extended real line: anything but NaN
POSITIVE = Domain("positive and finite", SMALLEST, LARGEST)
POSITIVE_OR_INFINITE = Domain("positive", SMALLEST, math.inf)
NON_NEGATIVE_OR_INFINITE = Domain("0 or more", 0.0, math.inf)
NON_NEGATIVE = Domain("finite and not negative", 0.0, LARGEST)
PROBABILITY = Domain("between 0 and 1", 0.0, 1.0)
OPEN_UNIT = Domain("strictly between 0 and 1", SMALLEST, math.nextafter(1.0, 0.0))
WHOLE = Domain("a whole number, 0 or more", 0.0, LARGEST, whole=True)
BINARY = Domain("0 or 1", 0.0, 1.0, whole=True)


def check_size(numbers: float, name: str) -> None:
    """Refuse a result that no ordinary computer could hold. `name` is the argument to blame."""
    if numbers > MOST_NUMBERS:
        raise ValueError(
            f"{name} asks for a result of {numbers:.4g} numbers, above the limit of 10^9; "
            "ask for fewer, or work in pieces"
        )


def check_representable(remedy: str, *results: Numbers) -> None:
    """Refuse results that hold an infinity or a NaN."""
    for values in results:
        if not np.isfinite(values).all():
            raise ValueError(f"the result is beyond the range of floating point; {remedy}")


def check_can_pair(**arguments: Numbers) -> None:
    """Refuse arguments, each a single number or a vector, whose vectors differ in length."""
    sizes = {name: x.size for name, x in arguments.items() if type(x) is np.ndarray and x.size != 1}
    if len(sizes) > 1:
        check_same_length(**sizes)


def check_same_length(**lengths: int) -> None:
    """Refuse arguments, given as name=length, whose lengths disagree."""
    if len(set(lengths.values())) > 1:
        found = " and ".join(f"{name} has {length}" for name, length in lengths.items())
        raise ValueError(f"{' and '.join(lengths)} must have the same length, but {found}")


def check_successes(successes: Array, trials: Array) -> None:
    """Refuse more successes than trials."""
    if (excess := successes > trials).any():
        row = excess.argmax()
        raise ValueError(
            f"data has {successes[row]:g} successes in {trials[row]:g} trials at position {row}; "
            "check the order of its columns"
        )
