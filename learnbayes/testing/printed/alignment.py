"""Find R's printed items among Python's pieces, in order.

Python may print more than R. So each item takes the first pieces that show it, after those of the
item before. chance_matches.py then looks for matches that may be accidents.
"""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import accumulate
from typing import NamedTuple, TypeAlias

import numpy as np

from learnbayes.testing.golden import Site
from learnbayes.testing.matching import Matcher
from learnbayes.testing.pairing import pair_names
from learnbayes.testing.printed.python_pieces import Piece
from learnbayes.testing.printed.r_items import Item, RToken
from learnbayes.testing.run import Calls, Output
from learnbayes.testing.values import Atoms, Parts, Value, entries_in

#: A place where R prints, and one where Python does.
PlacePair: TypeAlias = tuple[Site, Calls]

# These limits keep the time proportional to the output. Past them an item counts as not found.
_MOST_SKIPPED = 50  # other numbers between two of an item's own
_MOST_COMPARED = 200  # values that are compared in full with one item
_MOST_FAILURES = 20  # after these, an item is looked for only nearby
_NEARBY = 1000


class Match(NamedTuple):
    """`size` of R's items, from the position `item` on, and the pieces that show them."""

    item: int
    size: int
    pieces: list[int]


@dataclass
class Alignment:
    """What was found and what was not."""

    matches: list[Match] = field(default_factory=list)
    #: For a site with an item that was not found: its position, and the number of earlier matches.
    missed: dict[Site, tuple[int, int]] = field(default_factory=dict)


class Aligner:
    """Searches Python's pieces for R's items. Here i is an item's position and j a piece's."""

    def __init__(
        self, items: list[Item], pieces: list[Piece], outputs: list[Output], matcher: Matcher
    ) -> None:
        self.items, self.pieces, self.outputs = items, pieces, outputs
        self.matcher_for = cache(matcher.at)
        with_results = {piece.output for piece in pieces if piece.is_result}
        # For each output, how many of those up to it hold results.
        self.rank = list(accumulate(i in with_results for i in range(len(outputs))))
        # One search has a budget of steps, and counts the values that it compares in full.
        self.steps_left = self.compared = 0

    def align(self, banned: Collection[PlacePair]) -> Alignment:
        """Look for each item in turn, but never at a pair of places that is `banned`."""
        found = Alignment()
        i = start = 0
        while i < len(self.items):
            site, match = self.items[i].site, None
            if site not in found.missed:
                stop = len(self.pieces)
                if len(found.missed) > _MOST_FAILURES:
                    stop = min(stop, start + _NEARBY)
                match = self.search(i, self._next_pass(site, found, start), banned)
                match = match or self.search(i, range(start, stop), banned)
            if match:
                found.matches.append(match)
                start = self.pieces[match.pieces[-1]].end
            else:
                found.missed.setdefault(site, (i, len(found.matches)))
            i += match.size if match else 1
        return found

    def _next_pass(self, site: Site, found: Alignment, start: int) -> range:
        """Where R prints twice in a row from one site, the pieces of Python's next such print.

        They are tried first. Otherwise the 30 in "step 20 of 30" would be taken for R's step 30.
        """
        pieces = self.pieces
        if not found.matches or self.items[found.matches[-1].item].site is not site:
            return range(0)
        last, limit = pieces[start - 1].output, min(len(pieces), start + _MOST_SKIPPED)
        first = next((j for j in range(start, limit) if pieces[j].output != last), start)
        if first == start or self.outputs[pieces[first].output].calls != self.outputs[last].calls:
            return range(0)
        return range(first, min(len(pieces), first + first - found.matches[-1].pieces[0]))

    def search(self, i: int, places: range, banned: Collection[PlacePair] = ()) -> Match | None:
        """The first pieces that show item `i`, starting at one of the `places`."""
        item, j = self.items[i], places.start
        self.compared, self.steps_left = 0, 20 * (len(item.tokens) + len(places)) + 1000
        while j < places.stop and self.steps_left > 0:
            piece = self.pieces[j]
            if banned and (item.site, self.outputs[piece.output].calls) in banned:
                j = piece.end
                continue
            verdict, size = self._as_values(item, piece) if piece.value else (None, 1)
            if verdict:
                return Match(i, size, [j])
            if verdict is None and (match := self._as_tokens(i, j)):
                used = (self.outputs[self.pieces[k].output].calls for k in match.pieces)
                if not (banned and any((item.site, calls) in banned for calls in used)):
                    return match
            # Where two values differ as wholes, the parts of one are not searched for the other.
            j = j + 1 if verdict is None else piece.end
        return None

    def _as_values(self, item: Item, piece: Piece) -> tuple[bool | None, int]:
        """Compare a value that Python printed with R's, as wholes.

        The first result is True or False, or None if the tokens must decide. The second is the
        number of R's items that the value covers.
        """
        ours = piece.value
        if item.whole and (isinstance(ours, Parts) or _has_labels(ours)):
            r, size = item.whole
            if self._agree(item.site, piece, r):
                return True, size
            names = ours.names if isinstance(ours, Parts) else None
            if names and r.names and len(pair_names(r.names, names)) == len(r.names):
                return False, size
        if (
            item.value is None
            or entries_in(ours) != entries_in(item.value)
            or entries_in(ours) == 1
        ):
            return None, 1
        same_tokens = len(piece.tokens) == len(item.tokens) and piece.fits(item.tokens)
        if same_tokens and _are_laid_out_alike(ours, item.value):
            return True, 1
        if self._agree(item.site, piece, item.value):
            return True, 1
        return None if item.text else False, 1

    def _agree(self, site: Site, piece: Piece, r: Value) -> bool:
        self.compared += 1
        matcher = self.matcher_for(site)
        values = filter(None, (piece.value, piece.unrounded))
        return self.compared <= _MOST_COMPARED and any(matcher.agrees(x, r) for x in values)

    def _as_tokens(self, i: int, j: int) -> Match | None:
        item, piece = self.items[i], self.pieces[j]
        if len(piece.tokens) > len(item.tokens):
            return self._several_items(i, j)
        used = self._several_pieces(item.tokens, j, lambda size: True)
        if not used and item.columns:
            sizes = {len(column) for column in item.columns}
            used = self._several_pieces(item.by_columns, j, sizes.__contains__)
        return Match(i, 1, used) if used else None

    def _several_items(self, i: int, j: int) -> Match | None:
        """One value that holds what R printed bit by bit, and nothing else."""
        piece, stop = self.pieces[j], i
        wanted: list[RToken] = []
        if not piece.starts_with(self.items[i].tokens[0]):
            return None
        while len(wanted) < len(piece.tokens) and stop < len(self.items):
            wanted += self.items[stop].tokens
            stop += 1
        self.steps_left -= stop - i
        is_same = len(wanted) == len(piece.tokens) and piece.fits(wanted)
        return Match(i, stop - i, [j]) if is_same else None

    def _several_pieces(
        self, wanted: Sequence[RToken], j: int, may_have_size: Callable[[int], bool]
    ) -> list[int] | None:
        """The pieces from `j` on that together show the tokens, or None.

        They may come from several prints in a row, if each print that has results supplies some.
        """
        used: list[int] = []
        found = 0
        while found < len(wanted):
            if j >= len(self.pieces):
                return None
            piece = self.pieces[j]
            self.steps_left -= 1
            if used:
                last = self.pieces[used[-1]]
                is_next = self.rank[piece.output] <= self.rank[last.output] + 1
                if not is_next or j - last.end > _MOST_SKIPPED:
                    return None
            if piece.fits(wanted, found) and may_have_size(len(piece.tokens)):
                used.append(j)
                found += len(piece.tokens)
                j = piece.end
            elif used:
                j += 1
            else:
                return None
        return used


def _has_labels(value: Value) -> bool:
    return isinstance(value, Atoms) and any(value.labels)


def _are_laid_out_alike(ours: Value, r: Value) -> bool:
    """Whether the shapes and labels leave nothing to check but the entries."""
    if not (isinstance(ours, Atoms) and isinstance(r, Atoms)):
        return False
    labels_agree = ours.labels == r.labels or not (_has_labels(ours) and _has_labels(r))
    return labels_agree and np.shape(ours.values) == np.shape(r.values)
