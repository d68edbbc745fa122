"""coda's tables, laid out as R prints them."""

from typing import Any

import pandas as pd

from learnbayes._core.printing import named_text, r_numbers, r_text


def rounded_text(table: "pd.DataFrame | pd.Series[Any]", digits: int) -> str:
    """A table or a named vector, to so many significant digits."""
    if isinstance(table, pd.Series):
        return named_text(list(table.index), r_numbers(table.tolist(), digits))
    return r_text(table.apply(lambda column: r_numbers(column.tolist(), digits)))


def places(count: int, pattern: str) -> list[str]:
    """R's stand-ins for names, such as [1,] or var1."""
    width = len(pattern.format(count + 1)) if pattern == "[{},]" else 0
    return [pattern.format(i + 1).rjust(width) for i in range(count)]
