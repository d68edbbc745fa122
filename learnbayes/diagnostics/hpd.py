"""Highest posterior density (HPD) intervals: the shortest that hold a given share of draws."""

from __future__ import annotations

from typing import overload

import numpy as np

from learnbayes._core.arguments import number
from learnbayes._core.domains import PROBABILITY
from learnbayes._core.named_array import NamedArray
from learnbayes.diagnostics.chains import McmcList
from learnbayes.diagnostics.making_chains import Chains, OneChain, as_chains, is_several


@overload
def HPDinterval(obj: McmcList, prob: float = ...) -> list[NamedArray]: ...
@overload
def HPDinterval(obj: OneChain, prob: float = ...) -> NamedArray: ...
def HPDinterval(obj: Chains, prob: float = 0.95) -> NamedArray | list[NamedArray]:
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
    NamedArray
        ``lower`` and ``upper`` for each variable, with the probability that was reached in
        ``attrs["Probability"]``. For several chains, a list of these.

    Examples
    --------
    >>> HPDinterval({"rate": [1, 2, 2.5, 3, 4, 9]}, prob=0.5)
         lower upper
    rate     1     3
    """
    prob = number(prob, "prob", PROBABILITY)
    if is_several(obj):
        return [HPDinterval(chain, prob) for chain in as_chains(obj)]
    chain = as_chains(obj, "obj")[0]
    n = len(chain)
    if n < 2:
        raise ValueError("obj must have at least two draws, but has one")
    # Among the intervals from one sorted draw to that `gap` places further on, take the shortest.
    gap = max(1, min(n - 1, round(n * prob)))
    ordered = np.sort(chain.as_matrix(), axis=0)
    lowest = (ordered[gap:] - ordered[:-gap]).argmin(axis=0)
    ends = np.take_along_axis(ordered, np.array([lowest, lowest + gap]), axis=0)
    table = NamedArray(ends.T, chain.labels, ["lower", "upper"])
    vars(table)["attrs"] = {"Probability": gap / n}
    return table
