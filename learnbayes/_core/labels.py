"""The names on vectors and matrices."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from learnbayes._core.types import Array


def as_labels(values: Array) -> Array:
    """Round to the 15 significant digits of R's names, so that 0.1 + 0.2 is found under 0.3."""
    with np.errstate(all="ignore"):
        decimals = 14 - np.floor(np.log10(np.abs(values)))
        scale = 10.0**decimals
        digits = np.rint(values * scale)
        labels: Array = digits / scale
        # Scaling is exact enough unless the power of ten is inexact or the digits are near a tie.
        safe = (np.abs(decimals - 11) <= 11) & (np.abs(values * scale - digits) < 0.4)
        safe &= np.abs(digits) >= 1e14 + (labels != values)
    labels[~safe] = [float(f"{value:.15g}") for value in values[~safe].tolist()]
    return labels


def names_of(value: Any) -> tuple[str, ...] | None:
    """The names of a vector's entries or of a table's columns, if they are text."""
    if not isinstance(value, Mapping | pd.Series | pd.DataFrame):
        return None
    names = tuple(value.keys())
    return names if all(isinstance(name, str) for name in names) else None
