"""How much each observation sways the posterior of the beta-binomial model."""

from __future__ import annotations

import numpy as np

from learnbayes._core.arguments import matrix
from learnbayes._core.batching import in_batches
from learnbayes._core.elementwise import on_arrays
from learnbayes._core.labels import order_by_names
from learnbayes._core.logspace import log1p_exp, normalise
from learnbayes._core.named_array import NamedArray
from learnbayes._core.results import OnceInPandas, Result, result
from learnbayes._core.types import Array, Matrix
from learnbayes.diagnostics.draws import Draws
from learnbayes.methods.logposteriors.exchangeable import log_likelihoods, read_groups
from learnbayes.rbase.random.streams import Rng, as_stream
from learnbayes.rbase.summaries.spread import quantile, quantiles

_PROBS = (0.05, 0.5, 0.95)

# Other names that the columns of the draws may have.
_PARAMETERS = dict.fromkeys(["eta", "logit", "logiteta", "logit eta", "theta1"], "logit_eta")
_PARAMETERS |= dict.fromkeys(["k", "logk", "log k", "theta2"], "log_K")


@result
class Influence(OnceInPandas, Result):
    """The 5%, 50% and 95% points of log K, with all the data and without each observation.

    Attributes
    ----------
    summary : NamedArray
        With all the data, under the names "5%", "50%" and "95%".
    summary_obs : ndarray
        A row for each observation left out.
    """

    summary: NamedArray
    summary_obs: Array


@np.errstate(all="ignore")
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
    >>> import numpy as np
    >>> theta = np.random.default_rng(1).normal([-6.8, 7.6], [0.3, 1], size=(5000, 2))
    >>> moved = bayes_influence(theta, data("cancermortality"), rng=1)
    >>> int(moved.summary_obs[:, 1].argmax())  # the row that most holds log K down
    14
    """
    logit_eta, log_k = _parameters(theta)
    y, n = read_groups(data)
    stream, m = as_stream(rng), len(log_k)

    log_a, log_b = log_k - log1p_exp(-logit_eta), log_k - log1p_exp(logit_eta)  # Kη and K(1 − η)

    without = np.empty((len(y), len(_PROBS)))
    for rows in in_batches(len(y), m, progress):
        # A row for each observation of this batch, and a column for each draw.
        table = on_arrays(log_likelihoods, [log_a, log_b, y[rows, None], n[rows, None]])
        for i, log_likelihood in enumerate(table, rows.start):
            # Leaving an observation out divides the posterior by its likelihood.
            weights, _ = normalise(-log_likelihood, f"row {i} of data is too large to weigh")
            resampled = log_k[stream.index(m, m, True, weights)]  # m of m, with replacement
            without[i] = quantiles(resampled, _PROBS)
    return Influence(quantile(log_k, _PROBS), without)


def _parameters(theta: Matrix | Draws) -> tuple[Array, Array]:
    """The draws of logit η and of log K, by position or name."""
    table = theta.to_frame() if isinstance(theta, Draws) else theta
    draws = matrix(table, "theta", columns=2)
    first, second = order_by_names(table, "theta", ["logit_eta", "log_K"], _PARAMETERS) or (0, 1)
    return draws[:, first], draws[:, second].copy()
