"""A log density of two parameters on a grid: draws from it, and its contour plot."""

from __future__ import annotations

from typing import Unpack

import numpy as np

from learnbayes._core.arguments import count, several
from learnbayes._core.domains import FINITE, check_size
from learnbayes._core.logspace import normalise
from learnbayes._core.results import result
from learnbayes._core.types import Array, Axes, Function, Vector
from learnbayes.diagnostics.draws import Draws
from learnbayes.methods.sampling.target import NO_DATA, as_target
from learnbayes.rbase.graphics.options import Style
from learnbayes.rbase.graphics.surfaces import draw_contours
from learnbayes.rbase.random.streams import Rng, as_stream

_SIDE = 50
_NO_MASS = "logf has zero density everywhere within limits; move them to where the density is"


@result
class Points(Draws):
    """Draws of two parameters, `x` and `y`."""

    x: Array
    y: Array


@np.errstate(all="ignore")
def on_grid(
    logf: Function, limits: Vector, data: object, /, **kwargs: object
) -> tuple[Array, Array, Array]:
    """The grid's x and y, and z[i, j], the log density at (x[i], y[j]) less the highest."""
    xlo, xhi, ylo, yhi = several(limits, "limits", xlo=FINITE, xhi=FINITE, ylo=FINITE, yhi=FINITE)
    if xlo >= xhi or ylo >= yhi:
        raise ValueError(
            f"limits must be (xlo, xhi, ylo, yhi) with each low end first, but are "
            f"{xlo:g}, {xhi:g}, {ylo:g}, {yhi:g}"
        )
    x, y = np.linspace(xlo, xhi, _SIDE), np.linspace(ylo, yhi, _SIDE)
    points = np.column_stack((np.tile(x, _SIDE), y.repeat(_SIDE)))
    values = as_target(logf, "logf", points[0], [data], kwargs).at_each(points, None)
    if values.max() == -np.inf:
        raise ValueError(_NO_MASS)
    return x, y, (values - values.max()).reshape(_SIDE, _SIDE).T


def simcontour(
    logf: Function,
    limits: Vector,
    data: object = NO_DATA,
    m: int | None = None,
    *,
    rng: Rng = None,
    **kwargs: object,
) -> Points:
    """Draw from a density of two parameters, by way of a 50×50 grid.

    R: ``simcontour``.

    Parameters
    ----------
    logf : callable
        The log density, ``logf(theta, data)``. NaN and −inf mean zero density.
    limits : array_like
        The grid's ends: (xlo, xhi, ylo, yhi).
    data : optional
        The second argument of `logf`.
    m : int
        The number of draws.
    rng : seed, Generator or RStream, optional
        The source of randomness; the default stream if left out.
    **kwargs
        More arguments for `logf`.

    Returns
    -------
    Points
        The draws ``x`` and ``y``, each spread evenly over a cell of the grid.

    Examples
    --------
    >>> draws = simcontour(betabinexch, [-8, -4.5, 3, 16.5], data("cancermortality"), 5000)
    >>> round(draws.x.mean()), round(draws.y.mean())
    (-7, 8)
    """
    size, stream = count(m, "m"), as_stream(rng)
    check_size(2 * size, "m")
    x, y, z = on_grid(logf, limits, data, **kwargs)
    # Choose points of the grid in proportion to their density, and move each within its cell.
    probabilities, _ = normalise(z.ravel("F"), _NO_MASS)
    j, i = np.divmod(stream.index(z.size, size, True, probabilities), _SIDE)
    return Points(
        x[i] + (stream.uniform(size) - 0.5) * (x[1] - x[0]),
        y[j] + (stream.uniform(size) - 0.5) * (y[1] - y[0]),
    )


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
    return draw_contours(x, y, z, _LEVELS, 0.8 if drawlabels else 0, labels, **(defaults | style))
