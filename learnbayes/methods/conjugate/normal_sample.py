"""A normal sample whose mean and variance are both unknown."""

import math
from typing import TypeAlias

import numpy as np
import pandas as pd

from learnbayes._core.arguments import count, field, several, vector
from learnbayes._core.batching import in_batches
from learnbayes._core.domains import (
    FINITE,
    NON_NEGATIVE,
    POSITIVE,
    SMALLEST,
    check_representable,
    check_size,
)
from learnbayes._core.results import result
from learnbayes._core.types import Array, Floats, RList, Vector
from learnbayes.compiling.registry import compilable
from learnbayes.compiling.starting import accelerate
from learnbayes.diagnostics.draws import Draws
from learnbayes.rbase.random.rounds import Gamma, Normal
from learnbayes.rbase.random.streams import Rng, Stream, as_stream

# The size, the mean, and the sum of squares about it.
_Sample: TypeAlias = tuple[float, float, float]

_NORMAL_NAMES = {"mu0": "mean", "var": "variance", "tau2": "variance"}
_GAMMA_NAMES = {"shape": "a", "alpha": "a", "rate": "b", "scale": "b", "beta": "b"}


@result
class NormalDraws(Draws):
    """Posterior draws of a normal's mean `mu` and variance `sigma2`."""

    mu: Array
    sigma2: Array

    def to_frame(self) -> pd.DataFrame:
        """The draws, a column for each parameter."""
        return pd.DataFrame(dict(self))


@np.errstate(all="ignore")
def normpostsim(
    data: Vector,
    prior: RList | None = None,
    m: int = 1000,
    *,
    rng: Rng = None,
    progress: bool | None = None,
) -> NormalDraws:
    """Draw from the posterior of a normal mean and variance.

    R: ``normpostsim``.

    Parameters
    ----------
    data : array_like
        The sample.
    prior : dict, optional
        ``mu``, the (mean, variance) of a normal prior for the mean, and ``sigma2``, the (a, b) of
        an inverse gamma prior for the variance; the draws are then a Gibbs chain. By default the
        prior is 1/σ² and the draws are independent.
    m : int
        The number of draws.
    rng : seed, Generator or RStream, optional
        The source of randomness; the default stream if left out.
    progress : bool, optional
        Whether to show a progress bar. By default a long run shows one.

    Returns
    -------
    NormalDraws
        The draws ``mu`` and ``sigma2``.

    Examples
    --------
    >>> lb.set_seed(1)
    >>> lb.normpostsim([1, 2, 4], m=3).mu.round(2)
    array([3.26, 1.34, 1.72])
    """
    y, draws = vector(data, "data"), count(m, "m")
    check_size(2 * draws, "m")
    n, mean = float(len(y)), float(y.mean())
    squares = float((y - mean) @ (y - mean)) if y.min() < y.max() else 0.0
    stream = as_stream(rng)
    if prior is None:
        mu, sigma2 = _without_prior((n, mean, squares), draws, stream)
    else:
        mu, sigma2 = _with_prior((n, mean, squares), prior, draws, stream, progress)
    check_representable("rescale the data", mu, sigma2)
    return NormalDraws(mu, sigma2)


def _without_prior(sample: _Sample, m: int, stream: Stream) -> tuple[Array, Array]:
    n, mean, squares = sample
    if squares == 0:
        raise ValueError(
            "data needs two different values or more, or the posterior is improper; "
            "give more data, or a prior"
        )
    # σ² is the sum of squares over a χ² with n − 1 degrees of freedom; μ given σ² is normal.
    sigma2 = squares / 2 / stream.gamma(m, (n - 1) / 2)
    return mean + np.sqrt(sigma2 / n) * stream.normal(m), sigma2


def _with_prior(
    sample: _Sample, prior: RList, m: int, stream: Stream, progress: bool | None
) -> tuple[Array, Array]:
    n, _, squares = sample
    normal, gamma = field(prior, "mu", "prior"), field(prior, "sigma2", "prior")
    mu0, tau2 = several(normal, "mu of prior", _NORMAL_NAMES, mean=FINITE, variance=POSITIVE)
    a, b = several(gamma, "sigma2 of prior", _GAMMA_NAMES, a=NON_NEGATIVE, b=NON_NEGATIVE)
    if squares == 0 and b == 0:
        raise ValueError("with constant data, b in sigma2 of prior must be positive")
    mu, sigma2 = np.empty(m), np.empty(m)
    variance = squares / n or b / (a + 1)  # for constant data, the prior mode
    noise = stream.rounds(Normal(1), Gamma(1, a + n / 2))
    sweep = accelerate(_normal_gibbs, steps=m)
    for rows in in_batches(m, 2, progress):
        mu[rows, None], sigma2[rows, None] = noise(rows.stop - rows.start)
        variance = sweep(sample, (mu0, tau2, b), variance, mu[rows].data, sigma2[rows].data)
    return mu, sigma2


@compilable
def _normal_gibbs(
    sample: _Sample,
    prior: tuple[float, float, float],
    variance: float,
    mus: Floats,
    variances: Floats,
) -> float:
    """Draw μ given σ², then σ² given μ, over and over. Returns the last σ².

    `mus` comes filled with standard normals and `variances` with gamma(a + n/2) draws, which each
    round overwrites with the chain.
    """
    n, mean, squares = sample
    mu0, tau2, b = prior
    for t in range(len(mus)):
        # μ | σ² is normal about the two means, weighted by their precisions
        of_data, of_prior = n / (variance or SMALLEST), 1 / tau2  # σ² may have underflowed
        precision = of_data + of_prior
        mus[t] = mu = (of_data * mean + of_prior * mu0) / precision + mus[t] / math.sqrt(precision)
        # σ² | μ is inverse gamma(a + n/2, b + Σ(y − μ)²/2)
        gap = mean - mu
        variances[t] = variance = (b + (squares + n * gap * gap) / 2) / variances[t]
    return variance
