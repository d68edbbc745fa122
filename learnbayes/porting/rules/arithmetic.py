"""``+``, ``^``, ``%*%`` and the other operators of arithmetic, with R's recycling."""

from learnbayes.porting.python_code import MIXED, Code, Untranslatable, call, entrywise, plus, py
from learnbayes.porting.r_tree import Node
from learnbayes.porting.shapes import (
    flat,
    floats,
    is_float,
    matrix,
    most_axes,
    numbers,
    scalar,
    truth_as_integers,
    vector,
    with_r_shape,
)
from learnbayes.porting.translator import Translator, as_node, rule

_SPELLINGS = {"^": "**", "%%": "%", "%/%": "//"}
# NumPy's functions, which give infinity or NaN where Python's operators raise an error.
_WITHOUT_ERRORS = {
    "/": "np.divide",
    "^": "np.float_power",
    "%/%": "np.floor_divide",
    "%%": "np.mod",
}
_LARGEST_EXACT = 2**53  # larger whole numbers are inexact in R, and soon overflow in NumPy


def paired_operands(cx: Translator, a: Node, b: Node) -> tuple[Code, Code]:
    """Two operands in shapes for which NumPy pairs the entries as R does."""
    if a.kind.single or b.kind.single or not (a.kind and b.kind):
        first, second = (scalar(cx, n) if n.kind.ndim == 2 else cx.value(n) for n in (a, b))
        return first, second
    if a.kind.full_matrix and b.kind.full_matrix:
        is_mixed = a.kind.frame and b.kind.frame  # pandas would pair them by their names
        return cx.value(a), matrix(cx, b) if is_mixed else cx.value(b)
    if a.kind.full_matrix or b.kind.full_matrix:
        return _beside_matrix(cx, a, b) if a.kind.full_matrix else _beside_matrix(cx, b, a)[::-1]
    if a.kind.lengths.isdisjoint(b.kind.lengths) and a.ran and b.ran:
        is_shorter = max(a.kind.lengths) < max(b.kind.lengths)
        if min(*a.kind.lengths, *b.kind.lengths) > 1:
            return _recycled(cx, b, a)[::-1] if is_shorter else _recycled(cx, a, b)
    first, second = cx.value(a), cx.value(b)
    if first.ndim == second.ndim == 2:
        return first, second
    return flat(cx, as_node(first, a.kind)), flat(cx, as_node(second, b.kind))


def _beside_matrix(cx: Translator, wide: Node, other: Node) -> tuple[Code, Code]:
    """R lays a vector down the columns of a matrix, and NumPy along its rows."""
    if wide.kind.ndim == 2 and other.kind.lengths - {1} <= wide.kind.extents(0):
        return cx.value(wide), py("{}[:, None]", vector(cx, other), ndim=2)
    whole = cx.value(cx.reusable(wide))
    return whole, py("array({}, dim({}))", cx.value(other), whole, ndim=wide.kind.ndim)


def _recycled(cx: Translator, longer: Node, shorter: Node) -> tuple[Code, Code]:
    whole = flat(cx, cx.reusable(longer))
    return whole, py("rep({}, length_out=len({}))", cx.value(shorter), whole, ndim=1)


@rule("+", "-", "*", "/", "^", "%%", "%/%")
def operator(cx: Translator, node: Node) -> Code:
    """``a^b`` is ``a**b``, and so on, with care for truth values, integers and infinities."""
    if any(arg.kind.factor or arg.kind.null for arg in node.args):
        raise Untranslatable("arithmetic on a factor or on NULL gives no numbers in R")
    if len(node.args) == 1:
        code = numbers(cx, node.args[0])
        return py("-{}", code, whole=code.whole, ndim=code.ndim) if node.name == "-" else code
    a, b = node.args
    left, right = paired_operands(cx, a, b)
    if a.kind.logical and b.kind.logical:
        left = truth_as_integers(left, a)
    if _may_go_wrong_in_integers(node, left) and not is_float(right.tree):
        left = floats(left)
    ndim = most_axes(left, right)
    may_be_plain = ndim in (0, MIXED) and any(
        one.length == 1 and (one.missing or one.infinite) for one in node.kind.seen
    )
    if may_be_plain and node.name in _WITHOUT_ERRORS:
        return call(
            _WITHOUT_ERRORS[node.name],
            [left if node.calls("/", "^") else floats(left), right],
            ndim=ndim,
        )
    stays_whole = node.name != "/" and (node.name != "^" or b.kind.low >= 0)
    whole = left.whole and right.whole and stays_whole
    if (
        whole
        and node.calls("+", "-")
        and type(right.constant) is int
        and left.constant is None
        and not a.calls("+", "-")
        and right.constant
    ):
        return plus(left, right.constant if node.name == "+" else -right.constant).with_form(
            ndim=ndim
        )
    spelling = _SPELLINGS.get(node.name, node.name)
    # A column of integers, left in pandas, could overflow in a power or a large product.
    is_safe = not node.calls("^") and not node.kind.high >= _LARGEST_EXACT
    return (entrywise if is_safe else py)(
        f"{{}} {spelling} {{}}", left, right, whole=whole, ndim=ndim
    )


def _may_go_wrong_in_integers(node: Node, left: Code) -> bool:
    """Whether a product or a power of ints could overflow, or have a negative exponent."""
    a, b = node.args
    if not (node.calls("*", "^") and a.kind.whole and b.kind.whole) or a.kind.frame:
        return False
    is_huge = max(node.kind.high, -node.kind.low) >= _LARGEST_EXACT
    is_reciprocal = node.calls("^") and b.kind.low < 0 and (left.whole or left.ndim != 0)
    are_typed = a.number is not None and b.number is not None
    gives_floats = a.calls("c", "seq", ":", "rep") or left.series is not None
    return (is_huge or (is_reciprocal and not are_typed)) and not gives_floats


@rule("%*%")
def matrix_product(cx: Translator, node: Node, x: Node, y: Node) -> Code:
    """``A %*% b`` is ``A @ b``, which is a vector where R's is a matrix of one column."""
    is_outer = node.kind.full_matrix and not (x.kind.full_matrix or y.kind.full_matrix)
    if is_outer:
        return py("outer({}, {})", flat(cx, _untransposed(x)), flat(cx, _untransposed(y)), ndim=2)
    if x.kind.single or y.kind.single:
        first, second = scalar(cx, _untransposed(x)), scalar(cx, _untransposed(y))
        return py("{} * {}", first, second, ndim=most_axes(first, second))
    left, right = (
        _product_operand(cx, x, is_vector=x.kind.row),
        _product_operand(cx, y, is_vector=y.kind.column),
    )
    if x.kind.logical and y.kind.logical:
        left = truth_as_integers(left, x)
    ndim = left.ndim + right.ndim - 2 if left.ndim and right.ndim else None
    return py("{} @ {}", left, right, ndim=ndim)


def _untransposed(node: Node) -> Node:
    """x for ``t(x)``, if x is a vector."""
    is_turned = node.calls("t") and len(node.args) == 1 and node.args[0].kind
    return node.args[0] if is_turned and not node.args[0].kind.full_matrix else node


def _product_operand(cx: Translator, node: Node, is_vector: bool) -> Code:
    if node.kind.frame:
        return matrix(cx, node)
    if not is_vector:
        code = with_r_shape(cx, node)
        return code.with_form(ndim=None) if code.ndim == MIXED else code
    if _untransposed(node) is not node:
        return flat(cx, _untransposed(node))
    code = cx.value(node)
    return code if code.ndim in (1, 2) else py("c({})", code, ndim=1)


@rule("%o%")
def outer_product(cx: Translator, node: Node, X: Node, Y: Node) -> Code:
    """``x %o% y`` is ``outer(x, y)``."""
    return py("outer({}, {})", cx.value(X), cx.value(Y))
