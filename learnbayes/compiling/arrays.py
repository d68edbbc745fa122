"""Make arrays, and work on them element by element as NumPy does."""

import functools
import itertools
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeVar, cast

from learnbayes.compiling import numbers, runtime
from learnbayes.compiling.dimnames import NO_NAMES, UNKNOWN, Names, any_of, on_axes
from learnbayes.compiling.overloading import Unsupported
from learnbayes.compiling.tags import DTYPES, FLOAT, INT, NUMPY, Number, number
from learnbayes.compiling.values import Array, Element, Items, NumberList, Steps, Value
from learnbayes.compiling.writing import Writer

_MIXED = "an integer stands where there is usually a float; write 0.0 for 0, or float(x)"
V = TypeVar("V", bound=Value)


def lazy(w: Writer, shape: Sequence[str], element: Element, dtype: int | None = None) -> Array:
    """An array whose elements are worked out where they are used."""
    stores = w.stores

    def element_unless_stale(position: Sequence[str]) -> Number:
        if w.stores != stores:  # as in (x + 1) * f(x), where f changes x
            raise Unsupported("this calls a function that changes an array; call that first")
        return element(position)

    if dtype is None:  # write one element to see its type, and take the lines back
        length = len(w.lines)
        dtype = element(["0"] * len(shape)).dtype
        del w.lines[length:]
    return Array("", dtype, tuple(shape), is_new=True, element=element_unless_stale)


def evaluated(w: Writer, x: V) -> V:
    """A value that is not lazy."""
    return cast(V, copy(w, x)) if isinstance(x, Array) and x.element else x


def copy(w: Writer, x: Array, by_columns: str = "") -> Array:
    """A new array with the same elements and names.

    It is in C's order, unless the condition `by_columns` is given and holds at run time.
    """
    empty = f"np.empty(({', '.join(x.shape)},), {DTYPES[x.dtype]})"
    in_fortran_order = f"np.empty(({', '.join(x.shape[::-1])},), {DTYPES[x.dtype]}).T"
    code = w.assign(f"{in_fortran_order} if {by_columns} else {empty}" if by_columns else empty)
    with w.loops(x.shape) as position:
        w.line(f"{code}[{', '.join(position)}] = {at(w, x, position).cast(x.dtype)}")
    return Array(code, x.dtype, x.shape, x.names, x.index, is_new=True)


def at(w: Writer, x: Array, position: Sequence[str]) -> Number:
    """The element at a position that is known to be inside the array."""
    if x.element:
        return number(x.element(position).cast(x.dtype), x.dtype | NUMPY)
    code = f"{x.code}[{', '.join(position)}]"
    may_be_huge = x.dtype == INT and x.owners
    return number(w.assign_integer(code) if may_be_huge else w.assign(code), x.dtype | NUMPY)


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
    items = [item for item in x.items if isinstance(item, Number)]
    if len(items) < len(x.items):
        return _stacked(w, [evaluated(w, as_array(w, row, dtype)) for row in x.items])
    if dtype is None:
        dtype = settled(w, functools.reduce(lambda a, b: numbers.typed_like(w, "", a, b), items))
    return joined(w, items, dtype)


def _stacked(w: Writer, rows: list[Array]) -> Array:
    w.require(" == ".join(row.shape[0] for row in [rows[0], *rows]))
    elements = joined(w, rows, max(row.dtype for row in rows))
    return reshaped(w, elements, [str(len(rows)), rows[0].shape[0]])


def joined(w: Writer, pieces: Sequence[Number | Array], dtype: int) -> Array:
    """A new vector of these numbers and vectors, one after another."""
    shapes = [x.shape if isinstance(x, Array) else () for x in pieces]
    if any(len(shape) > 1 for shape in shapes):
        raise Unsupported("only numbers and vectors can be joined")
    sizes = [shape[0] if shape else "1" for shape in shapes]
    total = w.assign(" + ".join(sizes)) if any(shapes) else str(len(pieces))
    code = w.assign(f"np.empty(({total},), {DTYPES[dtype]})")
    for k, x in enumerate(pieces):
        with w.loops(shapes[k]) as position:
            item = at(w, x, position) if isinstance(x, Array) else x
            offset = " + ".join(["0", *sizes[:k], *position])
            w.line(f"{code}[{offset}] = {item.cast(dtype)}")
    return Array(code, dtype, (total,), is_new=True)


def settled(w: Writer, x: Number) -> int:
    """The dtype that a number gives to an array, for which it must have its widest type."""
    if len({tag & FLOAT for tag in x.tags}) > 1:
        w.expect(f"{x.tag} & {FLOAT} == {x.dtype}", _MIXED)
    return x.dtype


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
    given = [evaluated(w, x) if isinstance(x, Array) and x.ndim > 1 else x for x in given]
    if not (arrays := [x for x in given if isinstance(x, Array)]):
        return function(*given)
    index = _common_index(arrays)
    shape = _common_shape(w, arrays, may_stretch=not (index or same_shapes))
    if all(x.dtype != FLOAT for x in arrays):  # the numbers decide the dtype
        for i, single in enumerate(given):
            if isinstance(single, Number) and single.constant is None:
                given[i] = number(single.code, settled(w, single) | NUMPY)
    elements = [stretched(w, x, shape) for x in given]
    result = lazy(w, shape, lambda position: function(*(f(position) for f in elements)))
    # NumPy lays a matrix out as the operands are, which decides if a later `ravel` is a view.
    if orders := [w.call(runtime.order_of, x.code) for x in arrays if x.ndim == 2]:
        result = copy(w, result, by_columns=f"{' | '.join(orders)} == {runtime.BY_COLUMNS}")
    return replace(result, names=_first_names(arrays, len(shape)), index=index)


def _common_index(arrays: Sequence[Array]) -> str | None:
    """The index of the Series among some operands, if pandas pairs them by position."""
    indexes = [x.index for x in arrays if x.index]
    if len(set(indexes)) > 1 or UNKNOWN in indexes[1:]:
        raise Unsupported("pandas would align these by their labels; make each an array with c(x)")
    if indexes and any(x.names or x.ndim > 1 for x in arrays):
        raise Unsupported("a Series meets a matrix or names; make the Series an array with c(x)")
    return indexes[0] if indexes else None


def _common_shape(w: Writer, arrays: Sequence[Array], may_stretch: bool) -> list[str]:
    if (ndim := max(x.ndim for x in arrays)) > 2:
        raise Unsupported("arithmetic is supported on vectors and matrices; take one slice")
    for x, y in itertools.permutations(arrays, 2):
        if x.names and (x.ndim, y.ndim) == (2, 1):  # a named column refuses a vector of its length
            w.require(f"not {x.shape[1]} == 1 < {x.shape[0]} == {y.shape[0]}")
    shape = []
    for axis in range(-ndim, 0):
        size, *others = dict.fromkeys(x.shape[axis] for x in arrays if x.ndim >= -axis)
        for other in others:
            if may_stretch:
                size = w.assign(w.call(runtime.common_length, size, other))
            else:
                w.require(f"{size} == {other}")
        shape.append(size)
    return shape


def unary(w: Writer, symbol: str, x: Value) -> Number | Array:
    """``-x`` and the like, of a number or an array."""
    x = x if isinstance(x, Array) else numbers.single(x)
    return elementwise(w, functools.partial(numbers.unary, w, symbol), x)


def _first_names(arrays: list[Array], ndim: int) -> Names | None:
    """The names of the first operand that has names and the shape of the result."""
    named = [x.names for x in arrays if x.names and x.ndim == ndim]
    if not named:
        return None
    # An axis with several names cannot have been stretched.
    is_whole = all(len(axis) == 1 and type(x) is tuple and x[1:] for axis in named[0] for x in axis)
    return named[0] if is_whole or len(arrays) == 1 else any_of(*named, None)


def product(w: Writer, left: Value, right: Value) -> Number | Array:
    """``left @ right``."""
    a, b = (evaluated(w, as_array(w, x)) for x in (left, right))
    if max(a.ndim, b.ndim) > 2 or max(a.dtype, b.dtype) < INT:
        raise Unsupported("@ is supported on vectors and matrices of numbers")
    _common_index([a, b])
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


def without_names(w: Writer, x: Array) -> Array:
    """``np.asarray(x)``, which for a Series cannot be written to."""
    if x.index:
        x = replace(evaluated(w, x), is_read_only=True)
    return replace(x, names=None, index=None)
