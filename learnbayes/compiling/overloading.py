"""How a function says, where it is defined, what it means in a user's compiled loop.

An overload is a function in the part of Python that the translator allows, which is translated into
the loop in the place of the call. It takes only plainly valid arguments, and leaves all others to
Python, which has the messages. An array that it returns must be new. Overloads are never run, and
nor are the stubs at the end, for which `overload_rules` has the rules.
"""

import importlib
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any, TypeVar

from learnbayes.compiling.registry import F, Function, compilable

T = TypeVar("T")

OVERLOADS: dict[object, Function] = {}
#: For each function that Numba compiles by itself: the type and the dimensions of its result.
NATIVE: dict[object, tuple[type, int]] = {}
#: The `Definition` of each d, p, q or special function, and the `Variate`s of each r function.
FORMULAS: dict[object, Any] = {}
VARIATES: dict[object, Any] = {}
#: What the translator needs from later layers, which `rbase.overloads` supplies.
SUPPLIED = SimpleNamespace()

# The modules that hold nothing but overloads, and so are imported by nobody else.
_MODULES = "rbase.overloads", "rbase.random.overloads", "methods.multivariate.overloads"


def load_overloads() -> None:
    """Have every overload registered, before a translation."""
    for module in _MODULES:
        importlib.import_module(f"learnbayes.{module}")


def is_stream(x: object) -> bool:
    """Whether x is one of our streams of random numbers.

    A stream has a `lock` and a NumPy `generator`. Its `for_compiled_code()` is a named tuple that
    has that generator too, and whose methods are `compilable`.
    """
    return hasattr(type(x), "for_compiled_code")


class Unsupported(Exception):
    """Code that is not known to agree with Python. The message says what to write instead."""

    def __init__(self, reason: str, place: tuple[str, int] | None = None) -> None:
        super().__init__(reason)
        #: The file and the line.
        self.place = place


class Fallback(Exception):
    """Compiled code has met something that Python may treat differently, so Python takes over."""


def overload_of(*functions: object) -> Callable[[F], F]:
    """Register an overload. It has the function's parameters, or the first few of them."""

    def register(overload: F) -> F:
        OVERLOADS.update(dict.fromkeys(functions, overload))
        return overload

    return register


def native(result: type, ndim: int = 0) -> Callable[[F], F]:
    """Let overloads call a function that Numba compiles, which gives a number or a new array."""

    def register(function: F) -> F:
        NATIVE[function] = result, ndim
        return compilable(function)

    return register


def require(condition: object, reason: str = "") -> None:
    """Hand the pass back to Python unless the condition holds. A user may be told the reason."""


def floats(x: object) -> Any:
    """A number as a float, or any sequence as a plain array of floats, which may be x itself."""


def plain(x: object) -> Any:
    """A sequence as an array without names. A Series must have no NaN, which pandas would skip."""


def joined(values: object, named: object) -> Any:
    """R's ``c`` of a tuple and a dict of numbers and arrays."""


def is_float(x: object) -> Any:
    """Whether an array holds floats."""


def is_bool(x: object) -> Any:
    """Whether x is a truth value, or a sequence of them."""


def is_one(x: object) -> Any:
    """Whether x is written as 1, so that a size is known to be 1 beforehand."""


def is_formula(x: object) -> Any:
    """Whether x is one of our d, p or q functions."""


def is_input(x: object) -> Any:
    """Whether x is an array from before the loop that never changes, so its digits are exact."""


def has_numerals(x: object) -> Any:
    """Whether any of its names may be a number that is written as text."""


def has_names(x: object) -> Any:
    """Whether our functions may find names on x."""


def is_array(x: object) -> Any:
    """Whether x is an array or a Series, and not a number or a list."""


def is_series(x: object) -> Any:
    """Whether x is a Series."""


def names_from(values: T, template: object) -> T:
    """``with_names(values, ...)``, with the names of the axes of `template` on the last axes."""
    return values


def unknown_names(values: T, *sources: object) -> T:
    """`values` with names that are not worked out, if any of the sources has names."""
    return values


def same_names(*arrays: object) -> None:
    """Leave the call to Python unless all these arrays that have names have the same ones."""
