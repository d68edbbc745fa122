"""Python's operators and functions, where Numba's own would differ from them in silence."""

import builtins
import functools
import math
import operator
from typing import Any

import numpy as np
from numba import types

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

    return by_types(choose, forceinline=True)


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
    return a**b


def _choose_store(x: Any, key: Any, value: Any) -> Function:
    """``x[key] = value``. Numba refuses a row of mixed numbers, and is slow to compile others."""
    keys = key if isinstance(key, types.BaseTuple) else [key]
    if isinstance(x, types.Array) and all(
        isinstance(k, types.Integer | types.SliceType) for k in keys
    ):
        is_row = x.ndim - sum(isinstance(k, types.Integer) for k in keys) == 1
        if is_row and isinstance(value, types.BaseTuple):
            items = "".join(f"kind(value[{i}]), " for i in range(len(value)))
            return written(_STORE_ROW.format(f"({items})"), kind=x.dtype)
        if is_row and (isinstance(value, types.List) or getattr(value, "ndim", 0) == 1):
            return written(_STORE_ROW.format("value.copy()"))  # as it may be a view of x
    checks = _mask_checks(x, key)
    if getattr(x, "dtype", None) == types.int64 and isinstance(value, types.Float):
        checks += f"\n if not abs(value) <= {LARGEST_INTEGER}: raise Unusual"
    return written(f"def store(x, key, value):{checks}\n x[key] = value")


def _mask_checks(x: Any, key: Any) -> str:
    """The source of tests that each Boolean index is as long as its axis. Numba has none."""
    keys = (
        {f"key[{i}]": k for i, k in enumerate(key)}
        if isinstance(key, types.BaseTuple)
        else {"key": key}
    )
    return "".join(
        f"\n if {name}.shape != x.shape[{axis}:{axis + kind.ndim}]: raise Unusual"
        for axis, (name, kind) in enumerate(keys.items())
        if isinstance(x, types.Array)
        and isinstance(kind, types.Array)
        and kind.dtype == types.boolean
    )


_STORE_ROW = """
def store(x, key, value):
    row, values = x[key], {}
    if len(values) != len(row) and len(values) != 1:
        raise Unusual
    for j in range(len(row)):
        row[j] = values[j if len(values) > 1 else 0]
"""
store = by_types(_choose_store, boundscheck=True, forceinline=True)
check_masks = by_types(
    lambda x, key: written(f"def check(x, key):{_mask_checks(x, key)}\n return"), forceinline=True
)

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
            return (
                of_all
                if isinstance(args[0], types.Array | types.List)
                else lambda *args: function(*args)
            )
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
