"""Probit regression, by Gibbs sampling with latent normal responses."""

from __future__ import annotations

import math
from collections.abc import Mapping

import numpy as np

from learnbayes import lazy_pandas as pd
from learnbayes._core.arguments import count, field
from learnbayes._core.batching import in_batches
from learnbayes._core.covariance import affine
from learnbayes._core.design import coefficient_names, least_squares, response_and_design
from learnbayes._core.domains import BINARY, check_representable, check_size
from learnbayes._core.maths import LOG_2PI, log, log_ndtr, ndtr, ndtri, ndtri_exp
from learnbayes._core.named_array import with_names
from learnbayes._core.results import NamedParameters, result
from learnbayes._core.types import Array, Matrix, RList, Vector
from learnbayes.compiling.registry import compilable, copy_into
from learnbayes.compiling.starting import ARRAY_STEP, accelerate
from learnbayes.diagnostics.draws import Draws, parameter_names
from learnbayes.methods.regression.linear import linear_predictor
from learnbayes.methods.regression.probit_marginal import log_marginal_likelihood
from learnbayes.methods.regression.probit_start import (
    PrecisionPrior,
    fitted_log_likelihood,
    normal_prior,
    starting_point,
)
from learnbayes.rbase.random.rounds import Normal, Uniform
from learnbayes.rbase.random.streams import Rng, as_stream


@result
class ProbitDraws(Draws, NamedParameters):
    """A chain from the posterior of a probit regression.

    Attributes
    ----------
    beta : ndarray
        The coefficients, m×p, under the names of X's columns.
    log_marg : float or None
        An estimate of the log marginal likelihood, if the prior is proper.
    """

    beta: Array
    log_marg: float | None

    def to_frame(self) -> pd.DataFrame:
        """The draws as a table, with a column for each coefficient."""
        names = parameter_names("beta", self.beta.shape[1], self.names)
        return pd.DataFrame(np.asarray(self.beta), columns=names, copy=True)


@np.errstate(all="ignore")
def bayes_probit(
    y: Vector,
    X: Matrix,
    m: int,
    prior: RList | None = None,
    *,
    rng: Rng = None,
    progress: bool | None = None,
) -> ProbitDraws:
    """Sample the posterior of the regression P(y = 1) = Φ(xβ), as Albert and Chib (1993) do.

    R: ``bayes.probit``.

    Each case has a latent response, normal about xβ, which is positive just when y is 1. A Gibbs
    sampler draws these and β in turn. It starts at the maximum likelihood estimate or, if that has
    run off into a tail of the posterior, at the posterior mode.

    Parameters
    ----------
    y : array_like
        The n responses, each 0 or 1.
    X : array_like or DataFrame
        The n×p design, with a column of ones if there is to be an intercept.
    m : int
        The number of draws.
    prior : mapping, optional
        The mean ``beta`` and the p×p precision ``P`` of a normal prior. The default is flat, the
        same as ``{"beta": 0, "P": 0}``. A row and column of zeros leave one coefficient flat.
        Names, if they have them, are matched to X's columns.
    rng : int, Generator or RStream, optional
        The source of the draws; by default, the stream that `set_seed` sets.
    progress : bool, optional
        Whether to show a progress bar; by default, only on a long run that someone is watching.

    Returns
    -------
    ProbitDraws
        ``beta`` and ``log_marg``. That is Chib's (1995) estimate, as in R, if it is within
        0.5 + 5/√m of a more reliable one, by importance sampling. Otherwise it is the latter.

    Examples
    --------
    >>> donner = data("donner").assign(one=1)
    >>> set_seed(1)
    >>> fit = bayes_probit(donner.survival, donner[["one", "age", "male"]], 2000)
    >>> fit.summary()["mean"].round(2).to_dict()
    {'one': 2.04, 'age': -0.05, 'male': -1.0}
    """
    y, design = response_and_design(y, X, BINARY)
    m, (n, p) = count(m, "m"), design.shape
    names, stream = coefficient_names(X, p), as_stream(rng)
    check_size(m * p, "m")
    beta_prior = normal_prior(prior, p, names)

    # Given the latent responses z, β is normal with the covariance V = (XᵀX + P)⁻¹ and the mean
    # VPb + VXᵀz, for the prior mean b and precision P = FᵀF. Least squares on the rows of X and F,
    # whatever the response, gives the triangular T and L with TᵀT = V⁻¹ and LLᵀ = V.
    F = beta_prior.factor
    _, _, T, L = least_squares(np.vstack([design, F]), np.zeros(n + len(F)), names)
    signed = (2 * y - 1)[:, np.newaxis] * design  # the rows with y = 0 are negated
    V_Xt = L @ (signed @ L).T  # in this order, since V itself could overflow
    model = signed, _pull_of_prior(beta_prior, design, L), V_Xt, L
    start, starts_as_in_r = starting_point(y, design, beta_prior, L)

    gibbs = accelerate(_gibbs, steps=m * ARRAY_STEP // 2)  # halved, as it is slow to compile
    draw = stream.rounds(Uniform(n), Normal(p))
    beta, normals, current = np.empty((m, p)), np.empty((m, p)), start
    for rows in in_batches(m, n + p, progress):
        u, normals[rows] = draw(rows.stop - rows.start)
        upper_tails = np.abs(y - u)  # R's u is a lower tail, which negating turns into an upper one
        gibbs(model, current, upper_tails, normals[rows], beta[rows])
        current = beta[rows.stop - 1]
    check_representable("rescale X or the prior", beta)
    if not beta_prior.proper:
        return ProbitDraws(with_names(beta, names), None)

    # Chib's estimate is R's. It is checked against one that does not depend on the chain.
    chib = _chibs_estimate(y, design, beta_prior, start, beta - normals @ L.T, T)
    reliable = log_marginal_likelihood(signed, beta_prior)
    r_is_right = starts_as_in_r and abs(chib - reliable) <= 0.5 + 5 / math.sqrt(m)
    return ProbitDraws(with_names(beta, names), chib if r_is_right else reliable)


@compilable
def _gibbs(
    model: tuple[Array, Array, Array, Array], beta: Array, u: Array, normals: Array, draws: Array
) -> None:
    """Fill `draws` with the chain that follows β.

    The rows of X with y = 0 are negated, so that every latent response z is positive. Each step's
    uniforms `u` and its standard `normals` are drawn in advance.
    """
    X, V_P_b, V_Xt, L = model
    for t in range(len(draws)):
        # z | β is normal(Xβ, 1), truncated to be positive
        z = _positive_normal(u[t], X.dot(beta))
        # β | z is normal(VPb + VXᵀz, V)
        beta = affine(V_P_b + V_Xt.dot(z), L, normals[t])  # mean + L·normals
        copy_into(draws[t], beta)


@compilable
def _positive_normal(u: Array, mean: Array) -> Array:
    """Draw from normal(mean, 1) truncated to be positive, by solving P(Z > z | Z > 0) = u for z."""
    if mean.min() > -30:
        return mean - ndtri(u * ndtr(mean))  # `ndtr` is the normal cdf Φ, and `ndtri` its inverse
    return mean - ndtri_exp(log(u) + log_ndtr(mean))  # the same in logs, as Φ would underflow


def _pull_of_prior(prior: PrecisionPrior, X: Array, L: Array) -> Array:
    """VPb, as c + V(P(b − c) − XᵀXc), which is the same for any c.

    Where the prior says more than the data, c is b. So a huge precision never multiplies its mean,
    which would leave the other coefficients nothing but rounding error.
    """
    b, F = prior
    c = np.where(np.abs(F).sum(axis=0) > np.abs(X).sum(axis=0), b, 0)
    return np.asarray(c + L @ ((F @ L).T @ (F @ (b - c)) - (X @ c) @ X @ L))


def _chibs_estimate(
    y: Array, X: Array, prior: PrecisionPrior, beta: Array, means: Array, T: Array
) -> float:
    """The log marginal likelihood, as the log of likelihood × prior / posterior at one β.

    The posterior density is estimated by averaging the densities of β given each step's latent
    responses. Those are normal, with the `means` in the rows and the precision TᵀT. The estimate is
    poor if few of them are near β.
    """
    distances = (((means - beta) @ T.T) ** 2).sum(axis=1)
    posterior = np.exp(log(T.diagonal()).sum() - (len(beta) * LOG_2PI + distances) / 2).mean()
    log_constant = np.linalg.slogdet(prior.factor).logabsdet - len(beta) * LOG_2PI / 2
    log_prior = log_constant + prior.log_kernel(beta)
    return float(fitted_log_likelihood(y, X @ beta) + log_prior - log(posterior))


def bprobit_probs(X1: Matrix, fit: Matrix | RList) -> Array:
    """Draws of the probability Φ(xβ) at new covariates.

    R: ``bprobit.probs``.

    Parameters
    ----------
    X1 : array_like or DataFrame
        A row of covariates for each new case, in the order of X's columns or under their names.
    fit : array_like or ProbitDraws
        The m×p draws of β, or the result of `bayes_probit` that holds them.

    Returns
    -------
    ndarray
        A row for each draw and a column for each case.

    Examples
    --------
    >>> bprobit_probs([[1, 0], [1, 2]], [[0, 0.5], [-1, 0.5]]).round(3)
    array([[0.5  , 0.841],
           [0.159, 0.5  ]])
    """
    draws = field(fit, "beta", "fit") if isinstance(fit, Mapping) else fit
    return ndtr(linear_predictor(X1, draws, "fit"))
