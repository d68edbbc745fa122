"""Converting values, setting their names and attributes, and testing their types."""

from collections.abc import Callable

from learnbayes.porting.kinds import Kind, kind_of
from learnbayes.porting.python_code import Code, Untranslatable, py
from learnbayes.porting.r_tree import Node, call_of
from learnbayes.porting.rules.conditions import as_condition
from learnbayes.porting.rules.learnbayes_calls import our_call
from learnbayes.porting.rules.replacements import replacement, with_names
from learnbayes.porting.shapes import (
    integer,
    scalar,
    series_or_value,
    with_r_shape,
)
from learnbayes.porting.translator import NOTHING, Translator, as_node, rule

# Each of R's tests: how a kind answers it, and the Python that asks the same.
_TYPE_TESTS: dict[str, tuple[Callable[[Kind], bool], str]] = {
    "is.numeric": (lambda kind: kind.numeric, 'np.asarray({}).dtype.kind in "iuf"'),
    "is.character": (lambda kind: kind.text, "isinstance(c({})[0], str)"),
    "is.logical": (lambda kind: kind.logical, "np.asarray({}).dtype == bool"),
    "is.factor": (lambda kind: kind.factor, "isinstance({}, pd.Categorical)"),
    "is.matrix": (
        lambda kind: kind.ndim == 2 and not kind.frame,
        "isinstance({0}, np.ndarray) and {0}.ndim == 2",
    ),
    "is.data.frame": (lambda kind: kind.frame, "isinstance({}, pd.DataFrame)"),
    "is.list": (
        lambda kind: kind.list or kind.frame,
        "isinstance({}, list | Mapping | pd.DataFrame)",
    ),
    "is.function": (lambda kind: kind.function, "callable({})"),
    "is.vector": (lambda kind: kind.ndim < 2 and not kind.factor, "np.ndim({}) < 2"),
}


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
    return our_call(cx, node, {x: cx.value(x)} if x.kind.factor else None)


@rule("as.logical")
def as_logical(cx: Translator, node: Node, x: Node) -> Code:
    """``as.logical(x)`` is ``x != 0``."""
    if x.kind.missing or x.kind.text or x.kind.factor:
        raise Untranslatable("as.logical of text or of NA has no counterpart here")
    return as_condition(cx, x)


@rule("is.null")
def is_null(cx: Translator, node: Node, x: Node) -> Code:
    """``is.null(x)`` is ``x is None``."""
    return py("{} is None", cx.value(x), ndim=0)


@rule("anyNA")
def any_na(cx: Translator, node: Node, x: Node) -> Code:
    """``anyNA(x)`` is ``np.any(is_na(x))``."""
    return py("np.any(is_na({}))", series_or_value(cx, x), ndim=0)


@rule(*_TYPE_TESTS)
def type_test(cx: Translator, node: Node, x: Node) -> Code:
    """A test of a value's type, where Python's types tell as R's do."""
    answer_for, template = _TYPE_TESTS[node.name]
    # R's own answers, which are 0 or 1, must be those that the kinds give.
    answers = {bool(answer_for(Kind((one,)))) for one in x.kind.seen}
    if node.ran and answers != {node.kind.low == 1, node.kind.high == 1}:
        raise Untranslatable(f"Python's types do not tell what {node.name} does")
    x = cx.reusable(x)
    return py(template, with_r_shape(cx, x), ndim=0)


@rule("structure")
def structure(cx: Translator, node: Node, *attributes: Node) -> Code:
    """``structure(x, .Dim = d)``, as in data written for BUGS, is ``array(x, d)``."""
    spellings = {".Dim": "dim", ".Dimnames": "dimnames", ".Names": "names"}
    values = node.argument(".Data") or attributes[0]
    for attribute in [arg for arg in attributes if arg is not values]:
        function = spellings.get(attribute.keyword, attribute.keyword)
        if function not in ("dim", "dimnames", "names"):
            raise Untranslatable(f"the attribute {function} has no counterpart here")
        changed = replacement(cx, call_of(function, values), attribute)
        values = as_node(changed or NOTHING, node.kind)
    return cx.value(values)


@rule("as.character")
def as_character(cx: Translator, node: Node, x: Node) -> Code:
    """``as.character(f[i])`` of a factor takes the entry from the text."""
    if x.calls("[") and len(x.args) == 2 and x.args[0].kind.factor and x.kind.single:
        text = as_node(py("as_character({})", cx.value(x.args[0])), kind_of("character", 2))
        text.ran = False  # so that nothing is concluded from its length
        return cx.value(call_of("[", text, x.args[1], like=node))
    return py("as_character({})", cx.value(x), ndim=1 if x.kind.factor else None)
