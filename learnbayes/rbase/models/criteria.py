"""How well a model fits, and how well its coefficients are known."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from learnbayes import lazy_pandas as pd
from learnbayes._core.arguments import number
from learnbayes._core.domains import OPEN_UNIT
from learnbayes._core.named_array import NamedArray
from learnbayes._core.printing import r_numbers
from learnbayes.rbase.distributions.student import qt
from learnbayes.rbase.models.extractors import as_fit, residuals, vcov
from learnbayes.rbase.models.fits import Fit, GlmFit
from learnbayes.rbase.models.linear import normal_log_likelihood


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
    return normal_log_likelihood(np.asarray(fit.residuals)[w > 0], w[w > 0])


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
