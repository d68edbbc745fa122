"""Find which of a loop's variables are live: used after the pass that assigned them.

The others need not leave a kernel, and so may be of any kind. When in doubt, a variable is live.
"""

import ast
import re
from collections.abc import Iterable, Iterator, Sequence

#: Code that has variables of its own, and may run at any later time.
SCOPES = ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda, ast.ClassDef, ast.GeneratorExp


def live_variables(loop: ast.For, function: ast.FunctionDef) -> set[str]:
    """Those that a later pass, an inner function or the lines after the loop may read."""
    live: set[str] = set()
    assigned = _follow(loop.body, _targets(loop.target), live)
    parts = [x for statement in function.body for x in ast.walk(statement)]
    for x in parts:
        if isinstance(x, SCOPES):
            live |= _reads([x]) - _parameters(x)
        elif isinstance(x, ast.Nonlocal):
            live |= {*x.names}
        elif isinstance(x, ast.Constant) and re.search("[~<>=]", text := str(x.value)):
            live |= {*re.findall(r"\w+", text)}  # a formula or a condition names variables

    # Python makes the last pass, and so gives the right value to whatever each pass assigns. That
    # fails if a pass can be cut short, or if the function goes on after an error in one.
    catches = any(isinstance(x, ast.Try | ast.TryStar | ast.With) for x in parts)
    if catches or has_own(loop, ast.Break, ast.Continue):
        assigned = set()
    lines = range(loop.lineno, (loop.end_lineno or 0) + 1)
    read_outside = {x.id for x in _reading_nodes([function]) if x.lineno not in lines}
    return live | ((read_outside | _reads([loop.iter])) - assigned)


def has_own(loop: ast.For, *kinds: type) -> bool:
    """Whether a loop has a statement of one of these kinds that is not in an inner loop."""

    def is_among(nodes: Iterable[ast.AST]) -> bool:
        return any(isinstance(x, kinds) or is_among(parts_of(x)) for x in nodes)

    def parts_of(x: ast.AST) -> Iterable[ast.AST]:
        return x.orelse if isinstance(x, ast.For | ast.While) else ast.iter_child_nodes(x)

    return is_among(loop.body)


def names_in(nodes: Iterable[ast.AST]) -> set[str]:
    """All the names in some code."""
    return {x.id for node in nodes for x in ast.walk(node) if isinstance(x, ast.Name)}


def _parameters(scope: ast.AST) -> set[str]:
    args = getattr(scope, "args", None)
    return {x.arg for x in args.args} - names_in(args.defaults) if args else set()


def _reading_nodes(nodes: Iterable[ast.AST]) -> Iterator[ast.Name]:
    """The names that need a value: those that are loaded or deleted, and the x of ``x += 1``."""
    for x in (x for node in nodes for x in ast.walk(node)):
        name = x.target if isinstance(x, ast.AugAssign) else x
        if isinstance(name, ast.Name) and (name is not x or not isinstance(name.ctx, ast.Store)):
            yield name


def _reads(nodes: Iterable[ast.AST]) -> set[str]:
    return {x.id for x in _reading_nodes(nodes)}


def _targets(*nodes: ast.AST) -> set[str]:
    """The variables that these targets of an assignment assign."""
    tuples = [x for node in nodes if isinstance(node, ast.Tuple | ast.List) for x in node.elts]
    names = {x.id for x in nodes if isinstance(x, ast.Name)}
    return names | _targets(*tuples) if tuples else names


def _follow(body: Sequence[ast.stmt], assigned: set[str], early: set[str]) -> set[str]:
    """The variables that are surely assigned after `body`. Those read before go into `early`."""
    for node in body:
        match node:
            case ast.If(test, yes, no):
                early |= _reads([test]) - assigned
                assigned = _follow(yes, assigned, early) & _follow(no, assigned, early)
            case ast.For(target, iterable, inner, []):
                early |= _reads([iterable, target]) - assigned
                _follow(inner, assigned | _targets(target), early)
            case ast.While(test, inner, []):
                early |= _reads([test]) - assigned
                _follow(inner, assigned, early)
            case _:
                early |= _reads([node]) - assigned
                assigned = assigned | _targets(*getattr(node, "targets", []))
    return assigned
