"""R's colours: by number, by name, and mixed from red, green and blue."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Any, TypeAlias, cast

import numpy as np

from learnbayes import lazy_pandas as pd
from learnbayes._core.arguments import count, number, vector
from learnbayes._core.domains import POSITIVE, PROBABILITY, Domain
from learnbayes._core.recycling import recycled_together
from learnbayes._core.types import Vector
from learnbayes.rbase.graphics.coordinates import is_factor
from learnbayes.rbase.graphics.labels import as_list, is_missing_entry
from learnbayes.rbase.vectors.collation import as_categorical
from learnbayes.rbase.vectors.reading import is_categorical

Colour: TypeAlias = str | tuple[float, float, float] | tuple[float, float, float, float]

# R's default palette since 4.0. Numbers past its end start again, and 0 is no colour.
_PALETTE = ("black", "#DF536B", "#61D04F", "#2297E6", "#28E2E5", "#CD0BBC", "#F5C710", "#9E9E9E")

# R's names that matplotlib lacks, or takes for a much darker colour.
_R_COLOURS = {
    "gray": "#BEBEBE", "grey": "#BEBEBE", "maroon": "#B03060", "purple": "#A020F0",
    "navyblue": "#000080", "violetred": "#D02090", "lightgoldenrod": "#EEDD82",
    "lightslateblue": "#8470FF", "transparent": "none",
}  # fmt: skip

# The brightness of the four shades of an X11 colour, such as red1 to red4.
_SHADES = {"1": 1.0, "2": 0.932, "3": 0.804, "4": 0.548}


def colours(col: object, name: str = "col") -> list[Colour]:
    """The colours that `col` names. A tuple such as (1, 0.5, 0) is one colour, as in matplotlib."""
    from matplotlib.colors import is_color_like

    if name == "border" and isinstance(col, bool):
        return ["black" if col else "none"]
    if isinstance(col, tuple) and is_color_like(col) and not isinstance(col[0], str):
        return [cast(Colour, col)]
    # A factor gives a colour for each level. So does a column of groups, such as "male" and
    # "female", which is a factor in R's copy of a data set and text in ours.
    is_column = isinstance(col, pd.Series) and is_factor(col) and col.nunique() > 1
    if is_categorical(col) or (
        is_column and not any(map(_is_colour, as_categorical(col).categories))
    ):
        col = as_categorical(col).codes + 1
    is_matrix = type(col) is np.ndarray and col.dtype == float and col.shape[1:] in ((3,), (4,))
    if is_matrix and np.max(cast(Any, col)) <= 1:  # from one of matplotlib's colour maps
        col = np.asarray(col).tolist()
    entries = [tuple(entry) if isinstance(entry, list) else entry for entry in as_list(col)]
    known = {entry: _colour(entry, name) for entry in dict.fromkeys(entries)}
    return [known[entry] for entry in entries]


def _is_colour(name: str) -> bool:
    """Whether R or matplotlib has a colour of this name."""
    try:
        _colour(name, "col")
    except ValueError:
        return False
    return True


def _colour(col: object, option: str) -> Colour:
    """matplotlib's form of one colour. An error names `option` as the argument at fault."""
    from matplotlib.colors import CSS4_COLORS, is_color_like, to_rgb

    if is_missing_entry(col):
        return "none"
    if not isinstance(col, Iterable) or (isinstance(col, str) and col.isdecimal()):
        position = count(col, option, minimum=0)
        return _PALETTE[(position - 1) % len(_PALETTE)] if position else "none"
    # R's names ignore case and spaces. But "M" is the name of a group, not matplotlib's magenta.
    name = str(col).lower().replace(" ", "") if len(str(col)) > 1 else str(col)
    if name in _R_COLOURS:
        return _R_COLOURS[name]
    if grey := re.fullmatch(r"gr[ae]y(\d\d?|100)", name):
        return (int(grey[1]) / 100,) * 3
    if name[-1:] in _SHADES and name[:-1] in {*CSS4_COLORS, *_R_COLOURS} - {"black", "transparent"}:
        hue = to_rgb(_R_COLOURS.get(name[:-1], name[:-1]))
        return cast(Colour, tuple(_SHADES[name[-1]] * part / max(hue) for part in hue))
    for spelling in (col, name):
        if is_color_like(spelling):
            return cast(Colour, spelling)
    raise ValueError(f"{option} must be a colour such as 'red', '#FF0000' or 2, but got {col!r}")


def rgb(
    red: Vector,
    green: Vector,
    blue: Vector,
    alpha: Vector | None = None,
    *,
    maxColorValue: float = 1,
) -> str | list[str]:
    """Mix a colour from red, green and blue.

    R: ``rgb``.

    Parameters
    ----------
    red, green, blue : float or array-like
        The strength of each, from 0 to `maxColorValue`.
    alpha : float or array-like, optional
        The opacity, on the same scale.
    maxColorValue : float
        Full strength.

    Returns
    -------
    str or list of str

    Examples
    --------
    >>> rgb(1, 0, 0, 0.5)
    '#FF000080'
    """
    full = number(maxColorValue, "maxColorValue", POSITIVE)
    domain = Domain(f"between 0 and {full:g}", 0.0, full)
    given = {"red": red, "green": green, "blue": blue} | ({} if alpha is None else {"alpha": alpha})
    parts = np.column_stack(
        recycled_together(*(vector(v, name, domain) for name, v in given.items()))
    )
    levels = (parts if full == 255 else 255 * (parts / full) + 0.5).astype(np.uint8)
    codes = ["#" + row.tobytes().hex().upper() for row in levels]
    return codes[0] if len(codes) == 1 else codes


def gray(level: Vector, alpha: Vector | None = None) -> str | list[str]:
    """Make a grey, from 0 for black to 1 for white.

    R: ``gray``.

    Parameters
    ----------
    level : float or array-like
        The lightness.
    alpha : float or array-like, optional
        The opacity, from 0 to 1.

    Returns
    -------
    str or list of str

    Examples
    --------
    >>> gray([0, 0.5])
    ['#000000', '#808080']
    """
    levels = vector(level, "level", PROBABILITY)
    return rgb(levels, levels, levels, alpha)


def gray_shades(n: int) -> str | list[str]:
    """R's ``gray.colors``: n greys from dark to light, which look evenly spaced."""
    return gray(np.linspace(0.3**2.2, 0.9**2.2, n) ** (1 / 2.2))
