"""Predict a statistic of future samples from a normal distribution."""

import copy
from collections.abc import Iterator

import numpy as np

from learnbayes._core.arguments import count, field, floats, vector
from learnbayes._core.batching import in_batches
from learnbayes._core.binding import check_function
from learnbayes._core.domains import NON_NEGATIVE, check_same_length, check_size
from learnbayes._core.labels import entry_names
from learnbayes._core.named_array import with_names
from learnbayes._core.types import Array, Function, RList
from learnbayes.rbase.random.streams import Rng, Stream, as_stream

# Statistics that NumPy can take along all the rows of a matrix in one call.
_BY_ROW: list[tuple[Function, Function]] = [(min, np.min), (max, np.max), (sum, np.sum)]
_BY_ROW += [(f, f) for f in (np.min, np.max, np.sum, np.mean, np.median, np.std, np.var, np.ptp)]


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
    stream, sd = as_stream(rng), np.sqrt(sigma2)

    if by_row := next((in_numpy for known, in_numpy in _BY_ROW if known is f), None):
        return np.concatenate([by_row(x, axis=1) for x in _samples(mu, sd, size, stream, progress)])

    # R draws all the samples before it calls f, and f may make draws of its own. To keep that order
    # without holding every sample in memory, we move the stream past the samples, and have a copy
    # of the stream draw them again as f needs them.
    again = as_stream(copy.deepcopy(stream if stream.follows_r else stream.generator))
    for _ in _samples(mu, sd, size, stream, False):
        pass
    samples = (sample for batch in _samples(mu, sd, size, again, progress) for sample in batch)
    statistics = [copy.copy(f(sample)) for sample in samples]  # f may reuse its buffer
    table = floats(statistics, "what f returns").reshape(len(mu), -1, order="F")
    named: Array = with_names(table.T, entry_names(statistics[0]), None)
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
