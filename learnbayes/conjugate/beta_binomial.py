"""The number of successes when the proportion has a beta distribution."""

import numpy as np
from scipy.special import betaln

from learnbayes._core.arguments import numbers, several, whole_numbers
from learnbayes._core.domains import POSITIVE, check_recycles, check_representable
from learnbayes._core.elementwise import everywhere, plain
from learnbayes._core.types import Array, Numbers, Vector
from learnbayes.base.distributions.saddlepoint import log_split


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
    successes = np.minimum(np.maximum(np.rint(given), 0), trials)
    possible = abs(given - successes) < 1e-7
    if a == b:  # mirror images tie exactly, so that discint picks the set that R picks
        successes = np.minimum(successes, trials - successes)
    if type(trials) is float and successes.size > 200 and np.ptp(successes) < 4 * successes.size:
        logs = _by_recurrence(successes, trials, a, b)
    else:
        logs = log_beta_binomial(successes, trials - successes, a, b)
    probabilities = np.exp(logs) * possible
    check_representable("use less extreme shapes in ab", probabilities)
    return plain(probabilities)


def log_beta_binomial(s: Numbers, f: Numbers, a: Numbers, b: Numbers) -> Numbers:
    """The log probability of `s` successes and `f` failures under a beta(a, b) prior."""
    n = s + f
    if everywhere(n + (a + b) < 1e4):
        return betaln(a + s, b + f) - betaln(s + 1, f + 1) - (betaln(a, b) + np.log(n + 1))
    # Large log gammas would cancel. Bayes' rule gives likelihood × prior / posterior at any p,
    # and near the posterior mean each of the three is an ordinary number.
    p, q = (a + s) / (a + b + n), (b + f) / (a + b + n)
    return log_split(s, f, p, q) + _log_beta(a, b, p, q) - _log_beta(a + s, b + f, p, q)


def _log_beta(a: Numbers, b: Numbers, p: Numbers, q: Numbers) -> Numbers:
    """The log beta(a, b) density of logit p."""
    return log_split(a, b, p, q) + np.log(a) + np.log(b) - np.log(a + b)


def _by_recurrence(successes: Array, n: float, a: float, b: float) -> Array:
    """Step from one count to the next, outwards from the mean so that errors stay small."""
    low, high = successes.min(), successes.max()
    s = np.arange(low, high)
    steps = np.log((n - s) / (s + 1) * ((a + s) / (b + (n - 1 - s))))  # log P(s + 1)/P(s)
    start = min(max(np.rint(n * (a / (a + b))), low), high)
    middle = int(start - low)
    table: Array = np.zeros(len(s) + 1)
    table[middle + 1 :] = steps[middle:].cumsum()
    table[:middle] = -steps[:middle][::-1].cumsum()[::-1]
    table += log_beta_binomial(start, n - start, a, b)
    return np.asarray(table[(successes - low).astype(np.intp)])
