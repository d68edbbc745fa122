"""The columns, rows and cells of a data frame.

A column is read as an array, ``c(d["y"])``. A Series would be aligned by its row numbers, skip
NaN in a sum and overflow as integers, and is slow in a loop.
"""

import ast
from dataclasses import replace

from learnbayes.porting.python_code import (
    Code,
    Untranslatable,
    for_rows_of,
    list_of,
    py,
    statement,
    variable,
)
from learnbayes.porting.r_tree import Node
from learnbayes.porting.rules.indexes import EVERYTHING, Index, index_of
from learnbayes.porting.shapes import constant_flag
from learnbayes.porting.translator import Translator


def part_of_frame(cx: Translator, node: Node, frame: Node, subscripts: list[Node]) -> Code:
    """Any subscript of a data frame."""
    *first, last = subscripts
    if not first and last.kind.ndim == 2:
        if not last.kind.logical or last.kind.missing:
            raise Untranslatable("only a mask without NA can pick the cells of a data frame here")
        return py("c({})[c({})]", cx.value(frame), cx.value(last), ndim=1)
    if first and first[0].kind.logical and first[0].kind.missing:
        raise Untranslatable("the condition is NA for some rows, where R gives a row of NA")
    rows = index_of(cx, first[0], frame, 0) if first else EVERYTHING
    columns = index_of(cx, last, frame, 1)
    stays_frame = (node.calls("[") and not first) or not constant_flag(node.argument("drop"), True)
    if not stays_frame and columns.is_single:
        if node.kind.null and node.ran:
            return py("None")
        return _of_column(cx, node, frame, rows, columns)
    if columns.is_single:
        columns = Index("names" if columns.picks == "name" else "many", list_of([columns.code]))
    code = _columns(cx, frame, columns, rows)
    if node.ran and not node.kind.frame:  # one column was left
        return _as_array(py("{}.iloc[:, 0]", code), node)
    return code


def _of_column(cx: Translator, node: Node, frame: Node, rows: Index, columns: Index) -> Code:
    template = "{}[{}]" if columns.picks == "name" else "{}.iloc[:, {}]"
    table = cx.value(frame)
    series = py(template, table, columns.code)
    if rows.picks in ("name", "names"):
        cells = py("{}.loc[{}]", series, rows.code)
        return cells if rows.is_single else _as_array(cells, node)
    column = replace(_as_array(series, node), frame=ast.dump(table.tree))
    column = _read_once(cx, frame, columns, column)
    if rows is EVERYTHING:
        return column
    if node.kind.factor and rows.is_single:
        rows = Index("many", list_of([rows.code]))
    template = "np.delete({}, {})" if rows.picks == "all but" else "{}[{}]"
    return py(template, column, rows.code, ndim=0 if rows.is_single else 1)


def _as_array(series: Code, node: Node) -> Code:
    """A factor stays one. Our data sets hold theirs as text, whose levels are in order."""
    code = py("as_factor({})" if node.kind.factor else "c({})", series, ndim=1)
    return replace(code, series=series.tree)


def _read_once(cx: Translator, frame: Node, which: Index, column: Code) -> Code:
    """Read a column once, above the loop or the function that would read it again and again."""
    name, label = frame.name, which.code.constant
    home = cx.scope.home_of(name)
    if not frame.is_name() or label is None or home is None or name in home.set_from_inside:
        return column
    if any(name in outer.kind.names for outer in cx.frames):
        return column
    loops = [loop for loop in cx.loops if loop.scope is home and name not in loop.assigned]
    if home is cx.scope and loops:
        key, above = loops[0].node.id, loops[0].before
    elif home is cx.top is not cx.scope and home.bindings[name][-1].id < cx.top_statement.id:
        key, above = 0, cx.above
    else:
        return column
    if (key, name, label) not in cx.hoisted:
        title = label if isinstance(label, str) else frame.kind.names[label]
        place = variable(cx.fresh_name(f"{name}.{title}"))
        above.append(statement("{} = {}", place, column))
        cx.hoisted[key, name, label] = replace(place, form=column.form, shares=(name, ""))
    return cx.hoisted[key, name, label]


def _columns(cx: Translator, frame: Node, columns: Index, rows: Index) -> Code:
    """A data frame of some rows and columns."""
    if "all but" in (rows.picks, columns.picks):
        frame = cx.reusable(frame, "frame")
    code = whole = cx.value(frame)
    if {rows.picks, columns.picks} <= {"slice", "many"} and columns is not EVERYTHING:
        return py("{}.iloc[{}, {}]", code, rows.code, columns.code).sharing(whole)
    if rows.picks == "all but":
        code = py("{}.drop(index={}.index[{}])", code, whole, rows.code)
    elif rows is not EVERYTHING:
        templates = {"mask": "{}[{}]", "name": "{}.loc[[{}]]", "names": "{}.loc[{}]"}
        template = templates.get(rows.picks, "{}.iloc[[{}]]" if rows.is_single else "{}.iloc[{}]")
        code = py(
            template, code, for_rows_of(rows.code, whole) if rows.picks == "mask" else rows.code
        )
    if columns.picks == "all but":
        code = py("{}.drop(columns={}.columns[{}])", code, whole, columns.code)
    elif columns is not EVERYTHING:
        code = py("{}[{}]" if columns.picks == "names" else "{}.iloc[:, {}]", code, columns.code)
    return code.sharing(whole)
