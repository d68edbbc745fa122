"""The rules for the stubs that overloads are written with. `overloading` says what each means."""

import re
from dataclasses import replace

from learnbayes.compiling import arrays, containers, numbers, overloading
from learnbayes.compiling.array_rules import array_of, concatenate, converted, flatten, names_of
from learnbayes.compiling.expressions import Expressions
from learnbayes.compiling.rules import RULES, rule
from learnbayes.compiling.values import (
    BOOL,
    FLOAT,
    NONE,
    UNKNOWN,
    Array,
    Items,
    Known,
    Number,
    NumberList,
    Unsupported,
    Value,
    constant,
    number,
)


@rule(overloading.require)
def _require(t: Expressions, condition: Value, reason: Known | None = None) -> Value:
    if (test := t.truth(condition)).constant is False:
        raise Unsupported(reason.value if reason else "these arguments are not supported")
    if test.constant is None and reason:
        t.w.expect(test.code, reason.value)
    elif test.constant is None:
        t.w.require(test.code)
    return NONE


def _refuse_table(x: Value) -> None:
    if containers.is_table(x):
        raise Unsupported("a whole table is not supported here; make it an array with as_matrix(d)")


@rule(overloading.floats)
def floats(t: Expressions, x: Value) -> Number | Array:
    """A number as a float, or any sequence as a plain array of floats."""
    if isinstance(x, Number) and x.constant is not None:
        return constant(float(x.constant))
    if isinstance(x, Number):
        return number(numbers.cast(x, FLOAT), FLOAT)
    _refuse_table(x)
    values = replace(array_of(t, x, FLOAT), names=None, index=None)
    return values if values.dtype == FLOAT else converted(t.w, values, FLOAT)


@rule(overloading.plain)
def _plain(t: Expressions, x: Value) -> Value:
    _refuse_table(x)
    values = arrays.evaluated(t.w, array_of(t, Items((x,)) if isinstance(x, Number) else x))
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
        kinds = {array_of(t, x).dtype == BOOL}
    if len(kinds) != 1:
        raise Unsupported("truth values are mixed with numbers; multiply them by 1")
    return constant(kinds.pop())


@rule(overloading.joined)
def _joined(t: Expressions, values: Items, named: Known) -> Array:
    given = [*values.items, *named.value.values()]
    is_number = [isinstance(x, Number) and not x.may_be(BOOL) for x in given]
    if not (any(is_number) or (given and not any(_is_bool(t, x).constant for x in given))):
        raise Unsupported("c of truth values alone is not supported; multiply them by 1")
    pieces = [floats(t, x) for x in given]
    for i, x in enumerate(pieces):
        if isinstance(x, Array) and x.ndim > 1:  # a matrix goes by columns
            turned = containers.attribute_of(t.w, t.inputs, t.evaluated(x), "T")
            pieces[i] = flatten(t, turned)
    whole = concatenate(t, Items(tuple(pieces)))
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
    choices = frozenset().union(*names_of(x) or ()) - {None, UNKNOWN}
    texts = (name for names in choices for name in names if isinstance(name, str))
    is_unsure = any(UNKNOWN in axis for axis in names_of(x) or ())
    return constant(is_unsure or any(map(re.compile(r"-|\d|inf|nan|True|False").match, texts)))


def _has_names(x: Value) -> bool:
    return not all(map(arrays.is_blank, names_of(x) or ()))


@rule(overloading.names_from)
def _names_from(t: Expressions, values: Array, template: Value) -> Array:
    padded = (arrays.NO_NAMES,) * values.ndim + (names_of(template) or ())
    return replace(values, names=arrays.on_axes(padded[-values.ndim :]))


@rule(overloading.same_names)
def _same_names(t: Expressions, *values: Value) -> Value:
    found = [frozenset().union(*names_of(x) or ()) - {(), None} for x in values]
    every = frozenset().union(*found)
    if sum(map(bool, found)) > 1 and (len(every) > 1 or UNKNOWN in every):
        raise Unsupported("the names may be in different orders; drop them with np.asarray")
    return NONE
