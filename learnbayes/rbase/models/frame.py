"""The cases that a model is fitted to: R's model frame, and the model matrix made from it."""

import copy
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from learnbayes import lazy_pandas as pd
from learnbayes._core.domains import FINITE, NON_NEGATIVE, check_same_length
from learnbayes._core.labels import is_row_numbers, without_row_numbers
from learnbayes._core.named_array import NamedArray
from learnbayes._core.recycling import recycled
from learnbayes._core.types import Array
from learnbayes.rbase.expressions.functions import factor, level_names
from learnbayes.rbase.expressions.parsing import Expression, parse_expression
from learnbayes.rbase.expressions.scope import (
    Data,
    Scope,
    Variable,
    as_columns,
    chosen_rows,
    missing_rows,
)
from learnbayes.rbase.models.design_matrix import design_matrix
from learnbayes.rbase.models.formula import Formula, parse_formula


@dataclass(frozen=True)
class ModelSpec:
    """All that is needed to make a model's columns again, from new data."""

    formula: Formula
    #: The levels of each predictor that is a factor.
    levels: dict[Expression, list[str]]
    #: The constants of poly and scale, and the single numbers taken from the caller's variables.
    memory: dict[str, Any]
    #: The offsets; None for one that was given as numbers, and so is unknown for new data.
    offsets: tuple[Expression | None, ...]
    #: The factors whose levels have an order.
    ordered: tuple[Expression, ...] = ()


@dataclass(frozen=True)
class Cases:
    """The complete cases, and how many were dropped for a missing value."""

    response: Variable | None
    x: NamedArray
    weights: Array | None
    offset: Array | None
    dropped: int
    spec: ModelSpec


def complete_cases(
    text: str,
    data: Data | None,
    variables: Mapping[str, object],
    extras: Mapping[str, object],
    to_fit: bool = True,
) -> Cases:
    """Evaluate a formula and the `extras` (subset, weights, offset), and drop incomplete rows.

    As in R, levels that no row has are dropped for a fit (`to_fit`), but not for `model_matrix`.
    """
    scope = Scope(as_columns(data, "data"), variables)
    formula = parse_formula(text, lambda: _names_of_variables(data))
    parts = [formula.response, *formula.predictors, *formula.offsets]
    frame = {part.label: scope.evaluate(part) for part in parts if part}
    frame |= {part.label: np.where(scope.missing(part), np.nan, 0) for part in formula.removed}
    given = {name: value for name, value in extras.items() if value is not None}
    frame |= {f"({name})": scope.argument(value, name) for name, value in given.items()}
    offsets: list[Expression | None] = list(formula.offsets)
    if (offset := given.get("offset")) is not None:
        offsets.append(parse_expression(offset, "offset") if isinstance(offset, str) else None)
    chosen = chosen_rows(frame["(subset)"]) if "subset" in given else True
    rows = _row_labels(frame, scope, data)
    if formula.response and not scope.indexes:  # without a data frame, the response names the cases
        named = (scope.find(name) for name in formula.response.aliases.values())
        labels = (
            x.dimnames[0] for x in named if isinstance(x, NamedArray) and x.shape[:1] == rows.shape
        )
        rows = np.array(next(filter(None, labels), rows))

    frame.pop("(subset)", None)
    chosen = np.full(len(rows), chosen)
    keep = chosen.copy()
    for variable in frame.values():
        keep &= ~missing_rows(variable)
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
    factors = {part: v for part, v in predictors.items() if isinstance(v, pd.Categorical)}
    levels = {part: level_names(v) for part, v in factors.items()}
    ordered = tuple(part for part, v in factors.items() if v.ordered)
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
        spec=ModelSpec(formula, levels, scope.memory, tuple(offsets), ordered),
    )


def new_cases(
    spec: ModelSpec, newdata: Data, variables: Mapping[str, object]
) -> tuple[NamedArray, Array | float]:
    """The model matrix and the offset for new data. A missing value gives a row of NaN."""
    scope = Scope(as_columns(newdata, "newdata"), variables, copy.deepcopy(spec.memory))
    offsets = [part for part in spec.offsets if part]
    if len(offsets) < len(spec.offsets):
        raise ValueError("the offset is unknown for newdata; put offset(...) in the formula")
    given = {name.replace("_", ".") for name in scope.columns}
    frame: dict[Expression, Variable] = {}
    for part in [*spec.formula.predictors, *offsets]:
        if given.isdisjoint(name.replace("_", ".") for name in part.aliases.values()):
            raise ValueError(f"newdata must give {part.label}, but has {list(scope.columns)}")
        frame[part] = _as_fitted(scope.evaluate(part), spec, part)
    # As in R's data.frame, a single value serves every row.
    n = max(map(len, frame.values()), default=1)
    frame = {part: v.take(recycled([0], n)) if len(v) == 1 else v for part, v in frame.items()}
    rows = _row_labels({part.label: v for part, v in frame.items()}, scope, newdata)
    offset = sum((as_numbers(frame[part], "offset") for part in offsets), 0.0)
    return design_matrix(spec.formula, frame, rows), offset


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


def _row_labels(frame: dict[str, Variable], scope: Scope, data: Data | None) -> NDArray[Any]:
    """R's names for the cases. The variables must all have the same number of them."""
    if not frame:
        return case_names(pd.DataFrame(data).index)
    (first, n), *others = ((label, len(variable)) for label, variable in frame.items())
    for label, length in others:
        check_same_length(**{first: n, label.strip("()") if label[0] == "(" else label: length})
    return case_names(next((i for i in scope.indexes.values() if len(i) == n), pd.RangeIndex(n)))


def case_names(index: "pd.Index[Any]") -> NDArray[Any]:
    """The names of some rows, or else their numbers, which R counts from 1."""
    return np.asarray(index + 1 if is_row_numbers(index) else index)


def _as_fitted(variable: Variable, spec: ModelSpec, part: Expression) -> Variable:
    """A variable of new data, with the levels that it had in the fit."""
    levels = spec.levels.get(part)
    if isinstance(variable, pd.Categorical) != (levels is not None):
        kind = "numbers" if levels is None else f"a factor with the levels {levels[:10]}"
        raise TypeError(f"{part.label} was {kind} in the fit, and must be so in newdata")
    if levels is None or not isinstance(variable, pd.Categorical):
        return variable
    present = level_names(variable.remove_unused_categories())
    if new := [name for name in present if name not in levels]:
        raise ValueError(f"{part.label} has the level {new[0]!r} in newdata, but not in the fit")
    return factor(variable, levels, ordered=part in spec.ordered)
