"""Draws from the conjugate prior of a normal variance."""

import numpy as np

from learnbayes._core.domains import POSITIVE
from learnbayes._core.types import Numbers, Vector
from learnbayes.rbase.random.recycling import how_many, parameter
from learnbayes.rbase.random.streams import Rng, as_stream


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
    with np.errstate(divide="ignore", over="ignore"):  # a tiny shape has draws beyond 1e308
        draws = scale / as_stream(rng).gamma(n, shape)
    return draws.item() if n == 1 else draws
