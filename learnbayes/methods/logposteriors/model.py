"""How a built-in log posterior is put together.

Each has three parts: a formula, a reader that checks the data and reduces them to what the formula
needs, and the public function. Samplers read the data once and then call the formula alone.

In a formula ``theta[0]`` is a number for one point and a vector for many, so the same lines serve
a direct call, a whole grid under NumPy, and a chain under Numba.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeAlias, TypeVar

import numpy as np
import pandas as pd

from learnbayes._core.arguments import flat
from learnbayes._core.types import Array, Function

F = TypeVar("F", bound=Function)
Data: TypeAlias = tuple[Any, ...]


@dataclass
class Model:
    """``formula(theta, *read(data))`` is the log posterior of `size` parameters.

    If the data decide how many there are, `size` is a function of the length given and of them.
    `underflows_in_r` tells, from the formula's arguments, whether R has NaN for a remote point.
    """

    formula: Function
    read: Callable[[Any], Data]
    parameters: str
    size: int | Callable[[int, Data], int] = 2
    underflows_in_r: Function | None = None
    # Users call ours from inside their own log posteriors, with the same data again and again.
    _latest: tuple[Any, Data] = ((), ())

    @np.errstate(all="ignore")
    def __call__(self, theta: Any, data: Any) -> float:
        """The value at one point. As in R, it is NaN outside the parameter space."""
        point = flat(theta, "theta")
        return float(self.formula(point, *self.prepare(data, len(point))))

    def prepare(self, data: Any, length: int) -> Data:
        """What the formula needs of the data, for points of this length."""
        seen, prepared = self._latest
        contents = _contents(data)
        if contents != seen:
            prepared = self.read(data)
            self._latest = contents, prepared
        size = self.size(length, prepared) if callable(self.size) else self.size
        if length != size:
            raise ValueError(f"the model has {size} parameter(s), {self.parameters}, not {length}")
        return prepared

    def behind(self, function: F) -> F:
        """Mark the public function, so that samplers find this model behind it."""
        MODELS[function] = self
        return function


MODELS: dict[Function, Model] = {}


def _contents(data: Any) -> Any:
    """A value that is equal for two small data sets only if they are the same."""
    if type(data) is np.ndarray and data.size <= 5000 and data.dtype.kind != "O":
        return data.dtype, data.shape, data.tobytes()
    if type(data) is dict:
        return [(key, _contents(part)) for key, part in data.items()]
    if type(data) is pd.DataFrame:
        return data.columns.tolist(), _contents(data.to_numpy())
    return data if type(data) in (int, float) else object()


def rows_of(data: Data) -> int:
    """How many terms a formula sums over."""
    return max(
        rows_of(part) if isinstance(part, tuple) else len(part) if np.ndim(part) else 1
        for part in data
    )


def check_within(successes: Array, trials: Array) -> None:
    """Refuse more successes than trials."""
    excess = successes > trials
    if np.count_nonzero(excess):
        row = excess.argmax()
        raise ValueError(
            f"data has {successes[row]:g} successes in {trials[row]:g} trials at position {row}; "
            "check the order of its columns"
        )
