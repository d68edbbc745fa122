"""Making factors, and changing their levels."""

from learnbayes.porting.python_code import Code, Untranslatable, call, py
from learnbayes.porting.r_tree import Node, call_of
from learnbayes.porting.rules.learnbayes_calls import our_call
from learnbayes.porting.shapes import (
    constant_flag,
    series_or_value,
)
from learnbayes.porting.translator import Translator, rule


@rule("nlevels")
def nlevels(cx: Translator, node: Node, x: Node) -> Code:
    """``nlevels(f)`` is the length of its levels."""
    return py("length(levels({}))", series_or_value(cx, x), whole=True)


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
    return py("factor({0}, unique(c({1}, levels({0}))))", cx.value(cx.reusable(x)), cx.value(ref))


@rule("factor", "ordered")
def factor(cx: Translator, node: Node) -> Code:
    """``factor`` stays. One that is ordered is pandas' own."""
    is_ordered = node.name == "ordered" or constant_flag(node.argument("ordered"))
    args = [arg for arg in node.args if arg.keyword != "ordered"]
    code = our_call(cx, call_of("factor", *args, like=node))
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
