"""What lm and glm return."""

import re
from collections.abc import Mapping
from dataclasses import KW_ONLY
from typing import Any

import numpy as np
import scipy

from learnbayes._core.named_array import NamedArray, with_names
from learnbayes._core.notebook import Printed
from learnbayes._core.printing import named_text, r_numbers
from learnbayes._core.results import Result, result
from learnbayes._core.types import Array
from learnbayes.rbase.models.families import GlmFamily, gaussian
from learnbayes.rbase.models.frame import Cases, ModelSpec, case_names
from learnbayes.rbase.models.summaries import GlmSummary, LmSummary, dropped_note, four_digits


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

    def _estimates_text(self) -> str:
        cells = [cell.replace("NaN", "NA") for cell in r_numbers(self.coefficients.tolist(), 4)]
        return f"Coefficients:\n{named_text(self.coefficients.names, cells, '  ')}"

    def _summary_parts(self, df: int | None) -> dict[str, Any]:
        """The parts that both summaries have. Each estimate is tested by t, or without df by z."""
        aliased = np.isnan(self.coefficients)
        estimates = np.asarray(self.coefficients[~aliased])
        errors = np.sqrt(self.dispersion * np.asarray(self.unscaled).diagonal())
        with np.errstate(all="ignore"):
            t = estimates / errors
        p = 2 * (scipy.special.ndtr(-abs(t)) if df is None else scipy.special.stdtr(df, -abs(t)))
        letter = "z" if df is None else "t"
        headings = ["Estimate", "Std. Error", f"{letter} value", f"Pr(>|{letter}|)"]
        table = np.column_stack([estimates, errors, t, p])
        return {
            "call": self.call,
            "coefficients": NamedArray(table, self.unscaled.names, headings),
            "aliased": aliased,
            "df": np.array([self.rank, self.df_residual, len(aliased)]),
            "cov_unscaled": self.unscaled.copy(),
            "dropped": self.dropped,
        }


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
    >>> lm("log(time) ~ nesting", data("birdextinct")).df_residual
    60
    """

    def summary(self) -> LmSummary:
        """The standard errors, the tests and R², which print as in R."""
        w = np.ones(len(self.y)) if self.weights is None else self.weights
        explained = self.fitted_values - (0 if self.offset is None else self.offset)
        if intercept := self.spec.formula.intercept:
            explained = explained - np.average(explained, weights=w)
        model_squares, residual_squares = w @ explained**2, w @ self.residuals**2
        model_df, df = self.rank - intercept, self.df_residual
        with np.errstate(all="ignore"):
            r_squared = model_squares / (model_squares + residual_squares)
            adjusted = 1 - (1 - r_squared) * (model_df + df) / df if df else np.nan
            test = np.array([model_squares / model_df / self.dispersion, model_df, df])
        return LmSummary(
            **self._summary_parts(df),
            residuals=for_cases(self.residuals * np.sqrt(w), self.x),
            sigma=self.dispersion**0.5,
            r_squared=float(r_squared) if model_df else 0.0,
            adj_r_squared=float(adjusted) if model_df else 0.0,
            fstatistic=NamedArray(test, ["value", "numdf", "dendf"]) if model_df else None,
            weighted=bool(np.ptp(w)),
        )

    def __repr__(self) -> str:
        return f"\nCall:\n{self.call}\n\n{self._estimates_text()}\n"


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
    >>> glm("survival ~ age", binomial, data("donner")).converged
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
        same = ["family", "deviance", "aic", "df_residual", "null_deviance", "df_null", "iter"]
        return GlmSummary(
            **self._summary_parts(self.df_residual if self.family.family == "gaussian" else None),
            **{name: self[name] for name in same},
            dispersion=self.dispersion,
            cov_scaled=NamedArray(self.dispersion * self.unscaled, *self.unscaled.dimnames),
        )

    def __repr__(self) -> str:
        null, deviance, aic = map(four_digits, (self.null_deviance, self.deviance, self.aic))
        return (
            f"\nCall:  {self.call}\n\n{self._estimates_text()}\n\n"
            f"Degrees of Freedom: {self.df_null} Total (i.e. Null);  {self.df_residual} Residual\n"
            f"{dropped_note(self.dropped)}Null Deviance:\t    {null}\n"
            f"Residual Deviance: {deviance} \tAIC: {aic}"
        )


def common_parts(cases: Cases, kept: list[int], beta: Array, unscaled: Array) -> dict[str, Any]:
    """The parts that `lm` and `glm` fill in alike. Only the columns `kept` have estimates."""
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
    return NamedArray(values, x.axis_names[0])


def call_text(
    function: str, formula: str, arguments: Mapping[str, object], variables: Mapping[str, object]
) -> str:
    """A call as R shows it. An argument is shown as the name of the variable that holds it."""

    def shown(name: str, value: object) -> str:
        if isinstance(value, GlmFamily):
            return f'{value.family}(link = "{value.link}")'
        if isinstance(value, str):
            return f'"{value}"' if name == "family" else value
        if value is True or callable(value):
            return getattr(value, "__name__", "TRUE")
        return next((own for own in variables if variables[own] is value and own[0] != "_"), "...")

    # None, False and gaussian are the defaults, which are not shown.
    given = [
        f"{name} = {shown(name, value)}"
        for name, value in arguments.items()
        if value is not None and value is not False and value is not gaussian
    ]
    formula = re.sub(r"\s*([~+])\s*", r" \1 ", formula.strip())
    call = ", ".join([f"{function}(formula = {formula}", *given])

    # Once a line is past 60 characters, R breaks it after the next comma or plus.
    lines = [""]
    for piece in re.split(r"(?<=, )|(?<= \+ )", call):
        if len(lines[-1].lstrip()) > 60:
            lines.append("    ")
        lines[-1] += piece
    return "\n".join(lines) + ")"
