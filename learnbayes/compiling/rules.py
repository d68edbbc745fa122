"""The built-in functions, and those of `math` and NumPy, that the translator writes out itself.

A rule gets the translator and the values of the arguments. Functions that can be put in terms of
these have overloads instead, in `numpy_overloads`.
"""

import functools
import math
import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from learnbayes.compiling import arrays, containers, numbers, overloading
from learnbayes.compiling.c_functions import special_functions
from learnbayes.compiling.expressions import Expressions
from learnbayes.compiling.registry import F, Function
from learnbayes.compiling.values import (
    BOOL,
    DTYPES,
    FLOAT,
    INT,
    NONE,
    NUMPY,
    TAGS,
    UNKNOWN,
    VIEW_OR_COPY,
    Array,
    Items,
    Known,
    Number,
    NumberList,
    Steps,
    Unsupported,
    Value,
    constant,
    known,
    number,
)
from learnbayes.compiling.writing import Writer

RULES: dict[object, Function] = {}
#: The methods of arrays that have a rule and are no function of NumPy's.
METHODS = {name: getattr(np.ndarray, name) for name in ("astype", "copy", "flatten", "item")}
METHODS |= {"ravel": np.ravel, "reshape": np.ndarray.reshape}


def rule(*functions: object) -> Callable[[F], F]:
    """Register the rule for these functions."""

    def register(write: F) -> F:
        RULES.update(dict.fromkeys(functions, write))
        return write

    return register


def _array(t: Expressions, x: Value, dtype: int | None = None) -> Array:
    """`x` as an array. Of the things that stay in Python, tables and nested lists can be one."""
    if containers.is_table(x):
        x = containers.attribute_of(t.w, t.inputs, x, "values")
    elif isinstance(x, Known) and type(x.value) in (list, tuple):
        x = Items(tuple(containers.items_of(t.inputs, x)))
    return arrays.as_array(t.w, x, dtype)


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
    parts = [containers.steps_of(t.w, t.inputs, x) for x in (first, *others)]
    lengths = [part.length for part in parts]
    if strict is not None and t.truth(strict).constant is not False:
        t.w.require(" == ".join([*lengths, lengths[0]]))
    shortest = f"min({', '.join([*lengths, lengths[0]])})"
    return Steps(shortest, lambda k: Items(tuple(part.item(k) for part in parts)))


@rule(enumerate)
def _enumerate(t: Expressions, iterable: Value, start: Value | None = None) -> Steps:
    steps, first = containers.steps_of(t.w, t.inputs, iterable), start or constant(0)
    offset = numbers.integer(t.w, first)
    return Steps(
        steps.length, lambda k: Items((number(t.w.assign(f"{offset} + {k}"), INT), steps.item(k)))
    )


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


# Making arrays


def _dtype(given: Value, default: int) -> int:
    if given == NONE:
        return default
    if not (isinstance(given, Known) and isinstance(given.value, type) and given.value in TAGS):
        raise Unsupported("the dtype must be float, int or bool")
    return TAGS[given.value] & FLOAT


def _converted(w: Writer, x: Array, dtype: int) -> Array:
    """A new array of another dtype."""

    def convert(item: Number) -> Number:
        return number(
            numbers.truncated(w, item) if dtype == INT else numbers.cast(item, dtype), dtype
        )

    return arrays.as_array(w, arrays.elementwise(w, convert, x))


def _sizes(t: Expressions, shape: Value) -> list[str]:
    given = shape.items if isinstance(shape, Items) and shape.items else [shape]
    return [numbers.integer(t.w, size) for size in given]


@rule(np.full)
def _full(t: Expressions, shape: Value, fill_value: Value, dtype: Value = NONE) -> Array:
    sizes, fill = _sizes(t, shape), numbers.single(fill_value)
    t.w.require(" and ".join(f"{size} >= 0" for size in sizes))
    filled = arrays.lazy(t.w, sizes, lambda position: fill, arrays.settled(t.w, fill))
    return _converted(t.w, filled, _dtype(dtype, filled.dtype))


RULES[np.zeros] = RULES[np.empty] = lambda t, shape, dtype=NONE: _full(
    t, shape, constant(0.0), dtype
)
RULES[np.ones] = lambda t, shape, dtype=NONE: _full(t, shape, constant(1.0), dtype)


@rule(np.arange)
def _arange(t: Expressions, *bounds: Value, dtype: Value = NONE) -> Array:
    steps = containers.steps_of(t.w, t.inputs, t.call(known(range), bounds, {}))
    return arrays.lazy(
        t.w,
        [steps.length],
        lambda at: numbers.single(steps.item(*at)),
        INT if dtype == NONE else _dtype(dtype, INT),
    )


@rule(np.array)
def _new_array(t: Expressions, x: Value, /, dtype: Value = NONE) -> Array:
    values = _array(t, x, FLOAT if _dtype(dtype, INT) == FLOAT else None)
    return replace(_converted(t.w, values, _dtype(dtype, values.dtype)), names=None, index=None)


@rule(np.asarray)
def _asarray(t: Expressions, x: Value, /, dtype: Value = NONE) -> Array:
    if isinstance(x, Array) and _dtype(dtype, x.dtype) == x.dtype:
        return arrays.without_names(t.w, x)
    return _array(t, x) if containers.is_table(x) and dtype == NONE else _new_array(t, x, dtype)


@rule(np.ndarray.astype, np.ndarray.copy)
def _astype(t: Expressions, x: Value, dtype: Value | None = None, /) -> Array:
    values = arrays.as_array(t.w, x)
    return _converted(t.w, values, values.dtype if dtype is None else _dtype(dtype, FLOAT))


@rule(np.ndarray.flatten)
def _flatten(t: Expressions, x: Value, /) -> Array:
    values = arrays.as_array(t.w, Items((x,)) if isinstance(x, Number) else x)
    return _unknown_names(t, arrays.reshaped(t.w, values, [arrays.size_of(values)]), x)


def _view_or_copy(t: Expressions, result: Array, x: Value) -> Array:
    """It makes no difference which NumPy gives, if the result is used at once or x is new."""
    if isinstance(x, Array) and (not x.is_new or x.index):
        return replace(arrays.evaluated(t.w, result), owners=frozenset({VIEW_OR_COPY}))
    return result


@rule(np.ravel)
def _ravel(t: Expressions, x: Value, /) -> Array:
    if isinstance(x, Array) and x.ndim == 1 and not (t.frame.is_users or x.names or x.index):
        return x
    return _view_or_copy(t, _flatten(t, x), x)


@rule(np.ndarray.reshape)
def _reshape(t: Expressions, x: Value, first: Value, /, *others: Value) -> Array:
    values, sizes = arrays.as_array(t.w, x), _sizes(t, Items((first, *others)) if others else first)
    if "(-1)" in sizes:
        rest = " * ".join(["1", *(size for size in sizes if size != "(-1)")])
        sizes[sizes.index("(-1)")] = t.w.assign(f"{arrays.size_of(values)} // max({rest}, 1)")
    t.w.require(" and ".join(f"{size} > 0" for size in sizes))
    t.w.require(f"{' * '.join(sizes)} == {arrays.size_of(values)}")
    return _view_or_copy(t, arrays.reshaped(t.w, values, sizes), x)


@rule(np.ndarray.item)
def _item(t: Expressions, x: Value, /) -> Number:
    values = _flatten(t, x)
    t.w.require(f"{values.shape[0]} == 1")
    return number(arrays.at(t.w, values, ["0"]).code, values.dtype)


@rule(np.concatenate)
def _concatenate(t: Expressions, parts: Value, /) -> Array:
    w, given = t.w, containers.items_of(t.inputs, parts)
    # An overload may give numbers too.
    pieces = [x if isinstance(x, Number) and not t.frame.is_users else _array(t, x) for x in given]
    if not pieces or any(isinstance(x, Array) and x.ndim > 1 for x in pieces):
        raise Unsupported("only vectors can be joined")
    sizes = ["1" if isinstance(x, Number) else x.shape[0] for x in pieces]
    dtype, total = max(x.dtype for x in pieces), w.assign(" + ".join(sizes))
    code = w.assign(f"np.empty(({total},), {DTYPES[dtype]})")
    for k, x in enumerate(pieces):
        with w.loops(() if isinstance(x, Number) else x.shape) as position:
            item = x if isinstance(x, Number) else arrays.at(w, x, position)
            offset = " + ".join(["0", *sizes[:k], *position])
            w.line(f"{code}[{offset}] = {numbers.cast(item, dtype)}")
    return _unknown_names(t, Array(code, dtype, (total,), is_new=True), *pieces)


@rule(np.ndim)
def _ndim(t: Expressions, x: Value, /) -> Number:
    return constant(0 if isinstance(x, Number) else _array(t, t.evaluated(x), FLOAT).ndim)


# The stubs that overloads are written with


@rule(overloading.require)
def _require(t: Expressions, condition: Value, reason: Known | None = None) -> Value:
    if (test := t.truth(condition)).constant is False:
        raise Unsupported(reason.value if reason else "these arguments are not supported")
    if test.constant is None:
        t.w.expect(test.code, reason.value) if reason else t.w.require(test.code)
    return NONE


def _refuse_table(x: Value) -> None:
    if containers.is_table(x):
        raise Unsupported("a whole table is not supported here; make it an array with as_matrix(d)")


@rule(overloading.floats)
def _floats(t: Expressions, x: Value) -> Value:
    if isinstance(x, Number):
        return (
            number(numbers.cast(x, FLOAT), FLOAT)
            if x.constant is None
            else constant(float(x.constant))
        )
    _refuse_table(x)
    values = replace(_array(t, x, FLOAT), names=None, index=None)
    return values if values.dtype == FLOAT else _converted(t.w, values, FLOAT)


@rule(overloading.plain)
def _plain(t: Expressions, x: Value) -> Value:
    _refuse_table(x)
    values = arrays.evaluated(t.w, _array(t, Items((x,)) if isinstance(x, Number) else x))
    if values.index and values.dtype == FLOAT:
        with t.w.loops(values.shape) as position:
            gap = f"math.isnan({arrays.at(t.w, values, position).code})"
            t.w.expect(f"not {gap}", "a Series has a NaN, which pandas skips; drop it first")
    return replace(values, names=None, index=None)


RULES[overloading.is_float] = lambda t, x: constant(x.dtype == FLOAT)
RULES[overloading.is_one] = lambda t, x: constant(isinstance(x, Number) and x.constant == 1)
RULES[overloading.is_formula] = lambda t, x: constant(
    isinstance(x, Known) and x.value in [*overloading.FORMULAS]
)
RULES[overloading.has_names] = lambda t, x: constant(_has_names(x))
RULES[overloading.is_series] = lambda t, x: constant(isinstance(x, Array) and bool(x.index))
RULES[overloading.is_array] = lambda t, x: constant(isinstance(x, Array))


@rule(overloading.is_bool)
def _is_bool(t: Expressions, x: Value) -> Number:
    if isinstance(x, Items):
        kinds = {_is_bool(t, item).constant for item in x.items}
    elif isinstance(x, Number | NumberList):
        kinds = {tag & FLOAT == BOOL for tag in x.tags}
    else:
        kinds = {_array(t, x).dtype == BOOL}
    if len(kinds) != 1:
        raise Unsupported("truth values are mixed with numbers; multiply them by 1")
    return constant(kinds.pop())


@rule(overloading.joined)
def _joined(t: Expressions, values: Items, named: Known) -> Array:
    given = [*values.items, *named.value.values()]
    is_number = [isinstance(x, Number) and not x.may_be(BOOL) for x in given]
    if not (any(is_number) or (given and not any(_is_bool(t, x).constant for x in given))):
        raise Unsupported("c of truth values alone is not supported; multiply them by 1")
    pieces = [_floats(t, x) for x in given]
    for i, x in enumerate(pieces):
        if isinstance(x, Array) and x.ndim > 1:  # a matrix goes by columns
            turned = containers.attribute_of(t.w, t.inputs, t.evaluated(x), "T")
            pieces[i] = _flatten(t, turned)
    whole = _concatenate(t, Items(tuple(pieces)))
    if named.value or any(isinstance(x, Array) and x.ndim == 1 and _has_names(x) for x in given):
        is_exact = all(is_number) and not values.items
        return replace(whole, names=(frozenset({tuple(named.value) if is_exact else UNKNOWN}),))
    return whole


@rule(overloading.is_input)
def _is_input(t: Expressions, x: Value) -> Number:
    if is_input := isinstance(x, Array) and x.code.startswith("in"):
        t.w.taken_as_constant.add(x.code)
    return constant(is_input)


@rule(overloading.has_numerals)
def _has_numerals(t: Expressions, x: Value) -> Number:
    choices = frozenset().union(*_names_of(x) or ()) - {None, UNKNOWN}
    texts = (name for names in choices for name in names if isinstance(name, str))
    is_unsure = any(UNKNOWN in axis for axis in _names_of(x) or ())
    return constant(is_unsure or any(map(re.compile(r"-|\d|inf|nan|True|False").match, texts)))


def _has_names(x: Value) -> bool:
    return not all(map(arrays.is_blank, _names_of(x) or ()))


def _names_of(x: Value) -> tuple[frozenset[Any], ...] | None:
    """The names that our functions find on a value. They may find some in pandas' labels."""
    if containers.is_table(x) or (isinstance(x, Array) and x.index not in (None, "range")):
        return (frozenset({UNKNOWN}),) * (x.ndim if isinstance(x, Array) else 2)
    return x.names if isinstance(x, Array) else None


@rule(overloading.names_from)
def _names_from(t: Expressions, values: Array, template: Value) -> Array:
    padded = (arrays.NO_NAMES,) * values.ndim + (_names_of(template) or ())
    return replace(values, names=arrays.on_axes(padded[-values.ndim :]))


@rule(overloading.unknown_names)
def _unknown_names(t: Expressions, values: Array, *sources: Value) -> Array:
    if isinstance(values, Array) and any(map(_names_of, sources)):
        return replace(values, names=(frozenset({UNKNOWN}),) * values.ndim)
    return values


@rule(overloading.same_names)
def _same_names(t: Expressions, *values: Value) -> Value:
    found = [frozenset().union(*_names_of(x) or ()) - {(), None} for x in values]
    every = frozenset().union(*found)
    if sum(map(bool, found)) > 1 and (len(every) > 1 or UNKNOWN in every):
        raise Unsupported("the names may be in different orders; drop them with np.asarray")
    return NONE
