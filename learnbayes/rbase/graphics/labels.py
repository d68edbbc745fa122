"""Turn what a user gives as labels into the text that matplotlib draws."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from learnbayes import lazy_pandas as pd
from learnbayes._core.printing import r_label
from learnbayes.rbase.graphics.plotmath import Expression

if TYPE_CHECKING:
    from matplotlib.text import Text


def as_list(value: object) -> list[Any]:
    """The entries of one value, a vector or a matrix. As in R, a matrix is read by columns."""
    if isinstance(value, np.ndarray | pd.DataFrame):
        return list(np.asarray(value).ravel("F").tolist())
    if isinstance(value, Mapping):
        return list(value.values())
    return [value] if isinstance(value, str) or not isinstance(value, Iterable) else list(value)


def is_missing(entry: object) -> bool:
    """Whether an entry stands for R's NA."""
    if isinstance(entry, float):
        return entry != entry
    return entry is None or type(entry).__name__ == "NAType"  # pd.NA, without importing pandas


def texts(labels: object, digits: int = 15) -> list[str]:
    """Labels as R writes them: 2.0 is "2", and a missing one is blank."""

    def text(label: object) -> str:
        if isinstance(label, str):
            return label  # str(label) would turn an Expression into plain text
        return r_label(float(f"{label:.{digits}g}") if isinstance(label, float) else label)

    return ["" if is_missing(label) else text(label) for label in as_list(labels)]


def typeset(labels: list[str]) -> tuple[list[str], bool]:
    """The strings for matplotlib, and its ``parse_math``. Only an `expression` is mathematics."""
    if not any(isinstance(label, Expression) for label in labels):
        return labels, False
    return [
        label.mathtext if isinstance(label, Expression) else label.replace("$", r"\$")
        for label in labels
    ], True


def set_text(artist: Text, label: object) -> None:
    """Have matplotlib's Text show a label. A vector of labels gives a line each."""
    lines, is_math = typeset(texts(label))
    artist.set(text="\n".join(lines), parse_math=is_math)
