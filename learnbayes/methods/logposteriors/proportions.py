"""Binomial counts whose logits depend on the parameters."""

from typing import Any

import numpy as np

from learnbayes._core.arguments import columns, several
from learnbayes._core.branching import sum_over
from learnbayes._core.compiling import compilable
from learnbayes._core.domains import FINITE, MOST_NUMBERS, NON_NEGATIVE, POSITIVE, Domain
from learnbayes._core.logspace import LOG_2PI, clip_log
from learnbayes._core.types import Array, Integers, Matrix, Numbers, Vector
from learnbayes.methods.logposteriors.model import Data, Model, check_within

_TEAM = Domain("a whole number, counting teams from 1 as in R", 1, MOST_NUMBERS, whole=True)


@compilable
def _binomial(logit: Numbers, successes: Numbers, failures: Numbers) -> Numbers:
    """s log p + f log(1 − p). The rarer outcome costs |logit| more than the commoner."""
    size = np.abs(logit)
    rarer = successes * (size - logit) + failures * (size + logit)
    return -0.5 * rarer - (successes + failures) * np.log1p(np.exp(-size))


def _read_doses(data: Any) -> Data:
    x, n, y = columns(data, "data", x=FINITE, n=NON_NEGATIVE, y=NON_NEGATIVE)
    check_within(y, n)
    return x, y, n - y


@compilable
def _dose_term(intercept: Numbers, slope: Numbers, x: Numbers, s: Numbers, f: Numbers) -> Numbers:
    return _binomial(intercept + slope * x, s, f)


@compilable
def _logisticpost(beta: Array, x: Array, successes: Array, failures: Array) -> Numbers:
    return sum_over(_dose_term, (beta[0], beta[1]), (x, successes, failures))


LOGISTICPOST = Model(_logisticpost, _read_doses, "the intercept and the slope")


@LOGISTICPOST.behind
def logisticpost(beta: Vector, data: Matrix) -> float:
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
    >>> round(lb.logisticpost([1, 8], [[-0.86, 5, 0], [-0.3, 5, 1], [-0.05, 5, 3]]), 2)
    -5.9
    """
    return LOGISTICPOST(beta, data)


def _read_table(data: Any) -> Data:
    return tuple(several(data, "data", **dict.fromkeys(("s1", "f1", "s2", "f2"), NON_NEGATIVE)))


@compilable
def _logctablepost(theta: Array, s1: float, f1: float, s2: float, f2: float) -> Numbers:
    difference, total = theta[0], theta[1]
    return _binomial((total + difference) / 2, s1, f1) + _binomial((total - difference) / 2, s2, f2)


LOGCTABLEPOST = Model(_logctablepost, _read_table, "the difference and the sum of two logits")


@LOGCTABLEPOST.behind
def logctablepost(theta: Vector, data: Vector) -> float:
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
    >>> round(lb.logctablepost([0, 0], [6, 2, 3, 10]), 4)
    -14.5561
    """
    return LOGCTABLEPOST(theta, data)


def _read_howard(par: Any) -> Data:
    shapes = dict.fromkeys(("alpha", "beta", "gamma", "delta"), NON_NEGATIVE)
    return tuple(several(par, "par", **shapes, sigma=POSITIVE))


@compilable
def _howardprior(xy: Array, a: float, b: float, c: float, d: float, sigma: float) -> Numbers:
    p1, q1, p2, q2 = np.log(xy[0]), np.log1p(-xy[0]), np.log(xy[1]), np.log1p(-xy[1])
    closeness = -((((p1 - q1) - (p2 - q2)) / sigma) ** 2) / 2
    return closeness + (a - 1) * p1 + (b - 1) * q1 + (c - 1) * p2 + (d - 1) * q2


HOWARDPRIOR = Model(_howardprior, _read_howard, "p₁ and p₂")


@HOWARDPRIOR.behind
def howardprior(xy: Vector, par: Vector) -> float:
    """Evaluate the log of Howard's dependent prior for two proportions.

    R: ``howardprior``.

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
    >>> round(lb.howardprior([0.5, 0.75], [1, 1, 1, 1, 2]), 4)
    -0.1509
    """
    return HOWARDPRIOR(xy, par)


def _read_matches(data: Any) -> Data:
    i, j, wins, losses = columns(
        data, "data", team_i=_TEAM, team_j=_TEAM, wins_of_i=NON_NEGATIVE, wins_of_j=NON_NEGATIVE
    )
    return i.astype(np.int64) - 1, j.astype(np.int64) - 1, wins, losses


@compilable
def _squared_z(precision: Numbers, talent: Numbers) -> Numbers:
    return (talent * precision) ** 2


@compilable
def _bradley_terry(theta: Array, i: Integers, j: Integers, wins: Array, losses: Array) -> Numbers:
    talents, log_sigma = theta[:-1], theta[-1]
    squares = sum_over(_squared_z, (np.exp(-clip_log(log_sigma)),), (talents,))
    prior = -squares / 2 - len(talents) * (log_sigma + LOG_2PI / 2)
    return prior + sum_over(_binomial, (), (talents[i] - talents[j], wins, losses))


BRADLEY_TERRY_POST = Model(
    _bradley_terry,
    _read_matches,
    "a talent for each team and then log σ",
    lambda given, data: max(given, data[0].max() + 2, data[1].max() + 2),
)


@BRADLEY_TERRY_POST.behind
def bradley_terry_post(theta: Vector, data: Matrix) -> float:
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
    >>> round(lb.bradley_terry_post([0, 0, 0], [[1, 2, 5, 1]]), 4)
    -5.9968
    """
    return BRADLEY_TERRY_POST(theta, data)
