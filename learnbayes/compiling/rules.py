"""The built-in functions, and those of `math` and NumPy, that the translator writes out itself.

A rule gets the writer and the values of the arguments. Functions that can be put in terms of
these have overloads instead, in `numpy_overloads`. Those that make arrays are in `array_rules`.
"""

import functools
import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from learnbayes.compiling import arrays, containers, numbers
from learnbayes.compiling.c_functions import special_functions
from learnbayes.compiling.overloading import Unsupported
from learnbayes.compiling.registry import F, Function
from learnbayes.compiling.tags import BOOL, FLOAT, INT, NUMPY, Number, constant, number
from learnbayes.compiling.values import Array, Items, Known, Steps, Value
from learnbayes.compiling.writing import Writer

RULES: dict[object, Callable[..., Value]] = {}


def rule(*functions: object) -> Callable[[F], F]:
    """Register the rule for these functions."""

    def register(write: F) -> F:
        RULES.update(dict.fromkeys(functions, write))
        return write

    return register


# Python's own functions

RULES[range] = lambda w, a, b=None, c=None, /: containers.range_of(w, *filter(None, (a, b, c)))
RULES[bool] = lambda w, x, /: containers.truth(w, x)
RULES[abs] = lambda w, x, /: arrays.unary(w, "abs", x)
RULES[int] = lambda w, x, /: number(numbers.truncated(w, numbers.single(x)), INT)
RULES[float] = lambda w, x, /: number(numbers.single(x).cast(FLOAT), FLOAT)


@rule(len)
def _len(w: Writer, x: Value, /) -> Value:
    if isinstance(x, Known) and containers.is_table(x):
        return w.inputs.follow(x, len)
    if isinstance(x, Items):
        return constant(len(x.items))
    if isinstance(x, Steps) and not x.is_range:
        raise Unsupported("this has no length")
    return number(w.assign(containers.steps_of(w, x).length), INT)


@rule(zip)
def _zip(w: Writer, first: Value, /, *others: Value, strict: Value | None = None) -> Steps:
    parts = [containers.steps_of(w, x) for x in (first, *others)]
    lengths = [part.length for part in [parts[0], *parts]]  # at least two, for `min` and `==`
    if strict is not None and containers.truth(w, strict).constant is not False:
        w.require(" == ".join(lengths))
    shortest = f"min({', '.join(lengths)})"
    return Steps(shortest, lambda k: Items(tuple(part.item(k) for part in parts)))


@rule(enumerate)
def _enumerate(w: Writer, iterable: Value, start: Value | None = None) -> Steps:
    steps, offset = containers.steps_of(w, iterable), numbers.integer(w, start or constant(0))

    def pair(k: str) -> Items:
        return Items((number(w.assign(f"{offset} + {k}"), INT), steps.item(k)))

    return Steps(steps.length, pair)


def _from_math(name: str, w: Writer, *args: Value) -> Value:
    """These raise an error where NumPy's would give an infinity or a NaN."""
    if len(args) != (arity := 2 if name in ("pow", "copysign") else 1):
        raise Unsupported(f"math.{name} is supported with {arity} argument(s)")
    codes = ", ".join(numbers.single(x).cast(FLOAT) for x in args)
    result = w.assign(f"math.{name}({codes})")
    w.require(f"math.isfinite({result})")
    return number(result, FLOAT)


_MATH = "exp expm1 log log1p log2 log10 sqrt sin cos tan atan tanh erf erfc lgamma gamma fabs"
_MATH += " pow copysign"
RULES.update({getattr(math, name): functools.partial(_from_math, name) for name in _MATH.split()})


# NumPy's and SciPy's ufuncs


def _ufunc(ufunc: np.ufunc, on_numbers: Function, w: Writer, *args: Value) -> Value:
    if len(args) != ufunc.nin:
        raise Unsupported(f"{ufunc.__name__} is supported with {ufunc.nin} argument(s)")
    operands = [numbers.as_numpy(w, x) if isinstance(x, Number) else x for x in args]
    return arrays.elementwise(w, functools.partial(on_numbers, w), *operands)


def _real(ufunc: np.ufunc, w: Writer, *args: Number) -> Number:
    """A ufunc of floats. Some give integers for integers, or have another algorithm for them."""
    has_integer_loop = any({"l", "q", "p"} & {*types} for types in ufunc.types)
    if has_integer_loop and (ufunc.nin > 1 or args[0].dtype != FLOAT):
        raise Unsupported(f"{ufunc.__name__} is not supported on these numbers")
    if has_integer_loop:
        arrays.settled(w, args[0])
    if any(x.may_be(BOOL) for x in args):  # NumPy would give a float of 16 bits
        raise Unsupported(f"{ufunc.__name__} of a truth value is not supported; multiply by 1")
    code = w.assign(w.call(ufunc, *(x.cast(FLOAT) for x in args)))
    w.may_warn(f"not math.isfinite({code})")
    return number(code, FLOAT | NUMPY)


def _test(name: str, w: Writer, *args: Number) -> Number:
    codes = ", ".join(x.cast(FLOAT) for x in args)
    return number(w.assign(f"np.{name}({codes})"), BOOL | NUMPY)


def _extreme(symbol: str, w: Writer, a: Number, b: Number) -> Number:
    x, y = (operand.cast(max(a.dtype, b.dtype)) for operand in (a, b))
    code = w.assign(f"{x} if {x} {symbol} {y} or {x} != {x} else {y}")
    return numbers.typed_like(w, code, a, b, add=NUMPY)


_REAL = "exp expm1 log log1p log2 log10 sqrt sin cos tan arcsin arccos arctan sinh cosh tanh"
_REAL += " arctan2 hypot logaddexp floor ceil rint trunc sign"
_OF_FLOATS = [getattr(np, name) for name in _REAL.split()] + [*special_functions()]
_TESTS = "isnan isinf isfinite logical_not logical_and logical_or"
_ON_NUMBERS: dict[np.ufunc, Function] = {
    **{f: functools.partial(_real, f) for f in _OF_FLOATS},
    **{getattr(np, name): functools.partial(_test, name) for name in _TESTS.split()},
    np.minimum: functools.partial(_extreme, "<"),
    np.maximum: functools.partial(_extreme, ">"),
    np.abs: lambda w, x: numbers.unary(w, "abs", x),
    np.square: lambda w, x: numbers.binary(w, "**", x, constant(2)),
    np.power: lambda w, a, b: numbers.binary(w, "**", a, b),
}
RULES.update({f: functools.partial(_ufunc, f, write) for f, write in _ON_NUMBERS.items()})


@rule(np.where)
def _where(w: Writer, condition: Value, yes: Value, no: Value, /) -> Value:
    def choose(test: Number, a: Number, b: Number) -> Number:
        chosen = numbers.choose(w, test.cast(BOOL), a, b)
        return number(chosen.code, chosen.dtype | NUMPY)

    for x in (yes, no):
        if isinstance(x, Number):
            arrays.settled(w, x)
    operands = [replace(x, index=None) if isinstance(x, Array) else x for x in (condition, yes, no)]
    result = arrays.elementwise(w, choose, *operands)
    if not isinstance(result, Array):
        raise Unsupported("np.where gives an array even for numbers; write `a if test else b`")
    return replace(result, names=None)
