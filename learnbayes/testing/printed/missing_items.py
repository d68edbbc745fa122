"""For an item of R's that was not found, say what Python shows in its place."""

from dataclasses import replace

import numpy as np

from learnbayes.testing.findings import Finding, print_finding
from learnbayes.testing.golden import Site
from learnbayes.testing.likely_slips import LATE_DIGIT
from learnbayes.testing.printed.alignment import Aligner, Alignment, PlacePair
from learnbayes.testing.printed.chance_matches import is_easily_matched
from learnbayes.testing.printed.code_similarity import CodeSimilarity
from learnbayes.testing.printed.python_pieces import Piece, PythonNumber
from learnbayes.testing.printed.r_items import Item
from learnbayes.testing.python_source import Source
from learnbayes.testing.run import Output
from learnbayes.testing.values import Atoms, Opaque, Value, described

# How many pieces around a missing item are looked at: far if few items are missing, else near.
_FAR, _NEAR = 1000, 20


class MissingItems:
    """Makes the findings for the items that an alignment has missed."""

    def __init__(
        self,
        aligner: Aligner,
        found: Alignment,
        banned: dict[PlacePair, str],
        similarity: CodeSimilarity,
        source: Source,
    ) -> None:
        self.aligner, self.found, self.banned = aligner, found, banned
        self.similarity, self.source = similarity, source
        self.pieces, self.outputs = aligner.pieces, aligner.outputs
        self.reach = _FAR if len(found.missed) <= _NEAR else _NEAR
        self.last_blamed = 0  # the end of the pieces that the last finding was about
        self.used = {
            k for m in found.matches for j in m.pieces for k in range(j, self.pieces[j].end)
        }

    def finding(self, site: Site) -> Finding:
        """The finding for the first item of a site that Python does not show."""
        i, earlier = self.found.missed[site]
        item, matches = self.aligner.items[i], self.found.matches
        start = self.pieces[matches[earlier - 1].pieces[-1]].end if earlier else 0
        stop = matches[earlier].pieces[-1] + 1 if earlier < len(matches) else len(self.pieces)

        if self.reach == _NEAR and start < self.last_blamed < stop:
            start = self.last_blamed  # in a long run of wrong lines, each has the next partner

        before = self.aligner.search(i, range(max(start - self.reach, 0), start), self.banned)
        if before and self.used.isdisjoint(before.pieces) and not is_easily_matched(item, before):
            detail = (
                f"R shows {_what_r_shows(item)}. "
                "Python shows that too, but earlier than R's order has it"
            )
            return self._differs(site, self.pieces[before.pieces[0]].output, detail)

        # The partner is an output between the neighbouring matches, or else one with like code.
        free = self._unused(range(start, min(stop, start + self.reach)))
        first = self.pieces[start - 1].output + 1 if start else 0
        last = self.pieces[stop - 1].output if earlier < len(matches) else len(self.outputs)
        free = {output: [] for output in range(first, min(last, first + self.reach))} | free
        if not free:
            around = self._unused(range(max(start - 50, 0), min(stop + 50, len(self.pieces))))
            free = {k: own for k, own in around.items() if self._similarity(site, k) >= 0.25}
        if not free:
            place = self.source.place_of(self.outputs[first - 1].calls) if first else None
            detail = f"R shows {_what_r_shows(item)}, and Python prints nothing for it"
            return print_finding(
                site, "not checked", detail + (f" after its {place}" if place else "")
            )

        def score(output: int) -> float:
            sizes = [len(piece.tokens) for piece in free[output]]
            has_same_size = len(item.tokens) in (*sizes, sum(sizes))
            # A ban with a reason was put on the true partner, and a blank one on a chance match.
            ban = self.banned.get((site, self.outputs[output].calls))
            signs = has_same_size + bool(sizes) + bool(ban) - 2 * (ban == "")
            return self._similarity(site, output) + 0.3 * signs

        output = max(free, key=score)
        self.last_blamed = max((piece.end for piece in free[output]), default=0)
        return self._beside(item, output, free[output])

    def _beside(self, item: Item, output: int, pieces: list[Piece]) -> Finding:
        """How one of Python's outputs differs from R's item."""
        site = item.site
        if reason := self.banned.get((site, self.outputs[output].calls)):
            return self._differs(site, output, reason)
        r = item.whole[0] if item.whole else item.value
        rounds = bool(site.decimals or site.digits)
        ours = None if item.text else _as_value(pieces, r, rounds)
        finding = self.aligner.matcher_for(site).value("", ours, r) if ours and r else None
        if not (finding and finding.fails):
            shown = _what_python_shows(self.outputs[output], pieces)
            detail = f"R shows {_what_r_shows(item)}, Python {shown}"
            return self._differs(site, output, detail)
        cause = finding.cause
        if rounds and (not cause or cause.startswith(LATE_DIGIT)):
            cause = "a slip further up, or other rounding than on R's line"
        return replace(self._differs(site, output, finding.detail), cause=cause)

    def _unused(self, places: range) -> dict[int, list[Piece]]:
        """By output, the pieces at these places that no match has used."""
        free: dict[int, list[Piece]] = {}
        for j in places:
            if j not in self.used and self.pieces[j].is_result:
                free.setdefault(self.pieces[j].output, []).append(self.pieces[j])
        return free

    def _similarity(self, site: Site, output: int) -> float:
        return self.similarity.of(site, self.outputs[output].calls)

    def _differs(self, site: Site, output: int, detail: str) -> Finding:
        line = self.source.place_of(self.outputs[output].calls)
        return replace(print_finding(site, "differs", detail), python_line=line)


def _as_value(pieces: list[Piece], r: Value, r_rounds: bool) -> Value:
    """What an output shows, as a value to compare with R's, or None if it makes none."""
    for piece in pieces:
        if piece.value:
            return piece.unrounded if piece.unrounded and not r_rounds else piece.value
    tokens = [token for piece in pieces for token in piece.tokens]
    numbers = [_number(token) for token in tokens if not isinstance(token, str)]
    if isinstance(r, Atoms) and r.kind != "logical" and r.values.size == len(numbers):
        return Atoms(np.reshape(numbers, r.values.shape))
    return None


def _number(token: PythonNumber | float) -> float:
    """The number in full, as far as it is known."""
    if isinstance(token, float):
        return token
    return token.value if token.exact is None else token.exact


def _what_r_shows(item: Item) -> str:
    if item.text:
        return repr(item.text.strip()[:100])
    return _first_few([t if isinstance(t, str) else f"{t.value:.8g}" for t in item.tokens[:9]])


def _what_python_shows(output: Output, pieces: list[Piece]) -> str:
    if len(output.contents) == 1 and isinstance(content := output.contents[0], str | Opaque):
        if isinstance(content, Opaque):
            return f"{described(content)}, which cannot be read as data"
        shown = (
            token for piece in pieces for token in piece.tokens if isinstance(token, PythonNumber)
        )
        behind = [f"{t.exact:.8g}" for t in shown if t.exact is not None and t.exact != t.value]
        return repr(content.strip()[:100]) + (f" (in full: {_first_few(behind)})" if behind else "")
    texts = [repr(content.strip()[:40]) for content in output.contents if isinstance(content, str)]
    tokens = [token for piece in pieces[:9] for token in piece.tokens[:9]]
    return _first_few([t if isinstance(t, str) else f"{_number(t):.8g}" for t in tokens] or texts)


def _first_few(texts: list[str]) -> str:
    return " ".join(texts[:8]) + " ..." * (len(texts) > 8) or "nothing"
