"""The betabin lab: exact and approximate intervals for a proportion."""

from __future__ import annotations

import math
from typing import Any, Unpack

import numpy as np
from numpy.typing import NDArray

from learnbayes import lazy_pandas as pd
from learnbayes._core.arguments import count, matrix
from learnbayes._core.domains import POSITIVE, check_size
from learnbayes._core.results import result
from learnbayes._core.types import Array, Matrix
from learnbayes.course.labs.shared import (
    Lab,
    central_interval,
    panels,
    shared_legend,
    successes_and_trials,
)
from learnbayes.rbase.distributions.beta import dbeta
from learnbayes.rbase.distributions.logistic import plogis, qlogis
from learnbayes.rbase.distributions.normal import qnorm
from learnbayes.rbase.graphics.generics import lines
from learnbayes.rbase.graphics.options import Style
from learnbayes.rbase.random.continuous import rbeta
from learnbayes.rbase.random.streams import Rng, as_stream
from learnbayes.rbase.special import digamma, trigamma
from learnbayes.rbase.summaries.histograms import hist
from learnbayes.rbase.summaries.kernel_density import density
from learnbayes.rbase.summaries.spread import sd
from learnbayes.rbase.vectors.applying import apply

_POLL_PRIORS = ((1, 1), (0.001, 0.001), (1, 0.11), (1.8, 0.2), (4.5, 0.5), (45, 5))
_INTERVALS = {
    "uniform": "Exact, uniform prior",
    "exact": "Exact, this prior",
    "normal": "Normal approximation",
    "logit": "Normal on the logit scale",
}


@result
class Betabin(Lab):
    """The result of `betabin`.

    Attributes
    ----------
    table : DataFrame
        For each prior: its shapes `a` and `b` and its `information` a + b − 2; the `mean` and `sd`
        of the draws; and the ends of four 95% intervals. These are `uniform_lower` and
        `uniform_upper`, and likewise for `exact`, `normal` and `logit`.
    y, n : int
        The data.
    draws : ndarray
        The posterior draws, with a column for each prior.
    """

    draws: Array

    def plot(self, **style: Unpack[Style]) -> NDArray[Any]:
        """Draw the draws, likelihood and 95% intervals in a new figure, a panel for each prior."""
        title = f"{self._heading()}: posterior draws and 95% intervals"
        axes = panels(len(self.table), title, style)
        for ax, row, draws in zip(axes, self.table.to_dict("records"), self.draws.T, strict=True):
            self._draw(row, draws, style | {"main": _title(row["a"], row["b"]), "ax": ax})
        shared_legend(axes)
        return axes

    def _draw(self, row: dict[Any, float], draws: Array, style: Style) -> None:
        """The panel of one prior. All the panels have the same cells and the same x axis."""
        low, high = self._limits(1e-4)
        breaks = np.linspace(min(low, self.draws.min()), max(high, self.draws.max()), 51)
        # The normal approximation may reach below 0 or above 1, so the axis must leave room for it.
        ends = np.append(self.table.filter(regex="_lower|_upper"), breaks)
        bars = Style(xlim=(ends.min(), ends.max()), xlab="p", col="grey80", lwd=0)
        ax = hist(draws, breaks, freq=False, **(bars | Style(label="Posterior draws") | style))
        p = np.linspace(low, high, 301)
        likelihood = dbeta(p, self.y + 1, self.n - self.y + 1)
        lines(p, likelihood, label="Likelihood", ax=ax)
        top = ax.dataLim.ymax  # the intervals go above the bars and the curve
        for i, (kind, label) in enumerate(_INTERVALS.items()):
            interval = row[f"{kind}_lower"], row[f"{kind}_upper"]
            height = top * (1.34 - 0.08 * i)
            ax.plot(interval, [height, height], "|-", c=f"C{i}", lw=2, label=label)
        if style.get("ylim") is None:
            ax.set_ylim(0, 1.42 * top)

    def plot_priors(
        self,
        priors: Matrix | None = None,
        m: int = 50_000,
        *,
        rng: Rng = None,
        **style: Unpack[Style],
    ) -> NDArray[Any]:
        """Draw the `density` of m draws from each prior, or from `priors`, in a new figure."""
        priors = self.table[["a", "b"]] if priors is None else priors
        shapes = matrix(priors, "priors", POSITIVE, columns=2)
        estimates = [density(draws) for draws in _draw_betas(shapes, m, rng).T]
        axes = panels(len(shapes), "Draws from the priors", style, same_scale=False)
        for ax, (a, b), estimate in zip(axes, shapes, estimates, strict=True):
            xlab = f"p (bandwidth {estimate.bw:.2g})"
            estimate.plot(**(Style(xlab=xlab) | style | {"main": _title(a, b), "ax": ax}))
        return axes


def betabin(
    y: int = 150, n: int = 751, priors: Matrix = _POLL_PRIORS, m: int = 10_000, *, rng: Rng = None
) -> Betabin:
    """Compare four 95% intervals for a proportion, under several beta priors.

    R: none. This is a reconstruction, from its slides, of the lab ``betabin.r``, which follows
    Congdon, with a poll of Wilcox (1996) in which 150 of 751 adults agreed.

    The intervals are the exact one under the uniform prior; the exact one under each prior; the
    normal approximation from the mean and sd of the posterior draws; and a normal approximation
    to the logits of the draws, with its ends turned back into proportions. If any draw rounds to 0
    or 1, its logit is infinite, so the exact mean and sd of the logit are used instead.

    Parameters
    ----------
    y, n : int
        The numbers of successes and trials.
    priors : array-like
        A row for each prior: its two shapes.
    m : int
        The number of draws from each posterior.
    rng : int, Generator or RStream, optional
        The source of the draws; by default the one that `set_seed` controls.

    Returns
    -------
    Betabin
        With `table`, `draws`, ``plot()`` and ``plot_priors()``.

    Examples
    --------
    >>> set_seed(1)
    >>> lab = betabin(1, 5, [(1, 1)])
    >>> lab.table[["exact_lower", "normal_lower"]].round(2).to_numpy()
    array([[ 0.04, -0.03]])
    """
    y, n = successes_and_trials(y, n)
    prior = matrix(priors, "priors", POSITIVE, columns=2)
    posterior = prior + np.array([y, n - y])
    draws = _draw_betas(posterior, m, rng)

    mean, spread = apply(draws, 2, np.mean), apply(draws, 2, sd)
    logit_mean, logit_sd = np.transpose(list(map(_logit_moments, draws.T, posterior)))
    z = qnorm(0.975)
    intervals = {
        "uniform": central_interval(y + 1, n - y + 1),
        "exact": central_interval(*posterior.T),
        "normal": (mean - z * spread, mean + z * spread),
        "logit": (plogis(logit_mean - z * logit_sd), plogis(logit_mean + z * logit_sd)),
    }
    a, b = prior.T
    table = {"a": a, "b": b, "information": a + b - 2, "mean": mean, "sd": spread}
    for kind, (lower, upper) in intervals.items():
        table |= {f"{kind}_lower": lower, f"{kind}_upper": upper}
    return Betabin(pd.DataFrame(table), y, n, draws)


def _draw_betas(shapes: Array, m: int, rng: Rng) -> Array:
    """A column of m draws for each row of shapes, one column after another."""
    m, stream = count(m, "m", minimum=2), as_stream(rng)
    check_size(m * len(shapes), "m")
    return np.array([rbeta(m, a, b, rng=stream) for a, b in shapes]).T


def _logit_moments(draws: Array, shapes: Array) -> tuple[float, float]:
    """The mean and sd of logit p, from draws of p from the beta with these shapes."""
    if np.finfo(float).tiny < draws.min() and draws.max() < 1:
        logits = qlogis(draws)
        return float(logits.mean()), sd(logits)
    # Some logits are infinite, so use the exact mean ψ(a) − ψ(b) and variance ψ′(a) + ψ′(b).
    # ψ′(a) overflows for a tiny a, so write it as 1/a² + ψ′(a + 1), and let hypot do the squaring.
    a, b = np.maximum(shapes, 1e-300)
    rest = math.sqrt(trigamma(a + 1) + trigamma(b + 1))
    return digamma(a) - digamma(b), math.hypot(1 / a, 1 / b, rest)


def _title(a: float, b: float) -> str:
    return f"Beta({a:.7g}, {b:.7g}) prior"
