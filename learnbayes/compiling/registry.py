"""The marks by which a function says, where it is defined, what it is in compiled code."""

import functools
import zlib
from collections.abc import Callable
from pathlib import Path
from types import FunctionType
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


@functools.cache
def unique_name(function: Function) -> str:
    """An identifier for a function, which is the same in every process and is no other's.

    It is made from the source of what Numba compiles for it, and from the functions in its closure.
    """
    if isinstance(function, np.ufunc):
        return f"ufunc_{function.__name__}"
    body = COMPILABLE.get(function) or ELEMENTWISE.get(function) or function
    code, cells = body.__code__, [cell.cell_contents for cell in body.__closure__ or ()]
    place = Path(code.co_filename).parts[-2:], code.co_qualname, code.co_firstlineno
    closure = [unique_name(x) for x in cells if isinstance(x, FunctionType | np.ufunc)]
    digest = zlib.crc32(repr((place, code.co_code, closure, function in ELEMENTWISE)).encode())
    return f"{code.co_name.strip('<>')}_{digest:x}"


def _copy_each(target: Floats, source: Floats) -> None:
    for i in range(len(target)):
        target[i] = source[i]


@compiled_as(_copy_each)
def copy_into(target: Floats, source: Floats) -> None:
    """``target[:] = source`` for vectors, which Numba would take three seconds to compile."""
    target[:] = source
