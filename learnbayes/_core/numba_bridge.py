"""Hand our loops to Numba. This module is imported only when something is to be compiled."""

import ctypes
import functools
import inspect
import sys
import warnings
from collections.abc import Mapping
from contextlib import AbstractContextManager, ExitStack
from pathlib import Path
from typing import Any

import llvmlite.binding
import numba
import numpy as np
from numba.extending import overload, overload_method

from learnbayes._core import code_cache, special_linking
from learnbayes._core.types import Function

ENABLED = not numba.config.DISABLE_JIT

# Division by zero gives inf or NaN, as in NumPy.
_OPTIONS = {"error_model": "numpy"}
# For draws from a stream, so that a loop of them works out an algorithm's constants only once.
_INLINED = _OPTIONS | {"forceinline": True}

_STAND_INS: dict[type, object] = {}


def translate(
    functions: tuple[Function, ...],
    compilable: Mapping[Function, Function],
    elementwise: Mapping[Function, Function],
) -> Function:
    """A loop with its callee fixed, which is compiled for each new set of argument types."""
    teach(compilable, elementwise)
    machine_code = functools.cache(functools.partial(_compile, functions))

    def run(*args: Any) -> Any:
        locks: set[AbstractContextManager[object]] = set()
        values = tuple([passed(arg, locks) for arg in args])
        compiled = machine_code(tuple(map(_type_of, values)))
        if compiled is None:
            return functions[0](*functions[1:], *args)
        with ExitStack() as held:
            for lock in sorted(locks, key=id):
                held.enter_context(lock)
            return compiled(values)

    return run


def teach(
    compilable: Mapping[Function, Function], elementwise: Mapping[Function, Function]
) -> None:
    """Tell Numba what to compile in the place of each marked function."""
    for function, body in compilable.items():
        _teach(function, body)
    for function, formula in elementwise.items():
        _teach_elementwise(function, formula)


def _type_of(value: object) -> object:
    """Numba's type for a value. It is slow to find that of a stand-in, so that is remembered."""
    return _STAND_INS.get(type(value)) or numba.typeof(value)


def _compile(functions: tuple[Function, ...], types: tuple[object, ...]) -> Function | None:
    """Machine code from the cache, or else afresh, or else None."""
    entry, signature = _entry(*functions), (numba.types.Tuple(types),)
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
    return lambda args: loop(callee, *args)


@functools.cache
def _teach(function: Function, body: Function) -> None:
    options = _INLINED if "stream" in inspect.signature(body).parameters else _OPTIONS
    overload(function, strict=False, jit_options=options)(lambda *args, **kwargs: body)


@functools.cache
def _teach_elementwise(function: Function, formula: Function) -> None:
    def choose(*args: Any) -> Function:
        if not any(isinstance(arg, numba.types.Array) for arg in args):
            return formula
        ufunc = numba.vectorize(formula)
        return lambda *args: ufunc(*args)

    overload(function, strict=False, jit_options=_OPTIONS)(choose)


def passed(value: Any, locks: set[AbstractContextManager[object]]) -> Any:
    """What compiled code gets for an argument. Adds the locks that must be held meanwhile.

    An object that Numba cannot take, such as a stream, offers `for_compiled_code()`: a named tuple
    with `compilable` methods, whose fields may be NumPy Generators.
    """
    if type(value) is np.ndarray:
        # A read-only array is a type of its own to Numba, and would be compiled for afresh.
        return value if value.flags.writeable else value.copy()
    if not hasattr(value, "for_compiled_code"):
        return value
    fields = value.for_compiled_code()
    locks.update(x.bit_generator.lock for x in fields if isinstance(x, np.random.Generator))
    stand_in = fields._make(
        _by_address(x) if isinstance(x, np.random.Generator) else x for x in fields
    )
    if type(stand_in) not in _STAND_INS:
        for name, method in inspect.getmembers(type(stand_in), inspect.isfunction):
            if not name.startswith("_"):
                _teach_method(numba.types.BaseNamedTuple, name, method)
        _STAND_INS[type(stand_in)] = numba.typeof(stand_in)
    return stand_in


def _teach_method(kind: type, name: str, body: Function) -> None:
    choose = functools.wraps(body)(lambda *args: body)  # Numba compares the two signatures
    overload_method(kind, name, jit_options=_INLINED)(choose)


def external(name: str, address: int, signature: Any) -> Any:
    """A C function that compiled code finds by name, as an address could not be cached."""
    llvmlite.binding.add_symbol(f"learnbayes_{name}", address)
    return numba.types.ExternalFunction(f"learnbayes_{name}", signature)


for _ufunc, _formula in special_linking.formulas():
    _teach_elementwise(_ufunc, _formula)


def _by_address(generator: np.random.Generator) -> tuple[int, int]:
    """A NumPy Generator as compiled code sees it: the addresses of its bit generator and state.

    Its draws are made by the C functions that NumPy exports, and so are the Generator's own.
    Numba's own support takes 25 µs to unpack the object, and has its own copies of the methods.
    The pair has no names, or a method such as `beta` would hide that field of every named tuple.
    """
    interface = generator.bit_generator.ctypes
    return interface.bit_generator.value, interface.state_address


def _from_numpy(name: str, result: Any, *parameters: object) -> Any:
    library = ctypes.CDLL(sys.modules["numpy.random._generator"].__file__)  # as NumPy's manual says
    signature = result(numba.intp, *parameters)
    return external(name, _address(library[f"random_{name}"]), signature)


def _address(function: Any) -> int:
    return ctypes.cast(function, ctypes.c_void_p).value or 0


_REAL, _WHOLE = numba.float64, numba.int64
_word = external(
    "word", _address(np.random.MT19937(0).ctypes.next_uint32), numba.uint32(numba.intp)
)
_uniform = _from_numpy("standard_uniform", _REAL)
_normal = _from_numpy("standard_normal", _REAL)
_exponential = _from_numpy("standard_exponential", _REAL)
_gamma = _from_numpy("standard_gamma", _REAL, _REAL)
_t = _from_numpy("standard_t", _REAL, _REAL)
_beta = _from_numpy("beta", _REAL, _REAL, _REAL)
_poisson = _from_numpy("poisson", _WHOLE, _REAL)
_binomial = _from_numpy("binomial", _WHOLE, _REAL, _WHOLE, numba.types.CPointer(_REAL))
_negative_binomial = _from_numpy("negative_binomial", _WHOLE, _REAL, _REAL)
_hypergeometric = _from_numpy("hypergeometric", _WHOLE, _WHOLE, _WHOLE, _WHOLE)
_bounded = _from_numpy("bounded_uint64", _WHOLE, _WHOLE, _WHOLE, _WHOLE, numba.boolean)

_GENERATOR_METHODS: dict[str, Function] = {
    "mersenne_word": lambda g: np.int64(_word(g[1])),
    "random": lambda g: _uniform(g[0]),
    "standard_normal": lambda g: _normal(g[0]),
    "standard_exponential": lambda g: _exponential(g[0]),
    "standard_gamma": lambda g, shape: _gamma(g[0], shape),
    "standard_t": lambda g, df: _t(g[0], df),
    "beta": lambda g, a, b: _beta(g[0], a, b),
    "poisson": lambda g, mean: _poisson(g[0], mean),
    "binomial": lambda g, n, p: _binomial(g[0], p, n, np.zeros(32).ctypes),  # its working space
    "negative_binomial": lambda g, n, p: _negative_binomial(g[0], n, p),
    "hypergeometric": lambda g, good, bad, n: _hypergeometric(g[0], good, bad, n),
    "integers": lambda g, n: _bounded(g[0], 0, n - 1, 0, False),
}
for _name, _body in _GENERATOR_METHODS.items():
    _teach_method(numba.types.UniTuple, _name, _body)
