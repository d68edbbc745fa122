"""Choose the rows of a table by a condition that is written as in R."""

from typing import Any

import numpy as np
import pandas as pd

from learnbayes._core.domains import check_same_length
from learnbayes.rbase.graphics.coordinates import is_counts
from learnbayes.rbase.models.formula_scope import Scope, as_columns, callers_variables
from learnbayes.rbase.models.model_formula import parse_expression
from learnbayes.rbase.models.model_frame import chosen_rows
from learnbayes.rbase.vectors.named_types import NamedMatrix, NamedSeries
from learnbayes.rbase.vectors.reading import entries, like


def subset(x: object, subset: object = None, select: object = None) -> Any:
    """A copy of the rows of a table, or the entries of a vector, that meet a condition.

    R: ``subset``.

    Parameters
    ----------
    x : DataFrame, matrix or vector
        What to choose from.
    subset : str or array_like of bool, optional
        R's condition as text, such as ``"age > 20 & sex == 'male'"``, in the columns of `x` and
        your own variables. It is code, and is run. A row for which it is missing is left out. Or
        True or False for each row.
    select : str or list of str, optional
        The names of the columns to keep.

    Returns
    -------
    DataFrame, ndarray or Series
        Rows that had only numbers are numbered afresh from 0, so that ``d["y"][0]`` is the first.

    Examples
    --------
    >>> lb.subset(lb.data("cancermortality"), "y > 0 & n < 583")
       y    n
    0  3  582
    1  1  581
    """
    held = isinstance(x, pd.DataFrame | pd.Series | pd.Categorical)
    table: Any = x if held else like(x, np.atleast_1d(entries(x, "x")))
    keep = np.ones(len(table), bool)
    if subset is not None:
        columns = as_columns(x, "x") if isinstance(x, pd.DataFrame) else {}
        scope = Scope(columns, callers_variables())
        scope.check_order(x, "x")
        scope.check_order(subset, "subset")
        keep = chosen_rows(
            scope.evaluate(parse_expression(subset, "subset"))
            if isinstance(subset, str)
            else scope.read(subset, "subset")
        )
        check_same_length(x=len(table), subset=len(keep))
    if select is not None:
        wanted = np.ravel(entries(select, "select")).tolist()
        known = list(x.columns) if isinstance(x, pd.DataFrame) else []
        if not all(isinstance(name, str) and name in known for name in wanted):
            raise ValueError(f"select must give names from the columns {known}, but got {wanted}")
        table = table[wanted]
    part = table[keep].copy()
    return part.reset_index(drop=True) if _has_row_numbers(table) else part


def _has_row_numbers(x: object) -> bool:
    """Whether the labels only count the rows, unlike those of a table, a group or a prior."""
    if not isinstance(x, pd.DataFrame | pd.Series) or x.index.dtype.kind not in "iu":
        return False
    are_values = isinstance(x, NamedMatrix | NamedSeries) and type(x.index) is not pd.RangeIndex
    return not (are_values or is_counts(x) or x.index.name is not None)
