"""Bayes factors against independence in a two-way table."""

from __future__ import annotations

import math

import numpy as np

from learnbayes._core.arguments import count, matrix, number
from learnbayes._core.batching import in_batches
from learnbayes._core.domains import POSITIVE, check_representable, check_size
from learnbayes._core.logspace import log_rising, normalise
from learnbayes._core.maths import gammaln
from learnbayes._core.results import Result, result
from learnbayes._core.types import Array, Matrix
from learnbayes.methods.priors.labels import check_same_axes
from learnbayes.methods.priors.pairs import COUNT
from learnbayes.rbase.distributions.saddlepoint import log_poisson
from learnbayes.rbase.random.streams import Rng, Stream, as_stream


@result
class SimulatedBayesFactor(Result):
    """An estimate `bf` of a Bayes factor, and its numerical standard error `nse`."""

    bf: float
    nse: float


@np.errstate(all="ignore")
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
    >>> import numpy as np
    >>> round(ctable([[11, 9], [68, 23], [3, 5]], np.ones((3, 2))), 4)
    1.6622
    """
    counts = matrix(y, "y", COUNT)
    prior, row_prior, column_prior = _priors(a, counts.shape)
    check_same_axes(y=y, a=a)
    rows, columns = counts.sum(axis=1), counts.sum(axis=0)
    # Under dependence the cells are Dirichlet-multinomial. Under independence each margin is, and
    # the table has its hypergeometric probability given the margins.
    log_dependent = _log_dirichlet_multinomial(counts.ravel(), prior.ravel())
    log_independent = (
        _log_dirichlet_multinomial(rows, row_prior)
        + _log_dirichlet_multinomial(columns, column_prior)
        + _log_given_margins(counts, rows, columns)
    )
    check_representable("use less extreme values in a", log_dependent, log_independent)
    return float(np.exp(log_dependent - log_independent))


def _priors(a: Matrix, shape: tuple[int, ...]) -> tuple[Array, Array, Array]:
    """The Dirichlet parameters of the cells, and those that they imply for the two margins."""
    cells = matrix(a, "a", POSITIVE)
    if cells.size == 1:
        cells = np.full(shape, cells.item())
    if cells.shape != shape:
        raise ValueError(f"a must have the shape of y, {shape}, but has {cells.shape}")
    for axis, line in enumerate(("column", "row")):
        if cells.sum(axis).min() <= shape[axis] - 1:
            raise ValueError(
                f"a implies an improper prior under independence: each {line} must sum to more "
                f"than {shape[axis] - 1}, but the sums are {cells.sum(axis)}; use larger values, "
                "such as 1"
            )
    return cells, cells.sum(axis=1) - (shape[1] - 1), cells.sum(axis=0) - (shape[0] - 1)


def _log_given_margins(counts: Array, rows: Array, columns: Array) -> Array:
    """The log probability of an independent table given its margins, as in Fisher's exact test.

    It is P(table)/(P(rows) P(columns)), whatever the probabilities p of the rows and q of the
    columns. With p and q near the observed shares, these three are not tiny and keep their digits.
    """
    p, q = (rows + 1) / (rows + 1).sum(), (columns + 1) / (columns + 1).sum()
    log_table = _log_multinomial(counts.ravel(), np.outer(p, q).ravel())
    return log_table - _log_multinomial(rows, p) - _log_multinomial(columns, q)


@np.errstate(all="ignore")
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
    >>> set_seed(1)
    >>> round(bfindep([[11, 9], [68, 23], [3, 5]], 50, 10_000).bf, 1)
    2.0
    """
    counts, precision, draws = matrix(y, "y", COUNT), number(K, "K", POSITIVE), count(m, "m", 2)
    check_size(draws * sum(counts.shape), "m")
    stream = as_stream(rng)
    rows = _margins(stream, counts.sum(axis=1), draws)
    columns = _margins(stream, counts.sum(axis=0), draws)

    # Each draw of the margins gives an independent table of probabilities, η. The Bayes factor is
    # the mean of P(y | cells are Dirichlet(Kη)) / P(y | cells are η) over the draws.
    cells, log_ratios = counts.reshape(-1, 1), np.empty(draws)
    for batch in in_batches(draws, counts.size, progress):
        eta = (rows[:, np.newaxis, batch] * columns[:, batch]).reshape(counts.size, -1)
        log_near = _log_dirichlet_multinomial(cells, precision * eta)
        log_ratios[batch] = log_near - _log_multinomial(cells, eta)

    # The ratios may be too large for a float, so their mean and sd come from their shares of 1.
    shares, log_total = normalise(log_ratios, f"K is too small to compute with: {precision:g}")
    bf, sd = np.exp(log_total + np.log([1 / draws, shares.std(ddof=1)])).tolist()
    return SimulatedBayesFactor(bf, sd / math.sqrt(draws))


def _margins(stream: Stream, totals: Array, m: int) -> Array:
    """Draws, a column each, of a margin's probabilities given its totals: Dirichlet(totals + 1)."""
    gammas = stream.gamma(m * len(totals), totals + 1).reshape(m, -1).T.copy()
    gammas /= gammas.sum(axis=0)
    return gammas


def _log_multinomial(y: Array, p: Array) -> Array:
    """log n!/Πy! × Πpʸ, as the chance of Poisson counts with means np, given their total n.

    Here and below, the categories run down the first axis.
    """
    n = y.sum(axis=0)
    return np.asarray(np.sum(log_poisson(y, n * p), axis=0) - log_poisson(n, n))


def _log_dirichlet_multinomial(y: Array, a: Array) -> Array:
    """The same if p is Dirichlet(a): log n!/Πy! × D(a + y)/D(a), where D(a) = ΠΓ(a)/Γ(Σa)."""
    n = y.sum()
    if n <= 100_000:
        log_ratio = log_rising(a, y).sum(axis=0) - log_rising(a.sum(axis=0), n)
        return np.asarray(gammaln(n + 1) - gammaln(y + 1).sum() + log_ratio)
    # Larger log gammas would lose digits. By Bayes' rule the answer is likelihood × prior /
    # posterior at any p. At the posterior mean, none of the three is huge or tiny.
    p = (a + y) / (a + y).sum(axis=0)
    return _log_multinomial(y, p) + (_log_dirichlet(p, a) - _log_dirichlet(p, a + y))


def _log_dirichlet(p: Array, a: Array) -> Array:
    """log Πpᵃ/D(a): the density, but for a factor Πp that prior and posterior share."""
    return np.asarray(_log_multinomial(a, p) + np.log(a).sum(axis=0) - np.log(a.sum(axis=0)))
