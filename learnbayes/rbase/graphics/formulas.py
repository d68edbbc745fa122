"""The variables that a plot's formula names, as in "log(y) ~ g * h"."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from learnbayes import lazy_pandas as pd
from learnbayes._core.domains import check_same_length
from learnbayes._core.types import Booleans
from learnbayes.rbase.expressions.parsing import parse_expression
from learnbayes.rbase.expressions.scope import Scope, as_columns, chosen_rows
from learnbayes.rbase.graphics.coordinates import as_factor, is_factor
from learnbayes.rbase.graphics.labels import as_list
from learnbayes.rbase.graphics.options import Style

_TOKEN = re.compile(r"""'[^']*'|"[^"]*"|`[^`]*`|.""", re.DOTALL)


class FormulaStyle(Style, total=False):
    """The options of an overlay that takes a formula, whose data and rows are as in `plot`."""

    data: object
    subset: object


class PlotFormula(NamedTuple):
    """The variables on each side of the ~, each named as it is written, in the `rows` chosen."""

    response: pd.Series[Any] | None
    predictors: list[pd.Series[Any]]
    rows: Booleans

    def in_rows(self, options: Mapping[str, Any]) -> Any:
        """The options, where one with an entry for each row, such as `col`, keeps those chosen."""
        chosen = dict(options)
        for name in chosen.keys() & {"col", "bg", "pch", "cex", "lwd", "labels", "pos"}:
            if not self.rows.all() and len(as_list(chosen[name])) == len(self.rows):
                chosen[name] = pd.Series(chosen[name])[self.rows]
        return chosen


class _PlotScope(Scope):
    """Looks up variables as a model's formula does, but sorts groups as `as_factor` does."""

    def read(self, value: object, name: str) -> Any:
        return super().read(as_factor(value) if is_factor(value) else value, name)


def read_formula(
    formula: str, data: Any, subset: object, variables: Mapping[str, object]
) -> PlotFormula:
    """Work out a formula's variables from the columns of `data`, or else from `variables`."""
    if formula.count("~") != 1 or formula.rstrip().endswith("~"):
        raise ValueError(
            f'a formula must have one ~ with variables after it, as in "y ~ x", but got {formula!r}'
        )
    left, right = (side.strip() for side in formula.split("~"))
    scope = _PlotScope(as_columns(data, "data"), variables)
    response = [_evaluate(left, scope)] if left else []
    terms = _terms(right)
    if terms == ["."]:  # all the other columns
        used = parse_expression(left, "formula").names if left else ()
        terms = [f"`{name}`" for name in scope.columns if name not in used]
    found = response + [_evaluate(term, scope) for term in terms]
    if not found:
        raise ValueError(f"the formula {formula!r} names no variable")
    for variable in found[1:]:
        check_same_length(**{str(found[0].name): len(found[0]), str(variable.name): len(variable)})

    rows = np.ones(len(found[0]), bool)
    if subset is not None:
        rows = chosen_rows(scope.argument(subset, "subset"))
        check_same_length(data=len(found[0]), subset=len(rows))
    found = [variable[rows] for variable in found]
    return PlotFormula(found[0] if left else None, found[len(response) :], rows)


def formula_points(
    formula: str, data: object, options: Mapping[str, Any], variables: Mapping[str, object]
) -> tuple[pd.Series[Any], pd.Series[Any], Any]:
    """x and y of "y ~ x", and the options that are left once `data` and `subset` are used."""
    rest = dict(options)
    found = read_formula(formula, rest.pop("data", data), rest.pop("subset", None), variables)
    if found.response is None or len(found.predictors) != 1:
        raise ValueError('the formula must have one variable on each side, as in "y ~ x"')
    return found.predictors[0], found.response, found.in_rows(rest)


def _terms(side: str) -> list[str]:
    """The distinct variables that +, * and : join. A plot treats the three alike."""
    terms, depth = [""], 0
    for token in _TOKEN.findall(side):
        depth += (token in "([") - (token in ")]")
        if depth == 0 and token in "+*:":
            terms.append("")
        elif depth == 0 and token in "-/^|%":
            raise ValueError(
                f"a plot's formula cannot have {token} between its variables, as in {side!r}; "
                "put arithmetic inside I()"
            )
        else:
            terms[-1] += token
    terms = list(dict.fromkeys(term.strip() for term in terms))
    if any(term.startswith("(") for term in terms):
        raise ValueError(f"{side!r} has brackets around terms; put arithmetic inside I()")
    return [term for term in terms if term != "1"]


def _evaluate(text: str, scope: Scope) -> pd.Series[Any]:
    expression = parse_expression(text, "formula")
    values: Any = scope.evaluate(expression)
    if np.ndim(values) > 1:
        raise ValueError(f"{expression.label} has several columns; plot one, or use matplot")
    if isinstance(values, pd.Categorical) and values.categories.dtype == bool:
        values = np.asarray(values)  # a plot takes truth values as 0 and 1, and not as a factor
    return pd.Series(values, name=expression.label.replace("`", ""))
