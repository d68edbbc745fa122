"""Fit linear and generalised linear models by least squares.

Least squares goes by way of X = QR, which keeps the digits that forming XᵀX would lose.
"""

from __future__ import annotations

import math
import warnings
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from scipy.special import gammaln, xlogy

from learnbayes import lazy_pandas as pd
from learnbayes._core.arguments import count, flag, number
from learnbayes._core.domains import NON_NEGATIVE, POSITIVE, Domain
from learnbayes._core.logspace import log_choose
from learnbayes._core.types import Array, Vector
from learnbayes.rbase.expressions.callers import callers_variables
from learnbayes.rbase.expressions.scope import Data, Variable
from learnbayes.rbase.models.families import DISTRIBUTIONS, LINKS, GlmFamily, as_family, gaussian
from learnbayes.rbase.models.fits import GlmFit, LmFit, call_text, common_parts, for_cases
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


def maximised_log_likelihood(residuals: Array, w: Array) -> float:
    """The log likelihood of errors with the variances σ²/w, at the σ² that maximises it."""
    sigma2 = np.mean(w * residuals**2)
    with np.errstate(divide="ignore"):
        return float(-np.sum(np.log(2 * np.pi * sigma2 / w) + 1) / 2)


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
        return maximised_log_likelihood(y - mu, w)
    if family.family == "poisson":
        return float(w @ (xlogy(y, mu) - mu - gammaln(y + 1)))
    n, s = np.rint(trials), np.rint(trials * y)
    return float((w / trials) @ (log_choose(n, s) + xlogy(s, mu) + xlogy(n - s, 1 - mu)))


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
