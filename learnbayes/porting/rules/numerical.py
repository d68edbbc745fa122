"""Roots, integrals, interpolation and distances, mostly as SciPy's."""

from dataclasses import replace

from learnbayes.porting.python_code import Code, Untranslatable, call, dict_of, py, starred
from learnbayes.porting.r_tree import Node
from learnbayes.porting.rules.higher_order import function_value
from learnbayes.porting.rules.learnbayes_calls import our_call, own_keyword
from learnbayes.porting.shapes import flat
from learnbayes.porting.translator import Translator, rule


@rule("uniroot")
def uniroot(
    cx: Translator,
    node: Node,
    f: Node,
    interval: Node | None = None,
    *rest: Node,
    lower: Node | None = None,
    upper: Node | None = None,
    tol: Node | None = None,
) -> Code:
    """``uniroot(f, c(a, b))$root`` is ``brentq(f, a, b)``, the same method."""
    function = function_value(cx, f)
    rest = tuple(arg for arg in rest if arg.keyword != "maxiter")
    if any(not arg.keyword or arg.keyword in ("extendInt", "f.lower", "f.upper") for arg in rest):
        raise Untranslatable("uniroot with these arguments has no counterpart here")
    if rest:
        function = call(
            "partial", [function], [(own_keyword(a.keyword), cx.value(a)) for a in rest]
        )
    if lower and upper:
        ends = [cx.value(lower), cx.value(upper)]
    elif interval and interval.calls("c") and len(interval.args) == 2:
        ends = [cx.value(end) for end in interval.args]
    elif interval:
        ends = [starred(flat(cx, interval))]
    else:
        raise Untranslatable("uniroot has no interval")
    tolerance = [("xtol", cx.value(tol) if tol else py("2**-13"))]  # R's, for R's digits
    if cx.is_subscripted(node):
        return dict_of([("root", call("brentq", [function, *ends], tolerance))])
    if rest:
        function = cx.in_variable(function, "equation")
    elif not f.is_name():  # ruff objects to a lambda that is assigned to a name
        function = cx.in_variable(py("partial({})", function), "equation")
    root = cx.in_variable(call("brentq", [function, *ends], tolerance), "root")
    return dict_of([("root", root), ("f.root", call(function, [root]))])


@rule("integrate")
def integrate(cx: Translator, node: Node) -> Code:
    """``integrate`` stays, and always stops at an error."""
    return our_call(cx, replace(node, args=[a for a in node.args if a.keyword != "stop.on.error"]))


@rule("approx")
def approx(cx: Translator, node: Node, x: Node, y: Node, xout: Node) -> Code:
    """``approx`` is ``np.interp``, for points in order."""
    if x.kind.descends or node.kind.missing:
        raise Untranslatable("only interpolation between rising points has a counterpart")
    at = cx.value(cx.reusable(xout))
    values = py("np.interp({}, {}, {}, left=np.nan, right=np.nan)", at, flat(cx, x), flat(cx, y))
    return dict_of([("x", at), ("y", values)])


@rule("approxfun")
def approxfun(cx: Translator, node: Node, x: Node, y: Node | None = None) -> Code:
    """``approxfun`` is SciPy's ``interp1d``, which like R gives NaN outside the points."""
    if y is None:
        points = cx.value(cx.reusable(x, "points"))
        return py('interp1d({0}["x"], {0}["y"], bounds_error=False)', points)
    return py("interp1d({}, {}, bounds_error=False)", flat(cx, x), flat(cx, y))


@rule("mahalanobis")
def mahalanobis(cx: Translator, node: Node, x: Node, center: Node, cov: Node) -> Code:
    """The squared distance of each row from the centre."""
    values = py("as_matrix({})" if x.kind.frame else "{}", cx.value(x))
    gaps = cx.in_variable(py("{} - {}", values, flat(cx, center)), "gaps")
    return py("np.sum({0} @ solve({1}) * {0}, axis=-1)", gaps, cx.value(cov))


@rule("ppoints")
def ppoints(cx: Translator, node: Node, n: Node) -> Code:
    """The probabilities of a quantile plot."""
    if not n.kind.single or not (n.kind.low > 10 or n.kind.high <= 10):
        raise Untranslatable("ppoints is given a vector, or counts on both sides of 10")
    template = "(seq({0}) - 0.5) / {0}" if n.kind.low > 10 else "(seq({0}) - 3 / 8) / ({0} + 1 / 4)"
    return py(template, cx.value(cx.reusable(n)), ndim=1)
