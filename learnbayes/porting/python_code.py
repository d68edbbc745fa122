"""Pieces of Python, built as trees, so that no text from the R side can become code.

A rule writes ``py("np.sum({})", x)``. The template is the rule's own text, and each ``{}`` takes a
tree or a constant. The names of the script's variables start with ``$`` until python_names.py has
chosen their spelling; all other names belong to Python or a library.
"""

import ast
import keyword
import math
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

NAME_MARK = "$"  # the start of each of the script's own names
MIXED = -1  # a number of axes that differs from one pass or call to another


class Untranslatable(Exception):
    """There is no Python that is known to do what this R does. The message says why."""


@dataclass(frozen=True)
class Form:
    """How Python holds a value, where R's kind does not settle it."""

    whole: bool = False  # as an int, or an array of them
    ndim: int | None = None  # None is as in R. Python may hold a one-column matrix as a vector.
    result: bool = False  # as one of our results, whose parts are attributes
    truth_as_number: bool = False  # truth values as 1, 0 and NaN

    def __or__(self, other: "Form | None") -> "Form":
        """What is known of a value that may have either form."""
        if other is None:
            return self
        ndim = self.ndim
        if other.ndim != ndim:
            ndim = None if {ndim, other.ndim} == {0, None} else MIXED
        return Form(
            self.whole and other.whole,
            ndim,
            self.result and other.result,
            self.truth_as_number or other.truth_as_number,
        )


@dataclass(frozen=True)
class Code:
    """A Python expression, and what is known of its value."""

    tree: ast.expr
    form: Form = Form()
    #: The variables whose memory it may share. A blank name stands for one that is not known.
    shares: tuple[str, ...] = ()
    #: A column is read as an array, ``c(d["y"])``. This is the shorter ``d["y"]``, for the places
    #: where a Series gives the same result.
    series: ast.expr | None = None
    frame: str = ""  # the data frame that the Series comes from, as ``ast.dump`` gives it

    @property
    def whole(self) -> bool:
        """Whether it is an int, or an array of them."""
        return self.form.whole

    @property
    def ndim(self) -> int | None:
        """Its number of axes in Python."""
        return self.form.ndim

    @property
    def constant(self) -> Any:
        """Its value if it is a constant, and otherwise None."""
        return self.tree.value if isinstance(self.tree, ast.Constant) else None

    def with_form(self, **facts: Any) -> "Code":
        """The same code, with some facts of its form changed."""
        return replace(self, form=replace(self.form, **facts))

    def sharing(self, other: "Code") -> "Code":
        """The same code, known to be a view or a part of `other`."""
        return replace(self, shares=other.shares)


#: What may fill a template: code, or a constant.
Part = Code | ast.expr | bool | float | str | None


class Comment(ast.stmt):
    """A comment, or a blank line if it has no text. A trailing one ends the line before it."""

    def __init__(self, text: str = "", trailing: bool = False) -> None:
        super().__init__()
        self.text, self.trailing = text, trailing


def py(template: str, *parts: Part, **facts: Any) -> Code:
    """An expression from a template. `facts` are those of its `Form`."""
    filled = statement(template, *parts)
    assert isinstance(filled, ast.Expr)
    return Code(filled.value, Form(**facts))


def statement(template: str, *parts: Part) -> ast.stmt:
    """A statement from a template."""
    trees = {f"_{i}": tree(part) for i, part in enumerate(parts)}
    filled: ast.stmt = _filled(_parsed(template, len(parts)), trees)
    return filled


@cache
def _parsed(template: str, count: int) -> ast.stmt:
    return ast.parse(template.format(*(f"_{i}" for i in range(count)))).body[0]


def _filled(node: Any, trees: Mapping[str, ast.expr]) -> Any:
    if isinstance(node, list):
        return [_filled(item, trees) for item in node]
    if isinstance(node, ast.Name) and node.id in trees:
        return trees[node.id]
    if isinstance(node, ast.AST) and node._fields:
        return type(node)(**{name: _filled(part, trees) for name, part in ast.iter_fields(node)})
    return node


def tree(part: Part) -> ast.expr:
    """The tree of a piece of code, or of a constant."""
    if isinstance(part, Code | ast.expr):
        return part.tree if isinstance(part, Code) else part
    if isinstance(part, bool | str) or part is None:
        return ast.Constant(part)
    if part < 0:
        return ast.UnaryOp(ast.USub(), tree(-part))
    if not math.isfinite(part):
        return py("np.inf" if part > 0 else "np.nan").tree
    return ast.Constant(int(part) if part < 1e15 and part == int(part) else part)


def entrywise(template: str, *operands: Code, **facts: Any) -> Code:
    """As `py`, for an operation that works entry by entry.

    If all its arrays are columns of one data frame, the result has a `series` too.
    """
    code = py(template, *operands, **facts)
    frames = {operand.frame for operand in operands if operand.ndim != 0}
    if len(frames) != 1 or frames == {""}:
        return code
    series = py(template, *(operand.series or operand for operand in operands))
    return replace(code, series=series.tree, frame=frames.pop())


def for_rows_of(code: Code, frame: Code) -> Code:
    """A mask or a new column for a data frame. It stays a Series if it comes from that frame."""
    return Code(code.series) if code.series and code.frame == ast.dump(frame.tree) else code


def variable(name: str) -> Code:
    """One of the script's variables, by its name in R."""
    return Code(ast.Name(NAME_MARK + name))


def call(
    function: Code | str,
    args: Iterable[Part] = (),
    keywords: Iterable[tuple[str | None, Part]] = (),
    **facts: Any,
) -> Code:
    """A call. Keywords that Python could not read as names go in a dict, as do those after them."""
    named: list[ast.keyword] = []
    rest: list[tuple[str | None, Part]] = []
    seen = set()
    for key, value in keywords:
        if key is not None and key in seen:
            raise Untranslatable(f"two arguments have the name {key.removeprefix(NAME_MARK)}")
        seen.add(key)
        if not rest and (key is None or key.startswith(NAME_MARK) or is_identifier(key)):
            named.append(ast.keyword(key, tree(value)))
        else:
            rest.append((key, value))
    if rest:
        named.append(ast.keyword(None, dict_of(rest).tree))
    callee = py(function) if isinstance(function, str) else function
    return Code(ast.Call(callee.tree, [tree(arg) for arg in args], named), Form(**facts))


def is_identifier(name: str) -> bool:
    """Whether Python reads this very text as a name."""
    is_plain = name.isidentifier() and unicodedata.normalize("NFKC", name) == name
    return is_plain and not keyword.iskeyword(name) and not name.startswith("__")


def list_of(items: Iterable[Part]) -> Code:
    """``[a, b]``."""
    return Code(ast.List([tree(item) for item in items]))


def tuple_of(items: Iterable[Part]) -> Code:
    """``(a, b)``."""
    return Code(ast.Tuple([tree(item) for item in items]))


def dict_of(items: Sequence[tuple[Part, Part]]) -> Code:
    """``{key: value}``. The key None stands for ``**value``."""
    keys = [None if key is None else tree(key) for key, _ in items]
    return Code(ast.Dict(keys, [tree(value) for _, value in items]))


def starred(code: Code) -> Code:
    """``*code``."""
    return Code(ast.Starred(code.tree))


def slice_of(start: Code | None = None, stop: Code | None = None, step: int = 1) -> Code:
    """``start:stop:step``."""
    lower = start.tree if start and start.constant != 0 else None
    return Code(ast.Slice(lower, stop.tree if stop else None, None if step == 1 else tree(step)))


def parameter_list(names: Sequence[str], defaults: Sequence[Part] = ()) -> ast.arguments:
    """The parameters of a function, by their names in R."""
    args = [ast.arg(NAME_MARK + name) for name in names]
    return ast.arguments([], args, None, [], [], None, [tree(default) for default in defaults])


def lambda_of(names: Sequence[str], body: Code) -> Code:
    """``lambda x: body``, or just ``f`` for ``lambda x: f(x)``."""
    inner = body.tree
    if isinstance(inner, ast.Call) and not inner.keywords:
        passed = [arg.id if isinstance(arg, ast.Name) else None for arg in inner.args]
        uses = {node.id for node in ast.walk(inner.func) if isinstance(node, ast.Name)}
        is_lookup = not any(isinstance(node, ast.Call) for node in ast.walk(inner.func))
        if passed == [NAME_MARK + name for name in names] and is_lookup and uses.isdisjoint(passed):
            return Code(inner.func)
    return Code(ast.Lambda(parameter_list(names), inner))


def plus(code: Code, amount: int) -> Code:
    """``code + amount``, folded into a whole number that the code already adds or is."""
    base, form = code.tree, code.form
    if type(code.constant) is int:
        return Code(tree(code.constant + amount), form)
    if isinstance(base, ast.BinOp) and isinstance(base.op, ast.Add | ast.Sub):
        sign = 1 if isinstance(base.op, ast.Add) else -1
        if type(added := Code(base.right).constant) is int:
            base, amount = base.left, amount + sign * added
        elif _ends_in(base.left, -amount):
            base, amount = ast.BinOp(plus(Code(base.left), amount).tree, base.op, base.right), 0
        elif type(first := Code(base.left).constant) is int and (first, sign) == (-amount, 1):
            base, amount = base.right, 0
    if not amount:
        return Code(base, form)
    return Code(ast.BinOp(base, ast.Add() if amount > 0 else ast.Sub(), tree(abs(amount))), form)


def _ends_in(node: ast.expr, amount: int) -> bool:
    """Whether the code is ``... + amount``."""
    if not (isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add)):
        return False
    return bool(Code(node.right).constant == amount)


def same_code(a: Code | ast.AST, b: Code | ast.AST) -> bool:
    """Whether two pieces of code read the same."""
    first, second = (part.tree if isinstance(part, Code) else part for part in (a, b))
    return ast.dump(first) == ast.dump(second)


def rewrite_blocks(node: ast.stmt, rewrite: Callable[[list[ast.stmt]], list[ast.stmt]]) -> None:
    """Replace each block directly inside a statement, such as the two branches of an ``if``."""
    for owner in [node, *getattr(node, "handlers", ())]:
        for field in ("body", "orelse", "finalbody"):
            if isinstance(block := getattr(owner, field, None), list):
                setattr(owner, field, rewrite(block))


def makes_calls(node: ast.AST) -> bool:
    """Whether running this code may do more than give a value."""
    return any(isinstance(inner, ast.Call | ast.NamedExpr) for inner in ast.walk(node))


def if_else(yes: Code, test: Code, no: Code) -> Code:
    """``yes if test else no``, or ``max`` or ``min`` if that is what it comes to."""
    match test.tree:
        case ast.Compare(a, [ast.Lt() | ast.LtE() | ast.Gt() | ast.GtE() as op], [b]):
            takes_first = same_code(yes, a) and same_code(no, b)
            if (takes_first or (same_code(yes, b) and same_code(no, a))) and not makes_calls(
                test.tree
            ):
                takes_less = isinstance(op, ast.Lt | ast.LtE) == takes_first
                return call("min" if takes_less else "max", [a, b])
    return py("{} if {} else {}", yes, test, no)
