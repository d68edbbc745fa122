"""``sum``, ``mean``, ``max``, ``cumsum`` and the other summaries that are NumPy's."""

from dataclasses import replace

from learnbayes.porting.python_code import Code, Untranslatable, call, py, variable
from learnbayes.porting.r_tree import Node, call_of, constant
from learnbayes.porting.rules.conditions import as_condition
from learnbayes.porting.rules.learnbayes_calls import our_arguments, our_call
from learnbayes.porting.shapes import (
    constant_flag,
    flat,
    floats,
    integer,
    numbers,
    scalar,
    truth_as_integers,
    vector,
)
from learnbayes.porting.translator import Translator, as_node, rule


def _pooled(cx: Translator, values: tuple[Node, ...], multiplies: bool = False) -> Code:
    """All the numbers that are given, as one array."""
    has_dots = any(value.is_name("...") for value in values)
    if has_dots and any(("named dots", scope.id) in cx.known for scope in cx.scope.outwards()):
        raise Untranslatable("the options in ... are R's, and NumPy has others")
    if len(values) != 1 or has_dots:
        return our_call(cx, call_of("c", *values))
    (x,) = values
    if x.kind.list:
        raise Untranslatable("a list has no sum or mean")
    if x.kind.frame or x.kind.ever_null:
        return py("c({})", cx.value(x), ndim=1)
    code = cx.value(x)
    # Where none is missing, a column can stay in pandas, which would skip the gaps.
    is_safe = x.kind.finite and not (x.kind.whole and multiplies)
    return Code(code.series, code.form) if code.series and is_safe else code


@rule("sum", "prod", "max", "min", "mean", "median")
def one_number(cx: Translator, node: Node) -> Code:
    """In ``mean(x, ...)``, an ``na.rm`` from the caller chooses between two of NumPy's."""
    function = _average if node.calls("mean", "median") else _sum_or_extreme
    args = [arg for arg in node.args if not arg.is_name("...")]
    has_options = len(args) < len(node.args) and ("named dots", cx.scope.id) in cx.known
    if not has_options or ("more than na.rm", cx.scope.id) in cx.known:
        return cx.apply(function, node)
    args = [cx.reusable(arg, "values") for arg in args]
    skipping, keeping = (
        cx.apply(function, replace(node, args=[*args, constant(skips).named("na.rm")]))
        for skips in (True, False)
    )
    return py('{} if {}.get("na_rm") else {}', skipping, variable("..kwargs"), keeping, ndim=0)


def _sum_or_extreme(cx: Translator, node: Node, *values: Node, na_rm: Node | None = None) -> Code:
    """``sum(x)`` is ``np.sum(x)``, and ``max(a, b)`` of single numbers is Python's own."""
    is_extreme, skips = node.calls("max", "min"), constant_flag(na_rm)
    are_plain = all(value.kind.single and not value.kind.missing for value in values)
    if is_extreme and len(values) > 1 and are_plain:
        codes = [scalar(cx, value) for value in values]
        return call(node.name, codes, whole=all(code.whole for code in codes), ndim=0)
    is_count = node.name == "sum" and len(values) == 1 and values[0].kind.logical
    if is_count and (skips or not values[0].kind.missing) and not values[0].kind.frame:
        mask = as_condition(cx, values[0])
        return py("np.sum({})", mask.series or mask, whole=True, ndim=0)
    code = _pooled(cx, values, node.name == "prod")
    if node.name == "prod" and values[0].kind.whole and not _holds_floats(cx, values[0]):
        code = floats(code)
    empty: list[tuple[str | None, Code]] = []
    if is_extreme and len(values) == 1 and 0 in values[0].kind.lengths:
        code, empty = floats(code), [("initial", py("-np.inf" if node.name == "max" else "np.inf"))]
    whole = code.whole and not skips
    return call(f"np.{'nan' * skips}{node.name}", [code], empty, whole=whole, ndim=0)


def _holds_floats(cx: Translator, node: Node) -> bool:
    """Whether a vector is made of floats, as is one that starts as NULL and is then filled."""
    if not node.is_name() or node.name in cx.scope.parameters or cx.frames:
        return node.calls("c", ":", "seq")
    bindings = cx.scope.bindings.get(node.name, [])
    is_own = bool(bindings) and node.kind.numeric and not cx.scope.inherits(node.name)
    return is_own and all(
        binding.calls("<-", "=") and (binding.args[0].calls("[") or binding.args[1].kind.null)
        for binding in bindings
    )


def _average(
    cx: Translator,
    node: Node,
    x: Node,
    second: Node | None = None,
    *,
    trim: Node | None = None,
    na_rm: Node | None = None,
) -> Code:
    """``mean(x, na.rm = TRUE)`` is ``np.nanmean(x)``."""
    trim, na_rm = (trim or second, na_rm) if node.name == "mean" else (trim, na_rm or second)
    if x.kind.frame or x.kind.factor or x.kind.text:
        raise Untranslatable(f"R gives NA for the {node.name} of what is not numbers")
    code = _pooled(cx, (x,))
    if trim:
        values = (
            py("na_omit({})", code) if constant_flag(na_rm) else flat(cx, as_node(code, x.kind))
        )
        return py("stats.trim_mean({}, {})", values, cx.value(trim), ndim=0)
    if node.name == "median":
        code = truth_as_integers(code, x)
    return call(f"np.{'nan' * constant_flag(na_rm)}{node.name}", [code], ndim=0)


@rule("range")
def range_(cx: Translator, node: Node, *values: Node, na_rm: Node | None = None) -> Code:
    """``range(x)`` is ``c(np.min(x), np.max(x))``, or else its quantiles 0 and 1."""
    code, skips = _pooled(cx, values), constant_flag(na_rm)
    if len(values) == 1 and (values[0].syntax != "call" or values[0].calls("$")):
        template = "c(np.nanmin({0}), np.nanmax({0}))" if skips else "c(np.min({0}), np.max({0}))"
        return py(template, code)
    if not node.kind.finite:
        return py("c(np.min({0}), np.max({0}))", cx.in_variable(code, "values"))
    return py("np.nanquantile({}, [0, 1])" if skips else "np.quantile({}, [0, 1])", code)


@rule("cumsum", "cumprod", "cummax", "cummin")
def running(cx: Translator, node: Node, x: Node) -> Code:
    """``cumsum(x)`` is ``np.cumsum(x)``."""
    functions = {"cummax": "np.maximum.accumulate", "cummin": "np.minimum.accumulate"}
    code = vector(cx, x)
    if node.name == "cumprod" and x.kind.whole and not x.calls("c", ":", "seq"):
        code = floats(code)
    return call(functions.get(node.name, f"np.{node.name}"), [code], whole=code.whole, ndim=1)


@rule("diff")
def diff(
    cx: Translator, node: Node, x: Node, lag: Node | None = None, differences: Node | None = None
) -> Code:
    """``diff(x)`` is ``np.diff(x)``, down the columns of a matrix."""
    if lag and lag.number != 1:
        if differences:
            raise Untranslatable("diff with both a lag and an order has no counterpart here")
        return py("{0}[{1}:] - {0}[:-{1}]", cx.value(cx.reusable(x)), integer(cx, cx.reusable(lag)))
    code = numbers(cx, x)
    args = [code, *([integer(cx, differences)] if differences else [])]
    return call("np.diff", args, [("axis", 0)] if code.ndim == 2 else [], ndim=code.ndim)


@rule("mad")
def mad(cx: Translator, node: Node, x: Node, *, constant: Node | None = None) -> Code:
    """``mad(x)`` is SciPy's median absolute deviation, times R's constant."""
    scale = cx.value(constant) if constant else 1.4826
    return py("{} * stats.median_abs_deviation({})", scale, flat(cx, x))


@rule("fivenum")
def fivenum(cx: Translator, node: Node, x: Node) -> Code:
    """Tukey's five numbers are those of a box plot whose whiskers reach the extremes."""
    return py("c(boxplot({}, range=0, plot=False).stats)", flat(cx, x))


@rule("ecdf")
def ecdf(cx: Translator, node: Node, x: Node) -> Code:
    """``ecdf(x)`` is SciPy's."""
    values = py("na_omit({})", flat(cx, x)) if x.kind.missing else flat(cx, x)
    return py("stats.ecdf({}).cdf.evaluate", values)


@rule("margin.table", "marginSums")
def margin_table(cx: Translator, node: Node, x: Node, margin: Node | None = None) -> Code:
    """``margin.table(x, 1)`` is ``apply(x, 1, np.sum)``."""
    if margin is None:
        return py("np.sum({})", cx.value(x))
    return py("apply({}, {}, np.sum)", cx.value(x), cx.value(margin))


@rule("addmargins")
def addmargins(cx: Translator, node: Node, A: Node) -> Code:
    """``addmargins`` joins the sums on."""
    table = cx.value(cx.reusable(A, "counts"))
    if A.kind.ndim == 1:
        return py("c({0}, Sum=np.sum({0}))", table)
    if A.kind.ndim != 2:
        raise Untranslatable("addmargins of more than two factors has no counterpart here")
    return py("rbind(cbind({0}, Sum=rowSums({0})), Sum=c(colSums({0}), np.sum({0})))", table)


@rule("rejectionRate")
def rejection_rate(cx: Translator, node: Node, x: Node) -> Code:
    """The share of steps at which a chain stays where it is."""
    return py("colMeans(np.diff(as_matrix({}), axis=0) == 0)", cx.value(x), ndim=1)


@rule("rowsum")
def rowsum(cx: Translator, node: Node, x: Node, group: Node) -> Code:
    """The sums of a vector by group, as a column."""
    if x.kind.ndim > 1:
        raise Untranslatable("only rowsum of a vector has a counterpart")
    return py("as_matrix(tapply({}, {}, np.sum))", cx.value(x), cx.value(group), ndim=2)


@rule("sd", "var")
def spread(cx: Translator, node: Node) -> Code:
    """Where R gave NA, for a gap or a single value, NumPy's gives NaN and ours would refuse."""
    given = our_arguments(node).named
    if not node.kind.missing or "y" in given or not node.kind.single:
        return our_call(cx, node)
    function = (
        f"np.{'nan' * constant_flag(given.get('na_rm'))}{'std' if node.name == 'sd' else 'var'}"
    )
    return call(function, [flat(cx, given["x"])], [("ddof", 1)], ndim=0)
