"""Catch a port that keeps R's own words, but says something else with them.

Wording is otherwise free to differ, so the alignment would let these two slips pass: Python takes
the other branch of an ``if`` that prints a verdict, or it changes a number that is written in a
sentence.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from learnbayes.testing.findings import Finding, print_finding
from learnbayes.testing.golden import Golden, Site
from learnbayes.testing.printed.phrases import Vocabulary, joined_phrases, phrases_of
from learnbayes.testing.python_source import Source
from learnbayes.testing.run import Output, Place
from learnbayes.testing.tokens import is_number, number_in, tokens_in
from learnbayes.testing.values import Atoms, Parts, Value

#: A text that Python printed, and where.
PrintedText = tuple[Place, str]


def changed_sentences(
    r: Golden, outputs: list[Output], vocabulary: Vocabulary, source: Source
) -> Iterator[tuple[Site, Finding]]:
    """Each place in R whose sentence Python has changed, with its finding."""
    said = [(o.calls[-1], c) for o in outputs if o.calls for c in o.contents if isinstance(c, str)]
    slips = chain(
        _wrong_branch_taken(r, said, vocabulary, source), _changed_numbers(r, said, source)
    )
    for site, place, detail in slips:
        finding = print_finding(site, "differs", detail)
        yield site, replace(finding, python_line=source.place(place.line))


def _wrong_branch_taken(
    r: Golden, said: list[PrintedText], vocabulary: Vocabulary, source: Source
) -> Iterator[tuple[Site, Place, str]]:
    """Words that both scripts have in a branch, and that Python prints more often than R."""
    ours, theirs = joined_phrases(source.strings_in_branches), joined_phrases(r.phrases.lines)
    verdicts = {phrase for phrase in ours & theirs if any(map(str.isalpha, phrase))}
    if not verdicts:
        return
    r_texts = (text for printed in r.printed for text in _texts(printed.content))
    left = Counter(word for text in r_texts for word in vocabulary.words_in(text))
    for place, text in said:
        for verdict in verdicts.intersection(vocabulary.words_in(text)):
            # It counts only if the printing call itself has it.
            left[verdict] -= verdict in " ".join(tokens_in(source.code_at(*place)))
            if left[verdict] < 0:
                verdicts.remove(verdict)
                yield _site_of(verdict, r), place, f"Python prints {verdict!r} where R does not"


def _changed_numbers(
    r: Golden, said: list[PrintedText], source: Source
) -> Iterator[tuple[Site, Place, str]]:
    """R's sentence with another number written in it, such as "90% interval" for "95% interval"."""

    def outline(phrase: tuple[str, ...]) -> tuple[str, ...]:
        return tuple("#" if is_number(token) else token for token in phrase)

    ours = {phrase for text in source.strings for phrase in phrases_of(text)}
    theirs = {phrase for text in r.phrases.wording for phrase in phrases_of(text)}
    changed = {outline(p): p for p in ours - theirs if any(map(str.isalpha, p)) and _numbers(p)}
    for site in dict.fromkeys(printed.site for printed in r.printed) if changed else ():
        for phrase in (p for text in site.wording for p in phrases_of(text) if p not in ours):
            other = changed.get(outline(phrase))
            if other and _numbers(other) != _numbers(phrase):
                words = " ".join(other)
                if place := next(
                    (at for at, text in said if words in " ".join(tokens_in(text))), None
                ):
                    yield site, place, f"R shows {' '.join(phrase)!r}, Python {words!r}"


def _numbers(phrase: tuple[str, ...]) -> list[float]:
    return [number_in(token) for token in phrase if is_number(token)]


def _texts(content: Value | str) -> list[str]:
    if isinstance(content, Parts):
        return [text for part in content.values for text in _texts(part)]
    if isinstance(content, Atoms) and content.values.dtype != float:
        return [text for text in content.values.flat if text]
    return [content] if isinstance(content, str) else []


def _site_of(phrase: str, r: Golden) -> Site:
    """A place for the line of R that holds a phrase, which that line may never have printed."""
    line = next(n for text, n in r.phrases.lines.items() if phrase in joined_phrases([text]))
    return Site(range(line, line + 1), line, "", False, [], [], [], frozenset())
