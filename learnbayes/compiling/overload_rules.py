"""The rules for the stubs that overloads are written with. `overloading` says what each means."""

import re
from dataclasses import replace
from typing import Any

import numpy as np

from learnbayes.compiling import arrays, containers, overloading
from learnbayes.compiling.array_rules import array_of, converted, flatten, names_of
from learnbayes.compiling.dimnames import NO_NAMES, UNKNOWN, is_blank, on_axes
from learnbayes.compiling.overloading import FORMULAS, NATIVE, Unsupported
from learnbayes.compiling.registry import ELEMENTWISE
from learnbayes.compiling.rules import RULES, rule
from learnbayes.compiling.tags import BOOL, FLOAT, TAGS, Number, constant, number
from learnbayes.compiling.values import NONE, Array, Items, Known, NumberList, Value, array
from learnbayes.compiling.writing import Writer


@rule(overloading.require)
def _require(w: Writer, condition: Value, reason: Known | None = None) -> Value:
    if (test := containers.truth(w, condition)).constant is False:
        raise Unsupported(reason.value if reason else "these arguments are not supported")
    if test.constant is None and reason:
        w.expect(test.code, reason.value)
    elif test.constant is None:
        w.require(test.code)
    return NONE


def _refuse_table(x: Value) -> None:
    if containers.is_table(x):
        raise Unsupported("a whole table is not supported here; make it an array with as_matrix(d)")


@rule(overloading.floats)
def as_floats(w: Writer, x: Value) -> Number | Array:
    """A number as a float, or any sequence as a plain array of floats."""
    if isinstance(x, Number) and x.constant is not None:
        return constant(float(x.constant))
    if isinstance(x, Number):
        return number(x.cast(FLOAT), FLOAT)
    _refuse_table(x)
    values = replace(array_of(w, x, FLOAT), names=None, index=None)
    return values if values.dtype == FLOAT else converted(w, values, FLOAT)


@rule(overloading.plain)
def _plain(w: Writer, x: Value) -> Value:
    _refuse_table(x)
    values = arrays.evaluated(w, array_of(w, Items((x,)) if isinstance(x, Number) else x))
    if values.index and values.dtype == FLOAT:
        with w.loops(values.shape) as position:
            gap = f"math.isnan({arrays.at(w, values, position).code})"
            w.expect(f"not {gap}", "a Series has a NaN, which pandas skips; drop it first")
    return replace(values, names=None, index=None)


RULES[overloading.is_float] = lambda w, x: constant(x.dtype == FLOAT)
RULES[overloading.is_one] = lambda w, x: constant(isinstance(x, Number) and x.constant == 1)
RULES[overloading.is_formula] = lambda w, x: constant(getattr(x, "key", 0) in map(id, FORMULAS))
RULES[overloading.has_names] = lambda w, x: constant(_has_names(x))
RULES[overloading.is_series] = lambda w, x: constant(isinstance(x, Array) and bool(x.index))
RULES[overloading.is_array] = lambda w, x: constant(isinstance(x, Array))


@rule(overloading.is_bool)
def _is_bool(w: Writer, x: Value) -> Number:
    if isinstance(x, Items):
        kinds = {_is_bool(w, item).constant for item in x.items}
    elif isinstance(x, Number | NumberList):
        kinds = {tag & FLOAT == BOOL for tag in x.tags}
    else:
        kinds = {array_of(w, x).dtype == BOOL}
    if len(kinds) != 1:
        raise Unsupported("truth values are mixed with numbers; multiply them by 1")
    return constant(kinds.pop())


@rule(overloading.joined)
def _joined(w: Writer, values: Items, named: Known) -> Array:
    given = [*values.items, *named.value.values()]
    is_number = [isinstance(x, Number) and not x.may_be(BOOL) for x in given]
    if not (any(is_number) or (given and not any(_is_bool(w, x).constant for x in given))):
        raise Unsupported("c of truth values alone is not supported; multiply them by 1")
    pieces = [as_floats(w, x) for x in given]
    for i, x in enumerate(pieces):
        if isinstance(x, Array) and x.ndim > 1:  # a matrix goes by columns
            turned = containers.attribute_of(w, arrays.evaluated(w, x), "T")
            pieces[i] = flatten(w, turned)
    whole = arrays.joined(w, pieces, FLOAT)
    if named.value or any(isinstance(x, Array) and x.ndim == 1 and _has_names(x) for x in given):
        is_exact = all(is_number) and not values.items
        return replace(whole, names=(frozenset({tuple(named.value) if is_exact else UNKNOWN}),))
    return whole


@rule(overloading.is_input)
def _is_input(w: Writer, x: Value) -> Number:
    if is_input := isinstance(x, Array) and x.code.startswith("in"):
        w.taken_as_constant.add(x.code)
    return constant(is_input)


@rule(overloading.has_numerals)
def _has_numerals(w: Writer, x: Value) -> Number:
    choices = frozenset().union(*names_of(x) or ()) - {None, UNKNOWN}
    texts = (name for names in choices for name in names if isinstance(name, str))
    is_unsure = any(UNKNOWN in axis for axis in names_of(x) or ())
    return constant(is_unsure or any(map(re.compile(r"-|\d|inf|nan|True|False").match, texts)))


def _has_names(x: Value) -> bool:
    return not all(map(is_blank, names_of(x) or ()))


@rule(overloading.names_from)
def _names_from(w: Writer, values: Array, template: Value) -> Array:
    padded = (NO_NAMES,) * values.ndim + (names_of(template) or ())
    return replace(values, names=on_axes(padded[-values.ndim :]))


@rule(overloading.same_names)
def _same_names(w: Writer, *values: Value) -> Value:
    found = [frozenset().union(*names_of(x) or ()) - {(), None} for x in values]
    every = frozenset().union(*found)
    if sum(map(bool, found)) > 1 and (len(every) > 1 or UNKNOWN in every):
        raise Unsupported("the names may be in different orders; drop them with np.asarray")
    return NONE


def is_native(function: object) -> bool:
    """Whether an overload's call of this function is left for Numba to compile."""
    return function in NATIVE or function in ELEMENTWISE


def call_native(w: Writer, function: object, *args: Any) -> Value:
    """Call a function that Numba compiles by itself."""
    # A slice with a step has no fixed layout, so that Numba compiles for only one type.
    codes = [f"{arrays.evaluated(w, x).code}[::1]" if type(x) is Array else x.code for x in args]
    kind, ndim = NATIVE.get(function, (np.float64, 0))
    code, tag = w.assign(w.call(function, *codes)), TAGS[kind]
    return array(code, tag & FLOAT, ndim, is_new=True) if ndim else number(code, tag)
