"""Round numbers, and the labels along an axis."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from learnbayes._core.types import Array
from learnbayes.rbase.graphics.pens import texts

if TYPE_CHECKING:
    from matplotlib.axis import Axis

_CHARACTERS_PER_INCH = 12
_LINES_PER_INCH = 5


def numeric_labels(labels: pd.Index[Any]) -> Array | None:
    """The labels as numbers, if they are distinct finite numbers or such numbers as text."""
    plain = labels.to_numpy() if labels.dtype.kind in "iuf" else [str(label) for label in labels]
    values = np.asarray(pd.to_numeric(plain, errors="coerce"), dtype=float)
    return values if labels.is_unique and np.isfinite(values).all() else None


def write_labels(axis: Axis, places: Array, labels: object, to_scale: bool) -> None:
    """Label every place if there is room. If not, numbers thin out and names turn upright first."""
    across = axis is axis.axes.xaxis
    box = axis.axes.bbox
    inches = (box.width if across else box.height) / axis.axes.figure.dpi
    words = texts(labels, digits=7)
    room = inches * _LINES_PER_INCH
    room_if_level = inches * _CHARACTERS_PER_INCH / (max(map(len, words)) + 1) if across else room
    if len(words) > room_if_level and across and not to_scale:
        axis.set_tick_params(labelrotation=90)
    step = math.ceil(len(words) / max(1, room_if_level if to_scale else room))
    if step > 2:  # so that the numbers that remain are round ones
        step = next(k * 10**p for p in range(10) for k in (1, 2, 5) if k * 10**p >= step)
    if len(axis.get_majorticklocs()):  # or xaxt="n" has taken them away
        axis.set_ticks(places[::step], words[::step], parse_math=False)


def pretty(low: float, high: float, wanted: int) -> Array:
    """Multiples of 1, 2 or 5 times a power of ten that cover low..high in about `wanted` steps."""
    size = max(abs(low), abs(high))
    width = high / wanted - low / wanted if size > 1e300 else (high - low) / wanted
    if width <= 1e-15 * size or size < 1e-300:  # a constant sample, which has no width to go by
        width = 0.75 * (min(size, 9 + size / 10) if size >= 1e-300 else 1)
    power = 10.0 ** math.floor(math.log10(width))
    # R's documented biases towards the larger unit put the cut-offs at 1.4, 2.8 and 7. Weighing
    # the distances themselves also settles a width on a cut-off as R does.
    unit = power
    for multiple, bias in ((2, 1.5), (5, 2.75), (10, 1.5)):
        if multiple * power - width < bias * (width - unit):
            unit = multiple * power
    first, last = math.floor(low / unit + 1e-10), math.ceil(high / unit - 1e-10)
    if first >= last:
        first, last = (last - 1, last) if last >= 0 else (last, last + 1)
    return np.arange(first, last + 1, dtype=np.float64) * unit
