"""Group means that scatter about a regression on the groups' covariates."""

import numpy as np
import pandas as pd

from learnbayes._core.arguments import columns, count, number, vector
from learnbayes._core.compiling import accelerate, compilable
from learnbayes._core.covariance import cholesky
from learnbayes._core.design import upper_factor
from learnbayes._core.domains import FINITE, NON_NEGATIVE, POSITIVE, check_representable, check_size
from learnbayes._core.pacing import paced
from learnbayes._core.results import result
from learnbayes._core.types import Array, Matrix, Vector
from learnbayes.diagnostics.draws import Draws
from learnbayes.diagnostics.frames import parameter_names
from learnbayes.rbase.random.rounds import Gamma, Normal
from learnbayes.rbase.random.streams import Rng, as_stream

# The prior of the study of grade point averages in Albert (1994).
_GPA_MEAN = (0.55, 0.018, 0.033)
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
        The mean and covariance of the normal prior on the intercept and slopes.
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
    >>> fit = lb.hiergibbs(lb.data("iowagpa"), 2000, rng=1)
    >>> fit.beta.mean(axis=0)[1:].round(2)
    array([0.02, 0.03])
    """
    b0 = vector(beta_mean, "beta_mean")
    p = len(b0)
    L = cholesky(beta_var, "beta_var", p)
    slopes = {f"x{j}": FINITE for j in range(1, p)}
    y, n, *covariates = columns(data, "data", mean=FINITE, count=NON_NEGATIVE, **slopes)
    m, sd = count(m, "m"), number(sd, "sd", POSITIVE)
    a, b = vector(var_prior, "var_prior", POSITIVE, size=2)
    start = number(var_start, "var_start", POSITIVE)
    groups = len(y)
    check_size(m * (p + groups + 1), "m")

    # The work is done on θ, where β = b0 + Lθ, whose prior is standard normal.
    X = np.column_stack([np.ones(groups), *covariates])
    Z, baseline = X @ L, X @ b0
    check_representable("rescale the covariates", Z, baseline)
    _, lengths, axes = np.linalg.svd(upper_factor(Z))
    model = Z, axes, lengths**2, y - baseline, n / sd / sd, b

    sweeps = accelerate(_sweeps, steps=m * 10)
    draw = as_stream(rng).rounds(Normal(p), Gamma(1, a + groups / 2), Normal(groups))
    theta, mu, var = np.empty((m, p)), np.empty((m, groups)), np.empty(m)
    state = y - baseline, start
    for rows in paced(m, p + groups + 1, progress):
        theta[rows], g, mu[rows] = draw(rows.stop - rows.start)
        var[rows] = g.ravel()
        sweeps(*model, *state, theta[rows], var[rows], mu[rows])
        state = mu[rows.stop - 1], var[rows.stop - 1]
    mu += baseline
    beta = b0 + theta @ L.T
    check_representable("rescale the data", beta, mu, var)
    return HierarchicalDraws(beta, mu, var)


@compilable
def _sweeps(
    Z: Array,
    axes: Array,
    information: Array,
    y: Array,
    precision: Array,
    b: float,
    mu: Array,
    var: float,
    thetas: Array,
    variances: Array,
    mus: Array,
) -> None:
    """Turn the standard draws in the last three arrays into the chain.

    The rows of `axes` are the eigenvectors of ZᵀZ, and `information` holds its eigenvalues.
    """
    weighted = precision * y
    for t in range(len(thetas)):
        covariance = axes.T / (1 + information / var) @ axes
        theta = covariance @ (mu @ Z) / var + np.linalg.cholesky(covariance) @ thetas[t]
        line = Z @ theta
        gap = mu - line
        var = (b + gap @ gap / 2) / variances[t]
        total = precision + 1 / var
        mu = (weighted + line / var) / total + mus[t] / np.sqrt(total)
        thetas[t], variances[t], mus[t] = theta, var, mu
