"""Take the attributes, items, steps or truth of any kind of value."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from learnbayes import lazy_pandas as pd
from learnbayes.compiling import arrays, indexing, inputs, numbers
from learnbayes.compiling.indexing import EVERYTHING, Index
from learnbayes.compiling.inputs import MISSING
from learnbayes.compiling.overloading import Unsupported
from learnbayes.compiling.tags import BOOL, INT, Number, constant, number
from learnbayes.compiling.values import NONE, Array, Items, Known, NumberList, Steps, Value, known
from learnbayes.compiling.writing import Writer

_NUMERIC = int, float, complex, np.generic, np.ndarray


def written_out(x: object) -> Value:
    """A constant in the source, or a global of an overload."""
    return constant(x) if isinstance(x, int | float | complex) else known(x)


def is_table(x: Value) -> bool:
    """Whether it is a DataFrame."""
    return isinstance(x, Known) and x.key is pd.DataFrame


def found(value: Value, what: str) -> Value:
    """Refuse a value from outside that is missing, or is of a type that a kernel does not take."""
    if isinstance(value, Known) and isinstance(x := value.value, (*_NUMERIC, pd.Series)):
        kind = getattr(x, "dtype", "too large" if type(x) is int else type(x).__name__)
        raise Unsupported(f"the type of {what} is not supported ({kind}); use plain floats")
    if isinstance(value, Known) and value.value is MISSING:
        raise Unsupported(f"{what} is missing or computed; give it a variable before the loop")
    return value


def attribute_of(w: Writer, x: Value, name: str) -> Value:
    """``x.name``."""
    if isinstance(x, Known) and x.source is None:
        return found(written_out(getattr(x.value, name, MISSING)), f".{name}")
    if isinstance(x, Known):
        if is_table(x) and name == "values":
            return found(w.inputs.follow(x, inputs.table_values), ".values")
        return found(w.inputs.follow(x, inputs.attribute, name), f".{name}")
    if isinstance(x, Array):
        if name == "shape":
            return Items(tuple(number(size, INT) for size in x.shape))
        if name in ("size", "ndim"):
            return number(x.size, INT) if name == "size" else constant(x.ndim)
        if name == "values" and x.index:
            return arrays.without_names(w, x)
        if name == "T":
            code, names = w.assign(f"{x.code}.T"), x.names and x.names[::-1]
            return replace(x, code=code, shape=x.shape[::-1], names=names)
    raise Unsupported(f".{name} is not supported on this value")


def part_of(w: Writer, x: Value, key: Sequence[Index]) -> Value:
    """``x[key]``."""
    if isinstance(x, Array):
        return indexing.read(w, x, key)
    if isinstance(x, NumberList):
        return arrays.list_item(w, x, indexing.list_position(w, x, key))
    first = key[0] if len(key) == 1 else None
    if isinstance(x, Known) and isinstance(first, Known) and isinstance(first.key, str):
        return found(w.inputs.follow(x, inputs.item, first.key), repr(first.key))
    if isinstance(first, Number) and type(i := first.constant) is int:
        if isinstance(x, Known):
            return found(w.inputs.follow(x, inputs.item, i), f"[{i}]")
        if isinstance(x, Items) and -len(x.items) <= i < len(x.items):
            return x.items[i]
    if isinstance(x, Items) and isinstance(first, Number):
        steps = steps_of(w, x)
        return steps.item(indexing.checked_position(w, first, steps.length))
    raise Unsupported("this subscript is not supported; make the data an array before the loop")


def by_position(w: Writer, x: Value, key: Sequence[Index]) -> Value:
    """``x.iloc[key]``, of a Series or of one column of a table."""
    j = getattr(key[-1], "constant", None)
    if isinstance(x, Known) and is_table(x) and len(key) == 2 and type(j) is int:
        x, key = w.inputs.follow(x, inputs.column, j), key[:1]
    if not (isinstance(x, Array) and x.index):
        raise Unsupported("this .iloc is not supported; make the data an array with as_matrix(d)")
    return x if list(key) == [EVERYTHING] else indexing.read(w, x, key, by_position=True)


def items_of(w: Writer, x: Value) -> Sequence[Value]:
    """The items of a tuple or list whose length is fixed."""
    if isinstance(x, Known) and type(x.value) in (list, tuple) and len(x.value) <= 20:
        return [w.inputs.follow(x, inputs.item, i) for i in range(len(x.value))]
    if not isinstance(x, Items):
        raise Unsupported("the number of items is not known here; index them one by one")
    return x.items


def range_of(w: Writer, *bounds: Value) -> Steps:
    """``range(*bounds)``."""
    codes = [numbers.integer(w, bound) for bound in bounds]
    start, stop, step = ["0", *codes, "1"] if len(codes) == 1 else [*codes, "1"][:3]
    if len(codes) == 3:
        w.require(f"{step} != 0")
    count = f"{stop} - {start}" if step == "1" else f"-(({start} - {stop}) // {step})"
    length = w.assign(f"{count} if {count} > 0 else 0")
    return Steps(length, lambda k: number(w.assign(f"{start} + {k} * {step}"), INT), is_range=True)


def truth(w: Writer, value: Value) -> Number:
    """``bool(value)``."""
    if isinstance(value, Known) and (value == NONE or isinstance(value.key, str)):
        return constant(bool(value.value))
    if isinstance(value, Array) and not value.index:
        w.require(f"{value.size} == 1")
        value = arrays.at(w, value, ["0"] * value.ndim)
    if (x := numbers.single(value)).constant is not None:
        return constant(bool(x.constant))
    return number(x.cast(BOOL), BOOL)


def check_can_keep(x: Array) -> None:
    """Refuse to hold on to an array that might or might not show later changes to another."""
    if x.is_view_or_copy:
        raise Unsupported("NumPy may give a view or a copy here; add .copy()")


def steps_of(w: Writer, x: Value) -> Steps:
    """What a loop over x steps through."""
    if isinstance(x, Steps):
        return x
    if isinstance(x, Known) and x.key is range:
        return range_of(w, *(w.inputs.follow(x, getattr, end) for end in ("start", "stop", "step")))
    if isinstance(x, NumberList):
        return Steps(arrays.list_length(x), lambda k: arrays.list_item(w, x, k))
    if isinstance(x, Array):
        check_can_keep(x)
        rows = replace(arrays.evaluated(w, x), is_new=False)
        if x.index:  # a Series gives Python's numbers
            return Steps(x.shape[0], lambda k: number(arrays.at(w, rows, [k]).code, x.dtype))
        if x.ndim == 1:
            return Steps(x.shape[0], lambda k: arrays.at(w, rows, [k]))
        return Steps(x.shape[0], lambda k: indexing.read(w, rows, [number(k, INT)]))
    if not (isinstance(x, Items) and x.items and {*map(type, x.items)} == {Number}):
        raise Unsupported("a loop can step through a range, an array or a list of numbers")

    def item(k: str) -> Number:
        chosen, *others = map(numbers.single, x.items)
        for i, other in enumerate(others, 1):
            chosen = numbers.choose(w, f"{k} == {i}", other, chosen)
        return chosen

    return Steps(str(len(x.items)), item)
