"""Robust estimates of a location and a scale, from a model with t errors."""

from __future__ import annotations

import math

import numpy as np

from learnbayes import lazy_pandas as pd
from learnbayes._core.arguments import count, number, vector
from learnbayes._core.batching import in_batches
from learnbayes._core.domains import POSITIVE, check_representable, check_size
from learnbayes._core.results import result
from learnbayes._core.types import Array, Vector
from learnbayes.compiling.registry import compilable, copy_into
from learnbayes.compiling.starting import ARRAY_STEP, accelerate
from learnbayes.diagnostics.draws import Draws, parameter_names
from learnbayes.rbase.random.rounds import Gamma, Normal
from learnbayes.rbase.random.streams import Rng, as_stream


@result
class RobustDraws(Draws):
    """A chain from the posterior of a sample with t errors.

    Attributes
    ----------
    mu, s2 : ndarray
        The m locations and squared scales.
    lam : ndarray
        The weights of the observations, m×n. An outlier's is small.
    """

    mu: Array
    s2: Array
    lam: Array

    def to_frame(self) -> pd.DataFrame:
        """The draws as a table: ``mu``, ``s2``, then a column for each weight."""
        names = ["mu", "s2", *parameter_names("lam", self.lam.shape[1])]
        return pd.DataFrame(np.column_stack(list(self.values())), columns=names, copy=False)


@np.errstate(all="ignore")
def robustt(
    y: Vector, v: float, m: int, *, rng: Rng = None, progress: bool | None = None
) -> RobustDraws:
    """Sample the posterior of a t distribution's location μ and scale σ, flat in μ and log σ.

    R: ``robustt``.

    Observation i is normal with variance σ²/λᵢ, and its weight λᵢ is gamma(v/2, rate v/2). A Gibbs
    sampler draws the weights, μ and σ² in turn, from the sample's mean and variance on.

    Parameters
    ----------
    y : array_like
        The n observations.
    v : float
        The degrees of freedom.
    m : int
        The number of draws.
    rng : int, Generator or RStream, optional
        The source of the draws; by default, the stream that `set_seed` sets.
    progress : bool, optional
        Whether to show a progress bar; by default, only on a long run that someone is watching.

    Returns
    -------
    RobustDraws
        ``mu``, ``s2`` and ``lam``.

    Examples
    --------
    >>> import numpy as np
    >>> fit = robustt(data("darwin"), 4, 5000, rng=1)
    >>> np.flatnonzero(fit.lam.mean(axis=0) < 0.6)  # the outliers
    array([0, 1])
    """
    y, v, m = vector(y, "y"), number(v, "v", POSITIVE), count(m, "m")
    n = len(y)
    check_size(m * (n + 2), "m")
    _check_proper(y, v)

    gibbs = accelerate(_gibbs, steps=m * ARRAY_STEP)
    draw = as_stream(rng).rounds(Gamma(n, (v + 1) / 2), Normal(1), Gamma(1, n / 2))
    lam, mu, s2 = np.empty((m, n)), np.empty(m), np.empty(m)
    y, current = np.ascontiguousarray(y), (y.mean(), y.var(ddof=1))
    for rows in in_batches(m, n + 2, progress):
        gamma_lam, z, gamma_s2 = draw(rows.stop - rows.start)
        noise = gamma_lam, z.ravel(), gamma_s2.ravel()
        current = gibbs(y, v, *current, noise, (lam[rows], mu[rows], s2[rows]))
    check_representable("rescale y, or give a larger v", mu, s2, lam)
    return RobustDraws(mu, s2, lam)


@compilable
def _gibbs(
    y: Array, v: float, mu: float, s2: float, noise: tuple[Array, ...], chain: tuple[Array, ...]
) -> tuple[float, float]:
    """Fill `chain` with the draws that follow μ and σ², and return the last μ and σ².

    `noise` holds each step's standard normal z and its gammas of rate 1, drawn in advance.
    """
    gamma_lam, z, gamma_s2 = noise
    lam_draws, mu_draws, s2_draws = chain
    squares = (y - mu) ** 2
    for t in range(len(z)):
        # λ | μ, σ² is gamma((v + 1)/2, rate v/2 + (y − μ)²/2σ²)
        lam = gamma_lam[t] / (v / 2 + squares / (2 * s2))
        # μ | λ, σ² is normal(Σλy/Σλ, σ²/Σλ)
        total = lam.sum()
        mu = lam @ y / total + math.sqrt(s2 / total) * z[t]
        # σ² | λ, μ is inverse gamma(n/2, Σλ(y − μ)²/2)
        squares = (y - mu) ** 2
        s2 = lam @ squares / 2 / gamma_s2[t]

        copy_into(lam_draws[t], lam)
        mu_draws[t], s2_draws[t] = mu, s2
    return mu, s2


def _check_proper(y: Array, v: float) -> None:
    """Refuse data with so many ties that the posterior piles up without limit at σ = 0.

    With μ at a value that k observations share, the density of log σ near σ = 0 is proportional to
    σ^(v(n − k) − (k − 1)). Its integral is finite only if that power is positive.
    """
    values, ties = np.unique(y, return_counts=True)
    n, k = len(y), ties.max()
    if v * (n - k) <= k - 1:
        raise ValueError(
            f"{k} of the {n} values of y equal {values[ties.argmax()]:.15g}, so with v = {v:.15g} "
            "the posterior of the scale is improper; give more distinct values"
            + (", or a larger v" if k < n else "")
        )
