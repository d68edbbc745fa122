"""Tables of counts, summaries by group and ``merge``."""

from string import ascii_uppercase

from learnbayes.porting.kinds import kind_of
from learnbayes.porting.python_code import (
    Code,
    Untranslatable,
    call,
    lambda_of,
    list_of,
    py,
    variable,
)
from learnbayes.porting.r_tree import Node, call_of
from learnbayes.porting.rules.formulas import formula_parts, terms_of
from learnbayes.porting.rules.higher_order import function_value, r_function_value
from learnbayes.porting.rules.learnbayes_calls import our_call
from learnbayes.porting.shapes import flat, scalar, with_r_shape
from learnbayes.porting.translator import (
    Translator,
    rule,
)


@rule("table")
def table(cx: Translator, node: Node) -> Code:
    """``table`` stays, without the titles that R takes from its arguments."""
    options = [arg for arg in node.args if arg.keyword == "useNA"]
    factors = [
        arg.named("") for arg in node.args if arg.keyword not in ("useNA", "dnn", "deparse.level")
    ]
    if node.argument("exclude"):
        raise Untranslatable("table with the argument exclude has no counterpart here")
    return our_call(cx, call_of("table", *factors, *options, like=node))


@rule("xtabs")
def xtabs(cx: Translator, node: Node, formula: Node, data: Node | None = None) -> Code:
    """``xtabs(~ a + b)`` is a table, and ``xtabs(n ~ a + b)`` has the sums of n."""
    counts, groups = formula_parts(formula)
    with cx.temporarily(frames=[*cx.frames, *([cx.reusable(data)] if data else [])]):
        factors = [cx.value(term) for term in terms_of(groups)]
        if counts is None:
            return call("table", factors)
        return py("np.nan_to_num(tapply({}, {}, np.sum))", cx.value(counts), list_of(factors))


@rule("as.table")
def as_table(cx: Translator, node: Node, x: Node) -> Code:
    """A matrix with names serves as a table."""
    if x.kind.named:
        return cx.value(x)
    if x.kind.ndim != 2 or len(x.kind.seen) != 1 or max(x.kind.seen[0].dim) > 26:
        raise Untranslatable("as.table of these values without names has no counterpart here")
    labels = list_of(call("c", ascii_uppercase[:count]) for count in x.kind.seen[0].dim)
    return py("dimnames({}, value={})", with_r_shape(cx, x), labels)


@rule("merge")
def merge(cx: Translator, node: Node, x: Node, y: Node, by: Node | None = None) -> Code:
    """``merge`` is pandas', sorted by the key."""
    on = (
        [("on", py("list(c({}))", cx.value(by)) if not by.kind.single else scalar(cx, by))]
        if by
        else []
    )
    options = [*on, ("sort", py("True")), ("suffixes", py('(".x", ".y")'))]
    merged = call(py("{}.merge", cx.value(x)), [cx.value(y)], options)
    return py("{}[{}]", merged, list_of(node.kind.names)) if node.ran else merged


@rule("aggregate")
def aggregate(
    cx: Translator,
    node: Node,
    x: Node,
    by: Node | None = None,
    FUN: Node | None = None,
    *rest: Node,
    data: Node | None = None,
) -> Code:
    """``aggregate(y ~ g, d, mean)`` groups in pandas, with the first factor running fastest."""
    if data and by:
        by, FUN = None, by
    source = data or by
    if source is None or FUN is None or not node.ran:
        raise Untranslatable("this use of aggregate has no counterpart here")
    if x.calls("~"):
        response, right = formula_parts(x)
        terms = [*terms_of(right), *([response] if response else [])]
        if not all(term.is_name() and term.name in source.kind.names for term in terms):
            raise Untranslatable("only a formula of plain columns can be aggregated here")
        groups = [term.name for term in terms[:-1]]
        frame = py("{}[{}].dropna()", cx.value(source), list_of(term.name for term in terms))
    elif source.calls("list"):
        groups = list(node.kind.names[: len(source.args)])
        factors = [(name, cx.value(arg)) for name, arg in zip(groups, source.args, strict=True)]
        columns = (None, cx.value(x)) if x.kind.frame else ("x", cx.value(x))
        frame = call("data_frame", (), [*factors, columns])
    else:
        raise Untranslatable("only a formula or a list of factors can be aggregated by here")
    is_own = not FUN.word or cx.scope.function_home(FUN.word)
    if is_own and rest:
        raise Untranslatable("aggregate with further arguments has no counterpart here")
    function = (
        function_value(cx, FUN)
        if is_own
        else r_function_value(cx, FUN, [kind_of("double", 2)], rest)
    )
    values = variable(cx.parameter_name("values", "v"))
    summary = lambda_of([cx.parameter_name("values", "v")], py("{}(c({}))", function, values))
    grouped = py("{}.groupby({}, observed=True)", frame, list_of(groups[::-1]))
    table = py("{}.agg({}).reset_index()", grouped, summary)
    return py("{}[{}]", table, list_of(node.kind.names)) if len(groups) > 1 else table


@rule("ave")
def ave(cx: Translator, node: Node, x: Node, group: Node) -> Code:
    """``ave(x, g)`` is the mean of each entry's group."""
    return py('c(pd.Series({}).groupby({}).transform("mean"))', flat(cx, x), flat(cx, group))
