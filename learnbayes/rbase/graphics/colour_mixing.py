"""Colours made from numbers."""

import numpy as np

from learnbayes._core.arguments import number, vector
from learnbayes._core.domains import POSITIVE, PROBABILITY, Domain
from learnbayes._core.types import Vector
from learnbayes.rbase.graphics.coordinates import recycled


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
    >>> lb.rgb(1, 0, 0, 0.5)
    '#FF000080'
    """
    full = number(maxColorValue, "maxColorValue", POSITIVE)
    domain = Domain(f"between 0 and {full:g}", 0.0, full)
    given = {"red": red, "green": green, "blue": blue} | ({} if alpha is None else {"alpha": alpha})
    parts = np.column_stack(recycled(*(vector(v, name, domain) for name, v in given.items())))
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
    >>> lb.gray([0, 0.5])
    ['#000000', '#808080']
    """
    levels = vector(level, "level", PROBABILITY)
    return rgb(levels, levels, levels, alpha)
