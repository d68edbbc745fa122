"""Plot a sample's quantiles against those of the normal distribution."""

from __future__ import annotations

from typing import Any, Unpack

import numpy as np

from learnbayes._core.arguments import flag, flat, vector
from learnbayes._core.domains import OPEN_UNIT
from learnbayes._core.results import Result, result
from learnbayes._core.types import Array, Axes, Vector
from learnbayes.rbase.distributions.normal import qnorm
from learnbayes.rbase.graphics.fit_plots import ppoints
from learnbayes.rbase.graphics.lines import xy
from learnbayes.rbase.graphics.options import Style
from learnbayes.rbase.graphics.shapes import abline
from learnbayes.rbase.summaries.spread import quantile
from learnbayes.rbase.vectors.selecting import rank


@result
class QuantilePairs(Result):
    """The normal quantile `x` for each value `y` of a sample."""

    x: Array
    y: Array


def qqnorm(y: Vector, *, plot_it: bool = True, **style: Unpack[Style]) -> Any:
    """Draw each value of a sample against the normal quantile of its rank.

    R: ``qqnorm``.

    Parameters
    ----------
    y : array-like
        The sample. Missing values are left out.
    plot_it : bool
        If False, draw nothing and return the points.
    **style
        The options of every plot.

    Returns
    -------
    matplotlib.axes.Axes or QuantilePairs

    Examples
    --------
    >>> qqnorm([5, 1, 2], plot_it=False).x.round(3)
    array([ 0.869, -0.869,  0.   ])
    """
    values = flat(y, "y").copy()
    if not np.isfinite(values).any():
        raise ValueError("y has no finite values; give at least one")
    n = np.count_nonzero(~np.isnan(values))
    scores = qnorm(ppoints(rank(values, "keep", "first"), int(n)))
    if not flag(plot_it, "plot_it"):
        return QuantilePairs(np.asarray(scores), values)
    labels = Style(main="Normal Q-Q Plot", xlab="Theoretical Quantiles", ylab="Sample Quantiles")
    return xy(np.asarray(scores), values, "p", **(labels | style))


def qqline(y: Vector, *, probs: Vector = (0.25, 0.75), **style: Unpack[Style]) -> Axes:
    """Add to `qqnorm` the line through two quantiles, by default the quartiles.

    R: ``qqline``.

    Examples
    --------
    >>> heights = data("studentdata")["Height"]
    >>> ax = qqnorm(heights)
    >>> qqline(heights, col="red") is ax
    True
    """
    p = vector(probs, "probs", OPEN_UNIT, size=2)
    if p[0] == p[1]:
        raise ValueError(f"probs must be two different numbers, but both are {p[0]:g}")
    across, up = qnorm(p), np.asarray(quantile(y, p, na_rm=True, names=False))
    slope = (up[1] - up[0]) / (across[1] - across[0])
    return abline(up[0] - slope * across[0], slope, **style)
