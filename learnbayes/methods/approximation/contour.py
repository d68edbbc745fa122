"""The contour plot of a posterior."""

from __future__ import annotations

from typing import TYPE_CHECKING, Unpack

from learnbayes._core.types import Function, Vector
from learnbayes.methods.approximation.surface import on_grid
from learnbayes.methods.sampling.target import NO_DATA
from learnbayes.rbase.graphics.options import Style
from learnbayes.rbase.graphics.surfaces import contours

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# The logs of 0.1%, 1% and 10% of the highest density.
_LEVELS = (-6.9, -4.6, -2.3)


def mycontour(
    logf: Function,
    limits: Vector,
    data: object = NO_DATA,
    *,
    labels: object = None,
    drawlabels: bool = True,
    **style: Unpack[Style],
) -> Axes:
    """Draw the contours at 10%, 1% and 0.1% of the highest density of two parameters.

    R: ``mycontour``.

    Parameters
    ----------
    logf : callable
        The log density, ``logf(theta, data)``. NaN and −inf mean zero density.
    limits : array_like
        The ends of the 50×50 grid: (xlo, xhi, ylo, yhi).
    data : optional
        The second argument of `logf`.
    labels : array-like, optional
        What to write on the three contours, from the outermost in. By default, their log densities.
    drawlabels : bool
        Whether to label the contours.
    **style
        ``ax``, and R's ``main``, ``xlab``, ``col``, ``add`` and so on.

    Returns
    -------
    matplotlib.axes.Axes

    Examples
    --------
    >>> deaths = data("cancermortality")
    >>> ax = mycontour(betabinexch, [-8, -4.5, 3, 16.5], deaths, xlab="logit η")
    >>> mode = ax.plot(-6.82, 7.58, "o")
    """
    defaults: Style = {"xlab": "Parameter 1", "ylab": "Parameter 2", "lwd": 2}
    x, y, z = on_grid(logf, limits, data)
    return contours(x, y, z, _LEVELS, 0.8 if drawlabels else 0, labels, **(defaults | style))
