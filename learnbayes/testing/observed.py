"""What Python printed, as a row of pieces in which R's numbers and words can be looked for."""

import math
import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from learnbayes.testing.closeness import LARGEST_COUNT
from learnbayes.testing.expected import Token, Vocabulary, Wanted, label_after
from learnbayes.testing.python_source import Source
from learnbayes.testing.run import Content, Output, Rounded
from learnbayes.testing.values import Atoms, Parts, Value, is_table
from learnbayes.testing.words import (
    FALSE,
    MISSING,
    THOUSANDS,
    TRUE,
    Phrasebook,
    half_unit,
    is_number,
    number_in,
    phrases_of,
    significant_digits,
    split,
)

# NumPy's names for its types, whose digits are no results.
_TYPE_NAME = re.compile(r"\b(?:u?int|float)(?:8|16|32|64)\b")
# How many of the formatted numbers are tried for each number in a text.
_NEARBY = 50


class Shown(NamedTuple):
    """A number that Python showed in text, or rounded in order to show it."""

    value: float
    exact: float | None  # the number behind it, if that is known
    half_unit: float = 0  # of its last digit
    is_telling: bool = False  # it shows enough digits to be judged by them alone
    in_text: bool = True
    is_wording: bool = False  # it is written in the script, as in "Step 3"
    is_percent: bool = False


Seen: TypeAlias = Shown | float | str


def fits(r: Token, ours: Seen) -> bool:
    """Whether one of Python's words or numbers shows one of R's."""
    if isinstance(r, str) or isinstance(ours, str):
        return r == ours
    if isinstance(ours, float):
        return _is_near(r, ours, r.hidden if r.in_text else 0)
    if ours.is_wording and not r.in_text:
        return False
    if ours.is_percent and fits(r, _as_fraction(ours)):
        return True
    if ours.exact is None:
        return _is_near(r, ours.value, max(r.hidden, ours.half_unit if ours.is_telling else 0))
    # The number behind the digits decides, so that "0.0" cannot pass for any small number.
    if _is_near(r, ours.exact, r.hidden if r.in_text or ours.in_text else 0):
        return True
    was_rounded = _is_near(r, ours.exact, r.hidden) if r.hidden else r.may_be_rounded
    return was_rounded and _is_near(r, ours.value, 0)


def _as_fraction(percent: Shown) -> Shown:
    exact = None if percent.exact is None else percent.exact / 100
    value, unit = percent.value / 100, percent.half_unit / 100
    return percent._replace(value=value, exact=exact, half_unit=unit, is_percent=False)


def _is_near(r: Wanted, x: float, hidden: float) -> bool:
    error = abs(x - r.value)
    if x == r.value or error <= hidden:
        return True
    # Large counts must agree to the last digit, unless the user has asked for less.
    is_count = x % 1 == 0 == r.value % 1 and abs(x) < LARGEST_COUNT and r.allowed < 1e-5 * abs(x)
    return error <= r.allowed + hidden < math.inf and not is_count


class Piece:
    """A word, a number or a whole value. It is used whole or not at all.

    The parts of a list, the columns of a table and the labels of a vector follow it as pieces of
    their own, up to the position `end`.
    """

    __slots__ = ("end", "label", "output", "tokens", "unrounded", "value")

    def __init__(self, output: int, end: int, tokens: list[Seen], label: str = "") -> None:
        self.output, self.end, self.tokens, self.label = output, end, tokens, label
        self.value: Value = None
        self.unrounded: Value = None

    def fits(self, wanted: Sequence[Token], start: int = 0) -> bool:
        """Whether this piece shows R's tokens from `start` on, as far as it goes."""
        size = len(self.tokens)
        if not 0 < size <= len(wanted) - start or not fits(wanted[start], self.tokens[0]):
            return False
        return size == 1 or all(map(fits, wanted[start : start + size], self.tokens))

    def starts_with(self, token: Token) -> bool:
        """Whether the first of its tokens shows this one of R's."""
        return bool(self.tokens) and fits(token, self.tokens[0])

    @property
    def is_result(self) -> bool:
        """Whether the script computed this, and did not merely write it out."""
        first = self.tokens[0] if self.tokens else None
        return not (isinstance(first, Shown) and first.is_wording)


class Observations:
    """Makes the pieces of all that Python printed."""

    def __init__(self, source: Source, vocabulary: Vocabulary, words: set[str]) -> None:
        """Of the words in a text, only R's `words`, its phrases and truth values are kept."""
        self.vocabulary, self.words = vocabulary, words
        self.pieces: list[Piece] = []
        self.fixed_texts = {text.strip() for text in source.strings}
        self.wording = Phrasebook()
        phrases = (phrase for text in self.fixed_texts for phrase in phrases_of(text))
        self.wording.add((p for p in phrases if len(p) > 1 or is_number(p[0])), "wording")

    def add(self, index: int, output: Output) -> None:
        """Add the pieces of one call's output."""
        first, self.label = len(self.pieces), ""
        for is_text, contents in groupby(output.contents, lambda content: isinstance(content, str)):
            if is_text:
                self._add_texts(
                    [_ungrouped(str(text), output.formatted) for text in contents], index
                )
            else:
                for content in contents:
                    self._add_value(content, index)
        if output.formatted:
            _find_exact(self.pieces[first:], output.formatted)

    def _append(self, index: int, tokens: list[Seen]) -> Piece:
        self.pieces.append(Piece(index, len(self.pieces) + 1, tokens, self.label))
        self.label = ""
        return self.pieces[-1]

    def _add_texts(self, texts: list[str], index: int) -> None:
        tokens: list[str] = []
        is_fixed: list[bool] = []  # whether each is written out in the script
        for text in texts:
            own = split(_TYPE_NAME.sub("", text), self.vocabulary.marks)
            tokens += own
            is_fixed += [text.strip() in self.fixed_texts and not text.strip().isalnum()] * len(own)
        for i in range(len(tokens)):
            length, role = self.wording.longest_at(tokens, i)
            if role:
                is_fixed[i : i + length] = [True] * length

        i = 0
        for phrase, role in self.vocabulary.group(tokens, None):
            word = " ".join(phrase)
            if not role and is_number(phrase[0]):
                self._append(index, [_shown(word, is_fixed[i])])
            else:
                label = label_after(phrase, self.label)
                is_special = word in (TRUE, FALSE, MISSING)
                if not is_fixed[i] if is_special else role or word in self.words:
                    self._append(index, [word])
                self.label = label
            i += len(phrase)

    def _add_value(self, content: Content, index: int) -> None:
        if isinstance(content, bool | float) or content is None:
            self._append(index, [_token(content)])
            return
        value, unrounded = content if isinstance(content, Rounded) else (content, None)
        if isinstance(value, Atoms):
            piece = self._append(index, self._tokens(value, unrounded))
            labels = [axis for axis in value.labels if axis]
            if labels and value.values.ndim == 1:
                self._append(index, self._tokens(Atoms(np.array(labels[0], object))))
                self._append(index, piece.tokens)
            elif value.values.dtype != float and any(
                " " in (text or "") for text in value.values.flat
            ):
                # These are sentences, whose wording may be other than R's.
                self._add_texts([text or MISSING for text in value.values.flat], index)
        elif isinstance(value, Parts):
            piece = self._append(index, [])
            self._add_parts(value, unrounded, piece)
        else:
            return
        piece.value, piece.unrounded, piece.end = value, unrounded, len(self.pieces)

    def _add_parts(self, value: Parts, unrounded: Value, piece: Piece) -> None:
        is_paired = isinstance(unrounded, Parts) and len(unrounded.values) == len(value.values)
        before = unrounded.values if is_paired else [None] * len(value.values)  # type: ignore[union-attr]
        pairs = list(zip(value.values, before, strict=True))
        columns = [(a, b) for a, b in pairs if isinstance(a, Atoms)]
        if is_table(value) and columns and len(columns) == len(pairs):
            cells = [self._cells(*column) for column in columns]
            piece.tokens = [t for row in zip(*cells, strict=False) for cell in row for t in cell]
            for rows in filter(None, columns[0][0].labels):
                self._append(piece.output, self._tokens(Atoms(np.array(rows, object))))
            for (column, exact), own in zip(columns, cells, strict=True):
                part = self._append(piece.output, [token for cell in own for token in cell])
                part.value, part.unrounded = column, exact
            return
        for i, (part_value, exact) in enumerate(pairs):
            self.label = label_after(split(value.names[i]), "") if value.names else ""
            self._add_value(Rounded(part_value, exact), piece.output)

    def _tokens(self, atoms: Atoms, unrounded: Value = None) -> list[Seen]:
        """An array's tokens, row by row."""
        values = atoms.values
        if values.dtype != float:
            return [token for cell in self._cells(atoms, None) for token in cell]
        entries = values.ravel().tolist()
        if atoms.kind == "logical":
            return [_token(x if x != x else bool(x)) for x in entries]
        if isinstance(unrounded, Atoms) and unrounded.values.shape == values.shape:
            pairs = zip(entries, unrounded.values.ravel().tolist(), strict=True)
            return [Shown(x, exact, in_text=False) if x == x else MISSING for x, exact in pairs]
        return [x if x == x else MISSING for x in entries]

    def _cells(self, atoms: Atoms, unrounded: Value) -> list[list[Seen]]:
        """The tokens of each entry. One of text may have several."""
        if atoms.values.dtype == float:
            return [[token] for token in self._tokens(atoms, unrounded)]
        words = map(self.vocabulary.words_in, atoms.values.flat)
        return [[_shown(w) if " " not in w and is_number(w) else w for w in cell] for cell in words]


def _token(single: float | bool | None) -> Seen:
    if isinstance(single, bool):
        return TRUE if single else FALSE
    return MISSING if single is None or single != single else single


def _shown(token: str, is_wording: bool = False) -> Shown:
    x, unit = number_in(token), 0.0
    if math.isfinite(x):
        unit = half_unit(token)
    # A whole number is taken as it stands, and one digit is too few to tell anything.
    is_telling = unit != 0.5 and significant_digits(token) > 1
    return Shown(x, None, unit, is_telling, True, is_wording, token[-1] == "%")


def _find_exact(pieces: list[Piece], formatted: list[float]) -> None:
    """Give the numbers in a text the values that they were made from.

    The search goes backwards, since the list may begin with numbers from text that was not printed.
    """
    end = len(formatted)
    for piece in reversed(pieces):
        shown = piece.tokens[0] if piece.value is None and len(piece.tokens) == 1 else None
        if isinstance(shown, Shown) and shown.in_text and not shown.is_wording:
            for i, exact in _candidates(formatted, end, shown.is_percent):
                if abs(exact - shown.value) <= shown.half_unit * (1 + 1e-9):
                    piece.tokens, end = [shown._replace(exact=exact)], i
                    break


def _candidates(formatted: list[float], end: int, is_percent: bool) -> Iterator[tuple[int, float]]:
    for i in range(end - 1, max(end - _NEARBY, 0) - 1, -1):
        if is_percent:  # from the format {:.1%}
            yield i, 100 * formatted[i]
        yield i, formatted[i]


def _ungrouped(text: str, formatted: list[float]) -> str:
    """Text without the commas that Python has put between a number's thousands."""
    if "," not in text or not any(abs(x) >= 999.5 for x in formatted):
        return text
    large = {int(abs(x) + up) for x in formatted if 999.5 <= abs(x) < 1e18 for up in (0, 1)}

    def joined(found: Any) -> str:
        digits: str = found[0].replace(",", "")
        return digits if int(digits) in large else found[0]

    return THOUSANDS.sub(joined, text)
