"""coda's tables, laid out as R prints them."""

from typing import TypeAlias

import pandas as pd

from learnbayes._core.printing import named_text, r_numbers, r_text

Table: TypeAlias = "pd.DataFrame | pd.Series[float]"


def rounded_text(table: Table, digits: int) -> str:
    """A table or a named vector, to so many significant digits."""
    if isinstance(table, pd.Series):
        return named_text(list(table.index), r_numbers(table.tolist(), digits))
    return r_text(table.apply(lambda column: r_numbers(column.tolist(), digits)))


def numbered(count: int, pattern: str) -> list[str]:
    """R's stand-ins for names, such as var1, var2, ..."""
    return [pattern.format(i + 1) for i in range(count)]


def without_stand_ins(table: Table) -> Table:
    """A table whose rows are [1,], [2,], ... if its variables have no names of their own."""
    n = len(table)
    if list(table.index) != numbered(n, "var{}"):
        return table
    return table.set_axis([stub.rjust(len(f"[{n + 1},]")) for stub in numbered(n, "[{},]")])
