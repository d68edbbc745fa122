"""Turn labels into the text that matplotlib draws, and place them and round numbers on an axis."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from learnbayes import lazy_pandas as pd
from learnbayes._core.printing import r_label
from learnbayes._core.types import Array
from learnbayes.rbase.graphics.plotmath import MathLabel

if TYPE_CHECKING:
    from matplotlib.axis import Axis
    from matplotlib.text import Text


def as_list(value: object) -> list[Any]:
    """The entries of one value, a vector or a matrix. As in R, a matrix is read by columns."""
    if isinstance(value, np.ndarray | pd.DataFrame):
        return list(np.asarray(value).ravel("F").tolist())
    if isinstance(value, Mapping):
        return list(value.values())
    return [value] if isinstance(value, str) or not isinstance(value, Iterable) else list(value)


def is_missing_entry(entry: object) -> bool:
    """Whether an entry stands for R's NA."""
    if isinstance(entry, float):
        return entry != entry
    return entry is None or type(entry).__name__ == "NAType"  # pd.NA, without importing pandas


def texts(labels: object, digits: int = 15) -> list[str]:
    """Labels as R writes them: 2.0 is "2", and a missing one is blank."""

    def text(label: object) -> str:
        if isinstance(label, str):
            return label  # str(label) would turn a MathLabel into plain text
        return r_label(float(f"{label:.{digits}g}") if isinstance(label, float) else label)

    return ["" if is_missing_entry(label) else text(label) for label in as_list(labels)]


def typeset(labels: list[str]) -> tuple[list[str], bool]:
    """The strings for matplotlib, and its ``parse_math``. Only an `expression` is mathematics."""
    if not any(isinstance(label, MathLabel) for label in labels):
        return labels, False
    return [
        label.mathtext if isinstance(label, MathLabel) else label.replace("$", r"\$")
        for label in labels
    ], True


def set_text(artist: Text, label: object) -> None:
    """Have matplotlib's Text show a label. A vector of labels gives a line each."""
    lines, is_math = typeset(texts(label))
    artist.set(text="\n".join(lines), parse_math=is_math)


_CHARACTERS_PER_INCH = 12
_LINES_PER_INCH = 5


def numeric_labels(labels: Iterable[object]) -> Array | None:
    """The labels as numbers, if they are distinct finite numbers or such numbers as text."""
    try:
        values = np.array([float(str(label)) for label in labels])
    except ValueError:
        return None
    return values if np.isfinite(values).all() and np.unique(values).size == values.size else None


def room_for(axis: Axis, letters: int | None) -> float:
    """How many labels of this length fit along an axis. None is for labels turned upright."""
    across = axis is axis.axes.xaxis
    box = axis.axes.bbox
    inches = float(box.width if across else box.height) / axis.axes.figure.dpi
    if across and letters is not None:
        return inches * _CHARACTERS_PER_INCH / (letters + 1)
    return inches * _LINES_PER_INCH


def has_ticks(axis: Axis) -> bool:
    """True, unless an axis has been told to have no ticks, as by ``xaxt="n"``."""
    return len(getattr(axis.get_major_locator(), "locs", [0])) > 0


def write_labels(axis: Axis, places: Array, labels: object, to_scale: bool) -> None:
    """Put ticks with labels at `places`, leaving some out if they would overlap.

    Names are first turned upright to make room; numbers along a scale (`to_scale`) are not.
    """
    words = texts(labels, digits=7)
    room = room_for(axis, max(map(len, words), default=0))
    if len(words) > room and axis is axis.axes.xaxis and not to_scale:
        axis.set_tick_params(labelrotation=90)
        room = room_for(axis, None)
    step = max(1, math.ceil(len(words) / max(1, room)))
    if step > 2:  # so that the numbers that remain are round ones
        step = next(k * 10**p for p in range(10) for k in (1, 2, 5) if k * 10**p >= step)
    if has_ticks(axis):
        shown, is_math = typeset(words[::step])
        axis.set_ticks(places[: len(words) : step], shown, parse_math=is_math)


def pretty(
    low: float, high: float, wanted: int, biases: tuple[float, float] = (1.5, 2.75)
) -> Array:
    """Multiples of 1, 2 or 5 times a power of ten that cover low..high in about `wanted` steps."""
    size = max(abs(low), abs(high))
    # Near the largest float, high - low would overflow.
    width = high / wanted - low / wanted if size > 1e300 else (high - low) / wanted
    if width <= 1e-15 * size or size < 1e-300:  # a constant sample, which has no width to go by
        width = 0.75 * (min(size, 9 + size / 10) if size >= 1e-300 else 1)
    power = 10.0 ** math.floor(math.log10(width))
    # Take the unit nearest to the width, favouring the larger one by R's documented biases. By
    # default, 1 gives way to 2 at a width of 1.4, 2 to 5 at 2.8, and 5 to 10 at 7.
    unit = power
    for multiple, bias in ((2, biases[0]), (5, biases[1]), (10, biases[0])):
        if multiple * power - width < bias * (width - unit):
            unit = multiple * power
    first, last = math.floor(low / unit + 1e-10), math.ceil(high / unit - 1e-10)
    if first >= last:
        first, last = (last - 1, last) if last >= 0 else (last, last + 1)
    return np.arange(first, last + 1, dtype=np.float64) * unit
