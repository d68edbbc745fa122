"""The built-in functions, and those of `math` and NumPy, that the translator writes out itself.

A rule gets the translator and the values of the arguments. Functions that can be put in terms of
these have overloads instead, in `numpy_overloads`. Those that make arrays are in `array_rules`.
"""

import functools
import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from learnbayes.compiling import arrays, containers, numbers
from learnbayes.compiling.c_functions import special_functions
from learnbayes.compiling.expressions import Expressions
from learnbayes.compiling.registry import F, Function
from learnbayes.compiling.values import (
    BOOL,
    FLOAT,
    INT,
    NUMPY,
    Array,
    Items,
    Known,
    Number,
    Steps,
    Unsupported,
    Value,
    constant,
    number,
)
from learnbayes.compiling.writing import Writer

RULES: dict[object, Function] = {}


def rule(*functions: object) -> Callable[[F], F]:
    """Register the rule for these functions."""

    def register(write: F) -> F:
        RULES.update(dict.fromkeys(functions, write))
        return write

    return register


# Python's own functions

RULES[range] = lambda t, a, b=None, c=None, /: containers.range_of(t.w, *filter(None, (a, b, c)))
RULES[bool] = lambda t, x, /: t.truth(x)
RULES[int] = lambda t, x, /: number(numbers.truncated(t.w, numbers.single(x)), INT)
RULES[float] = lambda t, x, /: number(numbers.cast(numbers.single(x), FLOAT), FLOAT)


@rule(len)
def _len(t: Expressions, x: Value, /) -> Value:
    if isinstance(x, Known) and containers.is_table(x):
        return t.inputs.follow(x, len)
    if isinstance(x, Items):
        return constant(len(x.items))
    if isinstance(x, Steps) and not x.is_range:
        raise Unsupported("this has no length")
    return number(t.w.assign(containers.steps_of(t.w, t.inputs, x).length), INT)


@rule(zip)
def _zip(t: Expressions, first: Value, /, *others: Value, strict: Value | None = None) -> Steps:
    parts = [t.steps(x) for x in (first, *others)]
    lengths = [part.length for part in parts]
    if strict is not None and t.truth(strict).constant is not False:
        t.w.require(" == ".join([*lengths, lengths[0]]))
    shortest = f"min({', '.join([*lengths, lengths[0]])})"
    return Steps(shortest, lambda k: Items(tuple(part.item(k) for part in parts)))


@rule(enumerate)
def _enumerate(t: Expressions, iterable: Value, start: Value | None = None) -> Steps:
    steps, first = t.steps(iterable), start or constant(0)
    offset = numbers.integer(t.w, first)

    def pair(k: str) -> Items:
        return Items((number(t.w.assign(f"{offset} + {k}"), INT), steps.item(k)))

    return Steps(steps.length, pair)


@rule(abs)
def _abs(t: Expressions, x: Value, /) -> Value:
    x = x if isinstance(x, Array) else numbers.single(x)
    return arrays.elementwise(t.w, functools.partial(numbers.unary, t.w, "abs"), x)


@rule(round)
def _round(t: Expressions, x: Value, /) -> Value:
    code = numbers.cast(single := numbers.single(x), FLOAT)
    if single.may_be(BOOL):
        raise Unsupported("round of a truth value is not supported")
    return number(numbers.truncated(t.w, number(f"np.rint({code})", FLOAT)), INT)


def _from_math(function: Function, arity: int, t: Expressions, *args: Value) -> Value:
    """These raise an error where NumPy's would give an infinity or a NaN."""
    if len(args) != arity:
        raise Unsupported(f"math.{function.__name__} is supported with {arity} argument(s)")
    codes = ", ".join(numbers.cast(numbers.single(x), FLOAT) for x in args)
    module = "np" if function in (math.floor, math.ceil) else "math"
    result = number(t.w.assign(f"{module}.{function.__name__}({codes})"), FLOAT)
    if module == "np":
        return number(numbers.truncated(t.w, result), INT)
    if function.__name__.startswith("is"):
        return number(result.code, BOOL)
    t.w.require(f"math.isfinite({result.code})")
    return result


_MATH = "exp expm1 log log1p log2 log10 sqrt sin cos tan atan tanh erf erfc lgamma gamma fabs"
for _name in [*_MATH.split(), "floor", "ceil", "isnan", "isinf", "isfinite", "pow", "copysign"]:
    _function = getattr(math, _name)
    RULES[_function] = functools.partial(_from_math, _function, 1 + (_name in ("pow", "copysign")))


# NumPy's and SciPy's ufuncs


def _ufunc(ufunc: np.ufunc, on_numbers: Function, t: Expressions, *args: Value) -> Value:
    if len(args) != ufunc.nin:
        raise Unsupported(f"{ufunc.__name__} is supported with {ufunc.nin} argument(s)")
    operands = [numbers.as_numpy(t.w, x) if isinstance(x, Number) else x for x in args]
    return arrays.elementwise(t.w, functools.partial(on_numbers, t.w), *operands)


def _real(ufunc: np.ufunc, w: Writer, *args: Number) -> Number:
    """Some give integers for integers, or have another algorithm for them."""
    has_integer_loop = any({"l", "q", "p"} & {*types} for types in ufunc.types)
    if has_integer_loop and (ufunc.nin > 1 or args[0].dtype != FLOAT):
        raise Unsupported(f"{ufunc.__name__} is not supported on these numbers")
    if has_integer_loop:
        arrays.settled(w, args[0])
    return numbers.real_function(w, ufunc, *args)


def _test(name: str, w: Writer, *args: Number) -> Number:
    codes = ", ".join(numbers.cast(x, FLOAT) for x in args)
    return number(w.assign(f"np.{name}({codes})"), BOOL | NUMPY)


def _extreme(symbol: str, w: Writer, a: Number, b: Number) -> Number:
    x, y = (numbers.cast(operand, max(a.dtype, b.dtype)) for operand in (a, b))
    code = w.assign(f"{x} if {x} {symbol} {y} or {x} != {x} else {y}")
    return numbers.typed_like(w, code, a, b, add=NUMPY)


_REAL = "exp expm1 log log1p log2 log10 sqrt sin cos tan arcsin arccos arctan sinh cosh tanh"
_REAL += " arctan2 hypot logaddexp floor ceil rint trunc sign"
_TESTS = "isnan isinf isfinite logical_not logical_and logical_or"
_ON_NUMBERS: dict[np.ufunc, Function] = {
    **{f: functools.partial(_real, f) for f in map(vars(np).__getitem__, _REAL.split())},
    **{f: functools.partial(_real, f) for f in special_functions()},
    **{getattr(np, name): functools.partial(_test, name) for name in _TESTS.split()},
    np.minimum: functools.partial(_extreme, "<"),
    np.maximum: functools.partial(_extreme, ">"),
    np.abs: lambda w, x: numbers.unary(w, "abs", x),
    np.square: lambda w, x: numbers.binary(w, "**", x, constant(2)),
    np.power: lambda w, a, b: numbers.binary(w, "**", a, b),
}
RULES.update({f: functools.partial(_ufunc, f, write) for f, write in _ON_NUMBERS.items()})


@rule(np.where)
def _where(t: Expressions, condition: Value, yes: Value, no: Value, /) -> Value:
    def choose(test: Number, a: Number, b: Number) -> Number:
        chosen = numbers.choose(t.w, numbers.cast(test, BOOL), a, b)
        return number(chosen.code, chosen.dtype | NUMPY)

    for x in (yes, no):
        if isinstance(x, Number):
            arrays.settled(t.w, x)
    operands = [replace(x, index=None) if isinstance(x, Array) else x for x in (condition, yes, no)]
    result = arrays.elementwise(t.w, choose, *operands)
    if not isinstance(result, Array):
        raise Unsupported("np.where gives an array even for numbers; write `a if test else b`")
    return replace(result, names=None)
