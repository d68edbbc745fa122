"""Read the shapes (a, b) of a beta prior, and the (successes, failures) of a binomial sample."""

from learnbayes._core.arguments import count, several
from learnbayes._core.domains import POSITIVE, Domain, check_representable

#: A count's sd is about its square root. Above this limit, rounding errors would begin to rival it.
COUNT = Domain("finite and not negative (10^20 at most)", 0.0, 1e20)

SHAPE_NAMES = {"alpha": "a", "beta": "b", "shape1": "a", "shape2": "b"}
_OUTCOME_NAMES = dict.fromkeys(["s", "success", "yes"], "successes")
_OUTCOME_NAMES |= dict.fromkeys(["f", "failure", "no"], "failures")


def beta_shapes(ab: object, name: str) -> list[float]:
    """The shapes (a, b) of a beta distribution."""
    a, b = several(ab, name, SHAPE_NAMES, a=POSITIVE, b=POSITIVE)
    check_representable(f"use less extreme shapes in {name}", a + b)
    return [a, b]


def successes_and_failures(data: object) -> list[float]:
    """A binomial sample."""
    return several(data, "data", _OUTCOME_NAMES, successes=COUNT, failures=COUNT)


def successes_and_trials(y: object, n: object, name: str = "y") -> tuple[int, int]:
    """A binomial sample as y successes in n trials. `name` is what the caller calls y."""
    y, n = count(y, name, minimum=0), count(n, "n", minimum=0)
    if y > n:
        raise ValueError(f"{name} must be at most n = {n}, as it counts successes, but got {y}")
    return y, n
