"""Rewrite a function so that each of its loops can hand passes to a kernel.

    for i in range(m):         becomes      for i in _loops_[0](lambda: (i, x), range, m):
        x = rnorm(1, x)                         x = rnorm(1, x)

The body stays as it is. The object that it now loops over gives Python the first passes, and leaves
out those that it has had a kernel make. The lambda is never called: it only makes Python keep the
variables in cells, through which they can be read and written from outside.
"""

import ast
import copy
import functools
import pickle
import re
from collections.abc import Iterable, Iterator, Sequence
from types import CodeType, FunctionType

from learnbayes.compiling.overloading import Unsupported
from learnbayes.compiling.running import Loop
from learnbayes.compiling.sources import compiled_functions, definition_of

_SCOPES = ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda, ast.ClassDef, ast.GeneratorExp
# With these, code can see variables without naming them.
_PEEKING = {"locals", "vars", "dir", "eval", "exec", "breakpoint", "_getframe", "currentframe"}


def lifted(function: FunctionType) -> FunctionType:
    """A function that does the same, with a `Loop` behind each of its loops."""
    code, loops = _rewritten(function.__code__, function.__code__.co_filename)
    if not loops:
        return function
    new = FunctionType(
        code, function.__globals__, None, function.__defaults__, function.__closure__
    )
    new.__kwdefaults__ = {**(function.__kwdefaults__ or {}), "_loops_": loops}
    return new


@functools.lru_cache(256)  # for a function that is defined afresh in each call of another
def _rewritten(code: CodeType, file: str) -> tuple[CodeType, list[Loop]]:
    original, module = definition_of(code)
    if not isinstance(original, ast.FunctionDef):
        return code, []
    if peeking := _PEEKING & {*code.co_names}:
        raise Unsupported(f"{min(peeking)} can see any variable; do without it")
    node, module = pickle.loads(pickle.dumps((original, module)))  # a quick deep copy
    loops: list[Loop] = []

    def lift(parent: ast.AST, outer: list[Loop]) -> None:
        for _, children in ast.iter_fields(parent):
            for i, child in enumerate(children if isinstance(children, list) else []):
                around = outer
                # An inner `while` is most often a rejection sampler of a few passes.
                is_loop = isinstance(child, ast.For) or (type(child) is ast.While and not outer)
                if is_loop and not child.orelse and _can_be_in_a_lambda(child):
                    children[i] = child = _as_for(child)
                    loop = Loop(code, copy.deepcopy(child), _lasting(child, original), outer)
                    ends = (ast.Break, ast.Return)
                    loop.may_end_early = any(
                        isinstance(x, ends) for x in own_statements(child.body)
                    )
                    child.iter, around = _call_of(len(loops), child), [*outer, loop]
                    loops.append(loop)
                if isinstance(child, ast.AST) and not isinstance(child, (*_SCOPES, ast.expr)):
                    lift(child, around)

    lift(node, [])
    node.args.kwonlyargs.append(ast.arg("_loops_"))
    node.args.kw_defaults.append(None)
    (new_code,) = compiled_functions(ast.fix_missing_locations(module), code)
    if new_code.co_freevars != code.co_freevars:
        raise Unsupported("its variables are shared in an unusual way")
    return new_code, loops


def _can_be_in_a_lambda(loop: ast.stmt) -> bool:
    """A class renames variables that start with two underscores, and `super` needs its frame."""
    return not any(name.startswith("__") or name == "super" for name in _names([loop]))


def _as_for(loop: ast.For | ast.While) -> ast.For:
    """``while test: body`` as a ``for`` that breaks."""
    if isinstance(loop, ast.For):
        return loop
    text = f"for _pass_ in range({2**52}):\n if not _: break"
    (new,) = ast.parse(text).body
    for part in ast.walk(new):
        ast.copy_location(part, loop)
    new.body[0].test.operand = loop.test  # type: ignore[attr-defined]
    new.body += loop.body  # type: ignore[attr-defined]
    return new  # type: ignore[return-value]


def _call_of(number: int, loop: ast.For) -> ast.expr:
    """The call of the `Loop` that takes the place of a loop's iterable."""
    names = "".join(f"{name}, " for name in sorted(_names([loop.target, *loop.body])))
    call = ast.parse(f"_loops_[{number}](lambda: ({names}), None)", mode="eval").body
    assert isinstance(call, ast.Call)
    for part in ast.walk(call):
        ast.copy_location(part, loop.iter)
    match loop.iter:
        case ast.Call(ast.Name("range" | "zip" | "enumerate") as function, args, []):
            call.args[1:] = [function, *args]
        case _:
            call.args.append(loop.iter)
    return call


def _names(nodes: Iterable[ast.AST]) -> set[str]:
    return {x.id for node in nodes for x in ast.walk(node) if isinstance(x, ast.Name)}


def _lasting(loop: ast.For, function: ast.FunctionDef) -> set[str]:
    """The variables whose values may be used after the pass that assigned them.

    The others need not leave the kernel, and so may be of any kind. Python makes a loop's last
    pass, so a variable that every whole pass assigns has its right value after the loop anyway.
    """
    lasting: set[str] = set()
    assigned = _follow(loop.body, _targets(loop.target), lasting)
    leaps = ast.Break, ast.Continue
    if any(isinstance(x, leaps) for x in own_statements(loop.body)):
        assigned = set()
    lines = range(loop.lineno, (loop.end_lineno or 0) + 1)
    for x in ast.walk(function):
        if (
            isinstance(x, (*_SCOPES, ast.Try, ast.TryStar, ast.With, ast.Nonlocal))
            and x != function
        ):
            is_inner = isinstance(x, _SCOPES)  # the others may go on after an error in any pass
            lasting |= _reads([x]) - _parameters(x) if is_inner else {*getattr(x, "names", ())}
            assigned = assigned if is_inner else set()
        if isinstance(x, ast.Constant) and re.search("[~<>=]", text := str(x.value)):
            lasting |= {*re.findall(r"\w+", text)}  # a formula or a condition names variables
    outside = [x for x in _reading_nodes([function]) if x.lineno not in lines]
    return lasting | (({x.id for x in outside} | _reads([loop.iter])) - assigned)


def _parameters(scope: ast.AST) -> set[str]:
    args = getattr(scope, "args", None)
    return {x.arg for x in args.args} - _names(args.defaults) if args else set()


def own_statements(body: Sequence[ast.AST]) -> Iterator[ast.AST]:
    """All that is in a loop's body, but for the bodies of inner loops."""
    for node in body:
        yield node
        is_loop = isinstance(node, ast.For | ast.While)
        yield from own_statements(node.orelse if is_loop else [*ast.iter_child_nodes(node)])  # type: ignore[attr-defined]


def _reading_nodes(nodes: Iterable[ast.AST]) -> Iterator[ast.Name]:
    for x in (x for node in nodes for x in ast.walk(node)):
        name = x.target if isinstance(x, ast.AugAssign) else x
        if isinstance(name, ast.Name) and (name is not x or not isinstance(name.ctx, ast.Store)):
            yield name


def _reads(nodes: Iterable[ast.AST]) -> set[str]:
    return {x.id for x in _reading_nodes(nodes)}


def _targets(*nodes: ast.AST) -> set[str]:
    """The variables that these targets of an assignment assign."""
    tuples = [x for node in nodes if isinstance(node, ast.Tuple | ast.List) for x in node.elts]
    return {x.id for x in nodes if isinstance(x, ast.Name)} | (
        _targets(*tuples) if tuples else set()
    )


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
