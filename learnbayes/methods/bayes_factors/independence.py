"""Bayes factors against independence in a two-way table."""

import math

import numpy as np

from learnbayes._core.arguments import count, matrix, number
from learnbayes._core.domains import NON_NEGATIVE, POSITIVE, check_size
from learnbayes._core.logspace import log_rising, normalise
from learnbayes._core.pacing import paced
from learnbayes._core.results import Result, result
from learnbayes._core.types import Array, Matrix
from learnbayes.rbase.random.streams import Rng, Stream, as_stream


@result
class SimulatedBayesFactor(Result):
    """An estimate `bf` of a Bayes factor, and its numerical standard error `nse`."""

    bf: float
    nse: float


def ctable(y: Matrix, a: Matrix) -> float:
    """Compute the Bayes factor against independence, with a Dirichlet prior on the cells.

    R: ``ctable``.

    Parameters
    ----------
    y : matrix
        The table of counts.
    a : matrix or float
        The Dirichlet's parameter for each cell, or one for all. Under independence the margins
        have the Dirichlet priors that this one implies.

    Returns
    -------
    float

    Examples
    --------
    >>> round(lb.ctable([[11, 9], [68, 23], [3, 5]], np.ones((3, 2))), 4)
    1.6622
    """
    counts, prior = matrix(y, "y", NON_NEGATIVE), matrix(a, "a", POSITIVE)
    if prior.size == 1:
        prior = np.full(counts.shape, prior.item())
    if prior.shape != counts.shape:
        raise ValueError(f"a must have the shape of y, {counts.shape}, but has {prior.shape}")
    log_bf = _log_marginal(prior.ravel(), counts.ravel())
    for axis in (0, 1):
        margin = prior.sum(axis) - (counts.shape[axis] - 1)
        if margin.min() <= 0:
            raise ValueError(
                f"a implies an improper prior under independence: each {('column', 'row')[axis]} "
                f"must sum to more than {counts.shape[axis] - 1}, but the sums are "
                f"{prior.sum(axis)}; use larger values, such as 1"
            )
        log_bf -= _log_marginal(margin, counts.sum(axis))
    with np.errstate(over="ignore"):
        return float(np.exp(log_bf))


def _log_marginal(a: Array, y: Array) -> float:
    """log D(a + y)/D(a), where D is the multivariate beta function."""
    return float(log_rising(a, y).sum() - log_rising(a.sum(), y.sum()))


def bfindep(
    y: Matrix, K: float, m: int, *, rng: Rng = None, progress: bool | None = None
) -> SimulatedBayesFactor:
    """Estimate the Bayes factor for a table that is close to independence, against independence.

    R: ``bfindep``.

    The cell probabilities are Dirichlet with precision `K` about an independent table, whose
    margins are integrated out by importance sampling.

    Parameters
    ----------
    y : matrix
        The table of counts.
    K : float
        The precision: the larger, the closer to independence.
    m : int
        The number of draws.
    rng : seed, Generator or RStream, optional
        The source of randomness; the default stream if left out.
    progress : bool, optional
        Whether to show a progress bar. By default a long run shows one.

    Returns
    -------
    SimulatedBayesFactor
        The estimate ``bf`` and its standard error ``nse``.

    Examples
    --------
    >>> lb.set_seed(1)
    >>> round(lb.bfindep([[11, 9], [68, 23], [3, 5]], 50, 10_000).bf, 1)
    2.0
    """
    counts, precision = matrix(y, "y", NON_NEGATIVE), number(K, "K", POSITIVE)
    draws = count(m, "m", 2)
    check_size(draws * sum(counts.shape), "m")
    row_totals, column_totals = counts.sum(1), counts.sum(0)
    stream = as_stream(rng)
    rows, columns = (_margins(stream, totals, draws) for totals in (row_totals, column_totals))
    log_ratios = -row_totals @ np.log(rows) - column_totals @ np.log(columns)
    log_ratios -= log_rising(precision, counts.sum())
    for part in paced(draws, counts.size, progress):
        cells = precision * rows[:, np.newaxis, part] * columns[:, part]
        log_ratios[part] += log_rising(cells, counts[..., np.newaxis]).sum(axis=(0, 1))
    shares, log_total = normalise(log_ratios, f"K is too small to compute with: {precision:g}")
    with np.errstate(over="ignore", divide="ignore"):
        bf, sd = np.exp(log_total + np.log([1 / draws, shares.std(ddof=1)])).tolist()
    return SimulatedBayesFactor(bf, sd / math.sqrt(draws))


def _margins(stream: Stream, totals: Array, m: int) -> Array:
    """Draws, one a column, of a margin's probabilities given its totals."""
    gammas = stream.gamma(m * len(totals), totals + 1).reshape(m, -1).T.copy()
    gammas /= gammas.sum(axis=0)
    return gammas
