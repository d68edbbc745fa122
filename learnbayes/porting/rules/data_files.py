"""Reading and writing files of data."""

from learnbayes.porting.python_code import (
    Code,
    Part,
    Untranslatable,
    call,
    py,
)
from learnbayes.porting.r_tree import Node, call_of
from learnbayes.porting.rules.learnbayes_calls import our_arguments, our_call
from learnbayes.porting.shapes import constant_flag, with_r_shape
from learnbayes.porting.translator import (
    Translator,
    rule,
)


@rule("read.csv", "read.table", "read.delim", "read.csv2")
def read_table(cx: Translator, node: Node) -> Code:
    """``read.delim`` and ``read.csv2`` are ``read_csv`` with other separators."""
    usual = {"read.delim": {"sep": "\t"}, "read.csv2": {"sep": ";", "dec": ","}}.get(node.name, {})
    node = call_of("read.csv", *node.args, like=node) if usual else node
    given = our_arguments(node).named
    return our_call(cx, node, None, [item for item in usual.items() if item[0] not in given])


def _as_frame(cx: Translator, x: Node) -> Code:
    return cx.value(x) if x.kind.frame else py("as_data_frame({})", with_r_shape(cx, x))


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
    frame = _as_frame(cx, x)
    return py(
        '{}.to_csv({}, index={}, na_rep="NA")',
        frame,
        cx.value(file),
        constant_flag(row_names, True),
    )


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
    frame = _as_frame(cx, x)
    options: list[tuple[str, Part]] = [("sep", cx.value(sep) if sep else " "), ("na_rep", "NA")]
    options += [("index_label", False)] if constant_flag(row_names, True) else [("index", False)]
    options += [] if constant_flag(col_names, True) else [("header", False)]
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
    if text:
        return py("as_numeric({}.split())", cx.value(text), ndim=1)
    if file:
        return py("as_numeric(Path({}).read_text().split())", cx.value(file), ndim=1)
    raise Untranslatable("scan from the keyboard has no counterpart here")
