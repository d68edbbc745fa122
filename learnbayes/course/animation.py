"""A chain as it moves over the contours of its log posterior."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Unpack

import numpy as np

from learnbayes._core.arguments import count
from learnbayes._core.types import Function, Vector
from learnbayes.diagnostics.making_chains import OneChain, one_chain
from learnbayes.methods.approximation.surface import mycontour
from learnbayes.methods.sampling.target import NO_DATA
from learnbayes.rbase.graphics.current_panel import own_device
from learnbayes.rbase.graphics.options import Style

if TYPE_CHECKING:
    from matplotlib.animation import FuncAnimation
    from matplotlib.artist import Artist

_MOST_FRAMES = 500
_MOST_DOTS = 2000
_TRAIL = 15  # the number of recent steps that a red line joins


def animate(
    chain: OneChain,
    logf: Function,
    limits: Vector,
    data: object = NO_DATA,
    *,
    frames: int = 50,
    **style: Unpack[Style],
) -> FuncAnimation:
    """Show a chain of two parameters as it moves over the contours of its log posterior.

    R: none.

    The first frames are one step apart, and later frames skip more and more steps. At most 2,000
    draws, evenly spaced, are left behind as dots. So a long chain takes no longer to show than a
    short one.

    Parameters
    ----------
    chain : Chain, or whatever `mcmc` takes
        The draws, with a column for each of the two parameters.
    logf, limits, data
        As in `mycontour`.
    frames : int
        The number of pictures, 500 at most. Five pass in a second.
    **style
        The options of every plot, for the contours.

    Returns
    -------
    matplotlib.animation.FuncAnimation
        At the end of a notebook's cell it shows as a player, which needs no network.
        ``to_jshtml()`` gives that player's HTML, and ``save("chain.gif")`` writes a GIF.

    Examples
    --------
    >>> import tempfile
    >>> deaths = data("cancermortality")
    >>> chain = gibbs(betabinexch, [-5, 4], 1000, [0.5, 2], deaths)
    >>> film = animate(chain, betabinexch, [-8, -4.5, 3, 16.5], deaths, frames=5)
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     film.save(f"{folder}/chain.gif")
    """
    from matplotlib.figure import Figure

    from learnbayes.course.player import Player  # here, as it imports matplotlib, which is slow

    chain, frames = one_chain(chain, "chain"), count(frames, "frames", minimum=2)
    draws = chain.as_matrix()
    if draws.shape[1] != 2:
        raise ValueError(
            f"chain must have two parameters, but has {draws.shape[1]}; for others use traceplot"
        )
    if frames > _MOST_FRAMES:
        raise ValueError(f"frames must be at most {_MOST_FRAMES}, but got {frames}")

    xlab, ylab = chain.names or ("Parameter 1", "Parameter 2")
    defaults = Style(xlab=xlab, ylab=ylab, col="grey40", lwd=1)
    ax = style.get("ax") or Figure((6.4, 4.8), dpi=80).add_axes((0.13, 0.12, 0.83, 0.8))
    with own_device():
        options = defaults | style | Style(ax=ax)
        mycontour(logf, limits, data, labels=["0.1%", "1%", "10%"], **options)
    ax.set(xlim=ax.get_xlim(), ylim=ax.get_ylim())  # a stray draw must not move the axes
    (dots,) = ax.plot([], [], ".", color="steelblue", markersize=4, alpha=0.5)
    (trail,) = ax.plot([], [], color="red", linewidth=1)
    (head,) = ax.plot([], [], "o", color="red")
    counter = ax.text(0.98, 0.97, "", ha="right", va="top", transform=ax.transAxes)

    def show(step: int) -> list[Artist]:
        dots.set_data(draws[: step : math.ceil(step / _MOST_DOTS)].T)
        trail.set_data(draws[max(0, step - _TRAIL) : step].T)
        head.set_data(draws[step - 1 : step].T)
        counter.set_text(f"Draw {step:,} of {len(draws):,}")
        return [dots, trail, head, counter]

    # Each frame is at least one step on. The steps that are left over are added geometrically, so
    # that the first frames get none of them and the last frame ends the chain.
    frames = min(frames, len(draws))
    steps = np.arange(frames) + np.geomspace(1, len(draws) - frames + 1, frames).round().astype(int)
    return Player(ax.figure.figure, show, steps.tolist(), interval=200)
