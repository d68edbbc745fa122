"""The log density that a sampler or a search works on, with its data fixed.

NaN means zero density, so callers turn NumPy's warnings off while they use a target.
"""

import functools
import inspect
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from learnbayes._core.arguments import flat
from learnbayes._core.batching import in_batches
from learnbayes._core.binding import as_function_of_point, bind, check_function
from learnbayes._core.labels import text_names_of
from learnbayes._core.named_array import with_names
from learnbayes._core.types import Array, Function, Vector
from learnbayes.compiling.decorator import Compiled
from learnbayes.compiling.log_densities import LogDensity
from learnbayes.compiling.registry import compilable
from learnbayes.compiling.starting import ARRAY_STEP, accelerate_with
from learnbayes.methods.logposteriors.model import MODELS, Data, on_rows


class _NoData:
    def __repr__(self) -> str:
        return "<none>"


#: The default of `data`, where a log density that needs none may be given none.
NO_DATA: object = _NoData()


@dataclass
class Target:
    """``log_density(theta, *data)``, run a point at a time. It is `name` in messages."""

    log_density: Function
    data: Data
    name: str
    #: How many observations one evaluation sums over, if that is known.
    rows: int | None = None
    #: Whether it is one of our formulas, which makes no draws and can take many points at once.
    vectorised: bool = False
    #: What compiles a user's function, if the user has asked for that.
    compiler: LogDensity | None = None

    def at(self, theta: Array) -> float:
        """The log density at one point."""
        return float(self.log_density(theta, *self.data))

    def at_start(self, theta: Array, name: str) -> float:
        """The log density at a point that must be possible."""
        if not math.isfinite(value := self.at(theta)):
            raise ValueError(
                f"{self.name} is {value} at {name} = {theta.tolist()}; "
                f"choose a {name} where the density is positive and finite"
            )
        return value

    def at_each(self, points: Array, progress: bool | None = False) -> Array:
        """The log density at each row in turn, with −inf for NaN."""
        if self.vectorised:
            at_rows: Function = functools.partial(on_rows, self.log_density, self.data[0])
        else:
            at_rows = self.loop(_each_row, len(points))
        values = np.empty(len(points))
        for batch in self.batches(len(points), 4, progress):
            values[batch] = np.fmax(at_rows(points[batch]), -math.inf)
        self.check_bounded(values.max(), points[values.argmax()])
        return values

    def check_bounded(self, value: float, theta: Array) -> None:
        """Refuse an infinite density, which would take all the weight."""
        if value == math.inf:
            raise ValueError(
                f"{self.name} is +inf at {theta.tolist()}; return -inf for an impossible point, "
                "and check that the posterior is proper and its density bounded"
            )

    def batches(self, steps: int, evaluations: int, progress: bool | None) -> Iterator[slice]:
        """Cut up a run whose steps each take so many evaluations. A user's may be slow."""
        first = None if self.rows else 16
        return in_batches(steps, evaluations * (self.rows or 1), progress, first)

    def loop(self, function: Function, evaluations: int) -> Function:
        """``function(log_density, data, ...)`` with those two fixed, and compiled if that pays."""
        if self.compiler:
            return self.compiler.loop(function, evaluations)
        if self.vectorised:
            run = accelerate_with(function, self.log_density, steps=ARRAY_STEP * evaluations)
            return functools.partial(run, self.data)
        return functools.partial(function, self.log_density, self.data)


@compilable
def _each_row(log_density: Function, data: Data, points: Array) -> Array:
    values = np.empty(len(points))
    for i in range(len(points)):
        values[i] = log_density(points[i], *data)
    return values


def as_target(
    function: Function,
    name: str,
    like: Vector,
    args: Sequence[object],
    kwargs: Mapping[str, object],
) -> Target:
    """`function` with R's ``...`` fixed, for points with the length and the names of `like`."""
    args = [value for value in args if value is not NO_DATA]
    if inspect.isfunction(function) and function in MODELS:
        formula, read, data_name = MODELS[function]
        if len(args) + len(kwargs) != 1 or kwargs.keys() - {data_name}:
            raise TypeError(f"{function.__name__} takes one more argument, {data_name}")
        data = read(args[0] if args else kwargs[data_name], len(flat(like, "the start")))
        rows = max(len(part) if isinstance(part, np.ndarray) else 1 for part in data)
        # With very many rows, NumPy's vector instructions beat both batches and compiled code.
        return Target(formula, (data,), name, rows, vectorised=rows <= 2000)
    check_function(function, name)
    plain = function.__wrapped__ if isinstance(function, Compiled) else function
    in_python = as_function_of_point(bind(plain, 1, args, kwargs), name, text_names_of(like))
    if not (isinstance(function, Compiled) or hasattr(function, "nopython_signatures")):
        return Target(in_python, (), name)
    # Binding a function that gives back its arguments shows how the real one is to be called.
    arguments = functools.wraps(function)(lambda *args, **kwargs: (args, kwargs))
    point = with_names(np.zeros(len(flat(like, "the start"))), text_names_of(like))
    unnamed, named = bind(arguments, 1, args, kwargs)(point)
    compiler = LogDensity(function, point, unnamed, named, in_python)
    return Target(in_python, (), name, compiler=compiler)
