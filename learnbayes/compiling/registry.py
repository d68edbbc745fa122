"""The marks by which a function says, where it is defined, what it is in compiled code."""

import itertools
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

Function: TypeAlias = Callable[..., Any]
Floats: TypeAlias = NDArray[np.float64]
Integers: TypeAlias = NDArray[np.int64]
F = TypeVar("F", bound=Function)

#: For each marked function, the body that Numba compiles in its place.
COMPILABLE: dict[Function, Function] = {}
#: The same for formulas of single numbers, which take arrays too.
ELEMENTWISE: dict[Function, Function] = {}

_names: dict[Function, str] = {}
_counters: defaultdict[str, Iterator[int]] = defaultdict(itertools.count)


def compilable(function: F) -> F:
    """Mark a function that Numba can compile. The function itself comes back unchanged."""
    COMPILABLE[function] = function
    return function


def compiled_as(body: Function) -> Callable[[F], F]:
    """Mark a function that Numba cannot compile, and give the body to compile instead."""

    def mark(function: F) -> F:
        COMPILABLE[function] = body
        return function

    return mark


def unique_name(function: Function) -> str:
    """An identifier for a function, which is the same in every process and is no other's."""
    if function not in _names:  # lambdas and closures are numbered in the order of their marks
        for f in [*COMPILABLE, *ELEMENTWISE, function]:
            if f not in _names:
                name = re.sub(r"\W", "_", f"{getattr(f, '__module__', '')}_{f.__name__}")
                _names[f] = f"{name}_{next(_counters[name])}"
    return _names[function]


def _copy_each(target: Floats, source: Floats) -> None:
    for i in range(len(target)):
        target[i] = source[i]


@compiled_as(_copy_each)
def copy_into(target: Floats, source: Floats) -> None:
    """``target[:] = source`` for vectors, which Numba would take three seconds to compile."""
    target[:] = source
