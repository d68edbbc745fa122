"""The multivariate t, and the normal, which is a t with infinite degrees of freedom."""

from __future__ import annotations

import math
from typing import TypeAlias

import numpy as np

from learnbayes._core.arguments import count, flag, floats, matrix, number, vector
from learnbayes._core.covariance import cholesky
from learnbayes._core.design import invert_lower
from learnbayes._core.domains import EXTENDED, POSITIVE_OR_INFINITE, check_same_length, check_size
from learnbayes._core.labels import check_same_order, dimnames_of
from learnbayes._core.logspace import log_rising
from learnbayes._core.maths import LOG_2PI, log, log1p, sqrt
from learnbayes._core.named_array import with_names
from learnbayes._core.recycling import recycled
from learnbayes._core.types import Array, Matrix, Numbers, Vector
from learnbayes.rbase.random.streams import Rng, Stream, as_stream

#: The mean, the Cholesky factor L of the scale matrix, and df. A draw is mean + Lz/√(χ²/df), where
#: z is standard normal.
MultivariateT: TypeAlias = tuple[Array, Array, float]


def read_t(mean: Vector, scale: Matrix | None, df: float, names: tuple[str, str]) -> MultivariateT:
    """A user's arguments, checked. `names` are those of the mean and of the scale matrix."""
    if scale is None:
        raise TypeError(f"{names[1]} is missing; give a covariance matrix or a variance")
    check_same_order(**{names[0]: mean, names[1]: scale})
    centre, L = vector(mean, names[0]), cholesky(scale, names[1])
    if len(centre) != 1:
        check_same_length(**{names[0]: len(centre), names[1]: len(L)})
    return recycled(centre, len(L)), L, number(df, "df", POSITIVE_OR_INFINITE)


def log_densities(distribution: MultivariateT, points: Array) -> Array:
    """The log density at each row."""
    mean, L, df = distribution
    d = len(mean)
    z = invert_lower(L) @ (points - mean).T  # L⁻¹(x − mean)
    # The squared Mahalanobis distance. A NaN from inf − inf is far away too.
    distance: Array = (z * z).sum(axis=0)
    distance[np.isnan(distance)] = math.inf
    constant = -d / 2 * LOG_2PI - float(log(np.diag(L)).sum())
    if df == math.inf:
        return constant - distance / 2
    # log_rising(a, k) is log(Γ(a + k)/Γ(a)).
    constant += log_rising(df / 2, d / 2) - d / 2 * log(df / 2)
    return constant - (df + d) / 2 * log1p(distance / df)


def draws(distribution: MultivariateT, stream: Stream, n: int) -> Array:
    """`n` draws, one a row."""
    mean, L, df = distribution
    precisions = np.ones(n) if df == math.inf else stream.gamma(n, df / 2) / (df / 2)  # χ²/df
    z = stream.normal(n * len(mean)).reshape(len(mean), n)
    points: Array = mean + (L @ z / sqrt(precisions)).T
    return points.copy()  # in C's order


def dmnorm(x: Matrix, mean: Vector = 0, varcov: Matrix | None = None, log: bool = False) -> Numbers:
    """Compute the multivariate normal density.

    R: ``dmnorm``.

    Parameters
    ----------
    x : array_like
        One point, or a matrix with a point in each row.
    mean : float or array_like
        The mean vector.
    varcov : matrix or float
        The covariance matrix; a single number is a variance in one dimension.
    log : bool
        Whether to give the log density.

    Returns
    -------
    float or ndarray
        The density at each point.

    Examples
    --------
    >>> round(dmnorm([1, 2], [0, 0], [[1, 0.5], [0.5, 2]]), 5)
    0.03837
    """
    return _density(x, mean, varcov, "varcov", math.inf, log)


def dmt(
    x: Matrix, mean: Vector = 0, S: Matrix | None = None, df: float = math.inf, log: bool = False
) -> Numbers:
    """Compute the multivariate t density.

    R: ``dmt``.

    Parameters
    ----------
    x : array_like
        One point, or a matrix with a point in each row.
    mean : float or array_like
        The location vector.
    S : matrix or float
        The scale matrix; a single number is a squared scale in one dimension.
    df : float
        The degrees of freedom.
    log : bool
        Whether to give the log density.

    Returns
    -------
    float or ndarray
        The density at each point.

    Examples
    --------
    >>> import numpy as np
    >>> dmt([[0, 0], [1, 2]], [0, 0], np.eye(2), 4).round(5)
    array([0.15915, 0.01397])
    """
    return _density(x, mean, S, "S", df, log)


def rmnorm(n: int = 1, mean: Vector = 0, varcov: Matrix | None = None, *, rng: Rng = None) -> Array:
    """Draw from the multivariate normal distribution.

    R: ``rmnorm``.

    Parameters
    ----------
    n : int
        The number of draws.
    mean : float or array_like
        The mean vector.
    varcov : matrix or float
        The covariance matrix; a single number is a variance in one dimension.
    rng : seed, Generator or RStream, optional
        The source of randomness; the default stream if left out.

    Returns
    -------
    ndarray
        A matrix with a draw in each row.

    Examples
    --------
    >>> import numpy as np
    >>> set_seed(1)
    >>> rmnorm(1, [0, 10], np.eye(2)).round(3)
    array([[-0.626, 10.184]])
    """
    return _sample(n, mean, varcov, "varcov", math.inf, rng)


def rmt(
    n: int = 1, mean: Vector = 0, S: Matrix | None = None, df: float = math.inf, *, rng: Rng = None
) -> Array:
    """Draw from the multivariate t distribution.

    R: ``rmt``.

    Parameters
    ----------
    n : int
        The number of draws.
    mean : float or array_like
        The location vector.
    S : matrix or float
        The scale matrix; a single number is a squared scale in one dimension.
    df : float
        The degrees of freedom.
    rng : seed, Generator or RStream, optional
        The source of randomness; the default stream if left out.

    Returns
    -------
    ndarray
        A matrix with a draw in each row.

    Examples
    --------
    >>> import numpy as np
    >>> rmt(100, [0, 10], np.eye(2), 4).shape
    (100, 2)
    """
    return _sample(n, mean, S, "S", df, rng)


@np.errstate(all="ignore")
def _density(x: Matrix, mean: Vector, S: Matrix | None, name: str, df: float, log: bool) -> Numbers:
    """`dmt`, with `name` for S in messages. A single point may be written as a row or a column."""
    check_same_order(x=x, mean=mean, **{name: S})
    t, points = read_t(mean, S, df, ("mean", name)), floats(x, "x")
    d = len(t[0])
    if points.shape in ((d, 1), (1, points.size)):
        points = points.ravel()
    logs = log_densities(t, matrix(points, "x", EXTENDED, columns=d))
    values = logs if flag(log, "log") else np.exp(logs)
    return values.item() if values.size == 1 else values


@np.errstate(all="ignore")
def _sample(n: int, mean: Vector, S: Matrix | None, name: str, df: float, rng: Rng) -> Array:
    """`rmt`, with `name` for S in messages. As in R, the draws have the names of S's columns."""
    t, n = read_t(mean, S, df, ("mean", name)), count(n, "n", 0)
    check_size(n * len(t[0]), "n")
    return with_names(draws(t, as_stream(rng), n), *dimnames_of(S)[1:])
