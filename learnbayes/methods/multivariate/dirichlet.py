"""Draws from the conjugate prior of multinomial probabilities."""

import numpy as np

from learnbayes._core.arguments import number, vector
from learnbayes._core.domains import NON_NEGATIVE, check_size
from learnbayes._core.named_array import with_names
from learnbayes._core.types import Array, Vector
from learnbayes.compiling.registry import compilable, compiled_as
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
    >>> lb.set_seed(1)
    >>> lb.rdirichlet(2, [2, 5, 3]).round(4)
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


@compilable
def dirichlet_columns(stream: Stream, n: int, shapes: Array) -> Array:
    """Independent gammas over their total: in logs, as all the gammas of a draw may underflow."""
    repeated = shapes.repeat(n)  # a component at a time, as in R
    logs = stream.log_gamma(repeated.size, repeated).reshape(shapes.size, n)
    gammas = np.exp(logs - _column_maxima(logs))
    proportions: Array = gammas / gammas.sum(axis=0)
    return proportions


@compiled_as(lambda x: np.array([column.max() for column in x.T]))
def _column_maxima(x: Array) -> Array:
    return np.asarray(x.max(axis=0))
