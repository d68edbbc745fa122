"""Find the matches between printed things that may be there by chance.

Python may print more than R, so a wrong 4 could hide behind a 3 that some other line prints. Each
check here names a pair of places, and the search is then made again without that pair.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import chain

from learnbayes.testing.aligning import Aligner, Alignment, Match, Pairing
from learnbayes.testing.expected import Item, Token, Wanted
from learnbayes.testing.golden import Site
from learnbayes.testing.observed import Piece, fits
from learnbayes.testing.python_source import Source
from learnbayes.testing.run import Calls
from learnbayes.testing.words import is_common, split

# Words of code that say nothing about what is printed.
_PLUMBING = set(split("c cat display f float int lb list np paste print round sprintf str"))


class Likeness:
    """How much the code at a place in Python looks like that at a place in R, from 0 to 1."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.of = cache(self._of)

    def _of(self, site: Site, calls: Calls) -> float:
        r = _words(site.code)
        codes = [self.source.code_at(*place) for place in calls]
        # print(share) is as like mean(x > 0) as the line that assigns share.
        names = {name for code in codes for name in re.findall(r"\w+", code)}
        codes += [self.source.assignments.get(name, "") for name in names]
        return max(
            (len(r & ours) / len(r | ours) for ours in map(_words, codes) if ours), default=0
        )


@lru_cache(maxsize=1000)
def _words(code: str) -> set[str]:
    return (
        set(re.findall(r"[^\W\d_]+", re.sub(r"\\n|:[<>\d.,]*[dfg]\}", " ", code.lower())))
        - _PLUMBING
    )


def coincidences(aligner: Aligner, found: Alignment, likeness: Likeness) -> dict[Pairing, str]:
    """The pairs of places whose matches are not to be trusted, each with the reason."""
    return dict(
        chain(
            _rivals(aligner, found, likeness),
            _leftovers(aligner, found),
            _exchanged_labels(aligner, found),
        )
    )


def _is_common(token: Token) -> bool:
    return isinstance(token, str) or is_common(token.value) or token.allowed > abs(token.value)


def is_weak(item: Item, match: Match) -> bool:
    """Whether an item holds so little that it may have been matched by chance."""
    return match.size == 1 and len(item.tokens) <= 3 and all(map(_is_common, item.tokens))


def _leftovers(aligner: Aligner, found: Alignment) -> Iterator[tuple[Pairing, str]]:
    """A loop that stands for one of R's lines, but goes round more often than R's does."""
    items, pieces, outputs = aligner.items, aligner.pieces, aligner.outputs
    sizes = Counter(piece.output for piece in pieces if piece.is_result)
    sites: dict[Calls, set[Site]] = defaultdict(set)
    matched: dict[Calls, set[int]] = defaultdict(set)
    doubtful: set[Calls] = set()
    for match in found.matches:
        item = items[match.item]
        for output in {pieces[j].output for j in match.pieces}:
            calls = outputs[output].calls
            sites[calls].add(item.site)
            matched[calls].add(output)
            if calls not in doubtful and (item.site.in_loop or is_weak(item, match)):
                doubtful.add(calls)

    usual = {calls: {sizes[output] for output in some} for calls, some in matched.items()}
    left = Counter(
        calls
        for output, size in sizes.items()
        if size in usual.get(calls := outputs[output].calls, ()) and output not in matched[calls]
    )
    for calls, count in left.items():
        (site, *others), right = sites[calls], len(matched[calls])
        if not others and site not in found.missed and (right > 1 or calls in doubtful):
            yield (
                (site, calls),
                f"Python prints {right + count} times there, and R shows {right} of them",
            )


def _exchanged_labels(aligner: Aligner, found: Alignment) -> Iterator[tuple[Pairing, str]]:
    """Two numbers, in one print or in two running, of which each has the other's label."""
    before: dict[tuple[str, str], float] = {}  # by R's label and Python's, in the last match
    for match in found.matches:
        item, here = aligner.items[match.item], {}
        if match.size == 1 and len(match.pieces) == len(item.tokens):
            for token, j in zip(item.tokens, match.pieces, strict=True):
                piece = aligner.pieces[j]
                if isinstance(token, str) or not (token.label and piece.label):
                    continue
                here[token.label, piece.label] = token.value
                reverse = piece.label, token.label
                other = here.get(reverse, before.get(reverse, token.value))
                if token.label != piece.label and other != token.value:
                    reason = f"the labels {piece.label!r} and {token.label!r} have changed places"
                    yield (item.site, aligner.outputs[piece.output].calls), reason
        before = here


def _rivals(
    aligner: Aligner, found: Alignment, likeness: Likeness
) -> Iterator[tuple[Pairing, str]]:
    """A match of a common value, while something close by is plainly meant for it and differs."""
    items, pieces, matches = aligner.items, aligner.pieces, found.matches
    for k, match in enumerate(matches):
        start = pieces[matches[k - 1].pieces[-1]].end if k else 0
        stop = matches[k + 1].pieces[0] if k + 1 < len(matches) else len(pieces)
        if sum(pieces[j].end - j for j in match.pieces) == stop - start:
            continue
        item, own = items[match.item], [pieces[j] for j in match.pieces]
        used = {i for j in match.pieces for i in range(j, pieces[j].end)}
        others = [pieces[j] for j in range(start, stop) if j not in used and pieces[j].is_result]
        pairing = item.site, aligner.outputs[own[0].output].calls
        if _is_labelled_otherwise(item, own, others):
            yield pairing, ""
        elif _runs_on(item, match, pieces, stop):
            yield pairing, f"Python prints more than R's {len(item.tokens)} values"
        elif is_weak(item, match):
            taken = {
                pieces[j].output for near in matches[max(k - 1, 0) : k + 2] for j in near.pieces
            }
            rivals = {
                aligner.outputs[p.output].calls
                for p in others
                if p.output not in taken and _is_like(p, item)
            }
            best = max((likeness.of(item.site, calls) for calls in rivals), default=0)
            if best >= 0.5 and best > likeness.of(*pairing):
                yield pairing, ""


def _is_like(piece: Piece, item: Item) -> bool:
    """Whether a piece could be the item or a part of it: numbers for numbers, words for words."""
    if len(piece.tokens) not in (1, len(item.tokens)):
        return False
    return isinstance(piece.tokens[0], str) == isinstance(item.tokens[0], str)


def _is_labelled_otherwise(item: Item, own: list[Piece], others: list[Piece]) -> bool:
    """Whether Python has R's label for a common number, but with another number after it."""
    labelled = {piece.label: piece for piece in others if len(piece.tokens) == 1}
    for piece in own:
        labelled.pop(piece.label, None)
    labelled.pop("", None)
    wanted = (t for t in item.tokens if isinstance(t, Wanted) and t.label in labelled)
    return bool(labelled) and any(
        is_common(t.value) and not fits(t, labelled[t.label].tokens[0]) for t in wanted
    )


def _runs_on(item: Item, match: Match, pieces: list[Piece], stop: int) -> bool:
    """Whether a row of bare numbers, as from ``print(*x)``, goes on after R's vector has ended."""
    first, after = match.pieces[0], match.pieces[-1] + 1
    if (
        item.value is None
        or len(match.pieces) < 3
        or after >= stop
        or after - first != len(match.pieces)
    ):
        return False
    row = pieces[first + 1 : after + 1]
    return all(
        p.output == pieces[first].output and p.is_result and not p.label and not p.value
        for p in row
    )
