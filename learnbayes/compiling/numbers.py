"""Arithmetic on single numbers, with the values and the types that Python and NumPy give.

Where Python would raise an error, or make a complex number or a huge integer, the kernel falls
back on it.
"""

import functools
import itertools
import operator

from learnbayes.compiling import runtime
from learnbayes.compiling.overloading import Unsupported
from learnbayes.compiling.tags import BOOL, FLOAT, INT, NUMPY, Number, constant, number
from learnbayes.compiling.values import Value
from learnbayes.compiling.writing import Writer

_COMPARISONS = {"<": "lt", "<=": "le", ">": "gt", ">=": "ge", "==": "eq", "!=": "ne"}
_OPERATORS = {"+": "add", "-": "sub", "*": "mul", "/": "truediv", "//": "floordiv", "%": "mod"}
_OPERATORS |= {"&": "and_", "|": "or_", "^": "xor", **_COMPARISONS}


def single(value: Value) -> Number:
    """Refuse anything but a number."""
    if not isinstance(value, Number):
        raise Unsupported("a single number is needed here; take one from an array with x[0]")
    return value


def truncated(w: Writer, x: Number) -> str:
    """The code of ``int(x)``."""
    return w.assign(w.call(runtime.whole, x.code)) if x.dtype == FLOAT else x.cast(INT)


def stored_as(w: Writer, x: Number, dtype: int) -> str:
    """The code of a number as an array of any dtype would hold it."""
    return truncated(w, x) if dtype == INT else x.cast(dtype)


def integer(w: Writer, value: Value) -> str:
    """The code of a number that must be an integer, as an index must."""
    x = single(value)
    if not x.may_be(INT):
        raise Unsupported("an integer is needed here; write int(x)")
    if x.may_be(BOOL) or x.may_be(FLOAT):
        w.require(f"{x.tag} & {FLOAT} == {INT}")
    return truncated(w, x)


def typed_like(w: Writer, code: str, *operands: Number, keep: int = 7, add: int = 0) -> Number:
    """A number whose tag is the operands' tags or-ed together, ``& keep | add``."""
    choices = itertools.product(*(x.tags for x in operands))
    tags = frozenset(functools.reduce(operator.or_, choice) & keep | add for choice in choices)
    if len(tags) == 1:
        return number(code, *tags)
    tag = f"(({' | '.join(dict.fromkeys(x.tag for x in operands))}) & {keep} | {add})"
    return Number(code, tags, tag if len(tag) < 60 else w.assign(tag))


def binary(w: Writer, symbol: str, a: Number, b: Number) -> Number:
    """``a symbol b``."""
    if a.constant is not None and b.constant is not None and symbol in _OPERATORS:
        try:
            return constant(getattr(operator, _OPERATORS[symbol])(a.constant, b.constant))
        except (ArithmeticError, TypeError) as error:
            raise Unsupported(str(error)) from None
    if symbol in _COMPARISONS:
        dtype = max(a.dtype, b.dtype, INT)
        code = w.assign(f"{a.cast(dtype)} {symbol} {b.cast(dtype)}")
        return typed_like(w, code, a, b, keep=NUMPY)
    any_numpy = any(tag & NUMPY for tag in a.tags | b.tags)
    if symbol in "&|^" and FLOAT not in (a.dtype, b.dtype):
        return typed_like(w, w.assign(f"{a.code} {symbol} {b.code}"), a, b)
    if any_numpy and a.may_be(BOOL) and b.may_be(BOOL):
        if symbol in ("+", "*") and a.dtype == b.dtype == BOOL and min(a.tags | b.tags) == NUMPY:
            return binary(w, "|" if symbol == "+" else "&", a, b)
        raise Unsupported("NumPy has its own arithmetic for truth values; multiply one by 1 first")
    if symbol == "/":
        return _quotient(w, a, b)
    if symbol == "**" and not (any_numpy and (a.may_be(BOOL) or b.may_be(BOOL))):
        return _power(w, a, b)
    if symbol not in ("+", "-", "*", "//", "%"):
        raise Unsupported(f"{symbol} is not supported on numbers of these types")

    dtype = max(a.dtype, b.dtype, INT)
    x, y = a.cast(dtype), b.cast(dtype)
    if symbol in ("//", "%"):
        w.require(f"{y} != 0" if dtype == INT else f"{y} != 0 and math.isfinite({x} / {y} + {y})")
    if dtype == INT and symbol == "*":  # in floats, as the product could wrap round
        return _result(w, w.call(runtime.whole, f"{a.cast(FLOAT)} * {b.cast(FLOAT)}"), a, b)
    if dtype == INT and symbol in "+-":
        return typed_like(w, w.assign_integer(f"{x} {symbol} {y}"), a, b, add=INT)
    return _result(w, f"{x} {symbol} {y}", a, b)


def _result(w: Writer, expression: str, *operands: Number) -> Number:
    """The result of arithmetic that gives an integer for integers."""
    result = typed_like(w, w.new_name(), *operands, add=INT)
    if result.may_be(INT) and result.dtype == FLOAT:
        expression = w.call(runtime.as_tagged, expression, result.tag)
    w.line(f"{result.code} = {expression}")
    return result


def _check_finite(w: Writer, result: Number, in_python: str) -> Number:
    """Where NumPy warns of an infinity or a NaN, Python's own numbers may raise an error.

    They do not if the condition `in_python` holds.
    """
    if any(not tag & NUMPY for tag in result.tags):
        w.require(f"{in_python} or {result.tag} & {NUMPY}")
    if any(tag & NUMPY for tag in result.tags):
        w.may_warn(f"not math.isfinite({result.code})")
    return result


def _quotient(w: Writer, a: Number, b: Number) -> Number:
    result = typed_like(w, w.assign(f"{a.cast(FLOAT)} / {b.cast(FLOAT)}"), a, b, add=FLOAT)
    return result if b.constant else _check_finite(w, result, f"{b.code} != 0")


def _power(w: Writer, a: Number, b: Number) -> Number:
    x, y = a.cast(FLOAT), b.cast(FLOAT)
    if b.constant is not None and b.constant < 0 and max(a.tags | b.tags) < NUMPY:
        b = number(y, FLOAT)  # 2 ** -1 is a float
    if typed_like(w, "", a, b, add=INT).may_be(INT) and not (b.constant and b.constant > 0):
        w.require(f"{y} >= 0 or ({a.tag} | {b.tag}) & {FLOAT} == {FLOAT}")
    if b.constant != 2:
        w.require(f"{x} != -inf")  # where NumPy's arrays take a square root
    power = f"{x} * {x}" if b.constant == 2 else f"{x} ** {y}"
    if FLOAT not in (a.dtype, b.dtype):
        return _result(w, w.call(runtime.whole, power), a, b)
    result = _result(w, power, a, b)
    return _check_finite(w, result, f"math.isfinite({result.code})")


def unary(w: Writer, symbol: str, x: Number) -> Number:
    """``-x``, ``+x``, ``~x`` or, for the symbol "abs", ``abs(x)``."""
    if symbol == "~" and x.tags == {BOOL | NUMPY}:
        return number(w.assign(f"not {x.code}"), BOOL | NUMPY)
    if symbol == "~" or BOOL | NUMPY in x.tags:
        raise Unsupported(f"{symbol} is not supported on this type; for a truth value write `not`")
    if symbol == "-" and x.constant is not None:
        return constant(-x.constant)
    return _result(w, f"{symbol}({x.cast(max(x.dtype, INT))})", x)


def choose(w: Writer, condition: str, a: Number, b: Number) -> Number:
    """``a if condition else b``."""
    dtype, tags = max(a.dtype, b.dtype), a.tags | b.tags
    code = w.assign(f"{a.cast(dtype)} if {condition} else {b.cast(dtype)}")
    tag = a.tag if a.tag == b.tag else w.assign(f"{a.tag} if {condition} else {b.tag}")
    return Number(code, tags, tag)


def as_numpy(w: Writer, x: Number) -> Number:
    """A number as NumPy's functions take it."""
    return typed_like(w, x.code, x, add=NUMPY)
