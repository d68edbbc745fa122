"""Draws from the two conjugate priors that base R lacks."""

import numpy as np

from learnbayes._core.arguments import number
from learnbayes._core.domains import NON_NEGATIVE, POSITIVE, check_size
from learnbayes._core.types import Array, Numbers, Vector
from learnbayes.rbase.random.recycling import by_columns, how_many, parameter, stretched
from learnbayes.rbase.random.streams import Rng, as_stream


def rdirichlet(n: int, par: Vector, *, rng: Rng = None) -> Array:
    """Draw from a Dirichlet distribution.

    R: ``rdirichlet``.

    Parameters
    ----------
    n : int
        The number of draws.
    par : array_like
        The k parameters. A component whose parameter is 0 is always 0.
    rng : int, Generator or RStream, optional
        The source of the draws; by default the one that `set_seed` controls.

    Returns
    -------
    ndarray
        An n×k matrix whose rows sum to 1, however small the parameters.

    Examples
    --------
    >>> lb.set_seed(1)
    >>> lb.rdirichlet(2, [2, 5, 3]).round(4)
    array([[0.0548, 0.5013, 0.4439],
           [0.279 , 0.4237, 0.2972]])
    """
    n, shapes = how_many(number(n, "n")), by_columns(par, "par", NON_NEGATIVE)
    check_size(n * shapes.size, "n")
    stream, positive = as_stream(rng), shapes > 0
    # Each component's n gammas are drawn together, as in R.
    if shapes.min() >= 0.1 and shapes.max() < 1e200:
        gammas = stream.gamma(n * shapes.size, shapes.repeat(n)).reshape(shapes.size, n)
    elif positive.any():  # in logs, because a whole row of gammas may underflow
        each = np.maximum(shapes[positive], 1e-300).repeat(n)
        logs = np.full((shapes.size, n), -np.inf)
        logs[positive] = stream.log_gamma(each.size, each).reshape(positive.sum(), n)
        gammas = np.exp(logs - logs.max(axis=0))
    else:
        raise ValueError("par is all zeros; at least one parameter must be positive")
    gammas /= gammas.sum(axis=0)
    return np.ascontiguousarray(gammas.T)


def rigamma(n: Vector, a: Vector, b: Vector, *, rng: Rng = None) -> Numbers:
    """Draw from an inverse gamma distribution.

    R: ``rigamma``.

    Parameters
    ----------
    n : int
        The number of draws. Vector parameters are recycled to this length.
    a, b : float or array_like
        The shape and the scale: the density is proportional to x^(−a−1)·exp(−b/x).
    rng : int, Generator or RStream, optional
        The source of the draws; by default the one that `set_seed` controls.

    Returns
    -------
    ndarray or float
        The n draws, or a float if n is 1.

    Examples
    --------
    >>> lb.set_seed(1)
    >>> lb.rigamma(3, 5, 2).round(4)
    array([0.6118, 0.2576, 0.263 ])
    """
    n = how_many(n)
    shape, scale = parameter(a, "a", n, POSITIVE), parameter(b, "b", n, POSITIVE)
    gammas = as_stream(rng).gamma(n, shape)
    with np.errstate(divide="ignore", over="ignore"):  # a tiny shape has draws beyond 1e308
        return stretched(np.divide(scale, gammas, out=gammas), 1.0)
