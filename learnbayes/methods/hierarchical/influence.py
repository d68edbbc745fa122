"""How much each observation sways the posterior of the beta-binomial model."""

import numpy as np
import pandas as pd
from scipy.special import expit

from learnbayes._core.arguments import matrix
from learnbayes._core.labels import order_by_names
from learnbayes._core.logspace import log_rising, normalise
from learnbayes._core.maths import exp
from learnbayes._core.pacing import paced
from learnbayes._core.results import Result, result
from learnbayes._core.types import Array, Matrix
from learnbayes.diagnostics.draws import Draws
from learnbayes.methods.logposteriors.overdispersed import read_groups
from learnbayes.rbase.random.streams import Rng, as_stream
from learnbayes.rbase.summaries.spread import quantile, quantiles

_PROBS = (0.05, 0.5, 0.95)

# What else the columns of the draws are called.
_PARAMETERS = dict.fromkeys(["eta", "logit", "logiteta", "logit eta", "theta1"], "logit_eta")
_PARAMETERS |= dict.fromkeys(["k", "logk", "log k", "theta2"], "log_K")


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
    logit_eta, log_k = _parameters(theta)
    y, n = read_groups(data)
    stream, m = as_stream(rng), len(log_k)

    # The shapes of the beta distribution. Beyond these limits, K acts as 0 or ∞.
    K = exp(log_k.clip(-300, 300))
    a, b = np.maximum(K * expit([logit_eta, -logit_eta]), 1e-290)
    without = np.empty((len(y), len(_PROBS)))
    for rows in paced(len(y), m, progress):
        for i in range(rows.start, rows.stop):
            with np.errstate(all="ignore"):  # the inverse of B(a + y, b + n − y)/B(a, b)
                logs = log_rising(a + b, n[i]) - log_rising(a, y[i]) - log_rising(b, n[i] - y[i])
            weights, _ = normalise(logs, f"row {i} of data is too large to weigh")
            without[i] = quantiles(log_k[stream.index(m, m, True, weights)], _PROBS)
    return Influence(quantile(log_k, _PROBS), without)


def _parameters(theta: Matrix | Draws) -> tuple[Array, Array]:
    """The draws of logit η and of log K, by position or name."""
    table = theta.to_frame() if isinstance(theta, Draws) else theta
    draws = matrix(table, "theta", columns=2)
    first, second = order_by_names(table, "theta", ["logit_eta", "log_K"], _PARAMETERS) or (0, 1)
    return draws[:, first], draws[:, second].copy()
