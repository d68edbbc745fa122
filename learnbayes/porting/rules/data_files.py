"""Reading and writing files of data."""

from learnbayes.porting.python_code import (
    Code,
    Part,
    Untranslatable,
    call,
    py,
)
from learnbayes.porting.r_tree import Node, call_of
from learnbayes.porting.rules.our_functions import matched, ours
from learnbayes.porting.shapes import flag, shaped
from learnbayes.porting.translator import (
    Translator,
    rule,
)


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
