"""What `explore` shows for each function: its sliders, and how to draw one setting of them."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple, Unpack

import numpy as np

from learnbayes._core.arguments import field, number
from learnbayes._core.domains import OPEN_UNIT, POSITIVE
from learnbayes._core.types import Function, RList, Vector
from learnbayes.datasets.loading import data as data_set
from learnbayes.diagnostics.autocorrelation import acf
from learnbayes.diagnostics.plots import traceplot
from learnbayes.diagnostics.standard_errors import effectiveSize
from learnbayes.methods.approximation.normal_approximation import laplace
from learnbayes.methods.conjugate.proportion_plots import triplot
from learnbayes.methods.logposteriors.overdispersed import betabinexch
from learnbayes.methods.priors.pairs import beta_shapes, successes_and_failures
from learnbayes.methods.priors.quantiles import beta_select, two_quantiles
from learnbayes.methods.sampling.metropolis import rwmetrop
from learnbayes.rbase.distributions.beta import dbeta, qbeta
from learnbayes.rbase.graphics.generics import plot
from learnbayes.rbase.graphics.legends import legend_place
from learnbayes.rbase.graphics.options import Style
from learnbayes.rbase.graphics.shapes import abline

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_MEDIAN, _UPPER = {"p": 0.5, "x": 0.3}, {"p": 0.9, "x": 0.5}  # the example for beta_select


class Slider(NamedTuple):
    """A slider from 0 to `top`. Without a `top`, it has a log scale that is centred on `start`."""

    label: str
    start: float
    top: float | None = None
    step: float = 1


class View(NamedTuple):
    """Some sliders, and `draw(figure, *their values)`, which plots and returns a caption."""

    sliders: list[Slider]
    draw: Callable[..., str]


def beta_select_view(quantile1: RList = _MEDIAN, quantile2: RList = _UPPER) -> View:
    """The beta prior with two quantiles."""
    (p1, x1), (p2, x2) = two_quantiles(quantile1, quantile2, OPEN_UNIT)
    top = min(1, 10 ** math.ceil(math.log10(2 * max(x1, x2))))  # less than 1 for a rare event

    def draw(figure: Figure, p1: float, x1: float, p2: float, x2: float) -> str:
        a, b = beta_select({"p": p1, "x": x1}, {"p": p2, "x": x2})
        steps = np.linspace(0.002, 0.998, 250)
        # Evenly spaced points could miss a narrow peak, so add the prior's own quantiles.
        x = np.union1d(top * steps, qbeta(steps, a, b)).clip(top * steps[0], top * steps[-1])
        density = dbeta(x, a, b)
        frame = Style(xlab="Proportion", ylab="Density", xlim=(0, top), ylim=(0, density.max()))
        plot(x, density, type="l", lwd=2, ax=figure.subplots(), **frame)
        for p, end, colour in (p1, x1, "blue"), (p2, x2, "red"):
            abline(v=end, col=colour, lty=2, label=f"{100 * p:g}% below {end:g}")
        figure.axes[0].legend()
        return f"The prior is beta({a:.5g}, {b:.5g}), with mean {a / (a + b):.3g}."

    sliders = [
        Slider("p1", p1, 1, 0.005),
        Slider("x1", x1, top, top / 200),
        Slider("p2", p2, 1, 0.005),
        Slider("x2", x2, top, top / 200),
    ]
    return View(sliders, draw)


def triplot_view(
    prior: Vector = (3, 7),
    data: Vector = (11, 16),
    where: str | None = None,
    **style: Unpack[Style],
) -> View:
    """The prior, likelihood and posterior of a proportion."""
    a, b = beta_shapes(prior, "prior")
    s, f = successes_and_failures(data)
    place: Any = "best" if where is None else legend_place(where)
    top_shape, top_count = max(20, math.ceil(12 * max(a, b))), max(50, math.ceil(2 * max(s, f)))

    def draw(figure: Figure, a: float, b: float, s: float, f: float) -> str:
        ax = triplot([a, b], [s, f], **(Style(main="") | style | Style(ax=figure.subplots())))
        ax.legend(loc=place)
        q = qbeta([0.025, 0.05, 0.95, 0.975], a + s, b + f)
        return (
            f"The posterior is beta({a + s:.5g}, {b + f:.5g}), with mean "
            f"{(a + s) / (a + b + s + f):.3g}. Its 90% interval is {q[1]:.3g} to {q[2]:.3g}, "
            f"and its 95% interval is {q[0]:.3g} to {q[3]:.3g}."
        )

    sliders = [
        Slider("Prior a", a, top_shape, 0.1),
        Slider("Prior b", b, top_shape, 0.1),
        Slider("Successes", s, top_count),
        Slider("Failures", f, top_count),
    ]
    return View(sliders, draw)


def rwmetrop_view(*args: Any, **kwargs: Any) -> View:
    """A random walk on the user's log posterior, or else on `betabinexch`."""
    if args or kwargs:
        return _walk_view(*args, **kwargs)
    deaths = data_set("cancermortality")
    fit = laplace(betabinexch, {"logit_eta": -7, "log_k": 6}, deaths)
    return _walk_view(betabinexch, {"var": fit.var, "scale": 2}, fit.mode, 2000, deaths)


def _walk_view(
    logpost: Function, proposal: RList, start: Vector, m: int, *args: Any, **kwargs: Any
) -> View:
    var = field(proposal, "var", "proposal")
    scale = number(field(proposal, "scale", "proposal"), "scale of proposal", POSITIVE)
    options = {"progress": False} | kwargs

    def draw(figure: Figure, scale: float) -> str:
        chain = rwmetrop(logpost, {"var": var, "scale": scale}, start, m, *args, **options)
        shown = chain.to_frame().iloc[:, :3]
        rows = figure.subplots(shown.shape[1], 2, squeeze=False, sharex="col", width_ratios=(2, 1))
        for (left, right), (name, draws) in zip(rows, shown.items(), strict=True):
            traceplot(draws, main="", xlab="", ylab=str(name), ax=left)
            if draws.min() < draws.max():
                acf(draws, 50, main="", xlab="", ylim=(-0.2, 1), ax=right)
            else:  # the formula gives 0/0, but each draw fixes all the later ones
                frame = Style(xlab="", ylab="ACF", ylim=(-0.2, 1), ax=right)
                plot(np.arange(51), np.ones(51), type="h", **frame)
                right.text(25, -0.12, "The chain never moved", ha="center", va="center")
        left.set_xlabel("Step")
        right.set_xlabel("Lag")
        effective = max(1, np.min(effectiveSize(chain)))
        return (
            f"Acceptance rate {chain.accept:.1%}. "
            f"The effective sample size of the {len(shown):,} draws is about {effective:,.0f}."
        )

    return View([Slider("Scale", scale)], draw)


VIEWS: dict[str, Callable[..., View]] = {
    "beta_select": beta_select_view,
    "triplot": triplot_view,
    "rwmetrop": rwmetrop_view,
}
