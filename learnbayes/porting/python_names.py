"""Spell the script's names for Python.

Python has one set of names for functions and variables, so a variable ``t`` becomes ``t_`` if the
code also needs the function.
"""

import ast
import keyword
import re
import unicodedata
from collections.abc import Iterator, Sequence

from learnbayes.porting.python_code import NAME_MARK

HARD_TO_READ = ("l", "I", "O")  # beside 1 and 0
_NAMES_FOR_DOTS = {"..args": "args", "..kwargs": "kwargs"}


def _places(body: Sequence[ast.stmt]) -> Iterator[tuple[ast.AST, str]]:
    """Each node that holds a name, with the field that holds it."""
    fields = {ast.Name: "id", ast.arg: "arg", ast.keyword: "arg", ast.FunctionDef: "name"}
    fields[ast.ExceptHandler] = "name"
    for top in body:
        for node in ast.walk(top):
            if (field := fields.get(type(node))) and getattr(node, field):
                yield node, field


def library_names(body: Sequence[ast.AST]) -> set[str]:
    """The names in some code that are not the script's own."""
    names = (node.id for top in body for node in ast.walk(top) if isinstance(node, ast.Name))
    return {name for name in names if not name.startswith(NAME_MARK)} - {"_"}


def spell_names(body: Sequence[ast.stmt]) -> None:
    """Give each of the script's names its spelling in Python."""
    places = [
        (node, field) for node, field in _places(body) if getattr(node, field)[0] == NAME_MARK
    ]
    names = dict.fromkeys(getattr(node, field)[1:] for node, field in places)
    used = library_names(body)
    hidden = _shadowing_names(body, used)
    spellings: dict[str, str] = {}
    taken = set()
    for name in sorted(names, key=lambda name: _as_identifier(name) != name):
        spelling = _as_identifier(name)
        while (
            spelling in taken
            or keyword.iskeyword(spelling)
            or spelling in HARD_TO_READ
            or (spelling in used and (name in hidden or spelling != _as_identifier(name)))
        ):
            spelling += "_"
        spellings[NAME_MARK + name] = spelling
        taken.add(spelling)
    for node, field in places:
        setattr(node, field, spellings.get(getattr(node, field), getattr(node, field)))
    for top in body:
        for node in ast.walk(top):
            if isinstance(node, ast.Global | ast.Nonlocal):
                node.names = [spellings.get(name, name) for name in node.names]


def _as_identifier(name: str) -> str:
    name = unicodedata.normalize("NFKC", _NAMES_FOR_DOTS.get(name, name))
    name = "".join(letter if f"a{letter}".isidentifier() else "_" for letter in name)
    name = re.sub(r"^__+", "_", name)
    return name if name.isidentifier() and name != "_" else f"x{name}"


def _shadowing_names(body: Sequence[ast.stmt], used: set[str]) -> set[str]:
    """The script's names that would hide a library's name in code that needs the library's."""
    hidden = set()

    def visit(node: ast.AST, needed: set[str]) -> None:
        if isinstance(node, ast.FunctionDef | ast.Lambda):
            if isinstance(node, ast.FunctionDef) and _as_identifier(node.name[1:]) in needed:
                hidden.add(node.name[1:])
            needed = library_names([node])
        is_loop = isinstance(node, ast.For)  # a counter must not hide an import at all
        targets = [node.target] if isinstance(node, ast.For | ast.comprehension) else []
        targets += node.targets if isinstance(node, ast.Assign) else []
        names = [
            t.id
            for top in targets
            for t in ast.walk(top)
            if isinstance(t, ast.Name) and not isinstance(top, ast.Subscript)
        ]
        names += [node.arg] if isinstance(node, ast.arg) else []
        names += [node.name] if isinstance(node, ast.ExceptHandler) and node.name else []
        hidden.update(
            name[1:] for name in names if _as_identifier(name[1:]) in (used if is_loop else needed)
        )
        if isinstance(node, ast.Global):
            hidden.update(name[1:] for name in node.names)
        for child in ast.iter_child_nodes(node):
            visit(child, needed)

    for top in body:
        visit(top, used)
    return hidden
