"""A normal sample whose mean and variance are both unknown: the posterior, and predictions."""

from __future__ import annotations

import copy
import math
from collections.abc import Iterator

import numpy as np

from learnbayes._core.arguments import count, field, floats, several, vector
from learnbayes._core.batching import in_batches
from learnbayes._core.binding import check_function
from learnbayes._core.domains import (
    FINITE,
    NON_NEGATIVE,
    POSITIVE,
    SMALLEST,
    check_representable,
    check_same_length,
    check_size,
)
from learnbayes._core.labels import entry_names_of
from learnbayes._core.named_array import with_names
from learnbayes._core.results import result
from learnbayes._core.types import Array, FloatView, Function, RList, Vector
from learnbayes.compiling.registry import compilable
from learnbayes.compiling.starting import accelerate
from learnbayes.diagnostics.draws import Draws
from learnbayes.rbase.random.rounds import Gamma, Normal
from learnbayes.rbase.random.streams import Rng, Stream, as_stream

_NORMAL_NAMES = {"mu0": "mean", "var": "variance", "tau2": "variance"}
_GAMMA_NAMES = {"shape": "a", "alpha": "a", "rate": "b", "scale": "b", "beta": "b"}


# Statistics that NumPy can take along all the rows of a matrix in one call.
_BY_ROW: list[tuple[Function, Function]] = [(min, np.min), (max, np.max), (sum, np.sum)]
_BY_ROW += [(f, f) for f in (np.min, np.max, np.sum, np.mean, np.median, np.std, np.var, np.ptp)]


@result
class NormalDraws(Draws):
    """Posterior draws of a normal's mean `mu` and variance `sigma2`."""

    mu: Array
    sigma2: Array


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
    >>> set_seed(1)
    >>> normpostsim([1, 2, 4], m=3).mu.round(2)
    array([3.26, 1.34, 1.72])
    """
    y, m, stream = vector(data, "data"), count(m, "m"), as_stream(rng)
    check_size(2 * m, "m")
    n, ybar = float(len(y)), float(y.mean())
    squares = float((y - ybar) @ (y - ybar)) if y.min() < y.max() else 0.0
    if prior is not None:
        mu, sigma2 = _chain(n, ybar, squares, prior, m, stream, progress)
    elif squares == 0:
        raise ValueError(
            "data needs two different values or more, or the posterior is improper; "
            "give more data, or a prior"
        )
    else:
        # σ² | y is Σ(y − ȳ)²/χ²(n − 1), and μ | σ², y is normal(ȳ, σ²/n).
        sigma2 = squares / (2 * stream.gamma(m, (n - 1) / 2))
        mu = ybar + np.sqrt(sigma2 / n) * stream.normal(m)
    check_representable("rescale the data", mu, sigma2)
    return NormalDraws(mu, sigma2)


def _chain(
    n: float, ybar: float, squares: float, prior: RList, m: int, rng: Stream, progress: bool | None
) -> tuple[Array, Array]:
    """Read the prior, and run the Gibbs sampler below. `squares` is Σ(y − ȳ)²."""
    for_mu, for_sigma2 = field(prior, "mu", "prior"), field(prior, "sigma2", "prior")
    mu0, tau2 = several(for_mu, "mu of prior", _NORMAL_NAMES, mean=FINITE, variance=POSITIVE)
    a, b = several(for_sigma2, "sigma2 of prior", _GAMMA_NAMES, a=NON_NEGATIVE, b=NON_NEGATIVE)
    if squares == 0 and b == 0:
        raise ValueError("with constant data, b in sigma2 of prior must be positive")
    mu, sigma2 = np.empty(m), np.empty(m)
    variance = squares / n or b / (a + 1)  # the start; for constant data, the prior's mode
    draw = rng.rounds(Normal(1), Gamma(1, a + n / 2))
    gibbs = accelerate(_gibbs, steps=m)
    for rows in in_batches(m, 2, progress):
        z, gamma = draw(rows.stop - rows.start)
        noise, chain = (z.ravel().data, gamma.ravel().data), (mu[rows].data, sigma2[rows].data)
        variance = gibbs((n, ybar, squares, mu0, tau2, b), variance, noise, chain)
    return mu, sigma2


@compilable
def _gibbs(
    model: tuple[float, ...],
    sigma2: float,
    noise: tuple[FloatView, ...],
    chain: tuple[FloatView, ...],
) -> float:
    """Fill `chain` with the draws that follow σ², and return the last σ².

    `noise` holds each step's standard normal z and its gamma of rate 1, drawn in advance.
    """
    n, ybar, squares, mu0, tau2, b = model
    z, gamma = noise
    mu_draws, sigma2_draws = chain
    prior_precision = 1 / tau2
    for t in range(len(z)):
        # μ | σ² is normal about the mean of ȳ and μ0, weighted by their precisions
        data_precision = n / (sigma2 or SMALLEST)  # σ² may have underflowed to 0
        precision = data_precision + prior_precision
        mean = (data_precision * ybar + prior_precision * mu0) / precision
        mu = mean + z[t] / math.sqrt(precision)
        # σ² | μ is inverse gamma(a + n/2, b + Σ(y − μ)²/2), and Σ(y − μ)² = Σ(y − ȳ)² + n(ȳ − μ)²
        gap = ybar - mu
        sigma2 = (b + (squares + n * gap * gap) / 2) / gamma[t]
        mu_draws[t], sigma2_draws[t] = mu, sigma2
    return sigma2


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
        The statistic for each posterior draw; a column for each if it has several values, with
        their names on the rows.

    Examples
    --------
    >>> set_seed(1)
    >>> normpostpred({"mu": [0, 10], "sigma2": [1, 1]}, 3, max).round(2)
    array([ 0.18, 11.6 ])
    """
    mu = vector(field(parameters, "mu", "parameters"), "mu")
    sigma2 = vector(field(parameters, "sigma2", "parameters"), "sigma2", NON_NEGATIVE)
    check_same_length(mu=len(mu), sigma2=len(sigma2))
    size = count(sample_size, "sample_size")
    check_size(size, "sample_size")
    check_function(f, "f")
    stream, sd = as_stream(rng), np.sqrt(sigma2)

    # Each posterior draw of (μ, σ²) gives one normal sample, and f gives that sample's statistic.
    if by_row := next((in_numpy for known, in_numpy in _BY_ROW if known is f), None):
        return np.concatenate([by_row(x, axis=1) for x in _samples(mu, sd, size, stream, progress)])
    samples = _samples_in_advance(mu, sd, size, stream, progress)
    statistics = [copy.copy(f(sample)) for sample in samples]  # f may reuse its buffer
    table = floats(statistics, "what f returns").reshape(len(mu), -1, order="F")
    named: Array = with_names(table.T, entry_names_of(statistics[0]), None)
    return table[:, 0] if table.shape[1] == 1 else named


def _samples(
    mu: Array, sd: Array, size: int, stream: Stream, progress: bool | None
) -> Iterator[Array]:
    """Batches of normal samples, with a row for each pair of `mu` and `sd`."""
    for rows in in_batches(len(mu), size, progress, first=16):
        z = np.zeros((len(mu[rows]), size))
        varying = sd[rows] > 0  # R makes no draw for an sd of 0
        z[varying] = stream.normal(int(varying.sum()) * size).reshape(-1, size)
        yield mu[rows, np.newaxis] + sd[rows, np.newaxis] * z


def _samples_in_advance(
    mu: Array, sd: Array, size: int, stream: Stream, progress: bool | None
) -> Iterator[Array]:
    """Each sample in turn, with the stream already past them all.

    R draws all the samples before it calls f, and f may make draws of its own. To keep that order
    without holding every sample in memory, a copy of the stream draws them again as f needs them.
    """
    again = as_stream(copy.deepcopy(stream if stream.follows_r else stream.generator))
    for _ in _samples(mu, sd, size, stream, False):
        pass
    for batch in _samples(mu, sd, size, again, progress):
        yield from batch
