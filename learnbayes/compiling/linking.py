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

_DOUBLE, _INT = ir.DoubleType(), ir.IntType(32)
# With these, log Γ is called once before a loop if its argument does not change in the loop.
_PURE = ("readnone", "nounwind", "willreturn", "speculatable", "noinline")
_TABLED = 256


def external(name: str, address: int, signature: Any) -> Any:
    """A C function that compiled code finds by name, as an address could not be cached."""
    llvmlite.binding.add_symbol(f"learnbayes_{name}", address)
    return numba.types.ExternalFunction(f"learnbayes_{name}", signature)


def special_function(ufunc: np.ufunc, entry: str) -> Function:
    """What Numba is to compile for a function of scipy.special, given its entry for Cython."""
    name, count = ufunc.__name__, ufunc.nin
    address = get_cython_function_address("scipy.special.cython_special", entry)
    llvmlite.binding.add_symbol(f"learnbayes_special_{name}", address)

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        numbers = [builder.extract_value(args[0], i) for i in range(count)]
        function = _declared(builder.module, f"learnbayes_special_{name}", count)
        function = _with_table(function) if name == "gammaln" else function
        return builder.call(function, [*numbers, _INT(0)])

    signature = numba.float64(numba.types.UniTuple(numba.float64, count))
    call = intrinsic(lambda typing, numbers: (signature, emit))
    bodies = lambda x: call((x,)), lambda x, y: call((x, y)), lambda x, y, z: call((x, y, z))
    return bodies[count - 1]


def _declared(module: Any, name: str, count: int) -> Any:
    if name not in module.globals:
        ir.Function(module, ir.FunctionType(_DOUBLE, [*[_DOUBLE] * count, _INT]), name)
    return module.globals[name]


def _with_table(log_gamma: Any) -> Any:
    """log Γ, looked up for the small whole numbers that a likelihood of counts is full of."""
    function = _declared(log_gamma.module, "learnbayes_tabled_gammaln", 1)
    if function.is_declaration:
        values = ir.ArrayType(_DOUBLE, _TABLED)(special.gammaln(np.arange(_TABLED)).tolist())
        table = ir.GlobalVariable(function.module, values.type, "learnbayes_log_gammas")
        table.initializer, table.global_constant = values, True
        table.linkage = function.linkage = "linkonce_odr"
        function.attributes.update(_PURE)
        x, builder = function.args[0], ir.IRBuilder(function.append_basic_block())
        small = (builder.fcmp_ordered(op, x, _DOUBLE(k)) for op, k in [(">", 0), ("<", _TABLED)])
        with builder.if_then(builder.and_(*small)):
            k = builder.fptosi(x, _INT)
            with builder.if_then(builder.fcmp_ordered("==", x, builder.sitofp(k, _DOUBLE))):
                builder.ret(builder.load(builder.gep(table, [_INT(0), k])))
        builder.ret(builder.call(log_gamma, function.args))
    return function


def lapack(name: str, pointers: int) -> Function:
    """What Numba is to compile for a routine of SciPy's LAPACK."""
    address = get_cython_function_address("scipy.linalg.cython_lapack", name)
    routine = external(name, address, numba.void(*[numba.types.voidptr] * pointers))
    return lambda *args: routine(*args)


@intrinsic  # type: ignore[untyped-decorator]
def without_owner(typing: Any, array: Any) -> Any:
    """The same array, with no record of who owns its memory."""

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


def _from_numpy(name: str, result: Any, *parameters: object) -> Any:
    library = ctypes.CDLL(sys.modules["numpy.random._generator"].__file__)  # as NumPy's manual says
    signature = result(numba.intp, *parameters)
    return external(name, _address(library[f"random_{name}"]), signature)


def _address(function: Any) -> int:
    return ctypes.cast(function, ctypes.c_void_p).value or 0


_REAL, _WHOLE = numba.float64, numba.int64
_uint32 = external(
    "uint32", _address(np.random.MT19937(0).ctypes.next_uint32), numba.uint32(numba.intp)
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
_interval = _from_numpy("interval", _WHOLE, _WHOLE)

#: The methods of a Generator in compiled code, where it is what `generator_addresses` gives.
GENERATOR_METHODS: dict[str, Function] = {
    "mersenne_uint32": lambda g: np.int64(_uint32(g[1])),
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
    "shuffle_index": lambda g, n: _interval(g[0], n - 1),  # as `permutation` draws below n
}
