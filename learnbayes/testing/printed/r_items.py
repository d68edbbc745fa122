"""What R printed, as the numbers and words that Python must show."""

import math
import re
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from learnbayes.testing.findings import reason_to_skip
from learnbayes.testing.golden import Printed, Site
from learnbayes.testing.matching import Matcher, result_parts
from learnbayes.testing.printed.phrases import Vocabulary, label_after
from learnbayes.testing.tokens import (
    FALSE,
    MISSING,
    THOUSANDS,
    TRUE,
    half_unit,
    is_number,
    number_in,
    tokens_in,
)
from learnbayes.testing.values import Atoms, Parts, Value, is_table

_ROUNDERS = frozenset({"round", "signif", "format", "formatC", "sprintf"})
_ROW_NUMBER = re.compile(r"\[+,?\d+,?\]+")  # R's [1], [2,] and [,3]
_CAT_DIGITS = 7


class RNumber(NamedTuple):
    """A number that R showed."""

    value: float
    allowed: float  # the absolute error that the tolerance allows
    margin: float  # how far from `value` the number may have been before this print rounded it
    may_be_rounded: bool  # by the script, perhaps on an earlier line
    in_text: bool  # it was part of a text, and was not printed as a value
    label: str  # the word before it, as `label_after` finds it


#: A number, or else a word or a phrase.
RToken: TypeAlias = RNumber | str


@dataclass(eq=False)
class Item:
    """A line of text, a vector, a matrix or a table that R printed."""

    site: Site
    tokens: list[RToken]  # row by row
    value: Value = None
    text: str = ""
    #: A list makes an item of each part. The first holds the list and the number of items.
    whole: tuple[Parts, int] | None = None
    columns: list[list[RToken]] = field(default_factory=list)  # of a matrix or table

    @cached_property
    def by_columns(self) -> list[RToken]:
        """The tokens, column by column."""
        return [token for column in self.columns for token in column]


class ItemMaker:
    """Makes the items that Python must show."""

    def __init__(self, vocabulary: Vocabulary, matcher: Matcher, python_branches: set[str]) -> None:
        """`python_branches` has the phrases that the Python script has in a branch of an ``if``."""
        self.vocabulary, self.python_branches = vocabulary, python_branches
        self.tolerance_at = cache(lambda site: matcher.at(site).tolerance)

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
                errors = np.zeros(len(texts)) if value.error is None else value.error
                tokens = [
                    token
                    for text, error in zip(texts, errors, strict=True)
                    for token in self._of_text(text, Printed(site, text, error=error))
                ]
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
        atols = np.full(atoms.values.shape, atol).ravel().tolist()
        rounds, was_rounded = bool(site.decimals or site.digits), bool(site.origins & _ROUNDERS)
        labels = [_printed_name(site.code) if len(entries) == 1 else ""] * len(entries)
        if len(entries) > 1 and len(atoms.labels) == 1 and (names := atoms.labels[0]):
            labels = [label_after(tokens_in(name or ""), "") for name in names]
        cells: list[RToken] = []
        for x, absolute, label in zip(entries, atols, labels, strict=True):
            if math.isnan(x):
                cells.append(MISSING)
            else:
                margin = _rounding_margin(x, site) if rounds else 0
                cells.append(
                    RNumber(x, absolute + rtol * abs(x), margin, was_rounded, False, label)
                )
        return cells

    def _of_word(self, word: str, site: Site) -> RToken:
        return (
            self._of_number(word, Printed(site, word), "")
            if " " not in word and is_number(word)
            else word
        )

    def _of_text(self, text: str, printed: Printed) -> list[RToken]:
        """The results in a line of text, without its wording."""
        results: list[RToken] = []
        verdicts: list[RToken] = []
        label = ""
        if "big.mark" in printed.site.code:
            text = THOUSANDS.sub(lambda number: number[0].replace(",", ""), text)
        for tokens, role in self.vocabulary.group(
            tokens_in(text, self.vocabulary.marks), printed.site
        ):
            phrase = " ".join(tokens)
            if not role and is_number(tokens[0]):
                results.append(self._of_number(phrase, printed, label))
                label = ""
                continue
            label = label_after(tokens, label)
            if printed.is_report:
                results += [phrase] if phrase in (TRUE, FALSE) else []
            elif role == "branch" and phrase not in self.python_branches:
                verdicts.append(phrase)
            elif role != "wording":
                results.append(phrase)
        # A branch's words that Python has reworded count only if the line has no other result.
        return results or verdicts

    def _of_number(self, token: str, printed: Printed, label: str) -> RNumber:
        site, x = printed.site, number_in(token)
        tolerance = self.tolerance_at(site)
        if not math.isfinite(x):
            return RNumber(x, 0, 0, False, True, label)
        rtol = max(tolerance.relative(), 5 * 10**-_CAT_DIGITS)
        allowed = rtol * abs(x) + max(tolerance.atol or tolerance.floor, printed.error)
        if printed.is_report:
            margin = half_unit(token) if "." in token or "e" in token else 0
        else:
            margin = _rounding_margin(x, site, token) if site.decimals or site.digits else 0
        return RNumber(
            x, allowed, margin, printed.is_report or bool(site.origins & _ROUNDERS), True, label
        )


def _as_items(site: Site, value: Value, cells: list[Any], columns: list[list[Any]]) -> list[Item]:
    def flattened(some: list[Any]) -> list[RToken]:
        if list not in map(type, some):
            return some
        return [token for cell in some for token in (cell if type(cell) is list else [cell])]

    tokens = flattened(cells)
    return [Item(site, tokens, value, columns=[*map(flattened, columns)])] if tokens else []


def _printed_name(code: str) -> str:
    """The last word of `name` in R's code ``name`` or ``print(name)``, which labels its value."""
    found = re.fullmatch(r"(?:print\()?[\w.$]*?([A-Za-z]+)\)?", code)
    return found[1].lower() if found else ""


def _rounding_margin(x: float, site: Site, token: str = "") -> float:
    """Half the coarsest unit to which the site may have rounded x, or 0 if it has not rounded."""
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
