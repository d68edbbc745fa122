"""What makes a formula a built-in log posterior: its data are read and checked once, first.

Samplers read the data once and then call the formula alone. A formula is written for one point,
with vectors of data. `on_rows` runs it on many points at once, in the manner of `elementwise`, so
an ``if`` in it may depend on the point but not on the observation.
"""

import functools
import inspect
from collections.abc import Callable
from typing import Any, NamedTuple, Protocol, TypeAlias, cast

import numpy as np

from learnbayes._core.arguments import flat, floats
from learnbayes._core.elementwise import on_arrays
from learnbayes._core.types import Array, Function, Integers, Matrix, Numbers, RList, Vector
from learnbayes.compiling.registry import compilable, compiled_as

#: What a formula needs of the data: numbers and arrays.
Data: TypeAlias = tuple[Any, ...]


class LogPosterior(Protocol):
    """A function of the parameters and the data."""

    __name__: str

    def __call__(
        self, theta: Vector = ..., data: Matrix | RList = ..., /, **named: Vector | Matrix | RList
    ) -> float:
        """The value at one point. As in R, it is NaN outside the parameter space."""


class Model(NamedTuple):
    """``formula(theta, read(data, p))`` is a log posterior of p parameters."""

    formula: Function
    read: Callable[[object, int], Data]
    #: What the public function calls its data.
    data_name: str


#: The model behind each public function.
MODELS: dict[Function, Model] = {}


def log_posterior(
    read: Callable[[Any], Data], parameters: str, size: int | Callable[[Any, int], int] = 2
) -> Callable[[Function], LogPosterior]:
    """Make a public function of a formula. One of a single parameter takes several values too.

    If the data decide how many parameters there are, `size` is a function of what `read` gives and
    of the number given.
    """

    def read_for(data: object, given: int) -> Data:
        prepared = read(data)
        needed = size(prepared, given) if callable(size) else size
        if given != needed:
            raise ValueError(f"the model has {needed} parameter(s), {parameters}, not {given}")
        return prepared

    def decorate(formula: Function) -> LogPosterior:
        signature = inspect.signature(formula)

        @functools.wraps(formula)
        @np.errstate(all="ignore")
        def evaluate(*args: object, **kwargs: object) -> Numbers:
            if kwargs or len(args) != 2:
                args = signature.bind(*args, **kwargs).args
            theta = flat(args[0], "theta")
            if size == 1 and len(theta) != 1:
                values = on_rows(formula, theta[:, np.newaxis], read_for(args[1], 1))
                return values.reshape(np.squeeze(floats(args[0], "theta")).shape, order="F")
            return float(formula(theta, read_for(args[1], len(theta))))

        MODELS[evaluate] = Model(compilable(formula), read_for, list(signature.parameters)[1])
        return cast(LogPosterior, evaluate)

    return decorate


def on_rows(formula: Function, points: Array, data: Data) -> Array:
    """A formula at each row of `points`. Its terms form a table, a column to a point."""
    as_columns = tuple(
        x[:, np.newaxis] if isinstance(x, np.ndarray) and x.ndim == 1 and x.dtype == float else x
        for x in data
    )

    def at(rows: Integers) -> object:
        # The parameters take on the type of `rows`, which can stand in an `if`.
        return formula(points.T.take(rows, axis=1).view(type(rows)), as_columns)

    return on_arrays(at, [np.arange(len(points))])


@compiled_as(lambda terms: terms.sum())
def total(terms: Numbers) -> float:
    """Σ over the observations, which in `on_rows` gives a sum for each point."""
    return cast(float, np.add.reduce(terms))
