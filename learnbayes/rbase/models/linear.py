"""The linear model."""

from __future__ import annotations

import numpy as np

from learnbayes._core.arguments import flag
from learnbayes._core.types import Vector
from learnbayes.rbase.expressions.callers import callers_variables
from learnbayes.rbase.expressions.scope import Data
from learnbayes.rbase.models.fits import LmFit, common_parts, for_cases
from learnbayes.rbase.models.frame import as_numbers, complete_cases
from learnbayes.rbase.models.least_squares import estimable, weighted_least_squares
from learnbayes.rbase.models.printing import call_text


def lm(
    formula: str,
    data: Data | None = None,
    subset: Vector | str | None = None,
    weights: Vector | str | None = None,
    *,
    x: bool = False,
    y: bool = False,
    offset: Vector | str | None = None,
) -> LmFit:
    """Fit a linear model by least squares.

    R: ``lm``.

    Parameters
    ----------
    formula : str
        R's formula, such as ``"log(y) ~ a * factor(g) + I(x^2) - 1"``. It is code, and is run.
    data : DataFrame or dict, optional
        The variables. Those that are not here are taken from the caller's. Text and logicals are
        factors, and rows with a missing value are dropped.
    subset : array_like of bool, or str, optional
        The rows to use, or a condition on the variables, such as ``"age > 20"``.
    weights, offset : array_like or str, optional
        The precision of each case, and a known part of its mean; or expressions for them.
    x, y : bool
        Accepted as in R. The fit always keeps its model matrix and its response.

    Returns
    -------
    LmFit

    Examples
    --------
    >>> fit = lm("log(time) ~ nesting + size + status", data=data("birdextinct"))
    >>> fit
    <BLANKLINE>
    Call:
    lm(formula = log(time) ~ nesting + size + status, data = ...)
    <BLANKLINE>
    Coefficients:
    (Intercept)      nesting         size       status
         0.4309       0.2650      -0.6522       0.5042
    >>> print(round(fit.coefficients["size"], 3), round(fit.summary().sigma, 3))
    -0.652 0.652
    """
    variables = callers_variables()
    extras = {"subset": subset, "weights": weights, "offset": offset}
    x, y = flag(x, "x"), flag(y, "y")
    shown = {"data": data, "subset": subset, "weights": weights, "x": x, "y": y, "offset": offset}
    cases = complete_cases(formula, data, variables, extras)
    X, response = np.asarray(cases.x), as_numbers(cases.response, "the response")
    w = np.ones(len(X)) if cases.weights is None else cases.weights
    shift = 0.0 if cases.offset is None else cases.offset

    kept = estimable(X * np.sqrt(w)[:, np.newaxis], tolerance=1e-7)
    beta, unscaled = weighted_least_squares(X[:, kept], response - shift, w)
    fitted = X[:, kept] @ beta + shift
    residuals = response - fitted
    df = int(np.count_nonzero(w)) - len(kept)
    return LmFit(
        **common_parts(cases, kept, beta, unscaled),
        residuals=for_cases(residuals, cases.x),
        fitted_values=for_cases(fitted, cases.x),
        y=for_cases(response, cases.x),
        weights=cases.weights,
        df_residual=df,
        dispersion=float(w @ residuals**2 / df) if df else np.nan,
        call=call_text("lm", formula, shown, variables),
    )
