"""What the r functions share: checks, R's recycling, and n draws from a formula for one."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple, ParamSpec, Protocol, TypeVar, cast, overload

import numpy as np

from learnbayes._core.compiling import compilable
from learnbayes._core.domains import Domain
from learnbayes._core.elementwise import QUIET, Disagreement, Elements
from learnbayes._core.types import Array, Function, Integers, Numbers
from learnbayes.rbase.random.recycling import how_many, parameter
from learnbayes.rbase.random.standard import Stream
from learnbayes.rbase.random.streams import Rng, as_stream

P = ParamSpec("P")
One = TypeVar("One", covariant=True)
Many = TypeVar("Many", covariant=True)

_PLAIN_NUMBERS = frozenset([float, int, np.float64, np.int64])
_INTEGERS = Domain("within 64 bits", 0, 2.0**63 - 1024)


class Rule(NamedTuple):
    """A condition on several parameters, and the error, in which ``{name}`` is a value."""

    holds: Callable[..., bool]
    error: str


class Variate:
    """A formula for one draw, ``formula(stream, *parameters)``, and the parameters it allows.

    Arrays go through the same formula (see `elementwise`). For their draws to come in order, it
    may branch only on its parameters, and only one branch may draw, once.
    """

    def __init__(
        self, formula: Callable[..., float], domains: dict[str, Domain], rule: Rule | None
    ) -> None:
        self.formula, self.domains, self.rule = compilable(formula), domains, rule
        self._checks = [(name, d, d.low, d.high, d.whole) for name, d in domains.items()]

    def draw(self, n: object, rng: Rng, *values: Any) -> Numbers:
        """n draws, or a float if n is 1. Nothing is drawn unless every parameter is valid."""
        n = n if type(n) is int and n == 1 else how_many(n)
        parameters: list[Numbers] = []
        plain = True
        for x, (name, domain, low, high, whole) in zip(values, self._checks):  # noqa: B905
            if type(x) in _PLAIN_NUMBERS and low <= x <= high and not (whole and x % 1):
                parameters.append(float(x))
            else:
                parameters.append(parameter(x, name, n, domain))
                plain = False
        if self.rule and not (plain and self.rule.holds(*parameters)):
            self._check(self.rule, parameters)
        stream = as_stream(rng)
        with stream.lock:
            if n == 1:
                return float(self.formula(stream, *parameters))
            return QUIET.copy().run(self._at_once, stream, n, parameters)

    def count(self, n: object, rng: Rng, *values: object) -> int | Integers | Array:
        """The same as integers, unless they are too large for an array of those."""
        draws = self.draw(n, rng, *values)
        if isinstance(draws, float):
            return int(draws)
        return draws.astype(np.int64, copy=False) if _INTEGERS.covers(draws) else draws

    def _at_once(self, stream: Stream, n: int, parameters: list[Numbers]) -> Array:
        views = [p.view(Elements) if isinstance(p, np.ndarray) else p for p in parameters]
        try:
            draws = self.formula(_Batch(stream, n), *views)
        except Disagreement as disagreement:
            groups = disagreement.holds, ~disagreement.holds
        else:
            certain = isinstance(draws, float) or id(draws) in map(id, views)
            return np.full(n, draws) if certain else np.asarray(draws)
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


class _Batch:
    """A stream whose ``next_gamma(a)`` is ``gamma(n, a)``, and so on."""

    def __init__(self, stream: Stream, n: int) -> None:
        self.stream, self.n = stream, n

    def __getattr__(self, name: str) -> Function:
        draw = getattr(self.stream, name.removeprefix("next_"))
        return lambda *ps: draw(self.n, *[np.asarray(p) if type(p) is Elements else p for p in ps])


def variate(rule: Rule | None = None, /, **domains: Domain) -> Callable[[Function], Variate]:
    """Make a `Variate` of a formula, with a domain for each parameter under its public name."""
    if rule:
        compilable(rule.holds)
    return lambda formula: Variate(formula, domains, rule)


class RFunction(Protocol[P, One, Many]):
    """A function that gives a number for n = 1, and otherwise an array."""

    __name__: str
    #: One for each set of parameters that it can be given.
    variates: tuple[Variate, ...]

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
    """Record a function's variates, for compiled code, and its results, for type checkers."""

    def record(function: Function) -> Function:
        vars(function)["variates"] = variates
        return function

    return cast(_Decorator, record)
