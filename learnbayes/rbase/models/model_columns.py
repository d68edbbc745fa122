"""The columns of a model matrix, under R's names, and which of them can be estimated."""

import math
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd

from learnbayes._core.domains import check_size
from learnbayes._core.types import Array
from learnbayes.rbase.models.formula_functions import level_names
from learnbayes.rbase.models.formula_scope import Variable
from learnbayes.rbase.models.model_formula import Expression, Formula


def design_matrix(
    formula: Formula,
    frame: Mapping[Expression, Variable],
    rows: "pd.Index[Any]",
    to_fit: bool = False,
) -> pd.DataFrame:
    """A column for each coefficient. One that is too large is refused before any of it is made."""
    terms = list(_coded_terms(formula, frame))
    widths = [math.prod(_width(frame[part], drop) for part, drop in term) for term in terms]
    p = formula.intercept + sum(widths)
    if p == 0:
        raise ValueError("formula has no coefficient to estimate; give it a term or an intercept")
    # A fit holds the covariances of the coefficients as well.
    check_size(len(rows) * p + to_fit * p * p, f"formula, with {p} coefficients,")

    names = ["(Intercept)"] * formula.intercept
    x = np.ones((len(rows), p), order="F")
    for term in terms:
        products, *others = (_columns(part.label, frame[part], drop) for part, drop in term)
        for block in others:
            products = [(f"{a}:{b}", u * v) for b, v in block for a, u in products]
        for name, column in products:
            x[:, len(names)] = column
            names.append(name)
    return pd.DataFrame(x, rows, names, copy=False)


def _coded_terms(
    formula: Formula, frame: Mapping[Expression, Variable]
) -> Iterator[list[tuple[Expression, bool]]]:
    """The parts of each term, and whether each leaves out its first level.

    A factor has an indicator for each level. The first is left out when the term without that
    factor is already in the model, for the indicators add up to it (Chambers and Hastie 1992).
    """
    spans_constant = formula.intercept
    for i, term in enumerate(formula.terms):
        coded = []
        for part in term:
            rest = set(term) - {part}
            in_model = not rest or any(rest <= set(earlier) for earlier in formula.terms[:i])
            coded.append((part, in_model and spans_constant))
            if isinstance(variable := frame[part], pd.Categorical):
                spans_constant = True
                if len(variable.categories) < 2:
                    raise ValueError(
                        f"{part.label} has only the level {level_names(variable)[0]!r}; "
                        "leave it out of the formula"
                    )
        yield coded


def _width(variable: Variable, drop_first: bool) -> int:
    if isinstance(variable, pd.Categorical):
        return len(variable.categories) - drop_first
    return variable.shape[1] if isinstance(variable, pd.DataFrame) else 1


def _columns(label: str, variable: Variable, drop_first: bool) -> list[tuple[str, Array]]:
    if isinstance(variable, pd.DataFrame):
        return [(f"{label}{name}", column.to_numpy()) for name, column in variable.items()]
    if not isinstance(variable, pd.Categorical):
        return [(label, variable)]
    levels = level_names(variable)
    return [
        (label + levels[j], np.where(variable.isna(), np.nan, variable.codes == j))
        for j in range(1 if drop_first else 0, len(levels))
    ]


def triangular_factor(x: Array) -> Array:
    """The R of X = QR, whose columns have the lengths and the angles of those of X."""
    return np.asarray(np.linalg.qr(x, mode="r"), float)


def estimable(factor: Array, tolerance: float) -> list[int]:
    """The columns of which those before them leave more than `tolerance` of the length."""
    lengths = np.hypot.reduce(factor, axis=0, initial=0)
    kept: list[int] = []
    basis = np.empty((len(factor), 0))
    for j, column in enumerate(factor.T):
        for _ in range(2):  # Gram-Schmidt needs a second pass to keep its digits
            column = column - basis @ (column @ basis)
        if (left := math.hypot(*column)) > tolerance * lengths[j]:
            kept.append(j)
            basis = np.column_stack([basis, column / left])
    if not kept:
        raise ValueError("no coefficient can be estimated: every column, or every weight, is 0")
    return kept


def inverse_cross_product(x: Array) -> Array:
    """(XᵀX)⁻¹, by way of X = QR. Forming XᵀX would lose half the digits."""
    inverse = np.linalg.inv(triangular_factor(x))
    return np.asarray(inverse @ inverse.T, float)
