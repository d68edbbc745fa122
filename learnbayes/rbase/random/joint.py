"""Draws that are vectors: R's multinomial, and the multivariate normal of MASS."""

from __future__ import annotations

import numpy as np
import scipy

from learnbayes._core.arguments import flag, matrix, number, vector
from learnbayes._core.batching import in_batches
from learnbayes._core.covariance import check_symmetric
from learnbayes._core.domains import NON_NEGATIVE, Domain, check_size
from learnbayes._core.labels import check_same_order, dimnames_of, entry_names_of
from learnbayes._core.named_array import with_names
from learnbayes._core.types import Array, Integers, Matrix, Vector
from learnbayes.compiling.registry import compilable
from learnbayes.compiling.starting import accelerate
from learnbayes.rbase.random.sampling import checked_weights
from learnbayes.rbase.random.single_draws import SingleDraws
from learnbayes.rbase.random.streams import Rng, Stream, as_stream
from learnbayes.rbase.random.variate import how_many

_TRIALS = Domain("between 0 and 2147483647, as in R", 0, 2**31 - 1)


def rmultinom(n: float, size: float, prob: Vector, *, rng: Rng = None) -> Integers:
    """Draw the numbers of trials that fall into each of several categories.

    R: ``rmultinom``.

    Parameters
    ----------
    n : int
        The number of draws.
    size : int
        The number of trials in each. As in R, a fraction is dropped.
    prob : array_like
        A weight for each category. The weights need not sum to 1.
    rng : int, Generator or RStream, optional
        The source of the draws; by default the one that `set_seed` controls.

    Returns
    -------
    ndarray
        A row for each category and, as in R, a column for each draw. The rows have the names of
        `prob`.

    Examples
    --------
    >>> set_seed(1)
    >>> rmultinom(4, 10, [0.2, 0.3, 0.5])
    array([[1, 2, 1, 4],
           [3, 5, 5, 3],
           [6, 3, 4, 3]])
    """
    n, size = how_many(number(n, "n")), int(number(size, "size", _TRIALS))
    weights = checked_weights(vector(prob, "prob", NON_NEGATIVE), needed=1)
    check_size(n * weights.size, "n")
    p, stream = weights / weights.cumsum()[-1], as_stream(rng)
    if not stream.follows_r:
        counts = stream.generator.multinomial(size, p, n)
    else:
        counts = _multinomials_as_in_r(stream, n, size, p)
    named: Integers = with_names(counts.T, entry_names_of(prob), None)
    return named


def _multinomials_as_in_r(stream: Stream, n: int, size: int, p: Array) -> Integers:
    # The probability that is left before each category, in the long doubles that R rounds in.
    long_p = p.astype(np.longdouble)
    left = np.subtract.accumulate(np.append(long_p.cumsum()[-1], long_p[:-1]))
    conditional = np.divide(long_p, np.maximum(left, long_p), where=p > 0, out=0 * long_p)
    conditional[-1] = 1
    counts = np.zeros((n, p.size), np.int64)
    fill = accelerate(fill_multinomials, steps=2 * counts.size)
    with stream.lock:
        for rows in in_batches(n, p.size):
            fill(stream, counts[rows], size, conditional.astype(float))
    return counts


@compilable
def fill_multinomials(stream: SingleDraws, counts: Integers, size: int, conditional: Array) -> None:
    """Each category takes a binomial share of the trials that the earlier ones have left."""
    for i in range(len(counts)):
        left = size
        for j in range(len(conditional)):
            p = float(conditional[j])
            if left > 0 and p > 0:
                count = left if p == 1 else int(stream.next_binomial(float(left), p))
                counts[i, j], left = count, left - count


def mvrnorm(
    n: float = 1,
    mu: Vector | None = None,
    Sigma: Matrix | None = None,
    tol: float = 1e-6,
    empirical: bool = False,
    *,
    rng: Rng = None,
) -> Array:
    """Draw from a multivariate normal distribution, whose covariance may be singular.

    R: ``mvrnorm``, of the package MASS.

    Parameters
    ----------
    n : int
        The number of draws.
    mu : array_like
        The mean.
    Sigma : array_like
        The covariance matrix.
    tol : float
        A negative eigenvalue counts as 0 if it is within this fraction of the largest.
    empirical : bool
        Whether to adjust the sample so that its own mean and covariance are `mu` and `Sigma`.
    rng : int, Generator or RStream, optional
        The source of the draws; by default the one that `set_seed` controls.

    Returns
    -------
    ndarray
        A row for each draw, or a vector if n is 1. The names are those of `mu`, or of `Sigma`.

    See Also
    --------
    rmnorm : Other draws from the same distribution, by the Cholesky factor.

    Examples
    --------
    >>> set_seed(1)
    >>> mvrnorm(2, [0, 10], [[4, 1], [1, 2]]).round(2)
    array([[ 0.81, 11.48],
           [ 0.41,  8.  ]])
    """
    if mu is None or Sigma is None:
        raise TypeError("mvrnorm needs both mu and Sigma, as in mvrnorm(10, mu, Sigma)")
    check_same_order(mu=mu, Sigma=Sigma)
    n, mean = how_many(number(n, "n")), vector(mu, "mu")
    variances, axes = _principal_axes(Sigma, mean.size, number(tol, "tol", NON_NEGATIVE))
    check_size(n * mean.size, "n")
    if flag(empirical, "empirical") and n <= mean.size:
        raise ValueError(f"n must exceed the {mean.size} variable(s) if empirical, but got {n}")

    z = as_stream(rng).normal(n * mean.size).reshape(mean.size, n).T
    if empirical:  # make the columns exactly uncorrelated, with mean 0 and variance 1
        z = z - z.mean(axis=0)
        z = z @ scipy.linalg.svd(z, full_matrices=False)[2].T
        z = z / z.std(axis=0, ddof=1)
    draws = mean + z @ (axes * np.sqrt(variances)).T
    names = entry_names_of(mu) or (dimnames_of(Sigma) or [None])[0]
    return with_names(draws[0] if n == 1 else draws, names)


def _principal_axes(Sigma: Matrix, size: int, tol: float) -> tuple[Array, Array]:
    """The eigenvalues, falling, and their eigenvectors, with the signs that R's have."""
    var = matrix(Sigma, "Sigma")
    if var.shape != (size, size):
        raise ValueError(f"Sigma must be {size}×{size}, to go with mu, but has shape {var.shape}")
    check_symmetric(var, "Sigma")
    values, vectors = scipy.linalg.eigh(var, lower=True, driver="evr")
    if values[0] < -tol * abs(values[-1]):
        raise ValueError(
            "Sigma must be positive semidefinite, as a covariance matrix is, but has the "
            f"eigenvalue {values[0]:.4g}"
        )
    return np.maximum(values[::-1], 0), vectors[:, ::-1]
