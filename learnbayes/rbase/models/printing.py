"""The pieces of text that R prints for a fit and for its summary."""

import math
import re
import sys
from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from learnbayes._core.named_array import NamedArray
from learnbayes._core.printing import named_text, padded, r_number, r_numbers, side_by_side
from learnbayes.rbase.models.families import GlmFamily, gaussian

_STARS = {0.001: "***", 0.01: "**", 0.05: "*", 0.1: "."}
_KEY = "---\nSignif. codes:  0 ‘***’ 0.001 ‘**’ 0.01 ‘*’ 0.05 ‘.’ 0.1 ‘ ’ 1"


def call_text(
    function: str, formula: str, arguments: Mapping[str, object], variables: Mapping[str, object]
) -> str:
    """A call as R shows it. An argument is shown as the name of the variable that holds it."""

    def shown(name: str, value: object) -> str:
        if isinstance(value, GlmFamily):
            return f'{value.family}(link = "{value.link}")'
        if isinstance(value, str):
            return f'"{value}"' if name == "family" else value
        if value is True or callable(value):
            return getattr(value, "__name__", "TRUE")
        return next((own for own in variables if variables[own] is value and own[0] != "_"), "...")

    given = [
        f"{name} = {shown(name, value)}"
        for name, value in arguments.items()
        if value is not None and value is not False and value is not gaussian
    ]
    formula = re.sub(r"\s*([~+])\s*", r" \1 ", formula.strip())
    lines = [""]
    for piece in re.split(
        r"(?<=, )|(?<= \+ )", ", ".join([f"{function}(formula = {formula}", *given])
    ):
        if len(lines[-1].lstrip()) > 60:
            lines.append("    ")
        lines[-1] += piece
    return "\n".join(lines) + ")"


def four_digits(x: float) -> str:
    """A number rounded to four significant digits."""
    return r_number(float(f"{x:.4g}"), 4)


def aligned(values: Iterable[float], digits: int) -> list[str]:
    """Numbers in one format and of one width."""
    return padded(r_numbers([float(x) for x in values], digits))


def dropped_note(n: int) -> str:
    """The line that says how many cases had a missing value, if any did."""
    return f"  ({n} observation{'s' * (n > 1)} deleted due to missingness)\n" if n else ""


def estimates_text(coefficients: NamedArray) -> str:
    """The estimates under their names."""
    cells = [cell.replace("NaN", "NA") for cell in r_numbers(coefficients.tolist(), 4)]
    return f"Coefficients:\n{named_text(coefficients.names, cells, '  ')}"


def residuals_text(residuals: NamedArray, df: int) -> str:
    """The quartiles of the residuals, or all of them if there are few."""
    if df == 0:
        return f"ALL {len(residuals)} residuals are 0: no residual degrees of freedom!"
    if df <= 5:
        names = getattr(residuals, "names", [str(i + 1) for i in range(len(residuals))])
        return named_text(names, aligned(residuals, 4))
    quartiles = np.quantile(residuals, [0, 0.25, 0.5, 0.75, 1])
    decimals = max(0, round(5 - math.log10(abs(quartiles).max() or 1)))
    cells = aligned((round(q, decimals) for q in quartiles.tolist()), 4)
    return named_text(["Min", "1Q", "Median", "3Q", "Max"], cells)


def tests_text(table: NamedArray, aliased: NamedArray) -> str:
    """The table of tests. Estimates and errors get enough decimals for four digits of each."""
    both, ratios, p = np.asarray(table)[:, :2], table[:, 2], table[:, 3]
    smallest = min((abs(x) for x in both.flat if 0 < abs(x) < math.inf), default=1)
    decimals = max(1, 3 - math.floor(math.log10(smallest)))
    pairs = aligned((round(x, decimals) for x in both.ravel().tolist()), 4)
    columns = [pairs[::2], pairs[1::2], aligned(ratios.round(3), 4), p_value_texts(p.tolist(), 3)]
    cells = np.full((len(aliased), 5), ["NA", "NA", "NA", "NA", ""], object)
    cells[~aliased, :4] = np.transpose(columns)
    cells[~aliased, 4] = [next((s for level, s in _STARS.items() if x <= level), "") for x in p]
    cells[:, 4] = padded(cells[:, 4].tolist(), str.ljust)
    shown = [[heading, *cells[:, j]] for j, heading in enumerate([*table.names, ""])]
    note = f" ({aliased.sum()} not defined because of singularities)" if aliased.any() else ""
    rows = ["", *aliased.names]
    has_stars = (p < 0.1).any()
    body = f"{side_by_side(rows, shown)}\n{_KEY}" if has_stars else side_by_side(rows, shown[:4])
    return f"Coefficients:{note}\n{body}"


def p_value_texts(values: Sequence[float], digits: int) -> list[str]:
    """P-values as text: one format from 0.0001 up, another below, and "<2e-16" for the rest."""
    tiny = sys.float_info.epsilon
    cells: dict[float, str] = {}
    for group in ([p for p in values if p >= 1e-4], [p for p in values if tiny <= p < 1e-4]):
        cells |= zip(group, r_numbers(group, digits), strict=True)
    roomy = digits > 3 or any(len(cell) > 6 for cell in cells.values())
    below = f"<{' ' * roomy}{r_number(tiny, digits - 2)}"
    return [below if p < tiny else cells.get(p, "NaN") for p in values]
