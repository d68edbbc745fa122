"""``for``, ``while`` and ``repeat``."""

import ast
import math
from bisect import bisect
from collections.abc import Iterator
from contextlib import contextmanager

from learnbayes.porting.python_code import Code, Form, Untranslatable, py, statement, tuple_of
from learnbayes.porting.r_tree import Node
from learnbayes.porting.rules.assignments import copied_if_needed
from learnbayes.porting.rules.conditions import as_condition
from learnbayes.porting.rules.growing import offset_from
from learnbayes.porting.rules.ranges import as_range
from learnbayes.porting.shapes import constant_flag, parts_of, vector
from learnbayes.porting.translator import (
    NOWHERE,
    Loop,
    Sink,
    Translator,
    assigned_in,
    statement_rule,
)

MAX_LOOPS = 19  # Python's own limit on loops inside loops


@contextmanager
def _looping(cx: Translator, node: Node) -> Iterator[Loop]:
    """Inside a loop and after it, a variable may have any of the forms that the loop gives it."""
    if len(cx.loops) >= MAX_LOOPS:
        raise Untranslatable(f"Python allows no more than {MAX_LOOPS} loops inside one another")
    loop = Loop(node, cx.scope, cx.out, assigned_in(node))
    forms = cx.scope.forms
    for name in loop.assigned & forms.keys():
        forms[name] |= cx.known.get(("loop", node.id, name))
    start = {name: forms.get(name) for name in loop.assigned}
    with cx.temporarily(loops=[*cx.loops, loop]):
        yield loop
    for name in loop.assigned & forms.keys():
        forms[name] = forms[name] | start[name] | cx.learnt.get(("loop", node.id, name))


@statement_rule("for")
def for_(cx: Translator, node: Node, sink: Sink) -> None:
    """``for (i in 1:n)`` runs over a ``range``, and any other loop over its values."""
    counter, values, body = node.args
    run = as_range(cx, values)
    is_shifted = bool(run) and _is_only_a_subscript(cx, node, run.first.constant if run else None)
    if run:
        items, form = (run.shifted(-1) if is_shifted else run).range(), Form(whole=True, ndim=0)
    else:
        items, form = _items_of(cx, values)
    with _looping(cx, node) as loop, cx.collecting() as statements:
        loop.is_shifted = is_shifted
        if (
            run
            and run.step == 1
            and not any(
                isinstance(n, ast.Call) and not _is_count(n) for n in ast.walk(run.last.tree)
            )
        ):
            loop.last = run.last
        cx.bind(counter.name, form)
        cx.write(body, NOWHERE)
    cx.out.append(ast.For(cx.variable(counter.name).tree, items.tree, statements, []))


def _is_count(node: ast.Call) -> bool:
    counts = ("int", "len", "length", "nrow", "ncol")
    return isinstance(node.func, ast.Name) and node.func.id in counts


def _items_of(cx: Translator, values: Node) -> tuple[Code, Form]:
    """What Python loops over to meet R's items, and how it holds each."""
    kind = values.kind
    if values.calls("c") and all(
        arg.syntax == "constant" and not arg.keyword for arg in values.args
    ):
        codes = [cx.value(arg) for arg in values.args]
        if len({arg.kind.text for arg in values.args}) == 1:
            return tuple_of(codes), Form(whole=all(code.whole for code in codes), ndim=0)
    if kind.list or kind.frame:
        return parts_of(cx, values), Form()
    if kind.factor:
        return py("as_character({})", cx.value(values)), Form(ndim=0)
    code = copied_if_needed(cx, vector(cx, values), kind)
    return code, Form(whole=code.whole, ndim=0)


def _is_read_afterwards(cx: Translator, loop: Node) -> bool:
    """Whether code outside the loop may see its counter's value."""
    name = loop.args[0].name
    reads = cx.scope.read_outside_loop.get(name)
    if not reads:
        return False
    if reads[-1] == math.inf or any(outer.scope is cx.scope for outer in cx.loops):
        return True
    place = bisect(reads, loop.last_id)
    reassignment = cx.scope.next_reassignment(name, loop.last_id)
    return place < len(reads) and not (reassignment and reassignment.last_id < reads[place])


def _is_only_a_subscript(cx: Translator, loop: Node, first: object) -> bool:
    """Whether the counter may run from 0, as its value is never used as a number."""
    name, body = loop.args[0].name, loop.args[2]
    if _is_read_afterwards(cx, loop) or name in assigned_in(body):
        return False
    uses = sum(node.is_name(name) for node in body.walk())
    as_subscript = sum(
        offset_from(which, name) is not None
        for node in body.walk()
        if node.calls("[", "[[")
        for which in node.args[1:]
    )
    return uses == as_subscript and (uses > 0 or first == 1)


@statement_rule("while", "repeat")
def while_(cx: Translator, node: Node, sink: Sink) -> None:
    """``repeat`` is ``while True``, and so is a loop whose test needs statements."""
    *tests, body = node.args
    condition = py("True")
    with _looping(cx, node), cx.collecting() as statements:
        if tests and not (tests[0].syntax == "constant" and constant_flag(tests[0])):
            condition = as_condition(cx, tests[0])
        if statements:
            statements.append(ast.If(py("not {}", condition).tree, [statement("break")], []))
            condition = py("True")
        cx.write(body, NOWHERE)
    cx.out.append(ast.While(condition.tree, statements, []))


@statement_rule("break", "next")
def leave(cx: Translator, node: Node, sink: Sink) -> None:
    """``next`` is ``continue``."""
    if not cx.loops or cx.loops[-1].scope is not cx.scope:
        raise Untranslatable(f"{node.name} is outside a loop")
    cx.out.append(ast.Break() if node.name == "break" else ast.Continue())
