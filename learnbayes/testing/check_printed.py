"""Check that Python prints what R prints."""

from collections.abc import Iterator

from learnbayes.testing.aligning import Aligner, Alignment, Pairing
from learnbayes.testing.coincidences import Likeness, coincidences
from learnbayes.testing.expected import Expectations, Vocabulary
from learnbayes.testing.explaining import Explainer
from learnbayes.testing.findings import Finding, print_finding, reason_to_skip
from learnbayes.testing.golden import Golden
from learnbayes.testing.matching import Matcher
from learnbayes.testing.observed import Observations
from learnbayes.testing.python_source import Source
from learnbayes.testing.run import Run
from learnbayes.testing.values import Opaque, Parts, Value, described
from learnbayes.testing.wording import wording_slips
from learnbayes.testing.words import phrases_of

_MOST_RETRIES = 5


def check_printed(r: Golden, run: Run, source: Source, matcher: Matcher) -> list[Finding]:
    """A finding for each place where R prints a result."""
    printed = [one for one in r.printed if not matcher.waivers.has_site(one.site)]
    vocabulary = Vocabulary(r.phrases)
    kept = {" ".join(p) for text in source.strings_in_branches for p in phrases_of(text)}
    expectations = Expectations(vocabulary, matcher, kept)
    items = [item for one in printed for item in expectations.items(one)]

    words = {token for item in items for token in item.tokens if isinstance(token, str)}
    observations = Observations(source, vocabulary, words)
    for index, output in enumerate(run.outputs if items else []):
        observations.add(index, output)
    aligner = Aligner(items, observations.pieces, run.outputs, matcher)
    likeness = Likeness(source)
    found, banned = _trusted_alignment(aligner, likeness)

    findings = {
        site: print_finding(site, "ignored")
        for site in {one.site: 0 for one in r.printed}
        if matcher.waivers.has_site(site)
    }
    findings |= {
        item.site: print_finding(item.site, "same")
        for item in {item.site: item for item in items}.values()
    }
    for one in printed:
        for part in _opaque_parts(one.content):
            if reason := reason_to_skip(part):
                findings.setdefault(one.site, print_finding(one.site, "skipped", reason))
            else:
                detail = f"R prints {described(part)}, which cannot be recorded"
                findings[one.site] = print_finding(one.site, "not checked", detail)
    explainer = Explainer(aligner, found, banned, likeness, source)
    findings |= {site: explainer.finding(site) for site in found.missed}
    for site, finding in wording_slips(r, run.outputs, vocabulary, source):
        if site not in found.missed and not matcher.waivers.has_site(site):
            findings[site] = finding
    return list(findings.values())


def _trusted_alignment(
    aligner: Aligner, likeness: Likeness
) -> tuple[Alignment, dict[Pairing, str]]:
    """An alignment with no doubtful match, and the pairs of places that it had to avoid."""

    def avoiding(banned: dict[Pairing, str]) -> tuple[Alignment, dict[Pairing, str]]:
        found = aligner.align(banned)
        while doubts := coincidences(aligner, found, likeness):
            banned = banned | doubts
            found = aligner.align(banned)
        return found, banned

    found, banned = avoiding({})
    # A wrong line may have been matched with some later print, past the partners of the next ones.
    for _ in range(_MOST_RETRIES):
        if not (leap := _leap(aligner, found)):
            break
        retried, also_banned = avoiding(banned | {leap: ""})
        if not 0 < len(retried.missed) < len(found.missed):
            break
        found, banned = retried, also_banned
    return found, banned


def _leap(aligner: Aligner, found: Alignment) -> Pairing | None:
    """The first match that has passed over what a later item needs."""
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
