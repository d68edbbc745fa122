"""Making data frames and matrices with names, and working inside them."""

from dataclasses import replace
from itertools import pairwise

from learnbayes.porting.deparsing import deparse
from learnbayes.porting.kinds import Kind
from learnbayes.porting.preparing.dotted_labels import respelt
from learnbayes.porting.python_code import (
    Code,
    Part,
    Untranslatable,
    call,
    for_rows_of,
    list_of,
    py,
)
from learnbayes.porting.r_tree import ASSIGNMENTS, Node, call_of
from learnbayes.porting.rules.conditions import as_condition
from learnbayes.porting.rules.learnbayes_calls import our_call
from learnbayes.porting.shapes import constant_flag, flat, with_r_shape
from learnbayes.porting.translator import (
    Sink,
    Translator,
    as_node,
    assigned_in,
    rule,
    statement_rule,
)

_DATA_FRAME_OPTIONS = ("row.names", "check.names", "stringsAsFactors")


@rule("cbind", "rbind", "data.frame", "cbind.data.frame")
def bind_together(cx: Translator, node: Node) -> Code:
    """R names a column after its variable, so ``cbind(y, n)`` is ``cbind(y=y, n=n)``."""
    function = "data.frame" if node.name == "cbind.data.frame" else node.name
    level = node.argument("deparse.level")
    args = [arg for arg in node.args if arg.syntax != "empty" and arg is not level]
    options = [
        arg for arg in args if arg.keyword in _DATA_FRAME_OPTIONS and function == "data.frame"
    ]
    parts = [arg for arg in args if arg not in options]
    if any(part.is_name("...") for part in parts):
        if any(a.keyword and not b.keyword for a, b in pairwise(parts)):
            raise Untranslatable(f"Python would put the named parts of this {function} last")
        return our_call(cx, node)
    makes_frame = function == "data.frame" or (function == "cbind" and node.kind.frame)
    names = [_name_of(part, makes_frame, not level or level.number != 0) for part in parts]
    if node.may_respell_labels:
        pairs = zip(parts, names, strict=True)
        names = [respelt(name) if part.keyword or part.is_name() else name for part, name in pairs]
    unnamed: list[Code] = []
    named: list[tuple[str | None, Code]] = []
    last_unnamed = max((place for place, name in enumerate(names) if not name), default=-1)
    is_repeated = len(set(names) - {""}) < sum(map(bool, names))
    is_out_of_order = is_repeated or any(names[: max(last_unnamed, 0)])
    if (
        is_out_of_order
        and not node.kind.frame
        and not any(p.kind.ever_null or not p.kind for p in parts)
    ):
        return _named_afterwards(cx, function, parts, names)
    for place, (part, name) in enumerate(zip(parts, names, strict=True)):
        is_as_vector = part.kind.row if function == "rbind" else part.kind.column
        code = cx.value(part) if is_as_vector and not part.kind.named else with_r_shape(cx, part)
        if name and (place < last_unnamed or is_repeated):  # Python puts keywords last
            unnamed.append(call(function.replace(".", "_"), (), [(name, code)]))
        elif name:
            named.append((name, code))
        else:
            unnamed.append(code)
    named += [(option.keyword.replace(".", "_"), cx.value(option)) for option in options]
    return call(function.replace(".", "_"), unnamed, named, ndim=2)


def _named_afterwards(cx: Translator, function: str, parts: list[Node], names: list[str]) -> Code:
    """``cbind(y, n - y)``, where Python cannot put a keyword before an argument without one."""
    labels_of, count = ("colnames", "ncol") if function == "cbind" else ("rownames", "nrow")
    codes, labels = [], list[Part]()
    for part, name in zip(parts, names, strict=True):
        is_matrix = part.kind.ndim == 2
        codes.append(code := with_r_shape(cx, cx.reusable(part, "part") if is_matrix else part))
        if is_matrix and part.kind.has_names_on(int(function == "cbind")):
            labels.append(call(labels_of, [code]))
        else:
            labels.append(py('rep("", {})', call(count, [code])) if is_matrix else name)
    return call(labels_of, [call(function, codes)], [("value", call("c", labels))], ndim=2)


def _name_of(part: Node, is_for_frame: bool, takes_names: bool) -> str:
    if part.keyword:
        return part.keyword
    is_vector = all(not one.dim for one in part.kind.seen) and not part.kind.list
    if not is_vector or part.kind.ever_null or 0 in part.kind.lengths:
        return ""
    if part.is_name() and takes_names and not part.bracketed:
        return part.name
    return deparse(part) if is_for_frame else ""


@rule("expand.grid")
def expand_grid(cx: Translator, node: Node) -> Code:
    """Python takes keywords last, so a vector that follows a named one is given R's name for it."""
    options = [arg for arg in node.args if arg.keyword == "stringsAsFactors"]
    sides = [arg for arg in node.args if arg.keyword not in ("stringsAsFactors", "KEEP.OUT.ATTRS")]
    first = next((j for j, side in enumerate(sides) if side.keyword), len(sides))
    for j in range(first, len(sides)):
        if sides[j].is_name("..."):
            raise Untranslatable("Python would put the named parts of this expand.grid last")
        sides[j] = sides[j].named(sides[j].keyword or f"Var{j + 1}")
    return our_call(cx, call_of("expand.grid", *sides, *options, like=node))


@statement_rule("with")
def with_(cx: Translator, node: Node, sink: Sink) -> None:
    """Inside ``with(d, ...)``, a column ``y`` is ``d["y"]``."""
    frame, body = _with_parts(cx, node)
    with cx.temporarily(frames=[*cx.frames, frame]):
        cx.write(body, sink)


@rule("with")
def with_value(cx: Translator, node: Node) -> Code:
    """``with`` inside an expression."""
    frame, body = _with_parts(cx, node)
    with cx.temporarily(frames=[*cx.frames, frame]):
        return cx.value(body)


def _with_parts(cx: Translator, node: Node) -> tuple[Node, Node]:
    if len(node.args) != 2 or not node.args[0].kind.names:
        raise Untranslatable("the columns that with() makes variables of are not known")
    frame, body = node.args
    for name in assigned_in(body):
        if any(not node.id <= read.id <= node.last_id for read in cx.scope.reads[name]):
            raise Untranslatable(f"{name} is assigned inside with(), and another {name} is outside")
    return cx.reusable(frame.named(""), "frame"), body


@rule("transform")
def transform(cx: Translator, node: Node, _data: Node, *columns: Node) -> Code:
    """``transform(d, z = y / n)`` is ``d.assign(z=...)``."""
    frame = cx.reusable(_data.named(""), "frame")
    if not frame.kind.frame or not all(column.keyword for column in columns):
        raise Untranslatable("only named columns of a data frame can be transformed here")
    with cx.temporarily(frames=[*cx.frames, frame]):
        new = [
            (column.keyword, for_rows_of(flat(cx, column), cx.value(frame))) for column in columns
        ]
    return call(py("{}.assign", cx.value(frame)), (), new)


@rule("within")
def within(cx: Translator, node: Node, data: Node, expr: Node) -> Code:
    """``within(d, z <- y / n)`` assigns columns to a copy."""
    steps = expr.args if expr.calls("{") else [expr]
    if not node.kind.frame or not all(s.calls(*ASSIGNMENTS) and s.args[0].is_name() for s in steps):
        raise Untranslatable("only plain assignments inside within() have a counterpart")
    copy = cx.in_variable(py("{}.copy()", cx.value(data)), "frame", node)
    frame = as_node(copy, data.kind)
    for step in steps:
        with cx.temporarily(frames=[*cx.frames, frame]):
            cx.emit("{}[{}] = {}", copy, step.args[0].name, flat(cx, step.args[1]))
        names = (*frame.kind.names, step.args[0].name)
        frame = as_node(copy, Kind((replace(data.kind.seen[0], names=names),)))
    return py("{}[{}]", copy, list_of(node.kind.names))  # R puts the newest column first


@rule("subset")
def subset(
    cx: Translator, node: Node, x: Node, subset: Node | None = None, select: Node | None = None
) -> Code:
    """``subset(d, y > 0)`` is ``d[c(d["y"]) > 0]``, which leaves out a row whose test is NA."""
    frame = cx.reusable(x.named(""), "frame")
    code = cx.value(frame)
    if not x.kind:
        raise Untranslatable("the columns that subset() makes variables of are not known")
    if subset:
        with cx.temporarily(frames=[*cx.frames, frame] if x.kind.frame else cx.frames):
            code = py("{}[{}]", code, for_rows_of(as_condition(cx, subset), code))
    if select and not (node.ran and x.kind.frame and len({s.names for s in node.kind.seen}) == 1):
        raise Untranslatable("the columns that subset() selects are not known")
    return py("{}[{}]", code, list_of(node.kind.names)) if select else code.sharing(cx.value(frame))


@rule("complete.cases")
def complete_cases(cx: Translator, node: Node, x: Node) -> Code:
    """The rows without a missing value."""
    return py("rowSums(is_na({})) == 0" if x.kind.ndim == 2 else "~is_na({})", cx.value(x), ndim=1)


@rule("as.data.frame")
def as_data_frame(
    cx: Translator, node: Node, x: Node, *, stringsAsFactors: Node | None = None
) -> Code:
    """A table of counts becomes a row for each cell, and a vector a column of its name."""
    if x.kind.has_class("table") and node.ran:
        counts = cx.value(cx.reusable(x, "counts"))
        *factors, total = node.kind.names
        levels = [(name, py("dimnames({})[{}]", counts, axis)) for axis, name in enumerate(factors)]
        if len(factors) == 1:
            levels = [(factors[0], py("names({})", counts))]
        grid = call("expand_grid", (), [*levels, ("stringsAsFactors", True)])
        return call("data_frame", [grid], [(total, py("as_vector({})", counts))])
    if x.kind.ndim < 2 and not x.kind.list and node.ran:
        return call("data_frame", (), [(node.kind.names[0], cx.value(x)), ("check_names", False)])
    if constant_flag(stringsAsFactors):
        return py("data_frame({}, stringsAsFactors=True)", cx.value(x))
    return py("as_data_frame({})", with_r_shape(cx, x))
