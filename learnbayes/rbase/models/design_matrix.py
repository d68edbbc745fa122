"""The columns of a model matrix, under R's names."""

import math
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from learnbayes import lazy_pandas as pd
from learnbayes._core.domains import check_size
from learnbayes._core.named_array import NamedArray, with_names
from learnbayes._core.types import Array
from learnbayes.rbase.expressions.functions import level_names, poly
from learnbayes.rbase.expressions.parsing import Expression
from learnbayes.rbase.expressions.scope import Variable
from learnbayes.rbase.models.formula import Formula

_MOST_ORDERED_LEVELS = 22


def design_matrix(
    formula: Formula,
    frame: Mapping[Expression, Variable],
    rows: NDArray[Any],
    to_fit: bool = False,
) -> NamedArray:
    """A column for each coefficient. A matrix that is too large is refused before it is made."""
    terms = list(_coded_terms(formula, frame))
    widths = [math.prod(_width(frame[part], drop) for part, drop in term) for term in terms]
    p = formula.intercept + sum(widths)
    if p == 0:
        raise ValueError("formula has no coefficient to estimate; give it a term or an intercept")
    # A fit also needs room for the p × p covariance matrix of the coefficients.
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
    matrix: NamedArray = with_names(x, rows, names)
    return matrix


def _coded_terms(
    formula: Formula, frame: Mapping[Expression, Variable]
) -> Iterator[list[tuple[Expression, bool]]]:
    """The parts of each term, and whether each is coded by contrasts.

    A factor of k levels needs k indicator columns, which add up to the term without that factor.
    If that term is in the model already, k − 1 contrasts are enough (Chambers and Hastie 1992).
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


def _width(variable: Variable, by_contrasts: bool) -> int:
    if isinstance(variable, pd.Categorical):
        return len(variable.categories) - by_contrasts
    return variable.shape[1] if isinstance(variable, pd.DataFrame) else 1


def _columns(label: str, variable: Variable, by_contrasts: bool) -> list[tuple[str, Array]]:
    """The name and the values of each column that codes a variable."""
    if isinstance(variable, pd.DataFrame):
        return [(f"{label}{name}", column.to_numpy()) for name, column in variable.items()]
    if not isinstance(variable, pd.Categorical):
        return [(label, variable)]
    levels = level_names(variable)
    if variable.ordered and by_contrasts:
        return _polynomial_contrasts(label, variable)
    return [
        (label + levels[j], np.where(variable.isna(), np.nan, variable.codes == j))
        for j in range(1 if by_contrasts else 0, len(levels))
    ]


def _polynomial_contrasts(label: str, variable: pd.Categorical) -> list[tuple[str, Array]]:
    """R's coding of an ordered factor: a linear, a quadratic, ... trend over its levels."""
    k = len(variable.categories)
    if k > _MOST_ORDERED_LEVELS:
        raise ValueError(
            f"{label} is an ordered factor of {k} levels, and polynomials for more than "
            f"{_MOST_ORDERED_LEVELS} are not accurate; use factor({label}, ordered = FALSE)"
        )
    trends = poly(np.arange(k, dtype=float), k - 1, memory={})
    suffixes = [".L", ".Q", ".C", *(f"^{degree}" for degree in range(4, k))]
    return [
        (label + suffix, np.where(variable.isna(), np.nan, trend[variable.codes]))
        for suffix, trend in zip(suffixes, trends.T, strict=False)
    ]
