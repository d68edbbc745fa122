"""The number of successes when the proportion has a beta distribution."""

import numpy as np
from scipy.special import betaln

from learnbayes._core.arguments import numbers, several, whole_numbers
from learnbayes._core.branching import everywhere, plain
from learnbayes._core.domains import POSITIVE, check_recycles, check_representable
from learnbayes._core.piecewise import in_blocks
from learnbayes._core.types import Array, Function, Numbers, Vector
from learnbayes.rbase.distributions.incomplete import log_beta_kernel
from learnbayes.rbase.distributions.saddlepoint import log_split


@np.errstate(all="ignore")
def pbetap(ab: Vector, n: Vector, s: Vector) -> Numbers:
    """Predict the number of successes when the proportion has a beta distribution.

    R: ``pbetap``.

    Parameters
    ----------
    ab : array_like
        The beta's shapes (a, b).
    n : int or array_like
        The number of future trials.
    s : int or array_like
        Numbers of successes.

    Returns
    -------
    float or ndarray
        The beta-binomial probability of each `s`: C(n, s) B(a + s, b + n − s)/B(a, b).

    Examples
    --------
    >>> lb.pbetap([2, 2], 3, [0, 1, 2, 3])
    array([0.2, 0.3, 0.3, 0.2])
    """
    a, b = several(ab, "ab", a=POSITIVE, b=POSITIVE)
    trials, given = whole_numbers(n, "n"), numbers(s, "s")
    check_recycles(n=trials, s=given)
    if type(trials) is float and np.size(given) > 200 and trials < 4 * given.size:
        table = _by_recurrence(trials, a, b)
        probabilities = in_blocks(_at, given, trials, a == b, lambda s: table[s.astype(np.intp)])
    else:
        probabilities = _at(
            given, trials, a == b, lambda s: np.exp(log_beta_binomial(s, trials - s, a, b))
        )
    check_representable("use less extreme shapes in ab", probabilities)
    return plain(probabilities)


def _at(given: Numbers, n: Numbers, symmetric: bool, probability: Function) -> Numbers:
    """The probability of each value that is a possible count, and 0 for any other."""
    s = np.minimum(np.maximum(np.rint(given), 0), n)
    # Mirror images must tie exactly, for discint to pick the set that R picks.
    return probability(np.minimum(s, n - s) if symmetric else s) * (abs(given - s) < 1e-7)


def log_beta_binomial(s: Numbers, f: Numbers, a: Numbers, b: Numbers) -> Numbers:
    """The log probability of `s` successes and `f` failures under a beta(a, b) prior."""
    n = s + f
    if everywhere(n + (a + b) < 1e4):
        return betaln(a + s, b + f) - betaln(s + 1, f + 1) - (betaln(a, b) + np.log(n + 1))
    # Large log gammas would cancel. Bayes' rule gives likelihood × prior / posterior at any p,
    # and near the posterior mean each of the three is an ordinary number.
    p, q = (a + s) / (a + b + n), (b + f) / (a + b + n)
    prior, posterior = log_beta_kernel(p, q, a, b), log_beta_kernel(p, q, a + s, b + f)
    return log_split(s, f, p, q) + prior - posterior


def _by_recurrence(n: float, a: float, b: float) -> Array:
    """The probabilities of 0..n, stepping outwards from the mean so that errors stay small."""
    mean = round(n * (a / (a + b)))
    logs = np.empty(int(n) + 1)
    logs[mean] = log_beta_binomial(float(mean), n - mean, a, b)
    # Stepping down in successes is stepping up in failures.
    for side, first, shapes in ((logs[mean:], mean, (a, b)), (logs[mean::-1], n - mean, (b, a))):
        side[1:] = in_blocks(_log_step, np.arange(float(first), n), n, *shapes)
        side.cumsum(out=side)
    return np.exp(logs, out=logs)


def _log_step(s: Array, n: float, a: float, b: float) -> Numbers:
    """log P(s + 1)/P(s)."""
    return np.log((n - s) / (s + 1) * ((a + s) / (b + (n - 1 - s))))
