"""Find the matches between printed things that may be accidents.

Python may print more than R. If R prints 3 and the port wrongly prints 4, a 3 from some other line
could pass for it. Each check here names a pair of places that is not to be trusted, and the search
is then made again without that pair.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import chain

from learnbayes.testing.golden import Site
from learnbayes.testing.printed.alignment import Aligner, Alignment, Match, PlacePair
from learnbayes.testing.printed.code_similarity import CodeSimilarity
from learnbayes.testing.printed.python_pieces import Piece, fits
from learnbayes.testing.printed.r_items import Item, RNumber, RToken
from learnbayes.testing.run import Calls
from learnbayes.testing.tokens import is_common


def chance_matches(
    aligner: Aligner, found: Alignment, similarity: CodeSimilarity
) -> dict[PlacePair, str]:
    """The pairs of places whose matches are not to be trusted, each with a reason for the report.

    The reason is blank if the two places merely have nothing to do with each other.
    """
    return dict(
        chain(
            _better_candidates(aligner, found, similarity),
            _extra_passes(aligner, found),
            _exchanged_labels(aligner, found),
        )
    )


def _is_common(token: RToken) -> bool:
    return isinstance(token, str) or is_common(token.value) or token.allowed > abs(token.value)


def is_easily_matched(item: Item, match: Match) -> bool:
    """Whether an item holds so little that it may have been matched by chance."""
    return match.size == 1 and len(item.tokens) <= 3 and all(map(_is_common, item.tokens))


def _extra_passes(aligner: Aligner, found: Alignment) -> Iterator[tuple[PlacePair, str]]:
    """Each loop in Python that prints one of R's lines, but more often than R does."""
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
            if calls not in doubtful and (item.site.in_loop or is_easily_matched(item, match)):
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


def _exchanged_labels(aligner: Aligner, found: Alignment) -> Iterator[tuple[PlacePair, str]]:
    """Two numbers that have each other's labels, in one print or in two in a row."""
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


def _better_candidates(
    aligner: Aligner, found: Alignment, similarity: CodeSimilarity
) -> Iterator[tuple[PlacePair, str]]:
    """Each match for which an unused print nearby is the likelier partner, and differs."""
    items, pieces, matches = aligner.items, aligner.pieces, found.matches
    for k, match in enumerate(matches):
        start = pieces[matches[k - 1].pieces[-1]].end if k else 0
        stop = matches[k + 1].pieces[0] if k + 1 < len(matches) else len(pieces)
        if sum(pieces[j].end - j for j in match.pieces) == stop - start:
            continue
        item, own = items[match.item], [pieces[j] for j in match.pieces]
        used = {i for j in match.pieces for i in range(j, pieces[j].end)}
        others = [pieces[j] for j in range(start, stop) if j not in used and pieces[j].is_result]
        pair = item.site, aligner.outputs[own[0].output].calls
        if _is_labelled_otherwise(item, own, others):
            yield pair, ""
        elif _prints_more_values(item, match, pieces, stop):
            yield pair, f"Python prints more than R's {len(item.tokens)} values"
        elif is_easily_matched(item, match):
            taken = {
                pieces[j].output for near in matches[max(k - 1, 0) : k + 2] for j in near.pieces
            }
            rivals = {
                aligner.outputs[p.output].calls
                for p in others
                if p.output not in taken and _could_be(p, item)
            }
            best = max((similarity.of(item.site, calls) for calls in rivals), default=0)
            if best >= 0.5 and best > similarity.of(*pair):
                yield pair, ""


def _could_be(piece: Piece, item: Item) -> bool:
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
    wanted = (t for t in item.tokens if isinstance(t, RNumber) and t.label in labelled)
    return bool(labelled) and any(
        is_common(t.value) and not fits(t, labelled[t.label].tokens[0]) for t in wanted
    )


def _prints_more_values(item: Item, match: Match, pieces: list[Piece], stop: int) -> bool:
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
