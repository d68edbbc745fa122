"""Series, tables and named vectors in compiled code.

A Series is not an array: its sums skip NaN, its `var` divides by n − 1, and it pairs values by
their labels. So it has a type of its own, which can do only what is listed here.
"""

import functools
import operator
from typing import Any

import numpy as np
from numba import types
from numba.extending import (
    box,
    intrinsic,
    lower_builtin,
    make_attribute_wrapper,
    models,
    overload,
    overload_attribute,
    overload_method,
    register_model,
)

from learnbayes._core.types import Function
from learnbayes.rbase.compiled.call_state import Unusual, by_types, inner, written
from learnbayes.rbase.compiled.python_arithmetic import check_masks
from learnbayes.rbase.compiled.reading_code import Unsupported

Names = tuple[str | None, ...]


class _Wrapper(types.Type):  # type: ignore[misc]
    """A tuple of `parts` under another name, and the names that find them."""

    mutable = True  # so that += is refused, and not read as +

    def __init__(self, parts: Any, keys: Names = (), attributes: Names = ()) -> None:
        self.parts, self.keys, self.attributes = parts, keys, attributes
        super().__init__(f"{type(self).__name__}({parts}, {keys}, {attributes})")


class Series(_Wrapper, types.IterableType):  # type: ignore[misc]
    """Its parts are the values, and a number that stands for the labels: 0 for 0, 1, 2, ..."""

    @property
    def iterator_type(self) -> Any:
        """A loop goes over the values."""
        return self.parts[0].iterator_type


class Record(_Wrapper):
    """A dict or an object, with a part for each field."""


class Table(Record):
    """A DataFrame of numbers, with a Series for each column."""


class Dict(Record):
    """A dict that is written out in the function, such as its result."""


class Positions(_Wrapper):
    """The `iloc` of a Series or of a table, with the same parts."""


class ManyDraws(_Wrapper):
    """A stream with methods such as `gamma`, which would hide that field of any named tuple."""


class NamedArray(types.Array):  # type: ignore[misc]
    """A `NamedVector`. It is an array in every other way."""

    def __init__(self, array: Any, keys: Names) -> None:
        self.keys = keys
        super().__init__(array.dtype, 1, array.layout, name=f"NamedVector({array}, {keys})")

    @property
    def key(self) -> object:
        """What tells one type from another."""
        return super().key, self.keys


class _WrapperModel(models.StructModel):  # type: ignore[misc]
    def __init__(self, manager: Any, wrapper: _Wrapper) -> None:
        super().__init__(manager, wrapper, [("parts", wrapper.parts)])


register_model(NamedArray)(models.ArrayModel)
for _kind in (Series, Record, Table, Dict, Positions, ManyDraws):
    register_model(_kind)(_WrapperModel)
make_attribute_wrapper(_Wrapper, "parts", "_parts")


@lower_builtin("getiter", Series)  # type: ignore[untyped-decorator]
def _iterate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    of_array = context.get_function("getiter", signature.return_type(signature.args[0].parts[0]))
    return of_array(builder, [builder.extract_value(args[0], [0, 0])])


def _refuse_to_return(*args: object) -> None:
    raise Unsupported("it returns a Series or a table; return an array, by .to_numpy()")


def _return_dict(kind: Dict, value: Any, c: Any) -> Any:
    made = c.pyapi.dict_new()
    for i, key in enumerate(kind.keys):
        part = c.box(kind.parts[i], c.builder.extract_value(value, [0, i]))
        c.pyapi.dict_setitem_string(made, key, part)
        c.pyapi.decref(part)
    return made


box(Dict)(_return_dict)
for _kind in (Series, Record, Table, Positions):
    box(_kind)(_refuse_to_return)


@functools.cache
def maker(kind: type, *names: Names) -> Function:
    """A function that makes a value of one of these types out of its parts."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        context.nrt.incref(builder, signature.args[0], args[0])
        if kind is NamedArray:
            return args[0]
        empty = context.get_constant_undef(signature.return_type)
        return builder.insert_value(empty, args[0], 0)

    def make(typing: Any, parts: Any) -> Any:
        return kind(types.unliteral(parts), *names)(types.unliteral(parts)), emit

    for attribute in filter(None, names[1] if names[1:] else ()):
        _teach_attribute(attribute)
    made: Function = intrinsic(make)
    return made


series, _positions = maker(Series), maker(Positions)


def _choose_dict(items: Any) -> Function | None:
    """From keys and values in turn, or from the values and then a tuple of their keys."""
    items, n = list(items), len(items)
    keys, places = items[::2], range(1, n, 2)
    if (
        n
        and isinstance(items[-1], types.BaseTuple)
        and not isinstance(items[0], types.StringLiteral)
    ):
        keys, places = items[-1], range(n - 1)
    if not (n and all(isinstance(key, types.StringLiteral) for key in keys)):
        return None
    make, values = (
        maker(Dict, tuple(key.literal_value for key in keys)),
        [f"items[{i}]" for i in places],
    )
    return written(f"def dict_of(items): return make(({', '.join(values)},))", make=make)


def dict_of(items: tuple[object, ...]) -> None:
    """What takes the place of ``{"a": a, "b": b}``."""


overload(dict_of, strict=False, prefer_literal=True)(_choose_dict)


@functools.cache
def _teach_attribute(name: str) -> None:
    def choose(record: Any) -> Function | None:
        if name not in record.attributes:
            return None
        i = record.attributes.index(name)
        return lambda record: record._parts[i]

    overload_attribute(Record, name, strict=False)(choose)


@by_types
def unlabelled(x: Any) -> Function:
    """The array in a Series or a table. Anything else stays as it is."""
    if isinstance(x, Table):
        columns = "".join(f"x._parts[{i}]._parts[0], " for i in range(len(x.parts)))
        return written(f"def matrix(x): return np.column_stack(({columns}))")
    return (lambda x: x._parts[0]) if isinstance(x, Series) else lambda x: x


_CELL = "def cell(x, key): return x._parts[{}]._parts[0][int(key[0])]"
_COLUMN = """
def column(x, key):
    found = x._parts[{}]
    if key[0].indices(len(found)) != (0, len(found), 1):
        raise Unusual
    return found
"""


def _item(x: Any, key: Any) -> Function | None:
    if isinstance(x, _Wrapper | NamedArray) and isinstance(key, types.StringLiteral):
        if key.literal_value not in x.keys:
            return None
        i = x.keys.index(key.literal_value)
        if isinstance(x, Record):
            return lambda x, key: x._parts[i]
        return lambda x, key: unlabelled(x)[i]
    if isinstance(x, Series) and isinstance(key, types.Integer):
        return _by_label
    values = key.parts[0] if isinstance(key, Series) else key
    if isinstance(x, Series) and getattr(values, "dtype", None) == types.boolean:
        return _where_true
    if isinstance(x, types.Array) and isinstance(key, Series):
        return _by_series
    if isinstance(x, Positions) and isinstance(x.parts[0], types.Array):
        return (lambda x, key: x._parts[0][key]) if isinstance(key, types.Integer) else None
    if isinstance(x, Positions) and isinstance(key, types.BaseTuple) and len(key) == 2:
        j = getattr(key[1], "literal_value", "key[1]")
        source = _COLUMN if isinstance(key[0], types.SliceType) else _CELL
        return written(source.format(j)) if isinstance(key[1], types.Integer) else None
    return None


overload(operator.getitem, {"boundscheck": True}, strict=False, prefer_literal=True)(_item)


def _by_series(x: Any, key: Any) -> Any:
    check_masks(x, key._parts[0])
    return x[key._parts[0]]


def _by_label(x: Any, key: int) -> Any:
    values, labels = x._parts
    if labels != 0 or key < 0:
        raise Unusual
    return values[key]


def _where_true(x: Any, key: Any) -> Any:
    labels, chosen = _shared_labels(x, key), unlabelled(key)
    if len(chosen) != len(x):
        raise Unusual
    for i in range(len(chosen)):  # a hash, so the same rows of the same labels agree
        labels = (labels ^ (1 + chosen[i])) * 0x100000001B3
    return series((x._parts[0][chosen], labels))


@by_types
def _shared_labels(a: Any, b: Any) -> Function:
    """The labels of whichever is a Series. If both are, they must agree."""

    def of_both(a: Any, b: Any) -> Any:
        if a._parts[1] != b._parts[1] or len(a) != len(b):
            raise Unusual
        return a._parts[1]

    if isinstance(a, Series):
        return of_both if isinstance(b, Series) else lambda a, b: a._parts[1]
    return lambda a, b: b._parts[1]


def _for_series(function: Function, body: Function) -> None:
    def choose(*args: Any) -> Function | None:
        fits = len(args) == body.__code__.co_argcount
        return body if fits and any(isinstance(x, Series) for x in args) else None

    overload(function, strict=False, jit_options={"error_model": "numpy"})(choose)


def _by_element(f: Function) -> None:
    _for_series(f, lambda a: series((f(a._parts[0]), a._parts[1])))
    _for_series(f, lambda a, b: series((f(unlabelled(a), unlabelled(b)), _shared_labels(a, b))))


def _on_values(f: Function) -> None:
    _for_series(f, lambda a: f(a._parts[0]))


def _skipping_nan(of_known: Function) -> Function:
    summarise = inner(of_known)

    def method(x: Any) -> Any:
        values = x._parts[0]
        for value in values:
            if value != value:
                values = values[values == values]
                break
        return summarise(values)

    return method


for _name in [
    "add",
    "sub",
    "mul",
    "truediv",
    "pow",
    "neg",
    "abs",
    "lt",
    "le",
    "gt",
    "ge",
    "eq",
    "ne",
    "and_",
    "or_",
    "invert",
]:
    _by_element(getattr(operator, _name))
for _name in [
    "exp",
    "expm1",
    "log",
    "log1p",
    "sqrt",
    "square",
    "abs",
    "sin",
    "cos",
    "tanh",
    "minimum",
    "maximum",
    "logaddexp",
]:
    _by_element(getattr(np, _name))
_for_series(abs, lambda a: np.abs(a))
for _function in (len, sum, np.array, np.unique):
    _on_values(_function)
_for_series(np.where, lambda a, b, c: np.where(unlabelled(a), unlabelled(b), unlabelled(c)))
_for_series(np.dot, lambda a, b: np.dot(1.0 * unlabelled(a), 1.0 * unlabelled(b)))


def _summary(name: str, of_known: Function, method: Function | None = None) -> None:
    """NumPy's function of a Series, and its method of that name, which is mostly the same."""
    _for_series(getattr(np, name), _skipping_nan(of_known))
    body = _skipping_nan(method or of_known)
    overload_method(Series, name, strict=False)(lambda x: body)
    if name == "sum":  # Numba 0.61 types np.sum by the method, and then looks here for its code
        lower_builtin(np.sum, Series)(
            lambda c, builder, *call: c.compile_internal(builder, body, *call)
        )


_summary("sum", lambda x: x.sum())
_summary("mean", lambda x: x.mean())
_summary("min", lambda x: x.min())
_summary("max", lambda x: x.max())
_summary("var", lambda x: x.var(), lambda x: x.var() * len(x) / (len(x) - 1))
_summary("std", lambda x: x.std(), lambda x: x.std() * np.sqrt(len(x) / (len(x) - 1)))


def _array_of(x: Any) -> Function | None:
    return (lambda x: unlabelled(x).copy()) if isinstance(x, Series | Table) else None


overload(np.asarray, strict=False)(_array_of)
for _kind in (Series, Table):
    overload_method(_kind, "to_numpy", strict=False)(_array_of)
    overload_attribute(_kind, "values", strict=False)(_array_of)
    overload_attribute(_kind, "iloc")(lambda x: lambda x: _positions(x._parts))
overload_attribute(Series, "shape")(lambda x: lambda x: (len(x),))
overload_attribute(Table, "shape")(lambda x: lambda x: (len(x), len(x._parts)))
overload_attribute(Series, "size")(lambda x: lambda x: len(x))
overload(len)(lambda x: (lambda x: len(x._parts[0])) if isinstance(x, Table) else None)
