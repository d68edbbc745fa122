"""R's generic summary."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from learnbayes import lazy_pandas as pd
from learnbayes._core.labels import text_names_of, without_row_numbers
from learnbayes._core.named_array import NamedArray
from learnbayes._core.printing import named_text, padded, r_label, r_numbers, side_by_side
from learnbayes._core.results import Result
from learnbayes._core.types import Array
from learnbayes.rbase.summaries.spread import QUARTILES, quantiles
from learnbayes.rbase.vectors.factors import table
from learnbayes.rbase.vectors.reading import (
    entries,
    is_categorical,
    is_dict_of_columns,
    is_missing,
)
from learnbayes.rbase.vectors.selecting import sort

_STATISTICS = ("Min.", "1st Qu.", "Median", "Mean", "3rd Qu.", "Max.")
_MISSING = "NA's"


class VectorSummary(NamedArray):
    """The summary of one variable: a named vector that prints as in R, to four digits."""

    def __repr__(self) -> str:
        return named_text(self.names, _texts(self)) if self.names else super().__repr__()


class TableSummary(dict[Any, "pd.Series[Any]"]):
    """The summary of each column, as a Series. ``pd.DataFrame`` makes one table of them."""

    def __setitem__(self, name: Any, part: VectorSummary | pd.Series[Any]) -> None:
        # The pickles of release 0.2.0 hold a VectorSummary for each column.
        super().__setitem__(name, part.to_pandas() if isinstance(part, NamedArray) else part)

    def __repr__(self) -> str:
        height = max(map(len, self.values()), default=0)
        columns = [_column_lines(r_label(name), part, height) for name, part in self.items()]
        return side_by_side([""] * (height + 1), columns)


def summary(x: object, *args: object, **kwargs: object) -> Any:
    """Summarise a variable, each column of a table, or a result.

    R: ``summary``.

    Parameters
    ----------
    x : array-like, DataFrame or result
        A result summarises itself, by its own ``summary`` method. For the summary of a chain of
        draws, give ``mcmc(x)``.
    *args, **kwargs
        The options of that method, such as `coverage`.

    Returns
    -------
    VectorSummary, TableSummary or a result's own
        For numbers: the extremes, the quartiles, the mean and the count of any missing values. Text
        is counted, as R counts a factor. A matrix or table has such a summary for each column.

    Examples
    --------
    >>> summary(data("studentdata")["Haircut"])
       Min. 1st Qu.  Median    Mean 3rd Qu.    Max.    NA's
       0.00   10.00   16.00   25.91   30.00  180.00      20
    >>> print(summary([2, 4, 9])["Mean"])
    5.0
    """
    if callable(method := getattr(x, "summary", None)):
        return method(*args, **kwargs)
    if isinstance(x, Result):
        raise TypeError(f"a {type(x).__name__} has no summary; print it, or take one of {list(x)}")
    if args or kwargs:
        raise TypeError(
            f"the summary of plain values takes no options, but got {[*args, *kwargs]}; "
            "for draws use summary(mcmc(x)), and for other probabilities use quantile"
        )
    if isinstance(x, pd.DataFrame):
        x = without_row_numbers(x, "x")
        if not x.columns.is_unique or isinstance(x.columns, pd.RangeIndex):
            x = x.set_axis(_column_names(x.columns), axis=1)
    elif not is_dict_of_columns(x):
        values = x if isinstance(x, pd.Series | pd.Categorical) else entries(x, "x", mixed=True)
        if values.ndim != 2:
            return _of_variable(values, 100)
        x = dict(
            zip(_column_names(text_names_of(x) or range(values.shape[1])), values.T, strict=True)
        )
    return TableSummary({name: _of_variable(column, 7).to_pandas() for name, column in x.items()})


def _column_names(given: Iterable[Any]) -> list[str]:
    """V1, V2, ... in the place of names that are blank, repeated or mere positions."""
    names = list(given)
    return [
        name if isinstance(name, str) and name and names.index(name) == j else f"V{j + 1}"
        for j, name in enumerate(names)
    ]


def _of_variable(x: Any, most_lines: int) -> VectorSummary:
    """R's six numbers, or else counts, in which the rarest are joined to fit `most_lines`."""
    values = x if is_categorical(x) else entries(x, "x").ravel()
    missing = is_missing(np.asarray(values))
    ending = {_MISSING: int(missing.sum())} if missing.any() else {}
    if values.dtype == float:
        return _vector_summary(_six_numbers(values[~missing]) | ending, float)
    counts = table(values)
    if len(counts) > (room := most_lines - len(ending)):
        counts = sort(counts, decreasing=True)
        ending = {"(Other)": int(counts[room - 1 :].sum())} | ending
        counts = counts[: room - 1]
    parts = dict(zip(counts.names, map(int, counts), strict=True)) | ending
    if values.dtype == bool:
        return _vector_summary({"Mode": "logical", **parts}, object)
    return _vector_summary(parts, int)


def _vector_summary(parts: Mapping[str, object], kind: type) -> VectorSummary:
    return VectorSummary(np.array(list(parts.values()), kind), list(parts))


def _six_numbers(x: Array) -> dict[str, float]:
    if x.size == 0:
        return dict.fromkeys(_STATISTICS, math.nan)
    numbers = quantiles(x, QUARTILES)
    unit = 2.0**64 if max(-numbers[0], numbers[-1]) > 1e280 else 1  # or the sum would overflow
    with np.errstate(invalid="ignore"):
        numbers.insert(3, float(np.mean(x / unit)) * unit)
    return dict(zip(_STATISTICS, numbers, strict=True))


def _texts(part: VectorSummary | pd.Series[Any]) -> list[str]:
    """The entries as R prints them. What is negligible beside the largest is shown as 0."""
    if part.dtype != float:
        return [*map(str, part)]
    six, missing = part.tolist()[:6], part.tolist()[6:]
    largest = max((abs(number) for number in six if math.isfinite(number)), default=0)
    decimals = max(0, math.floor(8.5 - math.log10(largest or 1)))
    texts = r_numbers([round(number, decimals) for number in six], digits=4)
    return [*texts, *(f"{count:.0f}" for count in missing)]


def _column_lines(name: str, part: pd.Series[Any], height: int) -> list[str]:
    """A column of the summary of a table: its heading, and then lines such as "Mean   :5.2"."""
    labels, texts = [*map(r_label, part.index)], _texts(part)
    left = max(map(len, labels), default=0)
    if part.dtype == float:
        texts[:6] = padded(texts[:6])
    elif part.dtype != object:
        texts = padded(texts)
    lines = [f"{label:{left}}:{text}  " for label, text in zip(labels, texts, strict=True)]
    lines = [" " * max(0, math.floor(left - len(name) / 2)) + name, *lines]
    return padded(lines + [""] * (height + 1 - len(lines)), str.ljust)
