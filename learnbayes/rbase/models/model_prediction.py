"""What a fit predicts, and how precisely."""

import warnings
from typing import Any

import numpy as np
import pandas as pd
import scipy

from learnbayes._core.arguments import flag, number
from learnbayes._core.domains import OPEN_UNIT
from learnbayes._core.results import Result, result
from learnbayes._core.types import Array, Booleans
from learnbayes.rbase.models.extractors import as_fit
from learnbayes.rbase.models.fitted_models import Fit, GlmFit
from learnbayes.rbase.models.formula_scope import Data, callers_variables
from learnbayes.rbase.models.glm_families import in_statsmodels
from learnbayes.rbase.models.model_frame import new_cases
from learnbayes.rbase.vectors.choices import chosen
from learnbayes.rbase.vectors.named_types import NamedMatrix


@result
class ModelPrediction(Result):
    """Predictions with their standard errors.

    Attributes
    ----------
    fit : ndarray or DataFrame
        What `predict` gives without ``se_fit``.
    se_fit : ndarray
        The standard error of each predicted mean.
    df, residual_scale : int, float
        The residual degrees of freedom, and the square root of the dispersion.

    Examples
    --------
    >>> fit = lb.lm("y ~ x", {"x": [1, 2, 3, 4], "y": [3, 5, 6, 10]})
    >>> lb.predict(fit, {"x": 5}, se_fit=True).se_fit.round(3)
    array([1.162])
    """

    fit: Array | pd.DataFrame
    se_fit: Array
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
    ndarray, DataFrame or ModelPrediction
        The predictions; with an interval, the columns ``fit``, ``lwr`` and ``upr``; with
        `se_fit`, either of these as a part of a `ModelPrediction`.

    Examples
    --------
    >>> fit = lb.lm("y ~ x", {"x": [1, 2, 3, 4], "y": [3, 5, 6, 10]})
    >>> lb.predict(fit, {"x": [5, 6]}, interval="prediction").round(2)
          fit  lwr   upr
    [1,] 11.5 5.05 17.95
    [2,] 13.7 5.85 21.55
    """
    fit = as_fit(object)
    type = chosen(type or "link", "type", ["link", "response"])
    interval = chosen(interval, "interval", ["none", "confidence", "prediction"])
    se_fit, level = flag(se_fit, "se_fit"), number(level, "level", OPEN_UNIT)
    if interval != "none" and isinstance(fit, GlmFit):
        raise ValueError("interval is for fits of lm; for glm, use se_fit=True")
    x, offset = fit.x, 0.0 if fit.offset is None else fit.offset
    known = ~np.isnan(fit.coefficients)
    if newdata is not None:
        x, offset = new_cases(fit.recipe, newdata, callers_variables())
        _check_new(x, fit, known)

    X = x.to_numpy()[:, known]
    mean = X @ fit.coefficients[known] + offset
    error = np.sqrt(fit.dispersion * np.einsum("ij,ij->i", X @ fit.unscaled.to_numpy(), X))
    if type == "response" and isinstance(fit, GlmFit):
        link = in_statsmodels(fit.family).link
        with np.errstate(all="ignore"):
            mean, error = link.inverse(mean), error * abs(link.inverse_deriv(mean))
    if interval != "none":
        weights = fit.weights if newdata is None and fit.weights is not None else 1
        with np.errstate(divide="ignore"):
            noise = fit.dispersion / weights if interval == "prediction" else 0
        margin = scipy.special.stdtrit(fit.df_residual, (1 + level) / 2) * np.sqrt(error**2 + noise)
        mean = NamedMatrix({"fit": mean, "lwr": mean - margin, "upr": mean + margin}, x.index)
    return ModelPrediction(mean, error, fit.df_residual, fit.dispersion**0.5) if se_fit else mean


def _check_new(x: pd.DataFrame, fit: Fit, known: Booleans) -> None:
    if x.shape[1] != len(known) or (set(x) == set(fit.x) and list(x) != list(fit.x)):
        raise ValueError(f"newdata gives the columns {list(x)}, but the fit has {list(fit.x)}")
    if not known.all():
        old, new = fit.x.to_numpy(), x.to_numpy()
        relation = np.linalg.lstsq(old[:, known], old[:, ~known])[0]
        if (abs(new[:, known] @ relation - new[:, ~known]) > 1e-6 * abs(old).max()).any():
            message = "the fit has collinear columns, so some of these predictions are arbitrary"
            warnings.warn(message, stacklevel=3)
