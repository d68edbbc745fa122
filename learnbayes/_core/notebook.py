"""Show a result in a notebook: as a compact HTML table, or as it prints."""

import sys
from collections.abc import Callable, Mapping
from html import escape
from typing import Any

import numpy as np

from learnbayes import lazy_pandas as pd
from learnbayes._core.printing import r_numbers

_MOST_SHOWN = 12


def ipython_shell() -> Any:
    """The IPython that runs this notebook or prompt, or None if there is none."""
    return sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None


class Printed:
    """Has a notebook show a result's printed text. List it first among the base classes."""

    def _repr_html_(self) -> str:
        return f"<pre>{escape(repr(self))}</pre>"


def html_table(parts: Mapping[str, Any]) -> str:
    """A row for each part. All text is escaped, as labels come from users."""
    cell = 'style="text-align:left;vertical-align:top;white-space:nowrap"'
    rows = (
        f"<tr><th {cell}>{escape(name)}</th><td {cell}>{html_value(value)}</td></tr>"
        for name, value in parts.items()
    )
    return f"<table>{''.join(rows)}</table>"


def html_value(value: Any) -> str:
    """A vector with names or a matrix as a table, and other values as a line of text."""
    if any(getattr(value, "axis_names", ())) and value.ndim < 3:
        value = value.to_pandas()
    if isinstance(value, pd.Series):
        return _frame(value.to_frame().T, index=False)
    if np.ndim(value) == 2:
        return _frame(pd.DataFrame(value, copy=True), index=True)
    values = np.atleast_1d(value)
    shown = values[:_MOST_SHOWN].tolist()
    texts = r_numbers(shown) if values.dtype.kind == "f" else map(str, shown)
    rest = f", … ({values.size} values)" if values.size > _MOST_SHOWN else ""
    return escape(", ".join(texts) + rest)


def _format_of(column: "pd.Series[Any]") -> Callable[[Any], str]:
    """How to write the cells of a column: as in R, its numbers share their decimals."""
    if column.dtype != float:
        return str
    shown = [*column.iloc[:_MOST_SHOWN], *column.iloc[-_MOST_SHOWN:]]
    return lambda number: r_numbers([number, *shown])[0].strip()


def _frame(frame: pd.DataFrame, index: bool) -> str:
    return frame.to_html(
        index=index,
        max_rows=_MOST_SHOWN // 2 if len(frame) > 2 * _MOST_SHOWN else None,
        max_cols=_MOST_SHOWN,
        formatters=[_format_of(frame.iloc[:, j]) for j in range(frame.shape[1])],
        show_dimensions=max(frame.shape) > _MOST_SHOWN,
        border=0,
    )
