"""The cases that a model is fitted to: R's model frame, and the model matrix made from it."""

import copy
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from learnbayes._core.domains import FINITE, NON_NEGATIVE, check_same_length
from learnbayes._core.labels import without_row_numbers
from learnbayes._core.types import Array, Booleans
from learnbayes.rbase.models.formula_functions import level_names, renamed
from learnbayes.rbase.models.formula_scope import Data, Scope, Variable, as_columns
from learnbayes.rbase.models.model_columns import design_matrix
from learnbayes.rbase.models.model_formula import (
    Expression,
    Formula,
    parse_expression,
    parse_formula,
)


@dataclass(frozen=True)
class Recipe:
    """All that is needed to make the same columns from new data."""

    formula: Formula
    #: The levels of each predictor that is a factor.
    levels: dict[Expression, list[str]]
    memory: dict[str, Any]
    #: The offsets; None for one that was given as numbers, and so is unknown for new data.
    offsets: tuple[Expression | None, ...]


@dataclass(frozen=True)
class Cases:
    """The complete cases, and how many were dropped for a missing value."""

    response: Variable | None
    x: pd.DataFrame
    weights: Array | None
    offset: Array | None
    dropped: int
    recipe: Recipe


def complete_cases(
    text: str,
    data: Data | None,
    variables: Mapping[str, object],
    extras: Mapping[str, object],
    to_fit: bool = True,
) -> Cases:
    """Evaluate a formula and the `extras` (subset, weights, offset), and drop incomplete rows.

    As in R, a factor keeps the levels that no row has unless the model is `to_fit`.
    """
    scope = Scope(as_columns(data, "data"), variables)
    formula = parse_formula(text, lambda: _names_of_variables(data))
    parts = [formula.response, *formula.predictors, *formula.offsets]
    frame = {part.label: scope.evaluate(part) for part in parts if part}
    offsets: list[Expression | None] = list(formula.offsets)
    for name, value in extras.items():
        expression = parse_expression(value, name) if isinstance(value, str) else None
        if value is not None:
            scope.check_order(value, name)
            frame[f"({name})"] = (
                scope.evaluate(expression) if expression else scope.read(value, name)
            )
            if name == "offset":
                offsets.append(expression)
    chosen = chosen_rows(frame["(subset)"]) if "(subset)" in frame else True
    rows = _row_labels(frame, scope, data)
    frame.pop("(subset)", None)

    chosen = np.full(len(rows), chosen)
    keep = chosen.copy()
    for variable in frame.values():
        missing = np.asarray(pd.isna(variable))
        keep &= ~(missing.any(axis=1) if missing.ndim == 2 else missing)
    if not keep.any():
        raise ValueError("no case is left, once those with a missing value or outside subset go")
    for label, variable in frame.items():
        frame[label] = variable = variable[keep]
        if not isinstance(variable, pd.Categorical):
            FINITE.check(np.asarray(variable), label)
        elif to_fit and variable.categories.dtype != bool:
            frame[label] = variable.remove_unused_categories()

    predictors = {part: frame[part.label] for part in formula.predictors}
    x = design_matrix(formula, predictors, rows[keep], to_fit)
    levels = {p: level_names(v) for p, v in predictors.items() if isinstance(v, pd.Categorical)}
    weights = as_numbers(frame["(weights)"], "weights") if "(weights)" in frame else None
    if weights is not None:
        NON_NEGATIVE.check(weights, "weights")
    shifts = [
        as_numbers(v, "offset") for k, v in frame.items() if k.startswith(("offset(", "(offset)"))
    ]
    return Cases(
        response=frame[formula.response.label] if formula.response else None,
        x=x,
        weights=weights,
        offset=np.sum(shifts, axis=0) if shifts else None,
        dropped=int(chosen.sum() - keep.sum()),
        recipe=Recipe(formula, levels, scope.memory, tuple(offsets)),
    )


def new_cases(
    recipe: Recipe, newdata: Data, variables: Mapping[str, object]
) -> tuple[pd.DataFrame, Array | float]:
    """The model matrix and the offset for new data. A missing value gives a row of NaN."""
    scope = Scope(as_columns(newdata, "newdata"), variables, copy.deepcopy(recipe.memory))
    offsets = [part for part in recipe.offsets if part]
    if len(offsets) < len(recipe.offsets):
        raise ValueError("the offset is unknown for newdata; put offset(...) in the formula")
    given = {name.replace("_", ".") for name in scope.columns}
    frame: dict[Expression, Variable] = {}
    for part in [*recipe.formula.predictors, *offsets]:
        if given.isdisjoint(name.replace("_", ".") for name in part.aliases.values()):
            raise ValueError(f"newdata must give {part.label}, but has {list(scope.columns)}")
        frame[part] = _as_fitted(scope.evaluate(part), recipe.levels.get(part), part.label)
    # As in R's data.frame, a single value serves every row.
    n = max(map(len, frame.values()), default=1)
    frame = {part: v.take(np.zeros(n, int)) if len(v) == 1 else v for part, v in frame.items()}
    rows = _row_labels({part.label: v for part, v in frame.items()}, scope, newdata)
    offset = sum((as_numbers(frame[part], "offset") for part in offsets), 0.0)
    return design_matrix(recipe.formula, frame, rows), offset


def as_numbers(variable: Variable | None, name: str) -> Array:
    """A variable that must be one column of numbers. Logicals count as 0 and 1."""
    if variable is None:
        raise ValueError('formula has no response; write it before the ~, as in "y ~ x"')
    if isinstance(variable, pd.DataFrame):
        raise ValueError(f"{name} must be one variable, but has {variable.shape[1]} columns")
    if isinstance(variable, pd.Categorical) and variable.categories.dtype != bool:
        raise TypeError(f"{name} must be numbers, but has the levels {level_names(variable)[:5]}")
    return np.array(variable, float)


def _names_of_variables(data: Data | None) -> list[str]:
    table = without_row_numbers(data, "data") if isinstance(data, pd.DataFrame) else data
    return list(as_columns(table, "data"))


def _row_labels(frame: dict[str, Variable], scope: Scope, data: Data | None) -> "pd.Index[Any]":
    """The labels of the rows, once the variables are seen to have equally many."""
    if not frame:
        return pd.DataFrame(data).index
    (first, n), *others = ((label, len(variable)) for label, variable in frame.items())
    for label, length in others:
        check_same_length(**{first: n, label.strip("()") if label[0] == "(" else label: length})
    return next((index for index in scope.indexes.values() if len(index) == n), pd.RangeIndex(n))


def chosen_rows(subset: Variable) -> Booleans:
    """Where a condition is known to hold."""
    if isinstance(subset, np.ndarray) and np.isnan(subset).all():
        return np.zeros(len(subset), bool)
    if not isinstance(subset, pd.Categorical) or subset.categories.dtype != bool:
        raise TypeError(
            'subset must be True or False for each row, or a condition such as "age > 20"; '
            "to choose rows by position, pass data.iloc[rows] as the data"
        )
    return np.asarray(subset.isin([True]))


def _as_fitted(variable: Variable, levels: list[str] | None, label: str) -> Variable:
    """A variable of new data, with the levels that it had in the fit."""
    if isinstance(variable, pd.Categorical) != (levels is not None):
        kind = "numbers" if levels is None else f"a factor with the levels {levels[:10]}"
        raise TypeError(f"{label} was {kind} in the fit, and must be so in newdata")
    if levels is None or not isinstance(variable, pd.Categorical):
        return variable
    variable = variable.remove_unused_categories()
    names = level_names(variable)
    if unknown := [name for name in names if name not in levels]:
        raise ValueError(f"{label} has the level {unknown[0]!r} in newdata, but not in the fit")
    return renamed(variable, names).set_categories(levels)
