"""The plots that we lack, drawn by matplotlib on a panel of ours."""

from collections.abc import Sequence
from dataclasses import replace

from learnbayes.porting.deparsing import deparse
from learnbayes.porting.kinds import Kind
from learnbayes.porting.python_code import Code, Part, Untranslatable, call, py
from learnbayes.porting.r_tree import Node, call_of, constant
from learnbayes.porting.shapes import flat, matrix
from learnbayes.porting.translator import NOTHING, NOWHERE, Translator, rule

# The options that are passed on, and those that change only the look and are dropped.
_TITLES = ("main", "sub", "xlab", "ylab", "xlim", "ylim")
_LOOKS = {
    "col", "color", "color.palette", "nlevels", "border", "shade", "expand", "ticktype", "lwd",
    "las", "box", "axes", "ltheta", "lphi", "r", "d", "nticks", "useRaster",
}  # fmt: skip


def _grid(cx: Translator, x: Node | None, y: Node | None, z: Node | None) -> list[Code]:
    """x, y and the heights. matplotlib's have a row for each y, and R's a row for each x."""
    if z is None and x is not None and x.kind.list:
        parts = cx.value(cx.reusable(x, "surface"))
        return [py(template, parts) for template in ('{}["x"]', '{}["y"]', '{}["z"].T')]
    if z is None and y is None:
        x, z = None, x
    if z is None:
        raise Untranslatable("the heights of this surface are not given")
    heights = matrix(cx, cx.reusable(z, "heights"))
    sides = [
        flat(cx, cx.reusable(side)) if side else py(f"seq(0, 1, length_out={count}({{}}))", heights)
        for side, count in ((x, "nrow"), (y, "ncol"))
    ]
    return [*sides, py("{}.T", heights)]


def _options(cx: Translator, node: Node, rest: Sequence[Node], *others: str) -> dict[str, Part]:
    """The titles and limits. Colours are matplotlib's own."""
    for arg in rest:
        if arg.keyword.split(".")[0] not in (*_TITLES, *_LOOKS, *others, "cex", "font"):
            raise Untranslatable(f"{node.name} with the argument {arg.keyword} has no counterpart")
    return {arg.keyword: cx.value(arg) for arg in rest if arg.keyword in _TITLES}


@rule("image", "filled.contour")
def image(
    cx: Translator,
    node: Node,
    x: Node | None = None,
    y: Node | None = None,
    z: Node | None = None,
    *rest: Node,
) -> Code:
    """``image`` is ``pcolormesh``, and ``filled.contour`` is ``contourf``."""
    across, up, heights = _grid(cx, x, y, z)
    labels = {"xlab": deparse(x), "ylab": deparse(y)} if x and y and node.name == "image" else {}
    options = {
        "type": "n",
        "xaxs": "i",
        "yaxs": "i",
        "xlab": "",
        "ylab": "",
        **labels,
        **_options(cx, node, rest, "zlim", "plot"),
    }
    corners = [py("{}[[0, -1]]", side) for side in (across, up)]
    panel = cx.in_variable(call("plot", corners, options.items()), "ax")
    if node.name == "image":
        cx.emit('{}.pcolormesh({}, {}, {}, cmap="YlOrRd")', panel, across, up, heights)
    else:
        cx.emit(
            'plt.colorbar({}.contourf({}, {}, {}, 20, cmap="YlOrRd"))', panel, across, up, heights
        )
    for arg in rest:
        if arg.keyword.startswith("plot."):  # code that draws over the surface
            cx.write(arg.named(""), NOWHERE)
    return NOTHING


@rule("persp")
def persp(
    cx: Translator,
    node: Node,
    x: Node | None = None,
    y: Node | None = None,
    z: Node | None = None,
    *rest: Node,
) -> Code:
    """``persp`` is ``plot_surface``, in a figure of its own."""
    if not cx.is_discarded(node):
        raise Untranslatable("the projection that persp gives has no counterpart here")
    across, up, heights = _grid(cx, x, y, z)
    given = {arg.keyword: arg for arg in rest}
    options = _options(cx, node, rest, "theta", "phi", "zlab", "zlim", "scale")
    turn = py("{} - 90", cx.value(given["theta"])) if "theta" in given else -90
    view = [("azim", turn), ("elev", cx.value(given["phi"]) if "phi" in given else 15)]
    options |= {"zlab": cx.value(given["zlab"])} if "zlab" in given else {}
    names = {"main": "title", "xlab": "xlabel", "ylab": "ylabel", "zlab": "zlabel"}
    titles = [(names[key], code) for key, code in options.items() if key in names]
    panel = cx.in_variable(
        call("plt.figure().add_subplot", (), [("projection", "3d"), *view, *titles]), "ax"
    )
    cx.emit("{}.plot_surface(*np.meshgrid({}, {}), {})", panel, across, up, heights)
    return NOTHING


@rule("pie")
def pie(cx: Translator, node: Node, x: Node, labels: Node | None = None, *rest: Node) -> Code:
    """``pie`` is matplotlib's."""
    shares = flat(cx, cx.reusable(x, "shares"))
    names = cx.value(labels) if labels else py("names({})", shares)
    options = _options(cx, node, rest, "radius", "clockwise")
    titles = [("title", options["main"])] if "main" in options else []
    cx.emit("{}.pie({}, labels={})", call("plt.figure().add_subplot", (), titles), shares, names)
    return NOTHING


@rule("ts", "as.ts")
def time_series(cx: Translator, node: Node, data: Node) -> Code:
    """A time series that starts at 1 is its values."""
    return cx.value(data)


@rule("plot.ts", "ts.plot")
def plot_series(cx: Translator, node: Node, x: Node, *rest: Node) -> Code:
    """A series is plotted as a line against time."""
    if any(not arg.keyword for arg in rest) or (x.kind.full_matrix and node.name == "plot.ts"):
        raise Untranslatable(f"{node.name} of several series has no counterpart here")
    usual = {"type": "l", "xlab": "Time"}
    options = [constant(text).named(key) for key, text in usual.items() if not node.argument(key)]
    series = x.args[0] if x.calls("ts", "as.ts") and len(x.args) == 1 else x
    values = replace(
        series, keyword="", kind=Kind(tuple(replace(s, classes=()) for s in series.kind.seen))
    )
    return cx.value(
        call_of("matplot" if x.kind.full_matrix else "plot", values, *rest, *options, like=node)
    )


@rule("dotchart")
def dotchart(cx: Translator, node: Node, x: Node, labels: Node | None = None, *rest: Node) -> Code:
    """A dot chart is a plot of the values against their places, with names up the side."""
    if x.kind.full_matrix:
        raise Untranslatable("a dot chart of a matrix has no counterpart here")
    values = flat(cx, cx.reusable(x))
    places = py("seq_along({})", values)
    options = {"type": "n", "xlab": "", "ylab": "", "yaxt": "n", **_options(cx, node, rest, "pch")}
    cx.emit("{}", call("plot", [values, places], options.items()))
    cx.emit('abline(h={}, lty="dotted", col="gray")', places)
    cx.emit("points({}, {})", values, places)
    if labels or x.kind.named:
        names = cx.value(labels) if labels else py("names({})", values)
        cx.emit("axis(2, {}, {}, las=1)", places, names)
    return NOTHING


@rule("pacf")
def pacf(cx: Translator, node: Node) -> Code:
    """``pacf`` is a kind of ``acf``."""
    return cx.value(call_of("acf", *node.args, constant("partial").named("type"), like=node))


@rule("qqplot")
def qqplot(cx: Translator, node: Node, x: Node, y: Node, *rest: Node) -> Code:
    """The quantiles of two samples, at as many points as the smaller has."""
    first, second = (flat(cx, cx.reusable(sample, "sample")) for sample in (x, y))
    sides = [py("sort({})", first), py("sort({})", second)]
    if x.kind.lengths != y.kind.lengths:
        shares = cx.in_variable(
            py("np.linspace(0, 1, min(len({}), len({})))", first, second), "shares"
        )
        sides = [py("np.quantile({}, {})", sample, shares) for sample in (first, second)]
    options = {"xlab": deparse(x), "ylab": deparse(y), **_options(cx, node, rest, "pch")}
    return call("plot", sides, options.items())


@rule("stripchart")
def stripchart(cx: Translator, node: Node, x: Node, *rest: Node) -> Code:
    """The strip chart of one sample is its points on a line."""
    if not x.kind.numeric:
        raise Untranslatable("only the strip chart of one sample has a counterpart")
    values = flat(cx, cx.reusable(x))
    options = {"pch": 0, "xlab": "", "ylab": "", "yaxt": "n", **_options(cx, node, rest, "pch")}
    return call("plot", [values, py("rep(1, len({}))", values)], options.items())
