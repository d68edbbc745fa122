"""Pictures of learning about a proportion from a beta prior."""

from __future__ import annotations

import math
from typing import Unpack

import numpy as np

from learnbayes._core.domains import check_size
from learnbayes._core.types import Array, Axes, Vector
from learnbayes.methods.conjugate.beta_binomial import pbetap
from learnbayes.methods.priors.beta_and_binomial import (
    beta_shapes,
    successes_and_failures,
    successes_and_trials,
)
from learnbayes.rbase.distributions.beta import dbeta
from learnbayes.rbase.graphics.generics import points
from learnbayes.rbase.graphics.legends import legend_place
from learnbayes.rbase.graphics.lines import labelled_lines, xy
from learnbayes.rbase.graphics.options import Style
from learnbayes.rbase.graphics.titles_and_text import text


def triplot(prior: Vector, data: Vector, where: str = "topright", **style: Unpack[Style]) -> Axes:
    """Draw the prior, the likelihood and the posterior of a proportion.

    R: ``triplot``.

    Parameters
    ----------
    prior : array-like
        The two shapes of the beta prior.
    data : array-like
        The numbers of successes and failures.
    where : str
        The place of the legend, such as "topleft", "top" or "bottomright".
    **style
        `main`, `xlab`, `ylab`, `xlim`, `ylim`, `col`, `lwd`, `lty`, `add` and `ax`. Vectors of
        `col`, `lwd` and `lty` go to the prior, the likelihood and the posterior in turn.

    Returns
    -------
    matplotlib.axes.Axes

    Examples
    --------
    >>> ax = triplot([3, 10], [10, 6])
    >>> [line.get_label() for line in ax.lines]
    ['Prior', 'Likelihood', 'Posterior']
    """
    a, b = beta_shapes(prior, "prior")
    s, f = successes_and_failures(data)
    place = legend_place(where)
    title: Style = {
        "main": f"Bayes Triplot, beta({a:.7g}, {b:.7g}) prior, s = {s:.10g}, f = {f:.10g}"
    }
    ax = three_densities(np.linspace(0.005, 0.995, 500), a, b, s, f, **(title | style))
    ax.legend(loc=place)
    return ax


def three_densities(
    p: Array, a: float, b: float, s: float, f: float, **style: Unpack[Style]
) -> Axes:
    """Draw a beta(a, b) prior, the scaled likelihood of s and f, and the posterior."""
    # Scaled to an area of 1, the likelihood pˢ(1 − p)ᶠ is a beta(s + 1, f + 1) density.
    shapes = {"Prior": (a, b), "Likelihood": (s + 1, f + 1), "Posterior": (a + s, b + f)}
    p = np.unique(np.concatenate([p, *(_narrow_peak(*ab, p[1] - p[0]) for ab in shapes.values())]))
    heights = {name: dbeta(p, *ab) for name, ab in shapes.items()}
    pens: Style = {"col": ["green", "blue", "red"], "lty": [3, 1, 2], "lwd": 2}
    labels: Style = {"xlab": "p", "ylab": "Density"}
    return labelled_lines(p, heights, **(pens | labels | style))


def _narrow_peak(a: float, b: float, step: float) -> Array:
    """Points across the peak of beta(a, b), if points `step` apart could miss that peak."""
    mean = a / (a + b)
    sd = math.sqrt(mean * (1 - mean) / (a + b + 1))
    if sd >= step or min(a, b) < 1:
        return np.empty(0)
    return np.clip(np.linspace(mean - 8 * sd, mean + 8 * sd, 161), 0, 1)


def predplot(prior: Vector, n: int, yobs: int, **style: Unpack[Style]) -> Axes:
    """Draw the prior predictive distribution of a count, and mark the count that was seen.

    R: ``predplot``.

    Parameters
    ----------
    prior : array-like
        The two shapes of the beta prior.
    n : int
        The number of trials.
    yobs : int
        The number of successes that was seen.
    **style
        `main`, `xlab`, `ylab`, `xlim`, `ylim`, `col`, `lwd`, `lty`, `add`, `label` and `ax`.

    Returns
    -------
    matplotlib.axes.Axes

    Examples
    --------
    >>> predplot([3, 10], 20, 10).get_title()
    'Predictive Dist., beta(3, 10) prior, n = 20, yobs = 10'
    """
    a, b = beta_shapes(prior, "prior")
    yobs, n = successes_and_trials(yobs, n, "yobs")
    check_size(n + 1, "n")
    y = np.arange(n + 1.0)
    probs = np.atleast_1d(pbetap([a, b], n, y))
    title = f"Predictive Dist., beta({a:.7g}, {b:.7g}) prior, n = {n}, yobs = {yobs}"
    defaults: Style = {"main": title, "xlab": "y", "ylab": "Probability", "col": "blue", "lwd": 2}
    ax = xy(y, probs, "h", **(defaults | style))
    points(yobs, 0, pch=19, cex=2, col="red", ax=ax)
    return text(yobs, probs.max() / 8, "yobs", col="red", ax=ax)
