"""Choose the rows of a table by a condition that is written as in R."""

from typing import Any

import numpy as np

from learnbayes import lazy_pandas as pd
from learnbayes._core.domains import check_same_length
from learnbayes._core.labels import renumbered, text_names_of
from learnbayes._core.named_array import NamedArray
from learnbayes.rbase.expressions.callers import callers_variables
from learnbayes.rbase.expressions.scope import Scope, as_columns, chosen_rows
from learnbayes.rbase.vectors.reading import entries, with_dimnames_of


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
    The same type as `x`
        Unless its rows have names, a table is numbered afresh from 0: ``d["y"][0]`` is the first.

    Examples
    --------
    >>> subset(data("cancermortality"), "y > 0 & n < 583")
       y    n
    0  3  582
    1  1  581
    """
    in_pandas = isinstance(x, pd.DataFrame | pd.Series)
    as_it_is = in_pandas or isinstance(x, pd.Categorical | NamedArray)
    table: Any = x if as_it_is else with_dimnames_of(x, np.atleast_1d(entries(x, "x")))
    names = text_names_of(table) if table.ndim == 2 else None
    keep = np.ones(len(table), bool)
    if subset is not None:
        if isinstance(table, pd.DataFrame):
            columns = as_columns(table, "x")
        else:
            columns = {name: table[:, name] for name in names or ()}
        scope = Scope(columns, callers_variables())
        scope.check_order(x, "x")
        keep = chosen_rows(scope.argument(subset, "subset"))
        keep = np.full(len(table), keep[0]) if len(keep) == 1 else keep
        check_same_length(x=len(table), subset=len(keep))
    if select is not None:
        wanted, known = np.ravel(entries(select, "select")).tolist(), list(names or ())
        if not all(isinstance(name, str) and name in known for name in wanted):
            raise ValueError(f"select must give names from the columns {known}, but got {wanted}")
        table = table[wanted]
    return renumbered(table[keep]) if in_pandas else table[keep].copy()
