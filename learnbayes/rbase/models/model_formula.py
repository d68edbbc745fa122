"""Have formulaic parse one of R's formulas, and put its terms in R's order."""

import ast
import functools
import importlib.util
import re
from collections.abc import Callable
from dataclasses import dataclass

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
_ALIAS = re.compile(r"\b_(\d+)_\b")


@dataclass(frozen=True)
class Expression:
    """A variable of a formula, such as log(time).

    `code` is Python. Since R allows names that Python does not, such as home.runs, the code has _0_
    in the place of ``names[0]``, and so on. In `names`, a function that is called ends in "(".
    """

    code: str
    names: tuple[str, ...]

    @functools.cached_property
    def aliases(self) -> dict[str, str]:
        """The name behind each alias in the code."""
        return {match[0]: self.names[int(match[1])] for match in _ALIAS.finditer(self.code)}

    @functools.cached_property
    def label(self) -> str:
        """The expression as R spells it in the name of a coefficient."""
        text = self.code.replace(" ** ", "^").replace(" / ", "/").replace("'", '"')
        text = re.sub(r"\bnot ", "!", text.replace(" and ", " & ").replace(" or ", " | "))
        text = text.replace(" << ", " %in% ").replace(" >> ", "%%").replace("na_rm=", "na.rm=")
        text = re.sub(r"(?<=\w)=(?!=)", " = ", text)
        return _ALIAS.sub(lambda match: _spelled(self.names[int(match[1])]), text)


@dataclass(frozen=True)
class Formula:
    """A parsed formula. A term is the product of its expressions."""

    response: Expression | None
    intercept: bool
    terms: tuple[tuple[Expression, ...], ...]
    offsets: tuple[Expression, ...]
    #: The variables that a minus sign has removed. In R, their missing values still drop cases.
    removed: tuple[Expression, ...] = ()

    @property
    def predictors(self) -> list[Expression]:
        """The expressions that the terms are made of, each once."""
        return list(dict.fromkeys(part for term in self.terms for part in term))


def parse_formula(text: str, columns: Callable[[], list[str]]) -> Formula:
    """The parts of a formula, in which a dot stands for the `columns` not in the response."""
    if importlib.util.find_spec("formulaic") is None:
        message = 'a model formula needs the extra "models": pip install formulaic'
        raise ModuleNotFoundError(message, name="formulaic")
    from formulaic.errors import FormulaicError

    if not isinstance(text, str):
        raise TypeError(f'formula must be text, as in "y ~ x", but is a {type(text).__name__}')
    if text.count("~") != 1:
        raise ValueError(f'formula must have one ~, as in "y ~ x", but got {text!r}')
    left, right = text.split("~")
    names: list[str] = []
    left = _with_aliases(left, names, [])
    has_dot = any(match[0] == "." for match in _WORD.finditer(right))
    right = _with_aliases(right, names, [c for c in columns() if c not in names] if has_dot else [])
    try:
        # The left side is arithmetic, as in y/n ~ x, and has no terms.
        variables, terms = _parsed(right)
        response = Expression(_tidied(left), tuple(names)) if left.strip() else None
    except (FormulaicError, SyntaxError, AttributeError, TypeError) as error:
        raise ValueError(
            f"formula {text!r} cannot be read; check its brackets, and put arithmetic inside I()"
        ) from error

    # Within a term, R puts the variables in the order in which the formula first names them.
    found = {code: Expression(code, tuple(names)) for code in variables}
    if any(code not in found for term in terms for code in term):
        raise ValueError(f"formula {text!r} has a number as a term; put arithmetic inside I()")
    products = [tuple(found[code] for code in found if code in term) for term in terms]
    offsets = tuple(part for part in found.values() if part.label.startswith("offset("))
    kept = [t for t in products if t not in [(), (response,)] and set(t).isdisjoint(offsets)]
    removed = set(found.values()).difference(*kept, offsets, [response])
    return Formula(
        response,
        () in products,
        tuple(sorted(kept, key=len)),
        offsets,
        tuple(part for part in found.values() if part in removed),
    )


def parse_expression(text: str, name: str) -> Expression:
    """An argument given as text, such as subset="age > 20"."""
    names: list[str] = []
    try:
        return Expression(_tidied(_with_aliases(text, names, [])), tuple(names))
    except SyntaxError as error:
        raise ValueError(f"{name} cannot be read as an expression: {text!r}") from error


@functools.lru_cache(maxsize=64)  # a simulation fits one formula many times
def _parsed(right: str) -> tuple[list[str], list[set[str]]]:
    """The code of each variable on the right side, and the set of those codes in each term."""
    from formulaic.parser import DefaultFormulaParser

    parser = DefaultFormulaParser(feature_flags=set())
    tokens = [one.token for one in parser.get_tokens(right)]
    _check_outline("".join("v" if _ALIAS.search(token) else token for token in tokens))
    variables = [token for token in tokens if _ALIAS.search(token)]
    terms = [{factor.expr for factor in term.factors} for term in parser.get_terms(right).root]
    return variables, [term - {"1"} for term in terms]


def _check_outline(outline: str) -> None:
    """Refuse what formulaic reads otherwise than R. The outline has a v for each variable."""
    if re.search(r"-[-+]+[v(]", outline):
        raise ValueError("formula has two signs in a row; leave one out")
    for one in re.finditer("1", outline := re.sub(r"\*\*\d+", "", outline)):
        before, after = outline[: one.start()].rstrip("-"), outline[one.end() :]
        if before.count("(") > before.count(")") or {before[-1:], after[:1]} & set(":*/"):
            raise ValueError('put the 0 or 1 for the intercept by itself, as in "y ~ x * g - 1"')


def _tidied(code: str) -> str:
    return ast.unparse(ast.parse(code.strip(), mode="eval"))


def _with_aliases(text: str, names: list[str], others: list[str]) -> str:
    """The text with Python's operators, and an alias for each name, which is added to `names`."""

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
        if not others:
            raise ValueError(
                "the . in formula stands for the other columns of data; there are none"
            )
        return f"({' + '.join(map(alias, others))})"

    return _WORD.sub(replace, text).replace("\n", " ")


def _spelled(name: str) -> str:
    return name.removesuffix("(") if re.fullmatch(r"[^\W\d][\w.$]*\(?", name) else f"`{name}`"
