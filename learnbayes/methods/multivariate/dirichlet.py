"""Draws from the conjugate prior of multinomial probabilities."""

import numpy as np

from learnbayes._core.arguments import number, vector
from learnbayes._core.domains import NON_NEGATIVE, check_size
from learnbayes._core.types import Array, Vector
from learnbayes.rbase.random.recycling import how_many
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
    n, shapes, stream = how_many(number(n, "n")), vector(par, "par", NON_NEGATIVE), as_stream(rng)
    check_size(n * shapes.size, "n")
    if not shapes.any():
        raise ValueError("par is all zeros; at least one parameter must be positive")
    # A draw is independent gammas over their total: in logs, as a whole row of them may underflow.
    logs, positive = np.full((shapes.size, n), -np.inf), shapes > 0
    each = np.maximum(shapes[positive], 1e-300).repeat(n)  # a component at a time, as in R
    logs[positive] = stream.log_gamma(each.size, each).reshape(positive.sum(), n)
    gammas = np.exp(logs - logs.max(axis=0))
    return np.ascontiguousarray((gammas / gammas.sum(axis=0)).T)
