"""Read matplotlib's common plotting calls as the records that R's would make.

Each reader is given a call's arguments by name and what the call returned. It yields a kind and its
numbers for each thing drawn. What a record lacks is not compared, so it leaves out only what the
call was not given.
"""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, TypeAlias

import numpy as np

from learnbayes.testing.record_python.wrapping import all_numbers, bar_labels, bars_by_label, lb

Arguments: TypeAlias = Mapping[str, Any]
Records: TypeAlias = Iterator[tuple[str, Arguments]]
Reader: TypeAlias = Callable[[Arguments, Any], Records]


def _renamed(kind: str, **sources: str) -> Reader:
    """A reader that takes each of R's numbers straight from one argument."""

    def read(a: Arguments, drawn: Any) -> Records:
        yield kind, {name: a[source] for name, source in sources.items()}

    return read


def _lines(a: Arguments, lines: Any) -> Records:
    """With y alone, matplotlib draws it against its `position`, counted from 0."""
    columns = () if a.get("data") is None else a["data"]
    given = [x for x in a["args"] if not isinstance(x, str) or x in columns]
    across = "x" if len(given) > 1 else "position"
    for line in lines:
        yield "points", {across: line.get_xdata(), "y": line.get_ydata()}


def _stems(a: Arguments, stems: Any) -> Records:
    return _lines(a, [stems.markerline])


def _ecdf(a: Arguments, drawn: Any) -> Records:
    x = np.sort(all_numbers(a["x"]))
    yield "points", {"x": x, "y": np.arange(1, x.size + 1) / x.size}


def _polygons(a: Arguments, drawn: Any) -> Records:
    x, y, *_ = [given for given in a["args"] if not isinstance(given, str)]
    yield "polygon", {"x": x, "y": y}


def _histogram(a: Arguments, drawn: Any) -> Records:
    x = all_numbers(a["x"])
    x = np.sort(x[np.isfinite(x)])
    count = x.size if a["weights"] is None else np.sum(a["weights"])
    scale = {"area": 1} if a["density"] else {"total count": count}
    yield "hist", {"x": x, "breaks": a["bins"] if np.ndim(a["bins"]) else None, **scale}


def _bars(place: str, length: str) -> Reader:
    def read(a: Arguments, drawn: Any) -> Records:
        at = bar_labels(a[place])
        # Bars at 0, 1, 2, ... or 1, 2, 3, ... may be given their labels by a later call.
        is_counted = at.size and at[0] in (0, 1) and (np.diff(at) == 1).all()
        own = None if is_counted and all_numbers(a[place]).size else at
        labels = bar_labels(a["kwargs"].get("tick_label", own))
        are_places = all_numbers(a[place]).size and np.asarray(a[place]).dtype != bool
        by_label = bars_by_label(a["kwargs"].get("tick_label", None if are_places else a[place]))
        yield "barplot", {"height": a[length], "labels": labels, "x": at, **by_label}

    return read


def labels_at_ticks(bars: Any, axis: Any) -> list[str | None]:
    """The label that each bar has on an axis, or None if no tick stands at its middle."""
    along = 0 if bars.orientation == "vertical" else 1
    ticks = {round(tick.get_position()[along], 6): tick for tick in axis.get_ticklabels()}
    found = [ticks.get(round(bar.get_center()[along], 6)) for bar in bars]
    return [None if tick is None else tick.get_text() for tick in found]


def _boxes(a: Arguments, drawn: Any) -> Records:
    boxes = lb.boxplot(a["x"], plot=False)
    yield "boxplot", {"stats": boxes.stats, "outliers": np.sort(boxes.out)}


def _sloping_line(a: Arguments, drawn: Any) -> Records:
    (x, y), slope = a["xy1"], a["slope"]
    if slope is None:
        slope = (a["xy2"][1] - y) / (a["xy2"][0] - x)
    yield "abline", {"line": [y - slope * x, slope]}


def _text(a: Arguments, drawn: Any) -> Records:
    yield "text", {"x": a["x"], "y": a["y"], "labels": a["s"]}


def _grid(*given: Any) -> Arguments:
    """R's x, y and z from z alone or all three. matplotlib's z has a row for each y, not each x."""
    if len(given) < 3:
        return {"z": np.transpose(given[0])}
    x, y, z = map(np.asarray, given[:3])
    if x.ndim == 1:
        return {"z": z.T, "x": x, "y": y}
    if np.ptp(x[0]) == 0:  # from meshgrid(indexing="ij"), which lays them out as R does
        return {"z": z, "x": x[:, 0], "y": y[0]}
    return {"z": z.T, "x": x[0], "y": y[:, 0]}


def _contours(a: Arguments, drawn: Any) -> Records:
    levels = a["args"][-1] if len(a["args"]) in (2, 4) else a["kwargs"].get("levels")
    yield "contour", {**_grid(*a["args"]), "levels": levels if np.ndim(levels) else None}


def _image(a: Arguments, drawn: Any) -> Records:
    given = a["args"] if "X" not in a else [a[name] for name in "XYZ" if name in a]
    grid = _grid(*given)
    yield "image", {**grid, "rows": len(grid["z"])}


#: By the name of a method of Axes, or of Axes3D.
READERS: dict[str, Reader] = {
    "plot": _lines,
    "scatter": _renamed("points", x="x", y="y"),
    "step": _renamed("points", x="x", y="y"),
    "ecdf": _ecdf,
    "stem": _stems,
    "vlines": _renamed("segments", x0="x", y0="ymin", x1="x", y1="ymax"),
    "hlines": _renamed("segments", x0="xmin", y0="y", x1="xmax", y1="y"),
    "hist": _histogram,
    "bar": _bars("x", "height"),
    "barh": _bars("y", "width"),
    "boxplot": _boxes,
    "axhline": _renamed("abline", h="y"),
    "axvline": _renamed("abline", v="x"),
    "axline": _sloping_line,
    "text": _text,
    "fill": _polygons,
    "pie": _renamed("pie", x="x"),
    "contour": _contours,
    "contourf": _image,
    "pcolormesh": _image,
    "imshow": _image,
    "plot_surface": _image,
}
