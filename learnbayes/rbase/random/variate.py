"""What the r functions share: checks, R's recycling, and n draws from a formula for one."""

import functools
import math
from collections.abc import Callable
from typing import Any, Literal, NamedTuple, ParamSpec, Protocol, TypeVar, cast, overload

import numpy as np

from learnbayes._core.arguments import floats, number, vector
from learnbayes._core.domains import FINITE, MOST_NUMBERS, NON_NEGATIVE, Domain, check_size
from learnbayes._core.elementwise import QUIET, Disagreement
from learnbayes._core.named_array import NamedArray
from learnbayes._core.types import NUMBER_TYPES, Array, Function, Integers, Numbers
from learnbayes.compiling.overloading import VARIATES
from learnbayes.compiling.registry import compilable
from learnbayes.rbase.random.array_draws import one_or_n
from learnbayes.rbase.random.streams import Rng, Stream, as_stream

P = ParamSpec("P")
One = TypeVar("One", covariant=True)
Many = TypeVar("Many", covariant=True)

_INTEGERS = Domain("within 64 bits", 0, 2.0**63 - 1024)


class Rule(NamedTuple):
    """A condition on several parameters, and the error message, with a ``{name}`` for each."""

    holds: Callable[..., bool]
    error: str


# A user's loop makes millions of single draws. Checks that are written out for each variate, as
# `dataclasses` writes out an `__init__`, save half of such a call.
_DRAW = """
def draw(n_, rng, {parameters}):
    if type(n_) is int and n_ == 1 and {all_valid}:
        stream = as_stream(rng)
        with stream.lock:
            return float(formula(stream, {as_floats}))
    return checked(n_, rng, {parameters})
"""


class Variate:
    """A formula for one draw, ``formula(stream, *parameters)``, and the parameters it allows.

    The same formula makes n draws at once, from arrays, so each of its conditions is wrapped in
    `each` (see `elementwise`). For the draws to come in R's order, the conditions may depend only
    on the parameters, and only one branch may call the stream, and only once.
    """

    #: ``draw(n, rng, *parameters)`` gives n draws, or a float if n is 1.
    draw: Callable[..., Numbers]

    def __init__(
        self, formula: Callable[..., float], domains: dict[str, Domain], rule: Rule | None
    ) -> None:
        self.formula, self.domains, self.rule = compilable(formula), domains, rule
        as_floats = ", ".join(f"float({x})" for x in domains)
        tests = [f"type({x}) in single and {domain.test_of(x)}" for x, domain in domains.items()]
        source = _DRAW.format(
            parameters=", ".join(domains),
            all_valid=" and ".join([*tests, f"rule.holds({as_floats})"] if rule else tests),
            as_floats=as_floats,
        )
        names: dict[str, Any] = {"inf": math.inf, "as_stream": as_stream, "checked": self._checked}
        names |= {"formula": formula, "rule": rule, "single": NUMBER_TYPES}
        exec(source, names)
        self.draw = names["draw"]

    def count(self, n: object, rng: Rng, *values: object) -> int | Integers | Array:
        """Like `draw`, but gives integers, unless an array of them would overflow 64 bits."""
        draws = self.draw(n, rng, *values)
        if isinstance(draws, float):
            return int(draws)
        fits = draws.dtype != float or _INTEGERS.covers(draws)
        return draws.astype(np.int64, copy=False) if fits else draws

    def _checked(self, n: object, rng: Rng, *values: object) -> Numbers:
        """`draw` for any arguments. Nothing is drawn unless every parameter is valid."""
        n, parameters = how_many(n), []
        for x, (name, domain) in zip(values, self.domains.items()):  # noqa: B905
            parameters.append(parameter(x, name, n, domain))
        if self.rule:
            self._check(self.rule, parameters)
        stream = as_stream(rng)
        with stream.lock:
            if n == 1:
                return float(self.formula(stream, *parameters))
            return QUIET.copy().run(self._at_once, stream, n, parameters)

    def _at_once(self, stream: Stream, n: int, parameters: list[Numbers]) -> Array:
        """n draws. If the parameters disagree at an ``if``, each group is drawn by itself."""
        try:
            draws = self.formula(_Batch((stream, n)), *parameters)
        except Disagreement as disagreement:
            groups = disagreement.holds, ~disagreement.holds
        else:
            is_certain = isinstance(draws, float) or id(draws) in map(id, parameters)
            return np.full(n, draws) if is_certain else np.asarray(draws)
        merged = np.empty(n)
        for group in groups:
            chosen = [p[group] if isinstance(p, np.ndarray) else p for p in parameters]
            merged[group] = self._at_once(stream, int(group.sum()), chosen)
        return merged

    def _check(self, rule: Rule, parameters: list[Numbers]) -> None:
        holds = np.asarray(QUIET.copy().run(rule.holds, *parameters))
        if np.count_nonzero(holds) < holds.size:
            values = [x.flat[holds.argmin()] for x in np.broadcast_arrays(*parameters)]
            shown = {name: f"{x:.15g}" for name, x in zip(self.domains, values, strict=True)}
            raise ValueError(rule.error.format_map(shown))


class _Batch(tuple[Stream, int]):
    """What a formula gets in the place of the stream, when it is to make n draws.

    It turns ``next_gamma(a)`` into the stream's ``gamma(n, a)``, and likewise for the other draws.
    """

    def __getattribute__(self, name: str) -> Function:  # `__getattr__` takes twice as long
        stream, n = self
        return functools.partial(getattr(stream, name.removeprefix("next_")), n)


def variate(rule: Rule | None = None, /, **domains: Domain) -> Callable[[Function], Variate]:
    """Make a `Variate` of a formula, with a domain for each parameter under its public name."""
    if rule:
        compilable(rule.holds)
    return lambda formula: Variate(formula, domains, rule)


class RFunction(Protocol[P, One, Many]):
    """A function that gives a number for n = 1, and otherwise an array."""

    __name__: str

    @overload
    def __call__(self, n: Literal[1], *args: object, **kwargs: object) -> One: ...
    @overload
    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> Many: ...


class _Decorator(Protocol):
    @overload
    def __call__(self, function: Callable[P, Numbers], /) -> RFunction[P, float, Array]: ...  # type: ignore[overload-overlap]
    @overload
    def __call__(self, function: Callable[P, object], /) -> RFunction[P, int, Integers]: ...


def r_function(*variates: Variate) -> _Decorator:
    """Register a function's variates for compiled loops, and declare its results for mypy.

    A function has several variates if it can be given different sets of parameters.
    """

    def record(function: Function) -> Function:
        VARIATES[function] = variates
        return function

    return cast(_Decorator, record)


def how_many(n: object, name: str = "n") -> int:
    """The number of draws. As in R, a fraction is dropped and a vector stands for its length."""
    if type(n) is int and 0 <= n <= MOST_NUMBERS:
        return n
    values = floats(n, name)
    if values.size != 1:
        return values.size
    wanted = number(values, name, NON_NEGATIVE)
    check_size(wanted, name)
    return int(wanted)


def parameter(value: object, name: str, n: int, domain: Domain = FINITE) -> Numbers:
    """A parameter in `domain`, as a float or else recycled to n values."""
    if isinstance(value, (float, int)) and value in domain:
        return float(value)
    if type(value) is NamedArray:  # whatever its names, a matrix is read by columns
        value = np.asarray(value)
    if type(value) is np.ndarray and value.shape == (n,) and n > 1 and value.dtype == float:
        domain.check(value, name)
        return value
    return one_or_n(vector(value, name, domain, empty=n == 0), n)
