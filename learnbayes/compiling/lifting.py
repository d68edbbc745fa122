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
from types import CodeType, FunctionType
from typing import Any

from learnbayes.compiling.liveness import SCOPES, live_variables, names_in
from learnbayes.compiling.overloading import Unsupported
from learnbayes.compiling.running import Loop
from learnbayes.compiling.sources import compiled_functions, definition_of

# With these, code can see variables without naming them.
_PEEKING = {"locals", "vars", "dir", "eval", "exec", "breakpoint", "_getframe", "currentframe"}


def lifted(function: FunctionType) -> FunctionType:
    """A function that does the same, with a `Loop` behind each of its loops."""
    code, loops = _rewritten(function.__code__, function.__code__.co_filename)
    if not loops:
        return function
    defaults, cells = function.__defaults__, function.__closure__
    new = FunctionType(code, function.__globals__, None, defaults, cells)
    new.__kwdefaults__ = {**(function.__kwdefaults__ or {}), "_loops_": loops}
    return new


@functools.lru_cache(256)  # for a function that is defined afresh in each call of another
def _rewritten(code: CodeType, file: str) -> tuple[CodeType, list[Loop]]:
    """The new code, which has a last parameter for the loops. Equal code may be in two files."""
    original, module = definition_of(code)
    if not isinstance(original, ast.FunctionDef):
        return code, []
    if peeking := _PEEKING & {*code.co_names}:
        raise Unsupported(f"{min(peeking)} can see any variable; do without it")
    node, module = pickle.loads(pickle.dumps((original, module)))  # a quick deep copy
    loops: list[Loop] = []

    def lift(parent: ast.AST, outer: list[Loop]) -> None:
        for child in ast.iter_child_nodes(parent):
            if isinstance(child, ast.For) and _can_be_lifted(child):
                live = live_variables(child, original)
                loops.append(loop := Loop(code, copy.deepcopy(child), live, outer))
                child.iter = _call_of(len(loops) - 1, child)
                lift(child, [*outer, loop])
            elif not isinstance(child, (*SCOPES, ast.expr)):
                lift(child, outer)

    node.body = [*map(_WhileToFor().visit, node.body)]
    lift(node, [])
    node.args.kwonlyargs.append(ast.arg("_loops_"))
    node.args.kw_defaults.append(None)
    (new_code,) = compiled_functions(ast.fix_missing_locations(module), code)
    if new_code.co_freevars != code.co_freevars:
        raise Unsupported("its variables are shared in an unusual way")
    return new_code, loops


def _can_be_lifted(loop: ast.For | ast.While) -> bool:
    """A class renames variables that start with two underscores, and `super` needs its frame."""
    return not (loop.orelse or any(x.startswith("__") or x == "super" for x in names_in([loop])))


class _WhileToFor(ast.NodeTransformer):
    """Writes ``while test: body`` as a ``for`` that breaks.

    An inner ``while`` is left alone, as it is most often a rejection sampler of a few passes.
    """

    def visit(self, node: ast.AST) -> Any:
        if isinstance(node, ast.While) and _can_be_lifted(node):
            loop: Any = ast.parse(f"for _pass_ in range({2**52}):\n if not _: break").body[0]
            for part in ast.walk(loop):
                ast.copy_location(part, node)
            loop.body[0].test.operand = node.test
            loop.body += node.body
            return loop
        return node if isinstance(node, (ast.For, *SCOPES)) else self.generic_visit(node)


def _call_of(number: int, loop: ast.For) -> ast.expr:
    """The call of the `Loop` that takes the place of a loop's iterable."""
    names = "".join(f"{name}, " for name in sorted(names_in([loop.target, *loop.body])))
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
