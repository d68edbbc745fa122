"""Proportions in several groups, which share a beta distribution with mean η and precision K.

Given η and K, the y successes in a group's n trials are beta-binomial with the shapes a = Kη and
b = K(1 − η). The formulas sum its log likelihood over the groups, and add the log prior.

`total` is that sum. `log_posterior` takes a reader, which turns a user's table into the checked
columns that a formula gets, and the names of the parameters, for messages.
"""

from __future__ import annotations

from collections.abc import Sequence

from learnbayes._core.arguments import columns, field, number
from learnbayes._core.domains import NON_NEGATIVE, POSITIVE, check_within
from learnbayes._core.logspace import log1p_exp, log_beta, log_rising_of_exp
from learnbayes._core.maths import exp, log, log1p, logaddexp
from learnbayes._core.types import Array, Matrix, RList
from learnbayes.compiling.registry import compilable
from learnbayes.methods.logposteriors.model import log_posterior, total

# The plain formula in `log_likelihoods` loses digits if the logs of both shapes are above the first
# of these, and overflows or underflows if they are beyond the second.
_LOG_LARGE, _LOG_HUGE = 9, 500


def read_groups(data: Matrix) -> tuple[Array, Array]:
    """The successes and the trials of each group."""
    synonyms = {"successes": "y", "trials": "n"}
    y, n = columns(data, "data", synonyms, y=NON_NEGATIVE, n=NON_NEGATIVE)
    check_within(y, n)
    return y, n


@log_posterior(read_groups, "logit η and log K")
def betabinexch(theta: Sequence[float], data: tuple[Array, Array]) -> float:
    """Evaluate the log posterior of the beta-binomial model, for logit η and log K.

    R: ``betabinexch``.

    Each group's proportion is beta with mean η and precision K. The prior is proportional to
    1/(η(1 − η)(1 + K)²). On the logit and log scales, both range over the whole real line.

    Parameters
    ----------
    theta : array_like
        logit η and log K.
    data : matrix
        A row for each group: successes y and trials n.

    Returns
    -------
    float
        The log posterior, up to a constant.

    Examples
    --------
    >>> round(betabinexch([-7, 6], data("cancermortality")), 4)
    -574.1175
    """
    logit_eta, log_k = theta[0], theta[1]
    y, n = data
    # log η = −log(1 + exp(−logit η)), where log1p_exp(x) is log(1 + eˣ).
    log_a = log_k - log1p_exp(-logit_eta)  # log Kη
    log_b = log_k - log1p_exp(logit_eta)  # log K(1 − η)
    # The Jacobian η(1 − η)K of the change to logit η and log K turns the prior into K/(1 + K)².
    log_prior = log_k - 2 * log1p_exp(log_k)
    return total(log_likelihoods(log_a, log_b, y, n)) + log_prior


@compilable
def log_likelihoods(log_a: float, log_b: float, y: Array, n: Array) -> Array:
    """log(B(a + y, b + n − y)/B(a, b)) for each group, without the binomial coefficient."""
    if (log_a < _LOG_LARGE or log_b < _LOG_LARGE) and abs(log_a) + abs(log_b) < _LOG_HUGE:
        a, b = exp(log_a), exp(log_b)
        return log_beta(a + y, b + (n - y)) - log_beta(a, b)
    # The same ratio in rising factorials: log_rising_of_exp(log a, y) is log(Γ(a + y)/Γ(a)).
    rising = log_rising_of_exp(log_a, y) + log_rising_of_exp(log_b, n - y)
    return rising - log_rising_of_exp(logaddexp(log_a, log_b), n)


@log_posterior(read_groups, "η and K")
def betabinexch0(theta: Sequence[float], data: tuple[Array, Array]) -> float:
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
    >>> round(betabinexch0([0.001, 2000], data("cancermortality")), 2)
    -572.12
    """
    eta, k = theta[0], theta[1]
    y, n = data
    log_a, log_b = log(k) + log(eta), log(k) + log1p(-eta)
    log_prior = -log(eta) - log1p(-eta) - 2 * log1p(k)
    return total(log_likelihoods(log_a, log_b, y, n)) + log_prior


def _read_groups_and_precision(datapar: RList) -> tuple[Array, Array, float, float]:
    """y, n, log K, and the log marginal likelihood if all groups share a uniform proportion."""
    y, n = read_groups(field(datapar, "data", "datapar"))
    k = number(field(datapar, "K", "datapar"), "K", POSITIVE)
    return y, n, log(k), log_beta(y.sum() + 1, (n - y).sum() + 1)


@log_posterior(_read_groups_and_precision, "logit η", size=1)
def bfexch(theta: Sequence[float], datapar: tuple[Array, Array, float, float]) -> float:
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
    >>> round(bfexch(-1, {"data": [[3, 20], [7, 22], [5, 19]], "K": 1e16}), 4)
    0.2788
    """
    y, n, log_k, log_marginal_if_equal = datapar
    log_eta, log_rest = -log1p_exp(-theta[0]), -log1p_exp(theta[0])  # log η and log(1 − η)
    log_likelihood = total(log_likelihoods(log_k + log_eta, log_k + log_rest, y, n))
    log_jacobian = log_eta + log_rest
    return log_likelihood + log_jacobian - log_marginal_if_equal
