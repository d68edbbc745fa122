"""Make a formula for single numbers into one of R's vectorised functions, such as `dnorm`.

    @defined_for(rate=NON_NEGATIVE)
    def dexp(x: float, rate: float = 1, log: bool = False) -> float: ...

The formula is written as for `elementwise`, and sees valid arguments only. The function takes any
vectors or matrices. Its result is NaN where an argument is missing, and NaN with a warning where
one is outside its domain or the formula itself gives NaN.
"""

import contextvars
import functools
import inspect
import math
import reprlib
import warnings
from collections.abc import Callable
from typing import Any, ParamSpec, Protocol, TypedDict, Unpack, cast, overload

import numpy as np
import pandas as pd

from learnbayes._core.arguments import flag, floats
from learnbayes._core.domains import EXTENDED, PROBABILITY, Domain, check_size
from learnbayes._core.elementwise import elementwise, on_arrays
from learnbayes._core.maths import rint
from learnbayes._core.types import Array, Booleans, Function, Numbers, Vector

P = ParamSpec("P")

_LOG_PROBABILITY = Domain("0 or less when log_p is true", -math.inf, 0.0)
_SINGLE = frozenset({float, int, np.float64, np.int64})
_ONE = np.float64(1)

# A context with NumPy's warnings off. Running in a copy costs a tenth of entering `np.errstate`.
_QUIET = contextvars.Context()
_QUIET.run(np.seterr, all="ignore")


class Definition:
    """A formula, and the arguments that it is defined for.

    Attributes
    ----------
    formula, signature
        The function for single numbers, and its parameters, which the public function shares.
    options
        The places of the parameters that are True or False.
    domains
        The place, name and domain of each other parameter. One whose default is None may be None.
    log_p_domains
        The same for when ``log_p`` is true.
    condition
        What the warning says where the formula gives NaN.
    """

    def __init__(
        self, formula: Function, domains: dict[str, Domain], condition: str | None
    ) -> None:
        self.formula, self.signature, self.condition = (
            formula,
            inspect.signature(formula),
            condition,
        )
        self.names = list(self.signature.parameters)
        self.defaults = [parameter.default for parameter in self.signature.parameters.values()]
        self.options = [i for i, default in enumerate(self.defaults) if type(default) is bool]
        self.domains, self.log_p_domains = (
            [
                (i, name, of_p if name == "p" else domains.get(name, EXTENDED))
                for i, name in enumerate(self.names)
                if i not in self.options
            ]
            for of_p in (PROBABILITY, _LOG_PROBABILITY)
        )


#: The definition of each public function, from which Numba can be taught them all.
DEFINITIONS: dict[Function, Definition] = {}


def defined_for(
    condition: str | None = None, /, **domains: Domain
) -> Callable[[Callable[P, float]], "VectorisedFormula[P]"]:
    """Vectorise a formula, given name=domain for the parameters that cannot be just any number.

    A parameter ``p`` is a probability, or its log. `condition` says when the formula is not NaN.
    """

    def vectorise(formula: Callable[P, float]) -> "VectorisedFormula[P]":
        definition = Definition(formula, domains, condition)
        function = functools.wraps(formula)(_door(definition))
        DEFINITIONS[function] = definition
        return cast("VectorisedFormula[P]", function)

    return vectorise


def _door(definition: Definition) -> Function:
    """The public function. Log posteriors call it millions of times, so it is one flat pass."""
    formula, names, defaults = definition.formula, definition.names, definition.defaults
    places = {name: i for i, name in enumerate(names)}
    options, takes_p, most = definition.options, "p" in places, len(names)

    def function(*args: Any, **kwargs: Any) -> Numbers:
        given = len(args)
        values = [*args, *defaults[given:]]
        for name in kwargs:
            if (i := places.get(name, -1)) < given:
                formula(*args, **kwargs)  # so that Python says what is wrong with the call
            values[i] = kwargs[name]
        if given > most:
            formula(*args)
        for i in options:
            if type(values[i]) is not bool:
                values[i] = flag(values[i], names[i])

        domains = definition.log_p_domains if takes_p and values[-1] else definition.domains
        arrays, valid = 0, True
        for i, name, domain in domains:
            x = values[i]
            if type(x) not in _SINGLE:
                if x is None and defaults[i] is None:
                    continue
                x = values[i] = _as_numbers(x, name, formula)
                if x.ndim:
                    arrays += 1
                    valid = valid and _all_in(x, domain)
                    continue
            if not domain.low <= x <= domain.high or (domain.whole and not float(x).is_integer()):
                valid = False
            values[i] = _ONE * x  # the quickest way to a NumPy float, for which 1/0 is infinite
        if arrays > 1:
            _recycle(values, names)

        try:
            if valid and not arrays:
                single = float(_QUIET.copy().run(formula, *values))
                if single == single:
                    return single
            elif valid and _all_in(many := _QUIET.copy().run(on_arrays, formula, values), EXTENDED):
                return many
            result, complaint = _QUIET.copy().run(_where_defined, definition, domains, values)
        except (TypeError, ValueError) as error:  # the formula refuses a mix of arguments
            raise type(error)(f"{error}; got {_show(domains, values)}") from None
        if complaint and np.geterr()["invalid"] != "ignore":
            warnings.warn(f"{complaint}; the result is NaN", RuntimeWarning, stacklevel=2)
        return result if arrays else result.item()

    return function


def _as_numbers(value: object, name: str, formula: Function) -> Array:
    if value is inspect.Parameter.empty:
        raise TypeError(f"{formula.__name__}() is missing the argument {name!r}")
    array = floats(value, name)
    return array.ravel() if array.ndim == 2 and 1 in array.shape and _is_table(value) else array


def _is_table(value: object) -> bool:
    return isinstance(value, pd.DataFrame | dict)


def _all_in(x: Array, domain: Domain) -> bool:
    """Whether no value is missing or outside. On a short vector, `min` outlasts most formulas."""
    return x.size == 0 or (
        domain.low <= x.item(x.argmin())
        and (domain.high == math.inf or x.item(x.argmax()) <= domain.high)
        and not (domain.whole and np.count_nonzero(x != np.rint(x)))
    )


def _recycle(values: list[Any], names: list[str]) -> None:
    """Leave arrays that NumPy can broadcast. Repeat others to the longest, by columns, as in R."""
    arrays = {i: x for i, x in enumerate(values) if type(x) is np.ndarray}
    shapes = {x.shape: names[i] for i, x in arrays.items()}
    if len(shapes) == 1:
        return
    for shape, name in shapes.items():
        if shape[1:] == (1,) and shape[0] > 1 and (vector := shapes.get(shape[:1])):
            raise ValueError(
                f"{name} is a {shape[0]}×1 column and {vector} a vector of {shape[0]}; write "
                f"{name}.ravel() to pair them as R does, or {vector}[np.newaxis] for all pairs"
            )
    try:
        size = np.broadcast(*arrays.values()).size
    except ValueError:
        longest = max(arrays.values(), key=lambda x: x.size or math.inf)  # or else an empty one
        for i, x in arrays.items():
            values[i] = np.resize(x.ravel("F"), longest.size).reshape(longest.shape, order="F")
    else:
        check_size(size, "broadcasting the arguments")


def _where_defined(
    definition: Definition, domains: list[tuple[int, str, Domain]], values: list[Any]
) -> tuple[Array, str | None]:
    """The formula's values where the arguments allow one, and the first fault elsewhere."""
    valid: Booleans = np.ones(1, bool)
    complaint, values = None, values.copy()
    for i, name, domain in domains:
        if values[i] is not None:
            x = values[i] = snap(values[i]) if domain.whole else values[i]
            inside = domain.holds(x)
            if (outside := x[~inside & (x == x)]).size and not complaint:
                complaint = f"{name} must be {domain.description}, but got {outside[0]:.15g}"
            valid = valid & inside

    def where_valid(valid: bool, *args: Any) -> Any:
        return definition.formula(*args) if valid else math.nan

    result = on_arrays(where_valid, [valid, *values])
    if (undefined := valid & np.isnan(result)).any() and not complaint:
        first = [np.broadcast_to(x, result.shape)[undefined][0] for x in values]
        lead = definition.condition and f"{definition.condition}, but got"
        complaint = f"{lead or 'no value is defined for'} {_show(domains, first)}"
    return result, complaint


def _show(domains: list[tuple[int, str, Domain]], values: list[Any]) -> str:
    def text(x: Any) -> str:
        return reprlib.repr(x.ravel()[:9].tolist()) if x.ndim else f"{x:.15g}"

    return ", ".join(f"{name}={text(values[i])}" for i, name, _ in domains if values[i] is not None)


@elementwise
def snap(x: float) -> float:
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
