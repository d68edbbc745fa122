"""Making data frames and matrices with names, and working inside them."""

from dataclasses import replace
from string import ascii_uppercase

from learnbayes.porting.deparsing import deparse
from learnbayes.porting.kinds import Kind, kind_of
from learnbayes.porting.python_code import (
    Code,
    Part,
    Untranslatable,
    call,
    in_frame,
    lambda_of,
    list_of,
    py,
    variable,
)
from learnbayes.porting.r_tree import ASSIGNMENTS, Node, call_of
from learnbayes.porting.rules.conditions import holds
from learnbayes.porting.rules.formulas import formula_parts, terms_of
from learnbayes.porting.rules.higher_order import function_named, function_of
from learnbayes.porting.rules.our_functions import matched, ours
from learnbayes.porting.shapes import flag, flat, scalar, shaped
from learnbayes.porting.translator import (
    Sink,
    Translator,
    assigned_in,
    ready,
    rule,
    statement_rule,
)

_DATA_FRAME_OPTIONS = ("row.names", "check.names", "stringsAsFactors")


@rule("cbind", "rbind", "data.frame", "cbind.data.frame")
def joined(cx: Translator, node: Node) -> Code:
    """R names a column after its variable, so ``cbind(y, n)`` is ``cbind(y=y, n=n)``."""
    function = "data.frame" if node.name == "cbind.data.frame" else node.name
    level = node.argument("deparse.level")
    args = [arg for arg in node.args if arg.form != "empty" and arg is not level]
    options = [
        arg for arg in args if arg.keyword in _DATA_FRAME_OPTIONS and function == "data.frame"
    ]
    parts = [arg for arg in args if arg not in options]
    if any(part.is_name("...") for part in parts):
        return ours(cx, node)
    makes_frame = function == "data.frame" or (function == "cbind" and node.kind.frame)
    names = [_name_of(part, makes_frame, not level or level.number != 0) for part in parts]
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
        code = cx.value(part) if is_as_vector and not part.kind.named else shaped(cx, part)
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
        codes.append(code := shaped(cx, cx.reused(part, "part") if is_matrix else part))
        if is_matrix and part.kind.has_names_on(int(function == "cbind")):
            labels.append(call(labels_of, [code]))
        else:
            labels.append(py('rep("", {})', call(count, [code])) if is_matrix else name)
    return call(labels_of, [call(function, codes)], [("value", call("c", labels))], ndim=2)


def _name_of(part: Node, is_for_frame: bool, takes_names: bool) -> str:
    if part.keyword:
        return part.keyword
    is_vector = all(not sample.dim for sample in part.kind.samples) and not part.kind.list
    if not is_vector or part.kind.ever_null or 0 in part.kind.lengths:
        return ""
    if part.is_name() and takes_names and not part.bracketed:
        return part.name
    return deparse(part) if is_for_frame else ""


@rule("table")
def table(cx: Translator, node: Node) -> Code:
    """``table`` stays, without the titles that R takes from its arguments."""
    options = [arg for arg in node.args if arg.keyword == "useNA"]
    factors = [
        arg.named("") for arg in node.args if arg.keyword not in ("useNA", "dnn", "deparse.level")
    ]
    if node.argument("exclude"):
        raise Untranslatable("table with the argument exclude has no counterpart here")
    return ours(cx, call_of("table", *factors, *options, like=node))


@rule("xtabs")
def xtabs(cx: Translator, node: Node, formula: Node, data: Node | None = None) -> Code:
    """``xtabs(~ a + b)`` is a table, and ``xtabs(n ~ a + b)`` has the sums of n."""
    counts, groups = formula_parts(formula)
    with cx.changed(frames=[*cx.frames, *([cx.reused(data)] if data else [])]):
        factors = [cx.value(term) for term in terms_of(groups)]
        if counts is None:
            return call("table", factors)
        return py("np.nan_to_num(tapply({}, {}, np.sum))", cx.value(counts), list_of(factors))


@statement_rule("with")
def with_(cx: Translator, node: Node, sink: Sink) -> None:
    """Inside ``with(d, ...)``, a column ``y`` is ``d["y"]``."""
    frame, body = _with_parts(cx, node)
    with cx.changed(frames=[*cx.frames, frame]):
        cx.deliver(body, sink)


@rule("with")
def with_value(cx: Translator, node: Node) -> Code:
    """``with`` inside an expression."""
    frame, body = _with_parts(cx, node)
    with cx.changed(frames=[*cx.frames, frame]):
        return cx.value(body)


def _with_parts(cx: Translator, node: Node) -> tuple[Node, Node]:
    if len(node.args) != 2 or not node.args[0].kind.names:
        raise Untranslatable("the columns that with() makes variables of are not known")
    frame, body = node.args
    for name in assigned_in(body):
        if any(not node.id <= read.id <= node.last_id for read in cx.scope.reads[name]):
            raise Untranslatable(f"{name} is assigned inside with(), and another {name} is outside")
    return cx.reused(frame.named(""), "frame"), body


@rule("transform")
def transform(cx: Translator, node: Node, _data: Node, *columns: Node) -> Code:
    """``transform(d, z = y / n)`` is ``d.assign(z=...)``."""
    frame = cx.reused(_data.named(""), "frame")
    if not frame.kind.frame or not all(column.keyword for column in columns):
        raise Untranslatable("only named columns of a data frame can be transformed here")
    with cx.changed(frames=[*cx.frames, frame]):
        new = [(column.keyword, in_frame(flat(cx, column), cx.value(frame))) for column in columns]
    return call(py("{}.assign", cx.value(frame)), (), new)


@rule("within")
def within(cx: Translator, node: Node, data: Node, expr: Node) -> Code:
    """``within(d, z <- y / n)`` assigns columns to a copy."""
    steps = expr.args if expr.calls("{") else [expr]
    if not node.kind.frame or not all(s.calls(*ASSIGNMENTS) and s.args[0].is_name() for s in steps):
        raise Untranslatable("only plain assignments inside within() have a counterpart")
    copy = cx.stored(py("{}.copy()", cx.value(data)), "frame", node)
    frame = ready(copy, data.kind)
    for step in steps:
        with cx.changed(frames=[*cx.frames, frame]):
            cx.emit("{}[{}] = {}", copy, step.args[0].name, flat(cx, step.args[1]))
        names = (*frame.kind.names, step.args[0].name)
        frame = ready(copy, Kind((replace(data.kind.samples[0], names=names),)))
    return py("{}[{}]", copy, list_of(node.kind.names))  # R puts the newest column first


@rule("subset")
def subset(
    cx: Translator, node: Node, x: Node, subset: Node | None = None, select: Node | None = None
) -> Code:
    """``subset(d, y > 0)`` is ``d[c(d["y"]) > 0]``, which leaves out a row whose test is NA."""
    frame = cx.reused(x.named(""), "frame")
    code = cx.value(frame)
    if not x.kind:
        raise Untranslatable("the columns that subset() makes variables of are not known")
    if subset:
        with cx.changed(frames=[*cx.frames, frame] if x.kind.frame else cx.frames):
            code = py("{}[{}]", code, in_frame(holds(cx, subset), code))
    if select and not (
        node.ran and x.kind.frame and len({s.names for s in node.kind.samples}) == 1
    ):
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
        counts = cx.value(cx.reused(x, "counts"))
        *factors, total = node.kind.names
        levels = [(name, py("dimnames({})[{}]", counts, axis)) for axis, name in enumerate(factors)]
        if len(factors) == 1:
            levels = [(factors[0], py("names({})", counts))]
        grid = call("expand_grid", (), [*levels, ("stringsAsFactors", True)])
        return call("data_frame", [grid], [(total, py("as_vector({})", counts))])
    if x.kind.ndim < 2 and not x.kind.list and node.ran:
        return call("data_frame", (), [(node.kind.names[0], cx.value(x)), ("check_names", False)])
    if flag(stringsAsFactors):
        return py("data_frame({}, stringsAsFactors=True)", cx.value(x))
    return py("as_data_frame({})", shaped(cx, x))


@rule("as.table")
def as_table(cx: Translator, node: Node, x: Node) -> Code:
    """A matrix with names serves as a table."""
    if x.kind.named:
        return cx.value(x)
    if x.kind.ndim != 2 or len(x.kind.samples) != 1 or max(x.kind.samples[0].dim) > 26:
        raise Untranslatable("as.table of these values without names has no counterpart here")
    labels = list_of(call("c", ascii_uppercase[:count]) for count in x.kind.samples[0].dim)
    return py("dimnames({}, value={})", shaped(cx, x), labels)


@rule("merge")
def merge(cx: Translator, node: Node, x: Node, y: Node, by: Node | None = None) -> Code:
    """``merge`` is pandas', sorted by the key."""
    on = (
        [("on", py("list(c({}))", cx.value(by)) if not by.kind.single else scalar(cx, by))]
        if by
        else []
    )
    options = [*on, ("sort", py("True")), ("suffixes", py('(".x", ".y")'))]
    merged = call(py("{}.merge", cx.value(x)), [cx.value(y)], options)
    return py("{}[{}]", merged, list_of(node.kind.names)) if node.ran else merged


@rule("aggregate")
def aggregate(
    cx: Translator,
    node: Node,
    x: Node,
    by: Node | None = None,
    FUN: Node | None = None,
    *rest: Node,
    data: Node | None = None,
) -> Code:
    """``aggregate(y ~ g, d, mean)`` groups in pandas, with the first factor running fastest."""
    if data and by:
        by, FUN = None, by
    source = data or by
    if source is None or FUN is None or not node.ran:
        raise Untranslatable("this use of aggregate has no counterpart here")
    if x.calls("~"):
        response, right = formula_parts(x)
        terms = [*terms_of(right), *([response] if response else [])]
        if not all(term.is_name() and term.name in source.kind.names for term in terms):
            raise Untranslatable("only a formula of plain columns can be aggregated here")
        groups = [term.name for term in terms[:-1]]
        frame = py("{}[{}].dropna()", cx.value(source), list_of(term.name for term in terms))
    elif source.calls("list"):
        groups = list(node.kind.names[: len(source.args)])
        factors = [(name, cx.value(arg)) for name, arg in zip(groups, source.args, strict=True)]
        columns = (None, cx.value(x)) if x.kind.frame else ("x", cx.value(x))
        frame = call("data_frame", (), [*factors, columns])
    else:
        raise Untranslatable("only a formula or a list of factors can be aggregated by here")
    is_own = not FUN.word or cx.scope.function_home(FUN.word)
    if is_own and rest:
        raise Untranslatable("aggregate with further arguments has no counterpart here")
    function = (
        function_of(cx, FUN) if is_own else function_named(cx, FUN, [kind_of("double", 2)], rest)
    )
    values = variable(cx.unused_name("values", "v"))
    summary = lambda_of([cx.unused_name("values", "v")], py("{}(c({}))", function, values))
    grouped = py("{}.groupby({}, observed=True)", frame, list_of(groups[::-1]))
    table = py("{}.agg({}).reset_index()", grouped, summary)
    return py("{}[{}]", table, list_of(node.kind.names)) if len(groups) > 1 else table


@rule("ave")
def ave(cx: Translator, node: Node, x: Node, group: Node) -> Code:
    """``ave(x, g)`` is the mean of each entry's group."""
    return py('c(pd.Series({}).groupby({}).transform("mean"))', flat(cx, x), flat(cx, group))


@rule("read.csv", "read.table", "read.delim", "read.csv2")
def read_table(cx: Translator, node: Node) -> Code:
    """``read.delim`` and ``read.csv2`` are ``read_csv`` with other separators."""
    usual = {"read.delim": {"sep": "\t"}, "read.csv2": {"sep": ";", "dec": ","}}.get(node.name, {})
    node = call_of("read.csv", *node.args, like=node) if usual else node
    given = matched(node).named
    return ours(cx, node, None, [item for item in usual.items() if item[0] not in given])


@rule("write.csv")
def write_csv(
    cx: Translator,
    node: Node,
    x: Node,
    file: Node,
    *,
    row_names: Node | None = None,
    quote: Node | None = None,
) -> Code:
    """``write.csv`` is pandas' ``to_csv``."""
    frame = cx.value(x) if x.kind.frame else py("as_data_frame({})", shaped(cx, x))
    return py('{}.to_csv({}, index={}, na_rep="NA")', frame, cx.value(file), flag(row_names, True))


@rule("write.table")
def write_table(
    cx: Translator,
    node: Node,
    x: Node,
    file: Node,
    *,
    sep: Node | None = None,
    row_names: Node | None = None,
    col_names: Node | None = None,
    quote: Node | None = None,
) -> Code:
    """``write.table`` is ``to_csv`` with another separator."""
    frame = cx.value(x) if x.kind.frame else py("as_data_frame({})", shaped(cx, x))
    options: list[tuple[str, Part]] = [("sep", cx.value(sep) if sep else " "), ("na_rep", "NA")]
    options += [("index_label", False)] if flag(row_names, True) else [("index", False)]
    options += [] if flag(col_names, True) else [("header", False)]
    return call(py("{}.to_csv", frame), [cx.value(file)], options)


@rule("scan")
def scan(
    cx: Translator,
    node: Node,
    file: Node | None = None,
    *,
    text: Node | None = None,
    quiet: Node | None = None,
) -> Code:
    """``scan`` of numbers splits the text at white space."""
    source = (
        cx.value(text) if text else py("Path({}).read_text()", cx.value(file)) if file else None
    )
    if source is None:
        raise Untranslatable("scan from the keyboard has no counterpart here")
    return py("as_numeric({}.split())", source, ndim=1)
