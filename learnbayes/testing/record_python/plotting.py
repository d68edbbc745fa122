"""Record the numbers given to each plot, as record_r/plotting.R does for R."""

import functools
import inspect
from collections.abc import Callable, Mapping
from contextlib import suppress
from types import FrameType
from typing import Any, TypeAlias, cast

import numpy as np
import pandas as pd

from learnbayes._core.labels import without_row_numbers
from learnbayes._core.types import Array
from learnbayes.rbase.graphics.canvas import canvas
from learnbayes.rbase.graphics.coordinates import coordinates, positions
from learnbayes.rbase.graphics.fit_plots import plot_fit
from learnbayes.rbase.graphics.formulas import formula_points, read_formula
from learnbayes.rbase.graphics.lines import draw
from learnbayes.rbase.graphics.surfaces import draw_contours
from learnbayes.testing.golden import BAR_LABEL
from learnbayes.testing.record_python import matplotlib_plots
from learnbayes.testing.record_python.matplotlib_plots import Arguments
from learnbayes.testing.record_python.wrapping import (
    all_numbers,
    bar_labels,
    bars_by_label,
    calls_in,
    lb,
    readable,
    replace_everywhere,
)
from learnbayes.testing.run import Drawing
from learnbayes.testing.values import Atoms

#: From a call's arguments by name to its numbers by name, or to None if it draws nothing itself.
Reader: TypeAlias = Callable[[Arguments], Arguments | None]
_ENDS = ("x0", "y0", "x1", "y1")


def _named(*names: str) -> Reader:
    return lambda a: {name: a[name] for name in names}


def _sample(a: Arguments) -> Arguments:
    x = all_numbers(a["x"])
    return {"x": np.sort(x[np.isfinite(x)])}


def _bars(a: Arguments) -> Arguments:
    cells, freq = a["self"], a["freq"]
    if freq is None:
        freq = np.ptp(np.diff(cells.breaks)) < 1e-7 * np.ptp(cells.breaks)
    return {"breaks": cells.breaks, "heights": cells.counts if freq else cells.density}


def _boxes(boxes: Any) -> Arguments:
    return {"stats": boxes.stats, "outliers": np.sort(boxes.out)}


def _boxplot(a: Arguments) -> Arguments | None:
    options = {name: a[name] for name in ("data", "subset", "by", "drop", "range")}
    if not a["plot"]:
        return None
    return _boxes(_as_the_caller(lb.boxplot, (a["x"], *a["more"]), {**options, "plot": False}))


def _pairs(a: Arguments) -> Arguments:
    x = a["x"]
    if isinstance(x, str):
        data = a["labels"] if isinstance(a["labels"], pd.DataFrame) else a["data"]
        y, xs, _ = read_formula(x, data, {"subset": a["subset"]}, _callers_variables())
        x = pd.concat([y, *xs], axis=1)
    if isinstance(x, pd.DataFrame):
        x = _each_flat(positions(column, "x") for _, column in without_row_numbers(x, "x").items())
    return {"x": x}


def _abline(a: Arguments) -> Arguments:
    given: Any = next((a[name] for name in ("reg", "coef", "a") if a[name] is not None), None)
    is_fit = isinstance(given, Mapping) and "coefficients" in given
    line = np.append(all_numbers(given["coefficients"] if is_fit else given), all_numbers(a["b"]))
    if is_fit and line.size == 1:
        is_level = list(lb.names(given["coefficients"])) == ["(Intercept)"]
        line = np.array([line[0], 0] if is_level else [0, line[0]])
    return {"line": line[:2], "h": a["h"], "v": positions([] if a["v"] is None else a["v"], "v")}


def _segments(a: Arguments) -> Arguments:
    ends = {name: a[name] if a[name] is not None else a[name[0] + "0"] for name in _ENDS}
    return {name: positions(values, name) for name, values in ends.items()}


def _rect(a: Arguments) -> Arguments:
    return dict(zip(_ENDS, (a["xleft"], a["ybottom"], a["xright"], a["ytop"]), strict=True))


def _polygon(a: Arguments) -> Arguments:
    return dict(zip("xy", coordinates(a["x"], a["y"]), strict=True))


def _text(a: Arguments) -> Arguments:
    x, y = a["x"], a["y"]
    if isinstance(x, str):
        x, y, _ = formula_points(x, y, dict(a["style"]), _callers_variables())
    elif a["labels"] is None and not all_numbers(y).size:  # as in text(xy, "A")
        y = None
    return dict(zip("xy", coordinates(x, y, recycle=True), strict=True), labels=a["labels"])


def _barplot(a: Arguments) -> Arguments | None:
    labels = a["names"] if a["names_arg"] is None else a["names_arg"]
    if labels is None and isinstance(heights := readable(a["height"]), Atoms) and heights.labels:
        labels = heights.labels[-1]
    found = {"height": a["height"], "labels": bar_labels(labels), **bars_by_label(labels)}
    return found if a["plot"] else None


def _fit(a: Arguments) -> Arguments:
    fit = next(iter(a.values()))
    return {"residuals": fit.residuals, "fitted": fit.fitted_values}


def _contours(a: Arguments) -> Arguments:
    return {"x": a["x"], "y": a["y"], "z": a["z"], "levels": np.sort(all_numbers(a["levels"]))}


def _chains(a: Arguments) -> Arguments:
    x = a["x"] if "x" in a else a["self"]
    return {"x": _each_flat(x) if isinstance(x, lb.McmcList) else getattr(x, "par", x)}


def _each_flat(arrays: Any) -> Array:
    return np.concatenate([all_numbers(array) for array in arrays])


# What such a function draws through others is part of it, and gets no record of its own.
_FUNCTIONS: dict[Any, tuple[str, Reader]] = {
    draw: ("points", _named("x", "y")),
    draw_contours: ("contour", _contours),
    lb.hist: ("hist", lambda a: _sample(a) if a["plot"] else None),
    lb.barplot: ("barplot", _barplot),
    lb.boxplot: ("boxplot", _boxplot),
    lb.pairs: ("pairs", _pairs),
    lb.abline: ("abline", _abline),
    lb.segments: ("segments", _segments),
    lb.arrows: ("segments", _segments),
    lb.rect: ("rect", _rect),
    lb.polygon: ("polygon", _polygon),
    lb.text: ("text", _text),
    lb.mosaicplot: ("mosaic", _named("x")),
    plot_fit: ("fit", _fit),
    lb.rug: ("rug", _named("x")),
    lb.triplot: ("triplot", _named("prior", "data")),
    lb.predplot: ("predplot", _named("prior", "n", "yobs")),
    lb.traceplot: ("traceplot", _chains),
    lb.densplot: ("densplot", _chains),
    lb.autocorr_plot: ("autocorr.plot", _chains),
}
# Of these classes, the method `plot`.
_METHODS: dict[Any, tuple[str, Reader]] = {
    lb.Histogram: ("hist", _bars),
    lb.Acf: ("acf", lambda a: {"acf": a["self"].acf}),
    lb.McmcList: ("chains", _chains),
    lb.DiscretePosterior2: ("image", lambda a: None if a["marginal"] else {"z": a["self"].prob}),
}


def install(script: str, drawings: list[Drawing]) -> None:
    """Put a recorder around each function that plots."""
    from matplotlib.axes import Axes
    from matplotlib.axis import Axis
    from matplotlib.container import BarContainer
    from mpl_toolkits.mplot3d import Axes3D  # type: ignore[import-untyped]

    enclosing: list[Drawing] = []
    limits: dict[str, Array] = {}  # those of a panel that has been made for the next drawing
    last_bars: dict[Axis, tuple[BarContainer, Drawing]] = {}  # by the axis that labels them

    def note_limits(style: Any, *args: Any, **kwargs: Any) -> Any:
        given = {
            name: all_numbers(style[name])
            for name in ("xlim", "ylim")
            if style.get(name) is not None
        }
        limits.clear()
        (enclosing[-1].numbers if enclosing else limits).update(given)
        return make_panel(style, *args, **kwargs)

    make_panel = canvas

    def drawing_of(kind: str, found: Arguments, is_matplotlib: bool = False) -> Drawing:
        flat = {name: all_numbers(value) for name, value in found.items()}
        numbers = {name: values for name, values in flat.items() if values.size}
        return Drawing(calls_in(script), kind, numbers, is_matplotlib)

    def recording(function: Any, kind: str, read: Reader) -> Any:
        signature = inspect.signature(function)

        @functools.wraps(function)
        def stand_in(*args: Any, **kwargs: Any) -> Any:
            completes = bool(enclosing) and read is _bars and enclosing[-1].kind == "hist"
            found = None
            if completes or not enclosing:
                with suppress(Exception):  # the function itself will say what is wrong
                    found = read(_by_name(signature, args, kwargs))
            if found is None:
                return _as_the_caller(function, args, kwargs)
            drawing = drawing_of(kind, found)
            if completes:
                enclosing[-1].numbers.update(drawing.numbers)
            else:
                drawing.numbers.update(limits)
                drawings.append(drawing)
            limits.clear()
            enclosing.append(drawing)
            try:
                return _as_the_caller(function, args, kwargs)
            finally:
                enclosing.pop()

        return stand_in

    def recording_matplotlib(method: Any, read: matplotlib_plots.Reader) -> Any:
        signature = inspect.signature(method)

        @functools.wraps(method)
        def stand_in(*args: Any, **kwargs: Any) -> Any:
            if enclosing or _is_called_by_a_library(script):
                return method(*args, **kwargs)
            enclosing.append(drawing_of("", {}))  # what it draws through others is part of it
            try:
                drawn = method(*args, **kwargs)
                with suppress(Exception):  # with no record, R's plot is reported as not checked
                    for kind, found in read(_by_name(signature, args, kwargs), drawn):
                        drawings.append(drawing_of(kind, {**found, **limits}, True))
                    if isinstance(drawn, BarContainer):
                        axis = args[0].xaxis if drawn.orientation == "vertical" else args[0].yaxis
                        last_bars[axis] = drawn, drawings[-1]
                return drawn
            finally:
                limits.clear()
                enclosing.pop()

        return stand_in

    set_ticklabels = Axis.set_ticklabels

    @functools.wraps(set_ticklabels)
    def note_bar_labels(axis: Axis, *args: Any, **kwargs: Any) -> Any:
        """``plt.xticks`` and pandas label bars after they are drawn."""
        texts = set_ticklabels(axis, *args, **kwargs)
        if axis in last_bars and not enclosing:
            bars, drawing = last_bars[axis]
            for name in [name for name in drawing.numbers if name.startswith(BAR_LABEL)]:
                del drawing.numbers[name]
            by_label = bars_by_label(matplotlib_plots.labels_at_ticks(bars, axis))
            drawing.numbers.update(drawing_of("barplot", by_label).numbers)
        return texts

    Axis.set_ticklabels = note_bar_labels  # type: ignore[method-assign, assignment]
    replace_everywhere({f: recording(f, *entry) for f, entry in _FUNCTIONS.items()})
    replace_everywhere({canvas: note_limits})
    for cls, entry in _METHODS.items():
        cls.plot = recording(cls.plot, *entry)
    for name, reader in matplotlib_plots.READERS.items():
        owner = Axes if hasattr(Axes, name) else Axes3D
        setattr(owner, name, recording_matplotlib(getattr(owner, name), reader))


def _by_name(signature: inspect.Signature, args: tuple[Any, ...], kwargs: Arguments) -> Arguments:
    """All the arguments of a call, with the defaults."""
    bound = signature.bind(*args, **kwargs)
    bound.apply_defaults()
    return bound.arguments


def _is_called_by_a_library(script: str) -> bool:
    """Whether one of our own functions, such as `legend`, stands between the script and here."""
    frame = inspect.currentframe()
    while frame and frame.f_code.co_filename != script:
        module = frame.f_globals.get("__name__", "")
        if module.startswith("learnbayes.") and module != __name__:
            return True
        frame = frame.f_back
    return False


def _caller() -> FrameType:
    """The innermost running code outside this module."""
    frame: Any = inspect.currentframe()
    while frame.f_globals is globals():
        frame = frame.f_back
    return cast(FrameType, frame)


def _callers_variables() -> Mapping[str, object]:
    return {**_caller().f_globals, **_caller().f_locals}


def _as_the_caller(function: Any, args: tuple[Any, ...], kwargs: Arguments) -> Any:
    """Call a function so that a formula sees the variables that it would see with no recorder."""
    if not (args and isinstance(args[0], str)):
        return function(*args, **kwargs)
    call = {"__function": function, "__args": args, "__kwargs": kwargs}
    return eval("__function(*__args, **__kwargs)", {**_callers_variables(), **call})
