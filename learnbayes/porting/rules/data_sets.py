"""``data``, ``attach`` and the data sets that R has without being asked."""

import math
from functools import cache
from typing import Any

from learnbayes.datasets.loading import data
from learnbayes.porting.kinds import Kind
from learnbayes.porting.python_code import (
    Code,
    Form,
    Untranslatable,
    call,
    list_of,
    py,
    tuple_of,
    variable,
)
from learnbayes.porting.r_tree import Node, call_of, constant
from learnbayes.porting.translator import Sink, Translator, statement_rule

MAX_VALUES = 2000  # of one of R's own data sets, which is written out in the script


@cache
def _is_ours(name: str) -> bool:
    try:
        data(name)
    except ValueError:
        return False
    return True


def is_data_set(cx: Translator, name: str) -> bool:
    """Whether LearnBayes or R has a data set of this name."""
    return name in cx.data_sets or _is_ours(name)


def load(cx: Translator, name: str) -> None:
    """Write ``donner = data("donner")``, or the values of one of R's own data sets."""
    if not is_data_set(cx, name):
        raise Untranslatable(f"the data set {name} is not LearnBayes's; save it as a CSV file")
    code = _written_out(name, cx.data_sets[name]) if not _is_ours(name) else py("data({})", name)
    cx.emit("{} = {}", cx.variable(name), code)
    cx.bind(name, Form())


def _written_out(name: str, found: dict[str, Any]) -> Code:
    columns = found.get("columns") or {"": found["vector"]}
    if sum(len(column["values"]) for column in columns.values()) > MAX_VALUES:
        raise Untranslatable(f"R's data set {name} is too long to write out; save it as a CSV file")
    parts: list[tuple[str | None, Code]] = [(key, _column(**col)) for key, col in columns.items()]
    names = call("c", found["names"]) if "names" in found else None
    if "dim" in found:
        axes = [labels and call("c", labels) for labels in found.get("dimnames", ())]
        return call(
            "array", [parts[0][1], call("c", found["dim"]), *([list_of(axes)] * bool(axes))]
        )
    if "vector" in found:
        return py("setNames({}, {})", parts[0][1], names) if names else parts[0][1]
    return call("data_frame", (), [*([("row_names", names)] if names else []), *parts])


def _column(values: list[Any], levels: list[str] | None = None) -> Code:
    code = call("c", [math.nan if value is None else value for value in values])
    return py("factor({}, {})", code, call("c", levels)) if levels else code


@statement_rule("data")
def data_(cx: Translator, node: Node, sink: Sink) -> None:
    """``data(donner)`` is ``donner = data("donner")``."""
    for arg in node.args:
        if not arg.keyword:
            load(cx, arg.word)
        elif arg.keyword != "package":
            raise Untranslatable(f"data with the argument {arg.keyword} has no counterpart here")


@statement_rule("attach")
def attach(cx: Translator, node: Node, sink: Sink) -> None:
    """Make a variable of each column that the script reads, unless a variable hides it."""
    table = cx.reusable(node.args[0], "attached")
    if not table.kind.names or cx.scope is not cx.top:
        raise Untranslatable("only a table or a list that is attached at the top level is followed")
    reads = {name: cx.top.reads.get(name, ()) for name in table.kind.names}
    later = {name: [read for read in reads[name] if read.id > node.id] for name in reads}
    wanted = [name for name in reads if reads[name] and f"hides {name}" not in node.events]
    columns = []
    for name in wanted:
        kind = next((read.kind for read in [*later[name], *reads[name]] if read.kind), Kind())
        columns.append(cx.value(call_of("$", table, constant(name), kind=kind)))
    for name, column in zip(wanted, columns, strict=True):
        cx.bind(name, column.form)
    if len(wanted) == 2:
        cx.emit("{} = {}", tuple_of(map(variable, wanted)), tuple_of(columns))
        return
    for name, column in zip(wanted, columns, strict=True):
        cx.emit("{} = {}", variable(name), column)
