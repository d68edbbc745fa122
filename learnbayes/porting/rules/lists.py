"""R's lists: a dict if the parts have names, and a list if not."""

from collections.abc import Sequence

from learnbayes.porting.python_code import (
    Code,
    Part,
    Untranslatable,
    dict_of,
    list_of,
    py,
    starred,
    variable,
)
from learnbayes.porting.r_tree import Node
from learnbayes.porting.rules.assignments import list_item
from learnbayes.porting.shapes import constant_flag, vector
from learnbayes.porting.translator import Translator, rule


@rule("list")
def list_(cx: Translator, node: Node) -> Code:
    """``list(a = 1)`` is ``{"a": 1}``, and ``list(1, 2)`` is ``[1, 2]``."""
    parts = [part for part in node.args if part.syntax != "empty"]
    if len(parts) == 1 and parts[0].is_name("..."):
        return (
            py("dict({})", variable("..kwargs"))
            if node.kind.named
            else py("list({})", variable("..args"))
        )
    if not any(part.keyword for part in parts):
        return list_of(list_item(cx, part) for part in parts)
    if len({part.keyword for part in parts} - {""}) < len(parts):
        raise Untranslatable("a list with some names missing or repeated has no counterpart here")
    return dict_of([(part.keyword, list_item(cx, part)) for part in parts])


def joined_lists(cx: Translator, parts: Sequence[Node]) -> Code:
    """``c(a, b)``, where some are lists."""
    is_named = [bool(part.keyword or part.kind.named) for part in parts if part.kind.lengths != {0}]
    if not any(is_named):
        items: list[Code] = []
        for part in parts:
            if part.calls("list"):
                items += [list_item(cx, item) for item in part.args]
            elif part.kind.ever_null:
                items.append(starred(py("{} or []", cx.value(part))))
            else:
                items.append(cx.value(part) if part.kind.single else starred(cx.value(part)))
        return list_of(items)
    if not all(is_named) or not all(part.kind.list != bool(part.keyword) for part in parts):
        raise Untranslatable("a list with some names missing has no counterpart here")
    pairs: list[tuple[Part, Part]] = [(part.keyword or None, cx.value(part)) for part in parts]
    return dict_of(pairs)


@rule("as.list")
def as_list(cx: Translator, node: Node, x: Node) -> Code:
    """``as.list(x)`` is a list of the entries, or a dict of them by name."""
    if x.kind.list:
        return cx.value(x)
    if x.kind.frame:
        return py("lapply({}, c)", cx.value(x))
    return py("{}.to_dict()" if x.kind.named else "list({})", vector(cx, x))


@rule("unlist")
def unlist(cx: Translator, node: Node, x: Node, *, use_names: Node | None = None) -> Code:
    """``unlist`` stays."""
    return py(
        "unlist({})" if constant_flag(use_names, True) else "as_vector(unlist({}))",
        cx.value(x),
        ndim=max(node.kind.ndim, 1),
    )


@rule("modifyList")
def modify_list(cx: Translator, node: Node, x: Node, val: Node) -> Code:
    """``modifyList(a, b)`` is ``{**a, **b}``, for lists that hold no lists."""
    return dict_of([(None, cx.value(x)), (None, cx.value(val))])
