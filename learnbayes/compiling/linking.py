"""Let compiled code call the C functions of SciPy and of NumPy's Generator."""

import ctypes
import sys
from typing import Any

import llvmlite.binding
import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils
from numba.extending import get_cython_function_address, intrinsic
from scipy import special

from learnbayes.compiling.registry import Function

_REAL, _WHOLE = numba.float64, numba.int64
_NO_SIDE_EFFECTS = "readnone", "nounwind", "willreturn", "speculatable", "noinline"
_TABLED = 256


def _external(name: str, address: int, signature: Any) -> Any:
    """A C function that compiled code finds by name, as an address could not be cached."""
    llvmlite.binding.add_symbol(f"learnbayes_{name}", address)
    return numba.types.ExternalFunction(f"learnbayes_{name}", signature)


def special_function(ufunc: np.ufunc, entry: str) -> Function:
    """What Numba is to compile for a function of scipy.special, given its entry for Cython."""
    address = get_cython_function_address("scipy.special.cython_special", entry)
    # Cython adds a last argument of its own, which makes no difference here.
    f = _external(f"special_{ufunc.__name__}", address, _REAL(*[_REAL] * ufunc.nin, numba.intc))
    bodies = lambda x: f(x, 0), lambda x, y: f(x, y, 0), lambda x, y, z: f(x, y, z, 0)
    return (lambda x: _log_gamma(x)) if ufunc is special.gammaln else bodies[ufunc.nin - 1]


@intrinsic  # type: ignore[untyped-decorator]
def _log_gamma(typing: Any, x: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.call(_tabled_gammaln(builder.module), args)

    return _REAL(_REAL), emit


def _tabled_gammaln(module: Any) -> Any:
    """log Γ, looked up for the small whole numbers that a likelihood of counts is full of.

    It is written for LLVM, as only so can it be declared to have no side effects. A call whose
    argument does not change in a loop is then made once, before the loop.
    """
    double, int32, declare = ir.DoubleType(), ir.IntType(32), cgutils.get_or_insert_function
    scipys = declare(module, ir.FunctionType(double, [double, int32]), "learnbayes_special_gammaln")
    function = declare(module, ir.FunctionType(double, [double]), "learnbayes_tabled_gammaln")
    if function.is_declaration:
        values = ir.ArrayType(double, _TABLED)(special.gammaln(np.arange(_TABLED)).tolist())
        table = cgutils.global_constant(module, "learnbayes_log_gammas", values, "linkonce_odr")
        function.linkage = "linkonce_odr"
        function.attributes.update(_NO_SIDE_EFFECTS)
        x, builder = function.args[0], ir.IRBuilder(function.append_basic_block())
        small = (builder.fcmp_ordered(op, x, double(k)) for op, k in [(">", 0), ("<", _TABLED)])
        with builder.if_then(builder.and_(*small)):
            k = builder.fptosi(x, int32)
            with builder.if_then(builder.fcmp_ordered("==", x, builder.sitofp(k, double))):
                builder.ret(builder.load(builder.gep(table, [int32(0), k])))
        builder.ret(builder.call(scipys, [x, int32(0)]))
    return function


def lapack(name: str, pointers: int) -> Function:
    """What Numba is to compile for a routine of SciPy's LAPACK."""
    address = get_cython_function_address("scipy.linalg.cython_lapack", name)
    routine = _external(name, address, numba.void(*[numba.types.voidptr] * pointers))
    return lambda *args: routine(*args)


@intrinsic  # type: ignore[untyped-decorator]
def borrowed(typing: Any, array: Any) -> Any:
    """An input that Python keeps alive, as an array whose references the kernel does not count.

    Counting takes time, and Numba loses count at an exception, after which the array would never be
    freed.
    """

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        fields = cgutils.create_struct_proxy(array)(context, builder, value=args[0])
        fields.meminfo, fields.parent = fields.meminfo.type(None), fields.parent.type(None)
        return fields._getvalue()  # as in Numba's guide to extending it

    return array.copy(readonly=False)(array), emit


def generator_addresses(generator: np.random.Generator) -> tuple[int, int]:
    """A NumPy Generator as compiled code sees it: the addresses of its bit generator and state.

    Its draws are made by the C functions that NumPy exports, and so are the Generator's own.
    Numba's own support takes 25 µs to unpack the object, and has its own copies of the methods.
    The pair has no names, or a method such as `beta` would hide that field of every named tuple.
    """
    interface = generator.bit_generator.ctypes
    return interface.bit_generator.value, interface.state_address


def _from_numpy(name: str, result: Any, *parameters: object) -> Function:
    """One of the C functions behind a Generator's methods, as such a method."""
    library = ctypes.CDLL(sys.modules["numpy.random._generator"].__file__)  # as NumPy's manual says
    draw = _external(name, _address(library[f"random_{name}"]), result(numba.intp, *parameters))
    return lambda generator, *args: draw(generator[0], *args)


def _address(function: Any) -> int:
    return ctypes.cast(function, ctypes.c_void_p).value or 0


_NEXT_UINT32 = _address(np.random.MT19937(0).ctypes.next_uint32)
_uint32 = _external("uint32", _NEXT_UINT32, numba.uint32(numba.intp))

#: The methods of a Generator in compiled code, where it is what `generator_addresses` gives.
GENERATOR_METHODS: dict[str, Function] = {
    "mersenne_uint32": lambda g: np.int64(_uint32(g[1])),
    "random": _from_numpy("standard_uniform", _REAL),
    "standard_normal": _from_numpy("standard_normal", _REAL),
    "standard_exponential": _from_numpy("standard_exponential", _REAL),
    "standard_gamma": _from_numpy("standard_gamma", _REAL, _REAL),
    "standard_t": _from_numpy("standard_t", _REAL, _REAL),
    "beta": _from_numpy("beta", _REAL, _REAL, _REAL),
    "poisson": _from_numpy("poisson", _WHOLE, _REAL),
    "negative_binomial": _from_numpy("negative_binomial", _WHOLE, _REAL, _REAL),
    "hypergeometric": _from_numpy("hypergeometric", _WHOLE, _WHOLE, _WHOLE, _WHOLE),
    "random_interval": _from_numpy("interval", _WHOLE, _WHOLE),  # as `permutation` draws
    # NumPy's C functions for the last two take other arguments than its methods do.
    "random_binomial": _from_numpy("binomial", _WHOLE, _REAL, _WHOLE, numba.types.CPointer(_REAL)),
    "random_bounded": _from_numpy("bounded_uint64", *[_WHOLE] * 4, numba.boolean),
    "binomial": lambda g, n, p: g.random_binomial(p, n, np.zeros(32).ctypes),  # its working space
    "integers": lambda g, n: g.random_bounded(0, n - 1, 0, False),
}
