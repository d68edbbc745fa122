"""Standard errors and tests for a fit."""

from collections.abc import Mapping
from dataclasses import KW_ONLY
from typing import Any

import numpy as np
import scipy

from learnbayes._core.named_array import NamedArray, with_names
from learnbayes._core.notebook import Printed
from learnbayes._core.old_pickles import OnceInPandas
from learnbayes._core.results import Result, result
from learnbayes._core.types import Array
from learnbayes.rbase.models.families import GlmFamily
from learnbayes.rbase.models.printing import glm_summary_text, lm_summary_text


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
    >>> round(lb.lm("log(time) ~ nesting", lb.data("birdextinct")).summary().r_squared, 2)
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
        return lm_summary_text(self, self.weighted, self.dropped)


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
    >>> lb.glm("survival ~ age", lb.binomial, lb.data("donner")).summary().coefficients.round(2)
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
        return glm_summary_text(self, self.dropped)


def summarise_lm(
    fit: Mapping[str, Any], intercept: bool, unscaled: NamedArray, variance: float, dropped: int
) -> LmSummary:
    """Compare the variation that a linear model explains with what it leaves."""
    w = np.ones(len(fit["y"])) if fit["weights"] is None else fit["weights"]
    explained = fit["fitted.values"] - (0 if fit["offset"] is None else fit["offset"])
    if intercept:
        explained = explained - np.average(explained, weights=w)
    model_squares, residual_squares = w @ explained**2, w @ fit["residuals"] ** 2
    model_df, df = fit["rank"] - intercept, fit["df.residual"]
    with np.errstate(all="ignore"):
        r_squared = model_squares / (model_squares + residual_squares)
        adjusted = 1 - (1 - r_squared) * (model_df + df) / df if df else np.nan
        test = [model_squares / model_df / variance, model_df, df]
    return LmSummary(
        **_shared(fit, unscaled, variance, df),
        residuals=fit["residuals"] * np.sqrt(w),
        sigma=variance**0.5,
        r_squared=float(r_squared) if model_df else 0.0,
        adj_r_squared=float(adjusted) if model_df else 0.0,
        fstatistic=NamedArray(test, ["value", "numdf", "dendf"]) if model_df else None,
        weighted=bool(np.ptp(w)),
        dropped=dropped,
    )


def summarise_glm(
    fit: Mapping[str, Any], unscaled: NamedArray, dispersion: float, dropped: int
) -> GlmSummary:
    """Test each coefficient: by t if the dispersion was estimated, and otherwise by z."""
    df = fit["df.residual"] if fit["family"].family == "gaussian" else None
    same = ["family", "deviance", "aic", "df_residual", "null_deviance", "df_null", "iter"]
    return GlmSummary(
        **_shared(fit, unscaled, dispersion, df),
        **{name: fit[name] for name in same},
        dispersion=dispersion,
        cov_scaled=NamedArray(dispersion * unscaled, *unscaled.dimnames),
        dropped=dropped,
    )


def _shared(
    fit: Mapping[str, Any], unscaled: NamedArray, dispersion: float, df: int | None
) -> dict[str, Any]:
    aliased = np.isnan(fit["coefficients"])
    estimates = fit["coefficients"][~aliased]
    errors = np.sqrt(dispersion * np.diag(unscaled))
    with np.errstate(all="ignore"):
        ratios = estimates / errors
    tail = scipy.special.ndtr(-abs(ratios)) if df is None else scipy.special.stdtr(df, -abs(ratios))
    letter = "z" if df is None else "t"
    headings = ["Estimate", "Std. Error", f"{letter} value", f"Pr(>|{letter}|)"]
    table = np.asarray(np.column_stack([estimates, errors, ratios, 2 * tail]))
    return {
        "call": fit["call"],
        "coefficients": with_names(table, unscaled.names, headings),
        "aliased": aliased,
        "df": np.array([fit["rank"], fit["df.residual"], len(aliased)]),
        "cov_unscaled": unscaled.copy(),
    }
