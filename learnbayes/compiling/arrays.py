"""Make arrays, and work on them element by element as NumPy does."""

import functools
from collections.abc import Callable, Sequence
from dataclasses import replace

from learnbayes.compiling import numbers, runtime
from learnbayes.compiling.values import (
    DTYPES,
    FLOAT,
    INT,
    NUMPY,
    READ_ONLY,
    UNKNOWN,
    Array,
    Items,
    Names,
    Number,
    NumberList,
    Restart,
    Steps,
    Unsupported,
    Value,
    number,
)
from learnbayes.compiling.writing import Writer

Element = Callable[[Sequence[str]], Number]
NO_NAMES: frozenset[object] = frozenset({()})


def lazy(w: Writer, shape: Sequence[str], element: Element, dtype: int | None = None) -> Array:
    """An array whose elements are worked out where they are used."""
    stores = w.stores

    def element_unless_stale(position: Sequence[str]) -> Number:
        if w.stores != stores:  # as in (x + 1) * f(x), where f changes x
            w.lessons.fuses = False
            raise Restart
        return element(position)

    if dtype is None:
        length = len(w.lines)
        dtype = element(["0"] * len(shape)).dtype
        del w.lines[length:]
    result = Array("", dtype, tuple(shape), is_new=True, element=element_unless_stale)
    return result if w.lessons.fuses else evaluated(w, result)


def evaluated(w: Writer, x: Array) -> Array:
    """An array that is not lazy."""
    return copy(w, x) if x.element else x


def copy(w: Writer, x: Array) -> Array:
    """A new array with the same elements and names."""
    code = w.assign(f"np.empty(({', '.join(x.shape)},), {DTYPES[x.dtype]})")
    with w.loops(x.shape) as position:
        w.line(f"{code}[{', '.join(position)}] = {numbers.cast(at(w, x, position), x.dtype)}")
    return Array(code, x.dtype, x.shape, x.names, x.index, is_new=True)


def at(w: Writer, x: Array, position: Sequence[str]) -> Number:
    """The element at a position that is known to be inside the array."""
    if x.element:
        return number(numbers.cast(x.element(position), x.dtype), x.dtype | NUMPY)
    code = f"{x.code}[{', '.join(position)}]"
    may_be_huge = x.dtype == INT and x.owners
    return number(numbers.within_range(w, code) if may_be_huge else w.assign(code), x.dtype | NUMPY)


def list_length(x: NumberList) -> str:
    """The code of the number of items in a list."""
    return f"np.int64({x.code}[0])"


def list_item(w: Writer, x: NumberList, i: str) -> Number:
    """The item at a position that is known to be inside the list."""
    item = Number("", x.tags, w.assign(f"np.int64({x.code}[2 * {i} + 2])"))
    return replace(item, code=w.assign(f"{DTYPES[item.dtype]}({x.code}[2 * {i} + 1])"))


def as_array(w: Writer, x: Value, dtype: int | None = None) -> Array:
    """``np.asarray(x)``, but with the names. A list or a tuple gets the dtype, if one is given."""
    if isinstance(x, Array):
        return x
    if isinstance(x, Steps) and x.is_range:
        w.require(f"{x.length} > 0")  # or NumPy would make an array of floats
        return lazy(w, [x.length], lambda position: numbers.single(x.item(*position)), dtype)
    if isinstance(x, NumberList):
        if dtype is None:  # the widest type among the items
            dtype, tags = Number("", x.tags, "").dtype, w.assign("0")
            with w.loops([list_length(x)]) as (i,):
                w.line(f"{tags} |= {list_item(w, x, i).tag}")
            w.expect(f"{tags} & {FLOAT} == {dtype} and {x.code}[0] > 0", _MIXED)
        size = w.assign(list_length(x))
        return lazy(w, [size], lambda position: list_item(w, x, *position), dtype)
    if not isinstance(x, Items) or not x.items:
        raise Unsupported("an array, or a list of numbers, is needed here")
    if not all(isinstance(item, Number) for item in x.items):
        return _stacked(w, [as_array(w, row, dtype) for row in x.items])
    items = [*map(numbers.single, x.items)]
    if dtype is None:
        dtype = settled(w, functools.reduce(lambda a, b: numbers.typed_like(w, "", a, b), items))
    code = w.assign(f"np.empty(({len(items)},), {DTYPES[dtype]})")
    for k, item in enumerate(items):
        w.line(f"{code}[{k}] = {numbers.cast(item, dtype)}")
    return Array(code, dtype, (str(len(items)),), is_new=True)


_MIXED = "an integer stands where there is usually a float; write 0.0 for 0, or float(x)"


def settled(w: Writer, x: Number) -> int:
    """The dtype that a number gives to an array, for which it must have its widest type."""
    if len({tag & FLOAT for tag in x.tags}) > 1:
        w.expect(f"{x.tag} & {FLOAT} == {x.dtype}", _MIXED)
    return x.dtype


def _stacked(w: Writer, rows: list[Array]) -> Array:
    rows, dtype = [evaluated(w, row) for row in rows], max(row.dtype for row in rows)
    if any(row.ndim != 1 for row in rows):
        raise Unsupported("lists may be nested only two deep")
    w.require(" == ".join([rows[0].shape[0], *(row.shape[0] for row in rows)]))
    code = w.assign(f"np.empty(({len(rows)}, {rows[0].shape[0]}), {DTYPES[dtype]})")
    with w.loops(rows[0].shape) as (j,):
        for i, row in enumerate(rows):
            w.line(f"{code}[{i}, {j}] = {numbers.cast(at(w, row, [j]), dtype)}")
    return Array(code, dtype, (str(len(rows)), rows[0].shape[0]), is_new=True)


def stretched(w: Writer, x: Array | Number, shape: Sequence[str]) -> Element:
    """The elements of x when it is broadcast to a shape."""
    if isinstance(x, Number):
        return lambda position: x
    pairs = zip(x.shape, shape[-x.ndim :], strict=True)
    steps = ["" if own == size else f" * {w.assign(f'{own} != 1')}" for own, size in pairs]
    return lambda position: at(w, x, [*map(str.__add__, position[-x.ndim :], steps)])


def elementwise(
    w: Writer, function: Callable[..., Number], *operands: Value, same_shapes: bool = False
) -> Number | Array:
    """A function of single numbers, on operands that broadcast together."""
    given = [x if isinstance(x, Number) else as_array(w, x) for x in operands]
    if not (arrays := [x for x in given if isinstance(x, Array)]):
        return function(*given)
    ndim, indexes = max(x.ndim for x in arrays), [x.index for x in arrays if x.index]
    if indexes and (ndim > 1 or len(set(indexes)) > 1 or UNKNOWN in indexes[1:]):
        raise Unsupported("pandas would align these by their labels; make each an array with c(x)")
    if indexes and any(x.names for x in arrays):
        raise Unsupported("a Series meets a named array; make the Series an array with c(x)")

    shape = []
    for axis in range(-ndim, 0):
        size, *others = dict.fromkeys(x.shape[axis] for x in arrays if x.ndim >= -axis)
        for other in others:
            if indexes or same_shapes:
                w.require(f"{size} == {other}")
            else:
                size = w.assign(w.call(runtime.common_length, size, other))
        shape.append(size)
    for x in arrays:
        for vector in arrays if x.names and x.ndim == 2 else []:
            if vector.ndim == 1:  # a NamedArray refuses this
                w.require(f"not {x.shape[1]} == 1 < {x.shape[0]} == {vector.shape[0]}")

    if all(x.dtype != FLOAT for x in arrays):  # the numbers decide the dtype
        for i, single in enumerate(given):
            if isinstance(single, Number) and single.constant is None:
                given[i] = number(single.code, settled(w, single) | NUMPY)
    elements = [stretched(w, x, shape) for x in given]
    result = lazy(w, shape, lambda position: function(*(f(position) for f in elements)))
    return replace(result, names=_first_names(arrays, ndim), index=indexes[0] if indexes else None)


def _first_names(arrays: list[Array], ndim: int) -> Names | None:
    """The names of the first operand that has names and the shape of the result."""
    named = [x.names for x in arrays if x.names and x.ndim == ndim]
    if not named:
        return None
    # An axis with several names cannot have been stretched.
    is_whole = all(len(axis) == 1 and _several(*axis) for axis in named[0])
    return named[0] if is_whole or len(arrays) == 1 else any_of(*named, None)


def _several(names: object) -> bool:
    return isinstance(names, tuple) and len(names) > 1


def any_of(*choices: Names | None) -> Names | None:
    """The names of an array that may have any of these. None stands for a plain array."""
    if len(set(choices)) == 1:
        return choices[0]
    unsure = {None} if None in choices else set()
    axes = zip(*filter(None, choices), strict=True)
    return tuple(frozenset().union(unsure, *axis) for axis in axes)


def on_axes(axes: Sequence[frozenset[object]]) -> Names | None:
    """The names of a part of a named array. A vector without any is plain."""
    return None if len(axes) < 2 and all(map(is_blank, axes)) else tuple(axes)


def is_blank(axis: frozenset[object]) -> bool:
    """Whether an axis is sure to have no names."""
    return axis <= {(), None}


def product(w: Writer, left: Value, right: Value) -> Number | Array:
    """``left @ right``."""
    a, b = (evaluated(w, as_array(w, x)) for x in (left, right))
    if max(a.ndim, b.ndim) > 2 or max(a.dtype, b.dtype) < INT:
        raise Unsupported("@ is supported on vectors and matrices of numbers")
    if (a.index or b.index) and (a.ndim + b.ndim > 2 or (a.index and b.index and _differ(a, b))):
        raise Unsupported("pandas has its own rules for @; make each Series an array with c(x)")
    w.require(f"{a.shape[-1]} == {b.shape[0]}")
    dtype, shape = max(a.dtype, b.dtype), [*a.shape[:-1], *b.shape[1:]]

    def element(position: Sequence[str]) -> Number:
        total = number(w.assign(f"{DTYPES[dtype]}(0)"), dtype | NUMPY)
        row, column = position[: a.ndim - 1], position[a.ndim - 1 :]
        with w.loops(b.shape[:1]) as k:
            term = numbers.binary(w, "*", at(w, a, [*row, *k]), at(w, b, [*k, *column]))
            w.line(f"{total.code} = {numbers.binary(w, '+', total, term).code}")
        return total

    if not shape:
        return element([])
    rows, columns = (x.names or (NO_NAMES,) * x.ndim for x in (a, b))
    names = on_axes([*rows[:-1], *columns[1:]]) if a.names or b.names else None
    return replace(evaluated(w, lazy(w, shape, element, dtype)), names=names)


def _differ(a: Array, b: Array) -> bool:
    return a.index != b.index or a.index == UNKNOWN


def reshaped(w: Writer, x: Array, shape: Sequence[str]) -> Array:
    """The same elements in another shape of the same size, in C's order, as a lazy copy."""
    x = evaluated(w, x)

    def element(position: Sequence[str]) -> Number:
        offset = position[0]
        for i, size in zip(position[1:], shape[1:], strict=True):
            offset = f"({offset} * {size} + {i})"
        source: list[str] = []
        for size in reversed(x.shape[1:]):
            source, offset = [f"{offset} % {size}", *source], f"{offset} // {size}"
        return at(w, x, [offset, *source])

    return lazy(w, shape, element, x.dtype)


def size_of(x: Array) -> str:
    """The code of the number of elements."""
    return f"({' * '.join(x.shape)})" if x.ndim > 1 else x.shape[0]


def without_names(w: Writer, x: Array) -> Array:
    """``np.asarray(x)``, which for a Series cannot be written to."""
    if x.index:
        x = replace(evaluated(w, x), owners=x.owners | {READ_ONLY})
    return replace(x, names=None, index=None)
