"""Rewrite as a ``for`` loop an ``sapply`` or ``lapply`` that is run only to plot or to print."""

from collections.abc import Sequence

from learnbayes.porting.kinds import Kind
from learnbayes.porting.r_tree import Node, constant, name_of
from learnbayes.porting.scopes import Scope, find_scopes

# These mean something else outside a function.
_NEED_A_FUNCTION = ("return", "<<-", "on.exit", "missing", "rm", "remove", "exists", "ls")


def rewrite_as_loops(statements: Sequence[Node]) -> None:
    """Change, in place, each such statement of the top level."""
    scopes = find_scopes(statements)
    top = scopes[0]
    if any(map(top.binds, ("sapply", "lapply", "invisible"))):
        return
    taken = {name for uses in (top.bindings, top.reads) for name in uses if uses[name]}
    for node in statements:
        if not node.error:
            _rewrite(node, scopes, taken, is_shown=True)


def _rewrite(node: Node, scopes: dict[int, Scope], taken: set[str], is_shown: bool) -> None:
    """Make a loop of one statement, if that is safe.

    The function's variables become the script's, so none of them may have a name that is `taken`.
    """
    is_hidden = node.calls("invisible") and len(node.args) == 1
    applied = node.args[0] if is_hidden else node
    is_shown = is_shown and not is_hidden
    if not _applies_written_function(applied) or (is_shown and not _gives_nothing(applied)):
        return
    values, function = applied.args
    parameter, body = function.args
    scope = scopes[function.id]
    own = {parameter.keyword, *(name for name in scope.bindings if scope.binds(name))}
    if own & (taken | scope.read_first) or any(n.calls(*_NEED_A_FUNCTION) for n in body.walk()):
        return
    if scope.functions:  # which could hide one of R's from later lines
        return
    node.name, node.kind = "for", constant(None).kind
    node.args = [name_of(parameter.keyword, Kind()), values.named(""), body]
    for inner in body.args if body.calls("{") else [body]:
        _rewrite(inner, scopes, taken | own, is_shown=False)


def _applies_written_function(node: Node) -> bool:
    """Whether a node is ``sapply(values, function(x) ...)``, with no more arguments."""
    if not node.calls("sapply", "lapply") or len(node.args) != 2:
        return False
    values, function = node.args
    return (
        values.keyword in ("", "X")
        and function.keyword in ("", "FUN")
        and function.calls("function")
        and len(function.args) == 2
        and function.args[0].keyword != "..."
    )


def _gives_nothing(node: Node) -> bool:
    """Whether the value is NULL, or a list of nothing else."""
    if _applies_written_function(node):
        return _gives_nothing(node.args[1].args[-1])
    if node.calls("{", "if") and node.args:
        return all(map(_gives_nothing, node.args[1:] if node.calls("if") else node.args[-1:]))
    return node.kind.null or node.calls("for", "while")
