"""The linear model."""

import numpy as np
import pandas as pd

from learnbayes._core.arguments import flag
from learnbayes._core.types import Vector
from learnbayes.rbase.models.fit_printing import call_text
from learnbayes.rbase.models.fitted_models import LmFit, with_gaps
from learnbayes.rbase.models.formula_scope import Data, callers_variables
from learnbayes.rbase.models.model_columns import (
    estimable,
    inverse_cross_product,
    triangular_factor,
)
from learnbayes.rbase.models.model_formula import require_extra
from learnbayes.rbase.models.model_frame import as_numbers, complete_cases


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
    """Fit a linear model by least squares. This needs the extra ``models``.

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
    >>> fit = lb.lm("log(time) ~ nesting + size + status", data=lb.data("birdextinct"))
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
    require_extra("lm")
    from statsmodels.regression.linear_model import OLS

    variables = callers_variables()
    extras = {"subset": subset, "weights": weights, "offset": offset}
    x, y = flag(x, "x"), flag(y, "y")
    shown = {"data": data, "subset": subset, "weights": weights, "x": x, "y": y, "offset": offset}
    cases = complete_cases(formula, data, variables, extras)
    X, response = cases.x.to_numpy(), as_numbers(cases.response, "the response")
    w = np.ones(len(X)) if cases.weights is None else cases.weights
    shift = 0.0 if cases.offset is None else cases.offset

    # Weighted least squares is ordinary least squares on rows scaled by √w.
    scaled = X * np.sqrt(w)[:, np.newaxis]
    factor = triangular_factor(scaled)
    kept = estimable(factor, tolerance=1e-7)
    fit = OLS((response - shift) * np.sqrt(w), scaled[:, kept], hasconst=False).fit(method="qr")
    fitted = X[:, kept] @ fit.params + shift
    residuals = response - fitted
    df = int(np.count_nonzero(w)) - len(kept)
    names = cases.x.columns[kept]
    return LmFit(
        coefficients=with_gaps(fit.params, kept, cases.x),
        residuals=residuals,
        fitted_values=fitted,
        rank=len(kept),
        df_residual=df,
        weights=cases.weights,
        offset=cases.offset,
        x=cases.x,
        y=response,
        call=call_text("lm", formula, shown, variables),
        unscaled=pd.DataFrame(inverse_cross_product(factor[:, kept]), names, names),
        dispersion=float(w @ residuals**2 / df) if df else np.nan,
        dropped=cases.dropped,
        recipe=cases.recipe,
    )
