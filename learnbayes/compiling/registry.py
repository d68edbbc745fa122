"""The marks by which a function says, where it is defined, what it is in compiled code."""

from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

Function: TypeAlias = Callable[..., Any]
F = TypeVar("F", bound=Function)

#: For each marked function, the body that Numba compiles in its place.
COMPILABLE: dict[Function, Function] = {}
#: The same for formulas of single numbers, which take arrays too.
ELEMENTWISE: dict[Function, Function] = {}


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


def _copy_each(target: NDArray[np.float64], source: NDArray[np.float64]) -> None:
    for i in range(len(target)):
        target[i] = source[i]


@compiled_as(_copy_each)
def copy_into(target: NDArray[np.float64], source: NDArray[np.float64]) -> None:
    """``target[:] = source`` for vectors, which Numba would take three seconds to compile."""
    target[:] = source
