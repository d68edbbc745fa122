"""Compare the linear regressions on every subset of the covariates."""

from __future__ import annotations

import numpy as np

from learnbayes import lazy_pandas as pd
from learnbayes._core.arguments import flag, number
from learnbayes._core.design import (
    check_independent,
    column_names,
    response_and_design,
    upper_factor,
)
from learnbayes._core.domains import POSITIVE
from learnbayes._core.logspace import normalise
from learnbayes._core.maths import LOG_2PI
from learnbayes._core.results import Result, result
from learnbayes._core.types import Array, Booleans, Matrix, Vector
from learnbayes.diagnostics.draws import parameter_names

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
    names = parameter_names("x", design.shape[1], column_names(X, design.shape[1]))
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
