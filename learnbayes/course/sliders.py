"""Sliders over a plot, in a notebook."""

from __future__ import annotations

import html
import importlib.util
import io
import math
from typing import TYPE_CHECKING

import numpy as np

from learnbayes._core.types import Function
from learnbayes.course.views import VIEWS, Slider, View
from learnbayes.rbase.graphics.current_panel import own_device
from learnbayes.rbase.random.streams import seeded

if TYPE_CHECKING:
    from ipywidgets import Widget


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
    if (view_of := VIEWS.get(name.replace(".", "_"))) is None:
        raise ValueError(
            f"function must be one of {', '.join(VIEWS)}, but got {name or function!r:.80}; "
            "put its arguments after it, as in explore(triplot, [3, 7], [11, 16])"
        )
    if importlib.util.find_spec("ipywidgets") is None:
        message = 'explore needs ipywidgets, the extra "notebook": pip install ipywidgets'
        raise ModuleNotFoundError(message, name="ipywidgets")
    return _widget(view_of(*args, **kwargs))


def _widget(view: View) -> Widget:
    """The sliders, over a caption and a picture that are redrawn whenever a slider moves."""
    import ipywidgets

    sliders = [_slider(slider) for slider in view.sliders]
    caption = ipywidgets.HTML()
    picture = ipywidgets.Image(format="png", layout={"width": "720px", "max_width": "100%"})

    def update(_change: object = None) -> None:
        try:
            text, picture.value = _render(view, [slider.value for slider in sliders])
        except Exception as error:  # a user's log posterior may raise anything
            kind = "" if isinstance(error, ValueError) else f"{type(error).__name__}: "
            caption.value = f"<b>Not possible:</b> {html.escape(f'{kind}{error}')}"
            picture.layout.visibility = "hidden"  # it keeps its place, so the page does not jump
        else:
            caption.value = html.escape(text)
            picture.layout.visibility = "visible"

    for slider in sliders:
        slider.observe(update, "value")
    update()
    controls = ipywidgets.Box(sliders, layout={"flex_flow": "row wrap", "max_width": "740px"})
    return ipywidgets.VBox([controls, caption, picture])


def _slider(slider: Slider) -> Widget:
    """The widget for a slider, with steps so fine that the browser does not round its start."""
    from ipywidgets import FloatLogSlider, FloatSlider

    label, start, top, step = slider
    look = {"description": label, "layout": {"width": "360px"}}
    if top is None:
        power = math.log2(start)
        return FloatLogSlider(start, base=2, min=power - 7, max=power + 7, step=0.05, **look)
    step = min(step, 10.0 ** -_decimals(start))
    return FloatSlider(start, max=top, step=step, readout_format=f".{_decimals(step)}f", **look)


def _decimals(x: float) -> int:
    """The number of decimal places in x, to six significant digits."""
    return len(np.format_float_positional(x, 6, fractional=False, trim="-").partition(".")[2])


def _render(view: View, values: list[float]) -> tuple[str, bytes]:
    """The caption and the PNG for these values, drawn without touching the user's figures."""
    from matplotlib.figure import Figure

    figure, png = Figure((7.2, 4), layout="constrained"), io.BytesIO()
    with own_device(), seeded(1):
        caption = view.draw(figure, *values)
    figure.savefig(png, format="png", dpi=100)
    return caption, png.getvalue()
