"""Densities and draws of the multivariate normal and t, under R's names."""

from __future__ import annotations

import math

import numpy as np

from learnbayes._core.arguments import count, flag, floats, matrix
from learnbayes._core.domains import EXTENDED, check_size
from learnbayes._core.labels import axis_labels, check_same_order
from learnbayes._core.named_array import with_names
from learnbayes._core.types import Array, Matrix, Numbers, Vector
from learnbayes.methods.multivariate.multivariate_t import draws, log_densities, read_t
from learnbayes.rbase.random.streams import Rng, as_stream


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
    named: Array = with_names(draws(t, as_stream(rng), n), *axis_labels(S)[1:])
    return named
