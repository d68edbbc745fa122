"""What Python printed, as a sequence of pieces among which R's items are looked for."""

import math
import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from learnbayes.testing.closeness import LARGEST_COUNT
from learnbayes.testing.printed.phrases import Phrasebook, Vocabulary, label_after, phrases_of
from learnbayes.testing.printed.r_items import RNumber, RToken
from learnbayes.testing.python_source import Source
from learnbayes.testing.run import Content, Output, Rounded
from learnbayes.testing.tokens import (
    FALSE,
    MISSING,
    THOUSANDS,
    TRUE,
    half_unit,
    is_number,
    number_in,
    significant_digits,
    tokens_in,
)
from learnbayes.testing.values import Atoms, Parts, Value, is_table

# NumPy's names for its types, whose digits are no results.
_TYPE_NAME = re.compile(r"\b(?:u?int|float)(?:8|16|32|64)\b")
# How many of the formatted numbers are tried for each number in a text.
_NEARBY = 50


class PythonNumber(NamedTuple):
    """A number that Python showed in text, or rounded in order to show it."""

    value: float
    exact: float | None  # the number behind it, if that is known
    half_unit: float = 0  # of its last digit
    has_enough_digits: bool = False  # it shows enough digits to be judged by them alone
    in_text: bool = True
    is_wording: bool = False  # it is written in the script, as in "Step 3"
    is_percent: bool = False


#: A float is an entry of a value, which was printed in full. A str is a word or a phrase.
PythonToken: TypeAlias = PythonNumber | float | str


def fits(r: RToken, ours: PythonToken) -> bool:
    """Whether one of Python's words or numbers shows one of R's."""
    if isinstance(r, str) or isinstance(ours, str):
        return r == ours
    if isinstance(ours, float):
        return _is_near(r, ours, r.margin if r.in_text else 0)
    if ours.is_wording and not r.in_text:
        return False
    if ours.is_percent and fits(r, _as_fraction(ours)):
        return True
    if ours.exact is None:
        return _is_near(
            r, ours.value, max(r.margin, ours.half_unit if ours.has_enough_digits else 0)
        )
    # The number behind the digits decides, so that "0.0" cannot pass for any small number.
    if _is_near(r, ours.exact, r.margin if r.in_text or ours.in_text else 0):
        return True
    was_rounded = _is_near(r, ours.exact, r.margin) if r.margin else r.may_be_rounded
    return was_rounded and _is_near(r, ours.value, 0)


def _as_fraction(percent: PythonNumber) -> PythonNumber:
    exact = None if percent.exact is None else percent.exact / 100
    value, unit = percent.value / 100, percent.half_unit / 100
    return percent._replace(value=value, exact=exact, half_unit=unit, is_percent=False)


def _is_near(r: RNumber, x: float, margin: float) -> bool:
    """Whether x is R's number, within its tolerance and a further `margin` for rounding."""
    error = abs(x - r.value)
    if x == r.value or error <= margin:
        return True
    # Large counts must agree to the last digit, unless the user has asked for less.
    is_count = x % 1 == 0 == r.value % 1 and abs(x) < LARGEST_COUNT and r.allowed < 1e-5 * abs(x)
    return error <= r.allowed + margin < math.inf and not is_count


class Piece:
    """A word, a number or a whole value that Python printed. A match uses all its tokens or none.

    `output` is the number of the print that it came from. A value may also be matched by its parts:
    those of a list, the columns of a table, or the labels of a vector. They follow it as pieces of
    their own, and `end` is the position after the last of them.
    """

    __slots__ = ("end", "label", "output", "tokens", "unrounded", "value")

    def __init__(self, output: int, end: int, tokens: list[PythonToken], label: str = "") -> None:
        self.output, self.end, self.tokens, self.label = output, end, tokens, label
        self.value: Value = None
        self.unrounded: Value = None

    def fits(self, wanted: Sequence[RToken], start: int = 0) -> bool:
        """Whether this piece shows R's tokens from `start` on, as far as it goes."""
        size = len(self.tokens)
        if not 0 < size <= len(wanted) - start or not fits(wanted[start], self.tokens[0]):
            return False
        return size == 1 or all(map(fits, wanted[start : start + size], self.tokens))

    def starts_with(self, token: RToken) -> bool:
        """Whether the first of its tokens shows this one of R's."""
        return bool(self.tokens) and fits(token, self.tokens[0])

    @property
    def is_result(self) -> bool:
        """Whether the script computed this, and did not merely write it out."""
        first = self.tokens[0] if self.tokens else None
        return not (isinstance(first, PythonNumber) and first.is_wording)


class PieceMaker:
    """Makes the pieces of all that Python printed."""

    def __init__(self, source: Source, vocabulary: Vocabulary, words: set[str]) -> None:
        """A word in Python's text becomes a piece only if R's `words` or phrases have it too."""
        self.vocabulary, self.words = vocabulary, words
        self.pieces: list[Piece] = []
        self.label = ""  # for the next piece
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
                    [_without_thousands_commas(str(text), output.formatted) for text in contents],
                    index,
                )
            else:
                for content in contents:
                    self._add_value(content, index)
        if output.formatted:
            _find_exact(self.pieces[first:], output.formatted)

    def _append(self, index: int, tokens: list[PythonToken]) -> Piece:
        self.pieces.append(Piece(index, len(self.pieces) + 1, tokens, self.label))
        self.label = ""
        return self.pieces[-1]

    def _add_texts(self, texts: list[str], index: int) -> None:
        tokens: list[str] = []
        is_fixed: list[bool] = []  # whether each is written out in the script
        for text in texts:
            own = tokens_in(_TYPE_NAME.sub("", text), self.vocabulary.marks)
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
                self._append(index, [_number_from_text(word, is_fixed[i])])
            else:
                label = label_after(phrase, self.label)
                is_special = word in (TRUE, FALSE, MISSING)
                is_result = not is_fixed[i] if is_special else role or word in self.words
                if is_result:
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
            self.label = label_after(tokens_in(value.names[i]), "") if value.names else ""
            self._add_value(Rounded(part_value, exact), piece.output)

    def _tokens(self, atoms: Atoms, unrounded: Value = None) -> list[PythonToken]:
        """An array's tokens, row by row."""
        values = atoms.values
        if values.dtype != float:
            return [token for cell in self._cells(atoms, None) for token in cell]
        entries = values.ravel().tolist()
        if atoms.kind == "logical":
            return [_token(x if x != x else bool(x)) for x in entries]
        if isinstance(unrounded, Atoms) and unrounded.values.shape == values.shape:
            pairs = zip(entries, unrounded.values.ravel().tolist(), strict=True)
            return [
                PythonNumber(x, exact, in_text=False) if x == x else MISSING for x, exact in pairs
            ]
        return [x if x == x else MISSING for x in entries]

    def _cells(self, atoms: Atoms, unrounded: Value) -> list[list[PythonToken]]:
        """The tokens of each entry. One of text may have several."""
        if atoms.values.dtype == float:
            return [[token] for token in self._tokens(atoms, unrounded)]
        words = map(self.vocabulary.words_in, atoms.values.flat)
        return [
            [_number_from_text(w) if " " not in w and is_number(w) else w for w in cell]
            for cell in words
        ]


def _token(single: float | bool | None) -> PythonToken:
    if isinstance(single, bool):
        return TRUE if single else FALSE
    return MISSING if single is None or single != single else single


def _number_from_text(token: str, is_wording: bool = False) -> PythonNumber:
    x, unit = number_in(token), 0.0
    if math.isfinite(x):
        unit = half_unit(token)
    # A whole number is taken as it stands, and one digit is too few to tell anything.
    has_enough_digits = unit != 0.5 and significant_digits(token) > 1
    return PythonNumber(x, None, unit, has_enough_digits, True, is_wording, token[-1] == "%")


def _find_exact(pieces: list[Piece], formatted: list[float]) -> None:
    """Give the numbers in a text the values that they were made from.

    The search goes backwards, since the list may begin with numbers from text that was not printed.
    """
    end = len(formatted)
    for piece in reversed(pieces):
        shown = piece.tokens[0] if piece.value is None and len(piece.tokens) == 1 else None
        if isinstance(shown, PythonNumber) and shown.in_text and not shown.is_wording:
            for i, exact in _candidates(formatted, end, shown.is_percent):
                if abs(exact - shown.value) <= shown.half_unit * (1 + 1e-9):
                    piece.tokens, end = [shown._replace(exact=exact)], i
                    break


def _candidates(formatted: list[float], end: int, is_percent: bool) -> Iterator[tuple[int, float]]:
    for i in range(end - 1, max(end - _NEARBY, 0) - 1, -1):
        if is_percent:  # from the format {:.1%}
            yield i, 100 * formatted[i]
        yield i, formatted[i]


def _without_thousands_commas(text: str, formatted: list[float]) -> str:
    """Text without the commas that Python has put between a number's thousands."""
    if "," not in text or not any(abs(x) >= 999.5 for x in formatted):
        return text
    large = {int(abs(x) + up) for x in formatted if 999.5 <= abs(x) < 1e18 for up in (0, 1)}

    def joined(found: Any) -> str:
        digits: str = found[0].replace(",", "")
        return digits if int(digits) in large else found[0]

    return THOUSANDS.sub(joined, text)
