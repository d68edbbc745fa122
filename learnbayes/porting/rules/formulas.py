"""Formulas, which our functions take as text.

That text is evaluated, so only names, numbers and known functions go into it. Any other term is
computed in Python and passed as data.
"""

import builtins
import re
from collections.abc import Iterable
from dataclasses import replace

from learnbayes.porting.deparsing import deparse
from learnbayes.porting.python_code import Code, Part, Untranslatable, dict_of, is_identifier, py
from learnbayes.porting.python_names import HARD_TO_READ
from learnbayes.porting.r_tree import Node
from learnbayes.porting.rules.conditions import as_condition
from learnbayes.porting.rules.learnbayes_calls import our_arguments, our_call, our_function
from learnbayes.porting.shapes import flat_if_row_or_column
from learnbayes.porting.translator import Translator, rule

_OPERATORS = ("~", "+", "-", "*", "/", ":", "^", "<", ">", "<=", ">=", "==", "!=")
_FUNCTIONS = {
    "log", "exp", "sqrt", "abs", "I", "factor", "as.factor", "cbind", "offset", "poly", "log10",
    "log2", "sin", "cos", "scale",
}  # fmt: skip
_PLAIN_NAME = re.compile(r"[A-Za-z][A-Za-z0-9_.]*")


def formula_parts(formula: Node) -> tuple[Node | None, Node]:
    """The left side of a formula, if it has one, and the right."""
    if not formula.calls("~"):
        raise Untranslatable("the formula is not written out")
    return formula.args[0] if len(formula.args) == 2 else None, formula.args[-1]


def terms_of(side: Node) -> list[Node]:
    """a, b and c, in ``a + b + c``."""
    return [term for arg in side.args for term in terms_of(arg)] if side.calls("+") else [side]


def _safe_formula(
    cx: Translator, node: Node, columns: Iterable[str], data: dict[str, Code]
) -> Node:
    """A formula that is safe as text. What it needs beside the `columns` goes in `data`."""
    if node.number is not None or isinstance(node.value, bool) or node.is_name("."):
        return node
    is_plain = all(
        _PLAIN_NAME.fullmatch(arg.keyword or "a") and arg.string is None for arg in node.args
    )
    if node.calls(*_OPERATORS, *_FUNCTIONS) and is_plain and not cx.is_own_function(node):
        return replace(node, args=[_safe_formula(cx, arg, columns, data) for arg in node.args])
    label = node.name if node.is_name() else deparse(replace(node, bracketed=False))
    if re.search(r"[`\\{}]", label) or not label.isprintable():
        raise Untranslatable("a name in the formula holds a sign that a formula cannot")
    if not (node.is_name() and node.name in columns):
        data[label] = flat_if_row_or_column(cx, node)
    return replace(node, syntax="name", name=label, args=[], bracketed=False)


def _is_found_by_name(cx: Translator, label: str, code: Code) -> bool:
    """Whether our functions find this variable by themselves, among the script's."""
    name = label.replace(".", "_")
    is_kept = is_identifier(name) and not our_function(name) and not hasattr(builtins, name)
    is_variable = code.shares == (label,) and getattr(code.tree, "id", "")[1:] == label
    is_unique = name == label or not cx.top.binds(name)
    is_global = cx.scope.home_of(label) is cx.top
    return is_kept and is_variable and is_unique and is_global and name not in (*HARD_TO_READ, "np")


def with_formula(cx: Translator, node: Node, more: Iterable[tuple[str, Part]] = ()) -> Code:
    """A call of one of our functions, which may be given a formula and its `data`."""
    formula = next((arg for arg in node.args if arg.is_formula), None)
    if formula is None:
        return our_call(cx, node, None, more)
    if formula.keyword == "formula" and not node.calls("lm", "glm"):
        node = replace(
            node,
            args=[formula := formula.named(""), *(a for a in node.args if a.keyword != "formula")],
        )
    unnamed = [arg for arg in node.args if not arg.keyword and arg.kind.frame]
    if unnamed and not node.argument("data"):
        node = replace(node, args=[a.named("data") if a is unnamed[0] else a for a in node.args])
    found = our_arguments(node)
    source = found.named.get("data") or node.argument("data")
    frames = [cx.reusable(source, "frame")] if source else cx.frames[-1:]
    given: dict[Node, Code] = {}
    data: dict[str, Code] = {}
    with cx.temporarily(frames=[*cx.frames, *frames]):
        if formula.calls("~"):
            columns = frames[0].kind.names if frames else ()
            if frames and not frames[0].kind:  # R never came here; take the names for columns
                columns = tuple(inner.name for inner in formula.walk() if inner.is_name())
            given[formula] = py("{}", deparse(_safe_formula(cx, formula, columns, data)))
        for arg in node.args:
            if arg.keyword == "subset":
                given[arg] = _rows(cx, arg)
            elif arg.keyword and arg is not source and arg is not formula:
                given[arg] = cx.value(arg)
    reads_dots = node.calls("lm", "glm")  # and finds a_b for a.b
    data = {
        label: code
        for label, code in data.items()
        if not _is_found_by_name(cx, label, code) or ("." in label and not reads_dots)
    }
    table = cx.value(frames[0]) if frames else None
    if data:
        table = dict_of([*([(None, table)] if table else []), *data.items()])
    if source and table:
        given[source] = table
    return our_call(cx, node, given, [*([("data", table)] if table and not source else []), *more])


def _rows(cx: Translator, subset: Node) -> Code:
    if not subset.kind.logical and subset.kind:
        if not subset.kind.low >= 1:
            raise Untranslatable("a subset that leaves rows out has no counterpart here")
        return py("as_integer({}) - 1", cx.value(subset))
    return as_condition(cx, subset)


@rule("lm", "glm", "t.test", "model.matrix")
def fit(cx: Translator, node: Node) -> Code:
    """``lm(y ~ x, d)`` is ``lm("y ~ x", d)``."""
    return with_formula(cx, node)


@rule("~")
def formula(cx: Translator, node: Node) -> Code:
    """A formula on its own is text, if its terms are plain."""
    data: dict[str, Code] = {}
    names = [inner.name for inner in node.walk() if inner.is_name()]
    written = _safe_formula(cx, node, names, data)
    if data:
        raise Untranslatable("a formula that is kept for later has a term that must be computed")
    return py("{}", deparse(written))


@rule("as.formula", "formula")
def as_formula(cx: Translator, node: Node, object: Node) -> Code:
    """A formula is text already."""
    if not node.ran or not (object.kind.text or object.calls("~")):
        raise Untranslatable("R did not show that this is a formula")
    return cx.value(object)


@rule("binomial", "poisson", "gaussian")
def family(cx: Translator, node: Node, link: Node | None = None) -> Code:
    """``binomial(link = probit)`` is ``binomial(link="probit")``."""
    is_word = link is not None and link.word and not cx.scope.home_of(link.word)
    return our_call(cx, node, {link: py("{}", link.word)} if link and is_word else None)
