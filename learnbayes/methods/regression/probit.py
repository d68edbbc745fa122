"""Probit regression, by Gibbs sampling with latent normal responses."""

import dataclasses
import math
from collections.abc import Mapping

import numpy as np
import pandas as pd

from learnbayes._core.arguments import count, field
from learnbayes._core.batching import in_batches
from learnbayes._core.design import (
    check_enough_rows,
    check_independent,
    column_names,
    invert_lower,
    lower_factor,
    response_and_design,
)
from learnbayes._core.domains import BINARY, check_representable, check_size
from learnbayes._core.maths import LOG_2PI, log, log_ndtr, ndtr, ndtri, ndtri_exp
from learnbayes._core.named_array import with_names
from learnbayes._core.results import result
from learnbayes._core.types import Array, Matrix, RList, Vector
from learnbayes.compiling.registry import compilable
from learnbayes.compiling.starting import ARRAY_STEP, accelerate
from learnbayes.diagnostics.draws import Draws, parameter_names
from learnbayes.methods.regression.linear import linear_predictor
from learnbayes.methods.regression.probit_marginal import log_marginal_likelihood
from learnbayes.methods.regression.probit_prior import PrecisionPrior, normal_prior
from learnbayes.methods.regression.probit_start import fitted_log_likelihood, starting_point
from learnbayes.rbase.random.rounds import Normal, Uniform
from learnbayes.rbase.random.streams import Rng, as_stream


@result
class ProbitDraws(Draws):
    """A chain from the posterior of a probit regression.

    Attributes
    ----------
    beta : ndarray
        The coefficients, m×p.
    log_marg : float or None
        An estimate of the log marginal likelihood, if the prior is proper.
    names : tuple of str or None
        The names of X's columns.
    """

    beta: Array
    log_marg: float | None
    names: tuple[str, ...] | None = dataclasses.field(default=None, kw_only=True)

    def to_frame(self) -> pd.DataFrame:
        """The draws as a table, with a column for each coefficient."""
        names = parameter_names("beta", self.beta.shape[1], self.names)
        return pd.DataFrame(self.beta, columns=names, copy=True)

    def _shown(self) -> Mapping[str, object]:
        return {**self, "beta": pd.DataFrame(self.beta, columns=self.names)} if self.names else self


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
    >>> donner = lb.data("donner").assign(one=1)
    >>> lb.set_seed(1)
    >>> fit = lb.bayes_probit(donner.survival, donner[["one", "age", "male"]], 2000)
    >>> fit.summary()["mean"].round(2).to_dict()
    {'one': 2.04, 'age': -0.05, 'male': -1.0}
    """
    y, design = response_and_design(y, X, BINARY)
    m, (n, p) = count(m, "m"), design.shape
    names, stream = column_names(X, p), as_stream(rng)
    check_size(m * p, "m")
    beta_prior = normal_prior(prior, p, names)
    check_enough_rows(n + len(beta_prior.factor), p)

    # Given the latent responses, β has the covariance (XᵀX + P)⁻¹ = LLᵀ. The work is done on θ,
    # where β = Lθ, whose covariance is then the identity.
    T = lower_factor(np.vstack([design, beta_prior.factor]))
    check_independent(T, names)
    L = invert_lower(T)
    Z, theta_prior = design @ L, PrecisionPrior(T @ beta_prior.mean, beta_prior.factor @ L)
    start, starts_as_in_r = starting_point(y, Z, theta_prior)

    sign = (2 * y - 1)[:, np.newaxis]
    signed, prior_shift = sign * Z, theta_prior.precision @ theta_prior.mean
    sweeps = accelerate(_probit_sweeps, steps=m * ARRAY_STEP // 2)  # it is slow to compile
    draw = stream.rounds(Uniform(n), Normal(p))
    theta, distances, current = np.empty((m, p)), np.empty(m), start
    for rows in in_batches(m, n + p, progress):
        u, noise = draw(rows.stop - rows.start)
        theta[rows] = noise
        sweeps(signed, prior_shift, current, np.abs(y - u), theta[rows])
        distances[rows] = ((theta[rows] - noise - start) ** 2).sum(axis=1)
        current = theta[rows.stop - 1]
    beta = theta @ L.T
    check_representable("rescale X or the prior", beta)
    if not beta_prior.proper:
        return ProbitDraws(with_names(beta, names), None, names=names)

    # Chib: the marginal likelihood is likelihood × prior / posterior at the start, and the
    # posterior there is the mean of β's conditional densities. It fails if few of them reach it.
    log_prior = theta_prior.log_kernel(start) + np.linalg.slogdet(beta_prior.factor).logabsdet
    posterior = np.exp(log(T.diagonal()).sum() - (p * LOG_2PI + distances) / 2).mean()
    chib = fitted_log_likelihood(y, Z @ start) + log_prior - p * LOG_2PI / 2 - log(posterior)
    reliable = log_marginal_likelihood(sign * design, beta_prior)
    r_is_right = starts_as_in_r and abs(chib - reliable) <= 0.5 + 5 / math.sqrt(m)
    return ProbitDraws(
        with_names(beta, names), float(chib if r_is_right else reliable), names=names
    )


@compilable
def _probit_sweeps(
    signed: Array, prior_shift: Array, theta: Array, u: Array, thetas: Array
) -> None:
    """Turn the standard normals in `thetas` into the chain that follows `theta`.

    The rows of the failures are negated in `signed`, so that every latent response is positive.
    """
    for t in range(len(thetas)):
        # latent | θ is normal(Zθ, 1), cut off at zero
        latent = _positive_normal(u[t], signed @ theta)
        # θ | latent is normal(prior precision × prior mean + Zᵀ·latent, I)
        theta = thetas[t]
        theta += prior_shift + latent @ signed


@compilable
def _positive_normal(u: Array, mean: Array) -> Array:
    """The points that normals of sd 1, known to be positive, exceed with the probabilities u."""
    if mean.min() > -30:
        return mean - ndtri(u * ndtr(mean))
    return mean - ndtri_exp(log(u) + log_ndtr(mean))  # Φ would underflow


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
    >>> lb.bprobit_probs([[1, 0], [1, 2]], [[0, 0.5], [-1, 0.5]]).round(3)
    array([[0.5  , 0.841],
           [0.159, 0.5  ]])
    """
    draws = field(fit, "beta", "fit") if isinstance(fit, Mapping) else fit
    return ndtr(linear_predictor(X1, draws, "fit", getattr(fit, "names", None)))
