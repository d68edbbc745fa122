"""The most probable values of a discrete distribution."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from learnbayes._core.arguments import columns, floats, number
from learnbayes._core.domains import FINITE, NON_NEGATIVE, PROBABILITY
from learnbayes._core.results import Result, result
from learnbayes._core.types import Array, Matrix
from learnbayes.methods.grids.rule import checked_total

_ROUNDING = 1e-12


@result
class DiscreteInterval(Result):
    """A `set` of values and its total probability, `prob`."""

    prob: float
    set: Array


def discint(dist: Matrix | Mapping[Any, Any], prob: float) -> DiscreteInterval:
    """Find the smallest set of values that has a given probability or more.

    R: ``discint``.

    Parameters
    ----------
    dist : matrix, Series or dict
        Values in the first column and their probabilities in the second; or
        probabilities labelled by value. Among equal probabilities the later row enters first.
    prob : float
        The probability that the set must reach.

    Returns
    -------
    DiscreteInterval
        The probability ``prob`` that it has, and the sorted ``set``.

    Examples
    --------
    >>> y = lb.seq(0, 10)
    >>> lb.discint(lb.cbind(y, lb.dbinom(y, 10, 0.3)), 0.8)
    $prob
    [1] 0.8214841
    <BLANKLINE>
    $set
    [1] 1 2 3 4
    <BLANKLINE>
    """
    table: Any = dist
    if isinstance(dist, pd.Series):
        table = np.column_stack((floats(dist.index, "the labels of dist"), floats(dist, "dist")))
    elif isinstance(dist, Mapping) and all(map(np.isscalar, dist.values())):
        table = list(dist.items())
    values, probabilities = columns(table, "dist", value=FINITE, probability=NON_NEGATIVE)
    content = number(prob, "prob", PROBABILITY)
    total = checked_total(probabilities, "dist")
    if total < content - 1e-7 or total == 0:
        raise ValueError(
            f"the probabilities in dist sum to {total:.7g}, so no set reaches prob={content:g}; "
            "include more values, or divide the probabilities by their total"
        )
    return most_probable(values, probabilities, content)


def most_probable(values: Array, probabilities: Array, content: float) -> DiscreteInterval:
    """Take values in order of probability until their total reaches `content`."""
    descending = np.sort(probabilities)[::-1]
    totals = descending.cumsum()
    taken = np.count_nonzero(probabilities)
    # Certainty takes every possible value, however far below rounding its probability lies.
    if content < 1 or totals[-1] > 1 + 1e-7:
        taken = min(taken, totals.searchsorted(content - _ROUNDING) + 1)
    least = descending[taken - 1]
    inside = probabilities >= least
    if surplus := np.count_nonzero(inside) - taken:
        inside[np.flatnonzero(probabilities == least)[:surplus]] = False
    return DiscreteInterval(float(totals[taken - 1]), np.sort(values[inside]))
