"""Assignments to the columns, rows and cells of a data frame."""

from learnbayes.porting.python_code import Code, Untranslatable, for_rows_of, list_of, py
from learnbayes.porting.r_tree import SUBSCRIPTS, Node
from learnbayes.porting.rules.conditions import as_condition
from learnbayes.porting.rules.indexes import EVERYTHING, Index, index_of, positions_kept
from learnbayes.porting.rules.subscripts import subscripts_of
from learnbayes.porting.shapes import flat, matrix, scalar
from learnbayes.porting.translator import Translator

_EMPTY = Node("empty")


def assign_in_frame(cx: Translator, target: Node, value: Node) -> None:
    """``d$z <- v``, ``d$z[i] <- v`` and ``d[i, j] <- v``."""
    frame, subscripts = target.args[0], subscripts_of(target)
    if not frame.kind.frame:  # the entries of a column
        frame, subscripts = frame.args[0], [*subscripts, *subscripts_of(frame)]
        if len(subscripts) == 3 and subscripts[1].syntax == "empty":
            del subscripts[1]
    elif frame.calls("[") and len(frame.args) == 3 and frame.args[2].syntax == "empty":
        frame, subscripts = frame.args[0], [frame.args[1], *subscripts]  # d[rows, ]$z
    if len(subscripts) > 2 or (frame.calls(*SUBSCRIPTS) and frame.args[0].kind.frame):
        raise Untranslatable("this part of a data frame cannot be assigned here")
    table = cx.value(frame)
    if len(subscripts) == 1 and subscripts[0].kind.full_matrix:
        cx.emit("{}[{}] = {}", table, as_condition(cx, subscripts[0]), scalar(cx, value))
        return
    which_rows, which_columns = [_EMPTY, *subscripts][-2:]
    rows = positions_kept(cx, index_of(cx, which_rows, frame, 0), frame, 0)
    columns = positions_kept(cx, index_of(cx, which_columns, frame, 1), frame, 1)
    labels = _labels(table, frame, columns)
    if value.kind.null:
        is_there = columns.is_single and labels.constant in (None, *frame.kind.names)
        dropping = '{}.drop(columns={}, errors="ignore", inplace=True)'
        cx.emit("del {}[{}]" if is_there else dropping, table, labels)
    elif rows is EVERYTHING:
        cx.emit("{}[{}] = {}", table, labels, for_rows_of(_values(cx, value, columns), table))
    else:
        _widen_column(cx, table, frame, labels, value)
        is_new_row = rows.is_single and which_rows.kind.high > min(frame.kind.extents(0))
        is_label = rows.picks in ("mask", "name", "names") or is_new_row
        place = for_rows_of(rows.code, table) if is_label else py("{}.index[{}]", table, rows.code)
        place = place if columns is EVERYTHING else py("{}, {}", place, labels)
        cx.emit("{}.loc[{}] = {}", table, place, _values(cx, value, columns, rows.is_single))


def _labels(table: Code, frame: Node, columns: Index) -> Code:
    if columns.picks in ("name", "names"):
        return columns.code
    position = columns.code.constant
    if position is not None and len({one.names for one in frame.kind.seen}) == 1:
        names = frame.kind.names
        return py("{}", names[position] if position < len(names) else f"V{position + 1}")
    return py("{}.columns" if columns is EVERYTHING else "{}.columns[{}]", table, columns.code)


def _values(cx: Translator, value: Node, columns: Index, is_one_row: bool = False) -> Code:
    if value.calls("list") and is_one_row:
        return list_of(scalar(cx, part) for part in value.args)
    if value.kind.list:
        raise Untranslatable("a list is put into a data frame")
    if value.kind.single and not value.kind.factor:
        return scalar(cx, value)
    if value.kind.full_matrix and not columns.is_single:
        return py("{}.iloc[0].to_list()", cx.value(value)) if is_one_row else matrix(cx, value)
    return flat(cx, value)


def _widen_column(cx: Translator, table: Code, frame: Node, labels: Code, value: Node) -> None:
    """pandas refuses a fraction in a column of integers, and text in one of numbers."""
    name = labels.constant
    types = {
        one.column_types[one.names.index(name)] for one in frame.kind.seen if name in one.names
    }
    if name is not None and name not in frame.kind.names:
        cx.emit("{}[{}] = {}", table, name, py("None" if value.kind.text else "np.nan"))
    elif value.kind.text and types & {"integer", "double", "logical"}:
        cx.emit("{0}[{1}] = as_character({0}[{1}])", table, name)
    elif value.kind.numeric and not value.kind.whole and types & {"integer", "logical"}:
        cx.emit("{0}[{1}] = as_numeric({0}[{1}])", table, name)
