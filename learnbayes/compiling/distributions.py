"""The d, p, q and r functions and the special functions, from the formulas that they use in Python.

The checks of their arguments are written from the same domains too.
"""

import inspect
from collections.abc import Mapping, Sequence
from typing import Any, cast

import numpy as np

from learnbayes.compiling import arrays, numbers, runtime
from learnbayes.compiling.array_rules import with_unknown_names
from learnbayes.compiling.overload_rules import as_floats
from learnbayes.compiling.overloading import FORMULAS, SUPPLIED, VARIATES, Unsupported
from learnbayes.compiling.registry import Function
from learnbayes.compiling.tags import BOOL, FLOAT, INT, Number, constant, number
from learnbayes.compiling.values import NONE, Array, Known, Stream, Value
from learnbayes.compiling.writing import Writer


def _inside(code: str, domain: Any) -> str:
    """The test that a float is in a `Domain`."""
    whole = f" and {code} == np.rint({code})" if domain.whole else ""
    return f"({domain.low} <= {code} <= {domain.high}{whole})"


def _with_defaults(function: Function, given: Mapping[str, Value]) -> dict[str, Value]:
    """All the arguments but those that are None by default and are left so."""
    values = {}
    for name, parameter in inspect.signature(function).parameters.items():
        if parameter.default is not None:
            values[name] = given.get(name) or constant(parameter.default)
        elif given.get(name, NONE) != NONE:
            values[name] = given[name]
    return values


def formula(w: Writer, function: Function, given: Mapping[str, Value]) -> Value:
    """A d, p or q function or a special function, which gives NaN outside its domain."""
    definition, values = FORMULAS[function], _with_defaults(function, given)
    options = {name: numbers.single(values.pop(name)) for name in definition.options}
    if any(x.dtype != BOOL for x in options.values()):
        raise Unsupported(f"{' and '.join(options)} must be True or False")
    if any(isinstance(x, Known) and x.key is not list for x in values.values()):
        raise Unsupported(f"{function.__name__} is supported on numbers and arrays")
    operands = [as_floats(w, x) for x in values.values()]
    if len(ndims := {x.ndim for x in operands if isinstance(x, Array)}) > 1:
        raise Unsupported("a matrix meets a vector; make it a vector with c(m)")

    def on_numbers(*args: Number) -> Number:
        codes, tests = {name: x.code for name, x in options.items()}, ["True"]
        for name, x in zip(values, args, strict=True):
            domain = definition.domains[name]
            code = w.assign(w.call(SUPPLIED.snap_to_whole, x.code)) if domain.whole else x.code
            codes[name] = code
            tests.append(_inside(code, domain))
            if name == "p":
                tests[-1] = f"({code} <= 0 if {options['log_p'].code} else {tests[-1]})"
        call = w.call(definition.formula, *(codes.get(x) for x in definition.signature.parameters))
        value = w.assign(f"np.float64({call}) if {' and '.join(tests)} else nan")
        w.may_warn(f"{value} != {value}")
        return number(value, FLOAT)

    result = arrays.elementwise(w, on_numbers, *operands, same_shapes=max(ndims, default=1) > 1)
    if isinstance(result, Array) and result.ndim > 1:
        return with_unknown_names(w, result, *values.values())
    return result


def stream_of(w: Writer, rng: Value) -> Stream:
    """The stream that an `rng` argument stands for."""
    if rng == NONE:
        rng = w.inputs.follow(cast(Known, w.inputs.values[0]), _default_stream)
    elif isinstance(rng, Known) and rng.key is np.random.Generator:
        rng = w.inputs.follow(rng, SUPPLIED.as_stream)
    if not isinstance(rng, Stream):
        raise Unsupported("a seed would start afresh at each draw; give rng an RStream")
    return rng


def _default_stream(_: object) -> object:
    return SUPPLIED.as_stream(None)


def draws(w: Writer, function: Function, given: Mapping[str, Value]) -> Value:
    """An r function. It gives a number only if its size is written as 1."""
    values = _with_defaults(function, given)
    stream, size = stream_of(w, values.pop("rng", NONE)), next(iter(values))
    n = numbers.single(values.pop(size))
    named = given.keys() & values.keys()
    fitting = [x for x in VARIATES[function] if named <= x.domains.keys() <= values.keys()]
    if not fitting or n.may_be(BOOL):
        raise Unsupported(f"{function.__name__} is not supported with these arguments")
    variate, is_single = fitting[0], n.constant == 1
    # The annotation is read as text, since evaluating those of the function could import pandas.
    gives_counts = "int" in str(inspect.signature(function).return_annotation).split(" | ")
    length = "1" if is_single else numbers.truncated(w, n)
    if not is_single:
        w.require(f"0 <= {n.code} <= {SUPPLIED.most_numbers}")
        w.expect(f"{length} != 1", "a size turns out to be 1, which gives a number and no array")

    parameters = []
    for name, domain in variate.domains.items():
        if isinstance(x := as_floats(w, values[name]), Number):
            w.require(_inside(x.code, domain))
        else:
            x = arrays.evaluated(w, x)
            if x.ndim > 1:
                w.require(f"{x.size} == max({', '.join(x.shape)})")
                x = arrays.reshaped(w, x, [x.size])
            w.require(f"0 < {x.shape[0]} <= {length}")
        parameters.append((x, domain))
    if variate.rule and not is_single:  # Python checks it even if there is nothing to draw
        w.require(f"{length} > 0")

    def draw(position: Sequence[str]) -> Number:
        codes, (i,) = [], position
        for x, domain in parameters:
            if isinstance(x, Array):
                x = arrays.at(w, x, [f"{i} if {i} < {x.shape[0]} else {i} % {x.shape[0]}"])
                w.require(_inside(x.code, domain))
            codes.append(x.code)
        if variate.rule:
            w.require(w.call(variate.rule.holds, *codes))
        code = w.call(variate.formula, stream.code, *codes)
        return number(w.assign(w.call(runtime.whole, code) if gives_counts else code), dtype)

    dtype = INT if gives_counts else FLOAT
    return draw(["0"]) if is_single else arrays.evaluated(w, arrays.lazy(w, [length], draw, dtype))


def from_stream(w: Writer, stream: Stream, name: str, *args: Value) -> Value:
    """A method of a stream, for overloads. ``gamma(n, a)`` is n of ``next_gamma(a)``."""
    given = [arrays.evaluated(w, x) if isinstance(x, Array) else numbers.single(x) for x in args]
    if name.startswith("next_"):
        code = w.assign(f"{stream.code}.{name}({', '.join(x.code for x in given)})")
        return number(code, INT if name in ("next_index", "next_weighted") else FLOAT)
    shape = [given[0].code]
    each = [arrays.stretched(w, x, shape) for x in given[1:]]

    def draw(position: Sequence[str]) -> Number:
        return numbers.single(from_stream(w, stream, f"next_{name}", *[f(position) for f in each]))

    return arrays.evaluated(w, arrays.lazy(w, shape, draw, FLOAT))
