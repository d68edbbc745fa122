"""Draws from the conjugate prior of a normal variance."""

from __future__ import annotations

import numpy as np

from learnbayes._core.domains import POSITIVE
from learnbayes._core.types import Numbers, Vector
from learnbayes.rbase.random.single_draws import SingleDraws
from learnbayes.rbase.random.streams import Rng
from learnbayes.rbase.random.variate import r_function, variate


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
