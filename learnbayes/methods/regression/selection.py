"""Compare the linear regressions on every subset of the covariates."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from learnbayes._core.arguments import number
from learnbayes._core.design import check_independent, response_and_design, upper_factor
from learnbayes._core.domains import BINARY, POSITIVE
from learnbayes._core.labels import names_of
from learnbayes._core.logspace import LOG_2PI, normalise
from learnbayes._core.results import Result, result
from learnbayes._core.types import Array, Matrix, Vector
from learnbayes.diagnostics.frames import parameter_names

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
    converge: NDArray[np.bool_]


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
    >>> birds = lb.data("birdextinct")
    >>> X = birds[["nesting", "size"]]
    >>> lb.bayes_model_selection(np.log(birds.time), X, 100, constant=False).mod_prob
       nesting   size  log.m     Prob
    0    False  False -92.05  0.00000
    1     True  False -77.39  0.01589
    2    False   True -90.39  0.00000
    3     True   True -73.26  0.98411
    """
    given = names_of(X)
    y, X = response_and_design(y, X)
    c = number(c, "c", POSITIVE)
    names = parameter_names("x", X.shape[1], given)
    if not number(constant, "constant", BINARY):
        X, names = np.column_stack([np.ones(len(y)), X]), ["the added constant", *names]
    n, p = len(y), X.shape[1] - 1
    if p > MOST_COVARIATES:
        raise ValueError(
            f"X has {p} covariates, which make 2^{p} models; the limit is {MOST_COVARIATES}, "
            "so leave some out"
        )
    if not y.any():
        raise ValueError("y is 0 throughout, so the posterior of sigma is improper")
    root = upper_factor(np.column_stack([X, y]))
    check_independent(root[:-1, :-1], names)

    held = {j: np.tile(np.repeat([False, True], 2**j), 2 ** (p - j - 1)) for j in range(p)}
    k = 1.0 + np.bitwise_count(np.arange(2**p))
    # With β at its mode, the exponent of the posterior is −S/2σ², so σ² peaks at S/(n + k).
    length = np.hypot.reduce(root[:, -1])
    unexplained = (_residual_lengths(root[1:, 1:]) / length) ** 2
    log_s = 2 * np.log(length) + np.log1p(c * np.minimum(unexplained, 1)) - np.log1p(c)
    log_m = -0.5 * (
        (n - 1) * LOG_2PI
        + k * np.log1p(c)
        + n * (log_s - np.log(n + k))
        + (n + k)
        + np.log(2 * (n + k))
    )
    probs, _ = normalise(log_m, "no model can explain y; rescale it")
    table = pd.DataFrame({**held, p: log_m.round(2), p + 1: probs.round(5)})
    table.columns = pd.Index([*names[1:], "log.m", "Prob"])
    return ModelSelection(table, np.ones(2**p, dtype=bool))


def _residual_lengths(root: Array) -> Array:
    """The length of y's residual on each subset of covariates, from the upper root of (X, y).

    Each covariate in turn doubles the models. Regressing on it deletes the first row and column
    of a model's root; leaving it out deletes the column, and the rest is made triangular again.
    """
    roots = root[np.newaxis]
    while roots.shape[1] > 1:
        roots = np.concatenate([np.linalg.qr(roots[:, :, 1:], mode="r"), roots[:, 1:, 1:]])
    return np.abs(roots.ravel())
