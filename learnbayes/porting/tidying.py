"""Small changes that make the translated code read as Python, and never change what it does."""

import ast
from collections import Counter
from collections.abc import Iterator, Sequence

from learnbayes.porting.layout import one_line
from learnbayes.porting.python_code import (
    NAME_MARK,
    Code,
    Comment,
    if_else,
    makes_calls,
    py,
    rewrite_blocks,
    same_code,
    statement,
)


def tidied(body: list[ast.stmt]) -> list[ast.stmt]:
    """A block and all the blocks inside it, tidied."""
    tidy: list[ast.stmt] = []
    for node in body:
        rewrite_blocks(node, tidied)
        if isinstance(node, ast.FunctionDef):
            _tidy_function(node)
        elif isinstance(node, ast.For | ast.While):
            _bind_loop_variables(node)
        if isinstance(node, ast.If):
            tidy += _tidy_if(node)
        elif not _does_nothing(node):
            tidy.append(node)
    return tidy


def _without_comments(body: Sequence[ast.stmt]) -> list[ast.stmt]:
    return [node for node in body if not isinstance(node, Comment)]


def _comments(*bodies: Sequence[ast.stmt]) -> list[ast.stmt]:
    return [Comment(n.text) for body in bodies for n in body if isinstance(n, Comment) and n.text]


def _does_nothing(node: ast.stmt) -> bool:
    return isinstance(node, ast.Assign) and same_code(node.targets[0], node.value)


def _tidy_if(node: ast.If) -> list[ast.stmt]:
    """The statements for an ``if``, without empty branches and with nested tests joined."""
    body, otherwise = _without_comments(node.body), _without_comments(node.orelse)
    if not otherwise:
        node.orelse = _comments(node.orelse)
    elif len(otherwise) == 1 and isinstance(chained := otherwise[0], ast.If):
        chained.body, node.orelse = [*_comments(node.orelse), *chained.body], [chained]
        if [*map(ast.dump, body)] == [*map(ast.dump, _without_comments(chained.body))] and body:
            node.test, node.orelse = py("{} or {}", node.test, chained.test).tree, chained.orelse
            return _tidy_if(node)
    if not body and not otherwise:
        if not makes_calls(node.test):
            return _comments(node.body, node.orelse)
    elif len(body) == 1 and not node.orelse:
        if isinstance(inner := body[0], ast.If) and not inner.orelse:
            test = py("{} and {}", node.test, inner.test).tree
            return [ast.If(test, [*_comments(node.body), *inner.body], [])]
        if extreme := _as_max_or_min(node.test, inner):
            return [*_comments(node.body), extreme]
    elif len(node.body) == len(node.orelse) == 1:
        return [_as_one_line(node.test, node.body[0], node.orelse[0]) or node]
    return [node]


def _as_max_or_min(test: ast.expr, action: ast.stmt) -> ast.stmt | None:
    """``if x > top: top = x`` is ``top = max(top, x)``."""
    match test, action:
        case ast.Compare(a, [ast.Lt() | ast.LtE() | ast.Gt() | ast.GtE() as op], [b]), ast.Assign(
            [kept], new
        ):
            if (same_code(kept, a) and same_code(new, b)) or (
                same_code(kept, b) and same_code(new, a)
            ):
                rises = isinstance(op, ast.Lt | ast.LtE) == same_code(kept, a)
                template = "{0} = max({0}, {1})" if rises else "{0} = min({0}, {1})"
                return None if makes_calls(new) else statement(template, kept, new)
    return None


def _as_one_line(test: ast.expr, yes: ast.stmt, no: ast.stmt) -> ast.stmt | None:
    """One short line for two branches that each assign the same variable, or return a truth."""
    match yes, no:
        case ast.Return(ast.Constant(bool(first))), ast.Return(ast.Constant(bool(second))):
            return (
                statement("return {}" if first else "return not {}", test)
                if first != second
                else None
            )
        case ast.Assign([first_target], a), ast.Assign([second_target], b) if same_code(
            first_target, second_target
        ):
            value = if_else(Code(a), Code(test), Code(b)).tree
            is_short = len(one_line(first_target) + one_line(value)) < 72 and not isinstance(
                b, ast.IfExp
            )
            return statement("{} = {}", first_target, value) if is_short else None
    return None


def _own_nodes(function: ast.AST) -> Iterator[ast.AST]:
    """The nodes of a function, without those of the functions inside it."""
    for child in ast.iter_child_nodes(function):
        yield child
        if not isinstance(child, ast.FunctionDef | ast.Lambda):
            yield from _own_nodes(child)


def _targets(node: ast.AST) -> list[ast.Name]:
    if not isinstance(node, ast.Assign | ast.For):
        return []
    target = node.targets[0] if isinstance(node, ast.Assign) else node.target
    parts = target.elts if isinstance(target, ast.Tuple) else [target]
    return [part for part in parts if isinstance(part, ast.Name)]


def targets_in(node: ast.AST) -> list[ast.Name]:
    """The names that a statement assigns, outside the functions that it defines."""
    return [target for inner in [node, *_own_nodes(node)] for target in _targets(inner)]


def reads_in(node: ast.AST) -> set[str]:
    """The names that a statement reads, also inside the functions that it defines."""
    mentions: Counter[str] = Counter()
    for inner in ast.walk(node):
        if isinstance(inner, ast.Name):
            mentions[inner.id] += 1
        mentions.subtract(target.id for target in _targets(inner))
    return {name for name, count in mentions.items() if count > 0}


def _tidy_function(function: ast.FunctionDef) -> None:
    """Drop a ``return`` that gives nothing, and mark the variables that are never read."""
    nodes = list(_own_nodes(function))
    returns = [node for node in nodes if isinstance(node, ast.Return)]
    if all(node.value is None or same_code(node.value, py("None")) for node in returns):
        for node in returns:
            node.value = None
        _drop_last_return(function.body)
    shared = {name for n in nodes if isinstance(n, ast.Global | ast.Nonlocal) for name in n.names}
    read = reads_in(function) | shared | {arg.arg for arg in function.args.args}
    for assignment in (node for node in nodes if isinstance(node, ast.Assign)):
        target = assignment.targets[0]
        if (
            isinstance(target, ast.Name)
            and target.id not in read
            and target.id.startswith(NAME_MARK)
        ):
            assignment.targets = [
                ast.Name(f"{NAME_MARK}_{target.id[1:]}")
            ]  # Python's mark for unused


def _drop_last_return(body: list[ast.stmt]) -> None:
    last = next(reversed(_without_comments(body)), None)
    if isinstance(last, ast.Return):
        body.remove(last)
    elif isinstance(last, ast.If):
        _drop_last_return(last.body)
        _drop_last_return(last.orelse)


def _bind_loop_variables(loop: ast.For | ast.While) -> None:
    """Give a function that is made in a loop the loop's values of that pass, as ``j=j``."""
    changing = {target.id for target in targets_in(loop)}
    for place, node in enumerate(loop.body):
        nodes = [node] if isinstance(node, ast.FunctionDef) else list(_own_nodes(node))
        # A lambda that is kept for later must see later values, as R's function does.
        calls = (n for n in nodes if isinstance(n, ast.Call) and isinstance(n.func, ast.Name))
        passed = {id(arg) for c in calls for arg in [*c.args, *(k.value for k in c.keywords)]}
        for inner in nodes:
            if isinstance(inner, ast.FunctionDef) or (
                isinstance(inner, ast.Lambda) and id(inner) in passed
            ):
                parameters = inner.args
                own = {arg.arg for arg in ast.walk(inner) if isinstance(arg, ast.arg)}
                own |= {target.id for target in targets_in(inner)}
                free = (reads_in(inner) & changing) - own
                if isinstance(inner, ast.FunctionDef):  # which may be called after they change
                    free -= {t.id for later in loop.body[place + 1 :] for t in targets_in(later)}
                for name in sorted(free):
                    if parameters.vararg:
                        parameters.kwonlyargs.append(ast.arg(name))
                        parameters.kw_defaults.append(ast.Name(name))
                    else:
                        parameters.args.append(ast.arg(name))
                        parameters.defaults.append(ast.Name(name))
