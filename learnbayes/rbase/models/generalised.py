"""The generalised linear model."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from scipy.special import gammaln, xlogy

from learnbayes import lazy_pandas as pd
from learnbayes._core.arguments import count, flag, number
from learnbayes._core.domains import NON_NEGATIVE, POSITIVE, Domain
from learnbayes._core.types import Array, Vector
from learnbayes.rbase.expressions.callers import callers_variables
from learnbayes.rbase.expressions.scope import Data, Variable
from learnbayes.rbase.models.families import DISTRIBUTIONS, LINKS, GlmFamily, as_family, gaussian
from learnbayes.rbase.models.fits import GlmFit, call_text, common_parts, for_cases
from learnbayes.rbase.models.frame import as_numbers, complete_cases
from learnbayes.rbase.models.linear import estimable, normal_log_likelihood, weighted_least_squares

_PROPORTION = Domain("between 0 and 1 (for counts, write cbind(y, n - y) ~ ...)", 0, 1)
_NO_FIT = "this link gives means that the family cannot have; try its default link"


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
    """Fit a generalised linear model by maximum likelihood.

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
    >>> fit = glm("survival ~ age + male", binomial(link="probit"), data("donner"))
    >>> print(fit.coefficients.round(3), round(fit.deviance, 2))
    (Intercept)         age        male
          1.917      -0.046      -0.958 51.28
    """
    variables = callers_variables()
    extras = {"weights": weights, "subset": subset, "offset": offset}
    shown = {"family": family, "data": data, **extras, "x": flag(x, "x"), "y": flag(y, "y")}
    family = as_family(family)
    stopping = number(epsilon, "epsilon", POSITIVE), count(maxit, "maxit")
    cases = complete_cases(formula, data, variables, extras)
    X, link, distribution = np.asarray(cases.x), LINKS[family.link], DISTRIBUTIONS[family.family]
    response, trials = _response(cases.response, family)
    w = trials if cases.weights is None else trials * cases.weights
    shift = np.zeros(len(X)) if cases.offset is None else cases.offset
    used = w > 0
    if not isinstance(cases.response, pd.DataFrame):  # the weights of proportions are their trials
        trials = w

    # R starts from the responses, moved away from the values at which a link is infinite.
    start = {
        "binomial": (trials * response + 0.5) / (trials + 1),
        "poisson": response + 0.1,
        "gaussian": response,
    }[family.family]

    def fit_to(columns: Array) -> _Estimate:
        parts = (part[used] for part in (response, columns, w, shift, start))
        return _irls(family, stopping, *parts)

    kept = estimable(X * np.sqrt(w)[:, np.newaxis], tolerance=1e-11)
    with np.errstate(all="ignore"):
        fit = fit_to(X[:, kept])
        eta = X[:, kept] @ fit.beta + shift
        mu = link.mean(eta)
        working_residuals = (response - mu) / link.slope(eta)

        # The null model keeps the intercept and the offset, if there are any.
        if not cases.spec.formula.intercept:
            null_mu = link.mean(shift)
        elif cases.offset is None:
            null_mu = np.full(len(X), np.average(response, weights=w))
        else:
            null_mu = link.mean(fit_to(np.ones((len(X), 1))).beta + shift)
        null_deviance = float(w[used] @ distribution.deviance(response, null_mu)[used])

        # R also takes the weights as the numbers of trials if no row of cbind has more than one.
        n = trials if trials.max() > 1 else w
        log_likelihood = _log_likelihood(family, response[used], mu[used], w[used], n[used])
    for problem in _problems(family, response, trials, mu[used], fit.converged):
        warnings.warn(problem, stacklevel=2)

    working_weights = np.zeros(len(X))
    working_weights[used] = fit.weights
    df = int(used.sum()) - len(kept)
    has_variance = family.family == "gaussian"  # which is then estimated from Pearson's statistic
    variance = float(fit.weights @ working_residuals[used] ** 2) / df if df else np.nan
    return GlmFit(
        **common_parts(cases, kept, fit.beta, fit.unscaled),
        residuals=for_cases(working_residuals, cases.x),
        fitted_values=for_cases(mu, cases.x),
        linear_predictors=for_cases(eta, cases.x),
        y=for_cases(response, cases.x),
        weights=for_cases(working_weights, cases.x),
        prior_weights=for_cases(w, cases.x),
        family=family,
        deviance=fit.deviance,
        null_deviance=null_deviance,
        aic=-2 * log_likelihood + 2 * (len(kept) + has_variance),
        df_residual=df,
        df_null=int(used.sum()) - cases.spec.formula.intercept,
        dispersion=variance if has_variance else 1.0,
        iter=fit.iterations,
        converged=fit.converged,
        call=call_text("glm", formula, shown, variables),
    )


def _response(variable: Variable | None, family: GlmFamily) -> tuple[Array, Array]:
    """The response, and the number of trials behind each value, which is 1 unless it is given."""
    is_binomial = family.family == "binomial"
    if is_binomial and isinstance(variable, pd.DataFrame) and variable.shape[1] == 2:
        counts = variable.to_numpy()
        NON_NEGATIVE.check(counts, "the successes and failures in the response")
        trials = counts.sum(axis=1)
        return counts[:, 0] / np.where(trials > 0, trials, 1), trials
    if is_binomial and isinstance(variable, pd.Categorical):
        variable = (variable.codes > 0).astype(float)
    y = as_numbers(variable, "the response")
    if family.family != "gaussian":
        (_PROPORTION if is_binomial else NON_NEGATIVE).check(y, "the response")
    return y, np.ones(len(y))


class _Estimate(NamedTuple):
    """Where the iterations ended. `unscaled` is (XᵀWX)⁻¹ for the working `weights`."""

    beta: Array
    unscaled: Array
    weights: Array
    deviance: float
    iterations: int
    converged: bool


def _irls(
    family: GlmFamily,
    stopping: tuple[float, int],
    y: Array,
    X: Array,
    w: Array,
    offset: Array,
    mu: Array,
) -> _Estimate:
    """Iteratively reweighted least squares from the means `mu` (McCullagh and Nelder 1989, 2.5)."""
    link, distribution = LINKS[family.link], DISTRIBUTIONS[family.family]
    (epsilon, maxit), (low, high) = stopping, distribution.limits
    eta, beta = link.predictor(mu), None
    deviance = float(w @ distribution.deviance(y, mu))
    for iteration in range(1, maxit + 1):
        # Regress the working response z, which is g(y) linearised at μ, weighting by 1/var(z).
        slope = link.slope(eta)
        z, weights = eta - offset + (y - mu) / slope, w * slope**2 / distribution.variance(mu)
        if not np.isfinite(z * weights).all():
            raise ValueError(_NO_FIT)
        previous = beta
        beta, unscaled = weighted_least_squares(X, z, weights)

        # A step that takes a mean out of its range is halved until it does not.
        for halvings in range(maxit + 1):
            eta = X @ beta + offset
            mu = link.mean(eta)
            if low < mu.min() <= mu.max() < high:
                break
            if previous is None or halvings == maxit:
                raise ValueError(_NO_FIT)
            beta = (beta + previous) / 2

        before, deviance = deviance, float(w @ distribution.deviance(y, mu))
        converged = abs(deviance - before) < epsilon * (abs(deviance) + 0.1)
        estimate = _Estimate(beta, unscaled, weights, deviance, iteration, converged)
        if converged:
            break
    return estimate


def _log_likelihood(family: GlmFamily, y: Array, mu: Array, w: Array, trials: Array) -> float:
    if family.family == "gaussian":
        return normal_log_likelihood(y - mu, w)
    if family.family == "poisson":
        return float(w @ (xlogy(y, mu) - mu - gammaln(y + 1)))
    n, s = np.rint(trials), np.rint(trials * y)
    log_choices = gammaln(n + 1) - gammaln(s + 1) - gammaln(n - s + 1)
    return float((w / trials) @ (log_choices + xlogy(s, mu) + xlogy(n - s, 1 - mu)))


def _problems(
    family: GlmFamily, y: Array, trials: Array, mu: Array, converged: bool
) -> Iterator[str]:
    """What the user should be warned of."""
    low, high = DISTRIBUTIONS[family.family].limits
    if not converged:
        yield "glm did not converge; raise maxit, or simplify the model"
    if min(mu.min() - low, high - mu.max()) < 10 * np.finfo(float).eps:
        yield "some fitted means are at the edge of their range; an estimate may be infinite"
    counts = y * trials if family.family == "binomial" else y
    if family.family != "gaussian" and np.abs(counts - np.rint(counts)).max() > 1e-3:
        remedy = "; give the numbers of trials as weights" if family.family == "binomial" else ""
        yield f"the response does not hold whole counts{remedy}"
