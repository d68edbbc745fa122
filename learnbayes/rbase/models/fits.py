"""What lm and glm return."""

from dataclasses import KW_ONLY
from typing import Any

import numpy as np

from learnbayes._core.named_array import NamedArray, with_names
from learnbayes._core.notebook import Printed
from learnbayes._core.results import Result, result
from learnbayes._core.types import Array
from learnbayes.rbase.models.families import GlmFamily
from learnbayes.rbase.models.model_frame import Cases, ModelSpec, case_names
from learnbayes.rbase.models.printing import glm_text, lm_text
from learnbayes.rbase.models.summaries import GlmSummary, LmSummary, summarise_glm, summarise_lm


@result
class Fit(Printed, Result):
    """The parts that the fits of `lm` and `glm` share."""

    coefficients: NamedArray
    residuals: NamedArray
    fitted_values: NamedArray
    rank: int
    df_residual: int
    weights: Array | None
    offset: Array | None
    x: NamedArray
    y: NamedArray
    call: str
    _: KW_ONLY
    #: (XᵀWX)⁻¹, for the coefficients that could be estimated.
    unscaled: NamedArray
    #: The residual variance σ² if the errors are normal, and otherwise 1.
    dispersion: float
    #: The number of cases that were left out for a missing value.
    dropped: int
    spec: ModelSpec

    def __setstate__(self, parts: dict[str, Any]) -> None:
        if "recipe" in parts:  # a pickle of 0.2.0, whose matrices were DataFrames
            x, unscaled, parts["spec"] = parts["x"], parts["unscaled"], parts.pop("recipe")
            parts["x"] = NamedArray(x, case_names(x.index), x.columns)
            parts["unscaled"] = NamedArray(unscaled, *unscaled.axes)
            for name in {"residuals", "fitted_values", "y", "linear_predictors"} & parts.keys():
                parts[name] = for_cases(parts[name], parts["x"])
        vars(self).update(parts)

    @property
    def coef(self) -> NamedArray:
        """The coefficients, by the short name that R scripts use."""
        return self.coefficients

    @property
    def fitted(self) -> NamedArray:
        """The fitted values, by their short name."""
        return self.fitted_values

    @property
    def resid(self) -> NamedArray:
        """The residuals, by their short name."""
        return self.residuals


@result
class LmFit(Fit):
    """A linear model, fitted by `lm`.

    Attributes
    ----------
    coefficients : NamedArray
        The estimates, by name or by position; NaN for a column that is collinear with earlier ones.
    residuals, fitted_values, y : NamedArray
        A value for each case that was used, under its row's name or its number from 1.
    x : NamedArray
        The model matrix, with a row for each of those cases.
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
            self, self.spec.formula.intercept, self.unscaled, self.dispersion, self.dropped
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
    linear_predictors, prior_weights : NamedArray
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
    linear_predictors: NamedArray
    prior_weights: NamedArray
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


def common_parts(cases: Cases, kept: list[int], beta: Array, unscaled: Array) -> dict[str, Any]:
    """The parts of a fit that `lm` and `glm` make alike. Only the columns `kept` have estimates."""
    coefficients = np.full(cases.x.shape[1], np.nan)
    coefficients[kept] = beta
    estimated = [cases.x.names[j] for j in kept]
    return {
        "coefficients": with_names(coefficients, cases.x.names),
        "unscaled": with_names(unscaled, estimated, estimated),
        "rank": len(kept),
        "x": cases.x,
        "offset": cases.offset,
        "dropped": cases.dropped,
        "spec": cases.spec,
    }


def for_cases(values: Array, x: NamedArray) -> NamedArray:
    """A value for each row of the model matrix `x`, under the names of those rows."""
    return NamedArray(values, x.axis_names[0])  # type: ignore[arg-type]
