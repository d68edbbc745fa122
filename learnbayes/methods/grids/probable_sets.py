"""The most probable values of a discrete distribution."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np

from learnbayes import lazy_pandas as pd
from learnbayes._core.arguments import columns, number
from learnbayes._core.domains import FINITE, NON_NEGATIVE, PROBABILITY
from learnbayes._core.labels import axis_labels, entry_names
from learnbayes._core.named_array import NamedArray, with_names
from learnbayes._core.results import Result, result
from learnbayes._core.types import Array, Matrix
from learnbayes.methods.grids.bayes_rule import checked_total
from learnbayes.methods.priors.labels import read_prior
from learnbayes.rbase.vectors.selecting import sort

# Column names that tell the values from the probabilities, should they come in the other order.
_NAMES = dict.fromkeys(["x", "values"], "value")
_NAMES |= dict.fromkeys(["prob", "probs", "probabilities", "post", "posterior"], "probability")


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
    dist : matrix, named vector, Series or dict
        Values in the first column and their probabilities in the second; or
        probabilities labelled by value. Among equal probabilities the later row enters first.
        They are used as they stand, and a total above 1.05 is refused.
    prob : float
        The probability that the set must reach.

    Returns
    -------
    DiscreteInterval
        The probability ``prob`` that it has, and the sorted ``set``, with a matrix's row names.

    Examples
    --------
    >>> y = seq(0, 10)
    >>> discint(cbind(y, dbinom(y, 10, 0.3)), 0.8)
    $prob
    [1] 0.8214841
    <BLANKLINE>
    $set
    [1] 1 2 3 4
    <BLANKLINE>
    """
    values, probabilities = _values_and_probabilities(dist)
    required, total = number(prob, "prob", PROBABILITY), checked_total(probabilities, "dist")
    if total < required - 1e-7 or total == 0:
        raise ValueError(
            f"the probabilities in dist sum to {total:.7g}, so no set reaches prob={required:g}; "
            "include more values, or divide the probabilities by their total"
        )
    return most_probable(values, probabilities, required)


def most_probable(values: Array, probabilities: Array, required: float) -> DiscreteInterval:
    """Sort the values by probability, add up the probabilities, and cut at `required`."""
    decreasing = np.sort(probabilities[probabilities > 0])[::-1]
    totals = _cumulative_sums(decreasing)
    last = _first_to_reach(required, totals)

    # The set holds every value above the cut. Of those that tie there, the later ones enter first.
    above, tied = probabilities > decreasing[last], probabilities == decreasing[last]
    chosen = np.append(np.flatnonzero(above), np.flatnonzero(tied)[::-1])[: last + 1]
    return DiscreteInterval(float(totals[last]), sort(values[chosen]))


def _cumulative_sums(decreasing: Array) -> Array:
    """`np.cumsum`, with what each addition loses to rounding put back (Kahan 1965)."""
    totals = decreasing.cumsum()
    totals[1:] += (decreasing[1:] - np.diff(totals)).cumsum()
    return totals


def _first_to_reach(required: float, totals: Array) -> int:
    """The position of the first total that is `required` or more, allowing for rounding."""
    last = len(totals) - 1
    if required == 1 and totals[last] < 1 + 1e-7:  # certainty needs even the least likely value
        return last
    return min(int(totals.searchsorted(required - 1e-12)), last)  # 0.7 + 0.2 is just under 0.9


def _values_and_probabilities(dist: object) -> list[Array]:
    """Read either form of `dist`: probabilities labelled by value, or a table of two columns."""
    of_columns = isinstance(dist, Mapping) and not all(map(np.isscalar, dist.values()))
    if isinstance(dist, pd.Series) or (entry_names(dist) and not of_columns):
        (values,), probabilities = read_prior(dist, "dist", parameters=1)
        return [values, probabilities]
    values, probabilities = columns(dist, "dist", _NAMES, value=FINITE, probability=NON_NEGATIVE)
    has_rows = isinstance(dist, NamedArray) and dist.ndim == 2
    return [with_names(values, axis_labels(dist)[0]) if has_rows else values, probabilities]
