"""Rewrite R's several ways of saying one thing as one, so that fewer rules are needed."""

from dataclasses import replace

from learnbayes.porting.kinds import Kind, kind_of
from learnbayes.porting.r_tree import (
    ASSIGNMENTS,
    Node,
    call_of,
    name_of,
    sets_knitr_options,
)

# These evaluate one argument again and again. Each has that argument's position, and the
# parameters of the function that is made of it.
_REPEATED = {"replicate": (1, ()), "curve": (0, ("x",))}
# These give the value of their argument.
_WRAPPERS = ("suppressWarnings", "suppressMessages", "suppressPackageStartupMessages", "force")


def simplified(node: Node) -> Node:
    """The same R in fewer forms. The node is changed in place, or another takes its place.

    ``"x" <- 1`` and ``assign("x", 1)`` become ``x <- 1``, ``pkg::f`` becomes ``f``, and
    ``suppressWarnings(x)`` becomes ``x``. ``local(x)`` becomes the call of a function without a
    name.
    """
    node.args = [simplified(arg) for arg in node.args]
    if node.callee:
        node.callee = simplified(node.callee)
    first = node.args[0] if node.args else node
    if node.calls(*ASSIGNMENTS) and first.string:
        node.args[0] = replace(first, syntax="name", name=first.string, value=None)
    elif node.calls("assign") and first.string and len(node.args) == 2:
        node.name, node.args = "<-", [name_of(first.string, Kind()), node.args[1].named("")]
    elif node.calls("::") and len(node.args) == 2:
        node.syntax, node.name, node.args = "name", node.args[1].word, []
    elif node.calls(*_WRAPPERS) and len(node.args) == 1:
        return replace(first, keyword=node.keyword, lines=node.lines, error=node.error)
    elif sets_knitr_options(node):
        node.callee, node.name = None, "options"
    elif node.calls("local") and len(node.args) == 1:
        _make_function(node, 0, ())
        node.callee, node.name, node.args = node.args[0], "", []
    elif node.calls(*_REPEATED):
        _make_function(node, *_REPEATED[node.name])
    return node


def _make_function(node: Node, place: int, parameters: tuple[str, ...]) -> None:
    """Make a function of the expression in ``replicate(9, f())`` or ``curve(g(x))``."""
    unnamed = [arg for arg in node.args if not arg.keyword]
    if place and node.argument("n"):  # replicate(n = 9, f()) has no unnamed argument before it
        place -= 1
    body = node.argument("expr") or (unnamed[place] if place < len(unnamed) else None)
    if body and not (parameters and body.is_name() and not body.is_name("x")):
        empty = [Node("empty", keyword=name) for name in parameters]
        function = call_of("function", *empty, body.named(""), like=body, kind=kind_of("closure"))
        function.bracketed, function.was_expression = False, True
        function.id = -body.id  # each scope needs a number of its own
        node.args[node.args.index(body)] = function
