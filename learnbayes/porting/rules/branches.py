"""Blocks, ``if``, ``switch`` and ``return``."""

import ast
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from learnbayes.porting.kinds import kind_of
from learnbayes.porting.python_code import (
    Code,
    Form,
    Untranslatable,
    if_else,
    variable,
)
from learnbayes.porting.r_tree import Node, call_of, constant
from learnbayes.porting.rules.conditions import as_condition
from learnbayes.porting.shapes import scalar
from learnbayes.porting.translator import (
    CALLER,
    NOTHING,
    Sink,
    Translator,
    assigned_in,
    rule,
    statement_rule,
)


@statement_rule("{")
def block(cx: Translator, node: Node, sink: Sink) -> None:
    """The statements in braces."""
    cx.block(node.args, sink, node.closing_line)
    if not node.args and sink.to == "variable":
        cx.send(NOTHING, sink)


@contextmanager
def in_branch(
    cx: Translator, names: set[str], ends: list[dict[str, Form]]
) -> Iterator[list[ast.stmt]]:
    """Collect the statements of one branch, and add to `ends` the forms of `names` after it."""
    forms = cx.scope.forms
    start = {name: forms[name] for name in names if name in forms}
    with cx.collecting() as body:
        yield body
    ends.append({name: forms.pop(name) for name in names if name in forms})
    forms.update(start)


def join_branches(cx: Translator, ends: list[dict[str, Form]]) -> None:
    """After the branches, a variable may have the form that any of them left it in."""
    joined: dict[str, Form] = {}
    for end in ends:
        joined |= {name: form | joined.get(name) for name, form in end.items()}
    cx.scope.forms.update(joined)


@statement_rule("if")
def if_statement(cx: Translator, node: Node, sink: Sink) -> None:
    """``if (a) x else y``. Each branch sends its own value on."""
    test, yes, *no = node.args
    condition = as_condition(cx, test)
    names, ends = assigned_in(node) | {sink.name}, list[dict[str, Form]]()
    with in_branch(cx, names, ends) as body:
        cx.write(yes, sink)
    with in_branch(cx, names, ends) as otherwise:
        if no:
            cx.write(no[0], sink)
        elif sink.to == "variable":
            cx.send(NOTHING, sink)
    join_branches(cx, ends)
    cx.out.append(ast.If(condition.tree, body, otherwise))


@rule("if")
def if_value(cx: Translator, node: Node) -> Code:
    """As a value, ``if (a) x else y`` is ``x if a else y``."""
    test, *branches = node.args
    if any(
        inner.calls("<-", "=", "<<-", "return", "stop")
        or (len(inner.args) > 1 and inner.calls("{"))
        for branch in branches
        for inner in branch.walk()
    ):
        return cx.value_of_statements(node)
    condition = as_condition(cx, test)
    codes, needed = [], []
    for branch in [*branches, constant(None)][:2]:
        while branch.calls("{") and branch.args:
            branch = branch.args[0]
        with cx.collecting() as statements:
            codes.append(scalar(cx, branch) if node.kind.single else cx.value(branch))
        needed.append(statements)
    yes, no = codes
    code = if_else(yes, condition, no)
    if any(needed):
        code = variable(cx.fresh_name("value"))
        for statements, value in zip(needed, codes, strict=True):
            statements.append(ast.Assign([code.tree], value.tree))
        cx.out.append(ast.If(condition.tree, *needed))
    return replace(code, form=yes.form | no.form, shares=yes.shares + no.shares)


@statement_rule("switch")
def switch(cx: Translator, node: Node, sink: Sink) -> None:
    """``switch`` is a chain of ``if`` and ``elif``."""
    chosen, *cases = node.args
    chosen = cx.reusable(chosen.named(""), "case")
    by_name = any(case.keyword for case in cases)
    chain = [cases.pop()] if by_name and not cases[-1].keyword else []
    labels = [constant(case.keyword if by_name else place) for place, case in enumerate(cases, 1)]
    for place in reversed(range(len(cases))):
        if cases[place].syntax != "empty":
            first = place
            while first and cases[first - 1].syntax == "empty":  # an empty case falls through
                first -= 1
            test = call_of("==", chosen, labels[place], kind=kind_of("logical"))
            if first < place:
                any_of = call_of("c", *labels[first : place + 1], kind=kind_of("character", 2))
                test = call_of("%in%", chosen, any_of, kind=kind_of("logical"))
            chain = [call_of("if", test, cases[place], *chain)]
    cx.write(chain[0] if chain else constant(None), sink)


@statement_rule("return")
def return_(cx: Translator, node: Node, sink: Sink) -> None:
    """``return(x)`` is ``return x``."""
    if cx.scope.function is None:
        raise Untranslatable("return is outside a function")
    cx.write(node.args[0] if node.args else constant(None), CALLER)
    if not cx.out or (not isinstance(cx.out[-1], ast.Return | ast.Raise) and sink != CALLER):
        cx.emit("return")
