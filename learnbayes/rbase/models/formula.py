"""Expand a model formula into its terms, by the algebra of Wilkinson and Rogers (1973)."""

import ast
import re
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

from learnbayes._core.domains import check_size
from learnbayes.rbase.expressions.parsing import ALIAS, Expression, parse_expression, with_aliases

#: A term, as the code of each variable in it: x:g has two.
Term: TypeAlias = frozenset[str]

_PRECEDENCE = {"+": 1, "-": 1, "*": 2, "/": 2, ":": 3, "**": 4}
_PIECE = re.compile(r""" "[^"]*" | '[^']*' | \*\* | [\w.]+ | . """, re.VERBOSE)
_END = ""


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
        tokens = _tokens(right)
        intercept, terms = _right_side(deque([*tokens, _END]))
    except SyntaxError as error:
        raise ValueError(
            f"formula {text!r} cannot be read; check its brackets, and put arithmetic inside I()"
        ) from error

    # Within a term, R puts the variables in the order in which the formula first names them.
    found = {code: Expression(code, tuple(names)) for code in tokens if ALIAS.search(code)}
    products = [tuple(found[code] for code in found if code in term) for term in terms]

    # An offset gets no coefficient, nor does the response if it is on the right side too.
    offsets = tuple(part for part in found.values() if part.label.startswith("offset("))
    kept = [term for term in products if term != (response,) and set(term).isdisjoint(offsets)]
    used = {response, *offsets}.union(*kept)
    removed = tuple(part for part in found.values() if part not in used)
    return Formula(response, intercept, tuple(sorted(kept, key=len)), offsets, removed)


def _tokens(code: str) -> list[str]:
    """Split into operators, brackets and variables. A call such as log(x + 1) is one variable."""
    tokens, depth = [""], 0
    for piece in _PIECE.findall(code):
        if depth or (piece[0] in "([." and ALIAS.search(tokens[-1])):
            tokens[-1] += piece
            depth += (piece in "([") - (piece in ")]")
        elif piece.strip():
            tokens.append(piece)
    return [ast.unparse(ast.parse(one)) if ALIAS.search(one) else one for one in tokens[1:]]


def _right_side(tokens: deque[str]) -> tuple[bool, list[Term]]:
    """Whether there is an intercept, and the terms that are left after each + and each -."""
    intercept, terms = True, list[Term]()
    while True:
        signs = ""
        while tokens[0] in ("+", "-"):
            signs += tokens.popleft()
        if tokens[0] in ("0", "1") and tokens[1] in ("+", "-", _END):
            # + 1 and - 0 put the intercept in, and + 0 and - 1 take it out.
            intercept = (tokens.popleft() == "1") == (signs.count("-") % 2 == 0)
        elif "-" in signs and len(signs) > 1:
            raise ValueError("formula has two signs in a row; leave one out")
        else:
            terms = _combine(terms, signs[-1:] or "+", _expand(tokens, _PRECEDENCE["*"]))
        if tokens[0] == _END:
            return intercept, terms
        if tokens[0] not in ("+", "-"):
            raise SyntaxError


def _expand(tokens: deque[str], lowest: int) -> list[Term]:
    """Read terms from the front of `tokens`, up to an operator of a precedence below `lowest`."""
    token = tokens.popleft()
    if token in ("0", "1"):
        raise ValueError('put the 0 or 1 for the intercept by itself, as in "y ~ x * g - 1"')
    if token == "(":
        terms = _expand(tokens, _PRECEDENCE["+"])
        if tokens.popleft() != ")":
            raise SyntaxError
    elif ALIAS.search(token):
        terms = [frozenset([token])]
    else:
        raise SyntaxError
    if not terms:  # R's result would depend on which side of an operator the brackets are
        raise ValueError("formula has brackets whose terms cancel out; leave them out")
    while _PRECEDENCE.get(tokens[0], 0) >= lowest:
        if (operator := tokens.popleft()) != "**":
            terms = _combine(terms, operator, _expand(tokens, _PRECEDENCE[operator] + 1))
            continue
        # (a + b + c)^2 is (a + b + c):(a + b + c), and a power above the number of terms adds none.
        if not re.fullmatch(r"[1-9]\d*", power := tokens.popleft()) or tokens[0] == "**":
            raise SyntaxError
        base = terms
        for _ in range(min(int(power), len(base)) - 1):
            terms = _combine(base, ":", terms)
    return terms


def _combine(left: list[Term], operator: str, right: list[Term]) -> list[Term]:
    """The terms that an operator makes of those on its two sides, each once and in R's order."""
    check_size((len(left) + len(right)) ** 2, "formula, with so many terms,")
    match operator:
        case "+":
            terms = left + right
        case "-":
            terms = [term for term in left if term not in right]
        case ":":
            terms = [a | b for a in left for b in right]
        case "*":
            terms = left + right + _combine(left, ":", right)
        case _:  # a / b nests b within all of a
            terms = left + [b.union(*left) for b in right]
    return list(dict.fromkeys(terms))
