"""Pair arguments up by position, unless their labels would pair them up otherwise."""

from collections.abc import Mapping, Sequence

import pandas as pd

from learnbayes._core.arguments import vector
from learnbayes._core.domains import NON_NEGATIVE, check_same_length
from learnbayes._core.types import Array


def weights_of(values: Array, weights: object, values_name: str, name: str) -> Array:
    """A weight for each of `values`."""
    found = vector(weights, name, NON_NEGATIVE)
    check_same_length(**{values_name: len(values), name: len(found)})
    for labels in _labels(weights)[:1]:
        numbers = pd.to_numeric(pd.Series(labels), errors="coerce").to_numpy(float)
        _check_order(values.round(12).tolist(), numbers.round(12).tolist(), values_name, name)
    return found


def check_same_axes(**arguments: object) -> None:
    """Refuse two arguments whose rows or columns have the same labels in different orders."""
    for one, other in zip(*map(_labels, arguments.values()), strict=False):
        _check_order(one, other, *arguments)


def _labels(value: object) -> list[list[object]]:
    """The labels along each axis. Whole numbers may be pandas' row numbers, and do not count."""
    if isinstance(value, pd.Series | pd.DataFrame):
        return [[] if axis.dtype.kind == "i" else axis.tolist() for axis in value.axes]
    return [list(value)] if isinstance(value, Mapping) else []


def _check_order(one: Sequence[object], other: Sequence[object], first: str, second: str) -> None:
    if one != other and set(one) == set(other):
        raise ValueError(
            f"{first} goes {one[:4]}, but {second} is labelled in another order, {other[:4]}; "
            "put both in one order"
        )
