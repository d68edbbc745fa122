"""Make a formula for single numbers into one of R's vectorised functions, such as `dnorm`.

    @defined_for(rate=NON_NEGATIVE)
    def dexp(x: float, rate: float = 1, log: bool = False) -> float: ...

The formula is written as for `elementwise`, and sees valid arguments only. The function takes any
vectors or matrices. Its result is NaN where an argument is missing, and NaN with a warning where
one is outside its domain or the formula itself gives NaN.
"""

import functools
import inspect
import itertools
import math
import reprlib
import warnings
from collections.abc import Callable, Iterable
from typing import Any, ParamSpec, Protocol, TypedDict, Unpack, cast, overload

import numpy as np
from numpy import ndarray

from learnbayes import lazy_pandas as pd
from learnbayes._core.arguments import flag, floats
from learnbayes._core.domains import EXTENDED, PROBABILITY, Domain, check_size
from learnbayes._core.elementwise import LONG, QUIET, Disagreement, elementwise, on_arrays
from learnbayes._core.maths import rint
from learnbayes._core.named_array import (
    NamedArray,
    refuse_column_beside_vector,
    with_names_of_operands,
)
from learnbayes._core.recycling import recycled
from learnbayes._core.types import NUMBER_TYPES, Array, Booleans, Function, Numbers, Vector
from learnbayes.compiling.overloading import FORMULAS
from learnbayes.compiling.registry import compilable

P = ParamSpec("P")

LOG_PROBABILITY = Domain("0 or less when log_p is true", -math.inf, 0.0)
# Up to so many values, as in qbeta(c(.025, .975), a, b), are quicker one by one than as an array.
_FEW = 6
_64_BITS = frozenset({np.dtype(np.float64), np.dtype(np.int64)})
_ONE = np.float64(1)  # multiplying is the quickest way to a NumPy float, for which 1/0 is infinite
# In this context, arithmetic that makes a NaN raises an error, so a result need not be searched for
# one. SciPy's functions give NaN in silence, so a formula must catch those cases with an `if`.
_NO_NAN = QUIET.copy()
_NO_NAN.run(np.seterr, invalid="raise")


class Definition:
    """A formula, and the arguments that it is defined for.

    Attributes
    ----------
    formula, signature
        The function for single numbers, and its parameters, which the public function shares.
    options, optional
        The names of the parameters that are True or False, and of those that may be None.
    domains
        The domain of each parameter but the options. With ``log_p``, p's is `LOG_PROBABILITY`.
    condition
        What the warning says where the formula gives NaN.
    """

    def __init__(
        self, formula: Function, domains: dict[str, Domain], condition: str | None
    ) -> None:
        self.formula, self.signature = formula, inspect.signature(formula)
        defaults = {name: p.default for name, p in self.signature.parameters.items()}
        self.options = [name for name, default in defaults.items() if type(default) is bool]
        self.optional = [name for name, default in defaults.items() if default is None]
        self.domains = {
            name: PROBABILITY if name == "p" else domains.get(name, EXTENDED)
            for name in defaults
            if name not in self.options
        }
        self.condition = condition


def defined_for(
    condition: str | None = None, /, **domains: Domain
) -> Callable[[Callable[P, float]], "VectorisedFormula[P]"]:
    """Vectorise a formula, given name=domain for the parameters that cannot be just any number.

    The formula's options, which are True or False, must be its last parameters. If it gives NaN
    for some arguments, `condition` is the rule that they break, such as "min must be below max".
    """

    def vectorise(formula: Callable[P, float]) -> "VectorisedFormula[P]":
        definition = Definition(compilable(formula), domains, condition)
        function = functools.wraps(formula)(_public_function(definition))
        FORMULAS[function] = definition  # from which a compiled loop calls the same formula
        return cast("VectorisedFormula[P]", function)

    return vectorise


# A user's loop makes millions of calls on single valid numbers. Checks that are written out for
# each function, as `dataclasses` writes out an `__init__`, make such a call over twice as quick.
# Short arrays of valid numbers go the same way. All other arguments go to `_evaluate`.
_TEMPLATE = """
def {name}({parameters}):
    shape_ = None
    if {all_valid}:
        try:
            value = _NO_NAN.copy().run(formula, {as_floats})
            if shape_ is None:
                if value == value:
                    return float(value)
            elif type(value) is ndarray and value.shape == shape_ and {is_new}:
                return value
        except (TypeError, ValueError, FloatingPointError, Disagreement):
            pass
    if NamedArray in map(type, numbers_ := [{numbers}]):
        return _on_plain_values({name}, numbers_, [{options}])
    return _evaluate(definition, numbers_, [{options}])
"""
# The test of one argument x. It keeps the floats as _x, and the shape of an array as shape_.
_VALID = """(
    {test} and (_{x} := _ONE * {x}) is not None if type({x}) in NUMBER_TYPES
    else (_{x} := _as_short_array({x}, shape_, domain_{x})) is not None and (shape_ := _{x}.shape)
)"""


def _public_function(definition: Definition) -> Function:
    """Fill in `_TEMPLATE` for one formula, and define the function."""
    formula, domains, tests = definition.formula, definition.domains, []
    for x, domain in domains.items():
        test = _VALID.format(x=x, test=domain.test_of(x))
        test += " and log_p is False" if x == "p" else ""
        tests.append(f"((_{x} := {x}) is None or {test})" if x in definition.optional else test)
    source = _TEMPLATE.format(
        name=formula.__name__,
        parameters=", ".join(definition.signature.parameters),
        all_valid=" and ".join(tests + [f"type({x}) is bool" for x in definition.options]),
        as_floats=", ".join([f"_{x}" for x in domains] + definition.options),
        is_new=" and ".join(f"value is not _{x}" for x in domains),
        numbers=", ".join(domains),
        options=", ".join(definition.options),
    )
    names = {**globals(), "inf": math.inf, "formula": formula, "definition": definition}
    names |= {f"domain_{x}": domain for x, domain in domains.items()}
    names["Disagreement"] = Disagreement
    exec(source, names)
    function: Function = names[formula.__name__]
    function.__defaults__ = formula.__defaults__
    return function


def _as_short_array(x: object, shape: tuple[int, ...] | None, domain: Domain) -> Array | None:
    """x as floats, if it is a short array of valid numbers, with the shape of any before it."""
    x = x.to_numpy() if type(x) is pd.Series else x
    if type(x) is not ndarray or x.dtype not in _64_BITS or not (x.ndim and 0 < x.size < LONG):
        return None
    values = x.astype(float, copy=False)
    return values if shape in (None, x.shape) and domain.covers(values) else None


def _on_plain_values(function: Function, numbers: list[Any], options: list[Any]) -> Any:
    """The result for the plain values. As in R, the first argument of its shape names it."""
    plain = [np.asarray(x) if type(x) is NamedArray else x for x in numbers]
    return with_names_of_operands(function(*plain, *options), numbers)


def _evaluate(definition: Definition, numbers: list[Any], options: list[Any]) -> Numbers:
    """The public function's result, for any arguments."""
    for i, option in enumerate(options):
        if type(option) is not bool:
            options[i] = flag(option, definition.options[i])
    domains = definition.domains
    if "p" in domains and options[-1]:  # log_p
        domains = {**domains, "p": LOG_PROBABILITY}

    arrays, valid = 0, True  # how many arguments are arrays, and whether all are in their domains
    for i, (name, domain) in enumerate(domains.items()):
        x = numbers[i]
        if type(x) in NUMBER_TYPES:
            numbers[i], valid = _ONE * x, valid and x in domain
        elif x is not None or name not in definition.optional:
            array = floats(x, name)
            if array.ndim > 1 and 1 in array.shape and isinstance(x, pd.DataFrame | dict):
                array = array.ravel()  # a table of one variable
            numbers[i] = array if array.ndim else _ONE * array
            arrays, valid = arrays + (array.ndim > 0), valid and domain.covers(array)
    if arrays > 1:
        _recycle(numbers, list(domains))

    quietly = QUIET.copy().run
    try:
        if valid:
            formula, args = definition.formula, numbers + options
            result = quietly(_on_all, formula, args) if arrays else float(quietly(formula, *args))
            if EXTENDED.covers(np.asarray(result)):
                return result
        values, warning = quietly(_where_defined, definition, domains, numbers, options)
    except (TypeError, ValueError) as error:  # the formula refuses a mix of arguments
        raise type(error)(f"{error}; got {_arguments_text(domains, numbers)}") from None
    if warning and np.geterr()["invalid"] != "ignore":
        warnings.warn(f"{warning}; the result is NaN", RuntimeWarning, stacklevel=3)
    return values if arrays else values.item()


def _on_all(formula: Function, args: list[Any]) -> Array:
    """The formula's values on arrays, or number by number if there are very few."""
    arrays = [x for x in args if type(x) is ndarray]
    shape = arrays[0].shape
    if not (0 < math.prod(shape) <= _FEW and all(x.shape == shape for x in arrays)):
        return on_arrays(formula, args)
    columns = [x.ravel() if type(x) is ndarray else itertools.repeat(x) for x in args]
    return np.array([*map(formula, *columns)], float).reshape(shape)


def _recycle(values: list[Any], names: list[str]) -> None:
    """Leave arrays that NumPy can broadcast. Repeat others to the longest, by columns, as in R."""
    arrays = {i: x for i, x in enumerate(values) if type(x) is ndarray}
    shapes = {x.shape: names[i] for i, x in arrays.items()}
    if len(shapes) == 1:
        return
    for shape, name in shapes.items():
        if shape[1:] == (1,) and shape[0] > 1 and shape[:1] in shapes:
            refuse_column_beside_vector(name, shape[0])
        if 1 < shape[-1] < math.prod(shape) and (vector := shapes.get(shape[-1:])):
            raise ValueError(
                f"{name} has {shape[-1]} columns and {vector} is a vector of {shape[-1]}, which R "
                f"would repeat down the columns and NumPy along the rows; for R's values write "
                f"array({vector}, dim({name})), or for a value to each column {vector}[np.newaxis]"
            )
    try:
        size = np.broadcast(*arrays.values()).size
    except ValueError:
        longest = max(arrays.values(), key=lambda x: x.size or math.inf)  # an empty one wins
        for i, x in arrays.items():
            values[i] = recycled(x, longest.size).reshape(longest.shape, order="F")
    else:
        check_size(size, "broadcasting the arguments")


def _where_defined(
    definition: Definition, domains: dict[str, Domain], numbers: list[Any], options: list[bool]
) -> tuple[Array, str | None]:
    """The formula's values where the arguments allow one, and the first fault elsewhere."""
    valid: Booleans = np.ones(1, bool)
    warning = None
    for i, (name, domain) in enumerate(domains.items()):
        if numbers[i] is not None:
            x = numbers[i] = snap_to_whole(numbers[i]) if domain.whole else numbers[i]
            inside = domain.holds(x)
            if (outside := x[~inside & (x == x)]).size and not warning:
                warning = f"{name} must be {domain.description}, but got {outside[0]:.15g}"
            valid = valid & inside

    def where_valid(valid: bool, *args: Any) -> Any:
        return definition.formula(*args) if valid else math.nan

    values = on_arrays(where_valid, [valid, *numbers, *options])
    if (undefined := valid & np.isnan(values)).any() and not warning:
        at_first = [np.broadcast_to(x, values.shape)[undefined][0] for x in numbers]
        first = _arguments_text(domains, at_first)
        rule = definition.condition
        warning = f"{rule}, but got {first}" if rule else f"no value is defined for {first}"
    return values, warning


def _arguments_text(names: Iterable[str], numbers: list[Any]) -> str:
    """The arguments as a message shows them: "min=2, max=1"."""

    def text(x: Array) -> str:
        return reprlib.repr(x.ravel()[:9].tolist()) if x.ndim else f"{x:.15g}"

    pairs = zip(names, numbers, strict=True)
    return ", ".join(f"{name}={text(x)}" for name, x in pairs if x is not None)


@elementwise
def snap_to_whole(x: float) -> float:
    """Round what is a whole number but for rounding noise, by R's tolerance."""
    whole = rint(x)
    return whole if x == whole or abs(x - whole) <= 1e-9 or abs(1 - whole / x) <= 1e-9 else x


class _Keywords(TypedDict, total=False):
    """Every name that a vectorised formula takes, so that a type checker can catch others."""

    x: Vector
    q: Vector
    p: Vector
    a: Vector
    b: Vector
    k: Vector
    m: Vector
    n: Vector
    df: Vector
    lambda_: Vector
    location: Vector
    max: Vector
    mean: Vector
    meanlog: Vector
    min: Vector
    sd: Vector
    sdlog: Vector
    shape: Vector
    shape1: Vector
    shape2: Vector
    size: Vector
    mu: Vector | None
    ncp: Vector | None
    prob: Vector | None
    rate: Vector | None
    scale: Vector | None
    log: bool
    log_p: bool
    lower_tail: bool


class VectorisedFormula(Protocol[P]):
    """A function that gives a float for single numbers, and an array once any is a vector."""

    __name__: str

    @overload
    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> float: ...
    @overload
    def __call__(self, *args: Vector | None, **kwargs: Unpack[_Keywords]) -> Array: ...
