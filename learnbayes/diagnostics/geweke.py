"""Whether a chain ends where it began (Geweke 1992)."""

import math

import numpy as np
import pandas as pd

from learnbayes._core.arguments import number
from learnbayes._core.domains import OPEN_UNIT
from learnbayes._core.printing import named_text, r_number, r_numbers
from learnbayes._core.results import Result, result
from learnbayes._core.types import Array
from learnbayes.diagnostics.making_chains import Chains, one_chain, window
from learnbayes.diagnostics.precision import effective_size, mean_and_sd
from learnbayes.rbase.vectors.named_types import NamedSeries


@result
class GewekeDiag(Result):
    """How far the mean of the start of a chain lies from that of its end.

    Attributes
    ----------
    z : Series
        The difference over its standard error for each variable: about standard normal if the
        chain has settled, and NaN if it never moved in one of the two parts.
    frac : ndarray
        The shares of the chain in the two parts.

    Examples
    --------
    >>> lb.geweke_diag(lb.rnorm(200, rng=1)).frac
    array([0.1, 0.5])
    """

    z: "pd.Series[float]"
    frac: Array

    def __repr__(self) -> str:
        first, second = map(r_number, self.frac.tolist())
        scores = named_text(list(self.z.index), r_numbers(self.z.tolist(), 4))
        return (
            f"\nFraction in 1st window = {first}\nFraction in 2nd window = {second}\n\n{scores}\n"
        )


def geweke_diag(x: Chains, frac1: float = 0.1, frac2: float = 0.5) -> GewekeDiag:
    """Compare the mean of the first part of a chain with that of its last part.

    R: ``geweke.diag``, from coda.

    Parameters
    ----------
    x : Mcmc, or whatever `mcmc` takes
        One chain.
    frac1, frac2 : float
        The shares of it in the first and the last part.

    Returns
    -------
    GewekeDiag

    Examples
    --------
    >>> lb.set_seed(1)
    >>> noise = lb.rnorm(1000)
    >>> z = lb.geweke_diag({"noise": noise, "drift": noise + lb.seq(1000) / 500}).z
    >>> (abs(z) > 2).tolist()
    [False, True]
    """
    chain = one_chain(x, "x")
    frac1, frac2 = number(frac1, "frac1", OPEN_UNIT), number(frac2, "frac2", OPEN_UNIT)
    if frac1 + frac2 > 1:
        raise ValueError(f"frac1 and frac2 must sum to 1 at most, but are {frac1:g} and {frac2:g}")
    span = chain.end - chain.start
    first = window(chain, end=math.ceil(chain.start + frac1 * span))
    last = window(chain, start=math.floor(chain.end - frac2 * span))
    scores = map(_z_score, first.as_matrix().T, last.as_matrix().T)
    return GewekeDiag(NamedSeries([*scores], chain.labels, float), np.array([frac1, frac2]))


def _z_score(first: Array, last: Array) -> float:
    (mean1, sd1), (mean2, sd2) = mean_and_sd(first), mean_and_sd(last)
    size1, size2 = effective_size(first), effective_size(last)
    if not (size1 and size2):
        return math.nan
    return (mean1 - mean2) / math.hypot(sd1 / math.sqrt(size1), sd2 / math.sqrt(size2))
