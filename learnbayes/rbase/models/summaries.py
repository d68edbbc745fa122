"""What the summary of a fit holds, and how it prints."""

import math
import sys
from collections.abc import Iterable, Sequence
from dataclasses import KW_ONLY

import numpy as np
import scipy

from learnbayes._core.named_array import NamedArray
from learnbayes._core.notebook import Printed
from learnbayes._core.printing import named_text, padded, r_number, r_numbers, side_by_side
from learnbayes._core.results import OnceInPandas, Result, result
from learnbayes._core.types import Array
from learnbayes.rbase.models.families import GlmFamily

_STARS = {0.001: "***", 0.01: "**", 0.05: "*", 0.1: "."}
_KEY = "---\nSignif. codes:  0 ‘***’ 0.001 ‘**’ 0.01 ‘*’ 0.05 ‘.’ 0.1 ‘ ’ 1"


@result
class LmSummary(Printed, OnceInPandas, Result):
    """The summary of a linear model.

    Attributes
    ----------
    coefficients, cov_unscaled : NamedArray
        Each estimate with its standard error, t value and p-value; and (XᵀWX)⁻¹.
    residuals : NamedArray
        The residuals, times the square roots of any weights.
    aliased : NamedArray
        Whether each coefficient could not be estimated.
    sigma, r_squared, adj_r_squared : float
        The residual standard error, and the share of the variance that is explained.
    df : ndarray
        The numbers of estimates, of residual degrees of freedom and of columns.
    fstatistic : NamedArray or None
        ``value``, ``numdf`` and ``dendf``, for the test against the intercept alone.

    Examples
    --------
    >>> round(lm("log(time) ~ nesting", data("birdextinct")).summary().r_squared, 2)
    0.43
    """

    call: str
    residuals: NamedArray
    coefficients: NamedArray
    aliased: NamedArray
    sigma: float
    df: Array
    r_squared: float
    adj_r_squared: float
    fstatistic: NamedArray | None
    cov_unscaled: NamedArray
    _: KW_ONLY
    weighted: bool
    dropped: int

    def __repr__(self) -> str:
        df = int(self.df[1])
        text = (
            f"\nCall:\n{self.call}\n\n{'Weighted ' * self.weighted}Residuals:\n"
            f"{_residuals_text(self.residuals, df)}\n\n"
            f"{_tests_text(self.coefficients, self.aliased)}\n\n"
            f"Residual standard error: {four_digits(self.sigma)} "
            f"on {df} degrees of freedom\n{dropped_note(self.dropped)}"
        )
        if self.fstatistic is None:
            return text
        value, model_df, _ = self.fstatistic.tolist()
        p = _p_value_texts([scipy.special.fdtrc(model_df, df, value)], 4)[0]
        r_squared, adjusted, shown = (
            f"{x:5.4g}".replace("nan", "NaN").replace("inf", "Inf")
            for x in (self.r_squared, self.adj_r_squared, value)
        )
        return (
            f"{text}Multiple R-squared:  {r_squared},\tAdjusted R-squared:  {adjusted}\n"
            f"F-statistic: {shown} on {model_df:.0f} and {df} DF,  p-value: {p}\n"
        )


@result
class GlmSummary(Printed, OnceInPandas, Result):
    """The summary of a generalised linear model.

    Attributes
    ----------
    coefficients : NamedArray
        Each estimate with its standard error, z or t value and p-value.
    dispersion : float
        The residual variance for the gaussian family, and otherwise 1.
    cov_unscaled, cov_scaled : NamedArray
        (XᵀWX)⁻¹, and that times the dispersion. The other parts are those of the fit.

    Examples
    --------
    >>> glm("survival ~ age", binomial, data("donner")).summary().coefficients.round(2)
                 Estimate  Std. Error  z value  Pr(>|z|)
    (Intercept)      1.82        1.00     1.82      0.07
    age             -0.07        0.03    -2.06      0.04
    """

    call: str
    family: GlmFamily
    deviance: float
    aic: float
    df_residual: int
    null_deviance: float
    df_null: int
    iter: int
    coefficients: NamedArray
    aliased: NamedArray
    dispersion: float
    df: Array
    cov_unscaled: NamedArray
    cov_scaled: NamedArray
    _: KW_ONLY
    dropped: int

    def __repr__(self) -> str:
        null, deviance = _aligned([self.null_deviance, self.deviance], 5)
        null_df, df = _aligned([self.df_null, self.df_residual], 15)
        return (
            f"\nCall:\n{self.call}\n\n{_tests_text(self.coefficients, self.aliased)}\n\n"
            f"(Dispersion parameter for {self.family.family} family "
            f"taken to be {r_number(self.dispersion, 7)})\n\n"
            f"    Null deviance: {null}  on {null_df}  degrees of freedom\n"
            f"Residual deviance: {deviance}  on {df}  degrees of freedom\n"
            f"{dropped_note(self.dropped)}AIC: {r_number(self.aic, 5)}\n\n"
            f"Number of Fisher Scoring iterations: {self.iter}\n"
        )


def four_digits(x: float) -> str:
    """A number rounded to four significant digits."""
    return r_number(float(f"{x:.4g}"), 4)


def _aligned(values: Iterable[float], digits: int) -> list[str]:
    """Numbers in one format and of one width."""
    return padded(r_numbers([float(x) for x in values], digits))


def dropped_note(n: int) -> str:
    """The line that says how many cases had a missing value, if any did."""
    return f"  ({n} observation{'s' * (n > 1)} deleted due to missingness)\n" if n else ""


def _residuals_text(residuals: NamedArray, df: int) -> str:
    """The quartiles of the residuals, or all of them if there are few."""
    if df == 0:
        return f"ALL {len(residuals)} residuals are 0: no residual degrees of freedom!"
    if df <= 5:
        # In a pickle of 0.2.0, the residuals have no names.
        names = getattr(residuals, "names", [str(i + 1) for i in range(len(residuals))])
        return named_text(names, _aligned(residuals, 4))
    quartiles = np.quantile(residuals, [0, 0.25, 0.5, 0.75, 1])
    decimals = max(0, round(5 - math.log10(abs(quartiles).max() or 1)))
    cells = _aligned((round(q, decimals) for q in quartiles.tolist()), 4)
    return named_text(["Min", "1Q", "Median", "3Q", "Max"], cells)


def _tests_text(table: NamedArray, aliased: NamedArray) -> str:
    """The table of tests. Estimates and errors get enough decimals for four digits of each."""
    estimates_and_errors, ratios, p = np.asarray(table)[:, :2].ravel(), table[:, 2], table[:, 3]
    smallest = min((abs(x) for x in estimates_and_errors if 0 < abs(x) < math.inf), default=1)
    decimals = max(1, 3 - math.floor(math.log10(smallest)))
    pairs = _aligned((round(x, decimals) for x in estimates_and_errors.tolist()), 4)
    texts = [pairs[::2], pairs[1::2], _aligned(ratios.round(3), 4), _p_value_texts(p.tolist(), 3)]

    # A coefficient that could not be estimated has a row of NA. The last column holds the stars.
    cells = np.full((len(aliased), 5), ["NA", "NA", "NA", "NA", ""], object)
    cells[~aliased, :4] = np.transpose(texts)
    cells[~aliased, 4] = [next((s for level, s in _STARS.items() if x <= level), "") for x in p]
    cells[:, 4] = padded(cells[:, 4].tolist(), str.ljust)
    shown = [[heading, *cells[:, j]] for j, heading in enumerate([*table.names, ""])]
    note = f" ({aliased.sum()} not defined because of singularities)" if aliased.any() else ""
    rows = ["", *aliased.names]
    has_stars = (p < 0.1).any()
    body = f"{side_by_side(rows, shown)}\n{_KEY}" if has_stars else side_by_side(rows, shown[:4])
    return f"Coefficients:{note}\n{body}"


def _p_value_texts(values: Sequence[float], digits: int) -> list[str]:
    """P-values as text: one format from 0.0001 up, another below, and "<2e-16" for the rest."""
    tiny = sys.float_info.epsilon
    cells: dict[float, str] = {}
    for group in ([p for p in values if p >= 1e-4], [p for p in values if tiny <= p < 1e-4]):
        cells |= zip(group, r_numbers(group, digits), strict=True)
    # R puts a space after the < if the other cells are wide enough.
    roomy = digits > 3 or any(len(cell) > 6 for cell in cells.values())
    below = f"<{' ' * roomy}{r_number(tiny, digits - 2)}"
    return [below if p < tiny else cells.get(p, "NaN") for p in values]
