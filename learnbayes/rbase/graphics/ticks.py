"""Write the labels of bars or cells along an axis."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from learnbayes._core.types import Array

if TYPE_CHECKING:
    from matplotlib.axis import Axis

_CHARACTERS_PER_INCH = 11
_LINES_PER_INCH = 5


def numeric_labels(labels: pd.Index[Any]) -> Array | None:
    """The labels as numbers, if they are distinct finite numbers or such numbers as text."""
    plain = labels.to_numpy() if labels.dtype.kind in "iuf" else [str(label) for label in labels]
    values = np.asarray(pd.to_numeric(plain, errors="coerce"), dtype=float)
    return values if labels.is_unique and np.isfinite(values).all() else None


def write_labels(axis: Axis, places: Array, labels: pd.Index[Any], to_scale: bool) -> None:
    """Label every place if there is room. If not, a scale keeps its ticks and names thin out."""
    across = axis is axis.axes.xaxis
    box = axis.axes.bbox
    inches = (box.width if across else box.height) / axis.axes.figure.dpi
    texts = [f"{label:.7g}" if isinstance(label, float) else str(label) for label in labels]
    room = inches * _LINES_PER_INCH
    room_if_level = inches * _CHARACTERS_PER_INCH / (max(map(len, texts)) + 1) if across else room
    if len(texts) <= room_if_level:
        axis.set_ticks(places, texts)
    elif not to_scale:
        step = math.ceil(len(texts) / room)
        axis.set_ticks(places[::step], texts[::step], rotation=90 if across else 0)
