"""Find a function's syntax tree, and make sure that it is the one that the function was made of."""

import __future__

import ast
import functools
import inspect
import linecache
import sys
import warnings
from collections.abc import Iterator
from types import CodeType

from learnbayes.compiling.overloading import Unsupported

Definition = ast.FunctionDef | ast.Lambda


@functools.lru_cache(256)
def definition_of(code: CodeType) -> tuple[Definition, ast.Module]:
    """A function's definition, and a module around it that compiles to the same code."""
    tree = _parsed(_text_of_file(code))
    around = [x for x in tree.body if _first_line(x) <= code.co_firstlineno <= (x.end_lineno or 0)]
    place = code.co_name, code.co_firstlineno
    # The bytecode depends on the imports beside it, and a notebook compiles each statement alone.
    imports = [x for x in tree.body if isinstance(x, ast.Import | ast.ImportFrom)]
    for module in (ast.Module(imports + around, []), ast.Module(around, []), tree):
        if around and code in compiled_functions(module, code):
            nodes = (node for statement in around for node in ast.walk(statement))
            found = [x for x in nodes if isinstance(x, Definition) and _place_of(x) == place]
            if len(found) > 1:
                raise Unsupported("it shares its line with another lambda; define it with def")
            return found[0], module
    raise Unsupported("its source is missing or has changed; define it in a file or a notebook")


def compiled_functions(module: ast.Module, like: CodeType) -> list[CodeType]:
    """The code of each function in a module that has the name and the first line of another."""
    flags = like.co_flags & __future__.annotations.compiler_flag
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # the user saw these when the file was first compiled
        flags |= ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
        whole = compile(module, like.co_filename, "exec", flags, dont_inherit=True)
    place = like.co_name, like.co_firstlineno
    return [code for code in _all_within(whole) if (code.co_name, code.co_firstlineno) == place]


def _text_of_file(code: CodeType) -> str:
    if code.co_filename == "<string>" and "-c" in sys.orig_argv[:-1]:
        return sys.orig_argv[sys.orig_argv.index("-c") + 1]
    try:  # the first is quick, and the second knows of the interactive prompt
        return "".join(linecache.getlines(code.co_filename) or inspect.findsource(code)[0])
    except (OSError, LookupError):
        return ""


@functools.lru_cache(16)
def _parsed(text: str) -> ast.Module:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return ast.parse(text)
    except (SyntaxError, ValueError):
        return ast.Module([], [])


def _all_within(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _all_within(constant)


def _first_line(node: ast.stmt | Definition) -> int:
    return min(x.lineno for x in [node, *getattr(node, "decorator_list", [])])


def _place_of(node: Definition) -> tuple[str, int]:
    return getattr(node, "name", "<lambda>"), _first_line(node)
