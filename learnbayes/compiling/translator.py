"""Translate calls, which completes the translator.

A function of the user's own and an overload are both written out in the place of the call, so a
kernel is one function, and Numba never has to choose a type.
"""

import ast
import contextlib
import functools
import inspect
from collections.abc import Mapping, Sequence
from dataclasses import replace
from types import FunctionType
from typing import Any, cast

import numpy as np

from learnbayes.compiling import arrays, containers, distributions, inputs, numpy_overloads
from learnbayes.compiling.array_rules import METHODS
from learnbayes.compiling.expressions import Frame, InnerFunction
from learnbayes.compiling.merging import Meeting
from learnbayes.compiling.overloading import FORMULAS, NATIVE, OVERLOADS, SUPPLIED, VARIATES
from learnbayes.compiling.registry import ELEMENTWISE, Function
from learnbayes.compiling.rules import RULES
from learnbayes.compiling.sources import Definition, definition_of
from learnbayes.compiling.statements import Statements, names_assigned
from learnbayes.compiling.values import (
    FLOAT,
    NONE,
    NUMPY,
    TAGS,
    Array,
    Items,
    Known,
    Number,
    NumberList,
    Stream,
    Unsupported,
    Value,
    array,
    known,
    number,
)

_ADVICE = {
    "print": "print only now and then, under an `if`",
    "cat": "print only now and then, under an `if`",
    "numpy.random": "draw with rnorm, runif, sample and the like",
    "scipy.stats": "use dnorm, pnorm, rnorm and the like",
}


class Translator(Statements):
    """Writes a kernel for the part of Python that is known to agree with it."""

    def translation_of(self, function: Known) -> Function | None:
        """What writes the code for a call, given the values of its arguments."""
        f = function.value
        if type(f).__hash__ is None:
            return None
        if isinstance(f, InnerFunction):
            return functools.partial(self._call_inner, f)
        if f in RULES:
            return functools.partial(self._by_rule, RULES[f], f.__name__)
        if f is SUPPLIED.as_stream:
            return functools.partial(distributions.stream_of, self)
        if f in OVERLOADS:
            return functools.partial(self.inline, known(OVERLOADS[f]))
        if f in FORMULAS or f in VARIATES:
            rule = distributions.formula if f in FORMULAS else distributions.draws
            return lambda *args, **kwargs: rule(self, f, _bound(f, args, kwargs))
        if function.source is None and (f in NATIVE or f in ELEMENTWISE):
            return functools.partial(self._native, f)
        if type(f).__name__ == "Compiled" and type(f).__module__.startswith("learnbayes"):
            wrapped = self.inputs.follow(function, inputs.attribute, "__wrapped__")
            return self.translation_of(wrapped) if isinstance(wrapped, Known) else None
        is_helper = function.source is None and isinstance(f, FunctionType)  # of an overload
        if is_helper or inputs.is_users_function(f):
            return functools.partial(self.inline, function)
        return None

    def check_callable(self, function: Known) -> None:
        """Refuse a function that has no translation."""
        if self.translation_of(function) is None:
            f = function.value
            name = getattr(f, "__name__", type(f).__name__)
            home = f"{getattr(f, '__module__', '')} {type(getattr(f, '__self__', f)).__module__}"
            advice = (text for key, text in _ADVICE.items() if key == name or f" {key}" in home)
            remedy = next(advice, "call it before or after the loop, or write out what it does")
            raise Unsupported(f"{name} is not supported; {remedy}")

    def call(self, function: Value, args: Sequence[Value], kwargs: Mapping[str, Value]) -> Value:
        """The value of a call."""
        if not isinstance(function, Known):
            raise Unsupported("this is not a function")
        self.check_callable(function)
        value: Value = cast(Function, self.translation_of(function))(*args, **kwargs)
        return value

    def call_method(
        self, owner: Value, name: str, args: Sequence[Value], kwargs: Mapping[str, Value]
    ) -> Value:
        """The value of ``owner.name(...)``."""
        if isinstance(owner, Known) and type(owner.value) is list and name == "append":
            raise Unsupported("a list can take only numbers here; fill the rows of a matrix")
        if isinstance(owner, Known):
            if containers.is_table(owner) and name == "to_numpy" and not (args or kwargs):
                return containers.attribute_of(self.w, self.inputs, owner, "values")
            if owner.source is not None and callable(getattr(type(owner.value), name, None)):
                self.check_callable(replace(owner, value=getattr(owner.value, name)))
            function = containers.attribute_of(self.w, self.inputs, owner, name)
            return self.call(function, args, kwargs)
        if isinstance(owner, NumberList) and name == "append" and len(args) == 1 and not kwargs:
            self.store(owner, None, args[0])
            return NONE
        if isinstance(owner, Stream) and not self.frame.is_users:
            return distributions.from_stream(self.w, owner, name, args)
        if isinstance(owner, Array) and owner.index:
            method = numpy_overloads.SERIES_METHODS.get(name)
        elif isinstance(owner, Array) or (isinstance(owner, Number) and min(owner.tags) >= NUMPY):
            method = numpy_overloads.ARRAY_METHODS.get(name) or METHODS.get(name)
        else:
            method = None
        if method is None:
            raise Unsupported(f"the method {name} is not supported on this value")
        return self.call(known(method), [owner, *args], kwargs)

    def _by_rule(self, rule: Function, name: str, /, *args: Value, **kwargs: Value) -> Value:
        _bound(rule, [self, *args], kwargs, name)
        value: Value = rule(self, *args, **kwargs)
        return value

    def _native(self, function: Function, *args: Any) -> Value:
        # A slice with a step has no fixed layout, so that Numba compiles for only one type.
        codes = [
            f"{arrays.evaluated(self.w, x).code}[::1]" if isinstance(x, Array) else x.code
            for x in args
        ]
        kind, ndim = NATIVE.get(function, (np.float64, 0))
        code, tag = self.w.assign(self.w.call(function, *codes)), TAGS[kind]
        return array(code, tag & FLOAT, ndim, is_new=True) if ndim else number(code, tag)

    def inline(self, function: Known, /, *args: Value, **kwargs: Value) -> Value:
        """Write out a function's body in the place of a call."""
        f = function.value
        code, is_users = f.__code__, function.source is not None
        if code.co_flags & (inspect.CO_GENERATOR | inspect.CO_COROUTINE):
            raise Unsupported(f"{f.__name__} is a generator; return an array")
        try:
            node, _ = definition_of(code)
        except Unsupported as reason:
            raise Unsupported(f"{f.__name__} is called, but {reason}") from None
        given, variables = _bound(f, args, kwargs), dict[str, Value]()
        for name, parameter in inspect.signature(f).parameters.items():
            if parameter.kind == parameter.VAR_POSITIONAL:
                variables[name] = Items(tuple(map(self.evaluated, given.get(name, ()))))
            elif parameter.kind == parameter.VAR_KEYWORD:
                variables[name] = known({x: self.kept(y) for x, y in given.get(name, {}).items()})
            elif name in given:
                variables[name] = given[name]
            elif is_users:
                variables[name] = self.inputs.follow(function, inputs.default, name)
            else:
                variables[name] = containers.written_out(parameter.default)

        own_names = {*code.co_varnames, *code.co_cellvars}
        value = self._write_out(node, Frame(function, own_names, variables))
        if isinstance(value, Array) and f in OVERLOADS.values():
            return replace(value, is_new=True)  # as every overload promises
        return value

    def _call_inner(self, function: InnerFunction, /, *args: Value, **kwargs: Value) -> Value:
        node, outer = function.node, function.outer
        names = [x.arg for x in node.args.args]
        if len(args) + len(kwargs) != len(names) or {*kwargs} != {*names[len(args) :]}:
            raise Unsupported(f"{node.name} takes other arguments")
        variables = dict(zip(names, args, strict=False)) | kwargs
        own_names = names_assigned(node.body) | {*names}
        return self._write_out(node, Frame(outer.function, own_names, variables, outer=outer))

    def _write_out(self, node: Definition, frame: Frame) -> Value:
        """Translate the body of a function, whose frame holds its arguments."""
        w, place, name = self.w, self.w.place, getattr(node, "name", "a lambda")
        if frame.is_users and node in self.open_functions:
            raise Unsupported(f"{name} calls itself; write a loop")
        body = node.body if isinstance(node.body, list) else [_return(node.body, node)]
        returns_early = any(type(x) is ast.Return and x is not body[-1] for x in ast.walk(node))
        frame.returns = returns = Meeting(w)
        self.frames.append(frame)
        self.open_functions.append(node)
        try:
            frame.variables = {name: self.kept(x) for name, x in (frame.variables or {}).items()}
            # An early return is a break from a loop of one pass.
            frame.has_returned = w.assign("False") if returns_early else ""
            with w.block("while True") if returns_early else contextlib.nullcontext():
                self.run([*body, _return(None, node)])
        finally:
            del self.frames[-1], self.open_functions[-1]
        w.place = place
        if (merged := returns.merged()) is None:
            raise w.reasons[-1] if w.reasons else Unsupported(f"{name} never returns")
        if not merged:
            raise Unsupported(f"{name} returns values of different kinds; make them alike")
        return merged["value"]


def _return(value: ast.expr | None, function: Definition) -> ast.stmt:
    return ast.copy_location(ast.Return(value), function)


def _bound(
    function: Function, args: Sequence[object], kwargs: Mapping[str, Value], name: str = ""
) -> dict[str, Any]:
    """The arguments that a call gives, by the names of the parameters."""
    try:
        return dict(inspect.signature(function).bind(*args, **kwargs).arguments)
    except TypeError as error:
        name = name or function.__name__.strip("_")
        raise Unsupported(f"{name} is not supported with these arguments ({error})") from None
