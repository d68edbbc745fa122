"""Start Numba only when a job is worth the wait, and carry on without it if it does not work."""

import functools
import os
import sys
from collections import Counter
from collections.abc import Callable
from types import ModuleType
from typing import ParamSpec, TypeVar, cast

from learnbayes.compiling import cache, locking
from learnbayes.compiling.registry import Function, unique_name

P = ParamSpec("P")
T = TypeVar("T")

#: Work is counted in steps: passes through a loop on single numbers.
#: One pass that works on arrays counts as so many steps.
ARRAY_STEP = 10

# So many steps take as long as it does to compile a loop, to start Numba and fetch the loop from
# the cache, or to fetch it alone.
_COMPILING, _STARTING, _FETCHING = 6_000_000, 600_000, 20_000

_compiled: dict[tuple[Function, ...], Function] = {}
_steps_taken: Counter[tuple[Function, ...]] = Counter()


def mode() -> str | None:
    """The user's choice of "always" or "never", if there is one."""
    return os.environ.get("LEARNBAYES_COMPILE")


def accelerate(loop: Callable[P, T], *, steps: int) -> Callable[P, T]:
    """A built-in loop, compiled if a job of so many steps is worth it."""
    return cast("Callable[P, T]", accelerate_with(loop, steps=steps))


def accelerate_with(loop: Callable[..., T], *callees: Function, steps: int) -> Callable[..., T]:
    """The same for a loop whose first argument is a function for it to call."""
    choice, key = mode(), (loop, *callees)
    if choice != "never" and key not in _compiled:
        if (choice == "always" or _pays(key, steps)) and (numba := machine_code()):
            _compiled[key] = numba.built_in_loop(key, _text_of(key))
        _steps_taken[key] += steps
    if choice != "never" and key in _compiled:
        return _compiled[key]
    return functools.partial(loop, *callees) if callees else loop


def _pays(key: tuple[Function, ...], steps: int) -> bool:
    """Whether this job, with a fifth of the earlier ones, takes longer than getting the code.

    So a run that stops right after compiling has lost at most a quarter of its time.
    """
    work = steps + _steps_taken[key] / 5
    fetching = _FETCHING if "numba" in sys.modules else _STARTING
    return work >= _COMPILING or (work >= fetching and cache.holds(_text_of(key)))


def _text_of(functions: tuple[Function, ...]) -> str:
    """The source of a kernel that calls a loop. Numba could not cache the callee as an argument."""
    names = ", ".join(map(unique_name, functions))
    return f"def kernel(args):  # {names}\n    return loop({'callee, ' * len(functions[1:])}*args)"


@functools.cache
def machine_code() -> ModuleType | None:
    """The module that talks to Numba, or None if Numba is missing, broken or switched off."""
    try:
        with locking.compiling():
            from learnbayes.compiling import machine_code
    except Exception:  # a broken Numba raises all sorts
        return None
    return machine_code if machine_code.ENABLED else None
