"""The functions of text."""

import re

from learnbayes.porting.python_code import Code, Untranslatable, call, plus, py, variable
from learnbayes.porting.r_tree import Node
from learnbayes.porting.shapes import constant_flag, integer, scalar, vector
from learnbayes.porting.translator import Translator, as_node, rule

_METHODS = {
    "toupper": "{}.upper()",
    "tolower": "{}.lower()",
    "trimws": "{}.strip()",
    "nchar": "len({})",
}


@rule("toString")
def to_string(cx: Translator, node: Node, x: Node) -> Code:
    """``toString(x)`` joins with commas."""
    return py('paste({}, collapse=", ")', cx.value(x))


@rule("file.path")
def file_path(cx: Translator, node: Node, *parts: Node) -> Code:
    """``file.path`` joins with slashes."""
    return call("paste", map(cx.value, parts), [("sep", "/")])


def _for_each(cx: Translator, x: Node, template: str, *more: Code | str) -> Code:
    """A template of one string, for x or for each of its entries."""
    if x.kind.missing:
        raise Untranslatable("some of the text is NA")
    text = x if x.kind.text else as_node(py("as_character({})", cx.value(x)), x.kind)
    if x.kind.single:
        return py(template, scalar(cx, text), *more, ndim=0)
    each = variable(cx.parameter_name("word", "s"))
    return py("c([{} for {} in {}])", py(template, each, *more), each, vector(cx, text), ndim=1)


@rule(*_METHODS)
def text_method(cx: Translator, node: Node, x: Node) -> Code:
    """``toupper(x)`` is ``x.upper()``."""
    return _for_each(cx, x, _METHODS[node.name])


@rule("substr", "substring")
def substr(cx: Translator, node: Node, x: Node, start: Node, stop: Node | None = None) -> Code:
    """``substr(x, 2, 4)`` is ``x[1:4]``."""
    if not start.kind.single or start.kind.low < 1 or (stop and not stop.kind.single):
        raise Untranslatable(f"{node.name} at several places has no counterpart here")
    first = plus(integer(cx, start), -1)
    return (
        _for_each(cx, x, "{}[{}:{}]", first, integer(cx, stop))
        if stop
        else _for_each(cx, x, "{}[{}:]", first)
    )


@rule("startsWith", "endsWith")
def starts_with(cx: Translator, node: Node, x: Node, prefix: Node) -> Code:
    """These are methods of Python's strings."""
    return _for_each(cx, x, f"{{}}.{node.name.lower()}({{}})", scalar(cx, prefix))


@rule("strrep")
def strrep(cx: Translator, node: Node, x: Node, times: Node) -> Code:
    """``strrep("-", 20)`` is ``"-" * 20``."""
    return _for_each(cx, x, "{} * {}", integer(cx, times))


def _pattern(pattern: Node, fixed: Node | None) -> str:
    """A regular expression that R and Python read alike."""
    if pattern.string is None or (
        not constant_flag(fixed) and re.search(r"\[\[|\[:|\\[<>]", pattern.string)
    ):
        raise Untranslatable("Python may read this pattern differently")
    return re.escape(pattern.string) if constant_flag(fixed) else pattern.string


@rule("gsub", "sub")
def substitute(
    cx: Translator,
    node: Node,
    pattern: Node,
    replacement: Node,
    x: Node,
    *,
    fixed: Node | None = None,
) -> Code:
    """``gsub`` is ``re.sub``."""
    template = "re.sub({1}, {2}, {0})" if node.name == "gsub" else "re.sub({1}, {2}, {0}, count=1)"
    return _for_each(cx, x, template, _pattern(pattern, fixed), scalar(cx, replacement))


@rule("grepl", "grep")
def grep(
    cx: Translator,
    node: Node,
    pattern: Node,
    x: Node,
    *,
    fixed: Node | None = None,
    value: Node | None = None,
) -> Code:
    """``grepl`` is ``re.search``."""
    x = cx.reusable(x)
    found = _for_each(cx, x, "bool(re.search({1}, {0}))", _pattern(pattern, fixed))
    if node.name == "grepl":
        return found
    return (
        py("{}[c({})]", vector(cx, x), found, ndim=1)
        if constant_flag(value)
        else py("which({}) + 1", found, whole=True, ndim=1)
    )


@rule("strsplit")
def strsplit(cx: Translator, node: Node, x: Node, split: Node, fixed: Node | None = None) -> Code:
    """``strsplit`` gives a list with the pieces of each string."""
    each = scalar(cx, x) if x.kind.single else variable(cx.parameter_name("word", "s"))
    if split.string == "" or split.kind.null:
        pieces = py("c(*{})", each)
    else:
        pieces = py("c(re.split({}, {}))", _pattern(split, fixed), each)
    if x.kind.single:
        return py("[{}]", pieces)
    return py("[{} for {} in {}]", pieces, each, vector(cx, x))


@rule("format", "formatC", "prettyNum")
def format_(
    cx: Translator,
    node: Node,
    x: Node,
    *,
    digits: Node | None = None,
    nsmall: Node | None = None,
    format: Node | None = None,
    width: Node | None = None,
    big_mark: Node | None = None,
    scientific: Node | None = None,
    flag: Node | None = None,
) -> Code:
    """A number as text. The decimals are R's where the call fixes them."""
    if x.kind.frame and not cx.current.calls("<-", "=", "<<-"):
        return cx.value(x)
    options = [option for option in (digits, nsmall, format, width, big_mark, flag) if option]
    if any(option.syntax != "constant" for option in options) or x.kind.frame or x.kind.list:
        raise Untranslatable(f"only {node.name} of a vector with plain options has a counterpart")
    size = f"{width.number:.0f}" if width and width.number else ""
    if not x.kind.numeric:
        return (
            py("sprintf({}, {})", f"%{'-' * (node.name == 'format')}{size}s", cx.value(x))
            if size
            else py("as_character({})", cx.value(x))
        )
    if big_mark:
        if big_mark.string != "," or not x.kind.whole or not x.kind.single:
            raise Untranslatable("only one whole number can be written with commas here")
        return py('format({}, ",")', integer(cx, x))
    if node.name == "formatC":
        letter = format.word if format else "d" if x.kind.has_type("integer") else "g"
        places = f".{digits.number:.0f}" if digits and letter != "d" else ".4" * (letter in "fe")
        return py(
            "sprintf({}, {})", f"%{flag.word if flag else ''}{size}{places}{letter}", cx.value(x)
        )
    rounded_to = x.args[-1].number if x.calls("round") and len(x.args) == 2 else None
    if nsmall and rounded_to is not None and rounded_to <= (nsmall.number or 0):
        return py("sprintf({}, {})", f"%{size}.{nsmall.number:.0f}f", cx.value(x))
    shown = digits.number if digits and digits.number else 7
    if not x.kind.single or nsmall or size or (scientific and scientific.value is not False):
        if cx.current.calls("<-", "=", "<<-"):
            raise Untranslatable("R pads these numbers and chooses their decimals together")
        return py("as_character(signif({}, {}))", cx.value(x), max(shown, 7))  # only to be shown
    if scientific or x.kind.high >= 10**shown:
        if x.kind.low < 10**shown:
            return py('np.format_float_positional(signif({}, {}), trim="-")', scalar(cx, x), shown)
        return py('sprintf("%.0f", {})', scalar(cx, x))
    return py("as_character(signif({}, {}))", scalar(cx, x), shown)
