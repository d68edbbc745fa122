"""A distribution that is a list of values and probabilities: update it, predict, and summarise."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np

from learnbayes import lazy_pandas as pd
from learnbayes._core.arguments import columns, number, numbers, vector, whole_numbers
from learnbayes._core.batching import in_batches
from learnbayes._core.domains import FINITE, NON_NEGATIVE, PROBABILITY, check_can_pair
from learnbayes._core.labels import dimnames_of, entry_names_of
from learnbayes._core.logspace import normalise
from learnbayes._core.named_array import NamedArray, with_names
from learnbayes._core.results import Result, result
from learnbayes._core.types import Array, Matrix, Numbers, Vector
from learnbayes.methods.priors.beta_and_binomial import successes_and_failures
from learnbayes.methods.priors.labels import read_prior, weights_of, with_names_of_arguments
from learnbayes.rbase.distributions.counts import dbinom
from learnbayes.rbase.distributions.saddlepoint import log_binomial
from learnbayes.rbase.vectors.reading import is_dict_of_columns
from learnbayes.rbase.vectors.selecting import sort


@np.errstate(divide="ignore", invalid="ignore")
def bayes_rule(prior: Array, log_likelihood: Array, name: str) -> tuple[Array, float]:
    """The posterior, prior × likelihood / Σ prior × likelihood, and the log of that sum."""
    if not prior.any():
        raise ValueError(f"{name} is zero everywhere; give some value a positive weight")
    impossible = f"the data have probability 0 at every value that {name} allows"
    log_product = np.log(prior) + log_likelihood
    return normalise(log_product, f"{impossible}; check the data, or widen the prior")


def checked_total(probabilities: Array, name: str) -> float:
    """The sum of probabilities that are used as they stand, so must not be mere weights."""
    total = float(probabilities.sum())
    if total > 1.05:  # typed to two decimals, they may sum to a little more than 1
        raise ValueError(
            f"the probabilities in {name} sum to {total:.7g}; divide them by their total"
        )
    return total


@np.errstate(all="ignore")
def pdisc(p: Vector, prior: Vector, data: Vector) -> Array:
    """Update a discrete prior for a proportion.

    R: ``pdisc``.

    Parameters
    ----------
    p : array_like
        The possible proportions.
    prior : array_like
        Their prior weights.
    data : array_like
        The numbers of successes and of failures.

    Returns
    -------
    ndarray
        The posterior probability of each proportion.

    Examples
    --------
    >>> pdisc([0.2, 0.5, 0.8], [0.3, 0.4, 0.3], [3, 2]).round(3)
    array([0.076, 0.619, 0.304])
    """
    grid = vector(p, "p", PROBABILITY)
    weights = weights_of(grid, prior, "p", "prior")
    s, f = successes_and_failures(data)
    log_likelihood = np.asarray(log_binomial(s, f, grid, 1 - grid))  # log C(n, s) pˢ (1 − p)ᶠ
    posterior, _ = bayes_rule(weights, log_likelihood, "prior")
    return with_names(posterior, entry_names_of(p) or entry_names_of(prior))


def pdiscp(p: Vector, probs: Vector, n: Vector, s: Vector) -> Numbers:
    """Predict the number of successes when the proportion has a discrete distribution.

    R: ``pdiscp``.

    Parameters
    ----------
    p : array_like
        The possible proportions.
    probs : array_like
        Their probabilities.
    n : int or array_like
        The number of future trials.
    s : int or array_like
        Numbers of successes.

    Returns
    -------
    float or ndarray
        The probability of each `s`: Σ probs × binomial(s; n, p).

    Examples
    --------
    >>> pdiscp([0.2, 0.5], [0.5, 0.5], 2, [0, 1, 2])
    array([0.445, 0.41 , 0.145])
    """
    grid = vector(p, "p", PROBABILITY)
    weights = weights_of(grid, probs, "p", "probs")
    checked_total(weights, "probs")
    trials, successes = whole_numbers(n, "n"), numbers(s, "s")
    check_can_pair(n=trials, s=successes)
    # A row of binomial probabilities for each s, and a column for each p.
    x, size = (v.reshape(-1, 1) for v in np.broadcast_arrays(successes, trials))
    mixture = np.empty(len(x))
    for rows in in_batches(len(x), len(grid)):
        mixture[rows] = dbinom(x[rows], size[rows], grid[np.newaxis]) @ weights
    return with_names_of_arguments(
        mixture if np.ndim(successes) or np.ndim(trials) else mixture[0], s, n
    )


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
    last = _position_of_cut(required, totals)

    # The set holds every value above the cut. Of those that tie there, the later ones enter first.
    above, tied = probabilities > decreasing[last], probabilities == decreasing[last]
    chosen = np.append(np.flatnonzero(above), np.flatnonzero(tied)[::-1])[: last + 1]
    return DiscreteInterval(float(totals[last]), sort(values[chosen]))


def _cumulative_sums(decreasing: Array) -> Array:
    """`np.cumsum`, with what each addition loses to rounding put back (Kahan 1965)."""
    totals = decreasing.cumsum()
    totals[1:] += (decreasing[1:] - np.diff(totals)).cumsum()
    return totals


def _position_of_cut(required: float, totals: Array) -> int:
    """The position of the first total that is `required` or more, allowing for rounding."""
    last = len(totals) - 1
    if required == 1 and totals[last] < 1 + 1e-7:  # certainty needs even the least likely value
        return last
    return min(int(totals.searchsorted(required - 1e-12)), last)  # 0.7 + 0.2 is just under 0.9


def _values_and_probabilities(dist: object) -> list[Array]:
    """Read either form of `dist`: probabilities labelled by value, or a table of two columns."""
    if isinstance(dist, pd.Series) or (entry_names_of(dist) and not is_dict_of_columns(dist)):
        (values,), probabilities = read_prior(dist, "dist", parameters=1)
        return [values, probabilities]
    values, probabilities = columns(dist, "dist", _NAMES, value=FINITE, probability=NON_NEGATIVE)
    has_rows = isinstance(dist, NamedArray) and dist.ndim == 2
    return [with_names(values, dimnames_of(dist)[0]) if has_rows else values, probabilities]
