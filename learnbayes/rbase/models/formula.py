"""Have formulaic parse one of R's formulas, and put its terms in R's order."""

import functools
import importlib.util
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from learnbayes.rbase.expressions.parsing import ALIAS, Expression, parse_expression, with_aliases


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
    """Parse a formula. A dot in it stands for those `columns` that the response does not use."""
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
    # The left side is arithmetic, as in y/n ~ x, and has no terms.
    response = parse_expression(left, "the response", names) if left.strip() else None
    in_response = set(names)
    right = with_aliases(right, names, lambda: [c for c in columns() if c not in in_response])
    if response:  # so that it equals the same variable on the right side
        response = Expression(response.code, tuple(names))
    try:
        variables, terms = _parsed(right)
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


@functools.lru_cache(maxsize=64)  # a simulation fits one formula many times
def _parsed(right: str) -> tuple[list[str], list[set[str]]]:
    """The code of each variable on the right side, and the set of those codes in each term."""
    from formulaic.parser import DefaultFormulaParser

    parser = DefaultFormulaParser(feature_flags=set())
    tokens = [one.token for one in parser.get_tokens(right)]
    _check_outline("".join("v" if ALIAS.search(token) else token for token in tokens))
    variables = [token for token in tokens if ALIAS.search(token)]
    terms = [{factor.expr for factor in term.factors} for term in parser.get_terms(right).root]
    for group in _bracketed(tokens):
        if len(parser.get_terms(group).root) < 2:  # formulaic adds the intercept
            raise ValueError("formula has brackets whose terms cancel out; leave them out")
    return variables, [term - {"1"} for term in terms]


def _bracketed(tokens: list[str]) -> Iterator[str]:
    """The text inside each pair of brackets. If no term is left in one, R and formulaic differ."""
    opened = []
    for i, token in enumerate(tokens):
        if token == "(":
            opened.append(i)
        elif token == ")":
            yield " ".join(tokens[opened.pop() + 1 : i])


def _check_outline(outline: str) -> None:
    """Refuse what formulaic and R read differently. The outline has a v for each variable."""
    if re.search(r"(-[-+]|\+-)[-+]*[v(]", outline.removeprefix("1+")):
        raise ValueError("formula has two signs in a row; leave one out")
    for one in re.finditer("1", outline := re.sub(r"\*\*\d+", "", outline)):
        before, after = outline[: one.start()].rstrip("-"), outline[one.end() :]
        if before.count("(") > before.count(")") or {before[-1:], after[:1]} & set(":*/"):
            raise ValueError('put the 0 or 1 for the intercept by itself, as in "y ~ x * g - 1"')
