"""Figures, their panels, and the files that they are saved in."""

import math

from learnbayes.porting.python_code import Code, Comment, Untranslatable, call, py
from learnbayes.porting.r_tree import Node
from learnbayes.porting.rules.learnbayes_calls import our_arguments
from learnbayes.porting.shapes import constant_flag
from learnbayes.porting.translator import NOTHING, Translator, rule

_FILE_DEVICES = ("pdf", "png", "jpeg", "tiff", "svg", "postscript", "bmp")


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
    by_row = constant_flag(our_arguments(mat).named.get("byrow")) if mat.calls("matrix") else False
    shape = call("c", mat.kind.seen[0].dim or (mat.kind.seen[0].length, 1))
    return call("par", (), [("mfrow" if by_row else "mfcol", shape)])


@rule("plot.new", "frame")
def plot_new(cx: Translator, node: Node) -> Code:
    """An empty panel."""
    return py('plot(c(0, 1), c(0, 1), type="n", axes=False, ann=False)')


@rule("dev.copy", "dev.print", "dev.copy2pdf")
def copy_to_file(cx: Translator, node: Node, *rest: Node) -> Code:
    """A copy of the figure in a file is ``plt.savefig``."""
    names = [arg for arg in rest if arg.keyword in ("", "file", "filename") and arg.kind.text]
    if not names:
        raise Untranslatable(f"{node.name} names no file")
    cx.emit("plt.savefig({})", cx.value(names[0]))
    return NOTHING
