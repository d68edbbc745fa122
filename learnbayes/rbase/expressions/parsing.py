"""Translate an R expression, such as "home.runs^2 > 9 & !young", into Python code."""

import ast
import functools
import re
from collections.abc import Callable
from dataclasses import dataclass

from learnbayes._core.printing import r_label

# R's operators as Python's. %in% and %% are written as << and >> so that Python can parse them;
# `WithRLogic` then gives them their meaning.
_OPERATORS = {"^": " ** ", "&": " and ", "|": " or ", "!": "not ", "%in%": " << ", "%%": " >> "}
_WORD = re.compile(
    r"""
    ("[^"]*" | '[^']*')                               # a quoted text
    | `[^`]+`                                         # a name in backticks
    | (?<![\w.)\]]) ([^\W\d][\w.$]* | \.(?!\d))       # name, with.dots, table$column, or a lone dot
    | [\^&|] | !(?!=) | %in% | %%                     # an operator
    """,
    re.VERBOSE,
)
_QUOTED = re.compile(r"""("[^"]*"|'[^']*')""")
ALIAS = re.compile(r"\b_(\d+)_\b")


@dataclass(frozen=True)
class Expression:
    """One R expression, such as log(time).

    `code` is Python. R allows names that Python does not, such as home.runs, so the code uses
    aliases: _0_ for ``names[0]``, and so on. In `names`, a function that is called ends in "(".
    """

    code: str
    names: tuple[str, ...]

    @functools.cached_property
    def aliases(self) -> dict[str, str]:
        """The name behind each alias in the code."""
        return {match[0]: self.names[int(match[1])] for match in ALIAS.finditer(self.code)}

    @functools.cached_property
    def label(self) -> str:
        """The expression as R spells it in the name of a coefficient. A pickle keeps its own."""
        pieces = _QUOTED.split(self.code)
        text = "".join(f'"{x[1:-1]}"' if _QUOTED.match(x) else _as_r_code(x) for x in pieces)
        return ALIAS.sub(lambda match: _spelled(self.names[int(match[1])]), text)


def parse_expression(text: str, name: str, names: list[str] | None = None) -> Expression:
    """Parse the text given for the argument `name`. Its aliases carry on from any in `names`."""
    names = [] if names is None else names
    try:
        tree = ast.parse(with_aliases(text, names).strip(), mode="eval")
    except SyntaxError as error:
        raise ValueError(f"{name} cannot be read as an expression: {text!r}") from error
    return Expression(ast.unparse(tree), tuple(names))


def with_aliases(text: str, names: list[str], dot: Callable[[], list[str]] = list) -> str:
    """The text with Python's operators, and an alias for each name. New names join `names`.

    `dot` gives the columns that the lone dot of a formula stands for.
    """

    def alias(name: str) -> str:
        if name not in names:
            names.append(name)
        return f"_{names.index(name)}_"

    def replace(match: re.Match[str]) -> str:
        word, rest = match[0], text[match.end() :].lstrip()
        if word in _OPERATORS:
            return _OPERATORS[word]
        if match[1]:  # a quoted text
            return word
        if re.match("=[^=]", rest):  # the name of an argument
            return word.replace(".", "_")
        if word != ".":
            return alias(word.strip("`") + "(" * rest.startswith("("))
        if not (others := dot()):
            raise ValueError(
                "the . in formula stands for the other columns of data; there are none"
            )
        return f"({' + '.join(map(alias, others))})"

    return _WORD.sub(replace, text).replace("\n", " ")


def _as_r_code(code: str) -> str:
    """Python's operators, numbers and names of arguments as R writes them."""
    code = code.replace(" ** ", "^").replace(" / ", "/").replace(" << ", " %in% ")
    code = code.replace(" >> ", "%%").replace(" and ", " & ").replace(" or ", " | ")
    code = re.sub(r"\b\d[\d.]*(e[-+]?\d+)?", lambda number: r_label(float(number[0])), code)
    code = re.sub(r"(\w+)=(?!=)", lambda argument: argument[1].replace("_", ".") + " = ", code)
    return re.sub(r"\bnot ", "!", code)


def _spelled(name: str) -> str:
    """A name as R writes it, in backticks if it needs them."""
    return name.removesuffix("(") if re.fullmatch(r"[^\W\d][\w.$]*\(?", name) else f"`{name}`"
