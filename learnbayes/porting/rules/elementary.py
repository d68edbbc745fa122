"""``exp``, ``log`` and the other functions that work entry by entry."""

from functools import reduce

from learnbayes.porting.python_code import Code, Untranslatable, call, entrywise, py
from learnbayes.porting.r_tree import Node
from learnbayes.porting.rules.arithmetic import paired_operands
from learnbayes.porting.shapes import constant_flag, most_axes, numbers
from learnbayes.porting.translator import Translator, as_node, rule

_SAME_NAME = {
    "exp", "sqrt", "log10", "log2", "log1p", "expm1", "floor", "trunc", "sign", "abs", "sin",
    "cos", "tan", "sinh", "cosh", "tanh",
}  # fmt: skip
_IN_NUMPY = {name: name for name in _SAME_NAME} | {"ceiling": "ceil", "is.nan": "isnan"}
_IN_NUMPY |= {f"a{name}": f"arc{name}" for name in ("sin", "cos", "tan", "sinh", "cosh", "tanh")}
_IN_NUMPY |= {
    "is.finite": "isfinite",
    "is.infinite": "isinf",
    "Re": "real",
    "Im": "imag",
    "Mod": "abs",
}
_BESSEL = {"besselI": "iv", "besselJ": "jv", "besselK": "kv", "besselY": "yv"}


@rule(*_IN_NUMPY)
def elementary(cx: Translator, node: Node, x: Node) -> Code:
    """``exp(x)`` is ``np.exp(x)``, which like R's gives NaN or infinity outside its range."""
    code = numbers(cx, x)
    if (
        node.calls("floor", "ceiling")
        and code.ndim == 0
        and abs(node.kind.high) + abs(node.kind.low) < 2**31
        and node.kind.finite
    ):
        return call(f"math.{_IN_NUMPY[node.name]}", [code], whole=True, ndim=0)  # which can index
    if node.name == "abs" and code.ndim == 0:
        return py("abs({})", code, whole=code.whole, ndim=0)
    return entrywise(f"np.{_IN_NUMPY[node.name]}({{}})", code, ndim=code.ndim)


@rule("log")
def log(cx: Translator, node: Node, x: Node, base: Node | None = None) -> Code:
    """``log(x, 10)`` is ``np.log10(x)``."""
    code = numbers(cx, x)
    if base is None:
        return entrywise("np.log({})", code, ndim=code.ndim)
    if base.number in (2, 10):
        return call("np.log2" if base.number == 2 else "np.log10", [code], ndim=code.ndim)
    return py("np.log({}) / np.log({})", code, cx.value(base))


@rule("atan2")
def atan2(cx: Translator, node: Node, y: Node, x: Node) -> Code:
    """``atan2`` is ``np.arctan2``."""
    return call("np.arctan2", paired_operands(cx, y, x))


@rule("pmax", "pmin")
def parallel_extreme(cx: Translator, node: Node, *values: Node, na_rm: Node | None = None) -> Code:
    """``pmax(x, 0)`` is ``np.maximum(x, 0)``."""
    function = f"np.f{node.name[1:]}" if constant_flag(na_rm) else f"np.{node.name[1:]}imum"

    def of_two(a: Node, b: Node) -> Node:
        codes = paired_operands(cx, a, b)
        widest = max(a.kind, b.kind, key=lambda kind: kind.ndim)
        return as_node(call(function, codes, ndim=most_axes(*codes)), widest)

    if not values:
        raise Untranslatable(f"{node.name} has no arguments")
    return cx.value(reduce(of_two, values))


@rule(*_BESSEL)
def bessel(cx: Translator, node: Node, x: Node, nu: Node, expon_scaled: Node | None = None) -> Code:
    """SciPy's Bessel functions take the order first."""
    function = f"special.{_BESSEL[node.name]}{'e' * constant_flag(expon_scaled)}"
    return call(function, paired_operands(cx, x, nu)[::-1])


@rule("df", "pf", "qf")
def f_distribution(
    cx: Translator,
    node: Node,
    x: Node,
    df1: Node,
    df2: Node,
    *,
    lower_tail: Node | None = None,
    log: Node | None = None,
) -> Code:
    """The F distribution is SciPy's."""
    lower = constant_flag(lower_tail, True)
    methods = {"df": "logpdf" if constant_flag(log) else "pdf", "pf": "cdf" if lower else "sf"}
    method = methods.get(node.name, "ppf" if lower else "isf")
    if log and node.name != "df":
        raise Untranslatable(f"{node.name} on the log scale has no counterpart here")
    return call(f"stats.f.{method}", map(cx.value, (x, df1, df2)))


@rule("rf")
def rf(cx: Translator, node: Node, n: Node, df1: Node, df2: Node) -> Code:
    """An F draw is a ratio of chi-squared draws, which R makes in turn."""
    first, second = (cx.value(cx.reusable(df, "df")) for df in (df1, df2))
    if not (df1.kind.single and df2.kind.single and n.kind.single):
        raise Untranslatable("rf with vectors of parameters has no counterpart here")
    one = py("(rchisq(1, {0}) / {0}) / (rchisq(1, {1}) / {1})", first, second)
    return one if n.number == 1 else py("replicate({}, lambda: {})", cx.value(n), one, ndim=1)


@rule("dmultinom")
def dmultinom(
    cx: Translator,
    node: Node,
    x: Node,
    size: Node | None = None,
    prob: Node | None = None,
    log: Node | None = None,
) -> Code:
    """``dmultinom`` is SciPy's, with the probabilities scaled to add up to 1."""
    if prob is None:
        raise Untranslatable("dmultinom has no probabilities")
    counts, chances = cx.value(cx.reusable(x, "counts")), cx.value(cx.reusable(prob, "prob"))
    method = "logpmf" if constant_flag(log) else "pmf"
    return py(
        f"stats.multinomial.{method}(c({{0}}), np.sum({{0}}), {{1}} / np.sum({{1}}))",
        counts,
        chances,
    )
