"""From a formula and data to the model matrix, whose columns have R's names.

First the formula's variables are evaluated, which gives R's model frame: here, a dict of them by
their labels. Then each term is coded as columns of numbers.
"""

import copy
import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from learnbayes import lazy_pandas as pd
from learnbayes._core.domains import FINITE, NON_NEGATIVE, check_same_length, check_size
from learnbayes._core.labels import is_row_numbers, without_row_numbers
from learnbayes._core.named_array import NamedArray, with_names
from learnbayes._core.types import Array, Booleans
from learnbayes.rbase.expressions.functions import factor, level_names, poly
from learnbayes.rbase.expressions.parsing import Expression, parse_expression
from learnbayes.rbase.expressions.scope import Data, Scope, Variable, as_columns, chosen_rows
from learnbayes.rbase.models.formula import Formula, parse_formula

_MOST_ORDERED_LEVELS = 22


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
    frame |= {part.label: _gaps(part, scope) for part in formula.removed}
    # As in R, brackets keep "(weights)" apart from a variable that is called weights.
    given = {name: value for name, value in extras.items() if value is not None}
    frame |= {f"({name})": scope.argument(value, name) for name, value in given.items()}

    # Keep the rows that are in the subset and are complete.
    chosen = chosen_rows(frame["(subset)"]) if "subset" in given else True
    rows = _row_labels(frame, scope, data, formula.response)
    incomplete = np.any([_missing_rows(variable) for variable in frame.values()], axis=0)
    keep = np.full(len(rows), chosen & ~incomplete)
    if not keep.any():
        raise ValueError("no case is left, once those with a missing value or outside subset go")
    for label, variable in frame.items():
        frame[label] = variable = variable[keep]
        if not isinstance(variable, pd.Categorical):
            FINITE.check(np.asarray(variable), label)
        elif to_fit and variable.categories.dtype != bool:
            frame[label] = variable.remove_unused_categories()

    x = _design_matrix(formula, frame, rows[keep], to_fit)
    weights = as_numbers(frame["(weights)"], "weights") if "weights" in given else None
    if weights is not None:
        NON_NEGATIVE.check(weights, "weights")
    shifts = [as_numbers(frame[part.label], "offset") for part in formula.offsets]
    offsets: list[Expression | None] = list(formula.offsets)
    if (offset := given.get("offset")) is not None:
        shifts.append(as_numbers(frame["(offset)"], "offset"))
        offsets.append(parse_expression(offset, "offset") if isinstance(offset, str) else None)

    predictors = {part: frame[part.label] for part in formula.predictors}
    factors = {part: v for part, v in predictors.items() if isinstance(v, pd.Categorical)}
    levels = {part: level_names(v) for part, v in factors.items()}
    ordered = tuple(part for part, v in factors.items() if v.ordered)
    return Cases(
        response=frame[formula.response.label] if formula.response else None,
        x=x,
        weights=weights,
        offset=np.sum(shifts, axis=0) if shifts else None,
        dropped=int(np.sum(chosen & incomplete)),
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
    frame: dict[str, Variable] = {}
    for part in [*spec.formula.predictors, *offsets]:
        if given.isdisjoint(name.replace("_", ".") for name in part.aliases.values()):
            raise ValueError(f"newdata must give {part.label}, but has {list(scope.columns)}")
        frame[part.label] = _as_fitted(scope.evaluate(part), spec, part)
    # As in R's data.frame, a single value serves every row.
    n = max(map(len, frame.values()), default=1)
    frame = {label: v.take(np.zeros(n, int)) if len(v) == 1 else v for label, v in frame.items()}
    rows = _row_labels(frame, scope, newdata)
    offset = sum((as_numbers(frame[part.label], "offset") for part in offsets), 0.0)
    return _design_matrix(spec.formula, frame, rows), offset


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
    """What the dot in a formula may stand for."""
    table = without_row_numbers(data, "data") if isinstance(data, pd.DataFrame) else data
    return list(as_columns(table, "data"))


def _missing_rows(variable: "Variable | pd.Series[Any]") -> Booleans:
    """Whether each row of a vector or a matrix has a missing value."""
    missing = np.asarray(pd.isna(variable))
    return np.asarray(missing.any(axis=1)) if missing.ndim == 2 else missing


def _gaps(removed: Expression, scope: Scope) -> Array:
    """NaN where a removed variable is missing, and 0 elsewhere. Its column may be of any type."""
    column = scope.columns.get(removed.aliases.get(removed.code, ""))
    variable = column if isinstance(column, pd.Series) else scope.evaluate(removed)
    return np.where(_missing_rows(variable), np.nan, 0)


def _row_labels(
    frame: dict[str, Variable], scope: Scope, data: Data | None, response: Expression | None = None
) -> NDArray[Any]:
    """R's names for the cases. The variables must all have the same number of them."""
    if not frame:
        return case_names(pd.DataFrame(data).index)
    (first, n), *others = ((label, len(variable)) for label, variable in frame.items())
    for label, length in others:
        check_same_length(**{first: n, label.strip("()") if label[0] == "(" else label: length})
    if response and not scope.indexes:  # without a data frame, the response names the cases
        for x in map(scope.find, response.aliases.values()):
            if isinstance(x, NamedArray) and x.shape[:1] == (n,) and x.dimnames[0]:
                return np.array(x.dimnames[0])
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
    for name in level_names(variable.remove_unused_categories()):
        if name not in levels:
            raise ValueError(f"{part.label} has the level {name!r} in newdata, but not in the fit")
    return factor(variable, levels, ordered=part in spec.ordered)


def _design_matrix(
    formula: Formula, frame: Mapping[str, Variable], rows: NDArray[Any], to_fit: bool = False
) -> NamedArray:
    """A column for each coefficient. A matrix that is too large is refused before it is made."""
    terms = list(_coded_terms(formula, frame))
    widths = [math.prod(_width(frame[label], term[label]) for label in term) for term in terms]
    p = formula.intercept + sum(widths)
    if p == 0:
        raise ValueError("formula has no coefficient to estimate; give it a term or an intercept")
    # A fit also needs room for the p × p covariance matrix of the coefficients.
    check_size(len(rows) * p + to_fit * p * p, f"formula, with {p} coefficients,")

    names = ["(Intercept)"] * formula.intercept
    x = np.ones((len(rows), p), order="F")
    for term in terms:
        # An interaction has each product of its variables' columns, the first varying fastest.
        products, *others = (_columns(label, frame[label], term[label]) for label in term)
        for block in others:
            products = [(f"{a}:{b}", u * v) for b, v in block for a, u in products]
        for name, column in products:
            x[:, len(names)] = column
            names.append(name)
    return cast(NamedArray, with_names(x, rows, names))


def _coded_terms(formula: Formula, frame: Mapping[str, Variable]) -> Iterator[dict[str, bool]]:
    """For each term, the labels of its variables, and whether each is coded by contrasts.

    A factor of k levels needs k indicator columns, which add up to the term without that factor.
    If that term is in the model already, k − 1 contrasts are enough (Chambers and Hastie 1992).
    Without an intercept, the first factor keeps all k, which then add up to the constant.
    """
    spans_constant = formula.intercept
    for i, term in enumerate(formula.terms):
        by_contrasts = {}
        for part in term:
            rest = set(term) - {part}
            in_model = not rest or any(rest <= set(earlier) for earlier in formula.terms[:i])
            by_contrasts[part.label] = in_model and spans_constant
            spans_constant |= isinstance(frame[part.label], pd.Categorical)
        yield by_contrasts


def _width(variable: Variable, by_contrasts: bool) -> int:
    """The number of columns that code a variable."""
    if isinstance(variable, pd.Categorical):
        return len(variable.categories) - by_contrasts
    return variable.shape[1] if isinstance(variable, pd.DataFrame) else 1


def _columns(label: str, variable: Variable, by_contrasts: bool) -> list[tuple[str, Array]]:
    """The name and the values of each column that codes a variable."""
    if isinstance(variable, pd.DataFrame):
        return [(f"{label}{name}", column.to_numpy()) for name, column in variable.items()]
    if not isinstance(variable, pd.Categorical):
        return [(label, variable)]
    levels, codes = level_names(variable), variable.codes
    if (k := len(levels)) < 2:
        raise ValueError(f"{label} has only the level {levels[0]!r}; leave it out of the formula")
    if not (variable.ordered and by_contrasts):  # an indicator of each level, or of all but one
        columns = [(levels[j], codes == j) for j in range(1 if by_contrasts else 0, k)]
    elif k <= _MOST_ORDERED_LEVELS:  # a linear, a quadratic, ... trend over the levels
        trends = poly(np.arange(k, dtype=float), k - 1, memory={})
        suffixes = [".L", ".Q", ".C", *(f"^{degree}" for degree in range(4, k))]
        columns = [(suffixes[j], trends[codes, j]) for j in range(k - 1)]
    else:
        raise ValueError(
            f"{label} is an ordered factor of {k} levels, and polynomials for more than "
            f"{_MOST_ORDERED_LEVELS} are not accurate; use factor({label}, ordered = FALSE)"
        )
    return [(label + suffix, np.where(codes < 0, np.nan, column)) for suffix, column in columns]
