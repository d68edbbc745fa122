"""Probit regression, by Gibbs sampling with latent normal responses."""

import dataclasses
import math
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import ndtr, ndtri

from learnbayes._core.arguments import count, field
from learnbayes._core.branching import everywhere, map_over
from learnbayes._core.compiling import accelerate, compilable
from learnbayes._core.design import (
    check_independent,
    invert_lower,
    lower_factor,
    response_and_design,
)
from learnbayes._core.domains import BINARY, check_representable, check_size
from learnbayes._core.labels import names_of
from learnbayes._core.logspace import normalise
from learnbayes._core.pacing import paced
from learnbayes._core.results import result
from learnbayes._core.types import Array, Matrix, Numbers, RList, Vector
from learnbayes.diagnostics.draws import Draws
from learnbayes.diagnostics.frames import parameter_names
from learnbayes.methods.regression.linear import linear_predictor
from learnbayes.methods.regression.probit_modes import log_posterior, start_and_mode
from learnbayes.methods.regression.probit_prior import normal_prior
from learnbayes.methods.sampling.truncated_normal import truncated_normal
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

    def _shown(self) -> Mapping[str, Any]:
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

    The chain starts at the maximum likelihood estimate, or at the posterior mode if there is none.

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
    rng : int, Generator or RStream, optional
        The source of the draws; by default, the stream that `set_seed` sets.
    progress : bool, optional
        Whether to show a progress bar; by default, only on a long run that someone is watching.

    Returns
    -------
    ProbitDraws
        ``beta``, and Chib's (1995) estimate ``log_marg``.

    Examples
    --------
    >>> donner = lb.data("donner").assign(one=1)
    >>> lb.set_seed(1)
    >>> fit = lb.bayes_probit(donner.survival, donner[["one", "age", "male"]], 2000)
    >>> fit.summary()["mean"].round(2).to_dict()
    {'one': 2.04, 'age': -0.05, 'male': -1.0}
    """
    names = names_of(X)
    y, X = response_and_design(y, X, BINARY)
    m, (n, p) = count(m, "m"), X.shape
    check_size(m * p, "m")
    stream = as_stream(rng)
    prior_mean, prior_root = normal_prior(prior, p)

    # The work is done on θ = Tβ, whose covariance given the latent responses is the identity.
    T = lower_factor(np.vstack([X, prior_root]))
    check_independent(T, names)
    L = invert_lower(T)
    signed = (2 * y - 1)[:, np.newaxis] * (X @ L)
    model = signed, T @ prior_mean, prior_root @ L
    points = start_and_mode(*model)

    sweeps = accelerate(_sweeps, steps=m * 10)
    draw = stream.rounds(Uniform(n), Normal(p))
    pull = model[2].T @ (prior_root @ prior_mean)
    theta, log_ordinates, current = np.empty((m, p)), np.empty((m, len(points))), points[0]
    for rows in paced(m, n + p, progress):
        u, z = draw(rows.stop - rows.start)
        centres = np.empty_like(z)
        sweeps(signed, pull, current, np.abs(y - u), z, centres)
        theta[rows] = centres + z
        log_ordinates[rows] = -((centres[:, np.newaxis] - points) ** 2).sum(axis=2) / 2
        current = theta[rows.stop - 1]
    beta = theta @ L.T
    check_representable("rescale X or the prior", beta)
    if len(prior_root) < p:
        return ProbitDraws(beta, None, names=names)

    # The marginal likelihood is likelihood × prior / posterior, at any point.
    at_start, at_mode = (
        log_posterior(point, *model)
        + np.linalg.slogdet(model[2]).logabsdet
        - (normalise(logs, "the prior is too far from the data")[1] - math.log(m))
        for point, logs in zip(points, log_ordinates.T, strict=True)
    )
    # R uses the start, which fails when the chain stays away from it. Within Monte Carlo error
    # R's estimate stands, so that seeded results repeat.
    agree = abs(at_start - at_mode) < 0.5 + 5 / math.sqrt(m)
    return ProbitDraws(beta, float(at_start if agree else at_mode), names=names)


@compilable
def _sweeps(signed: Array, pull: Array, theta: Array, u: Array, z: Array, centres: Array) -> None:
    """Draw the latent responses and θ in turn, keeping θ's conditional means in `centres`."""
    for t in range(len(z)):
        latent = map_over(_positive_normal, (u[t], signed @ theta))
        centre = pull + latent @ signed
        centres[t] = centre
        theta = centre + z[t]


@compilable
def _positive_normal(u: Numbers, mean: Numbers) -> Numbers:
    """The point that a normal of sd 1, known to be positive, exceeds with probability u."""
    if everywhere(mean > -30):
        return mean - ndtri(u * ndtr(mean))
    return -truncated_normal(u, -mean, 1.0, -math.inf, 0.0)


def bprobit_probs(X1: Matrix, fit: Matrix | RList) -> Array:
    """Draws of the probability Φ(xβ) at new covariates.

    R: ``bprobit.probs``.

    Parameters
    ----------
    X1 : array_like or DataFrame
        A row of covariates for each new case, in the order of X's columns.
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
    predictor = linear_predictor(X1, draws, "fit")
    return np.asarray(ndtr(predictor, out=predictor))
