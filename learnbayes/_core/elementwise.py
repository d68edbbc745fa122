"""Write a formula once, for single numbers, and use it on arrays too.

    @elementwise
    def log1p_exp(x: float) -> float:
        if x > 0:
            return x + log1p(exp(-x))
        return log1p(exp(x))

Given arrays, NumPy runs each line on all the elements at once. Where they disagree at an ``if``,
they are divided into two groups, and the formula starts again on each. Numba compiles the function
as it stands.

So a formula must return one number, and must neither change an argument (``x += 1``) nor call
`math` or `float`. Its functions come from `maths`, and NumPy's warnings are for its caller to
silence. Single numbers should be NumPy's floats, for which 1/0 is infinite and not an error.
"""

import functools
from collections.abc import Callable
from typing import cast

import numpy as np

from learnbayes._core.compiling import ELEMENTWISE
from learnbayes._core.maths import Elementwise
from learnbayes._core.types import Array, Booleans, Numbers


class _Elements(np.ndarray[tuple[int, ...], np.dtype[np.float64]]):
    """An array that can stand in an ``if``, as long as its elements agree."""

    def __bool__(self) -> bool:
        holding = np.count_nonzero(self)
        if 0 < holding < self.size:
            raise _Disagreement(np.asarray(self, bool))
        return bool(holding)


class _Disagreement(Exception):
    def __init__(self, holds: Booleans) -> None:
        self.holds = holds


def elementwise(formula: Callable[..., float]) -> Elementwise:
    """Let a formula for single numbers take arrays, which broadcast together."""

    @functools.wraps(formula)
    def apply(*args: Numbers) -> Numbers:
        for arg in args:
            if isinstance(arg, np.ndarray):
                values = _on_arrays(formula, args)
                return values.view(_Elements) if _Elements in map(type, args) else values
        return formula(*args)

    ELEMENTWISE[apply] = formula
    return cast(Elementwise, apply)


def _on_arrays(formula: Callable[..., Numbers], args: tuple[Numbers, ...]) -> Array:
    shape = np.broadcast(*args).shape
    try:
        values = formula(*[x.view(_Elements) if isinstance(x, np.ndarray) else x for x in args])
    except _Disagreement as disagreement:
        holds = np.broadcast_to(disagreement.holds, shape)
    else:
        return np.asarray(values) if np.shape(values) == shape else np.full(shape, values, float)
    merged = np.empty(shape)
    for group in (holds, ~holds):
        chosen = [np.broadcast_to(x, shape)[group] if np.ndim(x) else x for x in args]
        merged[group] = _on_arrays(formula, tuple(chosen))
    return merged
