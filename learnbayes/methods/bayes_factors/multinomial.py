"""The log probability of counts in several categories, with no digits lost to large counts.

The categories run down the first axis. The caller must turn off NumPy's warnings.
"""

import numpy as np

from learnbayes._core.logspace import log_rising
from learnbayes._core.maths import gammaln
from learnbayes._core.types import Array
from learnbayes.rbase.distributions.saddlepoint import log_poisson


def log_multinomial(y: Array, p: Array) -> Array:
    """log n!/Πy! × Πpʸ, as the chance of Poisson counts with means np, given their total n."""
    n = y.sum(axis=0)
    return np.asarray(np.sum(log_poisson(y, n * p), axis=0) - log_poisson(n, n))


def log_dirichlet_multinomial(y: Array, a: Array) -> Array:
    """The same if p is Dirichlet(a): log n!/Πy! × D(a + y)/D(a), where D(a) = ΠΓ(a)/Γ(Σa)."""
    n = y.sum()
    if n <= 100_000:
        log_ratio = log_rising(a, y).sum(axis=0) - log_rising(a.sum(axis=0), n)
        return np.asarray(gammaln(n + 1) - gammaln(y + 1).sum() + log_ratio)
    # Larger log gammas would lose digits. By Bayes' rule the answer is likelihood × prior /
    # posterior at any p. At the posterior mean, none of the three is huge or tiny.
    p = (a + y) / (a + y).sum(axis=0)
    return log_multinomial(y, p) + (_log_dirichlet(p, a) - _log_dirichlet(p, a + y))


def _log_dirichlet(p: Array, a: Array) -> Array:
    """log Πpᵃ/D(a): the density, but for a factor Πp that prior and posterior share."""
    return np.asarray(log_multinomial(a, p) + np.log(a).sum(axis=0) - np.log(a.sum(axis=0)))
