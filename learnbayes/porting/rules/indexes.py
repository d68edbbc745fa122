"""One subscript of R, which counts from 1, as an index of Python, which counts from 0."""

from dataclasses import dataclass
from typing import Literal

from learnbayes.porting.deparsing import deparse
from learnbayes.porting.python_code import Code, Untranslatable, list_of, plus, py, slice_of
from learnbayes.porting.r_tree import Node, call_of
from learnbayes.porting.rules.conditions import as_condition
from learnbayes.porting.rules.ranges import IntegerRange, as_range
from learnbayes.porting.shapes import flat, integer, integers, scalar, vector
from learnbayes.porting.translator import Translator, as_node


@dataclass(frozen=True)
class Index:
    """A Python index, and what it `picks`.

    That is "one" position, a "slice", "many" positions, the entries under a "mask", one "name",
    several "names", or "all but" some positions. For the last, `code` gives those to leave out.
    """

    picks: Literal["one", "slice", "many", "mask", "name", "names", "all but"]
    code: Code

    @property
    def is_single(self) -> bool:
        """Whether it takes its axis away."""
        return self.picks in ("one", "name")

    @property
    def is_array(self) -> bool:
        """Whether NumPy would pair it off with another such index."""
        return self.picks in ("many", "mask", "names")


EVERYTHING = Index("slice", slice_of())


def index_of(cx: Translator, node: Node, whole: Node, axis: int | None = None) -> Index:
    """The index for a subscript of `whole`, along one axis or else of all its entries."""
    if node.syntax == "empty":
        return EVERYTHING
    extents = whole.kind.lengths if axis is None else whole.kind.extents(axis)
    if node.kind.text:
        if node.calls("c") and all(arg.kind.single and not arg.keyword for arg in node.args):
            return Index("names", list_of(scalar(cx, arg) for arg in node.args))
        return (
            Index("name", scalar(cx, node)) if node.kind.single else Index("names", flat(cx, node))
        )
    if node.kind.logical:
        mask = vector(cx, as_node(as_condition(cx, node), node.kind))
        if node.ran and whole.ran and extents and max(node.kind.lengths) < min(extents):
            mask = py("np.resize({}, {})", mask, extent(cx, whole, axis))
        return Index("mask", mask)
    if node.calls("-") and len(node.args) == 1:
        return _all_but(cx, node.args[0], whole, axis)
    if node.kind.low < 0:
        is_listed = node.calls("c") and all(arg.number is not None for arg in node.args)
        if is_listed:
            return Index("all but", list_of(-(arg.number or 0) - 1 for arg in node.args))
        return Index("all but", plus(py("-{}", integers(cx, node)), -1))
    if node.kind.missing:
        raise Untranslatable("a subscript holds NA")
    return _positions(cx, node, whole, axis)


def extent(cx: Translator, whole: Node, axis: int | None) -> Code:
    """The number of entries, rows or columns."""
    function = {None: "length", 0: "nrow", 1: "ncol"}.get(axis)
    if function is None:
        return py("{}.shape[{}]", cx.value(whole), axis, whole=True)
    return cx.value(call_of(function, whole.named("")))


def _is_end(node: Node, whole: Node, axis: int | None) -> bool:
    """Whether a node is ``length(x)`` in a subscript of x, or ``nrow`` or ``ncol`` likewise."""
    function = {None: "length", 0: "nrow", 1: "ncol"}.get(axis, "")
    is_count = node.calls(function) and len(node.args) == 1 and whole.syntax != "constant"
    return is_count and deparse(node.args[0]) == deparse(whole)


def _positions(cx: Translator, node: Node, whole: Node, axis: int | None) -> Index:
    if _is_end(node, whole, axis):
        return Index("one", py("-1"))
    if run := as_range(cx, node):
        to_the_end = node.calls(":") and _is_end(node.args[1], whole, axis)
        if index := _sliced(run, node, to_the_end):
            return index
    if node.kind.low == 0 and not node.kind.factor:  # R passes over a subscript of 0
        positions = vector(cx, cx.reusable(node, "positions"))
        return Index("many", py("as_integer({0}[{0} > 0]) - 1", positions))
    if node.calls("c") and len(node.args) > 1 and all(arg.kind.single for arg in node.args):
        return Index("many", list_of(plus(integer(cx, arg), -1) for arg in node.args))
    # What which() finds is a vector, even if it happened to find one.
    if node.calls("which") and (not node.kind.single or (axis is None and not whole.kind.list)):
        return Index("many", plus(cx.value(node), -1))
    return Index("one" if node.kind.single else "many", plus(integers(cx, node), -1))


def _sliced(run: IntegerRange, node: Node, to_the_end: bool) -> Index | None:
    if run.first.constant == 0 and run.step == 1:
        return Index("slice", slice_of(None, run.last))
    if node.kind.low == 0:
        return None
    run = run.shifted(-1)
    if run.step > 0:
        return Index("slice", slice_of(run.first, None if to_the_end else run.stop, run.step))
    return Index("many", run.range())


def _all_but(cx: Translator, left_out: Node, whole: Node, axis: int | None) -> Index:
    if 0 in left_out.kind.lengths or left_out.kind.low <= 0:
        raise Untranslatable("R gives nothing at all where no position is left out")
    if left_out.number == 1:
        return Index("slice", slice_of(py("1")))
    if _is_end(left_out, whole, axis):
        return Index("slice", slice_of(None, py("-1")))
    run = as_range(cx, left_out)
    if run and run.step == 1 and run.first.constant == 1:
        return Index("slice", slice_of(run.last))
    if run:
        return Index("all but", run.shifted(-1).range())
    return Index("all but", _positions(cx, left_out, whole, axis).code)


def positions_kept(cx: Translator, index: Index, whole: Node, axis: int | None) -> Index:
    """An index that gives the positions to keep, which an assignment or a table needs."""
    if index.picks != "all but":
        return index
    return Index("many", py("np.delete(np.arange({}), {})", extent(cx, whole, axis), index.code))
