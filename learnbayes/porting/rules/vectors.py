"""Building vectors, and sampling from them."""

from learnbayes.porting.python_code import Code, Untranslatable, plus, py, variable
from learnbayes.porting.r_tree import Node, call_of
from learnbayes.porting.rules.conditions import as_condition
from learnbayes.porting.rules.learnbayes_calls import our_arguments, our_call
from learnbayes.porting.rules.lists import joined_lists
from learnbayes.porting.rules.ranges import as_range
from learnbayes.porting.shapes import (
    integer,
    integers,
    length_of,
    scalar,
)
from learnbayes.porting.translator import NOTHING, Translator, rule


@rule("c")
def c(cx: Translator, node: Node) -> Code:
    """``c`` stays, but ``c()`` is None and ``c(5)`` is 5."""
    if not node.args:
        return NOTHING
    if option := node.argument("use.names") or node.argument("recursive"):
        raise Untranslatable(f"c with the argument {option.keyword} has no counterpart here")
    if node.kind.list:
        return joined_lists(cx, node.args)
    if len(node.args) == 1 and not node.args[0].keyword and not node.args[0].is_name("..."):
        (x,) = node.args
        if x.kind.single and not x.kind.named:
            return scalar(cx, x)
        if x.calls(":", "seq", "rep", "c"):
            return cx.value(x)
    # Python takes keywords last, so c(a = 1, x) keeps its order as c(c(a=1), x).
    last = max((i for i, arg in enumerate(node.args) if not arg.keyword), default=0)
    early = [call_of("c", arg) if arg.keyword else arg for arg in node.args[:last]]
    return our_call(cx, call_of("c", *early, *node.args[last:], like=node))


@rule("append")
def append(cx: Translator, node: Node, x: Node, values: Node, after: Node | None = None) -> Code:
    """``append(x, v)`` is ``c(x, v)``."""
    if after is None:
        return c(cx, call_of("c", x.named(""), values.named(""), like=node))
    if node.kind.list:
        raise Untranslatable("append into the middle of a list has no counterpart here")
    return py("np.insert(c({}), {}, {})", cx.value(x), integer(cx, after), cx.value(values))


@rule("length")
def length(cx: Translator, node: Node, x: Node) -> Code:
    """``length(x)`` is ``len(x)`` for a vector or a list."""
    return length_of(cx, x)


@rule("lengths")
def lengths(cx: Translator, node: Node, x: Node) -> Code:
    """``lengths(x)`` is ``sapply(x, length)``."""
    return py("sapply({}, length)", cx.value(x))


@rule("logical", "character")
def blank_vector(cx: Translator, node: Node, length: Node | None = None) -> Code:
    """``character(n)`` is ``rep("", n)``."""
    return py(
        "rep({}, {})",
        "" if node.name == "character" else False,
        cx.value(length) if length else 0,
        ndim=1,
    )


@rule("matrix", "numeric", "integer", "double", "vector")
def sized(cx: Translator, node: Node) -> Code:
    """R cuts a size down to a whole number, and repeats values even if they do not fit evenly."""
    given = our_arguments(node).named
    sizes = [given[name] for name in ("nrow", "ncol", "length") if name in given]
    codes = {arg: integer(cx, arg) for arg in sizes if arg.ran and not arg.kind.whole}
    data = given.get("data")
    if data and len(data.kind.lengths) == len(node.kind.lengths) == 1:
        (count,), (places,) = data.kind.lengths, node.kind.lengths
        if count and places % count:
            codes[data] = py("np.resize(c({}), {})", cx.value(data), places)
    return our_call(cx, node, codes)


@rule("rep_len")
def rep_len(cx: Translator, node: Node, x: Node, length_out: Node) -> Code:
    """``rep_len`` is ``rep``."""
    return py("rep({}, length_out={})", cx.value(x), cx.value(length_out), ndim=1)


@rule("rep")
def rep(cx: Translator, node: Node) -> Code:
    """``rep`` stays, but for a list."""
    if not node.kind.list:
        return our_call(cx, node)
    given = our_arguments(node).named
    if set(given) != {"x", "times"} or given["x"].kind.named or not given["times"].kind.single:
        raise Untranslatable("only a plain repetition of a list has a counterpart")
    each = variable(cx.parameter_name("part", "item"))
    repeated = py("{} * {}", cx.value(given["x"]), integer(cx, given["times"]))
    return py("[deepcopy({0}) for {0} in {1}]", each, repeated)


@rule("replace")
def replace(cx: Translator, node: Node, x: Node, list: Node, values: Node) -> Code:
    """``replace(x, i, v)`` is an assignment to a copy."""
    copy = cx.in_variable(
        py("c({})" if x.kind.ndim < 2 else "1.0 * {}", cx.value(x)), "replaced", node
    )
    index = as_condition(cx, list) if list.kind.logical else plus(integers(cx, list), -1)
    if x.kind.list or x.kind.frame or x.kind.factor or (list.kind.low < 1 and list.kind.numeric):
        raise Untranslatable("this use of replace has no counterpart here")
    cx.emit("{}[{}] = {}", copy, index, cx.value(values))
    return copy


@rule("sample", "sample.int")
def sample(cx: Translator, node: Node) -> Code:
    """``sample(1:n, ...)`` is ``sample(n, ...)``, which gives integers."""
    if n := node.argument("n"):
        node = call_of("sample", *(a.named("x") if a is n else a for a in node.args), like=node)
    x = our_arguments(node).named.get("x")
    if x is None or x.kind.list or x.kind.frame:
        raise Untranslatable("only a sample from a vector has a counterpart")
    run = as_range(cx, x) if x.calls(":", "seq_len", "seq_along") and x.kind.low == 1 else None
    if run and run.first.constant == 1 and run.step == 1:
        return our_call(cx, node, {x: run.last}).with_form(whole=True)
    return our_call(cx, node).with_form(whole=x.kind.single and x.kind.low >= 1)


@rule("simplify2array")
def simplify2array(cx: Translator, node: Node, x: Node) -> Code:
    """The parts of a list are stacked along a last axis."""
    parts = py("list({}.values())" if x.kind.named else "{}", cx.value(x))
    return py("np.stack({}, axis=-1)" if node.kind.ndim > 1 else "unlist({})", parts)
