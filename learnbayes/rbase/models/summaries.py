"""What the summary of a fit holds, and how it prints."""

from dataclasses import KW_ONLY

import scipy

from learnbayes._core.named_array import NamedArray
from learnbayes._core.notebook import Printed
from learnbayes._core.old_pickles import OnceInPandas
from learnbayes._core.printing import r_number
from learnbayes._core.results import Result, result
from learnbayes._core.types import Array
from learnbayes.rbase.models.families import GlmFamily
from learnbayes.rbase.models.printing import (
    aligned,
    dropped_note,
    four_digits,
    p_value_texts,
    residuals_text,
    tests_text,
)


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
            f"{residuals_text(self.residuals, df)}\n\n"
            f"{tests_text(self.coefficients, self.aliased)}\n\n"
            f"Residual standard error: {four_digits(self.sigma)} "
            f"on {df} degrees of freedom\n{dropped_note(self.dropped)}"
        )
        if self.fstatistic is None:
            return text
        value, model_df, _ = self.fstatistic.tolist()
        p = p_value_texts([scipy.special.fdtrc(model_df, df, value)], 4)[0]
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
        null, deviance = aligned([self.null_deviance, self.deviance], 5)
        null_df, df = aligned([self.df_null, self.df_residual], 15)
        return (
            f"\nCall:\n{self.call}\n\n{tests_text(self.coefficients, self.aliased)}\n\n"
            f"(Dispersion parameter for {self.family.family} family "
            f"taken to be {r_number(self.dispersion, 7)})\n\n"
            f"    Null deviance: {null}  on {null_df}  degrees of freedom\n"
            f"Residual deviance: {deviance}  on {df}  degrees of freedom\n"
            f"{dropped_note(self.dropped)}AIC: {r_number(self.aic, 5)}\n\n"
            f"Number of Fisher Scoring iterations: {self.iter}\n"
        )
