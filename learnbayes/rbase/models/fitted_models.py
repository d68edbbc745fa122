"""What lm and glm return."""

from dataclasses import KW_ONLY

import numpy as np
import pandas as pd

from learnbayes._core.labels import NamedVector
from learnbayes._core.notebook import Printed
from learnbayes._core.results import Result, result
from learnbayes._core.types import Array
from learnbayes.rbase.models.fit_printing import glm_text, lm_text
from learnbayes.rbase.models.fit_summaries import GlmSummary, LmSummary, summarise_glm, summarise_lm
from learnbayes.rbase.models.glm_families import GlmFamily
from learnbayes.rbase.models.model_frame import Recipe


@result
class Fit(Printed, Result):
    """The parts that the fits of `lm` and `glm` share."""

    coefficients: NamedVector
    residuals: Array
    fitted_values: Array
    rank: int
    df_residual: int
    weights: Array | None
    offset: Array | None
    x: pd.DataFrame
    y: Array
    call: str
    _: KW_ONLY
    #: (XᵀWX)⁻¹, for the coefficients that could be estimated.
    unscaled: pd.DataFrame
    #: The variance of a response of weight 1, over what its mean implies.
    dispersion: float
    dropped: int
    recipe: Recipe

    @property
    def coef(self) -> NamedVector:
        """The coefficients, by the short name that R scripts use."""
        return self.coefficients

    @property
    def fitted(self) -> Array:
        """The fitted values, likewise."""
        return self.fitted_values

    @property
    def resid(self) -> Array:
        """The residuals, likewise."""
        return self.residuals


@result
class LmFit(Fit):
    """A linear model, fitted by `lm`.

    Attributes
    ----------
    coefficients : NamedVector
        The estimates, by name or by position; NaN for a column that earlier ones determine.
    residuals, fitted_values, y : ndarray
        A value for each case that was used.
    x : DataFrame
        The model matrix. Its index tells which rows of the data were used.
    rank, df_residual : int
        The number of coefficients estimated, and the degrees of freedom left.
    weights, offset : ndarray or None
        As given, for the cases that were used.
    call : str
        The call, as R would show it.

    Examples
    --------
    >>> lb.lm("log(time) ~ nesting", lb.data("birdextinct")).df_residual
    60
    """

    def summary(self) -> LmSummary:
        """The standard errors, the tests and R², which print as in R."""
        return summarise_lm(
            self, self.recipe.formula.intercept, self.unscaled, self.dispersion, self.dropped
        )

    def __repr__(self) -> str:
        return lm_text(self)


@result
class GlmFit(Fit):
    """A generalised linear model, fitted by `glm`.

    It has the parts of an `LmFit`. As in R, ``residuals`` and ``weights`` are the working ones of
    the last iteration, and a binomial ``y`` is a proportion.

    Attributes
    ----------
    family : GlmFamily
        The distribution and the link.
    linear_predictors, prior_weights : ndarray
        The link of each fitted mean; the weights given, times any numbers of trials.
    deviance, null_deviance, aic : float
        The deviances of the model and of the intercept alone, and Akaike's criterion.
    df_null, iter : int
        The degrees of freedom of the null deviance, and the number of iterations.
    converged : bool
        Whether the deviance settled.

    Examples
    --------
    >>> lb.glm("survival ~ age", lb.binomial, lb.data("donner")).converged
    True
    """

    family: GlmFamily
    linear_predictors: Array
    prior_weights: Array
    deviance: float
    null_deviance: float
    aic: float
    df_null: int
    iter: int
    converged: bool

    def summary(self) -> GlmSummary:
        """The standard errors, the tests and the deviances, which print as in R."""
        return summarise_glm(self, self.unscaled, self.dispersion, self.dropped)

    def __repr__(self) -> str:
        return glm_text(self, self.dropped)


def with_gaps(estimates: Array, kept: list[int], x: pd.DataFrame) -> NamedVector:
    """A coefficient for each column of x: the estimates for those kept, and NaN for the others."""
    values = np.full(x.shape[1], np.nan)
    values[kept] = estimates
    return NamedVector(values, list(x.columns))
