"""A proportion with a discrete prior."""

from __future__ import annotations

import numpy as np

from learnbayes._core.arguments import numbers, vector, whole_numbers
from learnbayes._core.batching import in_batches
from learnbayes._core.domains import PROBABILITY, check_recycles
from learnbayes._core.labels import entry_names
from learnbayes._core.named_array import with_names
from learnbayes._core.types import Array, Numbers, Vector
from learnbayes.methods.grids.bayes_rule import bayes_rule, checked_total
from learnbayes.methods.priors.labels import weights_of, with_names_of
from learnbayes.methods.priors.pairs import successes_and_failures
from learnbayes.rbase.distributions.binomial import dbinom
from learnbayes.rbase.distributions.saddlepoint import log_split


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
    log_likelihood = np.asarray(log_split(s, f, grid, 1 - grid))  # log C(n, s) pˢ (1 − p)ᶠ
    posterior, _ = bayes_rule(weights, log_likelihood, "prior")
    named: Array = with_names(posterior, entry_names(p) or entry_names(prior))
    return named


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
    check_recycles(n=trials, s=successes)
    # A row of binomial probabilities for each s, and a column for each p.
    x, size = (v.reshape(-1, 1) for v in np.broadcast_arrays(successes, trials))
    mixture = np.empty(len(x))
    for rows in in_batches(len(x), len(grid)):
        mixture[rows] = dbinom(x[rows], size[rows], grid[np.newaxis]) @ weights
    return with_names_of(mixture if np.ndim(successes) or np.ndim(trials) else mixture[0], s, n)
