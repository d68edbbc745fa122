"""``print``, ``cat`` and the other functions of the console."""

from learnbayes.porting.python_code import Code, Untranslatable, call, py
from learnbayes.porting.r_tree import Node, call_of
from learnbayes.porting.rules.errors import message_of
from learnbayes.porting.rules.learnbayes_calls import our_call
from learnbayes.porting.shapes import constant_flag, flat
from learnbayes.porting.translator import NOTHING, Translator, rule

# Options of print that change only the layout.
_LAYOUT = {
    "digits", "quote", "row.names", "right", "max", "na.print", "zero.print", "caption",
    "col.names", "align", "format", "booktabs", "escape", "print.gap",
}  # fmt: skip


@rule("print", "show", "kable", "View", "print.default", "print.table")
def print_(cx: Translator, node: Node, x: Node, *options: Node) -> Code:
    """``print(x)`` prints all the digits, whatever R was asked for."""
    if any(option.keyword not in ("", *_LAYOUT) for option in options):
        raise Untranslatable(f"{node.name} with these options has no counterpart here")
    if cx.is_discarded(node) or "visible" in node.events:
        cx.emit("print({})", cx.value(x))
        return NOTHING
    code = cx.in_variable(cx.value(x), "shown")
    cx.emit("print({})", code)
    return code


@rule("str")
def structure(cx: Translator, node: Node, object: Node, *options: Node) -> Code:
    """``str(d)`` is ``d.info()``, and anything else is printed, with long arrays cut short."""
    if object.kind.frame:
        cx.emit("{}.info()", cx.value(object))
    elif object.kind.list or max(object.kind.lengths, default=0) > 10:
        cx.emit("with np.printoptions(threshold=10): print({})", cx.value(object))
    else:
        cx.emit("print({})", cx.value(object))
    return NOTHING


@rule("class", "typeof", "mode")
def class_(cx: Translator, node: Node, x: Node) -> Code:
    """A class can be shown, but Python's have other names than R's."""
    if "visible" not in node.events or cx.scope is not cx.top:
        raise Untranslatable("Python's classes have other names than R's")
    return py("type({})", cx.value(x))


@rule("cat")
def cat(cx: Translator, node: Node) -> Code:
    """``cat`` stays, and ``fill = TRUE`` ends the line."""
    if node.argument("file"):
        raise Untranslatable("cat to a file has no counterpart here")
    fill = node.argument("fill")
    args = [arg if arg.keyword == "sep" else arg.named("") for arg in node.args if arg is not fill]
    given = {arg: py("as_integer({})", cx.value(arg)) for arg in args if arg.kind.factor}
    cx.emit("{}", our_call(cx, call_of("cat", *args, like=node), given))
    sep = node.argument("sep")
    if constant_flag(fill) and "\n" not in ((sep and sep.string) or ""):
        cx.emit("print()")
    return NOTHING


@rule("message")
def message(cx: Translator, node: Node) -> Code:
    """``message`` prints."""
    return py("print({})", message_of(cx, node))


@rule("writeLines")
def write_lines(cx: Translator, node: Node, text: Node) -> Code:
    """``writeLines`` prints each string on a line."""
    return py("print({})" if text.kind.single else 'print(*{}, sep="\\n")', flat(cx, text))


@rule("readline")
def readline(cx: Translator, node: Node, prompt: Node | None = None) -> Code:
    """``readline`` is ``input``."""
    return call("input", [cx.value(prompt)] if prompt else [])
