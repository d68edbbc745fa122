"""``which``, ``match``, sets and the other functions that search a vector."""

from learnbayes.porting.python_code import Code, Untranslatable, plus, py, variable
from learnbayes.porting.r_tree import Node, call_of
from learnbayes.porting.rules.conditions import as_condition
from learnbayes.porting.rules.learnbayes_calls import our_call
from learnbayes.porting.shapes import (
    constant_flag,
    flat,
    integer,
    integers,
    scalar,
    vector,
)
from learnbayes.porting.translator import Translator, rule


@rule("which")
def which(cx: Translator, node: Node, x: Node, arr_ind: Node | None = None) -> Code:
    """Our ``which`` counts from 0."""
    if constant_flag(arr_ind) and x.kind.ndim == 2:
        cells = py("np.argwhere({}.T)[:, ::-1] + 1", as_condition(cx, x))
        return py('colnames({}, value=c("row", "col"))', cells, whole=True)
    return plus(py("which({})", as_condition(cx, x), whole=True, ndim=1), 1)


@rule("which.max", "which.min", "order")
def position(cx: Translator, node: Node) -> Code:
    """Ours count from 0."""
    return plus(our_call(cx, node).with_form(whole=True), 1)


@rule("names")
def names(cx: Translator, node: Node, x: Node) -> Code:
    """In R, the position that ``which.max`` finds keeps its name."""
    if x.calls("which.max", "which.min") and len(x.args) == 1:
        values = cx.reusable(x.args[0])
        place = our_call(cx, call_of(x.name, values))
        return py("names({})[{}]", cx.value(values), place, ndim=0)
    return our_call(cx, node)


@rule("max.col")
def max_col(cx: Translator, node: Node, m: Node, ties_method: Node | None = None) -> Code:
    """``max.col`` is ``np.argmax`` along the rows, if ties go to the first."""
    if not ties_method or ties_method.string != "first":
        raise Untranslatable("max.col breaks ties at random")
    return py("np.argmax({}, axis=1) + 1", cx.value(m), whole=True)


@rule("match")
def match(cx: Translator, node: Node, x: Node, table: Node) -> Code:
    """``match(x, v)`` is the first position of each in v."""
    values = cx.value(cx.reusable(table, "values"))
    item = variable(cx.parameter_name("item", "one"))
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
    first = vector(cx, cx.reusable(x))
    if node.name == "intersect":
        return py("unique({0}[np.isin({0}, {1})])", first, cx.value(y), ndim=1)
    return py("unique({0}[~np.isin({0}, {1})])", first, cx.value(y), ndim=1)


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
    end = plus(integer(cx, cx.reusable(nbins)), 1)
    return py("np.bincount({0}, minlength={1})[1:{1}]", values, end, ndim=1)


@rule("findInterval")
def find_interval(cx: Translator, node: Node, x: Node, vec: Node) -> Code:
    """``findInterval`` is ``np.searchsorted``."""
    return py('np.searchsorted({1}, {0}, side="right")', cx.value(x), flat(cx, vec), whole=True)


@rule("rle")
def rle(cx: Translator, node: Node, x: Node) -> Code:
    """Runs are found by ``itertools.groupby``."""
    values = flat(cx, cx.reusable(x))
    value, run = variable(cx.parameter_name("value", "v")), variable(cx.parameter_name("run", "r"))
    lengths = py("c([len(list({0})) for _, {0} in groupby({1})])", run, values)
    firsts = py("c([{0} for {0}, _ in groupby({1})])", value, values)
    return py('{{"lengths": {}, "values": {}}}', lengths, firsts)
