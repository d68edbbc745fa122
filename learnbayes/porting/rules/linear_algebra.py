"""The functions of matrices that we lack, as NumPy's."""

from learnbayes.porting.python_code import Code, Untranslatable, call, dict_of, py
from learnbayes.porting.r_tree import Node
from learnbayes.porting.shapes import (
    constant_flag,
    flat,
    flat_if_row_or_column,
    integer,
    matrix,
    scalar,
    vector,
    with_r_shape,
)
from learnbayes.porting.translator import Translator, rule

_TEMPLATES = {
    "tcrossprod": "crossprod(t({}))",
    "chol2inv": "solve(crossprod({}))",
    "row": "np.indices({}.shape)[0] + 1",
    "col": "np.indices({}.shape)[1] + 1",
    "ginv": "np.linalg.pinv({})",
    "data.matrix": "{}",
}


@rule(*_TEMPLATES)
def of_matrix(cx: Translator, node: Node, x: Node, y: Node | None = None) -> Code:
    """A function of one matrix, or ``tcrossprod`` of two."""
    if y and node.name != "tcrossprod":
        raise Untranslatable(f"{node.name} with a second argument has no counterpart here")
    if y:
        return py("{} @ t({})", matrix(cx, x), matrix(cx, y))
    return py(_TEMPLATES[node.name], matrix(cx, x))


@rule("upper.tri", "lower.tri")
def triangle(cx: Translator, node: Node, x: Node, diag: Node | None = None) -> Code:
    """A mask of one triangle."""
    is_upper = node.name == "upper.tri"
    offset = 0 if constant_flag(diag) else 1 if is_upper else -1
    ones = py("np.ones({}.shape, bool)", matrix(cx, x))
    return call("np.triu" if is_upper else "np.tril", [ones, offset])


@rule("kronecker", "%x%")
def kronecker(cx: Translator, node: Node, X: Node, Y: Node) -> Code:
    """``kronecker`` is ``np.kron``."""
    return py("np.kron({}, {})", matrix(cx, X), matrix(cx, Y))


@rule("sweep")
def sweep(
    cx: Translator, node: Node, x: Node, MARGIN: Node, STATS: Node, FUN: Node | None = None
) -> Code:
    """``sweep(m, 1, x, "/")`` is ``m / x[:, None]``."""
    operator = FUN.word if FUN else "-"
    if operator not in ("+", "-", "*", "/", "^") or MARGIN.number not in (1, 2) or x.kind.ndim > 2:
        raise Untranslatable("only a sweep of rows or columns by an operator has a counterpart")
    values = py("{}[:, None]" if MARGIN.number == 1 else "{}", vector(cx, STATS))
    return py(f"{{}} {operator.replace('^', '**')} {{}}", with_r_shape(cx, x), values)


@rule("eigen")
def eigen(
    cx: Translator,
    node: Node,
    x: Node,
    symmetric: Node | None = None,
    only_values: Node | None = None,
) -> Code:
    """R puts the largest eigenvalue first. The signs of the vectors are LAPACK's in both."""
    if "symmetric" in node.events:
        found = cx.in_variable(py("linalg.eigh({})", matrix(cx, x)), "spectrum")
        values, vectors = py("{}[0][::-1]", found), py("{}[1][:, ::-1]", found)
    else:
        found = cx.in_variable(py("np.linalg.eig({})", matrix(cx, x)), "spectrum")
        order = cx.in_variable(py("order(np.abs({}[0]), decreasing=True)", found), "largest_first")
        values, vectors = py("{}[0][{}]", found, order), py("{}[1][:, {}]", found, order)
    return dict_of(
        [("values", values), ("vectors", None if constant_flag(only_values) else vectors)]
    )


@rule("svd")
def svd(cx: Translator, node: Node, x: Node) -> Code:
    """NumPy's third factor is the transpose of R's."""
    found = cx.in_variable(py("np.linalg.svd({}, full_matrices=False)", matrix(cx, x)), "factors")
    return py('{{"d": {0}.S, "u": {0}.U, "v": {0}.Vh.T}}', found)


@rule("determinant")
def determinant(cx: Translator, node: Node, x: Node, logarithm: Node | None = None) -> Code:
    """``determinant(x)$modulus`` is from ``np.linalg.slogdet``."""
    if not constant_flag(logarithm, True):
        raise Untranslatable("write det(x) for a determinant that is not a logarithm")
    square = matrix(cx, cx.reusable(x))
    return py('{{"modulus": np.linalg.slogdet({0})[1], "sign": np.linalg.slogdet({0})[0]}}', square)


@rule("backsolve", "forwardsolve")
def triangular_solve(
    cx: Translator, node: Node, r: Node, x: Node, *, transpose: Node | None = None
) -> Code:
    """These are SciPy's ``solve_triangular``."""
    options = [("lower", True)] * (node.name == "forwardsolve") + [("trans", 1)] * constant_flag(
        transpose
    )
    code = cx.value(x)
    return call("linalg.solve_triangular", [matrix(cx, r), code], options, ndim=code.ndim)


@rule("qr.solve")
def qr_solve(cx: Translator, node: Node, a: Node, b: Node | None = None) -> Code:
    """``qr.solve(A, b)`` is the solution by least squares, and ``qr.solve(A)`` the inverse."""
    if b is None:
        return py("solve({})", matrix(cx, a), ndim=2)
    if node.kind.named or node.kind.has_names_on(0) or not a.kind.extents(0):
        raise Untranslatable("only qr.solve of a matrix without names has a counterpart")
    if min(a.kind.extents(0)) < max(a.kind.extents(1)):
        raise Untranslatable("with more unknowns than equations, NumPy picks another solution")
    equations, sides = matrix(cx, a), cx.value(b)
    return py("np.linalg.lstsq({}, {})[0]", equations, sides, ndim=sides.ndim)


_NORMS = {"O": "1", "1": "1", "I": "np.inf", "F": '"fro"', "E": '"fro"', "2": "2"}


@rule("norm")
def norm(cx: Translator, node: Node, x: Node, type: Node | None = None) -> Code:
    """``norm(x, "F")`` is ``np.linalg.norm(x, "fro")``. R's default is the 1-norm."""
    letter = (type.string or "").upper() if type else "O"
    if letter not in _NORMS:
        raise Untranslatable("this type of norm has no counterpart here")
    return py(f"np.linalg.norm({{}}, {_NORMS[letter]})", matrix(cx, x), ndim=0)


@rule("cov2cor")
def cov2cor(cx: Translator, node: Node, V: Node) -> Code:
    """Divide by the standard deviations on both sides."""
    return py(
        "{0} / np.sqrt(outer(diag({0}), diag({0})))", matrix(cx, cx.reusable(V, "covariance"))
    )


@rule("drop")
def drop(cx: Translator, node: Node, x: Node) -> Code:
    """``drop`` makes a vector of a matrix of one row or column."""
    if x.kind.ndim > 2:
        return py("np.squeeze({})", cx.value(x))
    return scalar(cx, x) if x.kind.single else flat_if_row_or_column(cx, x)


@rule("aperm")
def aperm(cx: Translator, node: Node, a: Node, perm: Node | None = None) -> Code:
    """``aperm`` is ``np.transpose``."""
    axes = [py("as_integer({}) - 1", cx.value(perm))] if perm else []
    return py("{}.copy()", call("np.transpose", [cx.value(a), *axes]))


@rule("combn")
def combn(cx: Translator, node: Node, x: Node, m: Node) -> Code:
    """``combn`` has the combinations in its columns."""
    values = py("seq({})", cx.value(x)) if x.kind.single else flat(cx, x)
    return py("cbind(*combinations({}, {}))", values, integer(cx, m))


@rule("toeplitz")
def toeplitz(cx: Translator, node: Node, x: Node) -> Code:
    """``toeplitz`` is SciPy's."""
    return py("linalg.toeplitz({})", flat(cx, x))
