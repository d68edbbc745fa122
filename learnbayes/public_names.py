"""Import each public name when it is first used, so that a script loads only what it needs.

This is Scientific Python's SPEC 1. The imports in ``__init__.pyi`` say where each name is defined.
"""

import ast
import importlib
import inspect
import sys
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from learnbayes.stored import ONLY_IN_PICKLES, RENAMED

_STUB = ast.parse(Path(__file__).with_name("__init__.pyi").read_text(encoding="utf-8"))

#: The module that defines each public name.
HOMES = {
    alias.name: str(statement.module)
    for statement in _STUB.body
    if isinstance(statement, ast.ImportFrom)
    for alias in statement.names
}
_ALL_HOMES = HOMES | ONLY_IN_PICKLES
_package = vars(sys.modules["learnbayes"])


def load(word: str) -> Any:
    """What ``learnbayes.word`` is: a public name, or the first word of names with dots.

    For R's spelling, each word of a name becomes an attribute of the word before it. So loading
    ``beta`` sets ``beta.select`` to ``beta_select``. A word that is not itself a public name, such
    as ``set``, is an empty namespace that holds the words after it.
    """
    word = RENAMED.get(word, word)
    dotted = _names_that_start_with(word)
    if word not in _ALL_HOMES and not dotted:
        raise AttributeError(f"module 'learnbayes' has no attribute {word!r}")
    thing = _definition(word) if word in _ALL_HOMES else SimpleNamespace()
    for name in dotted:
        _, *middle, last = name.split("_")
        place = thing
        for stem in middle:
            place = vars(place).setdefault(stem, SimpleNamespace())
        setattr(place, last, _definition(name))
    _hide_homes()
    _package[word] = thing
    return thing


def _names_that_start_with(word: str) -> list[str]:
    """The public names whose first word this is, and that can be spelled with dots in Python."""
    split = ((name, name.split("_")) for name in HOMES if name.startswith(f"{word}_"))
    return [name for name, words in split if words[0] == word and words[-1].isidentifier()]


def _definition(name: str) -> Any:
    return getattr(importlib.import_module(_ALL_HOMES[name]), name)


# The names that `_hide_homes` has dealt with.
_hidden: set[str] = set()


def _hide_homes() -> None:
    """Set ``__module__`` to "learnbayes" on each public function and class that is loaded.

    Help and pickles then name no file of ours, so we are free to move a definition.
    """
    for name in _ALL_HOMES.keys() - _hidden:
        if thing := getattr(sys.modules.get(_ALL_HOMES[name]), name, None):
            methods = vars(thing).values() if inspect.isclass(thing) else []
            for part in (thing, *filter(inspect.isfunction, methods)):
                part.__module__ = "learnbayes"
            _hidden.add(name)
