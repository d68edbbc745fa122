"""Read the two quantiles that state a prior belief."""

from typing import NamedTuple

from learnbayes._core.arguments import field, number
from learnbayes._core.domains import OPEN_UNIT, Domain
from learnbayes._core.types import RList


class Quantile(NamedTuple):
    """The belief that the parameter lies below `x` with probability `p`."""

    p: float
    x: float


def two_quantiles(quantile1: RList, quantile2: RList, support: Domain) -> tuple[Quantile, Quantile]:
    """Two quantiles that some continuous distribution on `support` has."""
    first, second = (
        Quantile(
            number(field(quantile, "p", name), f"p of {name}", OPEN_UNIT),
            number(field(quantile, "x", name), f"x of {name}", support),
        )
        for quantile, name in ((quantile1, "quantile1"), (quantile2, "quantile2"))
    )
    low, high = sorted((first, second))
    if low.p == high.p or low.x >= high.x:
        raise ValueError(
            "the quantile with the larger p must have the larger x, but quantile1 has "
            f"p={first.p:g}, x={first.x:g} and quantile2 has p={second.p:g}, x={second.x:g}"
        )
    return first, second
