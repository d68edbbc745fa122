"""Formulas with special cases, for single numbers and arrays alike.

A special case is computed only where it applies, and costs next to nothing where it never does.
"""

from typing import Any

import numpy as np

from learnbayes._core.types import Array, Function, Numbers

#: So many numbers fit in the cache, and the allocator reuses their memory.
BLOCK = 12_000


def smallest(x: Numbers) -> Any:
    """The minimum, or NaN if there is one. On short vectors `argmin` is far quicker than `min`."""
    if type(x) is not np.ndarray:
        return x
    return x.item(x.argmin()) if x.size else np.inf


def largest(x: Numbers) -> Any:
    """The maximum, or NaN if there is one."""
    if type(x) is not np.ndarray:
        return x
    return x.item(x.argmax()) if x.size else -np.inf


def amend(value: Numbers, condition: Any, formula: Function | float, *arguments: Any) -> Numbers:
    """`value`, but ``formula(*arguments)`` where the condition holds. A constant will also do.

    An array `value` is overwritten, and must have the shape that everything broadcasts to.
    """
    if type(value) is not np.ndarray:
        if not condition:
            return value
        return np.asarray(formula(*arguments) if callable(formula) else formula)[()]
    if not np.count_nonzero(condition):
        return value
    if callable(formula):
        places = _spread(condition, value.shape).nonzero()
        for start in range(0, len(places[0]), BLOCK):
            chosen = tuple(axis[start : start + BLOCK] for axis in places)
            value[chosen] = formula(
                *[
                    _spread(a, value.shape)[chosen] if type(a) is np.ndarray else a
                    for a in arguments
                ]
            )
    else:
        np.copyto(value, formula, where=condition)
    return value


def mend(value: Numbers, limit: Function | float, *arguments: Any) -> Numbers:
    """`value`, but ``limit(*arguments)`` where a form such as 0·∞ has made it NaN."""
    least = smallest(value)
    return value if least == least else amend(value, value != value, limit, *arguments)


def branch(condition: Any, yes: Function, no: Function, *arguments: Any) -> Numbers:
    """``yes(*arguments)`` where the condition holds, and ``no(*arguments)`` elsewhere."""
    if type(condition) is not np.ndarray:
        return yes(*arguments) if condition else no(*arguments)
    held = np.count_nonzero(condition)
    if held in (0, condition.size):
        return yes(*arguments) if held else no(*arguments)
    value = np.empty(np.broadcast(condition, *arguments).shape)
    return amend(amend(value, condition, yes, *arguments), ~condition, no, *arguments)


def in_blocks(formula: Function, x: Array, *arguments: Any) -> Array:
    """``formula(x, *arguments)``, a block of x at a time, which keeps its temporaries small."""
    flat, value = x.ravel(), np.empty(x.size)
    for start in range(0, x.size, BLOCK):
        value[start : start + BLOCK] = formula(flat[start : start + BLOCK], *arguments)
    return value.reshape(x.shape)


def all_single(*values: Any) -> bool:
    """Whether none of the values is an array."""
    return np.ndarray not in map(type, values)


def _spread(x: Any, shape: tuple[int, ...]) -> Any:
    return x if np.shape(x) == shape else np.broadcast_to(x, shape)
