"""The generalised linear model."""

import warnings
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
import scipy

from learnbayes._core.arguments import count, flag, number
from learnbayes._core.domains import NON_NEGATIVE, POSITIVE, Domain
from learnbayes._core.types import Array, Vector
from learnbayes.rbase.models.fit_printing import call_text
from learnbayes.rbase.models.fitted_models import GlmFit, with_gaps
from learnbayes.rbase.models.formula_scope import Data, Variable, callers_variables
from learnbayes.rbase.models.glm_families import GlmFamily, as_family, gaussian, in_statsmodels
from learnbayes.rbase.models.model_columns import (
    estimable,
    inverse_cross_product,
    triangular_factor,
)
from learnbayes.rbase.models.model_formula import require_extra
from learnbayes.rbase.models.model_frame import as_numbers, complete_cases

_PROPORTION = Domain("between 0 and 1 (for counts, write cbind(y, n - y) ~ ...)", 0, 1)
_NEARLY_ZERO = 10 * np.finfo(float).eps


def glm(
    formula: str,
    family: GlmFamily | Callable[[], GlmFamily] | str = gaussian,
    data: Data | None = None,
    weights: Vector | str | None = None,
    subset: Vector | str | None = None,
    *,
    offset: Vector | str | None = None,
    x: bool = False,
    y: bool = False,
    epsilon: float = 1e-8,
    maxit: int = 25,
) -> GlmFit:
    """Fit a generalised linear model by maximum likelihood. This needs the extra ``models``.

    R: ``glm``.

    Parameters
    ----------
    formula : str
        As for `lm`. A binomial response is 0 or 1, a factor whose first level is failure,
        ``cbind(successes, failures)``, or a proportion with the numbers of trials as `weights`.
    family : GlmFamily, function or str
        `binomial`, `poisson` or `gaussian`; its name; or a call such as ``binomial("probit")``.
    data, weights, subset, offset, x, y
        As for `lm`.
    epsilon, maxit : float, int
        Stop when the deviance changes by less than this share, or after so many iterations.

    Returns
    -------
    GlmFit

    Warns
    -----
    UserWarning
        If the fit does not converge, a fitted mean is at its limit, or counts are not whole.

    Examples
    --------
    >>> fit = lb.glm("survival ~ age + male", lb.binomial(link="probit"), lb.data("donner"))
    >>> print(fit.coefficients.round(3), round(fit.deviance, 2))
    (Intercept)         age        male
          1.917      -0.046      -0.958 51.28
    """
    require_extra("glm")
    variables = callers_variables()
    extras = {"weights": weights, "subset": subset, "offset": offset}
    shown = {"family": family, "data": data, **extras, "x": flag(x, "x"), "y": flag(y, "y")}
    family = as_family(family)
    stopping = number(epsilon, "epsilon", POSITIVE), count(maxit, "maxit")
    cases = complete_cases(formula, data, variables, extras)
    X = cases.x.to_numpy()
    response, trials = _response(cases.response, family)
    w = trials if cases.weights is None else trials * cases.weights
    shift = np.zeros(len(X)) if cases.offset is None else cases.offset
    used = w > 0
    model = in_statsmodels(family)

    # R's starting means keep clear of 0 and 1. The weights of proportions are their trials.
    trials = trials if isinstance(cases.response, pd.DataFrame) else w
    start = {
        "binomial": (trials * response + 0.5) / (trials + 1),
        "poisson": response + 0.1,
        "gaussian": response,
    }[family.family]

    def fit_to(columns: Array) -> Any:
        parts = (part[used] for part in (response, columns, w, shift, start))
        return _reweighted(family, stopping, *parts)

    kept = estimable(triangular_factor(X * np.sqrt(w)[:, np.newaxis]), tolerance=1e-11)
    fit = fit_to(X[:, kept])
    with np.errstate(all="ignore"):
        eta = X[:, kept] @ fit.params + shift
        mu = model.fitted(eta)
        working_residuals = (response - mu) * model.link.deriv(mu)
        if not cases.recipe.formula.intercept:
            null_mu = model.fitted(shift[used])
        elif cases.offset is None:
            null_mu = np.full(used.sum(), np.average(response, weights=w))
        else:
            null_mu = fit_to(np.ones((len(X), 1))).mu
        null_deviance = float(model.deviance(response[used], null_mu, w[used]))
        deviance = float(model.deviance(response[used], mu[used], w[used]))
        log_likelihood = _log_likelihood(family, response[used], mu[used], w[used], trials[used])
    _check_fit(family, mu[used], fit.converged)
    _check_counts(family, response, trials)

    working_weights = np.zeros(len(X))
    working_weights[used] = fit.model.weights
    df = int(used.sum()) - len(kept)
    has_variance = family.family == "gaussian"
    variance = float(working_weights @ working_residuals**2 / df) if df else np.nan
    unscaled = inverse_cross_product(X[:, kept] * np.sqrt(working_weights)[:, np.newaxis])
    return GlmFit(
        coefficients=with_gaps(fit.params, kept, cases.x),
        residuals=working_residuals,
        fitted_values=mu,
        rank=len(kept),
        df_residual=df,
        weights=working_weights,
        offset=cases.offset,
        x=cases.x,
        y=response,
        call=call_text("glm", formula, shown, variables),
        family=family,
        linear_predictors=eta.copy(),
        prior_weights=w,
        deviance=deviance,
        null_deviance=null_deviance,
        aic=-2 * log_likelihood + 2 * (len(kept) + has_variance),
        df_null=int(used.sum()) - cases.recipe.formula.intercept,
        iter=fit.fit_history["iteration"],
        converged=bool(fit.converged),
        unscaled=pd.DataFrame(unscaled, cases.x.columns[kept], cases.x.columns[kept]),
        dispersion=variance if has_variance else 1.0,
        dropped=cases.dropped,
        recipe=cases.recipe,
    )


def _response(variable: Variable | None, family: GlmFamily) -> tuple[Array, Array]:
    """The response, and the number of trials behind each value, which is 1 unless it is given."""
    if (
        family.family == "binomial"
        and isinstance(variable, pd.DataFrame)
        and variable.shape[1] == 2
    ):
        counts = variable.to_numpy()
        NON_NEGATIVE.check(counts, "the successes and failures in the response")
        trials = counts.sum(axis=1)
        return counts[:, 0] / np.where(trials > 0, trials, 1), trials
    if family.family == "binomial" and isinstance(variable, pd.Categorical):
        variable = (variable.codes > 0).astype(float)
    y = as_numbers(variable, "the response")
    if family.family != "gaussian":
        (_PROPORTION if family.family == "binomial" else NON_NEGATIVE).check(y, "the response")
    return y, np.ones(len(y))


def _reweighted(
    family: GlmFamily,
    stopping: tuple[float, int],
    y: Array,
    X: Array,
    w: Array,
    offset: Array,
    start: Array,
) -> Any:
    """Have statsmodels reweight least squares, from R's starting means to R's stopping point."""
    from statsmodels.genmod.generalized_linear_model import GLM

    epsilon, maxit = stopping
    model = in_statsmodels(family)
    model.starting_mu = lambda _: start
    with warnings.catch_warnings(action="ignore"):  # _check_fit gives R's warnings instead
        try:
            return GLM(y, X, model, offset, var_weights=w, hasconst=False).fit(
                maxiter=maxit, scale=1.0, atol=0.1 * epsilon, rtol=epsilon, wls_method="qr"
            )
        except ValueError as error:
            raise ValueError(_no_fit(family)) from error


def _log_likelihood(family: GlmFamily, y: Array, mu: Array, w: Array, trials: Array) -> float:
    xlogy, gammaln = scipy.special.xlogy, scipy.special.gammaln
    if family.family == "gaussian":
        variance = w @ (y - mu) ** 2 / len(y)
        return float(-np.sum(np.log(2 * np.pi * variance / w) + 1) / 2)
    if family.family == "poisson":
        return float(w @ (xlogy(y, mu) - mu - gammaln(y + 1)))
    n, s = np.rint(trials), np.rint(trials * y)
    log_choices = gammaln(n + 1) - gammaln(s + 1) - gammaln(n - s + 1)
    return float((w / trials) @ (log_choices + xlogy(s, mu) + xlogy(n - s, 1 - mu)))


def _check_fit(family: GlmFamily, mu: Array, converged: bool) -> None:
    low, high = {"binomial": (0, 1), "poisson": (0, np.inf)}.get(family.family, (-np.inf, np.inf))
    if not low <= mu.min() <= mu.max() <= high:
        raise ValueError(_no_fit(family))
    if not converged:
        warnings.warn("glm did not converge; raise maxit, or simplify the model", stacklevel=3)
    if mu.min() < low + _NEARLY_ZERO or mu.max() > high - _NEARLY_ZERO:
        message = "some fitted means are at the edge of their range; an estimate may be infinite"
        warnings.warn(message, stacklevel=3)


def _check_counts(family: GlmFamily, y: Array, trials: Array) -> None:
    counts = y * trials if family.family == "binomial" else y
    if family.family != "gaussian" and np.abs(counts - np.rint(counts)).max() > 1e-3:
        remedy = "; give the numbers of trials as weights" if family.family == "binomial" else ""
        warnings.warn(f"the response does not hold whole counts{remedy}", stacklevel=3)


def _no_fit(family: GlmFamily) -> str:
    return (
        f"the {family.link} link leads to means that the {family.family} family cannot have; "
        "try the family's usual link, or rescale the variables"
    )
