"""Run a function through Numba when it is installed and the job is worth the wait.

Every algorithm is ordinary Python marked `@compilable`. `accelerate` hands back either that
function or Numba's translation of it, so there is one copy of the logic. The environment variable
LEARNBAYES_COMPILE overrides the choice with ``always`` or ``never``.
"""

import functools
import importlib.util
import os
from collections import defaultdict
from typing import Any, TypeVar

from learnbayes._core.types import Function

F = TypeVar("F", bound=Function)

# What it costs, in seconds, to start Numba and then to fetch one more function from its cache.
_STARTING, _FETCHING = 0.3, 0.02

COMPILABLE: list[Function] = []
_compiled: dict[tuple[Function, ...], Function] = {}
_interpreted_seconds: defaultdict[tuple[Function, ...], float] = defaultdict(float)


def compilable(function: F) -> F:
    """Mark a function that Numba can compile. The function itself comes back unchanged."""
    COMPILABLE.append(function)
    return function


def compiled(function: Function, *callees: Function, seconds: float) -> Function | None:
    """`function` compiled, with `callees` as its first arguments, or None to interpret it.

    `seconds` estimates what compiling would save on this job. Compiling starts once the savings
    missed so far would have paid for it, so small jobs never wait and repeated ones speed up.
    """
    mode = os.environ.get("LEARNBAYES_COMPILE")
    if mode == "never" or not _numba_is_installed():
        return None
    key = (function, *callees)
    if key not in _compiled:
        _interpreted_seconds[key] += seconds
        if mode != "always" and _interpreted_seconds[key] < (_FETCHING if _compiled else _STARTING):
            return None
        from learnbayes._core.numba_bridge import translate

        _compiled[key] = translate(function, callees)
    return _compiled[key]


def accelerate(function: Function, *callees: Function, seconds: float) -> Function:
    """`function` with `callees` as its first arguments, compiled if that pays."""
    return compiled(function, *callees, seconds=seconds) or functools.partial(function, *callees)


def is_numba_function(function: Any) -> bool:
    """Whether a user's function was made by ``numba.njit``."""
    return type(function).__name__ == "CPUDispatcher"


@functools.cache
def _numba_is_installed() -> bool:
    return importlib.util.find_spec("numba") is not None
