"""The decorator, and the function that it gives back."""

import contextlib
import functools
import importlib.util
import inspect
import pkgutil
import time
from collections.abc import Callable
from types import CodeType, FunctionType, MethodType
from typing import Any, cast

from learnbayes.compiling import starting
from learnbayes.compiling.overloading import Unsupported
from learnbayes.compiling.registry import F


def compiled(function: F) -> F:
    """Run a loop or a log posterior of your own as machine code, with the same results.

    R: ``compiler::cmpfun`` is the nearest.

    The function runs as Python, and a loop in it is compiled if it would take over a second. So is
    a log posterior that a sampler runs. They may use numbers, arrays, columns, most of NumPy's
    arithmetic, the d, p, q and r functions, and other functions of your own. Anything else stays in
    Python, with a warning that gives the line. Without Numba, which the extra ``fast`` installs,
    the decorator does nothing.

    Parameters
    ----------
    function : callable
        A function made by ``def`` or ``lambda``.

    Returns
    -------
    callable
        A function that does the same.

    Examples
    --------
    >>> @compiled
    ... def walk(m):
    ...     x = 0.0
    ...     for _ in range(m):
    ...         x = rnorm(1, x / 2)
    ...     return x
    >>> set_seed(1)
    >>> round(walk(1000), 4)
    -1.6516
    """
    if isinstance(function, Compiled) or hasattr(function, "nopython_signatures"):
        return cast(F, function)
    if not isinstance(function, FunctionType):
        raise TypeError(
            f"function must be made by def or lambda, but got a {type(function).__name__}; "
            "write @lb.compiled on the line just above a def"
        )
    return cast(F, Compiled(function) if importlib.util.find_spec("numba") else function)


class Compiled:
    """A user's function, whose loops are lifted when it is first called."""

    __wrapped__: FunctionType
    __qualname__: str

    def __init__(self, function: FunctionType) -> None:
        functools.update_wrapper(self, function)
        self._lifted: dict[CodeType, Callable[..., Any]] = {}

    def __call__(self, /, *args: object, **kwargs: object) -> Any:
        """The function's own result."""
        function: Any = self.__wrapped__
        if (lifted := self._lifted.get(function.__code__)) is None:
            lifted = self._lifted[function.__code__] = _with_lifted_loops(function)
        return lifted(*args, **kwargs)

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


def _with_lifted_loops(function: FunctionType) -> Callable[..., Any]:
    """What to call for a function. If its loops cannot be lifted, a long call says why."""
    from learnbayes.compiling import deciding, lifting

    code = function.__code__
    if code.co_flags & (inspect.CO_GENERATOR | inspect.CO_COROUTINE | inspect.CO_ASYNC_GENERATOR):
        return function
    try:
        return lifting.lifted(function)
    except (Unsupported, RecursionError) as error:
        reason = Unsupported(str(error))

    def timed(*args: object, **kwargs: object) -> object:
        began = time.process_time()
        value = function(*args, **kwargs)
        if time.process_time() - began > deciding.COMPILING and starting.mode() != "never":
            deciding.warn_once(code, code.co_firstlineno, reason)
        return value

    return timed
