"""R's functions that read a fit: its parts, how well it fits, and what it predicts."""

from __future__ import annotations

import math
import warnings
from typing import Any

import numpy as np
import scipy

from learnbayes import lazy_pandas as pd
from learnbayes._core.arguments import flag, match_arg, number
from learnbayes._core.domains import OPEN_UNIT
from learnbayes._core.named_array import NamedArray
from learnbayes._core.printing import r_numbers
from learnbayes._core.results import Result, check_result, result
from learnbayes._core.types import Booleans
from learnbayes.rbase.distributions.student import qt
from learnbayes.rbase.expressions.callers import callers_variables
from learnbayes.rbase.expressions.scope import Data
from learnbayes.rbase.models.families import DISTRIBUTIONS, LINKS
from learnbayes.rbase.models.fits import Fit, GlmFit, for_cases
from learnbayes.rbase.models.fitting import maximised_log_likelihood
from learnbayes.rbase.models.frame import complete_cases, new_cases
from learnbayes.rbase.models.summaries import GlmSummary, LmSummary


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
    type = match_arg(type or default, "type", ["deviance", "pearson", "working", "response"])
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


def deviance(object: Fit) -> float:
    """The deviance of a fit, which for `lm` is its weighted sum of squared residuals.

    R: ``deviance``.

    Examples
    --------
    >>> round(deviance(lm("y ~ 1", {"y": [1, 2, 6]})), 3)
    14.0
    """
    if isinstance(object, GlmFit):
        return object.deviance
    return float(np.sum(residuals(object, "pearson") ** 2))


def logLik(object: Fit) -> float:
    """The log likelihood of a fit, at its maximum.

    R: ``logLik``.

    Examples
    --------
    >>> round(logLik(glm("survival ~ age", binomial, data("donner"))), 3)
    -28.145
    """
    fit = as_fit(object)
    if isinstance(fit, GlmFit):
        return _parameters(fit) - fit.aic / 2
    w = np.ones(len(fit.y)) if fit.weights is None else fit.weights
    return maximised_log_likelihood(np.asarray(fit.residuals)[w > 0], w[w > 0])


def AIC(object: Fit, *others: Fit, k: float = 2) -> Any:
    """Akaike's criterion for a fit: −2 × its log likelihood, plus `k` for each parameter.

    R: ``AIC``. Several fits give a table, with a row for each.

    Examples
    --------
    >>> round(AIC(glm("survival ~ age", binomial, data("donner"))), 2)
    60.29
    """
    if others:
        return _table("AIC", [object, *others], [AIC(fit, k=k) for fit in (object, *others)])
    return -2 * logLik(object) + number(k, "k") * _parameters(object)


def BIC(object: Fit, *others: Fit) -> Any:
    """Schwarz's criterion: `AIC` with log n for each parameter.

    R: ``BIC``.

    Examples
    --------
    >>> round(BIC(glm("survival ~ age", binomial, data("donner"))), 2)
    63.9
    """
    if others:
        return _table("BIC", [object, *others], [BIC(fit) for fit in (object, *others)])
    fit = as_fit(object)
    # As in R, a case of weight 0 counts for glm and not for lm.
    n = len(fit.y) if isinstance(fit, GlmFit) else fit.df_residual + fit.rank
    return AIC(fit, k=math.log(n))


def _table(name: str, fits: list[Fit], values: list[float]) -> pd.DataFrame:
    """The `values` of a criterion for several fits, beside their numbers of parameters."""
    if len({len(fit.y) for fit in fits}) > 1:
        raise ValueError(f"the fits have different numbers of cases, so {name} cannot compare them")
    return pd.DataFrame({"df": [*map(_parameters, fits)], name: values})


def _parameters(fit: Fit) -> int:
    """The coefficients, and the variance if the errors are normal."""
    return fit.rank + (not isinstance(fit, GlmFit) or fit.family.family == "gaussian")


def confint(object: Fit, parm: object = None, level: float = 0.95) -> NamedArray:
    """Confidence intervals for the coefficients of a linear model, from Student's t.

    R: ``confint``. A fit of `glm`, for which R profiles the likelihood, is refused.

    Parameters
    ----------
    object : LmFit
        A fit of `lm`.
    parm : str or list of str, optional
        The names of the coefficients; by default all.
    level : float
        The coverage.

    Returns
    -------
    NamedArray
        A row for each coefficient, with its two limits.

    Examples
    --------
    >>> confint(lm("y ~ x", {"x": [1, 2, 3, 4], "y": [3, 5, 6, 10]})).round(2)
                2.5 % 97.5 %
    (Intercept) -4.50   5.50
    x            0.37   4.03
    """
    if isinstance(fit := as_fit(object), GlmFit):
        raise TypeError(
            "object must be a fit of lm; for rough limits from glm, "
            "take coef(fit) ± qnorm(0.975) * np.sqrt(diag(vcov(fit)))"
        )
    tail = (1 - number(level, "level", OPEN_UNIT)) / 2
    known = list(fit.x.names)
    wanted = known if parm is None else np.ravel(np.array(parm)).tolist()
    if not set(wanted) <= set(known):
        raise ValueError(f"parm must give names from {known}, but got {wanted}")
    t = qt(tail, fit.df_residual, lower_tail=False) if fit.df_residual else np.nan
    errors = np.sqrt(np.diag(vcov(fit)))
    limits = np.asarray(fit.coefficients)[:, np.newaxis] + np.outer(errors, [-t, t])
    if parm is not None:
        limits = limits[[*map(known.index, wanted)]]
    percents = r_numbers([100 * tail, 100 * (1 - tail)], 3)
    return NamedArray(limits, wanted, [f"{one} %" for one in percents])


@result
class ModelPrediction(Result):
    """Predictions with their standard errors.

    Attributes
    ----------
    fit : NamedArray
        What `predict` gives without ``se_fit``.
    se_fit : NamedArray
        The standard error of each predicted mean.
    df, residual_scale : int, float
        The residual degrees of freedom, and the square root of the dispersion.

    Examples
    --------
    >>> fit = lm("y ~ x", {"x": [1, 2, 3, 4], "y": [3, 5, 6, 10]})
    >>> predict(fit, {"x": 5}, se_fit=True).se_fit.round(3)
        1
    1.162
    """

    fit: NamedArray
    se_fit: NamedArray
    df: int
    residual_scale: float


def predict(
    object: Fit,
    newdata: Data | None = None,
    *,
    type: str | None = None,
    se_fit: bool = False,
    interval: str = "none",
    level: float = 0.95,
) -> Any:
    """Predict from a fit of `lm` or `glm`.

    R: ``predict``.

    Parameters
    ----------
    object : LmFit or GlmFit
        A fit.
    newdata : DataFrame or dict, optional
        The covariates at which to predict. By default, those of the fit.
    type : {"link", "response"}, optional
        For `glm`, the linear predictor (the default) or the mean.
    se_fit : bool
        Whether to give standard errors too.
    interval : {"none", "confidence", "prediction"}
        For `lm`, an interval for the mean, or for a new case. A new case has weight 1.
    level : float
        The interval's coverage.

    Returns
    -------
    NamedArray or ModelPrediction
        The predictions; with an interval, the columns ``fit``, ``lwr`` and ``upr``; with
        `se_fit`, either of these as a part of a `ModelPrediction`.

    Examples
    --------
    >>> fit = lm("y ~ x", {"x": [1, 2, 3, 4], "y": [3, 5, 6, 10]})
    >>> predict(fit, {"x": [5, 6]}, interval="prediction").round(2)
       fit  lwr   upr
    1 11.5 5.05 17.95
    2 13.7 5.85 21.55
    """
    fit = as_fit(object)
    type = match_arg(type or "link", "type", ["link", "response"])
    interval = match_arg(interval, "interval", ["none", "confidence", "prediction"])
    se_fit, level = flag(se_fit, "se_fit"), number(level, "level", OPEN_UNIT)
    if interval != "none" and isinstance(fit, GlmFit):
        raise ValueError("interval is for fits of lm; for glm, use se_fit=True")
    x, offset = fit.x, 0.0 if fit.offset is None else fit.offset
    known = ~np.isnan(np.asarray(fit.coefficients))
    if newdata is not None:
        x, offset = new_cases(fit.spec, newdata, callers_variables())
        _check_new(x, fit, known)

    X = np.asarray(x)[:, known]
    mean = X @ np.asarray(fit.coefficients)[known] + offset
    error = np.sqrt(fit.dispersion * np.einsum("ij,ij->i", X @ np.asarray(fit.unscaled), X))
    if type == "response" and isinstance(fit, GlmFit):
        link = LINKS[fit.family.link]
        with np.errstate(all="ignore"):
            mean, error = link.mean(mean), error * abs(link.slope(mean))
    found = for_cases(mean, x)
    if interval != "none":
        weights = fit.weights if newdata is None and fit.weights is not None else 1
        with np.errstate(divide="ignore"):
            noise = fit.dispersion / weights if interval == "prediction" else 0
        margin = scipy.special.stdtrit(fit.df_residual, (1 + level) / 2) * np.sqrt(error**2 + noise)
        limits = np.column_stack([mean, mean - margin, mean + margin])
        found = NamedArray(limits, x.axis_names[0], ["fit", "lwr", "upr"])
    if se_fit:
        return ModelPrediction(found, for_cases(error, x), fit.df_residual, fit.dispersion**0.5)
    return found


def _check_new(x: NamedArray, fit: Fit, known: Booleans) -> None:
    """Refuse columns that differ from the fit's. Warn of predictions that are not unique."""
    if len(x.names) != len(known) or (set(x.names) == set(fit.x.names) and x.names != fit.x.names):
        raise ValueError(f"newdata gives the columns {x.names}, but the fit has {fit.x.names}")
    if not known.all():
        # The prediction is sure only where the new columns are collinear in the same way.
        old, new = np.asarray(fit.x), np.asarray(x)
        relation = np.linalg.lstsq(old[:, known], old[:, ~known])[0]
        if (abs(new[:, known] @ relation - new[:, ~known]) > 1e-6 * abs(old).max()).any():
            message = "the fit has collinear columns, so some of these predictions are arbitrary"
            warnings.warn(message, stacklevel=3)
