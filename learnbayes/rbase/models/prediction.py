"""What a fit predicts, and how precisely."""

from __future__ import annotations

import warnings
from typing import Any

import numpy as np
import scipy

from learnbayes._core.arguments import flag, number
from learnbayes._core.domains import OPEN_UNIT
from learnbayes._core.named_array import NamedArray, with_names
from learnbayes._core.results import Result, result
from learnbayes._core.types import Booleans
from learnbayes.rbase.expressions.callers import callers_variables
from learnbayes.rbase.expressions.scope import Data
from learnbayes.rbase.models.extractors import as_fit
from learnbayes.rbase.models.families import LINKS
from learnbayes.rbase.models.fits import Fit, GlmFit, for_cases
from learnbayes.rbase.models.frame import new_cases
from learnbayes.rbase.vectors.choices import chosen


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
    type = chosen(type or "link", "type", ["link", "response"])
    interval = chosen(interval, "interval", ["none", "confidence", "prediction"])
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
        found = with_names(limits, x.axis_names[0], ["fit", "lwr", "upr"])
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
