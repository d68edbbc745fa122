"""Two labs on how much a beta prior matters, for their own data or yours.

`placenta` shows how far priors of growing weight pull a posterior, and `betabin` compares exact
and approximate intervals. What they share comes first.
"""

from __future__ import annotations

import math
from typing import Any, Unpack

import numpy as np
from numpy.typing import NDArray

from learnbayes import lazy_pandas as pd
from learnbayes._core.arguments import count, matrix
from learnbayes._core.domains import LARGEST, OPEN_UNIT, POSITIVE, Domain, check_size
from learnbayes._core.results import Result, result
from learnbayes._core.types import Array, Axes, Matrix, Numbers
from learnbayes.methods.conjugate.proportion_plots import three_densities
from learnbayes.methods.priors.beta_and_binomial import successes_and_trials
from learnbayes.rbase.distributions.beta import dbeta, qbeta
from learnbayes.rbase.distributions.logistic import plogis, qlogis
from learnbayes.rbase.distributions.normal import qnorm
from learnbayes.rbase.graphics.current_panel import new_figure
from learnbayes.rbase.graphics.generics import lines
from learnbayes.rbase.graphics.labels import pretty, set_text
from learnbayes.rbase.graphics.options import Style, read_style
from learnbayes.rbase.random.streams import Rng, as_stream
from learnbayes.rbase.random.univariate import rbeta
from learnbayes.rbase.special import digamma, trigamma
from learnbayes.rbase.summaries.histograms import hist
from learnbayes.rbase.summaries.kernel_density import density
from learnbayes.rbase.summaries.spread import sd
from learnbayes.rbase.vectors.applying import apply

_PLACENTA_PRIORS = ((0, 0.5), (0, 0.485), (10, 0.485), (100, 0.485), (1000, 0.485), (10000, 0.485))
_INFORMATION = Domain("finite and above -2", float(np.nextafter(-2, 0)), LARGEST)
_POLL_PRIORS = ((1, 1), (0.001, 0.001), (1, 0.11), (1.8, 0.2), (4.5, 0.5), (45, 5))
_INTERVALS = {
    "uniform": "Exact, uniform prior",
    "exact": "Exact, this prior",
    "normal": "Normal approximation",
    "logit": "Normal on the logit scale",
}


@result
class Lab(Result):
    """A row of results for each prior, from y successes in n trials."""

    table: pd.DataFrame
    y: int
    n: int

    def __repr__(self) -> str:
        return f"{self._heading()}\n{self.table.round(4).to_string(index=False)}"

    def _heading(self) -> str:
        return f"y = {self.y} of n = {self.n}"

    def _limits(self, tail: float) -> tuple[float, float]:
        """Round limits for p that cut at most `tail` off the likelihood and each posterior."""
        a = np.append(self.table["a"], 1) + self.y
        b = np.append(self.table["b"], 1) + (self.n - self.y)
        lower, upper = central_interval(a, b, tail)
        ticks = pretty(np.min(lower), np.max(upper), 5)
        return max(0.0, ticks[0]), min(1.0, ticks[-1])


def central_interval(a: Numbers, b: Numbers, tail: float = 0.025) -> tuple[Numbers, Numbers]:
    """The points that cut `tail` off each end of beta(a, b)."""
    return qbeta(tail, a, b), qbeta(tail, a, b, lower_tail=False)


def panels(count: int, title: str, style: Style, same_scale: bool = True) -> NDArray[Any]:
    """The Axes of a new figure, three to a row. `main` in the style replaces `title`."""
    read_style(style)  # refuses a bad option before a figure is opened
    if style.get("ax") is not None or style.get("add"):
        raise ValueError("this plot has a panel for each prior, so it takes neither ax nor add")
    columns = min(count, 3)
    rows = math.ceil(count / columns)
    figure = new_figure((max(7, 3.8 * columns), 0.9 + 3 * rows))
    set_text(figure.suptitle(""), style.get("main") or title)
    axes: NDArray[Any] = figure.subplots(rows, columns, squeeze=False).ravel()
    for spare in axes[count:]:
        spare.remove()
    for ax in axes[1:count] if same_scale else ():
        ax.sharex(axes[0])
    return axes[:count]


def shared_legend(axes: NDArray[Any]) -> None:
    """Put the first panel's legend under the figure."""
    handles, labels = axes[0].get_legend_handles_labels()
    axes[0].figure.legend(handles, labels, loc="outside lower center", ncols=3, frameon=False)


@result
class Placenta(Lab):
    """The result of `placenta`.

    Attributes
    ----------
    table : DataFrame
        For each prior: its `information`, `prior_mean` and shapes `a` and `b`; the
        `posterior_mean`; and the `lower` and `upper` ends of the central 95% interval.
    y, n : int
        The data.
    """

    def plot(self, **style: Unpack[Style]) -> NDArray[Any]:
        """Draw prior, likelihood and posterior in a new figure, with a panel for each prior."""
        axes = panels(len(self.table), self._heading(), style)
        for ax, row in zip(axes, self.table.to_dict("records"), strict=True):
            title = f"Prior mean {row['prior_mean']:.4g}\na + b − 2 = {row['information']:.7g}"
            self._draw(row["a"], row["b"], style | {"main": title, "ax": ax})
        shared_legend(axes)
        return axes

    def plot_uniform(self, **style: Unpack[Style]) -> Axes:
        """Draw prior, likelihood and posterior under the uniform prior."""
        ax = self._draw(1, 1, Style(main=f"{self._heading()}, uniform prior") | style)
        ax.legend()
        return ax

    def _draw(self, a: float, b: float, style: Style) -> Axes:
        p = np.linspace(*self._limits(1e-6), 501)
        return three_densities(p, a, b, self.y, self.n - self.y, **style)


def placenta(y: int = 437, n: int = 980, priors: Matrix = _PLACENTA_PRIORS) -> Placenta:
    """Compare the posteriors of a proportion under priors of growing weight.

    R: none. This is a reconstruction, from its slides, of the lab ``placenta.r``, which follows
    Gelman and others, *Bayesian Data Analysis*: 437 of 980 placenta previa births were girls,
    against a general rate of 0.485.

    Parameters
    ----------
    y, n : int
        The numbers of successes and trials.
    priors : array-like
        A row for each beta(a, b) prior: its information a + b − 2, and its mean.

    Returns
    -------
    Placenta
        With `table`, ``plot()`` and ``plot_uniform()``.

    Examples
    --------
    >>> placenta().table["posterior_mean"].round(3).tolist()
    [0.446, 0.446, 0.446, 0.45, 0.466, 0.482]
    >>> placenta(3, 10, [(8, 0.5)]).table[["lower", "upper"]].round(3).to_numpy()
    array([[0.203, 0.616]])
    """
    y, n = successes_and_trials(y, n)
    information, mean = matrix(priors, "priors", columns=2).T
    _INFORMATION.check(information, "the information (first column of priors)")
    OPEN_UNIT.check(mean, "the mean (second column of priors)")

    a, b = (information + 2) * mean, (information + 2) * (1 - mean)
    lower, upper = central_interval(a + y, b + (n - y))
    prior = {"information": information, "prior_mean": mean, "a": a, "b": b}
    posterior = {"posterior_mean": (a + y) / (a + b + n), "lower": lower, "upper": upper}
    return Placenta(pd.DataFrame(prior | posterior), y, n)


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
