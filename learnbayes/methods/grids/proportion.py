"""A proportion with a discrete prior."""

from typing import Any

import numpy as np

from learnbayes._core.arguments import numbers, several, vector, whole_numbers
from learnbayes._core.domains import NON_NEGATIVE, PROBABILITY, check_recycles, check_same_length
from learnbayes._core.pacing import paced
from learnbayes._core.piecewise import largest, smallest
from learnbayes._core.types import Array, Numbers, Vector
from learnbayes.methods.grids.rule import checked_total, update
from learnbayes.rbase.distributions import dbinom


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
    >>> lb.pdisc([0.2, 0.5, 0.8], [0.3, 0.4, 0.3], [3, 2]).round(3)
    array([0.076, 0.619, 0.304])
    """
    grid, weights = vector(p, "p", PROBABILITY), vector(prior, "prior", NON_NEGATIVE)
    check_same_length(p=len(grid), prior=len(weights))
    successes, failures = several(data, "data", successes=NON_NEGATIVE, failures=NON_NEGATIVE)
    log_likelihood = np.zeros(len(grid))
    with np.errstate(divide="ignore"):
        if successes:  # as 0 log 0 is 0
            log_likelihood += successes * np.log(grid)
        if failures:
            log_likelihood += failures * np.log1p(-grid)
    return update(weights, log_likelihood)[0]


def pdiscp(p: Vector, probs: Vector, n: int, s: Vector) -> Numbers:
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
    >>> lb.pdiscp([0.2, 0.5], [0.5, 0.5], 2, [0, 1, 2])
    array([0.445, 0.41 , 0.145])
    """
    grid, weights = vector(p, "p", PROBABILITY), vector(probs, "probs", NON_NEGATIVE)
    check_same_length(p=len(grid), probs=len(weights))
    checked_total(weights, "probs")
    trials, successes = whole_numbers(n, "n"), numbers(s, "s")
    check_recycles(n=trials, s=successes)
    mixture = np.empty(np.broadcast(successes, trials).size)
    for rows in paced(len(mixture), len(grid)):
        x, size = (v[rows, np.newaxis] if np.size(v) > 1 else v for v in (successes, trials))
        near: Any = slice(None)
        if smallest(size) > 1000:
            # Further than this from s/n, Hoeffding's bound is below the smallest float.
            reach = 20 / np.sqrt(size)
            near = (smallest(x / size - reach) < grid) & (grid < largest(x / size + reach))
        mixture[rows] = dbinom(x, size, grid[near]) @ weights[near]
    return mixture if np.ndim(successes) or np.ndim(trials) else float(mixture[0])
