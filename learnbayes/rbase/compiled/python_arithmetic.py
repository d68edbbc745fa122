"""Python's operators and functions, where Numba's own would differ from them in silence."""

import builtins
import functools
import math
import operator
from typing import Any

import numpy as np
from numba import types
from numba.extending import overload

from learnbayes._core.types import Function
from learnbayes.rbase.compiled.call_state import Unusual, by_types, inner, written

#: Python's integers have no limit. Up to this one, they survive being made floats.
LARGEST_INTEGER = 2.0**53

_ANY = """
def apply(a, b):
    {statement}
    return a
"""
# The sum of two of NumPy's Trues is True, and that of Python's is 2.
_INTEGERS = """
def apply(a, b):
    if not abs({estimate}) <= {largest} or {doubt}:
        raise Unusual
    return a {symbol} b
"""
_DOUBTS = {"**": "b < 0", "<<": "b < 0"}
#: The operators that have a hook.
SYMBOLS = ("+", "-", "*", "**", "<<", "@")


@functools.cache
def operator_hook(symbol: str) -> Function:
    """The hook that takes the place of an operator such as ``*`` or ``*=``."""
    plain = symbol.removesuffix("=")

    def choose(a: Any, b: Any) -> Function:
        pair = a, b
        if all(isinstance(x, types.Integer | types.Boolean) for x in pair):
            estimate = "a * 2.0**b" if plain == "<<" else f"np.float64(a) {plain} np.float64(b)"
            doubt = _DOUBTS.get(plain, "a and b" if a == b == types.boolean and plain == "+" else 0)
            fields = {"estimate": estimate, "largest": LARGEST_INTEGER, "doubt": doubt}
            return written(_INTEGERS.format(symbol=plain, **fields))
        if plain == "**" and isinstance(a, types.Number) and isinstance(b, types.Number):
            return _float_power
        if symbol == "**" and isinstance(a, types.Array) and isinstance(b, types.Integer):
            return _array_power if a.dtype == types.float64 else _integer_array_power
        if symbol == "@" and all(isinstance(x, types.Array) for x in pair) and a.dtype != b.dtype:
            return lambda a, b: a.astype(np.float64) @ b.astype(np.float64)
        statement = f"return a {symbol} b" if symbol == plain else f"a {symbol} b"
        return written(_ANY.format(statement=statement))

    return by_types(choose)


def _float_power(a: Any, b: Any) -> Any:
    power = np.float64(a * a) if b == 2 else math.pow(a, np.float64(b))
    if not math.isfinite(power) and math.isfinite(a) and math.isfinite(b):
        raise Unusual  # Python's floats raise or turn complex, and NumPy's do not
    return power


def _array_power(a: Any, b: Any) -> Any:
    powers = a.copy()
    for i, x in enumerate(powers.flat):
        powers.flat[i] = x * x if b == 2 else math.pow(x, np.float64(b))
    return powers


def _integer_array_power(a: Any, b: Any) -> Any:
    if b < 0:
        raise Unusual
    return a ** b


@overload(operator.setitem, strict=False, jit_options={"boundscheck": True})
def _assign_mixed_tuple(x: Any, key: Any, value: Any) -> Function | None:
    """``out[i] = count, p``, where Numba wants numbers of one type."""
    if not (isinstance(x, types.Array) and type(value) is types.Tuple):
        return None
    floats = "".join(f"np.float64(value[{i}]), " for i in range(len(value)))
    return written(f"def assign(x, key, value): x[key] = {floats}")


_FINITE = """
def checked(*args):
    value = function(*args)
    if not math.isfinite(value) and math.isfinite(args[0]):
        raise Unusual
    return value
"""
_WHOLE = f"""
def checked(x, *args):
    if not abs(x) <= {LARGEST_INTEGER}:
        raise Unusual
    return function(x, *args)
"""


def _extreme(function: Function, beats: Function) -> Function:
    """`min` or `max`. Python keeps the earlier value unless a later one beats it, even if NaN."""

    def of_all(*args: Any) -> Any:
        best = args[0][0]
        for x in args[0]:
            best = x if beats(x, best) else best
        return best

    def choose(*args: Any) -> Function:
        if len(args) == 1:
            return of_all if isinstance(args[0], types.Array | types.List) else lambda *args: function(*args)
        if len(args) == 2:
            return lambda *args: args[1] if beats(args[1], args[0]) else args[0]
        return lambda *args: extreme(extreme(args[0], args[1]), *args[2:])

    extreme = by_types(choose, boundscheck=True)
    return extreme


def _whole(function: Function) -> Function:
    return inner(written(_WHOLE, function=function))


_RAISING = "log log2 log10 log1p sqrt exp expm1 pow gamma lgamma asin acos acosh atanh sinh cosh"

#: What compiled code calls in the place of each function.
CHECKED: dict[object, Function] = {
    **{
        f: inner(written(_FINITE, function=f, math=math))
        for f in (getattr(math, name) for name in _RAISING.split())
    },
    **{f: _whole(f) for f in (round, math.floor, math.ceil, math.trunc)},
    int: _whole(int),
    min: _extreme(min, operator.lt),
    max: _extreme(max, operator.gt),
}
#: What the names of Python's types mean where they are not called, as in ``dtype=int``.
DTYPES = {"int": np.int64, "float": np.float64, "bool": np.bool_}

_SAME = "abs all any bool divmod enumerate float len list range sorted sum tuple zip"
#: The built-in functions that need no check.
SAME_BUILTINS = frozenset(getattr(builtins, name) for name in _SAME.split())
