"""The shortest interval that holds a given share of the draws."""

from typing import overload

import numpy as np
import pandas as pd

from learnbayes._core.arguments import number
from learnbayes._core.domains import PROBABILITY
from learnbayes.diagnostics.chain_types import Mcmc, McmcList
from learnbayes.diagnostics.making_chains import Chains, OneChain, as_chains, is_several
from learnbayes.rbase.vectors.named_types import NamedMatrix


@overload
def HPDinterval(obj: McmcList, prob: float = ...) -> list[pd.DataFrame]: ...
@overload
def HPDinterval(obj: OneChain, prob: float = ...) -> pd.DataFrame: ...
def HPDinterval(obj: Chains, prob: float = 0.95) -> pd.DataFrame | list[pd.DataFrame]:
    """The highest posterior density interval of each variable, if its density has one peak.

    R: ``HPDinterval``, from coda.

    Parameters
    ----------
    obj : Mcmc, McmcList, or whatever `mcmc` takes
        The draws.
    prob : float
        The probability that an interval is to hold.

    Returns
    -------
    DataFrame
        ``lower`` and ``upper`` for each variable, with the probability that was reached in
        ``attrs["Probability"]``. For several chains, a list of these.

    Examples
    --------
    >>> lb.HPDinterval({"rate": [1, 2, 2.5, 3, 4, 9]}, prob=0.5)
         lower upper
    rate     1     3
    """
    prob = number(prob, "prob", PROBABILITY)
    intervals = [_shortest(chain, prob) for chain in as_chains(obj, "obj")]
    return intervals if is_several(obj) else intervals[0]


def _shortest(chain: Mcmc, prob: float) -> pd.DataFrame:
    n = len(chain)
    if n < 2:
        raise ValueError("obj must have at least two draws, but has one")
    gap = max(1, min(n - 1, round(n * prob)))
    ordered = np.sort(chain.as_matrix(), axis=0)
    lowest = (ordered[gap:] - ordered[:-gap]).argmin(axis=0)
    ends = np.take_along_axis(ordered, np.array([lowest, lowest + gap]), axis=0)
    table = NamedMatrix(ends.T, chain.labels, ["lower", "upper"])
    table.attrs["Probability"] = gap / n
    return table
