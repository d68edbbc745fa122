"""Let compiled code call scipy.special, through SciPy's C entries for doubles."""

from collections.abc import Iterator
from typing import Any

import llvmlite.binding
import numba
import numpy as np
from llvmlite import ir
from numba.extending import get_cython_function_address, intrinsic
from scipy import special
from scipy.special import cython_special

from learnbayes._core.types import Function

_DOUBLE, _INT = ir.DoubleType(), ir.IntType(32)
# With these, log Γ is called once before a loop if its argument does not change in the loop.
_PURE = ("readnone", "nounwind", "willreturn", "speculatable", "noinline")
_TABLED = 256


def formulas() -> Iterator[tuple[np.ufunc, Function]]:
    """Each function of up to three real numbers, and what Numba is to compile in its place."""
    for entry, capsule in cython_special.__pyx_capi__.items():
        name = entry.removeprefix("__pyx_fuse_").lstrip("0123456789_")
        ufunc = getattr(special, name, None)
        if not isinstance(ufunc, np.ufunc) or ufunc.nin > 3 or hasattr(np, name):
            continue
        if '"double (' + "double, " * ufunc.nin + "int __pyx_skip" in repr(capsule):
            address = get_cython_function_address(cython_special.__name__, entry)
            llvmlite.binding.add_symbol(f"learnbayes_special_{name}", address)  # for the cache
            yield ufunc, _formula(name, ufunc.nin)


def _formula(name: str, count: int) -> Function:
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
