"""What the built-in log posteriors share: how one is defined, and some terms of their formulas.

A model has two parts. Its reader checks the user's data and reduces them to what is needed, and its
formula gives the log posterior at one point. A sampler runs the reader once, and then calls only
the formula.

`on_rows` evaluates a formula at many points in one call, as `elementwise` does. For that to work,
an ``if`` in a formula may test the parameters, but not a single observation.
"""

import functools
import inspect
from collections.abc import Callable
from typing import Any, NamedTuple, Protocol, TypeAlias, cast

import numpy as np

from learnbayes._core.arguments import flat, floats
from learnbayes._core.elementwise import elementwise, on_arrays
from learnbayes._core.logspace import log1p_exp
from learnbayes._core.maths import copysign, exp, log
from learnbayes._core.types import Array, Function, Integers, Matrix, Numbers, RList, Vector
from learnbayes.compiling.registry import compilable, compiled_as
from learnbayes.methods.priors.labels import with_names_of_arguments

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
    """Make a public function from a formula and the function `read` that prepares its data.

    `parameters` describes the parameters for error messages, and `size` is how many there are. If
    that depends on the data, `size` is a function of the prepared data and of the number that the
    user gave. A model with one parameter also takes a vector, and gives a value for each entry.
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
                values = on_rows(formula, read_for(args[1], 1), theta[:, np.newaxis])
                shape = np.squeeze(floats(args[0], "theta")).shape
                return with_names_of_arguments(values.reshape(shape, order="F"), args[0])
            return float(formula(theta, read_for(args[1], len(theta))))

        MODELS[evaluate] = Model(compilable(formula), read_for, list(signature.parameters)[1])
        return cast(LogPosterior, evaluate)

    return decorate


def on_rows(formula: Function, data: Data, points: Array) -> Array:
    """A formula's value at each row of `points`.

    Each parameter becomes a row and each vector of data a column. So the formula's terms form a
    table, with a column for each point, and `total` adds up each column.
    """
    as_columns = tuple(
        x[:, np.newaxis] if isinstance(x, np.ndarray) and x.ndim == 1 and x.dtype == float else x
        for x in data
    )

    def at(rows: Integers) -> object:
        # `rows` may be a kind of array that works in an `if`, so we copy its type.
        return formula(points.T.take(rows, axis=1).view(type(rows)), as_columns)

    return on_arrays(at, [np.arange(len(points))])


@compiled_as(lambda terms: terms.sum())
def total(terms: Numbers) -> float:
    """Σ over the observations, which in `on_rows` gives a sum for each point."""
    return cast(float, np.add.reduce(terms))


@compilable
def standardised(deviations: Array, log_sigma: float) -> Array:
    """deviations/σ, even if σ is beyond the range of a float."""
    if abs(log_sigma) < 700:
        return deviations * exp(-log_sigma)
    return copysign(exp(log(np.abs(deviations)) - log_sigma), deviations)


@elementwise
def lomax_hazard(log_shape: float, log_scale: float, log_x: float) -> float:
    """The Lomax (Pareto II) cumulative hazard shape · log(1 + x/scale), from the logs of these."""
    if log_x - log_scale < -40:
        return exp((log_shape - log_scale) + log_x)
    return exp(log_shape + log(log1p_exp(log_x - log_scale)))
