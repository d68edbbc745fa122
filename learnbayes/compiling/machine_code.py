"""Have Numba compile a kernel. This module is imported only when there is one to compile."""

import functools
import inspect
import warnings
import zlib
from collections.abc import Iterable, Mapping
from pathlib import Path
from types import FunctionType
from typing import Any

import numba
import numpy as np
from numba.extending import overload, overload_method

from learnbayes.compiling import cache, linear_algebra, linking, locking
from learnbayes.compiling.c_functions import lapack_routine, special_functions
from learnbayes.compiling.overloading import is_stream
from learnbayes.compiling.registry import COMPILABLE, ELEMENTWISE, Function, unique_name

ENABLED = not numba.config.DISABLE_JIT

# Division by zero gives inf or NaN, as in NumPy.
_OPTIONS = {"error_model": "numpy", "no_cfunc_wrapper": True}
# For draws from a stream, so that a loop of them works out an algorithm's constants only once.
_INLINED = _OPTIONS | {"forceinline": True}

_STREAM_TYPES: dict[type, object] = {}


def build(text: str, names: Mapping[str, object], types: Iterable[object], store: bool) -> Function:
    """Machine code for the function ``kernel`` of a source text, from the cache if it is there.

    `names` are the text's globals, and `types` are Numba's for the arguments. Only a kernel that
    calls nothing but our own functions may be stored, as others could change unnoticed.
    """
    name, signatures = cache.name_of(text), [tuple(types)]
    jit = functools.partial(numba.njit, nogil=True, **_OPTIONS)

    def define(file: object) -> Function:
        scope: dict[str, Any] = {**names, "__name__": __name__}
        exec(compile(text, str(file), "exec"), scope)
        if density := scope.get("log_density"):
            _register(density, density, name)
        # Numba names its files after the function. Processes that compile for different types at
        # once would overwrite each other's code, unless the names differ.
        return _renamed(scope["kernel"], f"{name}.{zlib.crc32(str(signatures).encode())}")

    with locking.compiling():
        _register_marked_functions()
        if store:
            try:
                kernel = define(cache.source_file(name, text))
                folder = Path(jit(cache=True)(kernel).stats.cache_path)
                cache.remove_if_damaged(name, folder)
                compiled: Function = jit(signatures, cache=True)(kernel)
                cache.record(name, folder)
                return compiled
            except numba.NumbaError:
                raise
            except Exception:  # no folder to write to, a full disk, a race with another process
                pass
        compiled = jit(signatures)(define(f"<{name}>"))
        return compiled


def built_in_loop(functions: tuple[Function, ...], text: str) -> Function:
    """A loop with its callee fixed, which is compiled for each new set of argument types."""
    names = dict(zip(["loop", "callee"], functions, strict=False))
    ours = all(f.__module__.startswith("learnbayes") for f in functions)

    @functools.cache
    def for_types(types: tuple[object, ...]) -> Function | None:
        try:
            return build(text, names, [numba.types.Tuple(types)], store=ours)
        except Exception as error:  # Numba's errors are of many kinds
            name = functions[0].__name__
            message = f"Numba could not compile {name}, so it runs as Python: {error}"
            warnings.warn(message, RuntimeWarning, stacklevel=2)
            return None

    def run(*args: Any) -> Any:
        values = tuple(map(passed, args))
        if (compiled := for_types(tuple(map(type_of, values)))) is None:
            return functions[0](*functions[1:], *args)
        with locking.holding(x.generator.bit_generator for x in args if is_stream(x)):
            return compiled(values)

    return run


def passed(value: Any) -> Any:
    """What compiled code gets for an argument."""
    if type(value) is np.ndarray:
        # A read-only array is a type of its own to Numba, and would be compiled for afresh.
        return value if value.flags.writeable else value.copy()
    if not is_stream(value):
        return value
    stream = value.for_compiled_code()
    stream = stream._replace(generator=linking.generator_addresses(stream.generator))
    if type(stream) not in _STREAM_TYPES:
        for name, method in inspect.getmembers(type(stream), inspect.isfunction):
            if not name.startswith("_"):
                _register_method(numba.types.BaseNamedTuple, name, method)
        _STREAM_TYPES[type(stream)] = numba.typeof(stream)
    return stream


def type_of(value: object) -> Any:
    """Numba's type for a value. It is slow to find that of a stream, so that is remembered."""
    return _STREAM_TYPES.get(type(value)) or numba.typeof(value)


def users_kernel(text: str, names: Mapping[str, object], arguments: Iterable[object]) -> Function:
    """Machine code for arguments like these, where an array may have any layout."""
    given = map(type_of, arguments)
    types = [x.copy(layout="A") if isinstance(x, numba.types.Array) else x for x in given]
    return build(text, {**names, "borrowed": linking.borrowed}, types, store="jitted" not in names)


def _register_marked_functions() -> None:
    for function, body in list(COMPILABLE.items()):
        _register(function, body, unique_name(function))
    for function, formula in list(ELEMENTWISE.items()):
        _register_elementwise(function, formula, unique_name(function))


@functools.cache
def _register(function: Function, body: Function, name: str) -> None:
    options = _INLINED if "stream" in inspect.signature(body).parameters else _OPTIONS
    body = _renamed(body, name)
    overload(function, strict=False, jit_options=options)(lambda *args, **kwargs: body)


@functools.cache
def _register_elementwise(function: Function, formula: Function, name: str) -> None:
    formula = _renamed(formula, name)

    def choose(*args: Any) -> Function:
        if not any(isinstance(arg, numba.types.Array) for arg in args):
            return formula
        ufunc = numba.vectorize(formula)
        return _renamed(lambda *args: ufunc(*args), name)

    overload(function, strict=False, jit_options=_OPTIONS)(choose)


def _register_method(kind: type, name: str, body: Function) -> None:
    body = _renamed(body, f"method_{name}")
    choose = functools.wraps(body)(lambda *args: body)  # Numba compares the two signatures
    overload_method(kind, name, jit_options=_INLINED)(choose)


def _renamed(function: Function, name: str) -> Function:
    """A copy of a function under a name that no other has.

    Machine code is linked by name. Numba tells two lambdas apart only by the order in which it met
    them, so kernels that were cached by different processes could get each other's.
    """
    code, defaults, cells = function.__code__, function.__defaults__, function.__closure__
    copy = FunctionType(code, function.__globals__, function.__name__, defaults, cells)
    copy.__qualname__ = f"{name}.{function.__name__}"
    return copy


for _ufunc, _entry in special_functions().items():
    _register_elementwise(_ufunc, linking.special_function(_ufunc, _entry), _ufunc.__name__)
for _routine in (linear_algebra.dgesv, linear_algebra.dsyevr):
    if _pointers := lapack_routine(_routine.__name__):
        _register(_routine, linking.lapack(_routine.__name__, _pointers), _routine.__name__)
for _name, _body in linking.GENERATOR_METHODS.items():
    _register_method(numba.types.UniTuple, _name, _body)
