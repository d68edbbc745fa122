"""The many ways to say where points are."""

from __future__ import annotations

import sys
from collections import ChainMap
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from learnbayes._core.arguments import flat, floats
from learnbayes._core.domains import check_same_length
from learnbayes._core.labels import without_row_numbers
from learnbayes._core.results import Result
from learnbayes._core.types import Array
from learnbayes.rbase.vectors.reading import is_categorical, level_numbers


class Points(NamedTuple):
    """What goes across and what goes up, and their names."""

    x: Array
    y: Array
    xlab: str
    ylab: str


def coordinates(x: object, y: object, recycle: bool = False) -> Points:
    """Read x and y, a table's first two columns, a list with x and y, or heights alone."""
    if y is None:
        x, y = _pair(x)
    across, up = _positions(x, "x"), _positions(y, "y")
    if recycle:
        across, up = recycled(across, up)
    check_same_length(x=across.size, y=up.size)
    return Points(across, up, _name(x, "x"), _name(y, "y"))


def _pair(x: object) -> tuple[object, object]:
    if x is None:
        return [], []
    if isinstance(x, Mapping) and "x" in x and "y" in x:
        return x["x"], x["y"]
    if isinstance(x, Result):
        raise TypeError(f"a {type(x).__name__} has no plot; plot one of {list(x)}")
    if isinstance(x, pd.DataFrame):
        x = without_row_numbers(x, "x")
        if x.shape[1] > 1:
            return x.iloc[:, 0], x.iloc[:, 1]
    if (values := floats(x, "x")).ndim == 2 and values.shape[1] > 1:
        return values[:, 0], values[:, 1]
    return pd.Series(np.arange(1.0, values.size + 1), name="Index"), x


def _positions(values: object, name: str) -> Array:
    """Numbers as they are, and a factor's levels at 1, 2, ..."""
    return level_numbers(values) if is_categorical(values) else flat(values, name)


def _name(values: object, default: str) -> str:
    name = getattr(values, "name", None)
    return name if isinstance(name, str) else default


def recycled(*vectors: Array) -> list[Array]:
    """The vectors, each repeated to the length of the longest. If one is empty, all are."""
    sizes = [vector.size for vector in vectors]
    return [np.resize(vector, max(sizes) if min(sizes) else 0) for vector in vectors]


def is_counts(x: object) -> bool:
    """Whether `x` comes from `table` or ``value_counts``, and is not a column of data."""
    counts = isinstance(x, pd.Series) and x.name in ("count", "proportion")
    return counts and not isinstance(getattr(x, "index", None), pd.RangeIndex)


def is_factor(x: Any) -> bool:
    """Whether `x` holds the names of groups, and not numbers or numbers as text."""
    if is_categorical(x):
        return True
    vector = isinstance(x, list | tuple | np.ndarray | pd.Series)
    if not (vector and pd.api.types.infer_dtype(x) == "string" and np.ndim(x) == 1):
        return False
    return bool(pd.to_numeric(pd.Series(pd.unique(pd.Series(x).dropna())), errors="coerce").hasnans)


def as_factor(x: Any) -> pd.Categorical:
    """The groups of `x`. Text is in the order of a dictionary, as in R."""
    factor = pd.Categorical(x)
    if is_categorical(x) or not is_factor(x):
        return factor
    levels = sorted(factor.categories, key=lambda level: (level.casefold(), level.swapcase()))
    return factor.reorder_categories(levels)


def formula_sides(formula: str, data: Any) -> list[pd.Series[Any]]:
    """y and x of "y ~ x": columns of `data`, or else variables where the plot was called."""
    caller = sys._getframe(2)
    known = ChainMap({} if data is None else dict(data), dict(caller.f_locals), caller.f_globals)
    names = [side.strip() for side in formula.split("~")]
    found = [known.get(name, known.get(name.replace(".", "_"))) for name in names]
    if len(names) != 2 or any(values is None or callable(values) for values in found):
        raise ValueError(
            f"the formula must be 'y ~ x', with the name of a column of data or of a variable on "
            f"each side, but got {formula!r}; work out anything else first"
        )
    return [pd.Series(values).rename(name) for name, values in zip(names, found, strict=True)]
