"""Pair arguments up by position, unless their labels would pair them up otherwise."""

from typing import Any

from learnbayes._core.arguments import vector
from learnbayes._core.axis_names import as_labels
from learnbayes._core.domains import NON_NEGATIVE, check_same_length
from learnbayes._core.labels import axis_labels, entry_names, find_order
from learnbayes._core.types import Array


def weights_of(values: Array, weights: object, values_name: str, name: str) -> Array:
    """A weight for each of `values`. Weights that are named by them must be in their order."""
    found = vector(weights, name, NON_NEGATIVE)
    check_same_length(**{values_name: len(values), name: len(found)})
    if (names := entry_names(weights)) is not None:
        _check_order(names.numbers.tolist(), as_labels(values).tolist(), name, values_name)
    return found


def check_same_axes(**arguments: object) -> None:
    """Refuse two arguments whose rows or columns have the same names in different orders."""
    for one, other in zip(*map(axis_labels, arguments.values()), strict=False):
        if one and other:
            _check_order(list(one), list(other), *arguments)


def _check_order(given: list[Any], expected: list[Any], name: str, other: str) -> None:
    if set(given) == set(expected):
        find_order(given, expected, name, f"{other} goes", reorder=False)
