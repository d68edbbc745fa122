"""Split printed text into words and numbers, and tell results from the wording around them."""

import re
from collections.abc import Container, Iterable, Iterator, Sequence
from typing import Any, Literal, TypeAlias

from learnbayes.testing.values import Atoms, Value

#: A dash straight after a digit is no sign, as in 3-5.
NUMBER = re.compile(r"(?:(?<!\d)-)?(?:\d+(?:\.\d+)?|(?<![\w.])\.\d+)(?:[eE][-+]?\d+)?")
THOUSANDS = re.compile(r"(?<![\d.])\d{1,3}(?:,\d{3})+(?!\d)")  # such as 10,000
TRUE, FALSE, MISSING = "TRUE", "FALSE", "NA"

_TOKEN = re.compile(rf"({NUMBER.pattern}%?|-?\b[Ii]nf\b|[^\W\d_]+)|(?<!\S)([^\w\s]+)(?!\S)")
_SPELLINGS = {
    **dict.fromkeys(("TRUE", "True"), TRUE),
    **dict.fromkeys(("FALSE", "False"), FALSE),
    **dict.fromkeys(("NA", "NaN", "nan", "None"), MISSING),
}
# The places for values in the formats of sprintf and of Python.
_FIELD = re.compile(r"%[-+0-9.#]*[dfseEgGi]|\{[^{}]*\}|\n")

Role: TypeAlias = Literal["wording", "branch", "choice"]


def split(text: str, marks: Container[str] = ()) -> list[str]:
    """The numbers as they are written, the words in lower case, and these `marks`, such as ***."""
    found = _TOKEN.findall(text.replace("−", "-"))
    return [
        _SPELLINGS.get(token) or token.lower() or mark
        for token, mark in found
        if token or mark in marks
    ]


def is_number(token: str) -> bool:
    """Whether one of the tokens from `split` is a number."""
    return (
        token[-1].isdigit()
        or token in ("inf", "-inf")
        or (token[-1] == "%" and token[-2:-1].isdigit())
    )


def number_in(token: str) -> float:
    """The value of a token that is a number."""
    return float(token.removesuffix("%"))


def half_unit(token: str) -> float:
    """Half a unit in the last digit shown: 0.005 for 3.14, and 50 for 1.2e3."""
    digits, _, exponent = token.removesuffix("%").partition("e")
    power = int(exponent or 0) - len(digits.partition(".")[2])
    return float(0.5 * 10.0 ** min(power, 300))


def significant_digits(token: str) -> int:
    """How many digits a number shows, from the first that is not 0."""
    return len(re.sub(r"\D", "", token.partition("e")[0]).lstrip("0"))


def is_common(number: float) -> bool:
    """Whether a number is so plain, like 3 or 0.25, that two results may share it by chance."""
    return (abs(number) < 1000 and number % 1 == 0) or float(f"{number:.2g}") == number


def is_easily_matched(value: Value) -> bool:
    """Whether a value is one or two common numbers, truth values or words."""
    if not isinstance(value, Atoms) or value.values.size > 2:
        return False
    return value.values.dtype != float or all(map(is_common, value.values.ravel().tolist()))


def phrases_of(text: str) -> Iterator[tuple[str, ...]]:
    """The tokens of each stretch of fixed text in a string of a script.

    A stretch of nothing but numbers is left out, since it would hide a result that equals it.
    """
    for stretch in _FIELD.split(text.replace("%%", "\0")):
        tokens = tuple(split(stretch.replace("\0", "%")))
        if any(not is_number(token) or token[-1] == "%" for token in tokens):
            yield tokens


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
