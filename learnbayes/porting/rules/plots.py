"""Plots, with the labels that R takes from the code of their arguments."""

import math
from dataclasses import replace
from typing import cast

from learnbayes.porting.deparsing import deparse
from learnbayes.porting.python_code import (
    Code,
    Comment,
    Part,
    Untranslatable,
    call,
    is_identifier,
    py,
    variable,
)
from learnbayes.porting.r_tree import Node, call_of
from learnbayes.porting.rules.formulas import with_formula
from learnbayes.porting.rules.higher_order import function_of
from learnbayes.porting.rules.our_functions import matched, ours, python_name
from learnbayes.porting.shapes import flag, flat, integer
from learnbayes.porting.translator import NOTHING, Translator, ready, rule
from learnbayes.rbase.graphics.options import Style, read_style

_FILE_DEVICES = ("pdf", "png", "jpeg", "tiff", "svg", "postscript", "bmp")
_OPTIONS_IN_ORDER = ("main", "xlab", "ylab", "xlim", "ylim", "lwd", "lty", "pch", "col", "cex")


def _labels(node: Node, **labels: str) -> list[tuple[str, Part]]:
    """Those of R's own labels that the call does not give."""
    is_overlay = (add := node.argument("add")) and add.name != "F" and add.value is not False
    return [] if is_overlay else [item for item in labels.items() if not node.argument(item[0])]


def _cleaned(node: Node) -> Node:
    """The call with its options' names in full, and without those that R passes over."""
    if node.argument("panel.first") or node.argument("panel.last"):
        raise Untranslatable("code that runs in the middle of a plot has no counterpart here")
    node = replace(node, args=[_as_label(arg) for arg in node.args])
    # A method, such as that for a fit, has options of its own.
    has_method = any(sample.classes for arg in node.args[:1] for sample in arg.kind.samples)
    found = matched(node)
    has_formula = any(arg.calls("~") or arg.kind.has_class("formula") for arg in node.args)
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
    node = _cleaned(node)
    if any(arg.calls("~") for arg in node.args):
        return with_formula(cx, node)
    given = matched(node).named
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
        return ours(cx, node, None, _labels(node, xlab=deparse(x), ylab=deparse(y)))
    is_series = (
        x and x.kind.numeric and (x.kind.ndim < 2 or x.kind.column) and not x.kind.has_class("mcmc")
    )
    return ours(cx, node, None, _labels(node, ylab=deparse(x)) if x and is_series else [])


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
    values = cx.stored(py("sort({})", flat(cx, x.args[0])), "sorted_values")
    heights = py("seq_along({0}) / len({0})", values)
    args = [ready(code, x.args[0].kind) for code in (values, heights)]
    options = [
        arg for arg in node.args if arg is not x and arg.keyword not in ("verticals", "do.points")
    ]
    labels = _labels(node, main=deparse(x), xlab="x", ylab="Fn(x)") if node.calls("plot") else []
    return ours(cx, replace(node, args=[*args, *options]), None, [("type", "s"), *labels])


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
    node = _cleaned(node)
    if node.args and node.args[0].kind.has_class("ecdf"):
        return _plot_ecdf(cx, node, node.args[0])
    return with_formula(cx, node)


@rule("hist")
def hist(cx: Translator, node: Node) -> Code:
    """``hist(x)`` gets its title. Where its value is used, it is computed first and then drawn."""
    node = _cleaned(node)
    given = matched(node).named
    if "x" not in given or not flag(given.get("plot"), True):
        return ours(cx, node)
    label = deparse(given["x"])
    labels = _labels(node, main=f"Histogram of {label}", xlab=label)
    if cx.unused is not None and cx.unused.id == node.id:
        return ours(cx, node, None, labels)
    counting = [given[name] for name in ("x", "breaks", "right", "nclass") if name in given]
    counts = ours(cx, replace(node, args=counting), None, [("plot", False)])
    counts = cx.stored(counts, "bins", node)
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
    node = _cleaned(node)
    if cx.unused is None or cx.unused.id != node.id:
        return with_formula(cx, node, [("midpoints", True)])
    given = matched(node).named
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
    node = _cleaned(node)
    if (cx.unused is not None and cx.unused.id == node.id) or not flag(node.argument("plot"), True):
        return with_formula(cx, node)
    node = replace(node, args=[arg if arg.calls("~") else cx.reused(arg) for arg in node.args])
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
    node = _cleaned(replace(node, args=[a.named(late[a]) if a in late else a for a in node.args]))
    target = (
        cx.current.args[0].name
        if cx.current.calls("<-", "=") and cx.current.args[1].id == node.id
        else ""
    )
    if cx.scope.reads.get(target):
        raise Untranslatable("our curve gives its panel, and not the points that it drew")
    function = matched(node).named.get("expr")
    if function is None or node.argument("xname"):
        raise Untranslatable("this use of curve has no counterpart here")
    label = deparse(function.args[-1]) if function.calls("function") else f"{deparse(function)}(x)"
    code = function_of(cx, function) if function.word else cx.value(function)
    return ours(cx, node, {function: code}, _labels(node, ylab=label))


@rule("expression")
def expression(cx: Translator, node: Node) -> Code:
    """``expression(beta[1])`` is ``expression("beta[1]")``, which is spelt out and never run."""
    return call("expression", map(deparse, node.args))


@rule("bquote", "substitute", "quote")
def filled_expression(cx: Translator, node: Node, expr: Node, env: Node | None = None) -> Code:
    """``bquote(mu == .(m))`` is ``expression("mu == value1", value1=m)``."""
    values: list[tuple[str | None, Part]] = []

    def without_values(part: Node) -> Node:
        if not part.calls("."):
            return replace(part, args=[without_values(arg) for arg in part.args])
        values.append((name := f"value{len(values) + 1}", cx.value(part.args[0])))
        return Node("name", name, keyword=part.keyword)

    if node.name != "bquote" and not env:  # a label, unless the code is kept or filled in
        is_filled = cx.scope.function and any(cx.scope.binds(part.name) for part in expr.walk())
        if not node.keyword.endswith(("lab", "main", "sub", "labels")) or (
            is_filled and node.name == "substitute"
        ):
            raise Untranslatable("code as a value has no counterpart here, but for a plot's label")
    elif node.name == "substitute" and env:
        if not env.calls("list") or not all(is_identifier(a.keyword) for a in env.args):
            raise Untranslatable("only a substitute with a list of values has a counterpart")
        values += [(arg.keyword, cx.value(arg)) for arg in env.args]
    return call("expression", [deparse(without_values(expr))], values)


@rule("as.expression")
def as_expression(cx: Translator, node: Node, x: Node) -> Code:
    """A label is text already."""
    return cx.value(x)


@rule("x11", "X11", "quartz", "windows", "win.graph", "dev.new", *_FILE_DEVICES)
def device(cx: Translator, node: Node) -> Code:
    """A new device is a new figure. That of a file is saved at ``dev.off``."""
    if node.calls(*_FILE_DEVICES):
        names = [arg for arg in node.args if arg.keyword in ("", "file", "filename")]
        cx.figure_file = cx.value(names[0]) if names else py("{}", f"Rplot.{node.name}")
    return py("dev_new()")


@rule("dev.off", "graphics.off")
def device_off(cx: Translator, node: Node) -> Code:
    """``dev.off()`` saves the figure, if a file was opened for it."""
    if cx.figure_file:
        cx.emit("plt.savefig({})", cx.figure_file)
        cx.figure_file = None
    cx.emit("dev_off()")
    return NOTHING


@rule("layout")
def layout(cx: Translator, node: Node, mat: Node, *rest: Node) -> Code:
    """``layout`` is ``par(mfrow)`` or ``par(mfcol)``, whose panels are all of one size."""
    cells = mat.args[0] if mat.calls("matrix") and mat.args else mat
    numbers = [arg.number for arg in cells.args] if cells.calls("c") else None
    is_in_order = (
        cells.calls(":") or cells.number == 1 or numbers == list(range(1, len(cells.args) + 1))
    )
    if len(mat.kind.lengths) != 1 or not mat.kind.high >= 1:
        raise Untranslatable("the panels of this layout are not known")
    if not is_in_order or mat.kind.lengths != cells.kind.lengths or rest:
        rows = min(max(mat.kind.extents(0), default=1), int(mat.kind.high))
        cx.out.append(Comment("# R's layout arranges these panels differently."))
        return py("par(mfrow=c({}, {}))", rows, math.ceil(mat.kind.high / rows))
    by_row = flag(matched(mat).named.get("byrow")) if mat.calls("matrix") else False
    shape = call("c", mat.kind.samples[0].dim or (mat.kind.samples[0].length, 1))
    return call("par", (), [("mfrow" if by_row else "mfcol", shape)])


@rule("plot.new", "frame")
def plot_new(cx: Translator, node: Node) -> Code:
    """An empty panel."""
    return py('plot(c(0, 1), c(0, 1), type="n", axes=False, ann=False)')


@rule("rainbow")
def rainbow(cx: Translator, node: Node, n: Node) -> Code:
    """``rainbow(n)`` is n hues round the colour wheel."""
    hue, hues = (
        variable(cx.unused_name("hue")),
        py("np.linspace(0, 1, {}, endpoint=False)", integer(cx, n)),
    )
    return py("c([to_hex(hsv_to_rgb(({0}, 1, 1))) for {0} in {1}])", hue, hues, ndim=1)


_PALETTES = {"heat.colors": "autumn", "terrain.colors": "terrain", "topo.colors": "viridis"}
_PALETTES |= {"gray.colors": "gray", "grey.colors": "gray", "hcl.colors": "viridis"}


@rule(*_PALETTES)
def palette(cx: Translator, node: Node, n: Node) -> Code:
    """For a plot, R's palettes give way to the nearest of matplotlib's."""
    if cx.current is node or cx.current.calls("<-", "="):
        raise Untranslatable(f"matplotlib's colours are not those of {node.name}")
    colours = py("plt.get_cmap({})(np.linspace(0, 0.9, {}))", _PALETTES[node.name], integer(cx, n))
    return py("c(*map(to_hex, {}))", colours, ndim=1)


@rule("adjustcolor")
def adjustcolor(cx: Translator, node: Node, col: Node, alpha_f: Node) -> Code:
    """A colour that lets the background through."""
    if not col.kind.text or not col.kind.single or not (col.string or "#").isalpha():
        raise Untranslatable("only a colour that is given by name can be made transparent here")
    return py("to_hex(to_rgba({}, {}), keep_alpha=True)", cx.value(col), cx.value(alpha_f))
