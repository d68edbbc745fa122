"""Read the labels of a prior, such as the values of a parameter, and put them on a result."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np

from learnbayes import lazy_pandas as pd
from learnbayes._core.arguments import label_values, matrix, vector
from learnbayes._core.axis_names import to_15_digits
from learnbayes._core.domains import NON_NEGATIVE, check_same_length
from learnbayes._core.labels import dimnames_of, entry_names_of, find_order, is_row_numbers
from learnbayes._core.named_array import NamedArray, with_names
from learnbayes._core.types import Array, Numbers

# How to label a prior for one parameter, and for two.
_WAYS_TO_LABEL = {
    1: "setNames(weights, values), a Series, or a dict of value: weight",
    2: "dimnames(weights, value=[first, second]) or a DataFrame, or use prior_two_parameters",
}


def read_prior(prior: Any, name: str, parameters: int) -> tuple[list[Array], Array]:
    """The values of each of one or two `parameters`, from the labels; and the weights."""
    has_labels = isinstance(prior, Mapping | pd.Series | pd.DataFrame) or (
        isinstance(prior, NamedArray) and all(prior.axis_names)
    )
    if not has_labels or getattr(prior, "ndim", 1) != parameters:
        raise TypeError(
            f"{name} must be labelled by the values of each parameter: "
            f"pass {_WAYS_TO_LABEL[parameters]}"
        )
    if isinstance(prior, pd.Series | pd.DataFrame):
        _refuse_row_numbers(prior, name)
    weights = (vector if parameters == 1 else matrix)(prior, name, NON_NEGATIVE)
    return _values(prior, name), weights


def _values(prior: Any, name: str) -> list[Array]:
    """The numbers that the labels along each axis stand for."""
    name = f"the labels of {name}"
    if isinstance(prior, NamedArray):
        return [to_15_digits(vector(axis.labels, name)) for axis in prior.axis_names if axis]
    return [label_values(axis, name) for axis in _pandas_axes(prior)]


def _pandas_axes(prior: Any) -> list[pd.Index[Any]]:
    return [pd.Index(list(prior))] if isinstance(prior, Mapping) else list(prior.axes)


def _refuse_row_numbers(prior: pd.Series[Any] | pd.DataFrame, name: str) -> None:
    """Refuse labels that could be pandas' own row numbers, perhaps filtered or sorted since.

    Any whole numbers could be, if the prior has come from a table. Otherwise only 0, ..., n − 1
    could, and not even those if the user has typed them out in order.
    """
    if isinstance(prior, pd.Series):  # a column keeps its name, but value_counts gives one too
        is_tally = prior.name == "count" and not isinstance(prior.index, pd.RangeIndex)
        from_a_table = prior.name is not None and not is_tally
    else:
        from_a_table = prior.columns.inferred_type == "string"
    for axis, labels in zip(("index", "columns"), prior.axes, strict=False):
        if is_row_numbers(labels) and len(labels) and labels.min() >= 0:
            from_zero = labels.max() == len(labels) - 1 and labels.is_unique
            typed_out = labels.is_monotonic_increasing and not isinstance(labels, pd.RangeIndex)
            if from_a_table or (from_zero and not typed_out):
                raise ValueError(
                    f"{name} must be labelled by the values of each parameter, but its {axis} "
                    f"{labels[:4].tolist()} looks like row numbers; see that {name}.{axis} holds "
                    f"the values, and then pass {name}.rename_axis({axis}='value')"
                )


def in_form_of(prior: Any, posterior: Array) -> Any:
    """A posterior under its prior's labels. A prior in pandas or in a dict gives one in pandas."""
    if isinstance(prior, NamedArray):
        return with_names(posterior, *prior.axis_names)
    kind = pd.Series if posterior.ndim == 1 else pd.DataFrame
    return kind(posterior, *map(_index, _pandas_axes(prior)))


def _index(labels: pd.Index[Any]) -> pd.Index[Any]:
    """An index that lines up with `labels`, and in which a number finds its label."""
    values = label_values(labels, "the labels")
    if np.array_equal(values, labels):
        return pd.Index(values, name=labels.name)
    from learnbayes.methods.priors.value_index import ValueIndex  # here, as it imports pandas

    return ValueIndex(labels)


def by_value(prob: Any) -> NamedArray:
    """A posterior, whether in pandas or not, as a NamedArray whose names are numbers."""
    return NamedArray(np.asarray(prob), *_values(prob, "prob"))


def weights_of(values: Array, weights: object, values_name: str, name: str) -> Array:
    """A weight for each of `values`. Weights that are named by them must be in their order."""
    found = vector(weights, name, NON_NEGATIVE)
    check_same_length(**{values_name: len(values), name: len(found)})
    if (names := entry_names_of(weights)) is not None:
        _check_order(names.numbers.tolist(), to_15_digits(values).tolist(), name, values_name)
    return found


def check_same_axes(**arguments: object) -> None:
    """Refuse two arguments whose rows or columns have the same names in different orders."""
    for one, other in zip(*map(dimnames_of, arguments.values()), strict=False):
        if one and other:
            _check_order(list(one), list(other), *arguments)


def _check_order(given: list[Any], expected: list[Any], name: str, other: str) -> None:
    if set(given) == set(expected):
        find_order(given, expected, name, f"{other} goes", reorder=False)


def with_names_of_arguments(values: Numbers, *arguments: object) -> Numbers:
    """A float, or a vector that has, as in R, the names of the first argument of its length."""
    if not isinstance(values, np.ndarray) or values.ndim == 0:
        return float(values)
    candidates = (names for names in map(entry_names_of, arguments) if names)
    return with_names(values, next((x for x in candidates if len(x) == len(values)), None))
