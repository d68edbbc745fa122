"""What R printed, as the numbers and words that Python must show."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from learnbayes.testing.findings import reason_to_skip
from learnbayes.testing.golden import Phrases, Printed, Site
from learnbayes.testing.matching import Matcher, result_parts
from learnbayes.testing.values import Atoms, Parts, Value, is_table
from learnbayes.testing.words import (
    FALSE,
    MISSING,
    THOUSANDS,
    TRUE,
    Phrasebook,
    Role,
    half_unit,
    is_number,
    number_in,
    phrases_of,
    split,
)

_ROUNDERS = frozenset({"round", "signif", "format", "formatC", "sprintf"})
_ROW_NUMBER = re.compile(r"\[+,?\d+,?\]+")  # R's [1], [2,] and [,3]
_NEGATIONS = ("not", "no", "non")
# Words that say nothing of which result comes next.
_FILLERS = set(split("a an and are at by equals for in is of on the to was were with"))
_CAT_DIGITS = 7


class Wanted(NamedTuple):
    """A number that R showed."""

    value: float
    allowed: float  # the tolerance
    hidden: float  # how far from it the number may have been before R rounded it
    may_be_rounded: bool  # by the script, perhaps on an earlier line
    in_text: bool
    label: str  # the last telling word before it


#: A word stands for itself.
Token: TypeAlias = Wanted | str


@dataclass(eq=False)
class Item:
    """A line of text, a vector, a matrix or a table that R printed."""

    site: Site
    tokens: list[Token]  # row by row
    value: Value = None
    text: str = ""
    #: If this is the first part of a list: the list, and how many items it makes.
    whole: tuple[Parts, int] | None = None
    columns: list[list[Token]] = field(default_factory=list)  # of a matrix or table

    @cached_property
    def by_columns(self) -> list[Token]:
        """The tokens, column by column."""
        return [token for column in self.columns for token in column]


class Vocabulary:
    """The R script's strings, which tell the results in a text from the wording around them."""

    def __init__(self, phrases: Phrases) -> None:
        self.of_r, self.results = Phrasebook(), Phrasebook()
        self.of_r.add((p for text in phrases.wording for p in phrases_of(text)), "wording")
        choices = [
            p for text in phrases.choices for p in phrases_of(text) if not any(map(is_number, p))
        ]
        branches = [p for text in phrases.branches for p in phrases_of(text)]
        # A mark that the script chooses, such as the stars of a p-value, is a result too.
        marks = {text.strip() for text in phrases.choices if not split(text)}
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
        """Each phrase or single token of a text, with its role. Only a `site` has wording."""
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
        return [" ".join(tokens) for tokens, _ in self.group(split(text, self.marks), None)]


def label_after(tokens: list[str], label: str) -> str:
    """The label for the next number, once these tokens have gone by."""
    return next((t for t in reversed(tokens) if t.isalpha() and t not in _FILLERS), label)


class Expectations:
    """Makes the items that Python must show."""

    def __init__(self, vocabulary: Vocabulary, matcher: Matcher, kept: set[str]) -> None:
        """`kept` has the phrases of R's branches that the Python script has kept."""
        self.vocabulary, self.kept = vocabulary, kept
        self.tolerance_at = cache(
            lambda site: matcher.built_on(site.origins, site.approximate).tolerance
        )

    def items(self, printed: Printed) -> list[Item]:
        """The items for one thing that R printed."""
        if not isinstance(printed.content, str):
            return self._of_value(printed.content, printed.site)
        text = _ROW_NUMBER.sub("", printed.content) if printed.is_report else printed.content
        lines = (
            Item(printed.site, self._of_text(line, printed), text=line)
            for line in text.split("\n")
            if line
        )
        return [item for item in lines if item.tokens]

    def _of_value(self, value: Value, site: Site) -> list[Item]:
        if isinstance(value, Atoms):
            if value.kind in ("character", "noquote") and value.values.ndim == 1:
                texts = [MISSING if text is None else text for text in value.values]
                tokens = [t for text in texts for t in self._of_text(text, Printed(site, text))]
                return [Item(site, tokens, value, " ".join(texts[:20]))] if tokens else []
            cells = self._cells(value, site)
            width = value.values.shape[1] if value.values.ndim == 2 else 1
            # The columns of a bare square matrix could be the rows of its transpose.
            is_square = value.values.shape == (width, width) and not any(value.labels)
            columns = [] if width < 2 or is_square else [cells[j::width] for j in range(width)]
            return _as_items(site, value, cells, columns)
        if not isinstance(value, Parts) or reason_to_skip(value):
            return []
        flat = [part for part in value.values if isinstance(part, Atoms) and part.values.ndim == 1]
        if is_table(value) and len(flat) == len(value.values):
            columns = [self._cells(part, site) for part in flat]
            return _as_items(
                site, value, [cell for row in zip(*columns, strict=False) for cell in row], columns
            )
        items = [
            item for i in result_parts(value) for item in self._of_value(value.values[i], site)
        ]
        if items:
            items[0].whole = value, len(items)
        return items

    def _cells(self, atoms: Atoms, site: Site) -> list[Any]:
        """For each entry, row by row, its token or the list of its tokens."""
        entries = atoms.values.ravel().tolist()
        if atoms.values.dtype != float:
            return [
                [self._of_word(word, site) for word in self.vocabulary.words_in(text)]
                for text in entries
            ]
        if atoms.kind == "logical":
            return [MISSING if x != x else TRUE if x else FALSE for x in entries]
        tolerance = self.tolerance_at(site)
        rtol, atol = tolerance.relative(), tolerance.absolute(atoms.values)
        if atoms.error is not None:
            atol = np.maximum(atol, atoms.error)
        atols = atol.ravel().tolist() if isinstance(atol, np.ndarray) else [atol] * len(entries)
        if len(atols) != len(entries):
            atols = np.broadcast_to(atol, atoms.values.shape).ravel().tolist()
        rounds, was_rounded = bool(site.decimals or site.digits), bool(site.origins & _ROUNDERS)
        labels = [_printed_name(site.code) if len(entries) == 1 else ""] * len(entries)
        if len(entries) > 1 and len(atoms.labels) == 1 and (names := atoms.labels[0]):
            labels = [label_after(split(name or ""), "") for name in names]
        return [
            Wanted(
                x, a + rtol * abs(x), _hidden(x, site) if rounds else 0, was_rounded, False, label
            )
            if x == x
            else MISSING
            for x, a, label in zip(entries, atols, labels, strict=True)
        ]

    def _of_word(self, word: str, site: Site) -> Token:
        return (
            self._of_number(word, Printed(site, word), "")
            if " " not in word and is_number(word)
            else word
        )

    def _of_text(self, text: str, printed: Printed) -> list[Token]:
        results: list[Token] = []
        verdicts: list[Token] = []
        label = ""
        if "big.mark" in printed.site.code:
            text = THOUSANDS.sub(lambda number: number[0].replace(",", ""), text)
        for tokens, role in self.vocabulary.group(split(text, self.vocabulary.marks), printed.site):
            phrase = " ".join(tokens)
            if not role and is_number(tokens[0]):
                results.append(self._of_number(phrase, printed, label))
                label = ""
                continue
            label = label_after(tokens, label)
            if printed.is_report:
                results += [phrase] if phrase in (TRUE, FALSE) else []
            elif role == "branch" and phrase not in self.kept:
                verdicts.append(phrase)
            elif role != "wording":
                results.append(phrase)
        # Where a branch prints nothing but its own words, they are the result.
        return results or verdicts

    def _of_number(self, token: str, printed: Printed, label: str) -> Wanted:
        site, x = printed.site, number_in(token)
        tolerance = self.tolerance_at(site)
        if not math.isfinite(x):
            return Wanted(x, 0, 0, False, True, label)
        rtol = max(tolerance.relative(), 5 * 10**-_CAT_DIGITS)
        allowed = rtol * abs(x) + max(tolerance.atol or tolerance.floor, printed.error)
        if printed.is_report:
            hidden = half_unit(token) if "." in token or "e" in token else 0
        else:
            hidden = _hidden(x, site, token) if site.decimals or site.digits else 0
        return Wanted(
            x, allowed, hidden, printed.is_report or bool(site.origins & _ROUNDERS), True, label
        )


def _as_items(site: Site, value: Value, cells: list[Any], columns: list[list[Any]]) -> list[Item]:
    def flattened(some: list[Any]) -> list[Token]:
        if list not in map(type, some):
            return some
        return [token for cell in some for token in (cell if type(cell) is list else [cell])]

    tokens = flattened(cells)
    return [Item(site, tokens, value, columns=[*map(flattened, columns)])] if tokens else []


def _printed_name(code: str) -> str:
    """The last word of `name` in R's code ``name`` or ``print(name)``, which labels its value."""
    found = re.fullmatch(r"(?:print\()?[\w.$]*?([A-Za-z]+)\)?", code)
    return found[1].lower() if found else ""


def _hidden(x: float, site: Site, token: str = "") -> float:
    """Half the coarsest unit to which the site may have rounded x, or 0 if there is none."""
    if not math.isfinite(x):
        return 0
    first = math.floor(math.log10(abs(x))) if x else -300
    powers = [-k for k in site.decimals] + [first + 1 - k for k in site.digits]
    units = [10.0**power for power in powers if abs(power) < 300]
    finest = 2.001 * half_unit(token) if "." in token else math.inf
    fitting = [
        unit for unit in units if unit <= finest and abs(math.remainder(x, unit)) < unit / 1e4
    ]
    return max(fitting, default=0) / 2
