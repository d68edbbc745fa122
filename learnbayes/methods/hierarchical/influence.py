"""How much each observation sways the posterior of the beta-binomial model."""

import numpy as np
import pandas as pd
from scipy.special import expit

from learnbayes._core.arguments import columns, matrix
from learnbayes._core.branching import map_over
from learnbayes._core.compiling import accelerate, compilable
from learnbayes._core.domains import NON_NEGATIVE
from learnbayes._core.logspace import log_rising, normalise
from learnbayes._core.pacing import paced
from learnbayes._core.results import Result, result
from learnbayes._core.types import Array, Matrix, Numbers
from learnbayes.diagnostics.draws import Draws
from learnbayes.methods.logposteriors.terms import check_within
from learnbayes.rbase.random.streams import Rng, as_stream
from learnbayes.rbase.summaries.spread import quantile, quantiles

_PROBS = (0.05, 0.5, 0.95)


@result
class Influence(Result):
    """The 5%, 50% and 95% points of log K, with all the data and without each observation.

    Attributes
    ----------
    summary : Series
        With all the data.
    summary_obs : ndarray
        A row for each observation left out.
    """

    summary: "pd.Series[float]"
    summary_obs: Array


def bayes_influence(
    theta: Matrix | Draws, data: Matrix, *, rng: Rng = None, progress: bool | None = None
) -> Influence:
    """Leave out each observation in turn, and see how the posterior of log K moves.

    R: ``bayes.influence``.

    No model is refitted: the draws are resampled, weighted by the inverse of the likelihood of the
    observation that is left out.

    Parameters
    ----------
    theta : array_like or a sampler's result
        Draws of (logit η, log K) from the posterior `betabinexch`, one in each row.
    data : array_like or DataFrame
        The successes y and the trials n, in two columns.
    rng : int, Generator or RStream, optional
        The source of the draws; by default, the stream that `set_seed` sets.
    progress : bool, optional
        Whether to show a progress bar; by default, only on a long run that someone is watching.

    Returns
    -------
    Influence
        ``summary`` and ``summary_obs``.

    Examples
    --------
    >>> theta = np.random.default_rng(1).normal([-6.8, 7.6], [0.3, 1], size=(5000, 2))
    >>> moved = lb.bayes_influence(theta, lb.data("cancermortality"), rng=1)
    >>> int(moved.summary_obs[:, 1].argmax())  # the row that most holds log K down
    14
    """
    draws = theta.to_frame() if isinstance(theta, Draws) else theta
    logit, log_k = matrix(draws, "theta", columns=2).T.copy()
    y, n = columns(data, "data", y=NON_NEGATIVE, n=NON_NEGATIVE)
    check_within(y, n)
    stream, m = as_stream(rng), len(log_k)

    # A chain repeats its draws, so each is weighed once. Beyond these limits, K acts as 0 or ∞.
    distinct, places = np.unique(log_k.clip(-300, 300) + 1j * logit, return_inverse=True)
    K = np.exp(distinct.real)
    a, b = (np.maximum(K * expit(sign * distinct.imag), 1e-290) for sign in (1, -1))
    weigh = accelerate(_weigh, steps=len(K) * len(y))
    log_weights, without = np.empty(len(K)), np.empty((len(y), len(_PROBS)))
    for rows in paced(len(y), m, progress):
        for i in range(rows.start, rows.stop):
            with np.errstate(all="ignore"):
                weigh(a, b, y[i], n[i], log_weights)
            weights, _ = normalise(log_weights[places], f"row {i} of data is too large to weigh")
            without[i] = quantiles(log_k[stream.index(m, m, True, weights)], _PROBS)
    return Influence(quantile(log_k, _PROBS), without)


@compilable
def _weigh(a: Array, b: Array, y: float, n: float, log_weights: Array) -> None:
    """Fill in the log of the inverse likelihood, B(a, b)/B(a + y, b + n − y)."""
    log_weights[:] = _log_risings(a + b, n) - _log_risings(a, y) - _log_risings(b, n - y)


@compilable
def _log_risings(a: Array, k: float) -> Numbers:
    return map_over(log_rising, (a, np.full(len(a), k)))
