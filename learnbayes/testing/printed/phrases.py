"""Tell the results in printed text from the fixed wording around them.

In ``cat("Step 2: the mean is", m)`` only m is a result; the 2 is wording, which a port may change.
So the strings of a script are collected as phrases, and looked for in what it prints. Each phrase
has one of three roles:

- "wording" is written in a printing call;
- "branch" is such wording in a branch of an ``if``, where it may be the script's verdict;
- "choice" is any other string, as in ``c("low", "high")[k]``, and is a result like any other.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Literal, TypeAlias

from learnbayes.testing.golden import Phrases, Site
from learnbayes.testing.tokens import MISSING, is_number, tokens_in

# The places for values in the formats of sprintf and of Python.
_FIELD = re.compile(r"%[-+0-9.#]*[dfseEgGi]|\{[^{}]*\}|\n")
Role: TypeAlias = Literal["wording", "branch", "choice"]


def phrases_of(text: str) -> Iterator[tuple[str, ...]]:
    """The tokens of each stretch of fixed text in a string of a script.

    A stretch of nothing but numbers is left out, since it would hide a result that equals it.
    """
    for stretch in _FIELD.split(text.replace("%%", "\0")):
        tokens = tuple(tokens_in(stretch.replace("\0", "%")))
        if any(not is_number(token) or token[-1] == "%" for token in tokens):
            yield tokens


def joined_phrases(texts: Iterable[str]) -> set[str]:
    """The phrases of all these strings, each with spaces between its tokens."""
    return {" ".join(phrase) for text in texts for phrase in phrases_of(text)}


class Phrasebook:
    """Known phrases, each with its role. In a text, the longest phrase that fits is taken."""

    def __init__(self) -> None:
        self._tree: dict[str, Any] = {}  # by token, down to the role under the key ""

    def add(self, phrases: Iterable[Sequence[str]], role: Role) -> None:
        """Add phrases. One that is there already gets the new role."""
        for phrase in phrases:
            node = self._tree
            for token in phrase:
                node = node.setdefault(token, {})
            node[""] = role

    def longest_at(self, tokens: list[str], start: int) -> tuple[int, Role | None]:
        """The length and role of the phrase that starts here. Without one, 1 and None."""
        found: tuple[int, Role | None] = 1, None
        node, end = self._tree, start
        while end < len(tokens) and (node := node.get(tokens[end], {})):
            end += 1
            if "" in node:
                found = end - start, node[""]
        return found


_NEGATIONS = ("not", "no", "non")
# Words that say nothing of which result comes next.
_FILLERS = set(tokens_in("a an and are at by equals for in is of on the to was were with"))


class Vocabulary:
    """The R script's strings, which tell the results in a text from the wording around them."""

    def __init__(self, phrases: Phrases) -> None:
        # In R's text all the phrases are looked for, and in Python's only those that are results.
        self.of_r, self.results = Phrasebook(), Phrasebook()
        self.of_r.add((p for text in phrases.wording for p in phrases_of(text)), "wording")
        choices = [
            p for text in phrases.choices for p in phrases_of(text) if not any(map(is_number, p))
        ]
        branches = [p for text in phrases.branches for p in phrases_of(text)]
        # A mark that the script chooses, such as the stars of a p-value, is a result too.
        marks = {text.strip() for text in phrases.choices if not tokens_in(text)}
        self.marks = marks - {
            mark for text in phrases.wording + phrases.branches for mark in text.split()
        }
        for book in (self.of_r, self.results):
            book.add(choices, "choice")
            book.add(branches, "branch")
        self._of_site: dict[Site, Phrasebook] = {}

    def group(
        self, tokens: list[str], site: Site | None
    ) -> Iterator[tuple[list[str], Role | None]]:
        """Group a text's tokens into known phrases, each with its role, and single tokens.

        `site` is where R printed the text. It is None for Python's text, and for the entries of a
        vector.
        """
        i = 0
        own = self._own_wording(site) if site and site.wording else None
        while i < len(tokens):
            length, role = (self.of_r if site else self.results).longest_at(tokens, i)
            if own and role != "branch":
                own_length, own_role = own.longest_at(tokens, i)
                if own_role and own_length >= length:
                    length, role = own_length, own_role
            if (
                not role
                and tokens[i] in _NEGATIONS
                and tokens[i + 1 : i + 2]
                and tokens[i + 1].isalpha()
            ):
                length = 2  # "not significant" must not pass for "significant"
            yield tokens[i : i + length], role
            i += length

    def _own_wording(self, site: Site) -> Phrasebook:
        if site not in self._of_site:
            self._of_site[site] = Phrasebook()
            self._of_site[site].add((p for t in site.wording for p in phrases_of(t)), "wording")
        return self._of_site[site]

    def words_in(self, text: str | None) -> list[str]:
        """The tokens of one entry of a text vector, as `group` gives them."""
        if text is None:
            return [MISSING]
        return [" ".join(tokens) for tokens, _ in self.group(tokens_in(text, self.marks), None)]


def label_after(tokens: list[str], label: str) -> str:
    """The word that labels the next number: the last one here that is no filler, or else `label`.

    In "the mean is 3" it is "mean".
    """
    return next((t for t in reversed(tokens) if t.isalpha() and t not in _FILLERS), label)
