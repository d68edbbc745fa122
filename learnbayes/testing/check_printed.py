"""Check that Python prints what R prints."""

from collections.abc import Iterator

from learnbayes.testing.findings import Finding, print_finding, reason_to_skip
from learnbayes.testing.golden import Golden
from learnbayes.testing.matching import Matcher
from learnbayes.testing.printed.alignment import Aligner, Alignment, PlacePair
from learnbayes.testing.printed.chance_matches import chance_matches
from learnbayes.testing.printed.changed_sentences import changed_sentences
from learnbayes.testing.printed.code_similarity import CodeSimilarity
from learnbayes.testing.printed.missing_items import MissingItems
from learnbayes.testing.printed.phrases import Vocabulary, joined_phrases
from learnbayes.testing.printed.python_pieces import PieceMaker
from learnbayes.testing.printed.r_items import ItemMaker
from learnbayes.testing.python_source import Source
from learnbayes.testing.run import Run
from learnbayes.testing.values import Opaque, Parts, Value, described

_MOST_RETRIES = 5


def check_printed(r: Golden, run: Run, source: Source, matcher: Matcher) -> list[Finding]:
    """A finding for each place where R prints a result."""
    printed = [one for one in r.printed if not matcher.ignored.has_site(one.site)]
    vocabulary = Vocabulary(r.phrases)
    item_maker = ItemMaker(vocabulary, matcher, joined_phrases(source.strings_in_branches))
    items = [item for one in printed for item in item_maker.items(one)]

    words = {token for item in items for token in item.tokens if isinstance(token, str)}
    piece_maker = PieceMaker(source, vocabulary, words)
    for index, output in enumerate(run.outputs if items else []):
        piece_maker.add(index, output)
    aligner = Aligner(items, piece_maker.pieces, run.outputs, matcher)
    similarity = CodeSimilarity(source)
    found, banned = _trusted_alignment(aligner, similarity)

    findings = {
        site: print_finding(site, "ignored")
        for site in dict.fromkeys(one.site for one in r.printed)
        if matcher.ignored.has_site(site)
    }
    for site in dict.fromkeys(item.site for item in items):
        findings[site] = print_finding(site, "same")
    for one in printed:
        for part in _opaque_parts(one.content):
            if reason := reason_to_skip(part):
                findings.setdefault(one.site, print_finding(one.site, "skipped", reason))
            else:
                detail = f"R prints {described(part)}, which cannot be recorded"
                findings[one.site] = print_finding(one.site, "not checked", detail)
    missing = MissingItems(aligner, found, banned, similarity, source)
    findings |= {site: missing.finding(site) for site in found.missed}
    for site, finding in changed_sentences(r, run.outputs, vocabulary, source):
        if site not in found.missed and not matcher.ignored.has_site(site):
            findings[site] = finding
    return list(findings.values())


def _trusted_alignment(
    aligner: Aligner, similarity: CodeSimilarity
) -> tuple[Alignment, dict[PlacePair, str]]:
    """An alignment with no chance match, and the pairs of places that were banned, with reasons."""

    def avoiding(banned: dict[PlacePair, str]) -> tuple[Alignment, dict[PlacePair, str]]:
        found = aligner.align(banned)
        while doubts := chance_matches(aligner, found, similarity):
            banned = banned | doubts
            found = aligner.align(banned)
        return found, banned

    found, banned = avoiding({})
    # If Python's line is wrong, R's item may match some much later print. The items after it are
    # then missed too, though they are right. Banning that match leaves only the wrong one.
    for _ in range(_MOST_RETRIES):
        if not (too_far := _match_too_far_ahead(aligner, found)):
            break
        retried, also_banned = avoiding(banned | {too_far: ""})
        if not 0 < len(retried.missed) < len(found.missed):
            break
        found, banned = retried, also_banned
    return found, banned


def _match_too_far_ahead(aligner: Aligner, found: Alignment) -> PlacePair | None:
    """The first match that skipped over the pieces which the next item needs."""
    for i, earlier in found.missed.values():
        if earlier:
            match = found.matches[earlier - 1]
            start = found.matches[earlier - 2].pieces[-1] + 1 if earlier > 1 else 0
            if aligner.search(i, range(start, match.pieces[0])):
                output = aligner.pieces[match.pieces[0]].output
                return aligner.items[match.item].site, aligner.outputs[output].calls
    return None


def _opaque_parts(content: Value | str) -> Iterator[Opaque]:
    if isinstance(content, Opaque):
        yield content
    elif isinstance(content, Parts):
        for part in content.values:
            yield from _opaque_parts(part)
