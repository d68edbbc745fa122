"""Group means that scatter about a regression on the groups' covariates."""

import numpy as np
import pandas as pd

from learnbayes._core.arguments import columns, count, number, several, vector
from learnbayes._core.batching import in_batches
from learnbayes._core.covariance import cholesky
from learnbayes._core.design import Names, column_names, square_matrix, upper_factor
from learnbayes._core.domains import FINITE, NON_NEGATIVE, POSITIVE, check_representable, check_size
from learnbayes._core.results import result
from learnbayes._core.types import Array, Matrix, Vector
from learnbayes.compiling.registry import compilable
from learnbayes.compiling.starting import ARRAY_STEP, accelerate
from learnbayes.diagnostics.draws import Draws, parameter_names
from learnbayes.rbase.random.rounds import Gamma, Normal
from learnbayes.rbase.random.streams import Rng, as_stream

#: What else the columns of the groups' means and sizes are called.
GROUP_COLUMNS = {"gpa": "mean", "y": "mean", "ybar": "mean", "n": "count"}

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
    >>> fit = lb.hiergibbs(lb.data("iowagpa"), 2000, rng=1)
    >>> fit.beta.mean(axis=0)[1:].round(2)
    array([0.02, 0.03])
    """
    b0 = vector(beta_mean, "beta_mean")
    p, names = len(b0), column_names(beta_mean, len(b0))
    L = cholesky(square_matrix(beta_var, "beta_var", names), "beta_var", p)
    y, n, X = _groups(data, p, names)
    m, sd = count(m, "m"), number(sd, "sd", POSITIVE)
    a, b = several(var_prior, "var_prior", a=POSITIVE, b=POSITIVE)
    start = number(var_start, "var_start", POSITIVE)
    check_size(m * (p + len(y) + 1), "m")

    # The work is done on θ, where β = b0 + Lθ, whose prior is standard normal. So the means are
    # measured from Xb0, and their regression is Zθ.
    Z, baseline = X @ L, X @ b0
    check_representable("rescale the covariates", Z, baseline)
    _, singular_values, axes = np.linalg.svd(upper_factor(Z))
    model = Z, axes, singular_values**2, y - baseline, n / sd / sd, b

    sweeps = accelerate(_group_mean_sweeps, steps=m * ARRAY_STEP)
    draw = as_stream(rng).rounds(Normal(p), Gamma(1, a + len(y) / 2), Normal(len(y)))
    theta, var, mu = np.empty((m, p)), np.empty(m), np.empty((m, len(y)))
    current = start, y - baseline
    for rows in in_batches(m, p + len(y) + 1, progress):
        theta[rows], var[rows, None], mu[rows] = draw(rows.stop - rows.start)
        sweeps(*model, *current, theta[rows], var[rows], mu[rows])
        current = var[rows.stop - 1], mu[rows.stop - 1]
    mu += baseline
    beta = b0 + theta @ L.T
    check_representable("rescale the data", beta, mu, var)
    return HierarchicalDraws(beta, mu, var)


@compilable
def _group_mean_sweeps(
    Z: Array,
    axes: Array,
    eigenvalues: Array,
    y: Array,
    precision: Array,
    b: float,
    var: float,
    mu: Array,
    thetas: Array,
    variances: Array,
    mus: Array,
) -> None:
    """Turn the standard normals and gammas in the last three arrays into the chain.

    The rows of `axes` are the eigenvectors of ZᵀZ, and `precision` is that of each observed mean.
    """
    weighted = precision * y
    for t in range(len(thetas)):
        # θ | μ, var is normal(V·Zᵀμ/var, V), where V = (I + ZᵀZ/var)⁻¹
        V = axes.T / (1 + eigenvalues / var) @ axes
        theta = thetas[t]
        np.add(V @ (mu @ Z) / var, np.linalg.cholesky(V) @ theta, theta)
        # var | θ, μ is inverse gamma(a + groups/2, b + Σ(μ − Zθ)²/2)
        regression = Z @ theta
        gap = mu - regression
        variances[t] = var = (b + gap @ gap / 2) / variances[t]
        # μ | θ, var is normal about y and Zθ, weighted by their precisions
        total, mu = precision + 1 / var, mus[t]
        mu /= np.sqrt(total)
        mu += (weighted + regression / var) / total


def _groups(data: Matrix, p: int, names: Names) -> tuple[Array, Array, Array]:
    """The observed means, the sizes and the design. `names` are those of the p coefficients."""
    slopes = [f"x{j}" for j in range(1, p)]
    covariates = {
        own.lower().replace(".", "_"): x for own, x in zip((names or ())[1:], slopes, strict=False)
    }
    y, n, *xs = columns(
        data,
        "data",
        GROUP_COLUMNS | covariates,
        mean=FINITE,
        count=NON_NEGATIVE,
        **dict.fromkeys(slopes, FINITE),
    )
    return y, n, np.column_stack([np.ones(len(y)), *xs])
