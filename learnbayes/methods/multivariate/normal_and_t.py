"""Densities and draws of the multivariate normal and t, under R's names."""

from __future__ import annotations

import math

import numpy as np

from learnbayes._core.arguments import count, flag, floats, matrix
from learnbayes._core.domains import EXTENDED
from learnbayes._core.labels import axis_labels, check_same_order
from learnbayes._core.named_array import with_names
from learnbayes._core.types import Array, Matrix, Numbers, Vector
from learnbayes.methods.multivariate.multivariate_t import MultivariateT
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
    check_same_order(x=x, mean=mean, varcov=varcov)
    return _density(MultivariateT.checked(mean, varcov, math.inf, ("mean", "varcov")), x, log)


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
    check_same_order(x=x, mean=mean, S=S)
    return _density(MultivariateT.checked(mean, S, df, ("mean", "S")), x, log)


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
    normal = MultivariateT.checked(mean, varcov, math.inf, ("mean", "varcov"))
    return _named_by(varcov, normal.draw(as_stream(rng), count(n, "n", 0)))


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
    t = MultivariateT.checked(mean, S, df, ("mean", "S"))
    return _named_by(S, t.draw(as_stream(rng), count(n, "n", 0)))


def _named_by(scale: object, draws: Array) -> Array:
    """As in R, the draws have the names of the columns of the scale matrix."""
    named: Array = with_names(draws, *axis_labels(scale)[1:])
    return named


def _density(distribution: MultivariateT, x: Matrix, log: bool) -> Numbers:
    """The density at each row of x. A single point may be written as a row or a column."""
    d, points = len(distribution.mean), floats(x, "x")
    if points.shape in ((d, 1), (1, points.size)):
        points = points.ravel()
    values = distribution.log_density(matrix(points, "x", EXTENDED, columns=d))
    if not flag(log, "log"):
        with np.errstate(over="ignore"):
            values = np.exp(values)
    return values.item() if values.size == 1 else values
