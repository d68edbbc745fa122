"""``x[i] <- value`` and ``x$name <- value``."""

import ast
import math
from dataclasses import replace

from learnbayes.porting.kinds import Kind, kind_of
from learnbayes.porting.python_code import (
    Code,
    Form,
    Untranslatable,
    is_identifier,
    plus,
    py,
    statement,
)
from learnbayes.porting.r_tree import ASSIGNMENTS, SUBSCRIPTS, Node, call_of
from learnbayes.porting.rules.assignments import (
    PART,
    assign,
    is_changed_deeply,
    list_item,
    scope_of_target,
)
from learnbayes.porting.rules.conditions import as_condition
from learnbayes.porting.rules.frame_assignments import assign_in_frame
from learnbayes.porting.rules.growing import growth, lengthen
from learnbayes.porting.rules.indexes import index_of, positions_kept
from learnbayes.porting.rules.replacements import replacement
from learnbayes.porting.rules.subscripts import (
    crossed_indexes,
    is_matrix_index,
    matrix_index,
    subscripts_of,
)
from learnbayes.porting.shapes import flat, integer, matrix, scalar, with_r_shape
from learnbayes.porting.translator import NOTHING, Loop, Translated, Translator, as_node, rule


@rule(PART)
def assign_part(cx: Translator, node: Node, target: Node, value: Node) -> Code:
    """Choose the rule by what the target is a part of."""
    if target.syntax != "call" or not target.args:
        raise Untranslatable("this target of an assignment has no counterpart here")
    scope_of_target(cx, node)  # which refuses a <<- that Python cannot express
    whole = target.args[0]
    if target is not node.args[0]:  # what R saw grow or change its type was an inner part
        node = replace(node, events=frozenset())
    subscripts = subscripts_of(target) if target.calls(*SUBSCRIPTS) else []
    if whole.calls("dimnames") and subscripts and subscripts[0].number in (1, 2):
        function = "rownames" if subscripts[0].number == 1 else "colnames"
        assign(cx, node, call_of(function, whole.args[0]), value)
    elif not target.calls(*SUBSCRIPTS):
        if new := replacement(cx, target, value):
            assign(cx, node, whole, as_node(new, whole.kind))
    elif whole.kind.frame or (whole.calls(*SUBSCRIPTS) and whole.args[0].kind.frame):
        assign_in_frame(cx, target, value)
    elif not _is_place(cx, whole):  # as R does: take the part out, change it and put it back
        name = cx.fresh_name("labels" if whole.kind.text else "part")
        cx.scope.bindings[name].append(node)
        template = "deepcopy({})" if whole.kind.list else "{}.copy()"
        cx.emit("{} = {}", cx.variable(name), py(template, cx.value(whole)))
        cx.bind(name, Form())
        part = Node("name", name, kind=whole.kind)
        inner = replace(target, args=[part, *target.args[1:]])
        assign(cx, replace(node, name="<-", args=[inner, value]), inner, value)
        assign(cx, node, whole, part)
        del cx.scope.bindings[name]
    elif whole.kind.list or target.calls("$") or "NULL to list" in node.events:
        _assign_in_list(cx, node, target, value)
    else:
        _assign_in_array(cx, node, target, value)
    return NOTHING


def _is_place(cx: Translator, node: Node) -> bool:
    """Whether a change to the node's value in Python changes the variable too."""
    return node.is_name() or (
        node.calls("$", "[[") and not node.args[0].kind.frame and _is_place(cx, node.args[0])
    )


def _assign_in_list(cx: Translator, node: Node, target: Node, value: Node) -> None:
    whole, which = target.args[0], subscripts_of(target)[0]
    if whole.kind.ever_null and not whole.is_name():  # R makes the list that is not there yet
        with cx.collecting() as making:
            empty = py("{{}}" if which.kind.text else "[]")
            assign(cx, node, whole, as_node(empty, kind_of("list", 0)))
        cx.out.append(ast.If(py("{} is None", cx.value(whole)).tree, making, []))
        whole = replace(
            whole,
            kind=Kind(tuple(s for s in whole.kind.seen if s.type != "NULL")) or kind_of("list", 0),
        )
    if target.calls("["):
        if not which.kind.single or value.kind.lengths != {1}:
            raise Untranslatable("several parts of a list are assigned at once")
        value = value.args[0] if value.calls("list") else value
    with cx.temporarily(copies_parts=is_changed_deeply(cx, whole.root.name)):
        parts, new = cx.value(whole), list_item(cx, value)
    key = which.string
    if which.number and whole.kind.names and which.number <= len(whole.kind.names):
        key = whole.kind.names[int(which.number) - 1]
    if parts.form.result and key:  # our results cannot be changed
        field = key.replace(".", "_")
        if key in whole.kind.names and is_identifier(field):
            tree = ast.Call(ast.Name("replace"), [parts.tree], [ast.keyword(field, new.tree)])
            assign(cx, node, whole, as_node(Code(tree, parts.form), whole.kind))
        else:
            assign(cx, node, whole, as_node(py("{{**{}, {}: {}}}", parts, key, new), whole.kind))
        return
    if key or which.kind.text:
        place = py("{}[{}]", parts, key or scalar(cx, which))
    elif whole.kind.named:
        place = py("{0}[list({0})[{1}]]", parts, index_of(cx, which, whole).code)
    elif growth(node) == {"appends"} and not value.kind.null:
        cx.emit("{}.append({})", parts, new)
        return
    else:
        position = integer(cx, cx.reusable(which, "position"))
        if growth(node) & {"appends", "grows"}:
            cx.emit("{0}.extend([None] * ({1} - len({0})))", parts, position)
        place = py("{}[{}]", parts, plus(position, -1))
    if not value.kind.null or isinstance(value, Translated):
        cx.emit("{} = {}", place, new)
    elif "shrinks" in node.events:
        cx.emit("del {}", place)


def _assign_in_array(cx: Translator, node: Node, target: Node, value: Node) -> None:
    whole, subscripts = target.args[0], subscripts_of(target)
    if value.kind.list or any(event.endswith("to list") for event in node.events):
        raise Untranslatable("a list is put into a vector")
    if growth(node) - {"stays"} and not lengthen(cx, node, target, value):
        return
    _widen(cx, node, whole)
    code = cx.value(whole)
    if whole.kind.row_or_column and code.ndim != 2 and len(subscripts) == 2:
        assign(cx, node, whole, as_node(with_r_shape(cx, whole), whole.kind))
    if len(subscripts) > 1:
        indexes = [
            positions_kept(cx, index_of(cx, s, whole, i), whole, i)
            for i, s in enumerate(subscripts)
        ]
        place = py("{}[{}]", code, crossed_indexes(cx, indexes, whole))
        axes = sum(not index.is_single for index in indexes)
    elif is_matrix_index(whole, subscripts[0]):
        place, axes = py("{}[{}]", code, matrix_index(cx, subscripts[0])), 1
    else:
        place, axes = _entries(cx, code, whole, subscripts[0], value)
    cx.emit("{} = {}", place, _fitted(cx, value, place, axes, subscripts))


def _entries(cx: Translator, code: Code, whole: Node, which: Node, value: Node) -> tuple[Code, int]:
    """The place for one subscript, and its number of axes."""
    if whole.kind.full_matrix and which.kind.logical and which.kind.full_matrix:
        mask = as_condition(cx, which)
        return py("{}[{}]" if value.kind.single else "{}.T[{}.T]", code, mask), 1
    index = positions_kept(cx, index_of(cx, which, whole), whole, None)
    template = "{}[{}]"
    if code.ndim == 2 and whole.kind.row_or_column:
        template = "{}[{}, 0]" if whole.kind.column else "{}[0, {}]"
    elif whole.kind.full_matrix:
        template = "{}.T.flat[{}]"  # R counts down the columns
    return py(template, code, index.code), int(not index.is_single)


def _fitted(cx: Translator, value: Node, place: Code, axes: int, subscripts: list[Node]) -> Code:
    """A value in the shape of the place that it fills."""
    if value.kind.single or not axes:
        if value.kind.factor:
            return py("as_numeric({})[0]", cx.value(value))
        return scalar(cx, value)
    if axes == 1:
        lengths = {
            n
            for which in subscripts
            if which.kind.numeric and which.kind.low > 0
            for n in which.kind.lengths
        }
        is_short = value.ran and lengths and max(value.kind.lengths) < min(lengths - {1}, default=0)
        return py("np.resize({}, len({}))", flat(cx, value), place) if is_short else flat(cx, value)
    if value.kind.full_matrix:
        return matrix(cx, value) if value.kind.frame else cx.value(value)
    return py("array({}, {}.shape)", cx.value(value), place)


def _widen(cx: Translator, node: Node, whole: Node) -> None:
    """R makes a vector numeric or text when it is given such a value, and NumPy does not."""
    code = cx.value(whole)
    if any(event.endswith("to character") and "NULL" not in event for event in node.events):
        is_blank = whole.kind.missing and math.isnan(whole.kind.low)
        wider = py(
            "{}.astype(object)" if is_blank or whole.kind.full_matrix else "as_character({})", code
        )
    elif {"logical to double", "logical to integer"} & node.events and not whole.kind.missing:
        if 0 in whole.kind.lengths:
            return
        wider = py("{}.astype(float)", code)
    else:
        return
    loop = _outermost_loop(cx, whole)
    (loop.before if loop else cx.out).append(statement("{} = {}", code, wider))


def _outermost_loop(cx: Translator, whole: Node) -> Loop | None:
    """The outermost loop in which the variable is changed, but never assigned anew."""
    loops = (loop for loop in cx.loops if loop.scope is cx.scope and whole.is_name())
    return next((loop for loop in loops if not _rebinds(loop.node, whole.name)), None)


def _rebinds(node: Node, name: str) -> bool:
    return any(inner.calls(*ASSIGNMENTS) and inner.args[0].is_name(name) for inner in node.walk())
