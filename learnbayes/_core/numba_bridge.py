"""All that touches Numba. This module is imported only when something is to be compiled."""

import ctypes
import hashlib
import threading
from pathlib import Path
from typing import Any, NamedTuple

import llvmlite.binding
import numba
import numpy as np
from numba.cpython.unsafe.tuple import tuple_setitem
from numba.extending import get_cython_function_address, overload, overload_method, register_jitable
from scipy import special
from scipy.special import cython_special

from learnbayes._core import elementwise
from learnbayes._core.compiling import COMPILABLE, is_numba_function
from learnbayes._core.types import Function

# Division by zero gives inf or NaN, as in NumPy.
_OPTIONS = {"error_model": "numpy"}
_registered: set[Function] = set()
_registering = threading.Lock()

# Numba notices a change only in the file of the outermost function, so we key on every file.
_SOURCES = hashlib.sha256(
    b"".join(path.read_bytes() for path in sorted(Path(__file__).parents[1].rglob("*.py")))
).hexdigest()


def translate(function: Function, callees: tuple[Function, ...]) -> Function:
    """Compile ``function(*callees, *args)``, keeping the machine code in Numba's cache."""
    with _registering:
        for marked in set(COMPILABLE) - _registered:
            register_jitable(forceinline=True, **_OPTIONS)(marked)
            _registered.add(marked)
    entry = _entry(function, tuple(map(_plain, callees)), _SOURCES)
    # Numba names its cache files after the function.
    entry.__qualname__ = "-".join(f.__name__ for f in (function, *callees))
    ours = not any(map(is_numba_function, callees))
    try:
        machine_code = numba.njit(cache=ours, nogil=True, **_OPTIONS)(entry)
    except RuntimeError:  # there is no folder that Numba can write to
        machine_code = numba.njit(nogil=True, **_OPTIONS)(entry)

    return lambda *args: machine_code(*map(_passed, args))


def _plain(callee: Function) -> Function:
    """A user's Numba function behind one like ours, as Numba warns if it is passed on itself."""
    return register_jitable(lambda *args: callee(*args)) if is_numba_function(callee) else callee


class _Bits(NamedTuple):
    """An MT19937, by the address of its state. Numba takes 25 µs to unpack the object itself."""

    address: int


def _passed(value: Any) -> Any:
    if type(value) is np.random.MT19937:
        return _Bits(value.ctypes.state_address)
    # A read-only array is a type of its own to Numba, and would be compiled for afresh.
    return value.copy() if type(value) is np.ndarray and not value.flags.writeable else value


def _entry(function: Function, callees: tuple[Function, ...], sources: str) -> Function:
    """A closure over the callee: Numba can cache that, but not a function passed as argument."""
    (callee,) = callees or (None,)

    def no_callee(*args: Any) -> Any:
        _ = sources
        return function(*args)

    def one_callee(*args: Any) -> Any:
        _ = sources
        return function(callee, *args)

    return no_callee if callee is None else one_callee


def _external(name: str, address: Any, signature: Any) -> Any:
    """A C function that compiled code finds by name, as an address could not be cached."""
    llvmlite.binding.add_symbol(f"learnbayes_{name}", address)
    return numba.types.ExternalFunction(f"learnbayes_{name}", signature)


def _link(name: str) -> None:
    """Let compiled code call a function of scipy.special on a float, through SciPy's C entry."""
    exported = cython_special.__pyx_capi__
    entry = next(
        key
        for key, capsule in exported.items()
        if key in (name, f"__pyx_fuse_0{name}", f"__pyx_fuse_1{name}")
        and '"double (double, int' in repr(capsule)
    )
    address = get_cython_function_address(cython_special.__name__, entry)
    external = _external(name, address, numba.float64(numba.float64, numba.intc))
    overload(getattr(special, name))(lambda x: lambda x: external(float(x), 0))


for _name in ("gammaln", "ndtr", "ndtri", "log_ndtr", "erfcx"):
    _link(_name)

overload(elementwise.where)(lambda test, yes, no: lambda test, yes, no: yes if test else no)
overload(elementwise.piecewise)(
    lambda test, yes, no, *args: lambda test, yes, no, *args: yes(*args) if test else no(*args)
)
overload(elementwise.everywhere)(lambda test: lambda test: test)

_next_word = _external(
    "next_word",
    ctypes.cast(np.random.MT19937(0).ctypes.next_uint32, ctypes.c_void_p).value,
    numba.uint32(numba.intp),
)
overload_method(numba.types.NamedUniTuple, "random_raw")(
    lambda bits: lambda bits: _next_word(bits.address)
)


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


overload(elementwise.sum_over)(_sum_over)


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


overload(elementwise.map_over)(_map_over)
