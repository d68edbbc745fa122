"""Draws from the conjugate priors of multinomial probabilities and of a normal variance."""

from __future__ import annotations

import numpy as np

from learnbayes._core.arguments import number, vector
from learnbayes._core.domains import MOST_NUMBERS, NON_NEGATIVE, POSITIVE, check_size
from learnbayes._core.named_array import with_names
from learnbayes._core.types import Array, Numbers, Vector
from learnbayes.compiling.overloading import floats, names_from, overload_of, require
from learnbayes.rbase.random.single_draws import SingleDraws
from learnbayes.rbase.random.streams import Rng, Stream, as_stream
from learnbayes.rbase.random.variate import how_many, r_function, variate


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
    >>> set_seed(1)
    >>> rdirichlet(2, [2, 5, 3]).round(4)
    array([[0.0548, 0.5013, 0.4439],
           [0.279 , 0.4237, 0.2972]])
    """
    n, shapes, stream = how_many(number(n, "n")), vector(par, "par", NON_NEGATIVE), as_stream(rng)
    check_size(n * shapes.size, "n")
    if not shapes.any():
        raise ValueError("par is all zeros; at least one parameter must be positive")
    draws, positive = np.zeros((n, shapes.size)), shapes > 0
    draws[:, positive] = dirichlet_columns(stream, n, np.maximum(shapes[positive], 1e-300)).T
    return with_names(draws)


def dirichlet_columns(stream: Stream, n: int, shapes: Array) -> Array:
    """Independent gammas over their total: in logs, as all the gammas of a draw may underflow."""
    repeated = shapes.repeat(n)  # a component at a time, as in R
    logs = stream.log_gamma(repeated.size, repeated).reshape(shapes.size, n)
    gammas = np.exp(logs - logs.max(axis=0))
    proportions: Array = gammas / gammas.sum(axis=0)
    return proportions


@overload_of(rdirichlet)
def _in_compiled_code(n: int, par: Vector, *, rng: Rng = None) -> Array:
    shapes = floats(par)
    require(np.ndim(shapes) == 1 and 0 < n * len(shapes) <= MOST_NUMBERS and n >= 1)
    require(shapes.min() > 1e-300 and shapes.max() < np.inf)
    return names_from(dirichlet_columns(as_stream(rng), int(n), shapes).T.copy(), None)


@variate(a=POSITIVE, b=POSITIVE)
def _inverse_gamma(stream: SingleDraws, shape: float, scale: float) -> float:
    """The scale over a standard gamma, which a tiny shape can make 0."""
    draw: float = np.divide(scale, stream.next_gamma(shape))
    return draw


@r_function(_inverse_gamma)
@np.errstate(divide="ignore", over="ignore")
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
    >>> set_seed(1)
    >>> rigamma(3, 5, 2).round(4)
    array([0.6118, 0.2576, 0.263 ])
    """
    return _inverse_gamma.draw(n, rng, a, b)
