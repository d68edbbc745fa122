"""Write the imports that a port needs."""

import ast
import builtins
import re
import sys
from collections import defaultdict

from learnbayes.porting.layout import lines_of
from learnbayes.porting.python_code import Comment, statement

# The names that rules may use, with where they come from. Any other is a builtin, or is ours.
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
_MODULE_OF = {name: module for module, names in _FROM.items() for name in names}


def imports_for(names: set[str]) -> list[ast.stmt]:
    """The imports of Python's own modules and then of libraries, in the order that ruff wants."""
    own: list[ast.stmt] = []
    others: list[ast.stmt] = []
    for name in sorted(names & _MODULES.keys(), key=_MODULES.__getitem__):
        (others if name in ("np", "pd", "plt") else own).append(statement(_MODULES[name]))
    wanted = defaultdict(list)
    for name in sorted(names - _MODULES.keys() - set(dir(builtins)), key=_import_order):
        wanted[_MODULE_OF.get(name, "learnbayes")].append(ast.alias(name))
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
