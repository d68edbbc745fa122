"""A log posterior with its data fixed: one of ours, a Python function, or a Numba function."""

import functools
import inspect
import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from learnbayes._core.arguments import floats
from learnbayes._core.binding import bind, check_function, positional_names
from learnbayes._core.compiling import accelerate_with, compilable
from learnbayes._core.pacing import paced
from learnbayes._core.types import Array, Function
from learnbayes.methods.logposteriors.model import MODELS, Data, Model, rows_of


class _NoData:
    def __repr__(self) -> str:
        return "<none>"


#: The default of `data`, where a log density that needs none may be given none.
NO_DATA: Any = _NoData()


class Target:
    """Any Python function as the log density ``formula(point, *data)``.

    NaN means zero density, so callers turn NumPy's warnings off while they use a target.
    """

    data: Data = ()
    #: How many numbers one evaluation handles, and how many evaluations are sure to be quick.
    width: int = 1
    burst: int | None = 16
    #: A proposal this far below the current log density may be NaN in R, though it is finite here.
    remote: float = math.inf

    def __init__(self, function: Function, name: str) -> None:
        def formula(point: Array) -> float:
            try:
                value = function(point)
            except (ArithmeticError, IndexError, ValueError) as error:
                error.add_note(
                    f"{name} failed at {point}. Parameters count from 0; and where math.log and "
                    "math.exp raise, np.log and np.exp give NaN or inf, as R does."
                )
                raise
            return value if isinstance(value, float) else single_number(value, name)

        self.formula: Function = formula
        self.name = name

    def at(self, point: Array) -> float:
        """The log density at one point."""
        # R functions often overwrite their argument, which there does no harm.
        return float(self.formula(point.copy(), *self.data))

    def at_start(self, point: Array, name: str) -> float:
        """The log density at a point that must be possible."""
        height = self.at(point)
        if not math.isfinite(height):
            raise ValueError(
                f"{self.name} is {height} at {name} = {point.tolist()}; "
                f"choose a {name} where the density is positive and finite"
            )
        return height

    def at_each(self, points: Array, progress: bool | None = False) -> Array:
        """The log density at each row, with −inf for NaN."""
        heights = np.empty(len(points))
        for rows in paced(len(points), 4 * self.width, progress, self.burst):
            heights[rows] = self._at_rows(points[rows])
        heights = np.fmax(heights, -math.inf)
        highest = heights.argmax()
        self.check_bounded(heights[highest], points[highest])
        return heights

    def check_bounded(self, height: float, point: Array) -> None:
        """Refuse an infinite density, which would take all the weight."""
        if height == math.inf:
            raise ValueError(
                f"{self.name} is +inf at {point.tolist()}; return -inf for an impossible point, "
                "and check that the posterior is proper and its density bounded"
            )

    def is_nan_in_r(self, point: Array) -> bool:
        """Whether R has NaN at a point where the log density is NaN or remote."""
        return True

    def loop(self, function: Function, evaluations: int) -> Function:
        """``function(formula, data, ...)`` with those two fixed, and compiled if that pays."""
        return functools.partial(function, self.formula, self.data)

    def _at_rows(self, points: Array) -> Any:
        return list(map(self.formula, points.copy()))


class _BuiltIn(Target):
    """One of our own log posteriors, whose data are read once."""

    burst = None

    def __init__(self, model: Model, data: Data, name: str) -> None:
        self.formula, self.data, self.name, self.width = model.formula, data, name, rows_of(data)
        # With this many terms NumPy's vector instructions beat both batching and compiling.
        self._long = self.width > 2000
        self._underflows = model.underflows_in_r
        if self._underflows:
            self.remote = 500.0

    def is_nan_in_r(self, point: Array) -> bool:
        return self._underflows is None or self._underflows(point, *self.data)

    def loop(self, function: Function, evaluations: int) -> Function:
        if self._long:
            return super().loop(function, evaluations)
        run = accelerate_with(function, self.formula, steps=evaluations * 10)
        return functools.partial(run, self.data)

    def _at_rows(self, points: Array) -> Any:
        if self._long:
            return [self.at(point) for point in points]
        return self.formula(points.T.copy(), *self.data)


class _Compiled(Target):
    """A user's Numba function. Numba is running already, so loops over it are compiled."""

    def __init__(self, function: Function, data: Data, name: str) -> None:
        self.formula, self.data, self.name = function, data, name

    def loop(self, function: Function, evaluations: int) -> Function:
        steps = 10**9 if evaluations >= 1000 else 0
        return functools.partial(accelerate_with(function, self.formula, steps=steps), self.data)

    def _at_rows(self, points: Array) -> Any:
        return self.loop(_each_row, len(points))(points.copy())


@compilable
def _each_row(formula: Function, data: Data, points: Array) -> Array:
    heights = np.empty(len(points))
    for i in range(len(points)):
        heights[i] = formula(points[i], *data)
    return heights


def as_target(
    function: Function, name: str, point: Array, args: Sequence[Any], kwargs: Mapping[str, Any]
) -> Target:
    """`function`, called `name` in messages, with R's ``...`` fixed, for points like `point`."""
    check_function(function, name)
    args = [value for value in args if value is not NO_DATA]
    if inspect.isfunction(function) and function in MODELS:
        model = MODELS[function]
        if len(args) + len(kwargs) != 1 or kwargs.keys() - positional_names(function)[1:]:
            raise TypeError(
                f"{function.__name__} takes one more argument, {positional_names(function)[1]}"
            )
        (data,) = (*args, *kwargs.values())
        return _BuiltIn(model, model.prepare(data, len(point)), name)
    bound = bind(function, 1, args, kwargs)
    if hasattr(function, "nopython_signatures") and isinstance(bound(point.copy()), float):
        # Compiled code passes arguments by position only.
        following = positional_names(function)[1 + len(args) :][: len(kwargs)]
        if kwargs.keys() == set(following) and function.nopython_signatures:  # type: ignore[attr-defined]
            return _Compiled(function, (*args, *(kwargs[key] for key in following)), name)
    return Target(bound, name)


def single_number(value: Any, name: str) -> float:
    """What a user's function returned, which may be wrapped in an array of one element."""
    array = floats(value, f"what {name} returns")
    if array.size != 1:
        raise ValueError(
            f"{name} must return a single number, but returned {array.size} values; "
            "if they are the terms of a sum, add them up with np.sum"
        )
    return float(array.item())
