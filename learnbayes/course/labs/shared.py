"""What the two labs share: their data, their intervals and their result."""

import numpy as np
import pandas as pd

from learnbayes._core.arguments import count
from learnbayes._core.results import Result, result
from learnbayes._core.types import Numbers
from learnbayes.rbase.distributions import qbeta
from learnbayes.rbase.graphics.ticks import pretty


@result
class Lab(Result):
    """A row of results for each prior, from y successes in n trials."""

    table: pd.DataFrame
    y: int
    n: int

    def __repr__(self) -> str:
        return f"{self._data()}\n{self.table.round(4).to_string(index=False)}"

    def _data(self) -> str:
        return f"y = {self.y} of n = {self.n}"

    def _range(self, tail: float) -> tuple[float, float]:
        """Round limits for p that hold the likelihood and each posterior, but for such tails."""
        a = np.append(self.table["a"], 1) + self.y
        b = np.append(self.table["b"], 1) + (self.n - self.y)
        lower, upper = central_interval(a, b, tail)
        ticks = pretty(np.min(lower), np.max(upper), 5)
        return max(0.0, ticks[0]), min(1.0, ticks[-1])


def successes_and_trials(y: int, n: int) -> tuple[int, int]:
    """Check the data."""
    y, n = count(y, "y", minimum=0), count(n, "n", minimum=0)
    if y > n:
        raise ValueError(f"y counts successes, so must be at most n = {n}, but got {y}")
    return y, n


def central_interval(a: Numbers, b: Numbers, tail: float = 0.025) -> tuple[Numbers, Numbers]:
    """The points that cut `tail` off each end of beta(a, b)."""
    return qbeta(tail, a, b), qbeta(tail, a, b, lower_tail=False)
