"""Read what is to be plotted: points, factors, tables and their names."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from learnbayes import lazy_pandas as pd
from learnbayes._core.arguments import flat, floats
from learnbayes._core.domains import check_same_length
from learnbayes._core.labels import without_row_numbers
from learnbayes._core.named_array import NamedArray
from learnbayes._core.recycling import recycled_together
from learnbayes._core.results import Result
from learnbayes._core.types import Array
from learnbayes.rbase.graphics.labels import texts
from learnbayes.rbase.vectors.reading import is_categorical, level_numbers

#: For each Axes that `barplot` has returned, the middles of its bars, which R returns instead.
bar_midpoints: WeakKeyDictionary[Any, Array] = WeakKeyDictionary()


def coordinates(x: object, y: object, recycle: bool = False) -> tuple[Array, Array]:
    """Read x and y, a matrix's first two columns, a dict with "x" and "y", or heights alone."""
    x, y, _, _ = x_and_y(x, y)
    across, up = positions(x, "x"), positions(y, "y")
    if recycle:
        across, up = recycled_together(across, up)
    check_same_length(x=across.size, y=up.size)
    return across, up


def x_and_y(x: object, y: object) -> tuple[object, object, str, str]:
    """The two coordinates, which `x` alone may hold, and the default labels of their axes."""
    if y is not None:
        return x, y, "x", "y"
    if x is None:
        return [], [], "x", "y"
    if isinstance(x, Mapping) and "x" in x and "y" in x and "coefficients" not in x:
        return x["x"], x["y"], "x", "y"  # those of a fitted model are its data, and not points
    if isinstance(x, Result):
        raise TypeError(f"a {type(x).__name__} has no plot of this kind; plot one of {list(x)}")
    if isinstance(x, pd.DataFrame):
        x = without_row_numbers(x, "x")
        if x.shape[1] > 1:
            return x.iloc[:, 0], x.iloc[:, 1], "x", "y"
    values = positions(x, "x") if is_categorical(x) else floats(x, "x")
    if values.ndim == 2 and values.shape[1] > 1:
        names = row_and_column_labels(x)[1] or ["x", "y"]
        return values[:, 0], values[:, 1], names[0], names[1]
    return np.arange(1.0, values.size + 1), x, "Index", "y"


def positions(values: object, name: str) -> Array:
    """Places along an axis: numbers, a factor's levels at 1, 2, ..., or the bars of a `barplot`."""
    for ax, midpoints in bar_midpoints.items():
        if ax is values:
            return midpoints
    if isinstance(values, NamedArray):  # a table's counts pair off with its bars, by columns
        values = np.asarray(values)
    return level_numbers(values) if is_categorical(values) else flat(values, name)


def name_of(values: object) -> str | None:
    """The name of a Series, which labels its axis. R would use the expression that was typed."""
    return values.name if isinstance(values, pd.Series) and isinstance(values.name, str) else None


def row_and_column_labels(x: object) -> list[list[Any]]:
    """The names of the rows and those of the columns, or none. A vector counts as one row."""
    axes: list[Any] = []
    if isinstance(x, NamedArray):
        axes = [names and names.labels.tolist() for names in x.axis_names]  # numbers stay numbers
    elif isinstance(x, pd.Series | pd.DataFrame):
        x = without_row_numbers(x, "x") if isinstance(x, pd.DataFrame) else x
        axes = [None if isinstance(axis, pd.RangeIndex) else axis for axis in x.axes]
    elif isinstance(x, Mapping):
        axes = [x.keys()]
    return [[] if names is None else list(names) for names in [None, None, *axes][-2:]]


def as_table(x: object) -> NamedArray | None:
    """`x` as a table of counts, if it comes from `table`, ``value_counts`` or ``crosstab``."""
    if isinstance(x, NamedArray):
        return None if x.titles is None else x
    if isinstance(x, pd.Series | pd.DataFrame) and _is_counts(x):
        titles = [str(axis.name or "") for axis in x.axes]
        return NamedArray(floats(x, "x"), *map(texts, x.axes), titles=titles)
    return None


def _is_counts(x: pd.Series[Any] | pd.DataFrame) -> bool:
    """Whether this is named as pandas names its counts, and so is not plain data."""
    if isinstance(x, pd.DataFrame):
        return all(axis.name for axis in x.axes)
    return x.name in ("count", "proportion") and not isinstance(x.index, pd.RangeIndex)


def is_factor(x: Any) -> bool:
    """Whether `x` holds the names of groups, and not numbers or numbers as text."""
    if is_categorical(x):
        return True
    if isinstance(x, np.ndarray | pd.Series) and x.dtype.kind in "biuf":
        return False
    vector = isinstance(x, list | tuple | np.ndarray | pd.Series)
    if not (vector and np.ndim(x) == 1 and any(isinstance(entry, str) for entry in x)):
        return False
    if pd.api.types.infer_dtype(x) != "string":
        return False
    return bool(pd.to_numeric(pd.Series(pd.unique(pd.Series(x).dropna())), errors="coerce").hasnans)
