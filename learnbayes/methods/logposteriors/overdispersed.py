"""Proportions in several groups, which share a beta distribution."""

from typing import Any

import numpy as np

from learnbayes._core.arguments import columns, field, number
from learnbayes._core.branching import everywhere, piecewise, sum_over, where
from learnbayes._core.compiling import compilable
from learnbayes._core.domains import NON_NEGATIVE, POSITIVE
from learnbayes._core.logspace import log1p_exp, log_beta, log_rising_of_exp
from learnbayes._core.piecewise import largest
from learnbayes._core.types import Array, Matrix, Numbers, RList, Vector
from learnbayes.methods.logposteriors.model import Data, Model, check_within


@compilable
def _beta_term(a: Numbers, b: Numbers, y: Numbers, f: Numbers, times: Numbers) -> Numbers:
    return times * log_beta(a + y, b + f)


@compilable
def _by_beta_functions(log_a: Numbers, log_b: Numbers, groups: Data) -> Numbers:
    return sum_over(_beta_term, (np.exp(log_a), np.exp(log_b)), groups)


@compilable
def _rising_term(
    log_a: Numbers, log_b: Numbers, log_k: Numbers, y: Numbers, f: Numbers, times: Numbers
) -> Numbers:
    above = log_rising_of_exp(log_a, y) + log_rising_of_exp(log_b, f)
    return times * (above - log_rising_of_exp(log_k, y + f))


@compilable
def _by_rising_factorials(log_a: Numbers, log_b: Numbers, groups: Data) -> Numbers:
    return sum_over(_rising_term, (log_a, log_b, np.logaddexp(log_a, log_b)), groups)


@compilable
def _likelihood(logit_eta: Numbers, log_k: Numbers, groups: Data) -> Numbers:
    """Σ log B(a + y, b + f)/B(a, b) over y successes and f failures, for a = Kη, b = K(1 − η)."""
    log_b = log_k - log1p_exp(logit_eta)
    log_a = log_b + logit_eta
    # When both shapes are large the two beta functions cancel.
    ordinary = ((log_a < 9) | (log_b < 9)) & (abs(log_a) + abs(log_b) < 500)
    return piecewise(ordinary, _by_beta_functions, _by_rising_factorials, log_a, log_b, groups)


def _read_binomials(data: Any) -> Data:
    """Successes, failures, and how many groups have them.

    The first row is an empty group, counted negatively: it is the B(a, b) in every denominator.
    """
    y, n = columns(data, "data", y=NON_NEGATIVE, n=NON_NEGATIVE)
    check_within(y, n)
    f = n - y
    times: Any = np.ones(len(y))
    base = largest(n) + 1
    if len(y) > 500 and base < 2**26 and everywhere((y == np.rint(y)) & (f == np.rint(f))):
        codes, times = np.unique(y * base + f, return_counts=True)
        y = np.floor(codes / base)
        f = codes - y * base
    firsts = (0, y), (0, f), (-len(n), times)
    return (tuple(np.concatenate(([first], rest)) for first, rest in firsts),)


@compilable
def _betabinexch(theta: Array, groups: Data) -> Numbers:
    logit_eta, log_k = theta[0], theta[1]
    return _likelihood(logit_eta, log_k, groups) + log_k - 2 * log1p_exp(log_k)


BETABINEXCH = Model(_betabinexch, _read_binomials, "logit η and log K")


@BETABINEXCH.behind
def betabinexch(theta: Vector, data: Matrix) -> float:
    """Evaluate the log posterior of the beta-binomial model, for logit η and log K.

    R: ``betabinexch``.

    Each group's proportion is beta with mean η and precision K. The prior is proportional to
    1/(η(1 − η)(1 + K)²).

    Parameters
    ----------
    theta : array_like
        logit η and log K.
    data : matrix
        A row for each group: successes y and trials n.

    Returns
    -------
    float

    Examples
    --------
    >>> round(lb.betabinexch([-7, 6], lb.data("cancermortality")), 4)
    -574.1175
    """
    return BETABINEXCH(theta, data)


@compilable
def _betabinexch0(theta: Array, groups: Data) -> Numbers:
    eta, k = theta[0], theta[1]
    log_eta, log_rest = np.log(eta), np.log1p(-eta)
    likelihood = _likelihood(log_eta - log_rest, np.log(k), groups)
    value = likelihood - 2 * np.log1p(k) - log_eta - log_rest
    return where((eta > 0) & (eta < 1) & (k > 0), value, np.nan)


BETABINEXCH0 = Model(_betabinexch0, _read_binomials, "η and K")


@BETABINEXCH0.behind
def betabinexch0(theta: Vector, data: Matrix) -> float:
    """Evaluate the log posterior of the beta-binomial model, for η and K themselves.

    R: ``betabinexch0``.

    Parameters
    ----------
    theta : array_like
        The mean η and the precision K. See `betabinexch` for the model.
    data : matrix
        A row for each group: successes y and trials n.

    Returns
    -------
    float

    Examples
    --------
    >>> round(lb.betabinexch0([0.001, 2000], lb.data("cancermortality")), 2)
    -572.12
    """
    return BETABINEXCH0(theta, data)


def _read_bfexch(datapar: Any) -> Data:
    (groups,) = _read_binomials(field(datapar, "data", "datapar"))
    y, f, times = groups
    precision = number(field(datapar, "K", "datapar"), "K", POSITIVE)
    return groups, np.log(precision), log_beta(times @ y + 1, times @ f + 1)


@compilable
def _bfexch(theta: Array, groups: Data, log_k: float, pooled: float) -> Numbers:
    logit_eta = theta[0]
    log_jacobian = logit_eta - 2 * log1p_exp(logit_eta)
    return _likelihood(logit_eta, log_k, groups) + log_jacobian - pooled


BFEXCH = Model(_bfexch, _read_bfexch, "logit η", 1)


@BFEXCH.behind
def bfexch(theta: Vector, datapar: RList) -> float:
    """Evaluate the log of the integrand of a Bayes factor against equal proportions.

    R: ``bfexch``.

    The alternative is the beta-binomial model with a known precision K and a uniform mean η.

    Parameters
    ----------
    theta : float
        logit η.
    datapar : dict
        ``data``, a matrix of successes and trials, and the precision ``K``.

    Returns
    -------
    float

    Examples
    --------
    >>> round(lb.bfexch(-1, {"data": [[3, 20], [7, 22], [5, 19]], "K": 1e16}), 4)
    0.2788
    """
    return BFEXCH(theta, datapar)
