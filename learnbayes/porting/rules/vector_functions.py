"""Building, searching and converting vectors."""

from collections.abc import Callable

from learnbayes.porting.kinds import Kind
from learnbayes.porting.python_code import Code, Untranslatable, call, plus, py, variable
from learnbayes.porting.r_tree import Node, call_of
from learnbayes.porting.rules.conditions import holds
from learnbayes.porting.rules.lists import joined_lists
from learnbayes.porting.rules.our_functions import matched, ours
from learnbayes.porting.rules.ranges import run_of
from learnbayes.porting.rules.replacements import replaced, with_names
from learnbayes.porting.shapes import (
    flag,
    flat,
    integer,
    integers,
    loose,
    scalar,
    shaped,
    size,
    vector,
)
from learnbayes.porting.translator import NOTHING, Translator, ready, rule

_TYPE_TESTS: dict[str, Callable[[Kind], bool]] = {
    "is.numeric": lambda kind: kind.numeric,
    "is.character": lambda kind: kind.text,
    "is.logical": lambda kind: kind.logical,
    "is.factor": lambda kind: kind.factor,
    "is.matrix": lambda kind: kind.ndim == 2 and not kind.frame,
    "is.data.frame": lambda kind: kind.frame,
    "is.list": lambda kind: kind.list or kind.frame,
    "is.function": lambda kind: kind.function,
    "is.vector": lambda kind: kind.ndim < 2 and not kind.factor,
}
_IN_PYTHON = {
    "is.numeric": 'np.asarray({}).dtype.kind in "iuf"',
    "is.character": "isinstance(c({})[0], str)",
    "is.logical": "np.asarray({}).dtype == bool",
    "is.factor": "isinstance({}, pd.Categorical)",
    "is.matrix": "isinstance({0}, np.ndarray) and {0}.ndim == 2",
    "is.data.frame": "isinstance({}, pd.DataFrame)",
    "is.list": "isinstance({}, list | Mapping | pd.DataFrame)",
    "is.function": "callable({})",
    "is.vector": "np.ndim({}) < 2",
}


@rule("c")
def c(cx: Translator, node: Node) -> Code:
    """``c`` stays, but ``c()`` is None and ``c(5)`` is 5."""
    if not node.args:
        return NOTHING
    if node.kind.list:
        return joined_lists(cx, node.args)
    if len(node.args) == 1 and not node.args[0].keyword and not node.args[0].is_name("..."):
        (x,) = node.args
        if x.kind.single and not x.kind.named:
            return scalar(cx, x)
        if x.calls(":", "seq", "rep", "c"):
            return cx.value(x)
    return ours(cx, node)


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
    return size(cx, x)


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
    given = matched(node).named
    sizes = [given[name] for name in ("nrow", "ncol", "length") if name in given]
    codes = {arg: integer(cx, arg) for arg in sizes if arg.ran and not arg.kind.whole}
    data = given.get("data")
    if data and len(data.kind.lengths) == len(node.kind.lengths) == 1:
        (count,), (places,) = data.kind.lengths, node.kind.lengths
        if count and places % count:
            codes[data] = py("np.resize(c({}), {})", cx.value(data), places)
    return ours(cx, node, codes)


@rule("rep_len")
def rep_len(cx: Translator, node: Node, x: Node, length_out: Node) -> Code:
    """``rep_len`` is ``rep``."""
    return py("rep({}, length_out={})", cx.value(x), cx.value(length_out), ndim=1)


@rule("rep")
def rep(cx: Translator, node: Node) -> Code:
    """``rep`` stays, but for a list."""
    if not node.kind.list:
        return ours(cx, node)
    given = matched(node).named
    if set(given) != {"x", "times"} or given["x"].kind.named or not given["times"].kind.single:
        raise Untranslatable("only a plain repetition of a list has a counterpart")
    each = variable(cx.unused_name("part", "item"))
    repeated = py("{} * {}", cx.value(given["x"]), integer(cx, given["times"]))
    return py("[deepcopy({0}) for {0} in {1}]", each, repeated)


@rule("which")
def which(cx: Translator, node: Node, x: Node, arr_ind: Node | None = None) -> Code:
    """Our ``which`` counts from 0."""
    if flag(arr_ind) and x.kind.ndim == 2:
        cells = py("np.argwhere({}.T)[:, ::-1] + 1", holds(cx, x))
        return py('colnames({}, value=c("row", "col"))', cells, whole=True)
    return plus(py("which({})", holds(cx, x), whole=True, ndim=1), 1)


@rule("which.max", "which.min", "order")
def position(cx: Translator, node: Node) -> Code:
    """Ours count from 0."""
    return plus(ours(cx, node).but(whole=True), 1)


@rule("names")
def names(cx: Translator, node: Node, x: Node) -> Code:
    """In R, the position that ``which.max`` finds keeps its name."""
    if x.calls("which.max", "which.min") and len(x.args) == 1:
        values = cx.reused(x.args[0])
        place = ours(cx, call_of(x.name, values))
        return py("names({})[{}]", cx.value(values), place, ndim=0)
    return ours(cx, node)


@rule("max.col")
def max_col(cx: Translator, node: Node, m: Node, ties_method: Node | None = None) -> Code:
    """``max.col`` is ``np.argmax`` along the rows, if ties go to the first."""
    if not ties_method or ties_method.string != "first":
        raise Untranslatable("max.col breaks ties at random")
    return py("np.argmax({}, axis=1) + 1", cx.value(m), whole=True)


@rule("match")
def match(cx: Translator, node: Node, x: Node, table: Node) -> Code:
    """``match(x, v)`` is the first position of each in v."""
    values = cx.value(cx.reused(table, "values"))
    item = variable(cx.unused_name("item", "one"))
    first = py(
        "which_max({} == {}) + 1", values, scalar(cx, x) if x.kind.single else item, whole=True
    )
    if node.kind.missing:
        first = py(
            "{} if {} in {} else np.nan", first, scalar(cx, x) if x.kind.single else item, values
        )
    return first if x.kind.single else py("c([{} for {} in {}])", first, item, flat(cx, x))


@rule("union", "intersect", "setdiff")
def set_operation(cx: Translator, node: Node, x: Node, y: Node) -> Code:
    """R's sets keep the order in which values first come, and NumPy's are sorted."""
    if node.name == "union":
        return py("unique(c({}, {}))", cx.value(x), cx.value(y), ndim=1)
    first = vector(cx, cx.reused(x))
    template = "unique({0}[np.isin({0}, {1})])"
    return py(
        template.replace("[np", "[~np") if node.name == "setdiff" else template,
        first,
        cx.value(y),
        ndim=1,
    )


@rule("duplicated")
def duplicated(cx: Translator, node: Node, x: Node) -> Code:
    """``duplicated`` is pandas'."""
    table = cx.value(x) if x.kind.frame else py("pd.DataFrame({})", cx.value(x))
    return py("{}.duplicated().to_numpy()", table, ndim=1)


@rule("tabulate")
def tabulate(cx: Translator, node: Node, bin: Node, nbins: Node | None = None) -> Code:
    """``tabulate`` is ``np.bincount`` without the count of 0."""
    values = py("as_integer(c({}))", cx.value(bin)) if bin.kind.single else integers(cx, bin)
    if nbins is None:
        return py("np.bincount({})[1:]", values, ndim=1)
    end = plus(integer(cx, cx.reused(nbins)), 1)
    return py("np.bincount({0}, minlength={1})[1:{1}]", values, end, ndim=1)


@rule("findInterval")
def find_interval(cx: Translator, node: Node, x: Node, vec: Node) -> Code:
    """``findInterval`` is ``np.searchsorted``."""
    return py('np.searchsorted({1}, {0}, side="right")', cx.value(x), flat(cx, vec), whole=True)


@rule("replace")
def replace(cx: Translator, node: Node, x: Node, list: Node, values: Node) -> Code:
    """``replace(x, i, v)`` is an assignment to a copy."""
    copy = cx.stored(py("c({})" if x.kind.ndim < 2 else "1.0 * {}", cx.value(x)), "replaced", node)
    index = holds(cx, list) if list.kind.logical else plus(integers(cx, list), -1)
    if x.kind.list or x.kind.frame or x.kind.factor or (list.kind.low < 1 and list.kind.numeric):
        raise Untranslatable("this use of replace has no counterpart here")
    cx.emit("{}[{}] = {}", copy, index, cx.value(values))
    return copy


@rule("rle")
def rle(cx: Translator, node: Node, x: Node) -> Code:
    """Runs are found by ``itertools.groupby``."""
    values = flat(cx, cx.reused(x))
    value, run = variable(cx.unused_name("value", "v")), variable(cx.unused_name("run", "r"))
    lengths = py("c([len(list({0})) for _, {0} in groupby({1})])", run, values)
    firsts = py("c([{0} for {0}, _ in groupby({1})])", value, values)
    return py('{{"lengths": {}, "values": {}}}', lengths, firsts)


@rule("sample", "sample.int")
def sample(cx: Translator, node: Node) -> Code:
    """``sample(1:n, ...)`` is ``sample(n, ...)``, which gives integers."""
    if n := node.argument("n"):
        node = call_of("sample", *(a.named("x") if a is n else a for a in node.args), like=node)
    x = matched(node).named.get("x")
    if x is None or x.kind.list or x.kind.frame:
        raise Untranslatable("only a sample from a vector has a counterpart")
    run = run_of(cx, x) if x.calls(":", "seq_len", "seq_along") and x.kind.low == 1 else None
    if run and run.first.constant == 1 and run.step == 1:
        return ours(cx, node, {x: run.last}).but(whole=True)
    return ours(cx, node).but(whole=x.kind.single and x.kind.low >= 1)


@rule("setNames")
def set_names(cx: Translator, node: Node, object: Node, nm: Node) -> Code:
    """``setNames`` stays, but for a list."""
    return with_names(cx, object, nm)


@rule("unname")
def unname(cx: Translator, node: Node, obj: Node) -> Code:
    """``unname(x)`` is the plain array."""
    if obj.kind.list:
        return py("list({}.values())" if obj.kind.named else "{}", cx.value(obj))
    return scalar(cx, obj) if obj.kind.single else py("np.array({})", cx.value(obj))


@rule("as.numeric", "as.double", "as.integer", "as.vector")
def as_number(cx: Translator, node: Node, x: Node) -> Code:
    """For one number, ``as.integer(x)`` is ``int(x)`` and ``as.numeric(x)`` is ``float(x)``."""
    if x.kind.has_class("difftime"):
        return cx.value(x)
    if x.kind.single and (x.kind.numeric or x.kind.logical) and not x.kind.missing:
        if node.name == "as.integer":
            return integer(cx, x)
        return (
            py("float({})", scalar(cx, x), ndim=0)
            if x.kind.logical and node.name != "as.vector"
            else scalar(cx, x)
        )
    if node.name == "as.integer" and node.kind.missing:
        return py("np.trunc(as_numeric({}))", cx.value(x))
    if x.kind.list:
        return py("as_numeric(unlist({}))", cx.value(x))
    return ours(cx, node, {x: cx.value(x)} if x.kind.factor else None)


@rule("as.logical")
def as_logical(cx: Translator, node: Node, x: Node) -> Code:
    """``as.logical(x)`` is ``x != 0``."""
    if x.kind.missing or x.kind.text or x.kind.factor:
        raise Untranslatable("as.logical of text or of NA has no counterpart here")
    return holds(cx, x)


@rule("is.null")
def is_null(cx: Translator, node: Node, x: Node) -> Code:
    """``is.null(x)`` is ``x is None``."""
    return py("{} is None", cx.value(x), ndim=0)


@rule("anyNA")
def any_na(cx: Translator, node: Node, x: Node) -> Code:
    """``anyNA(x)`` is ``np.any(is_na(x))``."""
    return py("np.any(is_na({}))", loose(cx, x), ndim=0)


@rule(*_TYPE_TESTS)
def type_test(cx: Translator, node: Node, x: Node) -> Code:
    """A test of a value's type, where Python's types tell as R's do."""
    answers = {bool(_TYPE_TESTS[node.name](Kind((sample,)))) for sample in x.kind.samples}
    if node.ran and answers != {node.kind.low == 1, node.kind.high == 1}:
        raise Untranslatable(f"Python's types do not tell what {node.name} does")
    x = cx.reused(x)
    return py(_IN_PYTHON[node.name], shaped(cx, x), ndim=0)


@rule("simplify2array")
def simplify2array(cx: Translator, node: Node, x: Node) -> Code:
    """The parts of a list are stacked along a last axis."""
    parts = py("list({}.values())" if x.kind.named else "{}", cx.value(x))
    return py("np.stack({}, axis=-1)" if node.kind.ndim > 1 else "unlist({})", parts)


@rule("nlevels")
def nlevels(cx: Translator, node: Node, x: Node) -> Code:
    """``nlevels(f)`` is the length of its levels."""
    return py("length(levels({}))", loose(cx, x), whole=True)


@rule("droplevels")
def droplevels(cx: Translator, node: Node, x: Node) -> Code:
    """``droplevels`` is pandas' ``remove_unused_categories``."""
    if not x.kind.factor:
        raise Untranslatable("droplevels of a data frame has no counterpart here")
    return py("{}.remove_unused_categories()", cx.value(x))


@rule("relevel")
def relevel(cx: Translator, node: Node, x: Node, ref: Node) -> Code:
    """``relevel`` puts one level first."""
    if not ref.kind.text:
        raise Untranslatable("only a level that is given by name can be put first here")
    return py("factor({0}, unique(c({1}, levels({0}))))", cx.value(cx.reused(x)), cx.value(ref))


@rule("factor", "ordered")
def factor(cx: Translator, node: Node) -> Code:
    """``factor`` stays. One that is ordered is pandas' own."""
    is_ordered = node.name == "ordered" or flag(node.argument("ordered"))
    args = [arg for arg in node.args if arg.keyword != "ordered"]
    code = ours(cx, call_of("factor", *args, like=node))
    return py("{}.as_ordered()", code) if is_ordered else code


@rule("gl")
def gl(
    cx: Translator,
    node: Node,
    n: Node,
    k: Node,
    length: Node | None = None,
    labels: Node | None = None,
) -> Code:
    """``gl(n, k)`` is a factor of repeated numbers."""
    options = [("each", cx.value(k)), *([("length_out", cx.value(length))] if length else [])]
    numbers = call("rep", [py("seq({})", cx.value(n))], options)
    return call("factor", [numbers], [("labels", cx.value(labels))] if labels else [])


@rule("structure")
def structure(cx: Translator, node: Node, *attributes: Node) -> Code:
    """``structure(x, .Dim = d)``, as in data written for BUGS, is ``array(x, d)``."""
    spellings = {".Dim": "dim", ".Dimnames": "dimnames", ".Names": "names"}
    values = node.argument(".Data") or attributes[0]
    for attribute in [arg for arg in attributes if arg is not values]:
        function = spellings.get(attribute.keyword, attribute.keyword)
        if function not in ("dim", "dimnames", "names"):
            raise Untranslatable(f"the attribute {function} has no counterpart here")
        changed = replaced(cx, call_of(function, values), attribute)
        values = ready(changed or NOTHING, node.kind)
    return cx.value(values)
