"""The number of successes when the proportion has a beta distribution."""

from __future__ import annotations

import numpy as np

from learnbayes._core.arguments import numbers, whole_numbers
from learnbayes._core.domains import check_can_pair
from learnbayes._core.elementwise import elementwise
from learnbayes._core.logspace import log_beta, log_rising
from learnbayes._core.maths import exp, gammaln, log
from learnbayes._core.types import Array, Numbers, Vector
from learnbayes.methods.priors.beta_and_binomial import COUNT, beta_shapes
from learnbayes.methods.priors.labels import with_names_of_arguments
from learnbayes.rbase.distributions.saddlepoint import log_beta_kernel, log_binomial


@np.errstate(all="ignore")
def pbetap(ab: Vector, n: Vector, s: Vector) -> Numbers:
    """Predict the number of successes when the proportion has a beta distribution.

    R: ``pbetap``.

    The probability of s successes is the binomial one, averaged over the beta distribution.

    Parameters
    ----------
    ab : array_like
        The beta's shapes (a, b).
    n : int or array_like
        The number of future trials.
    s : int or array_like
        Numbers of successes. If `n` is a vector too, they go in pairs.

    Returns
    -------
    float or ndarray
        The beta-binomial probability of each `s`: C(n, s) B(a + s, b + n − s)/B(a, b).

    Examples
    --------
    >>> pbetap([2, 2], 3, [0, 1, 2, 3])
    array([0.2, 0.3, 0.3, 0.2])
    """
    a, b = beta_shapes(ab, "ab")
    trials, asked = whole_numbers(n, "n"), numbers(s, "s")
    COUNT.check(np.asarray(trials), "n")
    check_can_pair(n=trials, s=asked)

    successes = np.clip(np.rint(asked), 0, trials)  # the nearest of 0, 1, ..., n
    probability: Array = exp(log_beta_binomial(successes, trials - successes, a, b))
    probability *= abs(asked - successes) < 1e-7  # any other s has probability 0
    return with_names_of_arguments(probability, n, s)


@elementwise
def log_beta_binomial(s: float, f: float, a: float, b: float) -> float:
    """The log probability of `s` successes and `f` failures under a beta(a, b) prior."""
    n = s + f
    if n > 10_000:  # the formula below would subtract huge log gammas, and lose its digits
        return _by_regrouping(s, f, a, b) if a + b < 10_000 else _by_bayes_rule(s, f, a, b)
    log_choose = gammaln(n + 1) - (gammaln(s + 1) + gammaln(f + 1))
    # B(a + s, b + f)/B(a, b), where log_rising(a, s) is log(Γ(a + s)/Γ(a)).
    log_beta_ratio = log_rising(a, s) + log_rising(b, f) - log_rising(a + b, n)
    return log_choose + log_beta_ratio


def _by_regrouping(s: float, f: float, a: float, b: float) -> float:
    """The same for large counts, with each huge gamma divided by another of about its size."""

    def log_ratio(count: float, shape: float) -> float:  # Γ(count + shape)/count!
        return log_rising(count + 1, shape) - log(count + shape)

    return log_ratio(s, a) + log_ratio(f, b) - log_ratio(s + f, a + b) - log_beta(a, b)


def _by_bayes_rule(s: float, f: float, a: float, b: float) -> float:
    """The same for large counts and large shapes, as likelihood × prior / posterior.

    That ratio is the same at any p. At the posterior mean, none of the three is huge or tiny.
    `log_binomial` is the log of the binomial probability C(s + f, s) pˢ qᶠ.
    """
    total = (a + s) + (b + f)
    p, q = (a + s) / total, (b + f) / total
    # The kernel is the beta density times pq, a factor that cancels between the two.
    log_prior, log_posterior = log_beta_kernel(p, q, a, b), log_beta_kernel(p, q, a + s, b + f)
    return log_binomial(s, f, p, q) + (log_prior - log_posterior)
