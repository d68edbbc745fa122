"""Write a formula once, for single numbers, and use it on arrays too.

    @elementwise
    def log1m_exp(x: float) -> float:
        if x > -LOG_2:
            return log(-expm1(x))
        return log1p(-exp(x))

Given arrays, NumPy runs each line on all the elements at once. Where they disagree at an ``if``,
they are divided into two groups, and the formula starts again on each. Numba compiles the function
as it stands.

So a formula must return one number, and must neither change an argument (``x += 1``) nor call
`math` or `float`. Its functions come from `maths`, and NumPy's warnings are for its caller to
silence. Single numbers should be NumPy's floats, for which 1/0 is infinite and not an error.

A helper that only formulas call can be marked `@compilable` instead, which adds nothing to the time
of a call. But if the elements then disagree inside the helper, its caller starts again too. So mark
it `@elementwise` if its caller has done much work by then.

``if each(x > 0)`` means ``if x > 0``. If every condition on an array is written so, the formula can
run on plain arrays and not on `Elements`, which is a third quicker on short ones. The densities
that log posteriors call are written in this way.
"""

import contextvars
import functools
import math
from collections.abc import Callable, Sequence
from typing import Any, cast

import numpy as np
from numpy import ndarray
from numpy.typing import NDArray

from learnbayes._core.maths import Elementwise
from learnbayes._core.types import Array, Booleans, Function, Numbers
from learnbayes.compiling.registry import ELEMENTWISE, compiled_as

#: ``QUIET.copy().run(f, x)`` calls f(x) with NumPy's warnings off. It takes a tenth of the time of
#: ``with np.errstate``. The copy is needed, as a context cannot be entered twice at once.
QUIET = contextvars.Context()
QUIET.run(np.seterr, all="ignore")

# Longer arrays are worked on in blocks of this size, so that the intermediate arrays of a formula
# stay in the processor's cache.
_BLOCK = 128_000
# On Linux, malloc gives the memory of each such array back to the system, which makes a long call
# three times as slow. It stops doing so once it has freed a larger array, so we make and free one
# here. Nothing is written to it, so it takes no memory.
np.empty(2**21)
#: From this length on, it pays to see if an array holds the same few counts over and over.
LONG = 500


class Elements(ndarray[tuple[int, ...], np.dtype[np.float64]]):
    """An array that can stand in an ``if``, as long as its elements agree."""

    def __bool__(self) -> bool:
        return each(cast(bool, self if self.dtype == bool else self.astype(bool)))


class Disagreement(Exception):
    """The elements differ at an ``if``, whose condition is true where `holds` is."""

    def __init__(self, holds: Booleans) -> None:
        self.holds = holds


def elementwise(formula: Callable[..., float]) -> Elementwise:
    """Let a formula for single numbers take arrays, which broadcast together."""

    @functools.wraps(formula)
    def apply(*args: Numbers) -> Numbers:
        for arg in args:
            if isinstance(arg, ndarray):
                if Elements not in map(type, args):
                    return on_arrays(formula, args)
                # The caller is a formula too, and needs a result that can stand in an ``if``.
                return on_arrays(formula, _viewed(args, ndarray)).view(Elements)
        return formula(*args)

    ELEMENTWISE[apply] = formula
    return cast(Elementwise, apply)


@compiled_as(lambda condition: condition)
def each(condition: bool) -> bool:
    """The condition of an ``if``, which is decided for each element by itself."""
    if not isinstance(condition, ndarray):
        return condition
    flags = condition.tobytes()  # searching these is far quicker than `any` and `all`
    if 0 in flags and 1 in flags:
        raise Disagreement(np.asarray(condition))
    return 1 in flags


@compiled_as(lambda condition: condition)
def anywhere(condition: bool | Booleans) -> bool:
    """Whether it holds for any element.

    Under ``while anywhere(...)`` the elements are not divided: all of them go on until the last has
    finished. So use it only where an extra pass does an element no harm.
    """
    return bool(np.count_nonzero(condition)) if isinstance(condition, ndarray) else condition


def is_long(x: object, *parameters: object) -> bool:
    """Whether x is a long array and the parameters are single, so that work can be shared."""
    if not isinstance(x, ndarray) or x.size < 4 * LONG:
        return False
    return not any(isinstance(parameter, ndarray) for parameter in parameters)


def on_arrays(formula: Function, args: Sequence[Any]) -> Array:
    """A new array of the formula's values, for arguments of which at least one is an array."""
    shape: Any = None
    for x in args:
        if isinstance(x, ndarray) and x.shape != shape:
            shape = x.shape if shape is None else np.broadcast_shapes(shape, x.shape)
    size = math.prod(shape)
    if size == 0:
        return np.empty(shape)
    if size >= LONG:
        first, *others = (np.asarray(x) for x in args if isinstance(x, ndarray))
        if not others and (span := _repeated_counts(first)):
            return _from_table(formula, args, first, *span)
        if size > _BLOCK:
            return _in_blocks(formula, args, shape)
    try:
        try:
            values = formula(*args)
        except ValueError:  # a plain array, which is the quicker, has met an ``if`` without `each`
            args = _viewed(args, Elements)
            values = formula(*args)
    except Disagreement as disagreement:
        holds = disagreement.holds
    else:
        has_shape = isinstance(values, ndarray) and values.shape == shape
        if has_shape and id(values) not in map(id, args):  # or it is an argument, and needs a copy
            return np.asarray(values)
        return np.full(shape, values, float)
    return _in_two_groups(formula, args, holds, shape)


def _viewed(args: Sequence[Any], kind: type[NDArray[Any]]) -> list[Any]:
    return [x.view(kind) if isinstance(x, ndarray) else x for x in args]


def _in_two_groups(
    formula: Function, args: Sequence[Any], holds: Booleans, shape: tuple[int, ...]
) -> Array:
    """Run the formula once on the elements where an ``if`` holds, and once on the others.

    If the condition varies along the last axis alone, only that axis is divided.
    """
    if holds.shape != shape[-1:]:
        row = [_in_one_row(x, shape) if isinstance(x, ndarray) else x for x in args]
        flags = _in_one_row(holds, shape)
        return _in_two_groups(formula, row, flags, flags.shape).reshape(shape)
    values = np.empty(shape)
    for (group,) in (holds.nonzero(), (~holds).nonzero()):
        chosen = [
            x.T[group].T if isinstance(x, ndarray) and x.shape[-1:] == holds.shape else x
            for x in args
        ]
        values.T[group] = on_arrays(formula, chosen).T
    return values


def _in_one_row(x: NDArray[Any], shape: tuple[int, ...]) -> NDArray[Any]:
    """x broadcast to `shape`, as a vector."""
    return (x if x.shape == shape else np.full(shape, x)).ravel()


def _in_blocks(formula: Function, args: Sequence[Any], shape: tuple[int, ...]) -> Array:
    """Cut along the longest axis. An argument that does not vary along it stays whole."""
    length = max(shape)
    axis = shape.index(length) - len(shape)  # counted from the end, as in broadcasting
    varies = [np.ndim(x) >= -axis and x.shape[axis] > 1 for x in args]
    step = max(_BLOCK * length // math.prod(shape), 1)
    values = np.empty(shape)
    for start in range(0, length, step):
        block: tuple[Any, ...] = (..., slice(start, start + step), *[slice(None)] * (-axis - 1))
        parts = [x[block] if cut else x for x, cut in zip(args, varies, strict=True)]
        values[block] = on_arrays(formula, parts)
    return values


def _repeated_counts(x: Array) -> tuple[float, float] | None:
    """The least and the greatest of x, if it holds whole numbers from a much shorter range."""
    if x.dtype != float or not x.item(0).is_integer():
        return None
    least, most = float(x.min()), float(x.max())
    return (least, most) if most - least < x.size / 4 and (x == np.rint(x)).all() else None


def _from_table(
    formula: Function, args: Sequence[Any], counts: Array, least: float, most: float
) -> Array:
    """Compute the formula once for each count in the range."""
    places = np.subtract(counts, least, out=np.empty(counts.shape, np.intp), casting="unsafe")
    every = least + np.arange(most - least + 1)
    table = on_arrays(formula, [every if isinstance(x, ndarray) else x for x in args])
    return table.take(places)
