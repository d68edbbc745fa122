"""Normal linear regression: the posterior, predictions, outliers, and the choice of covariates."""

from __future__ import annotations

import math
from collections.abc import Sized

import numpy as np

from learnbayes import lazy_pandas as pd
from learnbayes._core.arguments import count, field, flag, floats, matrix, number, vector
from learnbayes._core.batching import in_batches
from learnbayes._core.design import (
    Names,
    check_independent,
    coefficient_names,
    coefficient_order,
    coefficients,
    least_squares,
    leverages,
    response_and_design,
    upper_factor,
)
from learnbayes._core.domains import NON_NEGATIVE, POSITIVE, check_representable, check_size
from learnbayes._core.labels import entry_names_of
from learnbayes._core.logspace import normalise
from learnbayes._core.maths import LOG_2PI, ndtr
from learnbayes._core.named_array import with_names
from learnbayes._core.results import NamedParameters, Result, result
from learnbayes._core.types import Array, Booleans, Matrix, RList, Vector
from learnbayes.diagnostics.draws import Draws, parameter_names
from learnbayes.rbase.random.streams import Rng, as_stream


@result
class RegressionDraws(Draws, NamedParameters):
    """Independent draws from the posterior of a linear regression.

    Attributes
    ----------
    beta : ndarray
        The coefficients, m×p, under the names of X's columns.
    sigma : ndarray
        The m standard deviations of the errors.
    """

    beta: Array
    sigma: Array

    def to_frame(self) -> pd.DataFrame:
        """The draws as a table: a column for each coefficient, then ``sigma``."""
        given = None if "sigma" in (self.names or ()) else self.names
        names = [*parameter_names("beta", self.beta.shape[1], given), "sigma"]
        return pd.DataFrame(np.column_stack([self.beta, self.sigma]), columns=names, copy=False)


@np.errstate(all="ignore")
def blinreg(
    y: Vector, X: Matrix, m: int, prior: RList | None = None, *, rng: Rng = None
) -> RegressionDraws:
    """Draw from the posterior of the regression y = Xβ + ε, with normal errors of sd σ.

    R: ``blinreg``.

    Parameters
    ----------
    y : array_like
        The n responses.
    X : array_like or DataFrame
        The n×p design, with a column of ones if there is to be an intercept.
    m : int
        The number of draws.
    prior : mapping, optional
        Zellner's g prior, under which β is normal with mean ``b0`` (or ``beta0``) and covariance
        ``c0``·σ²(XᵀX)⁻¹. By default β is flat. Either way, log σ is flat.
    rng : int, Generator or RStream, optional
        The source of the draws; by default, the stream that `set_seed` sets.

    Returns
    -------
    RegressionDraws
        ``beta`` and ``sigma``.

    Examples
    --------
    >>> import numpy as np
    >>> birds = data("birdextinct").assign(one=1)
    >>> fit = blinreg(np.log(birds.time), birds[["one", "nesting"]], 5000, rng=1)
    >>> fit.summary()["mean"].round(1).to_dict()
    {'one': 0.3, 'nesting': 0.3, 'sigma': 0.8}
    """
    y, design = response_and_design(y, X)
    m, (n, p) = count(m, "m"), design.shape
    names, stream = coefficient_names(X, p), as_stream(rng)
    check_size(m * (p + 1), "m")

    # TᵀT is XᵀX and LLᵀ is its inverse. `root_rss` is the root of the residual sum of squares.
    beta_hat, root_rss, T, L = least_squares(design, y, names)
    if prior is None or (isinstance(prior, Sized) and len(prior) == 0):
        mean, root_s, df = beta_hat, root_rss, n - p
    else:
        # The g prior shrinks β̂ towards b0, and S = RSS + (β̂ − b0)ᵀXᵀX(β̂ − b0)/(c0 + 1).
        b0, c0 = _g_prior(prior, p, names)
        shrinkage = c0 / (c0 + 1)
        mean, L = shrinkage * beta_hat + b0 / (c0 + 1), math.sqrt(shrinkage) * L
        root_s, df = math.hypot(root_rss, *T @ (beta_hat - b0) / math.sqrt(c0 + 1)), n
    _check_proper(root_s, beta_hat, T, n)

    # σ² | y is S/χ²(df), and β | σ, y is normal(mean, σ²LLᵀ).
    chi_squared = 2 * stream.gamma(m, df / 2)
    sigma = root_s / np.sqrt(chi_squared)
    beta = (L @ stream.normal(m * p).reshape(p, m)).T  # a row for each draw
    beta *= sigma[:, np.newaxis]
    beta += mean
    check_representable("rescale y or X", beta, sigma)
    return RegressionDraws(with_names(beta, names), sigma)


def _check_proper(root_s: float, beta_hat: Array, T: Array, n: int) -> None:
    """Refuse a fit whose residuals are no larger than the rounding errors in its fitted values."""
    if root_s <= 1e-15 * math.sqrt(n) * np.hypot.reduce(np.abs(T) @ np.abs(beta_hat)):
        raise ValueError(
            f"X fits the {n} values of y exactly, so the posterior of sigma is improper; "
            "give more data, or fewer columns"
        )


def _g_prior(prior: RList, p: int, names: Names) -> tuple[Array, float]:
    """The mean b0, which R's help calls beta0, and the factor c0."""
    c0 = number(field(prior, "c0", "prior"), "c0 of prior", POSITIVE)
    key = "b0" if field(prior, "beta0", "prior", None) is None else "beta0"
    return coefficients(field(prior, key, "prior"), f"{key} of prior", p, names), c0


def blinregexpected(X1: Matrix, theta_sample: RList) -> Array:
    """Draws of the mean response xβ at new covariates.

    R: ``blinregexpected``.

    Parameters
    ----------
    X1 : array_like or DataFrame
        A row of covariates for each new case, in the order of X's columns or under their names.
    theta_sample : mapping
        The result of `blinreg`, or any mapping with the m×p draws ``beta``.

    Returns
    -------
    ndarray
        A row for each draw and a column for each case.

    Examples
    --------
    >>> blinregexpected([[1, 0], [1, 10]], {"beta": [[2, 0.5], [3, 0.25]]})
    array([[2. , 7. ],
           [3. , 5.5]])
    """
    return linear_predictor(X1, field(theta_sample, "beta", "theta_sample"), "beta of theta_sample")


def blinregpred(X1: Matrix, theta_sample: RList, *, rng: Rng = None) -> Array:
    """Draws of future responses at new covariates, from their predictive distribution.

    R: ``blinregpred``.

    Parameters
    ----------
    X1 : array_like or DataFrame
        A row of covariates for each new case, in the order of X's columns or under their names.
    theta_sample : mapping
        The result of `blinreg`, or any mapping with the draws ``beta`` and ``sigma``.
    rng : int, Generator or RStream, optional
        The source of the draws; by default, the stream that `set_seed` sets.

    Returns
    -------
    ndarray
        A row for each draw and a column for each case.

    Examples
    --------
    >>> set_seed(1)
    >>> blinregpred([1, 10], {"beta": [[2, 0.5], [3, 0.25]], "sigma": [1, 2]}).round(2)
         [,1]
    [1,] 6.37
    [2,] 5.87
    """
    y = blinregexpected(X1, theta_sample)
    sigma = field(theta_sample, "sigma", "theta_sample")
    sigma = vector(sigma, "sigma of theta_sample", NON_NEGATIVE, size=len(y))
    # A future response is its mean plus σ times a standard normal. R draws them column by column.
    errors = as_stream(rng).normal(y.size).reshape(y.shape, order="F")
    with np.errstate(all="ignore"):
        errors *= sigma[:, np.newaxis]
        y += errors
    check_representable("rescale the response", y)
    return y


def linear_predictor(X1: Matrix, draws: Matrix, name: str) -> Array:
    """xβ for each draw of β (the rows) and each case x (the columns)."""
    beta = matrix(draws, name)
    p = beta.shape[1]
    cases = matrix(X1, "X1", columns=p if floats(X1, "X1").ndim < 2 else None)
    if cases.shape[1] != p:
        raise ValueError(
            f"X1 must have a column for each of the {p} coefficients, the constant included, "
            f"but has shape {cases.shape}"
        )
    check_size(len(beta) * len(cases), "X1")
    order = coefficient_order(X1, "X1", coefficient_names(draws, p))
    with np.errstate(all="ignore"):
        predictor = (cases[:, order] @ beta.T).T
    check_representable("rescale X1", predictor)
    return with_names(predictor)


def bayesresiduals(lmfit: object, post: RList, k: float, *, progress: bool | None = None) -> Array:
    """The posterior probability that each case is an outlier, with an error beyond kσ.

    R: ``bayesresiduals``.

    Given σ, a case's error is normal about its least-squares residual, with variance σ² times
    its leverage (Chaloner and Brant 1988).

    Parameters
    ----------
    lmfit : a result of `lm`, a statsmodels OLS result, or a mapping
        The least-squares fit. A mapping holds its ``residuals`` and the design ``x``.
    post : mapping
        The result of `blinreg`, or any mapping with the draws ``sigma``.
    k : float
        How many standard deviations make an outlier.
    progress : bool, optional
        Whether to show a progress bar; by default, only on a long run that someone is watching.

    Returns
    -------
    ndarray
        A probability for each case, under the names of the residuals.

    Examples
    --------
    >>> import numpy as np
    >>> y = np.array([1.0, 2, 3, 2, 12])
    >>> fit = {"residuals": y - y.mean(), "x": np.ones(5)}
    >>> bayesresiduals(fit, {"sigma": [3, 4, 5]}, 2).round(2)
    array([0.01, 0.  , 0.  , 0.  , 0.54])
    """
    given, X = _residuals_and_design(lmfit)
    residuals = vector(given, "residuals of lmfit", size=len(X))
    sigma = vector(field(post, "sigma", "post"), "sigma of post", POSITIVE)
    k = number(k, "k", NON_NEGATIVE)

    # Given σ, a case's ε/σ is normal with the mean residual/σ and the sd √leverage. The chance that
    # it lies above k or below −k is averaged over the draws of σ. `ndtr` is the normal cdf Φ.
    sds = np.sqrt(np.maximum(leverages(X), 1e-300))
    probs = np.empty(len(X))
    with np.errstate(over="ignore"):
        for cases in in_batches(len(X), len(sigma), progress):
            mean, sd = residuals[cases, np.newaxis] / sigma, sds[cases, np.newaxis]
            probs[cases] = (ndtr((mean - k) / sd) + ndtr((-mean - k) / sd)).mean(axis=1)
    return with_names(np.minimum(probs, 1), entry_names_of(given))


def _residuals_and_design(lmfit: object) -> tuple[object, Array]:
    if hasattr(lmfit, "keys"):
        residuals, x = field(lmfit, "residuals", "lmfit"), field(lmfit, "x", "lmfit")
    elif hasattr(lmfit, "resid") and hasattr(lmfit, "model"):
        residuals, x = lmfit.resid, lmfit.model.exog
    else:
        raise TypeError(
            "lmfit must be a fit by lm, a fitted statsmodels regression such as OLS(y, X).fit(), "
            f"or a dict with the keys 'residuals' and 'x', but got a {type(lmfit).__name__}"
        )
    return residuals, matrix(x, "x of lmfit")


MOST_COVARIATES = 20


@result
class ModelSelection(Result):
    """The evidence for each subset of the covariates.

    Attributes
    ----------
    mod_prob : DataFrame
        A row for each model: whether it holds each covariate, its log marginal likelihood
        ``log.m`` (2 decimals) and its posterior probability ``Prob`` (5 decimals).
    converge : ndarray of bool
        True for each model, as no search is needed.
    """

    mod_prob: pd.DataFrame
    converge: Booleans


def bayes_model_selection(y: Vector, X: Matrix, c: float, constant: bool = True) -> ModelSelection:
    """The posterior probability of every regression that keeps the constant and some covariates.

    R: ``bayes.model.selection``.

    The models are equally probable at first, and each has Zellner's g prior about zero. A marginal
    likelihood is the value that `laplace` would give for `reg_gprior_post`, in closed form.

    Parameters
    ----------
    y : array_like
        The n responses.
    X : array_like or DataFrame
        The design, with at most 20 covariates beside the constant.
    c : float
        The prior's covariance, as a multiple of σ²(XᵀX)⁻¹.
    constant : bool
        Whether the first column of X is the constant. If not, one is added.

    Returns
    -------
    ModelSelection
        ``mod_prob`` and ``converge``.

    Examples
    --------
    >>> import numpy as np
    >>> birds = data("birdextinct")
    >>> X = birds[["nesting", "size"]]
    >>> bayes_model_selection(np.log(birds.time), X, 100, constant=False).mod_prob
       nesting   size  log.m     Prob
    0    False  False -92.05  0.00000
    1     True  False -77.39  0.01589
    2    False   True -90.39  0.00000
    3     True   True -73.26  0.98411
    """
    y, design = response_and_design(y, X)
    c = number(c, "c", POSITIVE)
    names = parameter_names("x", design.shape[1], coefficient_names(X, design.shape[1]))
    if not flag(constant, "constant"):
        design, names = np.column_stack([np.ones(len(y)), design]), ["the added constant", *names]
    _check_models(y, design, names)
    factor = upper_factor(np.column_stack([design, y]))  # the R of a QR decomposition
    check_independent(factor[:-1, :-1], names)

    # Model i holds covariate j if binary digit j of i is 1. It has k coefficients in all.
    n, p = len(y), len(names) - 1
    models = np.arange(2**p)
    k = 1.0 + np.bitwise_count(models)
    y_length = np.hypot.reduce(factor[:, -1])  # √yᵀy
    unexplained = np.minimum(_residual_lengths(factor[1:, 1:]) / y_length, 1) ** 2  # RSS/yᵀy

    # With β integrated out, likelihood × prior is (2πσ²)^(−n/2) (1 + c)^(−k/2) exp(−S/2σ²), where
    # S = (yᵀy + c·RSS)/(1 + c). Laplace's method takes this at the joint mode of β and log σ, where
    # σ² = S/(n + k), and multiplies it by √2π times the sd of log σ, which is 1/√(2(n + k)).
    log_s = 2 * np.log(y_length) + np.log1p(c * unexplained) - np.log1p(c)
    log_sigma2 = log_s - np.log(n + k)
    log_at_mode = -(n * (LOG_2PI + log_sigma2) + k * np.log1p(c) + (n + k)) / 2
    log_m = log_at_mode + (LOG_2PI - np.log(2 * (n + k))) / 2
    probs, _ = normalise(log_m, "no model can explain y; rescale it")

    held = [(models >> j) & 1 == 1 for j in range(p)]
    table = pd.DataFrame(dict(enumerate([*held, log_m.round(2), probs.round(5)])))
    table.columns = pd.Index([*names[1:], "log.m", "Prob"])
    return ModelSelection(table, np.ones(2**p, dtype=bool))


def _residual_lengths(factor: Array) -> Array:
    """√RSS for every subset of the covariates, from the triangular R of (covariates, y) = QR.

    Each covariate in turn splits every model so far into two. The model that leaves it out deletes
    the first column of R, and makes the rest triangular again. The model that regresses on it
    deletes the first row as well. In the end one number is left of each R, and that is ±√RSS.
    """
    factors = factor[np.newaxis]
    while factors.shape[1] > 1:
        left_out, regressed_on = np.linalg.qr(factors[:, :, 1:], mode="r"), factors[:, 1:, 1:]
        factors = np.concatenate([left_out, regressed_on])
    return np.abs(factors.ravel())


def _check_models(y: Array, X: Array, names: list[str]) -> None:
    """Refuse too many models, a constant that is out of place, and an improper posterior."""
    if (p := len(names) - 1) > MOST_COVARIATES:
        raise ValueError(
            f"X has {p} covariates, which make 2^{p} models; the limit is {MOST_COVARIATES}, "
            "so leave some out"
        )
    constants = (X[0] == X).all(axis=0) & (X[0] != 0)
    if constants.any() and not constants[0]:
        raise ValueError(
            f"X must begin with the constant, but begins with {names[0]!r}; move the constant "
            f"column {names[constants.argmax()]!r} to the front"
        )
    if not y.any():
        raise ValueError("y is 0 throughout, so the posterior of sigma is improper")
