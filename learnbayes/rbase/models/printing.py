"""Fits and their summaries, laid out as R prints them."""

import math
import re
import sys
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
import scipy

from learnbayes._core.named_array import NamedArray
from learnbayes._core.printing import named_text, padded, r_number, r_numbers, side_by_side
from learnbayes.rbase.models.families import GlmFamily, gaussian

_STARS = {0.001: "***", 0.01: "**", 0.05: "*", 0.1: "."}
_KEY = "---\nSignif. codes:  0 ‘***’ 0.001 ‘**’ 0.01 ‘*’ 0.05 ‘.’ 0.1 ‘ ’ 1"


def call_text(
    function: str, formula: str, arguments: Mapping[str, object], variables: Mapping[str, object]
) -> str:
    """A call as R shows it. An argument goes by the name that the caller has for it, if any."""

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


def lm_text(fit: Mapping[str, Any]) -> str:
    """The call and the coefficients."""
    return f"\nCall:\n{fit['call']}\n\nCoefficients:\n{_estimates(fit)}\n"


def glm_text(fit: Mapping[str, Any], dropped: int) -> str:
    """The call, the coefficients and the deviances."""
    null, deviance, aic = (_rounded(fit[k]) for k in ("null.deviance", "deviance", "aic"))
    return (
        f"\nCall:  {fit['call']}\n\nCoefficients:\n{_estimates(fit)}\n\n"
        f"Degrees of Freedom: {fit['df.null']} Total (i.e. Null);  {fit['df.residual']} Residual\n"
        f"{_dropped(dropped)}Null Deviance:\t    {null}\nResidual Deviance: {deviance} \tAIC: {aic}"
    )


def lm_summary_text(summary: Mapping[str, Any], weighted: bool, dropped: int) -> str:
    """The residuals, the table of coefficients, and how well the model fits."""
    df = summary["df"][1]
    text = (
        f"\nCall:\n{summary['call']}\n\n{'Weighted ' * weighted}Residuals:\n"
        f"{_residuals(summary['residuals'], df)}\n\n{_coefficients(summary)}\n\n"
        f"Residual standard error: {_rounded(summary['sigma'])} "
        f"on {df} degrees of freedom\n{_dropped(dropped)}"
    )
    if summary["fstatistic"] is None:
        return text
    value, model_df, _ = summary["fstatistic"]
    p = _p_values([scipy.special.fdtrc(model_df, df, value)], 4)[0]
    r_squared, adjusted, shown = (
        f"{x:5.4g}".replace("nan", "NaN").replace("inf", "Inf")
        for x in (summary["r.squared"], summary["adj.r.squared"], value)
    )
    return (
        f"{text}Multiple R-squared:  {r_squared},\tAdjusted R-squared:  {adjusted}\n"
        f"F-statistic: {shown} on {model_df:.0f} and {df} DF,  p-value: {p}\n"
    )


def glm_summary_text(summary: Mapping[str, Any], dropped: int) -> str:
    """The table of coefficients and the deviances."""
    null, deviance = _numbers([summary["null.deviance"], summary["deviance"]], 5)
    null_df, df = _numbers([summary["df.null"], summary["df.residual"]], 15)
    return (
        f"\nCall:\n{summary['call']}\n\n{_coefficients(summary)}\n\n"
        f"(Dispersion parameter for {summary['family'].family} family "
        f"taken to be {r_number(summary['dispersion'], 7)})\n\n"
        f"    Null deviance: {null}  on {null_df}  degrees of freedom\n"
        f"Residual deviance: {deviance}  on {df}  degrees of freedom\n"
        f"{_dropped(dropped)}AIC: {r_number(summary['aic'], 5)}\n\n"
        f"Number of Fisher Scoring iterations: {summary['iter']}\n"
    )


def _rounded(x: float) -> str:
    return r_number(float(f"{x:.4g}"), 4)


def _numbers(values: Iterable[float], digits: int) -> list[str]:
    return padded(r_numbers([float(x) for x in values], digits))


def _dropped(n: int) -> str:
    return f"  ({n} observation{'s' * (n > 1)} deleted due to missingness)\n" if n else ""


def _estimates(fit: Mapping[str, Any]) -> str:
    cells = [cell.replace("NaN", "NA") for cell in r_numbers(fit["coefficients"].tolist(), 4)]
    return named_text(fit["coefficients"].names, cells, "  ")


def _residuals(residuals: NamedArray, df: int) -> str:
    if df == 0:
        return f"ALL {len(residuals)} residuals are 0: no residual degrees of freedom!"
    if df <= 5:
        names = getattr(residuals, "names", [str(i + 1) for i in range(len(residuals))])
        return named_text(names, _numbers(residuals, 4))
    quartiles = np.quantile(residuals, [0, 0.25, 0.5, 0.75, 1])
    decimals = max(0, round(5 - math.log10(abs(quartiles).max() or 1)))
    cells = _numbers((round(q, decimals) for q in quartiles.tolist()), 4)
    return named_text(["Min", "1Q", "Median", "3Q", "Max"], cells)


def _coefficients(summary: Mapping[str, Any]) -> str:
    """The table of tests. Estimates and errors get enough decimals for four digits of each."""
    table, aliased = summary["coefficients"], summary["aliased"]
    both, ratios, p = np.asarray(table)[:, :2], table[:, 2], table[:, 3]
    smallest = min((abs(x) for x in both.flat if 0 < abs(x) < math.inf), default=1)
    decimals = max(1, 3 - math.floor(math.log10(smallest)))
    pairs = _numbers((round(x, decimals) for x in both.ravel().tolist()), 4)
    columns = [pairs[::2], pairs[1::2], _numbers(ratios.round(3), 4), _p_values(p.tolist(), 3)]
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


def _p_values(values: Sequence[float], digits: int) -> list[str]:
    """P-values as text: one format from 0.0001 up, another below, and "<2e-16" for the rest."""
    tiny = sys.float_info.epsilon
    cells: dict[float, str] = {}
    for group in ([p for p in values if p >= 1e-4], [p for p in values if tiny <= p < 1e-4]):
        cells |= zip(group, r_numbers(group, digits), strict=True)
    roomy = digits > 3 or any(len(cell) > 6 for cell in cells.values())
    below = f"<{' ' * roomy}{r_number(tiny, digits - 2)}"
    return [below if p < tiny else cells.get(p, "NaN") for p in values]
