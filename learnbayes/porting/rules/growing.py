"""Vectors that grow when an entry past their end is assigned."""

import ast
import math
from dataclasses import replace

from learnbayes.porting.kinds import Kind
from learnbayes.porting.python_code import (
    Code,
    Comment,
    Form,
    Untranslatable,
    plus,
    py,
    same_code,
    statement,
)
from learnbayes.porting.r_tree import ASSIGNMENTS, Node
from learnbayes.porting.rules.assignments import assign, scope_of_target
from learnbayes.porting.rules.subscripts import subscripts_of
from learnbayes.porting.shapes import scalar
from learnbayes.porting.translator import Translator, as_node, assigned_in

_SUMMARIES = ("sum", "prod", "mean", "median", "min", "max", "var", "sd", "cumsum", "cumprod")


def growth(node: Node) -> frozenset[str]:
    """What R saw an assignment do to the length: it "stays", "appends" one entry or "grows"."""
    return node.events & {"stays", "appends", "grows"}


def lengthen(cx: Translator, node: Node, target: Node, value: Node) -> bool:
    """Lengthen a vector, so that an entry past its end can be assigned.

    The result says whether that assignment is still to be written. ``x = c(x, value)`` does both.
    """
    whole, (which,) = target.args[0], subscripts_of(target)
    if _allocate_above_loop(cx, whole, which, value):
        return True
    code = cx.value(whole)
    if growth(node) == {"appends"} and which.kind.single:
        new = scalar(cx, value)
        if which.kind.text:
            new = py("setNames({}, {})", new, scalar(cx, which))
        assign(cx, node, whole, as_node(py("c({}, {})", code, new, ndim=1), Kind()))
        return False
    if which.kind.text:
        name = scalar(cx, which)
        longer = statement("{0} = c({0}, setNames(np.nan, {1}))", code, name)
        is_new = py("{} not in c(names({}))", name, code)
    elif which.kind.numeric and cx.reusable(which) is which:
        last = scalar(cx, which) if which.kind.single else py("np.max({})", cx.value(which))
        length = py("length({})", code)
        longer = statement("{0} = c({0}, rep(np.nan, {1} - {2}))", code, last, length)
        is_new = py("{} > {}", last, length)
    else:
        raise Untranslatable("a vector grows under a subscript that is not a plain position")
    cx.out.append(ast.If(is_new.tree, [longer], []))
    if whole.is_name():
        cx.bind(
            whole.name, Form(ndim=1, truth_as_number=value.kind.logical), scope_of_target(cx, node)
        )
    if value.kind.text:
        cx.emit("{0} = {0}.astype(object)", code)
    return True


def _allocate_above_loop(cx: Translator, whole: Node, which: Node, value: Node) -> bool:
    """Give a vector its full length above the loop that fills it, if no code could notice."""
    loop = cx.loops[-1] if cx.loops else None
    if not loop or not loop.last or loop.scope is not cx.scope or not whole.is_name():
        return False
    name, counter, body = whole.name, loop.node.args[0].name, loop.node.args[2]
    if any(node.is_name(name) for node in loop.node.args[1].walk()):  # as in 1:length(x)
        return False
    offset = offset_from(which, counter)
    body = _without_last_summaries(cx, body, name)
    if (
        offset is None
        or not cx.scope.binds(name)
        or not _is_filled_in_turn(body, name, offset, counter)
    ):
        return False
    if (loop.node.id, name) not in cx.hoisted:
        code = cx.hoisted[loop.node.id, name] = cx.variable(name)
        length = plus(loop.last, offset)
        blanks = 'rep("", {})' if value.kind.text else "numeric({})"
        blanks = "rep(False, {})" if value.kind.logical else blanks
        if _remove_empty_start(loop.before, code):
            room = py(blanks, length)
        else:
            lacking = py("{} - length({})", length, code)
            lacking = py("max({}, 0)", lacking) if len(cx.loops) > 1 else lacking
            room = py("c({}, {})", code, py(blanks, lacking))
        loop.before.append(statement("{} = {}", code, room))
        cx.bind(name, Form(ndim=1))
    return True


def _without_last_summaries(cx: Translator, body: Node, name: str) -> Node:
    """A loop's body without lines such as ``p <- prod(x)`` at its end, if it never reads p.

    Only the last pass's p is ever seen, and by then the vector is full.
    """
    lines = list(body.args) if body.calls("{") else []
    while lines and lines[-1].calls("<-", "="):
        target, value = lines[-1].args
        is_summary = value.calls(*_SUMMARIES) and not cx.is_own_function(value)
        if not (is_summary and len(value.args) == 1 and value.args[0].is_name(name)):
            break
        is_read_by_function = math.inf in cx.scope.read_outside_loop.get(target.name, [])
        mentions = sum(node.is_name(target.name) for node in body.walk())
        if not target.is_name() or is_read_by_function or mentions > 1:
            break
        lines.pop()
    return replace(body, args=lines) if lines else body


def offset_from(which: Node, counter: str) -> int | None:
    """0 for the subscript ``i``, 1 for ``i + 1`` and so on; None for any other."""
    if which.calls("+", "-") and len(which.args) == 2 and which.args[0].is_name(counter):
        number = which.args[1].number
        is_whole = number is not None and number.is_integer()
        return int(number or 0) * (1 if which.name == "+" else -1) if is_whole else None
    return 0 if which.is_name(counter) else None


def _is_filled_in_turn(body: Node, name: str, offset: int, counter: str) -> bool:
    """Whether every pass assigns an entry, and the vector is only ever read by position."""
    by_position = {
        inner.args[0]
        for inner in body.walk()
        if inner.calls("[", "[[") and len(inner.args) == 2 and inner.args[1].kind.numeric
        if not inner.args[1].kind.low < 1
    }
    for inner in body.walk():
        if inner.calls("break", "next", "return") or (
            inner.is_name(name) and inner not in by_position
        ):
            return False
    stores = [n for n in body.walk() if n.calls(*ASSIGNMENTS) and n.args[0].root.name == name]
    are_alike = all(offset_from(store.args[0].args[-1], counter) == offset for store in stores)
    return are_alike and counter not in assigned_in(body) and _always_assigns(body, name)


def _always_assigns(node: Node, name: str) -> bool:
    if node.calls("if"):
        return len(node.args) == 3 and all(_always_assigns(arg, name) for arg in node.args[1:])
    if node.calls("{"):
        return any(_always_assigns(arg, name) for arg in node.args)
    return node.calls(*ASSIGNMENTS) and node.args[0].root.name == name


def _remove_empty_start(above: list[ast.stmt], code: Code) -> bool:
    """Take out ``x = None`` above a loop, if nothing has used it since."""
    for place in range(len(above) - 1, max(len(above) - 30, -1), -1):
        if not any(
            same_code(inner, code)
            for inner in ast.walk(above[place])
            if isinstance(inner, ast.Name)
        ):
            continue
        starts = ("None", "numeric()", "numeric(0)", "vector()", 'rep("", 0)', "rep(False, 0)")
        is_empty = any(
            same_code(above[place], statement("{} = " + start, code)) for start in starts
        )
        if is_empty:
            del above[place]
            following = above[place] if place < len(above) else None
            if isinstance(following, Comment) and following.trailing:
                above[place:] = [*above[place + 1 :], Comment(following.text)]
        return is_empty
    return False
