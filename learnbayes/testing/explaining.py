"""Say what Python shows in the place of something that R printed and Python lacks."""

from dataclasses import replace

import numpy as np

from learnbayes.testing.aligning import Aligner, Alignment, Pairing
from learnbayes.testing.coincidences import Likeness, is_weak
from learnbayes.testing.expected import Item
from learnbayes.testing.findings import Finding, print_finding
from learnbayes.testing.golden import Site
from learnbayes.testing.observed import Piece, Shown
from learnbayes.testing.python_source import Source
from learnbayes.testing.run import Output
from learnbayes.testing.values import Atoms, Opaque, Value, described

# How many pieces beside the place of a missing item are looked at, if few are missing or many.
_FAR, _NEAR = 1000, 20


class Explainer:
    """Makes the findings for the items that an alignment has missed."""

    def __init__(
        self,
        aligner: Aligner,
        found: Alignment,
        banned: dict[Pairing, str],
        likeness: Likeness,
        source: Source,
    ) -> None:
        self.aligner, self.found, self.banned = aligner, found, banned
        self.likeness, self.source = likeness, source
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
        if before and self.used.isdisjoint(before.pieces) and not is_weak(item, before):
            detail = (
                f"R shows {_of_r(item)}. Python shows that too, but earlier than R's order has it"
            )
            return self._differs(site, self.pieces[before.pieces[0]].output, detail)

        # The partner is an output between the neighbouring matches, or else one with like code.
        free = self._unused(range(start, min(stop, start + self.reach)))
        first = self.pieces[start - 1].output + 1 if start else 0
        last = self.pieces[stop - 1].output if earlier < len(matches) else len(self.outputs)
        free = {output: [] for output in range(first, min(last, first + self.reach))} | free
        if not free:
            around = self._unused(range(max(start - 50, 0), min(stop + 50, len(self.pieces))))
            free = {k: own for k, own in around.items() if self._likeness(site, k) >= 0.25}
        if not free:
            place = self.source.place_of(self.outputs[first - 1].calls) if first else None
            detail = f"R shows {_of_r(item)}, and Python prints nothing for it"
            return print_finding(
                site, "not checked", detail + (f" after its {place}" if place else "")
            )

        def promise(output: int) -> float:
            sizes = [len(piece.tokens) for piece in free[output]]
            has_same_size = len(item.tokens) in (*sizes, sum(sizes))
            # A ban with a reason is on the partner itself. One without is on a coincidence.
            ban = self.banned.get((site, self.outputs[output].calls))
            signs = has_same_size + bool(sizes) + bool(ban) - 2 * (ban == "")
            return self._likeness(site, output) + 0.3 * signs

        output = max(free, key=promise)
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
            detail = f"R shows {_of_r(item)}, Python {_of_python(self.outputs[output], pieces)}"
            return self._differs(site, output, detail)
        cause = finding.cause
        if rounds and (not cause or cause.startswith("a change in digit")):
            cause = "a slip further up, or other rounding than on R's line"
        return replace(self._differs(site, output, finding.detail), cause=cause)

    def _unused(self, places: range) -> dict[int, list[Piece]]:
        """By output, the pieces at these places that no match has used."""
        free: dict[int, list[Piece]] = {}
        for j in places:
            if j not in self.used and self.pieces[j].is_result:
                free.setdefault(self.pieces[j].output, []).append(self.pieces[j])
        return free

    def _likeness(self, site: Site, output: int) -> float:
        return self.likeness.of(site, self.outputs[output].calls)

    def _differs(self, site: Site, output: int, detail: str) -> Finding:
        line = self.source.place_of(self.outputs[output].calls)
        return replace(print_finding(site, "differs", detail), python_line=line)


def _as_value(pieces: list[Piece], r: Value, rounds: bool) -> Value:
    """The value that an output shows, if it can be set beside R's."""
    if values := [
        (not rounds and piece.unrounded) or piece.value for piece in pieces if piece.value
    ]:
        return values[0]
    numbers = [
        _number(token) for piece in pieces for token in piece.tokens if not isinstance(token, str)
    ]
    is_numeric = isinstance(r, Atoms) and r.kind != "logical" and r.values.size == len(numbers)
    return (
        Atoms(np.reshape(numbers, r.values.shape)) if isinstance(r, Atoms) and is_numeric else None
    )


def _number(token: Shown | float) -> float:
    return (
        token if isinstance(token, float) else token.value if token.exact is None else token.exact
    )


def _of_r(item: Item) -> str:
    if item.text:
        return repr(item.text.strip()[:100])
    return _joined([t if isinstance(t, str) else f"{t.value:.8g}" for t in item.tokens[:9]])


def _of_python(output: Output, pieces: list[Piece]) -> str:
    if len(output.contents) == 1 and isinstance(content := output.contents[0], str | Opaque):
        if isinstance(content, Opaque):
            return f"{described(content)}, which cannot be read as data"
        shown = (token for piece in pieces for token in piece.tokens if isinstance(token, Shown))
        behind = [f"{t.exact:.8g}" for t in shown if t.exact is not None and t.exact != t.value]
        return repr(content.strip()[:100]) + (f" (in full: {_joined(behind)})" if behind else "")
    texts = [repr(content.strip()[:40]) for content in output.contents if isinstance(content, str)]
    tokens = [token for piece in pieces[:9] for token in piece.tokens[:9]]
    return _joined([t if isinstance(t, str) else f"{_number(t):.8g}" for t in tokens] or texts)


def _joined(texts: list[str]) -> str:
    return " ".join(texts[:8]) + " ..." * (len(texts) > 8) or "nothing"
