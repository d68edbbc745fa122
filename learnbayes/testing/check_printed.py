"""Check that Python prints what R prints."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from learnbayes.testing.aligning import Aligner, Alignment, Pairing
from learnbayes.testing.coincidences import Likeness, coincidences
from learnbayes.testing.expected import Expectations, Item, Vocabulary
from learnbayes.testing.findings import Finding, Status, reason_to_skip
from learnbayes.testing.golden import Golden, Printed, Site
from learnbayes.testing.matching import Matcher
from learnbayes.testing.observed import Observations, Piece, Shown
from learnbayes.testing.python_source import Source
from learnbayes.testing.run import Output, Place, Run
from learnbayes.testing.values import Atoms, Opaque, Parts, Value, described
from learnbayes.testing.words import is_number, phrases_of, split

_NAME = "print()"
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
        site: _finding(site, "ignored")
        for site in {one.site: 0 for one in r.printed}
        if matcher.waivers.has_site(site)
    }
    findings |= {
        item.site: _finding(item.site, "same")
        for item in {item.site: item for item in items}.values()
    }
    for one in printed:
        for part in _opaque_parts(one.content):
            if reason := reason_to_skip(part):
                findings.setdefault(one.site, _finding(one.site, "skipped", reason))
            else:
                detail = f"R prints {described(part)}, which cannot be recorded"
                findings[one.site] = _finding(one.site, "not checked", detail)
    for site in found.missed:
        findings[site] = _explained(site, aligner, found, banned, likeness, source)
    for site, finding in _wording_slips(r, printed, run.outputs, vocabulary, source):
        if site not in found.missed and not matcher.waivers.has_site(site):
            findings[site] = finding
    return list(findings.values())


def _trusted_alignment(
    aligner: Aligner, likeness: Likeness
) -> tuple[Alignment, dict[Pairing, str]]:
    """An alignment with no doubtful match, and the pairs of places that it had to avoid."""
    banned: dict[Pairing, str] = {}
    found = aligner.align(banned)
    while doubts := coincidences(aligner, found, likeness):
        banned |= doubts
        found = aligner.align(banned)
    # A wrong line may have been matched with some later print, past the partners of the next ones.
    for _ in range(_MOST_RETRIES):
        if not (leap := _leap(aligner, found)):
            break
        retried = aligner.align([*banned, leap])
        if not 0 < len(retried.missed) < len(found.missed):
            break
        found, banned[leap] = retried, ""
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


def _finding(site: Site, status: Status, detail: str = "") -> Finding:
    return Finding(_NAME, status, detail, r_line=site.lines.start, origins=site.origins)


def _opaque_parts(content: Value | str) -> Iterator[Opaque]:
    if isinstance(content, Opaque):
        yield content
    elif isinstance(content, Parts):
        for part in content.values:
            yield from _opaque_parts(part)


def _explained(
    site: Site,
    aligner: Aligner,
    found: Alignment,
    banned: dict[Pairing, str],
    likeness: Likeness,
    source: Source,
) -> Finding:
    """The finding for an item that Python does not show, with what it shows instead."""
    i, earlier = found.missed[site]
    item, pieces, outputs = aligner.items[i], aligner.pieces, aligner.outputs

    def differs(output: int, detail: str, cause: str | None = None) -> Finding:
        line = source.place_of(outputs[output].calls)
        return replace(_finding(site, "differs", detail), cause=cause, python_line=line)

    for (banned_site, calls), reason in banned.items():
        if banned_site is site and reason:
            return differs(next(k for k, one in enumerate(outputs) if one.calls == calls), reason)

    start = pieces[found.matches[earlier - 1].pieces[-1]].end if earlier else 0
    stop = found.matches[earlier].pieces[-1] + 1 if earlier < len(found.matches) else len(pieces)
    before = aligner.search(i, range(max(start - 1000, 0), start), banned)
    used = {
        j for match in found.matches[max(earlier - 1000, 0) : earlier + 1] for j in match.pieces
    }
    if before and used.isdisjoint(before.pieces):
        detail = f"R shows {_of_r(item)}. Python shows that too, but earlier than R's order has it"
        return differs(pieces[before.pieces[0]].output, detail)

    # The likeliest partner is an output between the neighbouring matches that nothing has used.
    free: dict[int, list[Piece]] = {}
    for j in range(start, min(stop, start + 1000)):
        if j not in used and pieces[j].is_result:
            free.setdefault(pieces[j].output, []).append(pieces[j])
    first = pieces[start - 1].output + 1 if start else 0
    last = pieces[stop - 1].output if earlier < len(found.matches) else len(outputs)
    candidates = [*free, *range(first, min(last, first + 1000))]
    if not candidates:
        after = (
            f" after its {source.place_of(outputs[first - 1].calls)}"
            if first and outputs[first - 1].calls
            else ""
        )
        return _finding(
            site, "not checked", f"R shows {_of_r(item)}, and Python prints nothing for it{after}"
        )

    def promise(output: int) -> float:
        sizes = [len(piece.tokens) for piece in free.get(output, [])]
        has_same_size = len(item.tokens) in (*sizes, sum(sizes))
        return likeness.of(site, outputs[output].calls) + 0.3 * has_same_size + 0.3 * bool(sizes)

    output = max(candidates, key=promise)
    r = item.whole[0] if item.whole else item.value
    rounds = bool(site.decimals or site.digits)
    ours = _as_value(free.get(output, []), r, rounds)
    if ours is not None and r is not None and not item.text:
        finding = aligner.matcher_for(site).value("", ours, r)
        if finding.fails:
            cause = finding.cause
            if rounds and (not cause or cause.startswith("a change in digit")):
                cause = "a slip further up, or other rounding than on R's line"
            return differs(output, finding.detail, cause)
    return differs(
        output, f"R shows {_of_r(item)}, Python {_of_python(outputs[output], free.get(output, []))}"
    )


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


def _wording_slips(
    r: Golden, printed: list[Printed], outputs: list[Output], vocabulary: Vocabulary, source: Source
) -> Iterator[tuple[Site, Finding]]:
    """Where Python uses R's own words, but says something else with them."""
    r_texts = [(one.site, text) for one in r.printed for text in _texts(one.content)]
    our_texts = [
        (o.calls[-1], c) for o in outputs if o.calls for c in o.contents if isinstance(c, str)
    ]

    def slip(site: Site, line: Place, detail: str) -> tuple[Site, Finding]:
        return site, replace(_finding(site, "differs", detail), python_line=source.place(line.line))

    # A verdict that both scripts have in a branch, and that Python gives more often than R.
    in_branches = {" ".join(p) for text in source.strings_in_branches for p in phrases_of(text)}
    of_r = {
        " ".join(p) for text in r.phrases.branches + r.phrases.choices for p in phrases_of(text)
    }
    if verdicts := {phrase for phrase in in_branches & of_r if any(map(str.isalpha, phrase))}:
        counts = Counter(word for _, text in r_texts for word in vocabulary.words_in(text))
        for line, text in our_texts:
            for word in verdicts.intersection(vocabulary.words_in(text)):
                counts[word] -= word in " ".join(split(source.code_at(*line)))
                if counts[word] < 0:
                    counts[word] = len(our_texts)  # once is enough
                    yield slip(_site_of(word, r), line, f"Python prints {word!r} where R does not")

    # The same sentence with another number in it, such as "90% interval" for "95% interval".
    def outline(phrase: tuple[str, ...]) -> tuple[str, ...]:
        return tuple("#" if is_number(token) else token for token in phrase)

    ours = {p for text in source.strings for p in phrases_of(text)}
    theirs = {p for text in r.phrases.wording for p in phrases_of(text)}
    changed = {
        outline(p): p for p in ours - theirs if any(map(str.isalpha, p)) and any(map(is_number, p))
    }
    for site in {one.site: 0 for one in printed} if changed else ():
        for phrase in (p for text in site.wording for p in phrases_of(text) if p not in ours):
            other = changed.get(outline(phrase))
            if other and _numbers(other) != _numbers(phrase):
                said = " ".join(other)
                for line in [line for line, text in our_texts if said in " ".join(split(text))][:1]:
                    yield slip(site, line, f"R shows {' '.join(phrase)!r}, Python {said!r}")


def _numbers(phrase: tuple[str, ...]) -> list[float]:
    return [float(token.removesuffix("%")) for token in phrase if is_number(token)]


def _texts(content: Value | str) -> list[str]:
    if isinstance(content, Parts):
        return [text for part in content.values for text in _texts(part)]
    if isinstance(content, Atoms) and content.values.dtype != float:
        return [text for text in content.values.flat if text]
    return [content] if isinstance(content, str) else []


def _site_of(phrase: str, r: Golden) -> Site:
    """A place for the line of R that holds a phrase, which that line may never have printed."""
    line = next(
        n for text, n in r.phrases.lines.items() if phrase in map(" ".join, phrases_of(text))
    )
    return Site(range(line, line + 1), line, "", False, [], [], [], frozenset())
