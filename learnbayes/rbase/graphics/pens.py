"""R's colours, line types and labels, in matplotlib's terms."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias, cast

import numpy as np
import pandas as pd

from learnbayes._core.arguments import count
from learnbayes.rbase.vectors.reading import is_categorical

Colour: TypeAlias = str | tuple[float, float, float] | tuple[float, float, float, float]
LineType: TypeAlias = str | tuple[int, tuple[int, ...]]

# R's default palette since 4.0. Numbers past its end start again, and 0 is no colour.
_PALETTE = ("black", "#DF536B", "#61D04F", "#2297E6", "#28E2E5", "#CD0BBC", "#F5C710", "#9E9E9E")

# Names that mean a much darker colour to matplotlib.
_LIGHTER = {"gray": "#BEBEBE", "grey": "#BEBEBE", "maroon": "#B03060", "purple": "#A020F0"}

# The brightness of the four shades of an X11 colour, such as red1 to red4.
_SHADES = {"1": 1.0, "2": 0.932, "3": 0.804, "4": 0.548}

# In the order of R's numbers, 1 to 6.
_LINE_TYPES: dict[str, LineType] = {
    "solid": "-",
    "dashed": "--",
    "dotted": ":",
    "dotdash": "-.",
    "longdash": (0, (7, 3)),
    "twodash": (0, (2, 2, 6, 2)),
}
_BLANK = (0, (0, 1))


def each(value: object) -> list[Any]:
    """The entries of an option that may be one value or a vector of them."""
    if isinstance(value, np.ndarray):
        return list(value.ravel("F").tolist())
    if isinstance(value, Mapping):
        return list(value.values())
    return [value] if isinstance(value, str) or not isinstance(value, Iterable) else list(value)


def is_missing(entry: object) -> bool:
    """Whether an entry stands for R's NA."""
    return entry is None or entry is pd.NA or (isinstance(entry, float) and entry != entry)


def texts(labels: object, digits: int = 15) -> list[str]:
    """Labels as R writes them: 2.0 is "2", and a missing one is blank."""
    return ["" if is_missing(label) else _text(label, digits) for label in each(labels)]


def _text(label: object, digits: int) -> str:
    return f"{label:.{digits}g}" if isinstance(label, float) else str(label)


def colours(col: object, name: str = "col") -> list[Colour]:
    """The colours that `col` names. A tuple such as (1, 0.5, 0) is one colour, as in matplotlib."""
    from matplotlib.colors import is_color_like

    if name == "border" and isinstance(col, bool):
        return ["black" if col else "none"]
    if isinstance(col, tuple) and is_color_like(col) and not isinstance(col[0], str):
        return [cast(Colour, col)]
    if is_categorical(col):  # a colour for each level
        col = pd.Categorical(cast(Any, col)).codes + 1
    if isinstance(col, np.ndarray) and col.dtype == float and col.shape[1:] in ((3,), (4,)):
        col = col.tolist()  # from one of matplotlib's colour maps
    entries = [tuple(entry) if isinstance(entry, list) else entry for entry in each(col)]
    known = {entry: _colour(entry, name) for entry in dict.fromkeys(entries)}
    return [known[entry] for entry in entries]


def _colour(col: object, option: str) -> Colour:
    from matplotlib.colors import CSS4_COLORS, is_color_like, to_rgb

    if is_missing(col):
        return "none"
    if not isinstance(col, Iterable) or (isinstance(col, str) and col.isdecimal()):
        position = count(col, option, minimum=0)
        return _PALETTE[(position - 1) % len(_PALETTE)] if position else "none"
    name = str(col).lower().replace(" ", "").replace("transparent", "none")
    if name in _LIGHTER:
        return _LIGHTER[name]
    if grey := re.fullmatch(r"gr[ae]y(\d\d?|100)", name):
        return (int(grey[1]) / 100,) * 3
    if name[:-1] in CSS4_COLORS.keys() - {"black"} and name[-1] in _SHADES:
        hue = to_rgb(name[:-1])
        return cast(Colour, tuple(_SHADES[name[-1]] * part / max(hue) for part in hue))
    for spelling in (col, name):
        if is_color_like(spelling):
            return cast(Colour, spelling)
    raise ValueError(f"{option} must be a colour such as 'red', '#FF0000' or 2, but got {col!r}")


def line_type(lty: object) -> LineType:
    """matplotlib's line style for one of R's, given by number or by name."""
    if is_missing(lty):
        return _BLANK
    if not isinstance(lty, str):
        position = count(lty, "lty", minimum=0)
        return list(_LINE_TYPES.values())[(position - 1) % len(_LINE_TYPES)] if position else _BLANK
    if lty in _LINE_TYPES.values():
        return lty
    known = _LINE_TYPES | {"blank": _BLANK}
    if lty not in known:
        raise ValueError(f"lty must be 0 to 6 or one of {', '.join(known)}, but got {lty!r}")
    return known[lty]
