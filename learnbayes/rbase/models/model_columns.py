"""The columns of a model matrix, under R's names, and which of them can be estimated."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from learnbayes._core.domains import check_size
from learnbayes._core.types import Array
from learnbayes.rbase.models.formula_functions import level_names
from learnbayes.rbase.models.formula_scope import Variable
from learnbayes.rbase.models.model_formula import Expression, Formula


def design_matrix(
    formula: Formula, frame: Mapping[Expression, Variable], rows: "pd.Index[Any]"
) -> pd.DataFrame:
    """A column for each coefficient.

    A factor has an indicator for each level. The first is left out when the term without that
    factor is already in the model, for the indicators add up to it (Chambers and Hastie 1992).
    """
    columns = [("(Intercept)", np.ones(len(rows)))] if formula.intercept else []
    spans_constant = formula.intercept
    for i, term in enumerate(formula.terms):
        blocks = []
        for part in term:
            rest = set(term) - {part}
            in_model = not rest or any(rest <= set(earlier) for earlier in formula.terms[:i])
            blocks.append(_columns(part.label, frame[part], in_model and spans_constant))
            spans_constant |= isinstance(frame[part], pd.Categorical)
        check_size(len(rows) * (len(columns) + math.prod(map(len, blocks))), "formula")
        products, *others = blocks
        for block in others:
            products = [(f"{a}:{b}", u * v) for b, v in block for a, u in products]
        columns += products
    if not columns:
        raise ValueError("formula has no coefficient to estimate; give it a term or an intercept")
    names, values = zip(*columns, strict=True)
    return pd.DataFrame(np.array(values).T, rows, list(names), copy=False)


def _columns(label: str, variable: Variable, drop_first: bool) -> list[tuple[str, Array]]:
    if isinstance(variable, pd.DataFrame):
        return [(f"{label}{name}", column.to_numpy()) for name, column in variable.items()]
    if not isinstance(variable, pd.Categorical):
        return [(label, variable)]
    levels = level_names(variable)
    if len(levels) < 2:
        raise ValueError(f"{label} has only the level {levels[0]!r}; leave it out of the formula")
    check_size(len(variable) * len(levels), f"{label}, a factor of {len(levels)} levels,")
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
