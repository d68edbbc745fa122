"""Group means that scatter about a regression on the groups' covariates."""

from __future__ import annotations

from typing import TypeAlias

import numpy as np

from learnbayes import lazy_pandas as pd
from learnbayes._core.arguments import columns, count, number, several, vector
from learnbayes._core.batching import in_batches
from learnbayes._core.covariance import affine, cholesky
from learnbayes._core.design import Names, coefficient_names, square_matrix, upper_factor
from learnbayes._core.domains import FINITE, NON_NEGATIVE, POSITIVE, check_representable, check_size
from learnbayes._core.results import result
from learnbayes._core.types import Array, Matrix, Vector
from learnbayes.compiling.registry import compilable, copy_into
from learnbayes.compiling.starting import ARRAY_STEP, accelerate
from learnbayes.diagnostics.draws import Draws, parameter_names
from learnbayes.rbase.random.rounds import Gamma, Normal
from learnbayes.rbase.random.streams import Rng, as_stream

#: Other names that the columns of the groups' means and sizes may have.
GROUP_COLUMNS = {"gpa": "mean", "y": "mean", "ybar": "mean", "n": "count"}

_Model: TypeAlias = tuple[Array, Array, Array, Array, float, Array, Array]

# The prior of the study of grade point averages in Albert (1994).
_GPA_MEAN = {"intercept": 0.55, "HSR": 0.018, "ACT": 0.033}
_GPA_VAR = (
    (8.49e-3, -1.94e-5, -2.88e-4),
    (-1.94e-5, 7.34e-7, -1.52e-6),
    (-2.88e-4, -1.52e-6, 1.71e-5),
)


@result
class HierarchicalDraws(Draws):
    """A chain from the posterior of a hierarchical regression.

    Attributes
    ----------
    beta : ndarray
        The intercept and slopes, a row for each draw.
    mu : ndarray
        The true means of the groups, a row for each draw.
    var : ndarray
        The m variances of those means about the regression.
    """

    beta: Array
    mu: Array
    var: Array

    def to_frame(self) -> pd.DataFrame:
        """The draws as a table: the coefficients, ``var``, then a column for each group."""
        p, groups = self.beta.shape[1], self.mu.shape[1]
        names = [*parameter_names("beta", p), "var", *parameter_names("mu", groups)]
        table = np.column_stack([self.beta, self.var, self.mu])
        return pd.DataFrame(table, columns=names, copy=False)


@np.errstate(all="ignore")
def hiergibbs(
    data: Matrix,
    m: int,
    *,
    sd: float = 0.65,
    beta_mean: Vector = _GPA_MEAN,
    beta_var: Matrix = _GPA_VAR,
    var_prior: Vector = (8, 0.01),
    var_start: float = 0.006,
    rng: Rng = None,
    progress: bool | None = None,
) -> HierarchicalDraws:
    """Sample the posterior of group means μ that are normal about a regression xβ.

    R: ``hiergibbs``.

    A Gibbs sampler draws β, the variance about the regression and μ in turn, from the observed
    means on. The defaults are R's fixed values, which suit the data set ``iowagpa``.

    Parameters
    ----------
    data : array_like or DataFrame
        A row for each group: its observed mean, its size, then a covariate for each slope.
    m : int
        The number of draws.
    sd : float
        The known sd of one observation.
    beta_mean, beta_var : array_like
        The mean and covariance of the normal prior on the intercept and slopes. If the slopes are
        named, so that they match columns of `data`, the order of those does not matter.
    var_prior : pair of float
        The (a, b) of the inverse gamma prior on the variance.
    var_start : float
        The variance from which the chain starts.
    rng : int, Generator or RStream, optional
        The source of the draws; by default, the stream that `set_seed` sets.
    progress : bool, optional
        Whether to show a progress bar; by default, only on a long run that someone is watching.

    Returns
    -------
    HierarchicalDraws
        ``beta``, ``mu`` and ``var``.

    Examples
    --------
    >>> fit = hiergibbs(data("iowagpa"), 2000, rng=1)
    >>> fit.beta.mean(axis=0)[1:].round(2)
    array([0.02, 0.03])
    """
    b0 = vector(beta_mean, "beta_mean")
    p, names = len(b0), coefficient_names(beta_mean, len(b0))
    L = cholesky(square_matrix(beta_var, "beta_var", names), "beta_var", p)
    y, n, X = _groups(data, p, names)
    m, sd = count(m, "m"), number(sd, "sd", POSITIVE)
    a, b = several(var_prior, "var_prior", a=POSITIVE, b=POSITIVE)
    start = number(var_start, "var_start", POSITIVE)
    check_size(m * (p + len(y) + 1), "m")
    if np.abs(X @ b0).max() > 1e11 * (np.abs(y).max() + sd):  # the data would be lost in μ − Xb0
        raise ValueError("beta_mean predicts means far beyond the data; rescale the covariates")

    model = y, n / sd / sd, X, b0, b, *_diagonalise(X, L)
    gibbs = accelerate(_gibbs, steps=m * ARRAY_STEP)
    draw = as_stream(rng).rounds(Normal(p), Gamma(1, a + len(y) / 2), Normal(len(y)))
    beta, var, mu = np.empty((m, p)), np.empty(m), np.empty((m, len(y)))
    current = start, y
    for rows in in_batches(m, p + len(y) + 1, progress):
        z_beta, gamma, z_mu = draw(rows.stop - rows.start)
        noise = z_beta, gamma.ravel(), z_mu
        gibbs(model, *current, noise, (beta[rows], var[rows], mu[rows]))
        current = var[rows.stop - 1], mu[rows.stop - 1]
    check_representable("rescale the data", beta, mu, var)
    return HierarchicalDraws(beta, mu, var)


@compilable
def _gibbs(
    model: _Model, var: float, mu: Array, noise: tuple[Array, ...], chain: tuple[Array, ...]
) -> None:
    """Fill `chain` with the draws that follow var and μ.

    `noise` holds each step's standard normals z and its gamma of rate 1, drawn in advance.
    """
    y, y_precision, X, b0, b, A, e = model
    z_beta, gamma, z_mu = noise
    beta_draws, var_draws, mu_draws = chain
    prior_fit, XA, weighted_y = X.dot(b0), X.dot(A), y_precision * y
    for t in range(len(gamma)):
        # β | μ, var is normal(b0 + VXᵀ(μ − Xb0)/var, V), where V = (beta_var⁻¹ + XᵀX/var)⁻¹
        AD = A / (1 + e / var)  # V is ADAᵀ, and VXᵀ is AD(XA)ᵀ; see `_diagonalise`
        mean = b0 + AD.dot((mu - prior_fit).dot(XA)) / var
        beta = affine(mean, np.linalg.cholesky(AD.dot(A.T)), z_beta[t])  # mean + Cholesky factor·z
        # var | β, μ is inverse gamma(a + groups/2, b + Σ(μ − Xβ)²/2)
        fit = X.dot(beta)
        residuals = mu - fit
        var = (b + residuals.dot(residuals) / 2) / gamma[t]
        # μ | β, var is normal about the mean of y and Xβ, weighted by their precisions
        fit_precision = 1 / var
        mu_var = 1 / (y_precision + fit_precision)
        mu = mu_var * (weighted_y + fit_precision * fit) + np.sqrt(mu_var) * z_mu[t]

        copy_into(beta_draws[t], beta)
        var_draws[t] = var
        copy_into(mu_draws[t], mu)


def _diagonalise(X: Array, L: Array) -> tuple[Array, Array]:
    """A and e such that (B⁻¹ + XᵀX/var)⁻¹ = ADAᵀ, where D is diagonal and holds 1/(1 + e/var).

    B = LLᵀ is the prior covariance. A and e serve for every var, so no step has to invert a matrix.
    """
    check_representable("rescale the covariates", X @ L)
    _, singular_values, directions = np.linalg.svd(upper_factor(X @ L))
    return L @ directions.T, singular_values**2


def _groups(data: Matrix, p: int, names: Names) -> tuple[Array, Array, Array]:
    """The observed means, the sizes and the design. `names` are those of the p coefficients."""
    slopes = {f"x{j}": FINITE for j in range(1, p)}
    spelled = [own.lower().replace(".", "_") for own in (names or ())[1:]]
    synonyms = GROUP_COLUMNS | dict(zip(spelled, slopes, strict=False))
    y, n, *xs = columns(data, "data", synonyms, mean=FINITE, count=NON_NEGATIVE, **slopes)
    return y, n, np.column_stack([np.ones(len(y)), *xs])
