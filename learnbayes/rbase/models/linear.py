"""The linear model.

Least squares goes by way of X = QR, which keeps the digits that forming XᵀX would lose.
"""

from __future__ import annotations

import math

import numpy as np

from learnbayes._core.arguments import flag
from learnbayes._core.types import Array, Vector
from learnbayes.rbase.expressions.callers import callers_variables
from learnbayes.rbase.expressions.scope import Data
from learnbayes.rbase.models.fits import LmFit, call_text, common_parts, for_cases
from learnbayes.rbase.models.frame import as_numbers, complete_cases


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


def estimable(X: Array, tolerance: float) -> list[int]:
    """The columns that are not linear combinations of the columns before them.

    A column counts as one if projecting out the earlier ones leaves less than `tolerance` times
    its length.
    """
    # The columns of R have the same lengths and angles as those of X, in far fewer rows.
    R = np.asarray(np.linalg.qr(X, mode="r"))
    lengths = np.hypot.reduce(R, axis=0, initial=0)
    kept: list[int] = []
    basis = np.empty((len(R), 0))
    for j, column in enumerate(R.T):
        for _ in range(2):  # Gram-Schmidt needs a second pass to keep its digits
            column = column - basis @ (column @ basis)
        if (left := math.hypot(*column)) > tolerance * lengths[j]:
            kept.append(j)
            basis = np.column_stack([basis, column / left])
    if not kept:
        raise ValueError("no coefficient can be estimated: every column, or every weight, is 0")
    return kept


def weighted_least_squares(X: Array, y: Array, w: Array) -> tuple[Array, Array]:
    """The β that minimises Σ w (y − Xβ)², and (XᵀWX)⁻¹. The columns must be `estimable`."""
    p = X.shape[1]
    # With y as a last column, the factor holds R, and Qᵀy beside it.
    weighted = np.column_stack([X, y]) * np.sqrt(w)[:, np.newaxis]
    factor = np.asarray(np.linalg.qr(weighted, mode="r"))
    R, rotated_y = factor[:p, :p], factor[:p, p]
    inverse = np.linalg.inv(R)
    return np.asarray(np.linalg.solve(R, rotated_y), float), np.asarray(inverse @ inverse.T, float)


def normal_log_likelihood(residuals: Array, w: Array) -> float:
    """The log likelihood of errors with the variances σ²/w, at the σ² that maximises it."""
    sigma2 = np.mean(w * residuals**2)
    with np.errstate(divide="ignore"):
        return float(-np.sum(np.log(2 * np.pi * sigma2 / w) + 1) / 2)
