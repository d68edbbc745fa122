"""R's colours and line types, in matplotlib's terms."""

import re
from collections.abc import Iterable
from typing import Any

from learnbayes._core.arguments import count

# R's default palette since 4.0. Numbers past its end start again, and 0 is no colour.
_PALETTE = ("black", "#DF536B", "#61D04F", "#2297E6", "#28E2E5", "#CD0BBC", "#F5C710", "#9E9E9E")

# The brightness of the four shades of an X11 colour, such as red1 to red4.
_SHADES = {"1": 1.0, "2": 0.932, "3": 0.804, "4": 0.548}

# In the order of R's numbers, 1 to 6.
_LINE_TYPES = {
    "solid": "-",
    "dashed": "--",
    "dotted": ":",
    "dotdash": "-.",
    "longdash": (0, (7, 3)),
    "twodash": (0, (2, 2, 6, 2)),
}
_BLANK = (0, (0, 1))


def each(value: Any) -> list[Any]:
    """The entries of an option that may be one value or a vector of them."""
    single = isinstance(value, str) or not isinstance(value, Iterable)
    return [value] if single else list(value)


def colours(col: Any) -> list[Any]:
    """The colours that `col` names. A tuple such as (1, 0.5, 0) is one colour, as in matplotlib."""
    from matplotlib.colors import is_color_like

    if isinstance(col, tuple) and is_color_like(col):
        return [col]
    return [_colour(entry) for entry in each(col)]


def _colour(col: Any) -> Any:
    from matplotlib.colors import CSS4_COLORS, is_color_like, to_rgb

    if not isinstance(col, Iterable) or (isinstance(col, str) and col.isdecimal()):
        position = count(col, "col", minimum=0)
        return _PALETTE[(position - 1) % len(_PALETTE)] if position else "none"
    name = str(col).lower().replace(" ", "").replace("transparent", "none")
    if grey := re.fullmatch(r"gr[ae]y(\d\d?|100)", name):
        return (int(grey[1]) / 100,) * 3
    if name[:-1] in CSS4_COLORS.keys() - {"black"} and name[-1] in _SHADES:
        hue = to_rgb(name[:-1])
        return tuple(_SHADES[name[-1]] * part / max(hue) for part in hue)
    for spelling in (col, name):
        if is_color_like(spelling):
            return spelling
    raise ValueError(f"col must be a colour such as 'red', '#FF0000' or 2, but got {col!r}")


def line_type(lty: Any) -> Any:
    """matplotlib's line style for one of R's, given by number or by name."""
    if not isinstance(lty, str):
        position = count(lty, "lty", minimum=0)
        return list(_LINE_TYPES.values())[(position - 1) % len(_LINE_TYPES)] if position else _BLANK
    if lty in _LINE_TYPES.values():
        return lty
    known = _LINE_TYPES | {"blank": _BLANK}
    if lty not in known:
        raise ValueError(f"lty must be 0 to 6 or one of {', '.join(known)}, but got {lty!r}")
    return known[lty]
