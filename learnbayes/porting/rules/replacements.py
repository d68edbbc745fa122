"""``names(x) <- value`` and its kin, which give x a new value."""

from learnbayes.porting.python_code import Code, Untranslatable, py
from learnbayes.porting.r_tree import Node
from learnbayes.porting.shapes import flat, integer, parts_of, scalar, vector, with_r_shape
from learnbayes.porting.translator import Translator


def replacement(cx: Translator, target: Node, value: Node) -> Code | None:
    """The new value of x in ``f(x) <- value``, or None if x has been changed in place."""
    x, function = target.args[0], target.name
    if len(target.args) > 1:
        raise Untranslatable(f"an assignment to {function}(...) has no counterpart here")
    if function == "names":
        return with_names(cx, x, value)
    if function in ("rownames", "row.names", "colnames", "dimnames"):
        if value.kind.null:
            return _without_names(cx, x, function)
        if value.kind.ever_null:
            raise Untranslatable("the names are NULL only at times")
        template = function.replace(".", "") + "({}, value={})"
        return py(template, with_r_shape(cx, x), cx.value(value))
    if function == "dim":
        return py("c({})" if value.kind.null else "array({}, {})", cx.value(x), cx.value(value))
    if function == "levels" and x.kind.factor and not value.kind.list:
        return py("factor({0}, levels({0}), {1})", cx.value(x), cx.value(value))
    if function == "length" and x.kind.numeric and not x.kind.named:
        return py(
            "c({0}, rep(np.nan, {1}))[:{1}]", cx.value(x), integer(cx, cx.reusable(value)), ndim=1
        )
    if function == "diag":
        new = scalar(cx, value) if value.kind.single else flat(cx, value)
        cx.emit("np.fill_diagonal({}, {})", cx.value(x), new)
        return None
    raise Untranslatable(f"an assignment to {function}(...) has no counterpart here")


def _without_names(cx: Translator, x: Node, function: str) -> Code:
    """``rownames(x) <- NULL``. Our ``rownames(x, value=None)`` would give the names instead."""
    if x.kind.frame:
        if function not in ("rownames", "row.names"):
            raise Untranslatable("a data frame cannot be without the names of its columns")
        return py("{}.reset_index(drop=True)", cx.value(x))
    if function == "dimnames":
        return py("np.array({})", with_r_shape(cx, x))
    if function == "colnames":
        return py("dimnames({0}, value=[rownames({0}), None])", with_r_shape(cx, x))
    return py("dimnames({0}, value=[None, colnames({0})])", with_r_shape(cx, x))


def with_names(cx: Translator, x: Node, names: Node) -> Code:
    """``setNames(x, names)``. A list with names is a dict."""
    if not x.kind.list:
        return py("setNames({}, {})", cx.value(x), cx.value(names), ndim=max(x.kind.ndim, 1))
    parts = parts_of(cx, x)
    if names.kind.null:
        return py("list({})", parts)
    keys = vector(cx, names) if names.kind.text else py("as_character({})", vector(cx, names))
    return py("dict(zip({}, {}, strict=True))", keys, parts)
