"""Run a loop through Numba when it is installed and the job is worth the wait.

Every algorithm is ordinary Python marked `@compilable`. `accelerate` hands back either that
function or Numba's translation of it, so there is one copy of the logic.
"""

import functools
import os
import sys
from collections import Counter
from collections.abc import Callable
from types import ModuleType
from typing import ParamSpec, TypeVar, cast

from learnbayes._core import code_cache
from learnbayes._core.types import Array, Function

P = ParamSpec("P")
T = TypeVar("T")
F = TypeVar("F", bound=Function)

#: Work is counted in steps: passes through a loop on single numbers. A pass on arrays counts so.
ARRAY_STEP = 10

# So many steps take as long as it does to compile a loop, to start Numba and fetch the loop from
# its cache, or to fetch it alone.
_COMPILING, _STARTING, _FETCHING = 6_000_000, 600_000, 20_000

#: What Numba is to compile in the place of each marked function.
COMPILABLE: dict[Function, Function] = {}
ELEMENTWISE: dict[Function, Function] = {}

_compiled: dict[tuple[Function, ...], Function] = {}
_steps_taken: Counter[tuple[Function, ...]] = Counter()


def compilable(function: F) -> F:
    """Mark a function that Numba can compile. The function itself comes back unchanged."""
    COMPILABLE[function] = function
    return function


def compiled_as(body: Function) -> Callable[[F], F]:
    """Mark a primitive that Numba cannot compile, and say what it means in compiled code."""

    def mark(function: F) -> F:
        COMPILABLE[function] = body
        return function

    return mark


def _copy_each(target: Array, source: Array) -> None:
    for i in range(len(target)):
        target[i] = source[i]


@compiled_as(_copy_each)
def copy_into(target: Array, source: Array) -> None:
    """``target[:] = source`` for vectors, which Numba would take three seconds to compile."""
    target[:] = source


def accelerate(loop: Callable[P, T], *, steps: int) -> Callable[P, T]:
    """`loop`, compiled if a job of so many steps is worth it."""
    return cast("Callable[P, T]", accelerate_with(loop, steps=steps))


def accelerate_with(loop: Callable[..., T], *callees: Function, steps: int) -> Callable[..., T]:
    """The same for a loop whose first argument is a function for it to call."""
    mode, key = os.environ.get("LEARNBAYES_COMPILE"), (loop, *callees)
    if mode != "never" and key not in _compiled:
        if (mode == "always" or _pays(key, steps)) and (bridge := _bridge()):
            _compiled[key] = bridge.translate(key, COMPILABLE, ELEMENTWISE)
        _steps_taken[key] += steps
    if mode != "never" and key in _compiled:
        return _compiled[key]
    return functools.partial(loop, *callees) if callees else loop


def can_compile() -> bool:
    """Whether Numba works and may be used. Finding out starts it."""
    return os.environ.get("LEARNBAYES_COMPILE") != "never" and _bridge() is not None


def _pays(key: tuple[Function, ...], steps: int) -> bool:
    """Whether this job, with a fifth of the earlier ones, takes longer than getting the code.

    So a run that stops right after compiling has lost at most a quarter of its time.
    """
    work = steps + _steps_taken[key] / 5
    fetching = _FETCHING if "numba" in sys.modules else _STARTING
    return work >= _COMPILING or (work >= fetching and code_cache.holds(code_cache.name_of(key)))


@functools.cache
def _bridge() -> ModuleType | None:
    """The module that talks to Numba, or None if Numba is missing, broken or switched off."""
    try:
        from learnbayes._core import numba_bridge
    except Exception:  # a broken Numba raises all sorts
        return None
    return numba_bridge if numba_bridge.ENABLED else None
