"""Spell the script's names for Python, and import what the code uses.

Python has one set of names for functions and variables, so a variable ``t`` becomes ``t_`` if the
code also needs the function.
"""

import ast
import builtins
import keyword
import re
import sys
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence

from learnbayes.porting.layout import lines_of
from learnbayes.porting.python_code import MARK, Comment, statement

_MODULES = {"np": "import numpy as np", "pd": "import pandas as pd"}
_MODULES |= {"plt": "import matplotlib.pyplot as plt"}
_MODULES |= {name: f"import {name}" for name in ("math", "os", "re", "sys", "warnings")}
_FROM = {
    "collections.abc": ("Mapping",),
    "copy": ("copy", "deepcopy"),
    "dataclasses": ("replace",),
    "functools": ("partial", "reduce"),
    "itertools": ("accumulate", "combinations", "groupby", "repeat"),
    "pathlib": ("Path",),
    "time": ("asctime", "perf_counter", "sleep"),
    "matplotlib.colors": ("hsv_to_rgb", "to_hex", "to_rgba"),
    "scipy": ("linalg", "special", "stats"),
    "scipy.interpolate": ("interp1d",),
    "scipy.optimize": ("brentq",),
}
_HOMES = {name: module for module, names in _FROM.items() for name in names}
_HARD_TO_READ = ("l", "I", "O")  # beside 1 and 0
_SPECIAL = {"..args": "args", "..kwargs": "kwargs"}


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
    return {name for name in names if not name.startswith(MARK)} - {"_"}


def spell_names(body: Sequence[ast.stmt]) -> None:
    """Give each of the script's names its spelling in Python."""
    places = [(node, field) for node, field in _places(body) if getattr(node, field)[0] == MARK]
    names = dict.fromkeys(getattr(node, field)[1:] for node, field in places)
    used = library_names(body)
    hidden = _hidden_names(body, used)
    spellings: dict[str, str] = {}
    taken = set()
    for name in sorted(names, key=lambda name: _spelt(name) != name):
        spelling = _spelt(name)
        while (
            spelling in taken
            or keyword.iskeyword(spelling)
            or spelling in _HARD_TO_READ
            or (spelling in used and (name in hidden or spelling != _spelt(name)))
        ):
            spelling += "_"
        spellings[MARK + name] = spelling
        taken.add(spelling)
    for node, field in places:
        setattr(node, field, spellings.get(getattr(node, field), getattr(node, field)))
    for top in body:
        for node in ast.walk(top):
            if isinstance(node, ast.Global | ast.Nonlocal):
                node.names = [spellings.get(name, name) for name in node.names]


def _spelt(name: str) -> str:
    name = unicodedata.normalize("NFKC", _SPECIAL.get(name, name))
    name = "".join(letter if f"a{letter}".isidentifier() else "_" for letter in name)
    name = re.sub(r"^__+", "_", name)
    return name if name.isidentifier() and name != "_" else f"x{name}"


def _hidden_names(body: Sequence[ast.stmt], used: set[str]) -> set[str]:
    """The script's names that would hide a library's where that is needed."""
    hidden = set()

    def visit(node: ast.AST, needed: set[str]) -> None:
        if isinstance(node, ast.FunctionDef | ast.Lambda):
            if isinstance(node, ast.FunctionDef) and _spelt(node.name[1:]) in needed:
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
            name[1:] for name in names if _spelt(name[1:]) in (used if is_loop else needed)
        )
        if isinstance(node, ast.Global):
            hidden.update(name[1:] for name in node.names)
        for child in ast.iter_child_nodes(node):
            visit(child, needed)

    for top in body:
        visit(top, used)
    return hidden


def imports_for(names: set[str]) -> list[ast.stmt]:
    """The imports of Python's own modules and then of libraries, in the order that ruff wants."""
    own: list[ast.stmt] = []
    others: list[ast.stmt] = []
    for name in sorted(names & _MODULES.keys(), key=_MODULES.__getitem__):
        (others if name in ("np", "pd", "plt") else own).append(statement(_MODULES[name]))
    wanted = defaultdict(list)
    for name in sorted(names - _MODULES.keys() - set(dir(builtins)), key=_import_order):
        wanted[_HOMES.get(name, "learnbayes")].append(ast.alias(name))
    for module in sorted(wanted):
        group = own if module.split(".")[0] in sys.stdlib_module_names else others
        group.append(ast.ImportFrom(module, wanted[module], 0))
    # ruff wants an import that it is told to skip, as layout.py does for a long one, set apart.
    long = [node for node in others if len(lines_of([node])) > 1]
    others = [node for node in others if node not in long]
    return [line for group in (own, others, long) if group for line in [*group, Comment()]]


def _import_order(name: str) -> tuple[int, list[str | int]]:
    """Constants, then classes, then the rest, with numbers in their order, as isort has it."""
    rank = 0 if name.isupper() and len(name) > 1 else 1 if name[0].isupper() else 2
    return rank, [
        int(part) if part.isdigit() else part for part in re.split(r"(\d+)", name.lower())
    ]
