"""Read a discrete prior: probabilities that are labelled by the values of a parameter."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from learnbayes._core.arguments import matrix, vector
from learnbayes._core.domains import NON_NEGATIVE
from learnbayes._core.types import Array
from learnbayes.methods.priors.value_index import ValueIndex, read_values


def read_distribution(dist: object, name: str) -> tuple[pd.Index[Any], Array, Array]:
    """The labels of a Series or dict, the values that they stand for, and the weights."""
    if isinstance(dist, pd.Series):
        labels = dist.index
        tallied = dist.name == "count" and not isinstance(labels, pd.RangeIndex)  # as by `table`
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
            "pass pd.Series(weights, index=values), or a dict of value: weight"
        )
    weights = vector(dist, name, NON_NEGATIVE)
    return *read_labels(labels, name), weights


def read_table(prior: object) -> tuple[list[pd.Index[Any]], list[Array], Array]:
    """The same for a prior on two parameters: labels and values for the rows and the columns."""
    if not isinstance(prior, pd.DataFrame):
        raise TypeError(
            "prior must be labelled by the values of both parameters: pass "
            "pd.DataFrame(weights, index=[...], columns=[...]), or use prior_two_parameters"
        )
    from_a_file = prior.columns.inferred_type == "string"
    for axis, labels in (("index", prior.index), ("columns", prior.columns)):
        if _may_be_row_numbers(labels, from_a_file):
            raise ValueError(
                f"prior must be labelled by the values of both parameters, but its {axis} "
                f"{labels[:4].tolist()} may be numbers that pandas made up; set prior.{axis} to "
                f"the values, or pass prior.rename_axis({axis}='value') if these are the values"
            )
    rows, row_values = read_labels(prior.index, "prior")
    columns, column_values = read_labels(prior.columns, "prior")
    return [rows, columns], [row_values, column_values], matrix(prior, "prior", NON_NEGATIVE)


def _may_be_row_numbers(labels: pd.Index[Any], from_a_table: bool) -> bool:
    """Whether an index could be pandas' default, or what filtering or sorting leaves of it."""
    if labels.name is not None or labels.dtype.kind != "i" or labels.empty or labels.min() < 0:
        return False
    from_zero = labels.max() == len(labels) - 1 and labels.is_unique
    typed_out = labels.is_monotonic_increasing and not isinstance(labels, pd.RangeIndex)
    return from_a_table or (from_zero and not typed_out)


def read_labels(labels: pd.Index[Any], name: str) -> tuple[pd.Index[Any], Array]:
    """Labels for a posterior that line up with `labels`, and the numbers that they stand for."""
    values = read_values(labels, f"the labels of {name}")
    if np.array_equal(values, labels):
        return pd.Index(values, name=labels.name, copy=True), values
    return ValueIndex(labels), values
