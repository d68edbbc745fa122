"""``x[i]``, ``m[i, j]``, ``x[[i]]`` and ``x$name``, on vectors, matrices and lists."""

import ast
import string
from collections.abc import Sequence
from dataclasses import replace

from learnbayes.porting.python_code import (
    MIXED,
    Code,
    Untranslatable,
    call,
    is_identifier,
    list_of,
    plus,
    py,
    tuple_of,
    variable,
)
from learnbayes.porting.r_tree import Node, constant
from learnbayes.porting.rules.frame_subscripts import part_of_frame
from learnbayes.porting.rules.indexes import EVERYTHING, Index, index_of, positions_kept
from learnbayes.porting.shapes import (
    constant_flag,
    flat,
    integers,
    matrix,
    scalar,
    vector,
    with_r_shape,
)
from learnbayes.porting.translator import Translator, as_node, rule

_MACHINE = {
    "double.eps": "np.finfo(float).eps",
    "double.xmax": "np.finfo(float).max",
    "double.xmin": "np.finfo(float).tiny",
    "integer.max": "2**31 - 1",
}


def subscripts_of(node: Node) -> list[Node]:
    """The subscripts of ``x[...]``, with the name in ``x$name`` as a string."""
    if node.calls("$"):
        return [constant(node.args[1].word)]
    return [arg for arg in node.args[1:] if arg.keyword not in ("drop", "exact")]


@rule("$", "[[", "[")
def subscript(cx: Translator, node: Node) -> Code:
    """Choose the rule by what is subscripted."""
    whole, subscripts = node.args[0], subscripts_of(node)
    if whole.is_name(".Machine") and subscripts[0].string in _MACHINE:
        return py(_MACHINE[subscripts[0].word])
    if node.calls("$") and whole.kind.names:
        subscripts = [constant(_full_name(subscripts[0].word, whole.kind.names))]
    if whole.kind.frame:
        return part_of_frame(cx, node, whole, subscripts)
    if len(subscripts) == 1 and (whole.kind.list or node.calls("$")):
        take = _sublist if node.calls("[") else _one_part
        return take(cx, node, whole, subscripts[0])
    if whole.calls("dim") and subscripts[0].number and whole.args[0].kind.ndim >= 2:
        sizes = with_r_shape(cx, whole.args[0])
        return py("{}.shape[{}]", sizes, subscripts[0].number - 1, whole=True, ndim=0)
    is_alphabet = whole.name in ("letters", "LETTERS") and not cx.scope.home_of(whole.name)
    if is_alphabet and subscripts[0].calls(":") and all(end.number for end in subscripts[0].args):
        first, last = (int(end.number or 0) for end in subscripts[0].args)
        alphabet = string.ascii_lowercase if whole.name == "letters" else string.ascii_uppercase
        if 0 < first <= last <= len(alphabet):
            return call("c", alphabet[first - 1 : last], ndim=1)
    if whole.kind.null and whole.ran:
        return py("None")
    if len(subscripts) > 1:
        return _cells(cx, node, whole, subscripts)
    return _entries(cx, node, whole, subscripts[0]) if subscripts else cx.value(whole)


def _full_name(start: str, names: Sequence[str]) -> str:
    """The name that ``$coef`` is short for."""
    longer = [name for name in names if name.startswith(start)]
    return longer[0] if start not in names and len(longer) == 1 else start


def _one_part(cx: Translator, node: Node, whole: Node, which: Node) -> Code:
    """``fit$par``, ``fit[[1]]`` and ``parts[[i]]``."""
    code, names = cx.value(whole), whole.kind.names
    if isinstance(code.tree, ast.List) and which.number == len(code.tree.elts) == 1:
        return Code(code.tree.elts[0])  # as for strsplit(x, " ")[[1]]
    name = which.string
    if which.number and names and len({s.names for s in whole.kind.seen}) == 1:
        name = names[int(which.number) - 1]
    if isinstance(code.tree, ast.Dict) and name in (
        keys := [Code(k).constant for k in code.tree.keys if k]
    ):
        return Code(code.tree.values[keys.index(name)])  # as for uniroot(...)$root
    if isinstance(code.tree, ast.Dict) and not whole.calls("list") and name and not node.kind.null:
        raise Untranslatable(f"the part {name} of {whole.name} has no counterpart here")
    if node.kind.ever_null and (name or which.kind.text):
        part = py("{}.get({})", code, name or scalar(cx, which))
    elif name and code.form.result and is_identifier(field := name.replace(".", "_")):
        part = Code(ast.Attribute(code.tree, field))
    elif name or which.kind.text:
        part = py("{}[{}]", code, name or scalar(cx, which))
    else:
        index = index_of(cx, which, whole)
        if not index.is_single and which.kind:
            raise Untranslatable("a list is given several subscripts in double brackets")
        part = py("list({}.values())[{}]" if whole.kind.named else "{}[{}]", code, index.code)
    # A result holds even one number in an array, if R's has the length of a parameter.
    is_array = code.form.result and name in ("mode", "par", "coefficients") and node.kind.ndim == 0
    ndim = 1 if is_array else None
    if node.kind.row_or_column and not code.form.result:  # it may have been put there as a vector
        ndim = MIXED
    return part.with_form(ndim=ndim).sharing(code)


def _sublist(cx: Translator, node: Node, whole: Node, which: Node) -> Code:
    """``parts[2:3]``, which is a list again."""
    whole = cx.reusable(whole, "parts")
    code, index = cx.value(whole), positions_kept(cx, index_of(cx, which, whole), whole, None)
    key = variable(cx.parameter_name("key", "k"))
    if index.is_single and not whole.kind.named:
        return py("[{}[{}]]", code, index.code)
    if index.picks == "slice" and not whole.kind.named:
        return py("{}[{}]", code, index.code)
    if index.picks in ("name", "names") or not whole.kind.named:
        keys = py("which({})", index.code) if index.picks == "mask" else index.code
    else:
        keys = py("names({})[{}]", code, index.code)
    keys = list_of([keys]) if index.is_single else keys
    if whole.kind.named:
        return py("{{{0}: {1}[{0}] for {0} in {2}}}", key, code, keys)
    return py("[{1}[{0}] for {0} in {2}]", key, code, keys)


def _entries(cx: Translator, node: Node, whole: Node, which: Node) -> Code:
    """``x[i]``. A matrix with one subscript is read by columns."""
    if is_matrix_index(whole, which):
        code = cx.value(whole)
        return py("{}[{}]", code, matrix_index(cx, which), whole=code.whole)
    if which.kind.logical and which.kind.missing:
        return _entries_or_missing(cx, whole, which)
    if (
        node.ran
        and whole.ran
        and node.kind.missing
        and which.kind.high > min(whole.kind.lengths, default=0)
        and not whole.kind.missing
    ):
        return _entries_past_end(cx, node, whole, which)
    code = cx.value(whole)
    if code.ndim == 0 and which.number == 1:
        return code
    index = index_of(cx, which, whole)
    if code.ndim == 2 and whole.kind.row_or_column and index.picks in ("one", "slice"):
        template = "{}[{}, 0]" if whole.kind.column else "{}[0, {}]"
    else:
        template = "np.delete({}, {})" if index.picks == "all but" else "{}[{}]"
        code = vector(cx, as_node(code, whole.kind))
    if whole.kind.factor and index.is_single:
        index = Index("many", list_of([index.code]))  # so that it stays a factor
    ndim = 0 if index.is_single else 1 if which.kind else None
    part = replace(py(template, code, index.code), form=replace(code.form, ndim=ndim))
    return part.sharing(code) if index.picks == "slice" else part


def _entries_or_missing(cx: Translator, whole: Node, mask: Node) -> Code:
    """Where a mask is NA, R gives an entry that is NA."""
    truth = cx.in_variable(flat(cx, mask), "chosen")
    values = py("ifelse({}, {}, np.nan)", truth, flat(cx, whole))
    return py("{}[{} != 0]", values, truth, ndim=1)


def _entries_past_end(cx: Translator, node: Node, whole: Node, which: Node) -> Code:
    """Past the end of a vector, R gives NA."""
    if not which.kind.low >= 1 or not whole.kind.numeric:
        raise Untranslatable("a subscript goes past the end, where R gives NA")
    values = vector(cx, cx.reusable(whole))
    positions = plus(integers(cx, which), -1)
    return py("c({0}, np.nan)[np.minimum({1}, len({0}))]", values, positions)


def is_matrix_index(whole: Node, which: Node) -> bool:
    """Whether a matrix is subscripted by a matrix of rows and columns."""
    return whole.kind.ndim == 2 and which.kind.numeric and which.kind.extents(1) == {2}


def matrix_index(cx: Translator, which: Node) -> Code:
    """The index for ``m[cbind(i, j)]``."""
    if which.calls("cbind") and len(which.args) == 2:
        return tuple_of(plus(integers(cx, arg), -1) for arg in which.args)
    return py("tuple({}.astype(int).T - 1)", with_r_shape(cx, which))


def crossed_indexes(cx: Translator, indexes: Sequence[Index], whole: Node) -> Code:
    """Indexes for all the axes. NumPy would pair two lists off, where R crosses them."""
    arrays = sum(index.is_array for index in indexes)
    if arrays < 2 and (len(indexes) == 2 or not arrays or not any(i.is_single for i in indexes)):
        return tuple_of(index.code for index in indexes)
    if len(indexes) > 2 or any(index.picks == "names" for index in indexes):
        raise Untranslatable("this mix of subscripts has no counterpart here")
    return call("np.ix_", [index.code for index in indexes])


def _cells(cx: Translator, node: Node, whole: Node, subscripts: list[Node]) -> Code:
    """``m[i, j]``, and likewise for more axes."""
    if whole.kind.list or any(which.kind.logical and which.kind.missing for which in subscripts):
        raise Untranslatable("a subscript holds NA, or the matrix is a list")
    # Python may hold a matrix of one row or column as a vector, which takes one subscript.
    along, across = subscripts[:: 1 if whole.kind.column else -1][:2]
    is_flat = whole.kind.row_or_column and whole.is_name() and cx.value(whole).ndim == 1
    if is_flat and (across.number == 1 or across.syntax == "empty") and not node.argument("drop"):
        return _entries(cx, node, whole, along) if along.syntax != "empty" else cx.value(whole)
    code = source = (
        with_r_shape(cx, whole) if whole.kind or len(subscripts) > 2 else matrix(cx, whole)
    )
    indexes = [index_of(cx, which, whole, axis) for axis, which in enumerate(subscripts)]
    if not constant_flag(node.argument("drop"), True):
        indexes = [Index("many", list_of([i.code])) if i.is_single else i for i in indexes]
    ndim = sum(not index.is_single for index in indexes)
    is_view = not any(index.is_array or index.picks == "all but" for index in indexes)
    # Where NumPy would pair the indexes off, they are applied one axis at a time.
    arrays = [axis for axis, index in enumerate(indexes) if index.is_array]
    are_apart = len(indexes) > 2 or any(index.picks == "names" for index in indexes)
    for axis, index in enumerate(indexes):
        if index.picks == "all but":
            code = py("np.delete({}, {}, axis={})", code, index.code, axis)
        elif are_apart and axis in arrays and len(arrays) + len(indexes) - ndim > 1:
            code = py(
                "{}[{}]",
                code,
                tuple_of((index if i == axis else EVERYTHING).code for i in range(len(indexes))),
            )
        else:
            continue
        indexes[axis] = EVERYTHING
    if any(index is not EVERYTHING for index in indexes):
        code = py("{}[{}]", code, crossed_indexes(cx, indexes, whole))
    if ndim > 1 and node.ran and node.kind.ndim < 2:  # R drops an axis that has one entry left
        return py("c({})", code, ndim=1)
    is_known = all(which.kind or which.syntax == "empty" for which in subscripts)
    part = replace(code, form=replace(source.form, ndim=ndim if is_known else None), shares=())
    return part.sharing(source) if is_view else part
