"""R's functions that take one part from a fit."""

from __future__ import annotations

import numpy as np

from learnbayes._core.named_array import NamedArray
from learnbayes._core.results import check_result
from learnbayes.rbase.expressions.callers import callers_variables
from learnbayes.rbase.expressions.scope import Data
from learnbayes.rbase.models.families import DISTRIBUTIONS
from learnbayes.rbase.models.fits import Fit, GlmFit, for_cases
from learnbayes.rbase.models.frame import complete_cases, new_cases
from learnbayes.rbase.models.summaries import GlmSummary, LmSummary
from learnbayes.rbase.vectors.choices import chosen


def as_fit(object: object) -> Fit:
    """Refuse anything but a fit."""
    return check_result(object, "object", Fit, "lm or glm")


def coef(object: Fit | LmSummary | GlmSummary) -> NamedArray:
    """The estimated coefficients of a model.

    R: ``coef``.

    Parameters
    ----------
    object : LmFit or GlmFit
        A fit, or its summary.

    Returns
    -------
    NamedArray
        The estimates, by name or by position. For a summary, its table of coefficients.

    Examples
    --------
    >>> beta = coef(lm("y ~ x", {"x": [1, 2, 3, 4], "y": [3, 5, 6, 10]}))
    >>> print(round(beta[0], 3), round(beta["x"], 3))
    0.5 2.2
    """
    source = object if isinstance(object, LmSummary | GlmSummary) else as_fit(object)
    return source.coefficients.copy()


def vcov(object: Fit) -> NamedArray:
    """The estimated covariance matrix of a model's coefficients.

    R: ``vcov``.

    Parameters
    ----------
    object : LmFit or GlmFit
        A fit.

    Returns
    -------
    NamedArray
        A row and a column for each coefficient; NaN for those that could not be estimated.

    Examples
    --------
    >>> vcov(lm("y ~ x", {"x": [1, 2, 3, 4], "y": [3, 5, 6, 10]})).round(3)
                 (Intercept)     x
    (Intercept)         1.35 -0.45
    x                  -0.45  0.18
    """
    fit = as_fit(object)
    known = ~np.isnan(fit.coefficients)
    covariance = np.full((len(known), len(known)), np.nan)
    covariance[np.ix_(known, known)] = fit.dispersion * fit.unscaled
    return NamedArray(covariance, fit.x.names, fit.x.names)


def fitted(object: Fit) -> NamedArray:
    """The fitted mean of each case that a model used.

    R: ``fitted``.

    Parameters
    ----------
    object : LmFit or GlmFit
        A fit.

    Returns
    -------
    NamedArray

    Examples
    --------
    >>> fitted(lm("y ~ x", {"x": [1, 2, 3, 4], "y": [3, 5, 6, 10]})).round(3)
      1   2   3   4
    2.7 4.9 7.1 9.3
    """
    return as_fit(object).fitted_values.copy()


def residuals(object: Fit, type: str | None = None) -> NamedArray:
    """How far each case that a model used lies from its fitted mean.

    R: ``residuals``.

    Parameters
    ----------
    object : LmFit or GlmFit
        A fit.
    type : {"deviance", "pearson", "working", "response"}, optional
        By default "response", y − μ, for `lm`, and "deviance" for `glm`.

    Returns
    -------
    NamedArray

    Examples
    --------
    >>> residuals(lm("y ~ x", {"x": [1, 2, 3, 4], "y": [3, 5, 6, 10]})).round(3)
       1    2    3    4
     0.3  0.1 -1.1  0.7
    """
    fit = as_fit(object)
    default = "deviance" if isinstance(fit, GlmFit) else "response"
    type = chosen(type or default, "type", ["deviance", "pearson", "working", "response"])
    y, mu = np.asarray(fit.y), np.asarray(fit.fitted_values)
    if type == "working":
        values = np.asarray(fit.residuals)
    elif type == "response":
        values = y - mu
    elif not isinstance(fit, GlmFit):
        values = (y - mu) * np.sqrt(1 if fit.weights is None else fit.weights)
    elif type == "pearson":
        variance = DISTRIBUTIONS[fit.family.family].variance(mu)
        values = (y - mu) * np.sqrt(fit.prior_weights / variance)
    else:
        deviances = fit.prior_weights * DISTRIBUTIONS[fit.family.family].deviance(y, mu)
        values = np.sign(y - mu) * np.sqrt(np.maximum(deviances, 0))
    return for_cases(values, fit.x)


def resid(object: Fit, type: str | None = None) -> NamedArray:
    """The same as `residuals`.

    R: ``resid``.

    Examples
    --------
    >>> resid(lm("y ~ 1", {"y": [1, 2, 6]})).round(3)
     1  2  3
    -2 -1  3
    """
    return residuals(object, type)


def model_matrix(object: Fit | str, data: Data | None = None) -> NamedArray:
    """The design matrix of a fit or of a formula.

    R: ``model.matrix``.

    Parameters
    ----------
    object : LmFit, GlmFit or str
        A fit, or a formula as for `lm`, whose response may be left out.
    data : DataFrame or dict, optional
        The variables of a formula.

    Returns
    -------
    NamedArray
        R's columns under R's names, and a row for each case that has no missing value.

    Examples
    --------
    >>> model_matrix("~ g * x", {"g": ["a", "b", "b"], "x": [1, 2, 3]})
      (Intercept) gb x gb:x
    1           1  0 1    0
    2           1  1 2    2
    3           1  1 3    3
    """
    if isinstance(object, str):
        return complete_cases(object, data, callers_variables(), {}, to_fit=False).x
    fit = as_fit(object)
    return fit.x.copy() if data is None else new_cases(fit.spec, data, callers_variables())[0]
