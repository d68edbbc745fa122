"""Read the labels of a prior, such as the values of a parameter, and put them on a result."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np

from learnbayes import lazy_pandas as pd
from learnbayes._core.arguments import label_values, matrix, vector
from learnbayes._core.axis_names import as_labels
from learnbayes._core.domains import NON_NEGATIVE, check_same_length
from learnbayes._core.labels import axis_labels, entry_names, find_order, is_row_numbers
from learnbayes._core.named_array import NamedArray, with_names
from learnbayes._core.types import Array, Numbers


def read_distribution(dist: object, name: str) -> tuple[Array, Array]:
    """The values that the names of a vector, a Series or a dict stand for, and their weights."""
    if isinstance(dist, NamedArray) and dist.ndim == 1 and dist.axis_names[0]:
        return _values(dist, 0, name), vector(dist, name, NON_NEGATIVE)
    if isinstance(dist, pd.Series):
        labels = dist.index
        tallied = dist.name == "count" and not isinstance(labels, pd.RangeIndex)  # by value_counts
        if _may_be_row_numbers(labels, from_a_table=dist.name is not None and not tallied):
            raise ValueError(
                f"{name} must be labelled by the values of the parameter, but its index "
                f"{labels[:4].tolist()} looks like row numbers; pass dict(zip(values, weights)), "
                f"or {name}.rename_axis('value') if these are the values"
            )
    elif isinstance(dist, Mapping):
        labels = pd.Index(list(dist))
    else:
        raise TypeError(
            f"{name} must be labelled by the values of the parameter: "
            "pass setNames(weights, values), a Series, or a dict of value: weight"
        )
    weights = vector(dist, name, NON_NEGATIVE)
    return label_values(labels, f"the labels of {name}"), weights


def read_grid(prior: object) -> tuple[list[Array], Array]:
    """The values that label the rows and the columns of a two-way prior, and its weights."""
    if isinstance(prior, NamedArray) and prior.ndim == 2 and all(prior.axis_names):
        values = [_values(prior, axis, "prior") for axis in (0, 1)]
        return values, matrix(prior, "prior", NON_NEGATIVE)
    if not isinstance(prior, pd.DataFrame):
        raise TypeError(
            "prior must be labelled by the values of both parameters: pass dimnames(weights, "
            "value=[first, second]) or a DataFrame, or use prior_two_parameters"
        )
    from_a_file = prior.columns.inferred_type == "string"
    for axis, labels in (("index", prior.index), ("columns", prior.columns)):
        if _may_be_row_numbers(labels, from_a_file):
            raise ValueError(
                f"prior must be labelled by the values of both parameters, but its {axis} "
                f"{labels[:4].tolist()} may be numbers that pandas made up; set prior.{axis} to "
                f"the values, or pass prior.rename_axis({axis}='value') if these are the values"
            )
    values = [label_values(labels, "the labels of prior") for labels in prior.axes]
    return values, matrix(prior, "prior", NON_NEGATIVE)


def _values(prior: NamedArray, axis: int, name: str) -> Array:
    names: Any = prior.axis_names[axis]
    return as_labels(vector(names.labels, f"the labels of {name}"))


def _may_be_row_numbers(labels: pd.Index[Any], from_a_table: bool) -> bool:
    """Whether an index could be pandas' own row numbers, perhaps filtered or sorted since."""
    if not is_row_numbers(labels) or labels.empty or labels.min() < 0:
        return False
    from_zero = labels.max() == len(labels) - 1 and labels.is_unique
    typed_out = labels.is_monotonic_increasing and not isinstance(labels, pd.RangeIndex)
    return from_a_table or (from_zero and not typed_out)


def labelled_like(prior: Any, posterior: Array) -> Any:
    """A posterior under its prior's labels. A prior in pandas or in a dict gives one in pandas."""
    if isinstance(prior, NamedArray):
        return with_names(posterior, *prior.axis_names)
    axes = [pd.Index(list(prior))] if isinstance(prior, Mapping) else prior.axes
    return (pd.Series if posterior.ndim == 1 else pd.DataFrame)(posterior, *map(_index, axes))


def _index(labels: pd.Index[Any]) -> pd.Index[Any]:
    """An index that lines up with `labels`, and in which a number finds its label."""
    values = label_values(labels, "the labels")
    if np.array_equal(values, labels):
        return pd.Index(values, name=labels.name)
    from learnbayes.methods.priors.value_index import ValueIndex  # here, as it imports pandas

    return ValueIndex(labels)


def by_value(prob: Any) -> NamedArray:
    """A posterior, whether in pandas or not, as a NamedArray whose names are numbers."""
    if isinstance(prob, NamedArray):
        return NamedArray(prob, *(_values(prob, axis, "prob") for axis in range(prob.ndim)))
    return NamedArray(prob.to_numpy(), *(label_values(axis, "the labels") for axis in prob.axes))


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


def with_names_of(values: Numbers, *arguments: object) -> Numbers:
    """A float, or a vector that has, as in R, the names of the first argument of its length."""
    if not isinstance(values, np.ndarray) or values.ndim == 0:
        return float(values)
    candidates = (names for names in map(entry_names, arguments) if names)
    named: Array = with_names(values, next((x for x in candidates if len(x) == len(values)), None))
    return named
