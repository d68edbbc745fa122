"""All that touches Numba. This module is imported only when something is to be compiled."""

import ctypes
import functools
import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import llvmlite.binding
import numba
import numpy as np
from numba.cpython.unsafe.tuple import tuple_setitem
from numba.extending import (
    get_cython_function_address,
    is_jitted,
    overload,
    overload_method,
    register_jitable,
)
from scipy.special import cython_special

from learnbayes._core import branching, code_cache, maths
from learnbayes._core.types import Function

ENABLED = not numba.config.DISABLE_JIT

# Division by zero gives inf or NaN, as in NumPy.
_OPTIONS = {"error_model": "numpy"}


def translate(
    functions: tuple[Function, ...],
    compilable: Mapping[Function, Function],
    elementwise: Mapping[Function, Function],
) -> Function:
    """A loop with its callee fixed, which is compiled for each new set of argument types."""
    for function, body in compilable.items():
        _teach(function, body)
    for function, formula in elementwise.items():
        _teach_elementwise(function, formula)
    machine_code = functools.cache(functools.partial(_compile, functions))

    def run(*args: Any) -> Any:
        passed = tuple(map(_passed, args))
        if compiled := machine_code((numba.typeof(passed),)):
            return compiled(passed)
        return functions[0](*functions[1:], *args)

    return run


def _compile(functions: tuple[Function, ...], signature: tuple[Any, ...]) -> Function | None:
    """Machine code from the cache, or else afresh, or else None."""
    entry = _entry(*functions)
    entry.__qualname__ = name = code_cache.name_of(functions)  # Numba names its files after this
    jit = functools.partial(numba.njit, nogil=True, **_OPTIONS)
    if all(f.__module__.startswith("learnbayes") for f in functions):
        try:
            folder = Path(jit(cache=True)(entry).stats.cache_path)
            if code_cache.is_sound(folder, name):
                compiled: Function = jit([signature], cache=True)(entry)
                code_cache.write_receipt(folder, name)
                return compiled
        except Exception:  # no folder to write to, a full disk, a race with another process
            pass
    try:
        compiled = jit([signature])(entry)
    except Exception as error:
        message = f"Numba could not compile {functions[0].__name__}, so it runs as Python: {error}"
        warnings.warn(message, RuntimeWarning, stacklevel=2)
        return None
    return compiled


def _entry(loop: Function, callee: Function | None = None) -> Function:
    """A closure over the callee: Numba can cache that, but not a function passed as argument."""
    if callee is None:
        return lambda args: loop(*args)
    if is_jitted(callee):  # Numba warns if one of its own functions is passed on
        jitted = callee
        callee = register_jitable(lambda *args: jitted(*args))
    return lambda args: loop(callee, *args)


@functools.cache
def _teach(function: Function, body: Function) -> None:
    overload(function, strict=False, jit_options=_OPTIONS)(lambda *args, **kwargs: body)


@functools.cache
def _teach_elementwise(function: Function, formula: Function) -> None:
    def choose(*args: Any) -> Function:
        if not any(isinstance(arg, numba.types.Array) for arg in args):
            return formula
        ufunc = numba.vectorize(formula)
        return lambda *args: ufunc(*args)

    overload(function, strict=False, jit_options=_OPTIONS)(choose)


class _Bits(NamedTuple):
    """An MT19937, by the address of its state. Numba takes 25 µs to unpack the object itself."""

    address: int


def _passed(value: Any) -> Any:
    if type(value) is np.random.MT19937:
        return _Bits(value.ctypes.state_address)
    # A read-only array is a type of its own to Numba, and would be compiled for afresh.
    return value.copy() if type(value) is np.ndarray and not value.flags.writeable else value


def external(name: str, address: int, signature: Any) -> Any:
    """A C function that compiled code finds by name, as an address could not be cached."""
    llvmlite.binding.add_symbol(f"learnbayes_{name}", address)
    return numba.types.ExternalFunction(f"learnbayes_{name}", signature)


def _link(ufunc: np.ufunc) -> None:
    """Let compiled code call a function of scipy.special, through SciPy's C entry for doubles."""
    name, doubles = ufunc.__name__, '"double (' + "double, " * ufunc.nin + "int __pyx_skip"
    for entry, capsule in cython_special.__pyx_capi__.items():
        if entry.removeprefix("__pyx_fuse_").lstrip("0123456789_") == name and doubles in repr(
            capsule
        ):
            address = get_cython_function_address(cython_special.__name__, entry)
            call = external(name, address, numba.float64(*[numba.float64] * ufunc.nin, numba.intc))
            formulas = (
                lambda x: call(x, 0),
                lambda x, y: call(x, y, 0),
                lambda x, y, z: call(x, y, z, 0),
            )
            _teach_elementwise(ufunc, formulas[ufunc.nin - 1])


for _function in vars(maths).values():
    if isinstance(_function, np.ufunc) and not hasattr(np, _function.__name__):
        _link(_function)

_next_word = external(
    "next_word",
    ctypes.cast(np.random.MT19937(0).ctypes.next_uint32, ctypes.c_void_p).value,
    numba.uint32(numba.intp),
)
overload_method(numba.types.NamedUniTuple, "random_raw")(
    lambda bits: lambda bits: _next_word(bits.address)
)

overload(branching.where)(lambda test, yes, no: lambda test, yes, no: yes if test else no)
overload(branching.piecewise)(
    lambda test, yes, no, *args: lambda test, yes, no, *args: yes(*args) if test else no(*args)
)
overload(branching.everywhere)(lambda test: lambda test: test)


def _sum_over(term: Any, parameters: Any, data: Any) -> Function:
    width = len(data)
    zeros = (0.0,) * width

    def loop(term: Any, parameters: Any, data: Any) -> float:
        total, row = 0.0, zeros
        for i in range(len(data[0])):
            for j in range(width):
                row = tuple_setitem(row, j, data[j][i])
            total += term(*parameters, *row)
        return total

    return loop


overload(branching.sum_over)(_sum_over)


def _map_over(term: Any, data: Any) -> Function:
    width = len(data)
    zeros = (0.0,) * width

    def loop(term: Any, data: Any) -> Any:
        values, row = np.empty(len(data[0])), zeros
        for i in range(len(values)):
            for j in range(width):
                row = tuple_setitem(row, j, data[j][i])
            values[i] = term(*row)
        return values

    return loop


overload(branching.map_over)(_map_over)
