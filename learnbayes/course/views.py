"""What `explore` shows for each function: its sliders, and how to draw one setting of them."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple, Unpack

import numpy as np

from learnbayes._core.arguments import field, number
from learnbayes._core.domains import OPEN_UNIT, POSITIVE
from learnbayes._core.types import Function, RList, Vector
from learnbayes.datasets import data as data_set
from learnbayes.diagnostics import acf, effectiveSize, traceplot
from learnbayes.methods.approximation import laplace
from learnbayes.methods.conjugate import triplot
from learnbayes.methods.logposteriors import betabinexch
from learnbayes.methods.priors import beta_select
from learnbayes.methods.priors.pairs import beta_shapes, successes_and_failures
from learnbayes.methods.sampling import rwmetrop
from learnbayes.rbase.distributions import dbeta, qbeta
from learnbayes.rbase.graphics import abline, plot
from learnbayes.rbase.graphics.legends import legend_place
from learnbayes.rbase.graphics.options import Style

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Slider(NamedTuple):
    """A number that the user can move, from 0 to `top`; or without a top, on a log scale."""

    label: str
    start: float
    top: float | None = None
    step: float = 1


class View(NamedTuple):
    """`draw` takes a figure and the value of each slider, and returns a caption."""

    sliders: list[Slider]
    draw: Callable[..., str]


def beta_select_view(quantile1: RList | None = None, quantile2: RList | None = None) -> View:
    """The beta prior with two quantiles."""
    p1, x1 = _quantile({"p": 0.5, "x": 0.3} if quantile1 is None else quantile1, "quantile1")
    p2, x2 = _quantile({"p": 0.9, "x": 0.5} if quantile2 is None else quantile2, "quantile2")
    top = min(1, 10 ** math.ceil(math.log10(2 * max(x1, x2))))  # less than 1 for a rare event

    def draw(figure: Figure, p1: float, x1: float, p2: float, x2: float) -> str:
        a, b = beta_select({"p": p1, "x": x1}, {"p": p2, "x": x2})
        steps = np.linspace(0.002, 0.998, 250)
        # The prior's own quantiles trace a peak that would slip between the even steps.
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
        lower, upper = qbeta([0.05, 0.95], a + s, b + f)
        return (
            f"The posterior is beta({a + s:.5g}, {b + f:.5g}), with mean "
            f"{(a + s) / (a + b + s + f):.3g} and 90% interval {lower:.3g} to {upper:.3g}."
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
            acf(draws, 50, main="", xlab="", ylim=(-0.2, 1), ax=right)
        left.set_xlabel("Step")
        right.set_xlabel("Lag")
        worth = max(1, np.min(effectiveSize(chain)))
        return (
            f"Acceptance rate {chain.accept:.1%}. "
            f"The {len(shown):,} draws are worth about {worth:,.0f} independent ones."
        )

    return View([Slider("Scale", scale)], draw)


def _quantile(quantile: RList, name: str) -> list[float]:
    return [number(field(quantile, key, name), f"{key} of {name}", OPEN_UNIT) for key in "px"]


VIEWS: dict[str, Callable[..., View]] = {
    "beta_select": beta_select_view,
    "triplot": triplot_view,
    "rwmetrop": rwmetrop_view,
}
