"""The variables that a plot's formula names, as in "log(y) ~ g * h"."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

import numpy as np

from learnbayes import lazy_pandas as pd
from learnbayes._core.domains import check_same_length
from learnbayes.rbase.expressions.parsing import parse_expression
from learnbayes.rbase.expressions.scope import Scope, as_columns, chosen_rows
from learnbayes.rbase.graphics.labels import as_list
from learnbayes.rbase.graphics.options import Style

_TOKEN = re.compile(r"""'[^']*'|"[^"]*"|`[^`]*`|.""", re.DOTALL)


class FormulaStyle(Style, total=False):
    """The options of an overlay that takes a formula, whose data and rows are as in `plot`."""

    data: object
    subset: object


def read_formula(
    formula: str, data: Any, options: Mapping[str, Any], variables: Mapping[str, object]
) -> tuple[pd.Series[Any] | None, list[pd.Series[Any]], Any]:
    """The variable on the left of the ~, those on its right, and the options to draw them with.

    Each is worked out from the columns of `data`, or else from `variables`, and is named as it is
    written. The options "data" and "subset" are used up here. Only the rows in the subset are kept,
    also of an option that has an entry for each row, such as `col`.
    """
    rest = dict(options)
    data, subset = rest.pop("data", data), rest.pop("subset", None)
    if formula.count("~") != 1 or formula.rstrip().endswith("~"):
        raise ValueError(
            f'a formula must have one ~ with variables after it, as in "y ~ x", but got {formula!r}'
        )
    left, right = (side.strip() for side in formula.split("~"))
    scope = Scope(as_columns(data, "data"), variables)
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
    if subset is not None:
        rows = chosen_rows(scope.argument(subset, "subset"))
        check_same_length(data=len(found[0]), subset=len(rows))
        found = [variable[rows] for variable in found]
        for name in rest.keys() & {"col", "bg", "pch", "cex", "lwd", "labels", "pos"}:
            if not rows.all() and len(as_list(rest[name])) == len(rows):
                rest[name] = pd.Series(rest[name])[rows]
    return found[0] if left else None, found[len(response) :], rest


def formula_points(
    formula: str, data: object, options: Mapping[str, Any], variables: Mapping[str, object]
) -> tuple[pd.Series[Any], pd.Series[Any], Any]:
    """As `read_formula`, for "y ~ x" only. It gives x, y and the options."""
    y, xs, rest = read_formula(formula, data, options, variables)
    if y is None or len(xs) != 1:
        raise ValueError('the formula must have one variable on each side, as in "y ~ x"')
    return xs[0], y, rest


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
    """The values of one variable, under its name as R writes it."""
    expression = parse_expression(text, "formula")
    values: Any = scope.evaluate(expression)
    if np.ndim(values) > 1:
        raise ValueError(f"{expression.label} has several columns; plot one, or use matplot")
    if isinstance(values, pd.Categorical) and values.categories.dtype == bool:
        values = np.asarray(values)  # a plot takes truth values as 0 and 1, and not as a factor
    return pd.Series(values, name=expression.label.replace("`", ""))
