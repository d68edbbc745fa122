"""Split text into tokens, which are numbers and words, and read the digits of a number."""

import re
from collections.abc import Container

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


def tokens_in(text: str, marks: Container[str] = ()) -> list[str]:
    """The numbers as they are written, the words in lower case, and these `marks`, such as ***."""
    found = _TOKEN.findall(text.replace("−", "-"))
    return [
        _SPELLINGS.get(token) or token.lower() or mark
        for token, mark in found
        if token or mark in marks
    ]


def is_number(token: str) -> bool:
    """Whether one of the tokens from `tokens_in` is a number."""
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
