"""The decorator, and the function that it gives back."""

import contextlib
import functools
import importlib.util
import inspect
import pkgutil
import warnings
from collections.abc import Callable
from types import FunctionType, MethodType, ModuleType
from typing import Any, TypeVar, cast

from learnbayes._core.binding import check_function
from learnbayes._core.compiling import can_compile, compilable

F = TypeVar("F", bound=Callable[..., object])

#: For a function of a later layer: its door, and the dimensions that this needs of its arguments.
DOORS: dict[object, tuple[object, dict[str, int]]] = {}


def compiled(function: F) -> F:
    """Run a loop or a log posterior of your own as machine code, with the same results.

    R: ``compiler::cmpfun`` is the nearest.

    The function may use NumPy, `math`, the d, p, q and r functions, `sample`, the special
    functions, and other functions of your own. The first call takes a few seconds to compile it.
    Code that Numba cannot compile runs as plain Python, with a warning that names the line.
    Without Numba, which the extra ``fast`` installs, the decorator does nothing.

    Parameters
    ----------
    function : callable
        A function of numbers, arrays, Series, numeric DataFrames, or dicts of these.

    Returns
    -------
    callable
        The same function. Samplers run it with no Python between their steps.

    Examples
    --------
    >>> @lb.compiled
    ... def walk(m):
    ...     x = 0.0
    ...     for _ in range(m):
    ...         x = lb.rnorm(1, x / 2)
    ...     return x
    >>> lb.set_seed(1)
    >>> round(walk(1000), 4)
    -1.6516
    """
    check_function(function, "function")
    if isinstance(function, Compiled) or hasattr(function, "nopython_signatures"):
        return cast(F, function)
    if not isinstance(function, FunctionType):
        raise TypeError(
            f"function must be made by def or lambda, but got a {type(function).__name__}; "
            "write @lb.compiled on the line just above a def"
        )
    return cast(F, Compiled(function) if importlib.util.find_spec("numba") else function)


class Compiled:
    """A user's function, which is compiled when it is first called with each kind of input."""

    __wrapped__: FunctionType
    __qualname__: str

    def __init__(self, function: FunctionType) -> None:
        functools.update_wrapper(self, function)

    def __call__(self, /, *args: object, **kwargs: object) -> Any:
        """The function's own result."""
        if compiler := machine_code():
            return compiler.call(self.__wrapped__, args, kwargs)
        return self.__wrapped__(*args, **kwargs)

    def __get__(self, instance: object, owner: type | None = None) -> object:
        return self if instance is None else MethodType(self, instance)

    def __repr__(self) -> str:
        return f"<compiled function {self.__qualname__}{inspect.signature(self.__wrapped__)}>"

    def __reduce__(self) -> tuple[object, ...]:
        # Pickle finds a function by its name, which the decorator may have taken over.
        with contextlib.suppress(ImportError, AttributeError, ValueError):  # it has no such name
            if pkgutil.resolve_name(f"{self.__module__}:{self.__qualname__}") is self:
                self.__wrapped__.__qualname__ = f"{self.__qualname__}.__wrapped__"
        return compiled, (self.__wrapped__,)


class Unusual(Exception):
    """Compiled code has met something that Python may treat differently, so Python takes over."""


def door_of(public: object, **dimensions: int) -> Callable[[F], F]:
    """Mark what compiled code calls for `public`: a function of a stream and its arguments."""

    def mark(door: F) -> F:
        DOORS[public] = door, dimensions
        return compilable(door)

    return mark


def machine_code() -> ModuleType | None:
    """The module that compiles and runs users' functions, or None if Numba cannot be used."""
    return _imported() if can_compile() else None


@functools.cache
def _imported() -> ModuleType | None:
    try:
        return importlib.import_module("learnbayes.rbase.compiled.machine_code")
    except Exception as error:  # a later Numba may have changed
        warnings.warn(f"compiled functions run as plain Python: {error!r}", stacklevel=4)
        return None
