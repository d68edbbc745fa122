"""Linear and generalised linear models."""

from learnbayes.rbase.models.criteria import AIC, BIC, confint, deviance, logLik
from learnbayes.rbase.models.extractors import coef, fitted, model_matrix, resid, residuals, vcov
from learnbayes.rbase.models.families import GlmFamily, binomial, gaussian, poisson
from learnbayes.rbase.models.fits import GlmFit, LmFit
from learnbayes.rbase.models.generalised import glm
from learnbayes.rbase.models.linear import lm
from learnbayes.rbase.models.prediction import ModelPrediction, predict
from learnbayes.rbase.models.summaries import GlmSummary, LmSummary

__all__ = [
    "AIC",
    "BIC",
    "GlmFamily",
    "GlmFit",
    "GlmSummary",
    "LmFit",
    "LmSummary",
    "ModelPrediction",
    "binomial",
    "coef",
    "confint",
    "deviance",
    "fitted",
    "gaussian",
    "glm",
    "lm",
    "logLik",
    "model_matrix",
    "poisson",
    "predict",
    "resid",
    "residuals",
    "vcov",
]
