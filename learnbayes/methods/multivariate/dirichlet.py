"""Draws from the conjugate prior of multinomial probabilities."""

from __future__ import annotations

import numpy as np

from learnbayes._core.arguments import number, vector
from learnbayes._core.domains import MOST_NUMBERS, NON_NEGATIVE, check_size
from learnbayes._core.named_array import with_names
from learnbayes._core.types import Array, Vector
from learnbayes.compiling.overloading import floats, names_from, overload_of, require
from learnbayes.rbase.random.parameters import how_many
from learnbayes.rbase.random.streams import Rng, Stream, as_stream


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
    named: Array = with_names(draws)
    return named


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
