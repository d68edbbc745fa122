"""Priors that are given as a histogram or a table."""

from __future__ import annotations

import numpy as np

from learnbayes._core.arguments import numbers, vector
from learnbayes._core.domains import EXTENDED, check_size
from learnbayes._core.named_array import NamedArray
from learnbayes._core.types import Array, Numbers, Vector
from learnbayes.methods.priors.labels import weights_of, with_names_of_arguments


def histprior(p: Vector, midpts: Vector, prob: Vector) -> Numbers:
    """Evaluate a prior that is a histogram with equally wide bins.

    R: ``histprior``.

    Parameters
    ----------
    p : float or array_like
        Where to evaluate the prior.
    midpts : array_like
        The midpoints of the bins. A bin holds its left edge; the last holds both.
    prob : array_like
        The height of each bin.

    Returns
    -------
    float or ndarray
        The height of the bin that holds each `p`, or 0 outside all bins.

    Examples
    --------
    >>> histprior([0.1, 0.2, 0.65, 0.9], [0.3, 0.5, 0.7], [0.2, 0.5, 0.3])
    array([0. , 0.2, 0.3, 0. ])
    """
    points, middles = numbers(p, "p", EXTENDED), vector(midpts, "midpts")
    heights = weights_of(middles, prob, "midpts", "prob")[middles.argsort()]
    bins = _edges(np.sort(middles)).searchsorted(points, side="right")
    found = np.concatenate(([0], heights, [0]))[bins]  # 0 below the first edge and above the last
    return with_names_of_arguments(found, p)


def _edges(middles: Array) -> Array:
    """The left edge of each bin, and then the right edge of the last."""
    gaps = np.diff(middles)
    # Midpoints that were typed to a few decimals are only roughly equidistant.
    if not gaps.size or gaps.min() <= 0.9 * gaps.max():
        raise ValueError(f"midpts must be two or more equally spaced values, but are {middles}")
    # 0.35 - 0.05 is not quite 0.3, so forgive rounding in the edges.
    reach = gaps[0] / 2 + 1e-9 * gaps[0] + 1e-15 * abs(middles).max()
    return np.append(middles - reach, middles[-1] + reach)


def prior_two_parameters(parameter1: Vector, parameter2: Vector) -> NamedArray:
    """Make a uniform prior on a grid of two parameters.

    R: ``prior.two.parameters``.

    Parameters
    ----------
    parameter1, parameter2 : array_like
        The values that label the rows, and the columns.

    Returns
    -------
    NamedArray
        Equal probabilities that sum to 1.

    Examples
    --------
    >>> prior_two_parameters([0.1, 0.2], [1, 2])
           1    2
    0.1 0.25 0.25
    0.2 0.25 0.25
    """
    rows, columns = vector(parameter1, "parameter1"), vector(parameter2, "parameter2")
    cells = len(rows) * len(columns)
    check_size(cells, "the grid of parameter1 by parameter2")
    return NamedArray(np.full((len(rows), len(columns)), 1 / cells), rows, columns)
