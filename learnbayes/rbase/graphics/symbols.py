"""R's line types and symbols, in matplotlib's terms."""

from __future__ import annotations

import functools
import re
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeAlias

from learnbayes._core.arguments import count
from learnbayes.rbase.graphics.labels import is_missing_entry

if TYPE_CHECKING:
    from matplotlib.path import Path

LineType: TypeAlias = str | tuple[int, tuple[int, ...]]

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


def line_type(lty: object) -> LineType:
    """matplotlib's line style for one of R's, given by number or by name."""
    if is_missing_entry(lty):
        return _BLANK
    if not isinstance(lty, str):
        position = count(lty, "lty", minimum=0)
        return list(_LINE_TYPES.values())[(position - 1) % len(_LINE_TYPES)] if position else _BLANK
    if lty in _LINE_TYPES.values():
        return lty
    if re.fullmatch(r"([1-9A-Fa-f]{2}){1,4}", lty):  # the lengths of dashes and gaps, as in "44"
        return 0, tuple(int(digit, 16) for digit in lty)
    known = _LINE_TYPES | {"blank": _BLANK}
    if lty not in known:
        raise ValueError(f"lty must be 0 to 6 or one of {', '.join(known)}, but got {lty!r}")
    return known[lty]


class Symbol(NamedTuple):
    """A symbol: matplotlib's `markers` laid over each other, or else a `character`."""

    markers: str
    fill: Literal["none", "col", "bg"] = "none"
    points: float = 5.4  # its width
    character: str = ""

    def outline(self) -> Path:
        """The shape to give to ``scatter``."""
        from matplotlib.markers import MarkerStyle
        from matplotlib.path import Path
        from matplotlib.textpath import TextPath

        if self.character:
            letter = TextPath((0, 0), self.character.replace("$", r"\$"))
            middle = letter.get_extents().get_points().mean(axis=0)
            return Path(letter.vertices - middle, letter.codes)
        parts = [MarkerStyle(marker) for marker in self.markers]
        return Path.make_compound_path(
            *(m.get_transform().transform_path(m.get_path()) for m in parts)
        )


# In the order of R's numbers, 0 to 25.
_NUMBERED = (
    *(Symbol(markers) for markers in "so^+x"),
    *(
        Symbol(markers, points=7)
        for markers in ("D", "v", "sx", "+x", "D+", "o+", "^v", "s+", "ox")
    ),
    Symbol("s^"),
    *(Symbol(markers, "col") for markers in "so^Do"),
    Symbol("o", "col", 3.6),
    *(Symbol(markers, "bg") for markers in "osD^v"),
)
CIRCLE = _NUMBERED[1]
NOTHING = Symbol("o", points=0)


@functools.lru_cache  # a long vector has few distinct entries
def symbol(pch: object) -> Symbol:
    """The symbol for one of R's, given by number or as a character."""
    if is_missing_entry(pch) or pch == -1:
        return NOTHING
    if not isinstance(pch, str):
        code = count(pch, "pch", minimum=0)
        if code < len(_NUMBERED):
            return _NUMBERED[code]
        if not 32 <= code < 127:
            raise ValueError(f"pch must be 0 to 25, a character or its ASCII code, but got {code}")
        pch = chr(code)
    if not pch[:1].strip():
        return NOTHING
    return Symbol("o", "col", 0.6) if pch[0] == "." else Symbol("", "col", 7.5, pch[0])
