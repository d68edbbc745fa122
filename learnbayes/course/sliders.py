"""Sliders over a plot, in a notebook.

For each function that `explore` knows, an ``_explore_`` function makes the sliders and defines
``draw(figure, *their values)``, which plots one setting and returns a caption. `_widget` joins
them.
"""

from __future__ import annotations

import html
import importlib.util
import io
import math
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Unpack

import numpy as np

from learnbayes._core.arguments import field, number
from learnbayes._core.domains import OPEN_UNIT, POSITIVE
from learnbayes._core.types import Function, RList, Vector
from learnbayes.datasets.loading import data as data_set
from learnbayes.diagnostics.autocorrelation import acf, autocorr_plot
from learnbayes.diagnostics.estimates import effectiveSize
from learnbayes.diagnostics.plots import traceplot
from learnbayes.methods.approximation.normal_approximation import laplace
from learnbayes.methods.conjugate.proportion_plots import triplot
from learnbayes.methods.logposteriors.exchangeable import betabinexch
from learnbayes.methods.priors.beta_and_binomial import beta_shapes, successes_and_failures
from learnbayes.methods.priors.quantiles import beta_select, two_quantiles
from learnbayes.methods.sampling.metropolis import rwmetrop
from learnbayes.rbase.distributions.beta import dbeta, qbeta
from learnbayes.rbase.graphics.current_panel import own_device
from learnbayes.rbase.graphics.generics import plot
from learnbayes.rbase.graphics.legends import legend_place
from learnbayes.rbase.graphics.options import Style
from learnbayes.rbase.graphics.shapes import abline
from learnbayes.rbase.random.streams import seeded

if TYPE_CHECKING:
    from ipywidgets import Widget
    from matplotlib.figure import Figure

_MEDIAN, _UPPER = {"p": 0.5, "x": 0.3}, {"p": 0.9, "x": 0.5}  # the example for beta_select
_SLIDER_LAYOUT = {"width": "360px"}


def explore(function: Function | str, /, *args: object, **kwargs: object) -> Widget:
    """Put sliders on the arguments of `beta_select`, `triplot` or `rwmetrop`, in a notebook.

    R: none. This needs the extra ``notebook``.

    For `beta_select` the sliders move the two quantiles, and for `triplot` the prior's shapes and
    the counts. For `rwmetrop` a single slider moves the proposal's scale, and the plot shows the
    trace and the autocorrelation of the first three parameters. Each chain starts from
    ``set_seed(1)``, so that only the scale differs. Your own random stream and figures are left
    alone.

    Parameters
    ----------
    function : callable or str
        One of those three, or its name.
    *args, **kwargs
        Its arguments, at which the sliders start. Without any, you get an example.

    Returns
    -------
    ipywidgets.VBox
        End a cell with it, or pass it to ``display``.

    Examples
    --------
    >>> sliders = explore(beta_select)
    >>> sliders = explore(triplot, [3, 7], [11, 16])
    >>> def logpost(theta):
    ...     return -abs(theta[0])
    >>> sliders = explore(rwmetrop, logpost, {"var": 1, "scale": 2}, 0, 1000)
    """
    name = function if isinstance(function, str) else getattr(function, "__name__", "")
    if name.replace(".", "_") not in _EXPLORERS:
        raise ValueError(
            f"function must be one of {', '.join(_EXPLORERS)}, but got {name or function!r:.80}; "
            "put its arguments after it, as in explore(triplot, [3, 7], [11, 16])"
        )
    if importlib.util.find_spec("ipywidgets") is None:
        message = 'explore needs ipywidgets, the extra "notebook": pip install ipywidgets'
        raise ModuleNotFoundError(message, name="ipywidgets")
    return _EXPLORERS[name.replace(".", "_")](*args, **kwargs)


def _explore_beta_select(quantile1: RList = _MEDIAN, quantile2: RList = _UPPER) -> Widget:
    """The beta prior with two quantiles."""
    (p1, x1), (p2, x2) = two_quantiles(quantile1, quantile2, OPEN_UNIT)
    # The axis ends at 1, or for a rare event at 0.1, 0.01 and so on.
    top = min(1, 10 ** math.ceil(math.log10(2 * max(x1, x2))))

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

    first = _slider("p1", p1, 1, 0.005), _slider("x1", x1, top, top / 200)
    second = _slider("p2", p2, 1, 0.005), _slider("x2", x2, top, top / 200)
    return _widget(draw, *first, *second)


def _explore_triplot(
    prior: Vector = (3, 7),
    data: Vector = (11, 16),
    where: str | None = None,
    **style: Unpack[Style],
) -> Widget:
    """The prior, likelihood and posterior of a proportion."""
    a, b = beta_shapes(prior, "prior")
    s, f = successes_and_failures(data)
    place: Any = "best" if where is None else legend_place(where)
    # The lessons ask for shapes ten times as large, so the sliders must reach beyond that.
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

    shapes = _slider("Prior a", a, top_shape, 0.1), _slider("Prior b", b, top_shape, 0.1)
    counts = _slider("Successes", s, top_count, 1), _slider("Failures", f, top_count, 1)
    return _widget(draw, *shapes, *counts)


def _explore_rwmetrop(*args: Any, **kwargs: Any) -> Widget:
    """A random walk on the user's log posterior, or else on `betabinexch`."""
    if args or kwargs:
        return _explore_walk(*args, **kwargs)
    deaths = data_set("cancermortality")
    fit = laplace(betabinexch, {"logit_eta": -7, "log_k": 6}, deaths)
    return _explore_walk(betabinexch, {"var": fit.var, "scale": 2}, fit.mode, 2000, deaths)


def _explore_walk(
    logpost: Function, proposal: RList, start: Vector, m: int, *args: Any, **kwargs: Any
) -> Widget:
    """The trace and the autocorrelation of a random walk, as its scale changes."""
    var = field(proposal, "var", "proposal")
    scale = number(field(proposal, "scale", "proposal"), "scale of proposal", POSITIVE)
    options = {"progress": False} | kwargs

    def draw(figure: Figure, scale: float) -> str:
        chain = rwmetrop(logpost, {"var": var, "scale": scale}, start, m, *args, **options)
        shown = chain.to_frame().iloc[:, :3]
        rows = figure.subplots(shown.shape[1], 2, squeeze=False, sharex="col", width_ratios=(2, 1))
        for (left, right), (name, draws) in zip(rows, shown.items(), strict=True):
            traceplot(draws, main="", xlab="", ylab=str(name), ax=left)
            frame = Style(main="", xlab="", ylab="ACF", ylim=(-0.2, 1), ax=right)
            if draws.min() < draws.max():
                acf(draws, 50, **frame)
            else:  # the autocorrelation is 0/0, which autocorr_plot draws as 1
                autocorr_plot(draws, 50, **frame)
                right.annotate("The chain never moved", (0.5, 0.04), xycoords=right, ha="center")
        left.set_xlabel("Step")
        right.set_xlabel("Lag")
        effective = max(1, np.min(effectiveSize(chain)))
        return (
            f"Acceptance rate {chain.accept:.1%}. "
            f"The effective sample size of the {len(shown):,} draws is about {effective:,.0f}."
        )

    return _widget(draw, _log_slider("Scale", scale))


_EXPLORERS: dict[str, Callable[..., Widget]] = {
    "beta_select": _explore_beta_select,
    "triplot": _explore_triplot,
    "rwmetrop": _explore_rwmetrop,
}


def _slider(label: str, start: float, top: float, step: float) -> Widget:
    """A slider from 0 to `top`, with steps so fine that the browser does not round its start."""
    from ipywidgets import FloatSlider

    step = min(step, 10.0 ** -_decimals(start))
    look = {"description": label, "readout_format": f".{_decimals(step)}f"}
    return FloatSlider(start, max=top, step=step, layout=_SLIDER_LAYOUT, **look)


def _log_slider(label: str, start: float) -> Widget:
    """A slider on a log scale, from 1/128 of `start` to 128 times it."""
    from ipywidgets import FloatLogSlider

    powers = {"base": 2, "min": math.log2(start) - 7, "max": math.log2(start) + 7, "step": 0.05}
    return FloatLogSlider(start, description=label, layout=_SLIDER_LAYOUT, **powers)


def _decimals(x: float) -> int:
    """The number of decimal places in x, to six significant digits."""
    return len(np.format_float_positional(x, 6, fractional=False, trim="-").partition(".")[2])


def _widget(draw: Callable[..., str], *sliders: Widget) -> Widget:
    """The sliders, over a caption and a picture that are redrawn whenever a slider moves."""
    import ipywidgets
    from matplotlib.figure import Figure

    caption = ipywidgets.HTML()
    picture = ipywidgets.Image(format="png", layout={"width": "720px", "max_width": "100%"})

    def update(_change: object = None) -> None:
        figure, png = Figure((7.2, 4), layout="constrained"), io.BytesIO()
        try:
            with own_device(), seeded(1):  # the user's figures and random stream are left alone
                text = draw(figure, *(slider.value for slider in sliders))
            figure.savefig(png, format="png", dpi=100)
        except Exception as error:  # a user's log posterior may raise anything
            kind = "" if isinstance(error, ValueError) else f"{type(error).__name__}: "
            caption.value = f"<b>Not possible:</b> {html.escape(f'{kind}{error}')}"
            picture.layout.visibility = "hidden"  # it keeps its place, so the page does not jump
        else:
            caption.value, picture.value = html.escape(text), png.getvalue()
            picture.layout.visibility = "visible"

    for slider in sliders:
        slider.observe(update, "value")
    update()
    controls = ipywidgets.Box(sliders, layout={"flex_flow": "row wrap", "max_width": "740px"})
    return ipywidgets.VBox([controls, caption, picture])
