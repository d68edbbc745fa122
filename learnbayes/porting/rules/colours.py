"""R's palettes and transparent colours, as matplotlib's."""

from learnbayes.porting.python_code import Code, Untranslatable, py, variable
from learnbayes.porting.r_tree import Node
from learnbayes.porting.shapes import integer
from learnbayes.porting.translator import Translator, rule


@rule("rainbow")
def rainbow(cx: Translator, node: Node, n: Node) -> Code:
    """``rainbow(n)`` is n hues round the colour wheel."""
    hue, hues = (
        variable(cx.parameter_name("hue")),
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
