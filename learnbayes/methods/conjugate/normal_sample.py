"""A normal sample whose mean and variance are both unknown."""

from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from learnbayes._core.arguments import count, field, floats, several, vector
from learnbayes._core.binding import check_function
from learnbayes._core.compiling import accelerate, compilable
from learnbayes._core.domains import (
    FINITE,
    NON_NEGATIVE,
    POSITIVE,
    check_representable,
    check_same_length,
    check_size,
)
from learnbayes._core.pacing import paced
from learnbayes._core.results import result
from learnbayes._core.types import Array, Function, RList, Vector
from learnbayes.diagnostics.draws import Draws
from learnbayes.rbase.random.rounds import Gamma, Normal
from learnbayes.rbase.random.streams import Rng, Stream, as_stream

# The size, the mean, and the sum of squares about it.
_Sample: TypeAlias = tuple[float, float, float]

# Statistics that NumPy can take along the rows of a matrix in one call.
_BY_ROW: dict[Any, Any] = {min: np.min, max: np.max, sum: np.sum}
_BY_ROW |= {f: f for f in (np.min, np.max, np.sum, np.mean, np.median, np.std, np.var, np.ptp)}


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
    sigma2 = squares / 2 / stream.gamma(m, (n - 1) / 2)
    return mean + np.sqrt(sigma2 / n) * stream.normal(m), sigma2


def _with_prior(
    sample: _Sample, prior: RList, m: int, stream: Stream, progress: bool | None
) -> tuple[Array, Array]:
    n, _, squares = sample
    mu0, tau2 = several(field(prior, "mu", "prior"), "mu of prior", mean=FINITE, variance=POSITIVE)
    a, b = several(
        field(prior, "sigma2", "prior"), "sigma2 of prior", a=NON_NEGATIVE, b=NON_NEGATIVE
    )
    if squares == 0 and b == 0:
        raise ValueError("with constant data, b in sigma2 of prior must be positive")
    mu, sigma2 = np.empty(m), np.empty(m)
    variance = np.float64(squares / n or b / (a + 1))
    noise = stream.rounds(Normal(1), Gamma(1, a + n / 2))
    sweep = accelerate(_sweep, steps=m)
    for rows in paced(m, 2, progress):
        z, g = noise(rows.stop - rows.start)
        variance = sweep(sample, (mu0, tau2, b), variance, z, g, mu[rows], sigma2[rows])
    return mu, sigma2


@compilable
def _sweep(
    sample: _Sample,
    prior: tuple[float, float, float],
    variance: float,
    z: Array,
    g: Array,
    mu: Array,
    sigma2: Array,
) -> float:
    """Draw the mean given the variance, then the variance given the mean, over and over."""
    n, mean, squares = sample
    mu0, tau2, b = prior
    for i in range(len(mu)):
        precision = n / variance + 1 / tau2
        mu[i] = centre = (n * mean / variance + mu0 / tau2) / precision + z[i, 0] / precision**0.5
        sigma2[i] = variance = (b + (squares + n * (mean - centre) ** 2) / 2) / g[i, 0]
    return variance


def normpostpred(
    parameters: RList,
    sample_size: int,
    f: Function = min,
    *,
    rng: Rng = None,
    progress: bool | None = None,
) -> Array:
    """Draw a statistic of future normal samples from its posterior predictive distribution.

    R: ``normpostpred``.

    Parameters
    ----------
    parameters : NormalDraws or dict
        Posterior draws ``mu`` and ``sigma2``, as from `normpostsim`.
    sample_size : int
        The size of each future sample.
    f : callable
        The statistic, a function of one sample.
    rng : seed, Generator or RStream, optional
        The source of randomness; the default stream if left out.
    progress : bool, optional
        Whether to show a progress bar. By default a long run shows one.

    Returns
    -------
    ndarray
        The statistic for each posterior draw; a column for each if it has several values.

    Examples
    --------
    >>> lb.set_seed(1)
    >>> lb.normpostpred({"mu": [0, 10], "sigma2": [1, 1]}, 3, max).round(2)
    array([ 0.18, 11.6 ])
    """
    mu = vector(field(parameters, "mu", "parameters"), "mu")
    sigma2 = vector(field(parameters, "sigma2", "parameters"), "sigma2", NON_NEGATIVE)
    check_same_length(mu=len(mu), sigma2=len(sigma2))
    size = count(sample_size, "sample_size")
    check_size(size, "sample_size")
    check_function(f, "f")
    by_row = next((rule for known, rule in _BY_ROW.items() if known is f), None)
    stream, found = as_stream(rng), []
    for rows in paced(len(mu), size, progress, first=None if by_row else 16):
        samples = stream.normal(len(mu[rows]) * size).reshape(-1, size)
        samples *= np.sqrt(sigma2[rows, np.newaxis])
        samples += mu[rows, np.newaxis]
        statistics = by_row(samples, axis=1) if by_row else [f(sample) for sample in samples]
        found.append(floats(statistics, "what f returns").reshape(len(samples), -1))
    table = np.concatenate(found)
    return table[:, 0] if table.shape[1] == 1 else table.T
