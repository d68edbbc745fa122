"""Translate calls, which completes the translator.

A function of the user's own and an overload are both written out in the place of the call, so a
kernel is one function, and Numba never has to choose a type.
"""

import ast
import contextlib
import functools
import inspect
from collections.abc import Callable, Sequence
from dataclasses import replace
from types import FunctionType
from typing import Any

from learnbayes.compiling import containers, distributions, inputs, overload_rules
from learnbayes.compiling.expressions import Frame, InnerFunction
from learnbayes.compiling.merging import Join, Variables
from learnbayes.compiling.numpy_overloads import ARRAY_METHODS, SERIES_METHODS
from learnbayes.compiling.overloading import FORMULAS, OVERLOADS, SUPPLIED, VARIATES, Unsupported
from learnbayes.compiling.registry import Function
from learnbayes.compiling.rules import RULES
from learnbayes.compiling.sources import Definition, definition_of
from learnbayes.compiling.statements import Statements, names_assigned
from learnbayes.compiling.tags import NUMPY, Number
from learnbayes.compiling.values import NONE, Array, Items, Known, NumberList, Stream, Value, known

# What to write instead, by the name of a function or of its module.
_ADVICE = {
    "append": "append only numbers, to a list, or fill an array that is made before the loop",
    "print": "print only now and then, under an `if`",
    "cat": "print only now and then, under an `if`",
    "numpy.linalg": "use solve or chol",
    "numpy.random": "draw with rnorm, runif, sample and the like",
    "scipy.stats": "use dnorm, pnorm, rnorm and the like",
}


class Translator(Statements):
    """Writes a kernel for the part of Python that is known to agree with it."""

    def visit_Call(self, node: ast.Call) -> Value:
        """A call of a function or a method."""
        if isinstance(node.func, ast.Attribute):
            translate = self.method_of(self.value(node.func.value), node.func.attr)
        else:
            translate = self.translation_of(self.value(node.func))
        args, kwargs = self.spread(node.args), dict[str, Value]()
        for keyword in node.keywords:
            value = self.operand(keyword.value)
            if keyword.arg:
                named = {keyword.arg: value}
            elif isinstance(value, Known) and value.source is None and type(value.value) is dict:
                named = value.value  # the **kwargs of the function that is being translated
            else:
                raise Unsupported("** in a call is not supported; write the keywords out")
            if named.keys() & kwargs:
                raise Unsupported("a keyword is given twice")
            kwargs |= named
        return translate(*args, **kwargs)

    def translation_of(self, function: Value) -> Callable[..., Value]:
        """What writes the code for a call, given the values of its arguments."""
        if not isinstance(function, Known) or type(function.value).__hash__ is None:
            raise Unsupported("this is not a function that can be compiled")
        f = function.value
        if isinstance(f, InnerFunction):
            return functools.partial(self._call_inner, f)
        if f in RULES:
            return lambda *args, **kwargs: _by_rule(f, self.w, *args, **kwargs)
        if f is SUPPLIED.as_stream:
            return functools.partial(distributions.stream_of, self.w)
        if f in OVERLOADS:
            return functools.partial(self.inline, known(OVERLOADS[f]))
        if f in FORMULAS or f in VARIATES:
            write = distributions.formula if f in FORMULAS else distributions.draws
            return lambda *args, **kwargs: write(self.w, f, _bound(f, args, kwargs))
        if function.source is None and overload_rules.is_native(f):
            return functools.partial(overload_rules.call_native, self.w, f)
        if type(f).__name__ == "Compiled" and type(f).__module__.startswith("learnbayes"):
            return self.translation_of(containers.attribute_of(self.w, function, "__wrapped__"))
        is_helper = function.source is None and isinstance(f, FunctionType)  # of an overload
        if is_helper or inputs.is_users_function(f):
            return functools.partial(self.inline, function)
        raise _refusal_of(f)

    def method_of(self, owner: Value, name: str) -> Callable[..., Value]:
        """The same for ``owner.name(...)``."""
        w = self.w
        if containers.is_table(owner) and name == "to_numpy":
            return functools.partial(self.inline, known(SERIES_METHODS[name]), owner)
        if isinstance(owner, Known):
            if owner.source is not None and callable(getattr(type(owner.value), name, None)):
                raise _refusal_of(getattr(owner.value, name))
            return self.translation_of(containers.attribute_of(w, owner, name))
        if isinstance(owner, NumberList) and name == "append":
            return functools.partial(self._append, owner)
        if isinstance(owner, Stream) and not self.frame.is_users:
            return functools.partial(distributions.from_stream, w, owner, name)
        methods = SERIES_METHODS if isinstance(owner, Array) and owner.index else ARRAY_METHODS
        is_numpy_number = isinstance(owner, Number) and min(owner.tags) >= NUMPY
        if name not in methods or not (is_numpy_number or isinstance(owner, Array)):
            raise Unsupported(f"the method {name} is not supported on this value")
        return functools.partial(self.translation_of(known(methods[name])), owner)

    def _append(self, items: NumberList, item: Value, /) -> Value:
        self.store(items, None, item)
        return NONE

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
                variables[name] = Items(given.get(name, ()))
            elif parameter.kind == parameter.VAR_KEYWORD:
                variables[name] = known({x: self.kept(y) for x, y in given.get(name, {}).items()})
            elif name in given:
                variables[name] = given[name]
            elif is_users:
                variables[name] = self.w.inputs.follow(function, inputs.default, name)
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
        w, place = self.w, self.w.place
        if frame.is_users and any(caller.definition is node for caller in self.frames):
            raise Unsupported(f"{getattr(node, 'name', 'a lambda')} calls itself; write a loop")
        body = node.body if isinstance(node.body, list) else [_return(node.body, node)]
        returns_early = any(type(x) is ast.Return and x is not body[-1] for x in ast.walk(node))
        frame.returns, frame.definition = Join(w), node
        self.frames.append(frame)
        try:
            frame.variables = {name: self.kept(x) for name, x in (frame.variables or {}).items()}
            # An early return is a break from a loop of one pass.
            frame.has_returned = w.assign("False") if returns_early else ""
            with w.block("while True") if returns_early else contextlib.nullcontext():
                self.run([*body, _return(None, node)])
        finally:
            self.frames.pop()
        w.place = place
        return frame.returns.merged_value()


def _by_rule(function: Function, /, *args: object, **kwargs: Value) -> Value:
    _bound(RULES[function], args, kwargs, function.__name__)
    return RULES[function](*args, **kwargs)


def _refusal_of(function: object) -> Unsupported:
    name = getattr(function, "__name__", type(function).__name__)
    owner = getattr(function, "__self__", function)
    modules = f"{getattr(function, '__module__', '')} {type(owner).__module__}"
    advice = (
        text for key, text in _ADVICE.items() if key == name or ("." in key and key in modules)
    )
    remedy = next(advice, "call it before or after the loop, or write out what it does")
    return Unsupported(f"{name} is not supported; {remedy}")


def _return(value: ast.expr | None, function: Definition) -> ast.stmt:
    return ast.copy_location(ast.Return(value), function)


def _bound(
    function: Function, args: Sequence[object], kwargs: Variables, name: str = ""
) -> dict[str, Any]:
    """The arguments that a call gives, by the names of the parameters."""
    try:
        return dict(inspect.signature(function).bind(*args, **kwargs).arguments)
    except TypeError as error:
        name = name or function.__name__.strip("_")
        raise Unsupported(f"{name} is not supported with these arguments ({error})") from None
