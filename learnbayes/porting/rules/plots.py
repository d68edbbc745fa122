"""Plots, with the labels that R takes from the code of their arguments."""

from dataclasses import replace
from typing import cast

from learnbayes.porting.deparsing import deparse
from learnbayes.porting.python_code import (
    Code,
    Part,
    Untranslatable,
    call,
    py,
)
from learnbayes.porting.r_tree import Node, call_of
from learnbayes.porting.rules.formulas import with_formula
from learnbayes.porting.rules.higher_order import function_value
from learnbayes.porting.rules.learnbayes_calls import our_arguments, our_call
from learnbayes.porting.shapes import constant_flag, flat
from learnbayes.porting.translator import Translator, as_node, rule
from learnbayes.rbase.graphics.options import Style, read_style
from learnbayes.testing.values import python_name

# A shortened option, such as lw = 2, is taken for the first of these that starts so.
_OPTIONS_IN_ORDER = ("main", "xlab", "ylab", "xlim", "ylim", "lwd", "lty", "pch", "col", "cex")


def _labels(node: Node, **labels: str) -> list[tuple[str, Part]]:
    """Those of R's own labels that the call does not give."""
    is_overlay = (add := node.argument("add")) and add.name != "F" and add.value is not False
    return [] if is_overlay else [item for item in labels.items() if not node.argument(item[0])]


def _with_standard_options(node: Node) -> Node:
    """The call with its options' names in full, and without those that R passes over."""
    if node.argument("panel.first") or node.argument("panel.last"):
        raise Untranslatable("code that runs in the middle of a plot has no counterpart here")
    node = replace(node, args=[_as_label(arg) for arg in node.args])
    # A method, such as that for a fit, has options of its own.
    has_method = any(one.classes for arg in node.args[:1] for one in arg.kind.seen)
    found = our_arguments(node)
    has_formula = any(arg.is_formula for arg in node.args)
    if "x" in found.named and found.named["x"].kind.text and not node.calls("legend"):
        raise Untranslatable("our plots would take this text for a formula")
    left_over = found.rest
    args = []
    for arg in (arg for arg in node.args if has_formula or arg.keyword != "subset"):
        name = python_name(arg.keyword)
        if (
            arg not in left_over
            or not name
            or (has_formula and name in ("data", "subset"))
            or _is_option(name)
        ):
            args.append(arg)
        elif longer := [option for option in _OPTIONS_IN_ORDER if option.startswith(name)]:
            args.append(arg.named(longer[0]))
        elif has_method and name not in ("color", "colour", "title", "mfg"):
            args.append(arg)
    return replace(node, args=args)


def _as_label(arg: Node) -> Node:
    """``xlab = ~theta`` is short for ``xlab = expression(theta)``."""
    if not (arg.calls("~") and arg.keyword in ("main", "sub", "xlab", "ylab", "labels", "legend")):
        return arg
    formula = arg.args[0] if len(arg.args) == 1 else arg
    return call_of("expression", formula.named("")).named(arg.keyword)


def _is_option(name: str) -> bool:
    try:
        read_style(cast(Style, {name: None}))
    except TypeError:
        return False
    return name != "label"  # ours is for a legend, and R has none


@rule("plot", "matplot")
def plot(cx: Translator, node: Node) -> Code:
    """``plot(x, y)`` gets the labels "x" and "y"."""
    node = _with_standard_options(node)
    if any(arg.calls("~") for arg in node.args):
        return with_formula(cx, node)
    given = our_arguments(node).named
    x, y = given.get("x"), given.get("y")
    if x and x.kind.has_class("ecdf"):
        return _plot_ecdf(cx, node, x)
    if x and x.kind.has_class("ts") and not y:
        return cx.value(replace(node, name="plot.ts"))
    if x and x.kind.function:
        return curve(
            cx, call_of("curve", *(a.named("") if a is x else a for a in node.args), like=node)
        )
    if x and y and not y.kind.null and not y.kind.text:
        return our_call(cx, node, None, _labels(node, xlab=deparse(x), ylab=deparse(y)))
    is_series = (
        x and x.kind.numeric and (x.kind.ndim < 2 or x.kind.column) and not x.kind.has_class("mcmc")
    )
    return our_call(cx, node, None, _labels(node, ylab=deparse(x)) if x and is_series else [])


def _plot_ecdf(cx: Translator, node: Node, x: Node) -> Code:
    if x.is_name():
        made = (cx.scope.home_of(x.name) or cx.top).values_of(x.name)
        sample = made[0].args[0] if len(made) == 1 and made[0].calls("ecdf") else x
        is_unchanged = sample.is_name() and len(cx.scope.bindings[sample.name]) <= 1
        if sample is x or not is_unchanged:
            raise Untranslatable("the sample of this ecdf is no longer at hand")
        node, x = replace(node, args=[made[0] if a is x else a for a in node.args]), made[0]
    elif not x.calls("ecdf"):
        raise Untranslatable("the sample of this ecdf is not at hand")
    values = cx.in_variable(py("sort({})", flat(cx, x.args[0])), "sorted_values")
    heights = py("seq_along({0}) / len({0})", values)
    args = [as_node(code, x.args[0].kind) for code in (values, heights)]
    options = [
        arg for arg in node.args if arg is not x and arg.keyword not in ("verticals", "do.points")
    ]
    labels = _labels(node, main=deparse(x), xlab="x", ylab="Fn(x)") if node.calls("plot") else []
    return our_call(cx, replace(node, args=[*args, *options]), None, [("type", "s"), *labels])


@rule("lines", "points", "text", "pairs", "abline", "segments", "polygon", "mycontour", "contour")
@rule(
    "legend", "axis", "title", "mtext", "rect", "arrows", "rug", "matlines", "matpoints", "qqnorm"
)
def overlay(cx: Translator, node: Node) -> Code:
    """These stay as they are, with a formula as text."""
    if node.calls("text"):
        node = replace(
            node,
            args=[a.named("labels") if a.keyword in ("lab", "label") else a for a in node.args],
        )
    node = _with_standard_options(node)
    if node.args and node.args[0].kind.has_class("ecdf"):
        return _plot_ecdf(cx, node, node.args[0])
    return with_formula(cx, node)


@rule("hist")
def hist(cx: Translator, node: Node) -> Code:
    """``hist(x)`` gets its title. Where its value is used, it is computed first and then drawn."""
    node = _with_standard_options(node)
    given = our_arguments(node).named
    if "x" not in given or not constant_flag(given.get("plot"), True):
        return our_call(cx, node)
    label = deparse(given["x"])
    labels = _labels(node, main=f"Histogram of {label}", xlab=label)
    if cx.is_discarded(node):
        return our_call(cx, node, None, labels)
    counting = [given[name] for name in ("x", "breaks", "right", "nclass") if name in given]
    counts = our_call(cx, replace(node, args=counting), None, [("plot", False)])
    counts = cx.in_variable(counts, "bins", node)
    names = {arg: name for name, arg in given.items()}
    options = [
        (names.get(a) or python_name(a.keyword), cx.value(a))
        for a in node.args
        if a not in counting and names.get(a) != "plot"
    ]
    options = [
        ("freq", py("not {}", code)) if name in ("prob", "probability") else (name, code)
        for name, code in options
    ]
    cx.emit("{}", call("plot", [counts], [*options, *labels]))
    return counts


@rule("barplot")
def barplot(cx: Translator, node: Node) -> Code:
    """``barplot`` gives R's midpoints if asked, and puts its bars where R does if given a space."""
    node = _with_standard_options(node)
    if not cx.is_discarded(node):
        return with_formula(cx, node, [("midpoints", True)])
    given = our_arguments(node).named
    height = given.get("height")
    has_numbers = "names_arg" in given or bool(
        height and height.kind.named and height.kind.ndim == 1
    )
    is_drawn_over = node.argument("xlim") or any(
        cx.top.calls.get(name) for name in ("lines", "points", "abline", "text")
    )
    needs_space = has_numbers and is_drawn_over and not {"space", "width", "beside"} & given.keys()
    return with_formula(cx, node, [("space", 0.2)] if needs_space else [])


@rule("boxplot")
def boxplot(cx: Translator, node: Node) -> Code:
    """Where the value of ``boxplot`` is used, it comes from a second call that does not draw."""
    node = _with_standard_options(node)
    if cx.is_discarded(node) or not constant_flag(node.argument("plot"), True):
        return with_formula(cx, node)
    node = replace(node, args=[arg if arg.calls("~") else cx.reusable(arg) for arg in node.args])
    cx.emit("{}", with_formula(cx, node))
    counted = [
        arg for arg in node.args if arg.keyword in ("", "x", "data", "range", "names", "subset")
    ]
    return with_formula(cx, replace(node, args=counted), [("plot", False)])


@rule("curve")
def curve(cx: Translator, node: Node) -> Code:
    """``curve(f(x, 2))`` is ``curve(lambda x: f(x, 2))``."""
    unnamed = [arg for arg in node.args if not arg.keyword]
    places = [
        name for name in ("expr", "from", "to", "n", "add", "type") if not node.argument(name)
    ]
    late = {
        arg: name for arg, name in zip(unnamed, places, strict=False) if name in ("add", "type")
    }
    node = _with_standard_options(
        replace(node, args=[a.named(late[a]) if a in late else a for a in node.args])
    )
    target = (
        cx.current.args[0].name
        if cx.current.calls("<-", "=") and cx.current.args[1].id == node.id
        else ""
    )
    if cx.scope.reads.get(target):
        raise Untranslatable("our curve gives its panel, and not the points that it drew")
    function = our_arguments(node).named.get("expr")
    if function is None or node.argument("xname"):
        raise Untranslatable("this use of curve has no counterpart here")
    label = deparse(function.args[-1]) if function.calls("function") else f"{deparse(function)}(x)"
    code = function_value(cx, function) if function.word else cx.value(function)
    return our_call(cx, node, {function: code}, _labels(node, ylab=label))
