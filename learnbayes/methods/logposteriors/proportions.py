"""Binomial counts whose logits depend on the parameters."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeAlias, TypeVar

import numpy as np

from learnbayes._core.arguments import columns, several
from learnbayes._core.domains import (
    FINITE,
    MOST_NUMBERS,
    NON_NEGATIVE,
    POSITIVE,
    Domain,
    check_successes,
)
from learnbayes._core.maths import LOG_2PI, exp, log, log1p, maximum
from learnbayes._core.types import Array, Integers, Matrix, Vector
from learnbayes.compiling.registry import compilable
from learnbayes.methods.logposteriors.model import log_posterior, standardised, total

N = TypeVar("N", float, Array)

_TEAM = Domain("a whole number, counting teams from 1 as in R", 1, MOST_NUMBERS, whole=True)

#: The two teams of each pairing, counted from 0, and the wins of each.
Matches: TypeAlias = tuple[Integers, Integers, Array, Array]


@compilable
def _log_likelihood(logit: N, successes: N, failures: N) -> N:
    """The binomial log likelihood s log p + f log(1 − p), where p has the given logit.

    The larger of p and 1 − p is 1/(1 + exp(−|logit|)), which cannot overflow. The log of the
    smaller is less by |logit|, and `maximum` picks the count that goes with the smaller.
    """
    log_larger: N = -log1p(exp(-np.abs(logit)))
    return (successes + failures) * log_larger - maximum(-logit * successes, logit * failures)


def _read_doses(data: Matrix) -> tuple[Array, Array, Array]:
    synonyms = {"dose": "x", "trials": "n", "successes": "y"}
    x, n, y = columns(data, "data", synonyms, x=FINITE, n=NON_NEGATIVE, y=NON_NEGATIVE)
    check_successes(y, n)
    return x, y, n - y


@log_posterior(_read_doses, "the intercept and the slope")
def logisticpost(beta: Sequence[float], data: tuple[Array, Array, Array]) -> float:
    """Evaluate the log posterior of a logistic regression on one covariate, with a flat prior.

    R: ``logisticpost``.

    Parameters
    ----------
    beta : array_like
        The intercept and the slope.
    data : matrix
        A row for each group: the covariate x, trials n and successes y.

    Returns
    -------
    float

    Examples
    --------
    >>> round(logisticpost([1, 8], [[-0.86, 5, 0], [-0.3, 5, 1], [-0.05, 5, 3]]), 2)
    -5.9
    """
    intercept, slope = beta[0], beta[1]
    x, successes, failures = data
    return total(_log_likelihood(intercept + slope * x, successes, failures))


def _read_table(data: Vector) -> tuple[float, ...]:
    return tuple(several(data, "data", **dict.fromkeys(("s1", "f1", "s2", "f2"), NON_NEGATIVE)))


@log_posterior(_read_table, "the difference and the sum of two logits")
def logctablepost(theta: Sequence[float], data: tuple[float, ...]) -> float:
    """Evaluate the log posterior for a 2×2 table, flat in the two logits.

    R: ``logctablepost``.

    Parameters
    ----------
    theta : array_like
        The difference and the sum of the two logits.
    data : array_like
        The successes and failures of the first sample, and then of the second.

    Returns
    -------
    float

    Examples
    --------
    >>> round(logctablepost([0, 0], [6, 2, 3, 10]), 4)
    -14.5561
    """
    difference, both = theta[0], theta[1]
    s1, f1, s2, f2 = data
    logit1, logit2 = (both + difference) / 2, (both - difference) / 2
    return _log_likelihood(logit1, s1, f1) + _log_likelihood(logit2, s2, f2)


def _read_howard(par: Vector) -> tuple[float, ...]:
    shapes = dict.fromkeys(("alpha", "beta", "gamma", "delta"), NON_NEGATIVE)
    return tuple(several(par, "par", **shapes, sigma=POSITIVE))


@log_posterior(_read_howard, "p₁ and p₂")
def howardprior(xy: Sequence[float], par: tuple[float, ...]) -> float:
    """Evaluate a log prior under which two proportions are likely to be close.

    R: ``howardprior``.

    Two beta kernels are tied together by a normal curve in the difference of the logits
    (Howard 1998).

    Parameters
    ----------
    xy : array_like
        The proportions p₁ and p₂.
    par : array_like
        The beta shapes α, β of p₁ and γ, δ of p₂, and the spread σ of the difference of logits.

    Returns
    -------
    float

    Examples
    --------
    >>> round(howardprior([0.5, 0.75], [1, 1, 1, 1, 2]), 4)
    -0.1509
    """
    p1, p2 = xy[0], xy[1]
    alpha, beta, gamma, delta, sigma = par
    log_p1, log_q1, log_p2, log_q2 = log(p1), log1p(-p1), log(p2), log1p(-p2)  # q is 1 − p
    logit_difference = (log_p1 - log_q1) - (log_p2 - log_q2)
    first = (alpha - 1) * log_p1 + (beta - 1) * log_q1
    second = (gamma - 1) * log_p2 + (delta - 1) * log_q2
    return -((logit_difference / sigma) ** 2) / 2 + first + second


def _read_matches(data: Matrix) -> Matches:
    i, j, wins, losses = columns(
        data, "data", team_i=_TEAM, team_j=_TEAM, wins_of_i=NON_NEGATIVE, wins_of_j=NON_NEGATIVE
    )
    return i.astype(np.intp) - 1, j.astype(np.intp) - 1, wins, losses


def _parameter_count(matches: Matches, given: int) -> int:
    """One for each team up to the last that played, and log σ. More teams may be given."""
    return max(given, int(matches[0].max()) + 2, int(matches[1].max()) + 2)


@log_posterior(_read_matches, "a talent for each team and then log σ", _parameter_count)
def bradley_terry_post(theta: Array, data: Matches) -> float:
    """Evaluate the log posterior of a Bradley-Terry model with normal(0, σ) talents.

    R: ``bradley.terry.post``.

    Parameters
    ----------
    theta : array_like
        The talent of each team, and then log σ.
    data : matrix
        A row for each pairing: teams i and j, counted from 1, the wins of i and the wins of j.

    Returns
    -------
    float

    Examples
    --------
    >>> round(bradley_terry_post([0, 0, 0], [[1, 2, 5, 1]]), 4)
    -5.9968
    """
    talents, log_sigma = theta[:-1], theta[-1]
    i, j, wins, losses = data
    log_prior = total(-(standardised(talents, log_sigma) ** 2 + LOG_2PI) / 2 - log_sigma)
    # The logit of the chance that team i beats team j is the difference of their talents.
    return total(_log_likelihood(talents[i] - talents[j], wins, losses)) + log_prior
