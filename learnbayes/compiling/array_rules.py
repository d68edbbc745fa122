"""The rules for NumPy's functions and methods that make an array or change its shape."""

from dataclasses import replace

import numpy as np

from learnbayes.compiling import arrays, containers, numbers, overloading
from learnbayes.compiling.dimnames import UNKNOWN_NAMES, Names
from learnbayes.compiling.overloading import Unsupported
from learnbayes.compiling.rules import RULES, rule
from learnbayes.compiling.tags import FLOAT, INT, TAGS, Number, constant, number
from learnbayes.compiling.values import NONE, Array, Items, Known, Value
from learnbayes.compiling.writing import Writer


def array_of(w: Writer, x: Value, dtype: int | None = None) -> Array:
    """`x` as an array. Of the things that stay in Python, tables and nested lists can be one."""
    if containers.is_table(x):
        x = containers.attribute_of(w, x, "values")
    elif isinstance(x, Known) and type(x.value) in (list, tuple):
        x = Items(tuple(containers.items_of(w, x)))
    return arrays.as_array(w, x, dtype)


def names_of(x: Value) -> Names | None:
    """The names that our functions find on a value. They may find some in pandas' labels."""
    if containers.is_table(x) or (isinstance(x, Array) and x.index not in (None, "range")):
        return (UNKNOWN_NAMES,) * (x.ndim if isinstance(x, Array) else 2)
    return x.names if isinstance(x, Array) else None


@rule(overloading.unknown_names)
def with_unknown_names(w: Writer, values: Array, *sources: Value) -> Array:
    """`values` with names that are not worked out, if any of the sources has names."""
    if isinstance(values, Array) and any(map(names_of, sources)):
        return replace(values, names=(UNKNOWN_NAMES,) * values.ndim)
    return values


def _dtype(given: Value, default: int) -> int:
    if given == NONE:
        return default
    if not (isinstance(given, Known) and isinstance(given.value, type) and given.value in TAGS):
        raise Unsupported("the dtype must be float, int or bool")
    return TAGS[given.value] & FLOAT


def converted(w: Writer, x: Array, dtype: int) -> Array:
    """A new array of another dtype."""
    new = arrays.elementwise(w, lambda item: number(numbers.stored_as(w, item, dtype), dtype), x)
    return arrays.as_array(w, new)


def _sizes(w: Writer, shape: Value) -> list[str]:
    given = shape.items if isinstance(shape, Items) and shape.items else [shape]
    return [numbers.integer(w, size) for size in given]


@rule(np.full)
def _full(w: Writer, shape: Value, fill_value: Value, dtype: Value = NONE) -> Array:
    sizes, fill = _sizes(w, shape), numbers.single(fill_value)
    w.require(" and ".join(f"{size} >= 0" for size in sizes))
    kind = _dtype(dtype, arrays.settled(w, fill))
    element = number(numbers.stored_as(w, fill, kind), kind)
    return arrays.lazy(w, sizes, lambda position: element, kind)


RULES[np.zeros] = lambda w, shape, dtype=NONE: _full(w, shape, constant(0.0), dtype)
RULES[np.empty] = RULES[np.zeros]
RULES[np.ones] = lambda w, shape, dtype=NONE: _full(w, shape, constant(1.0), dtype)


@rule(np.arange)
def _arange(w: Writer, first: Value, /, *others: Value, dtype: Value = NONE) -> Array:
    steps, kind = containers.range_of(w, first, *others), _dtype(dtype, INT)
    return arrays.lazy(w, [steps.length], lambda at: numbers.single(steps.item(*at)), kind)


@rule(np.array)
def _new_array(w: Writer, x: Value, /, dtype: Value = NONE) -> Array:
    values = array_of(w, x, FLOAT if _dtype(dtype, INT) == FLOAT else None)
    return replace(converted(w, values, _dtype(dtype, values.dtype)), names=None, index=None)


@rule(np.asarray)
def _asarray(w: Writer, x: Value, /, dtype: Value = NONE) -> Array:
    if isinstance(x, Array) and _dtype(dtype, x.dtype) == x.dtype:
        return arrays.without_names(w, x)
    return array_of(w, x) if containers.is_table(x) and dtype == NONE else _new_array(w, x, dtype)


RULES[np.ndarray.copy] = lambda w, x, /: arrays.copy(w, arrays.as_array(w, x))
RULES[np.ndarray.astype] = lambda w, x, to, /: converted(w, array_of(w, x), _dtype(to, FLOAT))


@rule(np.ndarray.flatten)
def flatten(w: Writer, x: Value, /) -> Array:
    """``x.flatten()``."""
    values = arrays.as_array(w, Items((x,)) if isinstance(x, Number) else x)
    return with_unknown_names(w, arrays.reshaped(w, values, [values.size]), x)


def _view_or_copy(w: Writer, result: Array, x: Value) -> Array:
    """The result of reshaping x. Whether it is a view makes no difference if x was just made."""
    if isinstance(x, Array) and (not x.is_new or x.index or x.is_view_or_copy):
        return replace(arrays.evaluated(w, result), is_view_or_copy=True)
    return result


@rule(np.ravel)
def _ravel(w: Writer, x: Value, /) -> Array:
    is_flat = isinstance(x, Array) and x.ndim == 1 and not (x.names or x.index)
    return _view_or_copy(w, array_of(w, x) if is_flat else flatten(w, x), x)


@rule(np.ndarray.reshape)
def _reshape(w: Writer, x: Value, first: Value, /, *others: Value) -> Array:
    values, sizes = arrays.as_array(w, x), _sizes(w, Items((first, *others)) if others else first)
    if (left_open := constant(-1).code) in sizes:
        rest = " * ".join(["1", *(size for size in sizes if size != left_open)])
        sizes[sizes.index(left_open)] = w.assign(f"{values.size} // max({rest}, 1)")
    w.require(" and ".join(f"{size} > 0" for size in sizes))
    w.require(f"{' * '.join(sizes)} == {values.size}")
    if values.ndim > 1 and len(sizes) > 1:  # if the rows stay, NumPy may keep Fortran's order
        w.require(f"{sizes[0]} != {values.shape[0]}")
    return _view_or_copy(w, arrays.reshaped(w, values, sizes), x)


@rule(np.ndarray.item)
def _item(w: Writer, x: Value, /) -> Number:
    values = flatten(w, x)
    w.require(f"{values.shape[0]} == 1")
    return number(arrays.at(w, values, ["0"]).code, values.dtype)


@rule(np.concatenate)
def _concatenate(w: Writer, parts: Value, /) -> Array:
    vectors = [array_of(w, x) for x in containers.items_of(w, parts)]
    return with_unknown_names(w, arrays.joined(w, vectors, max(x.dtype for x in vectors)), *vectors)


@rule(np.ndim)
def _ndim(w: Writer, x: Value, /) -> Number:
    return constant(0 if isinstance(x, Number) else array_of(w, arrays.evaluated(w, x), FLOAT).ndim)
