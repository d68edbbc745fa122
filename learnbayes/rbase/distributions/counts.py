"""What the distributions of counts share, such as R's allowances for rounding noise."""

from learnbayes._core.domains import SMALLEST, Domain
from learnbayes._core.elementwise import each
from learnbayes._core.maths import floor, maximum
from learnbayes.compiling.registry import compilable

POSITIVE_PROBABILITY = Domain("above 0 and at most 1", SMALLEST, 1.0)


@compilable
def is_count(x: float, nearest: float) -> bool:
    """Whether x is 0, 1, 2, ... or infinite, given the nearest whole number."""
    return each(x >= 0) and (each(x == nearest) or abs(x - nearest) <= 1e-9 * maximum(x, 1.0))


@compilable
def count_up_to(x: float) -> float:
    """The greatest count that is at most x, or −1 if there is none."""
    return floor(x + 1e-7) if x >= 0 else -1.0
