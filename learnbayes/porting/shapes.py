"""Translate a node into the shape or type that its place needs.

R has no single numbers, only vectors of length 1, and mixes one-column matrices with vectors
freely. Python does neither. Each function here adds a conversion only where one is needed.
"""

import ast
from dataclasses import replace

from learnbayes.porting.python_code import MIXED, Code, Untranslatable, plus, py
from learnbayes.porting.r_tree import Node
from learnbayes.porting.translator import Translator


def scalar(cx: Translator, node: Node) -> Code:
    """A single value, and not an array that holds one."""
    code = cx.value(node)
    if not code.ndim or not node.kind.single:
        return code
    if (
        code.whole
        and isinstance(sum := code.tree, ast.BinOp)
        and Code(sum.right).constant == 1
        and isinstance(sum.op, ast.Add)
        and code.ndim == 1
    ):
        return plus(py("{}[0]", sum.left, whole=True, ndim=0), 1)  # as for which(x) + 1
    template = "c({})[0]" if code.ndim == MIXED else "{}[0]" if code.ndim == 1 else "{}.item()"
    return py(template, code, whole=code.whole and code.ndim != MIXED, ndim=0)


def flat(cx: Translator, node: Node) -> Code:
    """A vector or a single value. A matrix is read by columns."""
    code = cx.value(node)
    is_flat = (node.kind.ndim < 2 and code.ndim != 2) or code.ndim in (0, 1)
    return code if is_flat else py("c({})", code, ndim=1)


def flat_if_row_or_column(cx: Translator, node: Node) -> Code:
    """The value, with a matrix of one row or column as a vector."""
    return flat(cx, node) if node.kind.row_or_column else cx.value(node)


def vector(cx: Translator, node: Node) -> Code:
    """A vector, even of one value."""
    code = flat(cx, node)
    may_be_single = code.ndim in (0, MIXED) or node.kind.ever_null
    return py("c({})", code, ndim=1) if may_be_single else code


def with_r_shape(cx: Translator, node: Node) -> Code:
    """The value with the axes that it has in R."""
    code = cx.value(node)
    is_matrix = all(len(one.dim) == 2 for one in node.kind.seen if one.length)
    if code.ndim == 2 or not node.kind.row_or_column or not is_matrix:
        return code
    template = "as_matrix({})" if node.kind.column else "np.atleast_2d({})"
    if not node.kind.ever_null:
        return py(template, code, ndim=2)
    code = cx.in_variable(code, "value")
    return py("None if {} is None else {}", code, py(template, code), ndim=2)


def matrix(cx: Translator, node: Node) -> Code:
    """An array of two axes, where R takes a data frame or a vector as a matrix."""
    code = with_r_shape(cx, node)
    return code if code.ndim == 2 and not node.kind.frame else py("as_matrix({})", code, ndim=2)


def integer(cx: Translator, node: Node) -> Code:
    """One int, to count or to index with."""
    code = scalar(cx, node)
    is_sum = node.calls("+", "-") and len(node.args) == 2 and node.kind.whole
    if not code.whole and is_sum and isinstance(sum := code.tree, ast.BinOp):
        added = Code(sum.right).constant
        if type(added) is int:  # int(k) + 1 may fold with what is added next
            return plus(
                py("int({})", sum.left, whole=True, ndim=0),
                added if isinstance(sum.op, ast.Add) else -added,
            )
    return code if code.whole else py("int({})", code, whole=True, ndim=0)


def integers(cx: Translator, node: Node) -> Code:
    """One int or an array of them."""
    if node.kind.single and not node.kind.factor:
        return integer(cx, node)
    code = flat(cx, node)
    if code.whole and not node.kind.factor:
        return code
    return py("as_integer({})", code.series or code, whole=True, ndim=code.ndim)


def floats(code: Code) -> Code:
    """The same numbers as floats, which neither overflow nor cut a fraction off."""
    if type(code.constant) is int:
        return Code(ast.Constant(float(code.constant)), replace(code.form, whole=False))
    if is_float(code.tree):
        return code
    templates: dict[int | None, str] = {0: "float({})", 1: "c({})", 2: "{}.astype(float)"}
    return py(templates.get(code.ndim, "1.0 * {}"), code, ndim=code.ndim)


def is_float(tree: ast.expr) -> bool:
    """Whether this code gives floats, whatever its variables hold."""
    match tree:
        case ast.Constant(float()) | ast.BinOp(op=ast.Div()):
            return True
        case ast.BinOp(left, _, right):
            return is_float(left) or is_float(right)
        case ast.Call(ast.Name(name)):
            return name in ("c", "float", "gamma", "factorial", "choose")
    return False


def truth_as_integers(code: Code, node: Node) -> Code:
    """Truth values as 0 and 1, since in NumPy the sum of two truth values is their "or"."""
    if not node.kind.logical or node.kind.missing or code.form.truth_as_number:
        return code
    template = "int({})" if code.ndim == 0 else "1 * {}"
    return py(template, code, whole=True, ndim=code.ndim)


def numbers(cx: Translator, node: Node) -> Code:
    """The value, with truth values as numbers."""
    return truth_as_integers(cx.value(node), node)


def series_or_value(cx: Translator, node: Node) -> Code:
    """The value, with a column left as a Series. Many of our functions read one as it is."""
    code = cx.value(node)
    return replace(code, tree=code.series) if code.series else code


def parts_of(cx: Translator, node: Node) -> Code:
    """The parts of a list, or the columns of a data frame, for Python to iterate over."""
    if node.kind.frame:
        return py("lapply({}, c).values()", cx.value(node))
    return py("{}.values()" if node.kind.named else "{}", cx.value(node))


def length_of(cx: Translator, node: Node) -> Code:
    """R's ``length``."""
    code, kind = series_or_value(cx, node), node.kind
    has_len = (kind.list or (code.ndim == 1 and kind.ndim < 2)) and not kind.ever_null
    return py("len({})" if has_len else "length({})", code, whole=True, ndim=0)


def constant_flag(node: Node | None, default: bool = False) -> bool:
    """An option that must be typed as TRUE or FALSE, since it decides what is written."""
    if node is None:
        return default
    if node.is_name("T") or node.is_name("F"):
        return node.name == "T"
    if node.syntax != "constant" or not isinstance(node.value, bool | float):
        raise Untranslatable(f"{node.keyword or 'an option'} is not plainly TRUE or FALSE")
    return bool(node.value)


def most_axes(*codes: Code) -> int | None:
    """The number of axes of a result that is computed entry by entry."""
    axes = [code.ndim for code in codes]
    if most := max((ndim for ndim in axes if ndim is not None), default=0):
        return most
    if MIXED in axes:
        return MIXED
    return None if None in axes else 0
