"""R's plotting symbols, in matplotlib's terms."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, NamedTuple

from learnbayes._core.arguments import count
from learnbayes.rbase.graphics.pens import each, is_missing

if TYPE_CHECKING:
    from matplotlib.path import Path


class Symbol(NamedTuple):
    """A symbol: matplotlib's markers laid over each other, or else a character."""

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
    entries = each(pch)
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
