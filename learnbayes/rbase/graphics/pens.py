"""What a plot draws with: R's line types and symbols, in matplotlib's terms."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeAlias, TypeVar

from learnbayes._core.arguments import count
from learnbayes.rbase.graphics.colours import Colour
from learnbayes.rbase.graphics.labels import as_list, is_missing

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


@dataclass(frozen=True)
class Pen:
    """The colours, widths and so on to draw with. None stands for the default.

    Each option is a list. As in R, the lines or bars of a plot take its entries in turn, starting
    again when they run out; `turn` counts them from 0.
    """

    colours: list[Colour] | None
    widths: list[float] | None
    styles: list[LineType] | None
    label: str | None
    symbols: list[Symbol] | None = None
    sizes: list[float] | None = None
    fills: list[Colour] | None = None
    borders: list[Colour] | None = None
    hatches: list[str | None] | None = None
    clipped: bool = True

    def line(self, turn: int = 0) -> dict[str, Any]:
        """The keywords for one line."""
        return {
            "color": in_turn(self.colours or ["black"], turn),
            "linewidth": in_turn(self.widths or [1], turn),
            "linestyle": in_turn(self.styles or ["-"], turn),
            "label": self.label,
            "clip_on": self.clipped,
        }

    def for_turn(self, turn: int) -> Pen:
        """The pen that has only this turn's entry of each option. Only the first has the label."""
        own: dict[str, Any] = {"label": None} if turn else {}
        own |= {k: [in_turn(v, turn)] for k, v in vars(self).items() if v and isinstance(v, list)}
        return replace(self, **own)

    def collection(self) -> dict[str, Any]:
        """The keywords for many lines, which take the entries in turn."""
        return {
            "colors": self.colours or ["black"],
            "linewidths": self.widths or [1],
            "linestyles": self.styles or "solid",
        }

    def shape(self, turn: int) -> dict[str, Any]:
        """The keywords for a bar, a box or a polygon: `col` fills it and `border` outlines it."""
        keywords = self.line(turn) | {"linewidth": in_turn(self.widths or [0.8], turn)}
        del keywords["color"]
        fill = in_turn(self.colours or ["none"], turn)
        if hatch := in_turn(self.hatches or [None], turn):  # lines in that colour replace the fill
            edge = "black" if fill == "none" else fill
            return keywords | {"facecolor": "none", "edgecolor": edge, "hatch": hatch}
        return keywords | {"facecolor": fill, "edgecolor": in_turn(self.borders or ["black"], turn)}


def hatch(density: float, angle: float) -> str | None:
    """matplotlib's nearest pattern to `density` lines an inch at `angle` degrees, if any."""
    if not density > 0:
        return None
    return "-/|\\"[round(angle / 45) % 4] * min(max(round(density / 5), 1), 10)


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
    *(Symbol(markers) for markers in ("s", "o", "^", "+", "x")),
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


def symbols(pch: object) -> list[Symbol]:
    """The symbols that `pch` names."""
    entries = as_list(pch)
    known = {entry: _symbol(entry) for entry in dict.fromkeys(entries)}
    return [known[entry] for entry in entries]


def _symbol(pch: object) -> Symbol:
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
