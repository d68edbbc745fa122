"""The number of successes when the proportion has a beta distribution."""

import numpy as np

from learnbayes._core.arguments import numbers, whole_numbers
from learnbayes._core.domains import check_recycles
from learnbayes._core.elementwise import elementwise
from learnbayes._core.logspace import log_rising
from learnbayes._core.maths import exp, gammaln
from learnbayes._core.types import Array, Numbers, Vector
from learnbayes.methods.conjugate.large_counts import log_beta_binomial_of_many
from learnbayes.methods.priors.pairs import COUNT, beta_shapes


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
    >>> lb.pbetap([2, 2], 3, [0, 1, 2, 3])
    array([0.2, 0.3, 0.3, 0.2])
    """
    a, b = beta_shapes(ab, "ab")
    n, s = _counts(n, s)

    successes = np.clip(np.rint(s), 0, n)  # stands in for an impossible s, which is zeroed below
    probability: Array = exp(log_beta_binomial(successes, n - successes, a, b))
    probability *= abs(s - successes) < 1e-7  # 0 unless s is one of 0, 1, ..., n
    return probability if probability.ndim else float(probability)


@elementwise
def log_beta_binomial(s: float, f: float, a: float, b: float) -> float:
    """The log probability of `s` successes and `f` failures under a beta(a, b) prior."""
    n = s + f
    if n > 10_000:  # the same formula, regrouped so that huge log gammas do not cancel
        return log_beta_binomial_of_many(s, f, a, b)
    log_choose = gammaln(n + 1) - (gammaln(s + 1) + gammaln(f + 1))
    # B(a + s, b + f)/B(a, b), where log_rising(a, s) is log(Γ(a + s)/Γ(a)).
    log_beta_ratio = log_rising(a, s) + log_rising(b, f) - log_rising(a + b, n)
    return log_choose + log_beta_ratio


def _counts(n: Vector, s: Vector) -> tuple[Numbers, Numbers]:
    """The trials and the successes, each a number or a vector."""
    trials, successes = whole_numbers(n, "n"), numbers(s, "s")
    COUNT.check(np.asarray(trials), "n")
    check_recycles(n=trials, s=successes)
    return trials, successes
