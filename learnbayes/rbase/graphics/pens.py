"""What a plot draws with: R's line types and symbols, in matplotlib's terms."""

from __future__ import annotations

import functools
import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeAlias, TypeVar

from learnbayes._core.arguments import count
from learnbayes.rbase.graphics.labels import is_missing

if TYPE_CHECKING:
    from matplotlib.path import Path

T = TypeVar("T")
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

# R's fonts: plain, bold, italic, and both.
_BOLD, _ITALIC = {"fontweight": "bold"}, {"fontstyle": "italic"}
_FONTS = {1: {}, 2: _BOLD, 3: _ITALIC, 4: _BOLD | _ITALIC}

#: The options that may have an entry for each point, line or bar.
IN_TURN = ("col", "bg", "border", "lwd", "lty", "pch", "cex", "density", "angle")


class Pen(dict[str, Any]):
    """The checked options of a plot, under R's names. Its methods give matplotlib's keywords.

    Each option in `IN_TURN` is a list. As in R, the lines or bars of a plot take its entries in
    turn, and start again when they run out; `turn` counts them from 0. Only the first takes the
    `label`, so that a legend shows it once.
    """

    def entry(self, option: str, turn: int, default: object) -> Any:
        """An option's entry for this turn."""
        return in_turn(self.get(option) or [default], turn)

    def taking(self, turns: Sequence[int]) -> Pen:
        """A pen that has only the entries for these turns, in this order."""
        varying = [option for option in IN_TURN if len(self.get(option, ())) > 1]
        chosen = {option: [in_turn(self[option], turn) for turn in turns] for option in varying}
        return Pen(self, **chosen, label=self.get("label") if 0 in turns else None)

    def line(self, turn: int = 0) -> dict[str, Any]:
        """The keywords for one line."""
        return {
            "color": self.entry("col", turn, "black"),
            "linewidth": self.entry("lwd", turn, 1),
            "linestyle": self.entry("lty", turn, "-"),
            "label": None if turn else self.get("label"),
            "clip_on": not self.get("xpd"),
        }

    def lines(self) -> dict[str, Any]:
        """The keywords for a collection of lines, which take the entries in turn."""
        return {
            "colors": self.get("col") or ["black"],
            "linewidths": self.get("lwd") or [1],
            "linestyles": self.get("lty") or "solid",
        }

    def shape(self, turn: int) -> dict[str, Any]:
        """The keywords for a bar, a box or a polygon: `col` fills it and `border` outlines it."""
        keywords = self.line(turn) | {"linewidth": self.entry("lwd", turn, 0.8)}
        del keywords["color"]
        fill, density = self.entry("col", turn, "none"), self.entry("density", turn, 0)
        if not density > 0:
            return keywords | {"facecolor": fill, "edgecolor": self.entry("border", turn, "black")}
        # Lines of that colour replace the fill. matplotlib has four directions for them, and draws
        # about five lines to the inch for each time that the character is repeated.
        direction = "-/|\\"[round(self.entry("angle", turn, 45) / 45) % 4]
        hatch = direction * min(max(round(density / 5), 1), 10)
        edge = "black" if fill == "none" else fill
        return keywords | {"facecolor": "none", "edgecolor": edge, "hatch": hatch}

    def font(self, suffix: str = "", turn: int = 0) -> dict[str, Any]:
        """The keywords for text, from `cex`, `col` and `font` with a suffix such as "_main"."""
        keywords = dict(_FONTS[self.get("font" + suffix, 2 if suffix == "_main" else 1)])
        if sizes := self.get("cex" + suffix):
            keywords["fontsize"] = 10 * in_turn(sizes, turn)
        if colours := self.get("col" + suffix):
            keywords["color"] = in_turn(colours, turn)
        return keywords


def in_turn(entries: Sequence[T], turn: int) -> T:
    """The entry at this position, counting on from the start when they run out."""
    return entries[turn % len(entries)]


def line_type(lty: object) -> LineType:
    """matplotlib's line style for one of R's, given by number or by name."""
    if is_missing(lty):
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
    if is_missing(pch) or pch == -1:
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
