"""The rules for NumPy's functions and methods that make an array or change its shape."""

from dataclasses import replace
from typing import Any

import numpy as np

from learnbayes.compiling import arrays, containers, numbers, overloading
from learnbayes.compiling.expressions import Expressions
from learnbayes.compiling.rules import RULES, rule
from learnbayes.compiling.values import (
    DTYPES,
    FLOAT,
    INT,
    NONE,
    TAGS,
    UNKNOWN,
    VIEW_OR_COPY,
    Array,
    Items,
    Known,
    Number,
    Unsupported,
    Value,
    constant,
    known,
    number,
)
from learnbayes.compiling.writing import Writer

#: The methods of arrays that have a rule and are no function of NumPy's.
METHODS = {name: getattr(np.ndarray, name) for name in ("astype", "copy", "flatten", "item")}
METHODS |= {"ravel": np.ravel, "reshape": np.ndarray.reshape}


def array_of(t: Expressions, x: Value, dtype: int | None = None) -> Array:
    """`x` as an array. Of the things that stay in Python, tables and nested lists can be one."""
    if containers.is_table(x):
        x = containers.attribute_of(t.w, t.inputs, x, "values")
    elif isinstance(x, Known) and type(x.value) in (list, tuple):
        x = Items(tuple(containers.items_of(t.inputs, x)))
    return arrays.as_array(t.w, x, dtype)


def names_of(x: Value) -> tuple[frozenset[Any], ...] | None:
    """The names that our functions find on a value. They may find some in pandas' labels."""
    if containers.is_table(x) or (isinstance(x, Array) and x.index not in (None, "range")):
        return (frozenset({UNKNOWN}),) * (x.ndim if isinstance(x, Array) else 2)
    return x.names if isinstance(x, Array) else None


@rule(overloading.unknown_names)
def unknown_names(t: Expressions, values: Array, *sources: Value) -> Array:
    """`values` with names that are not worked out, if any of the sources has names."""
    if isinstance(values, Array) and any(map(names_of, sources)):
        return replace(values, names=(frozenset({UNKNOWN}),) * values.ndim)
    return values


def _dtype(given: Value, default: int) -> int:
    if given == NONE:
        return default
    if not (isinstance(given, Known) and isinstance(given.value, type) and given.value in TAGS):
        raise Unsupported("the dtype must be float, int or bool")
    return TAGS[given.value] & FLOAT


def converted(w: Writer, x: Array, dtype: int) -> Array:
    """A new array of another dtype."""

    def convert(item: Number) -> Number:
        code = numbers.truncated(w, item) if dtype == INT else numbers.cast(item, dtype)
        return number(code, dtype)

    return arrays.as_array(w, arrays.elementwise(w, convert, x))


def _sizes(t: Expressions, shape: Value) -> list[str]:
    given = shape.items if isinstance(shape, Items) and shape.items else [shape]
    return [numbers.integer(t.w, size) for size in given]


@rule(np.full)
def _full(t: Expressions, shape: Value, fill_value: Value, dtype: Value = NONE) -> Array:
    sizes, fill = _sizes(t, shape), numbers.single(fill_value)
    t.w.require(" and ".join(f"{size} >= 0" for size in sizes))
    filled = arrays.lazy(t.w, sizes, lambda position: fill, arrays.settled(t.w, fill))
    return converted(t.w, filled, _dtype(dtype, filled.dtype))


RULES[np.zeros] = lambda t, shape, dtype=NONE: _full(t, shape, constant(0.0), dtype)
RULES[np.empty] = RULES[np.zeros]
RULES[np.ones] = lambda t, shape, dtype=NONE: _full(t, shape, constant(1.0), dtype)


@rule(np.arange)
def _arange(t: Expressions, *bounds: Value, dtype: Value = NONE) -> Array:
    steps = containers.steps_of(t.w, t.inputs, t.call(known(range), bounds, {}))
    kind = _dtype(dtype, INT)
    return arrays.lazy(t.w, [steps.length], lambda at: numbers.single(steps.item(*at)), kind)


@rule(np.array)
def _new_array(t: Expressions, x: Value, /, dtype: Value = NONE) -> Array:
    values = array_of(t, x, FLOAT if _dtype(dtype, INT) == FLOAT else None)
    return replace(converted(t.w, values, _dtype(dtype, values.dtype)), names=None, index=None)


@rule(np.asarray)
def _asarray(t: Expressions, x: Value, /, dtype: Value = NONE) -> Array:
    if isinstance(x, Array) and _dtype(dtype, x.dtype) == x.dtype:
        return arrays.without_names(t.w, x)
    return array_of(t, x) if containers.is_table(x) and dtype == NONE else _new_array(t, x, dtype)


@rule(np.ndarray.astype, np.ndarray.copy)
def _astype(t: Expressions, x: Value, dtype: Value | None = None, /) -> Array:
    values = arrays.as_array(t.w, x)
    return converted(t.w, values, values.dtype if dtype is None else _dtype(dtype, FLOAT))


@rule(np.ndarray.flatten)
def flatten(t: Expressions, x: Value, /) -> Array:
    """``x.flatten()``."""
    values = arrays.as_array(t.w, Items((x,)) if isinstance(x, Number) else x)
    return unknown_names(t, arrays.reshaped(t.w, values, [arrays.size_of(values)]), x)


def _view_or_copy(t: Expressions, result: Array, x: Value) -> Array:
    """It makes no difference which NumPy gives, if the result is used at once or x is new."""
    if isinstance(x, Array) and (not x.is_new or x.index):
        return replace(arrays.evaluated(t.w, result), owners=frozenset({VIEW_OR_COPY}))
    return result


@rule(np.ravel)
def _ravel(t: Expressions, x: Value, /) -> Array:
    if isinstance(x, Array) and x.ndim == 1 and not (t.frame.is_users or x.names or x.index):
        return x
    return _view_or_copy(t, flatten(t, x), x)


@rule(np.ndarray.reshape)
def _reshape(t: Expressions, x: Value, first: Value, /, *others: Value) -> Array:
    values, sizes = arrays.as_array(t.w, x), _sizes(t, Items((first, *others)) if others else first)
    if (left_open := constant(-1).code) in sizes:
        rest = " * ".join(["1", *(size for size in sizes if size != left_open)])
        sizes[sizes.index(left_open)] = t.w.assign(f"{arrays.size_of(values)} // max({rest}, 1)")
    t.w.require(" and ".join(f"{size} > 0" for size in sizes))
    t.w.require(f"{' * '.join(sizes)} == {arrays.size_of(values)}")
    return _view_or_copy(t, arrays.reshaped(t.w, values, sizes), x)


@rule(np.ndarray.item)
def _item(t: Expressions, x: Value, /) -> Number:
    values = flatten(t, x)
    t.w.require(f"{values.shape[0]} == 1")
    return number(arrays.at(t.w, values, ["0"]).code, values.dtype)


@rule(np.concatenate)
def concatenate(t: Expressions, parts: Value, /) -> Array:
    """``np.concatenate(parts)``, of vectors."""
    w, given = t.w, containers.items_of(t.inputs, parts)
    # An overload may give numbers too.
    pieces = [
        x if isinstance(x, Number) and not t.frame.is_users else array_of(t, x) for x in given
    ]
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
    return unknown_names(t, Array(code, dtype, (total,), is_new=True), *pieces)


@rule(np.ndim)
def _ndim(t: Expressions, x: Value, /) -> Number:
    return constant(0 if isinstance(x, Number) else array_of(t, t.evaluated(x), FLOAT).ndim)
