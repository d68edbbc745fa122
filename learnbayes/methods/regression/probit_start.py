"""What a probit regression needs before its chain: the prior, a start, and a proper posterior.

`signed` is the design X with the rows negated where y is 0, so that the likelihood is ∏Φ(xβ).
"""

import math
import reprlib
from typing import NamedTuple

import numpy as np
import scipy
from scipy.special import chdtri

from learnbayes._core.arguments import field
from learnbayes._core.design import Names, coefficients, invert_lower, square_matrix
from learnbayes._core.maths import exp, log, log_ndtr, ndtr, ndtri
from learnbayes._core.types import Array, RList
from learnbayes.methods.sampling.truncated_normal import normal_hazard

# R's glm keeps fitted probabilities one rounding error away from 0 and 1.
_EPSILON = math.ulp(1.0)
_FARTHEST = -ndtri(_EPSILON)


class PrecisionPrior(NamedTuple):
    """A normal prior, by its mean and a `factor` F of its precision P = FᵀF.

    F has a row for each direction in which the prior is not flat.
    """

    mean: Array
    factor: Array

    @property
    def proper(self) -> bool:
        """Whether no direction is flat."""
        return len(self.factor) == len(self.mean)

    def log_kernel(self, beta: Array) -> float:
        """The log density at β, without its constant."""
        return float(-((self.factor @ (beta - self.mean)) ** 2).sum() / 2)


def normal_prior(prior: RList | None, p: int, names: Names) -> PrecisionPrior:
    """Read R's ``list(beta=, P=)`` for p coefficients."""
    P = square_matrix(0 if prior is None else field(prior, "P", "prior"), "P of prior", names)
    if not P.any():
        return PrecisionPrior(np.zeros(p), np.empty((0, p)))
    mean = coefficients(field(prior, "beta", "prior"), "beta of prior", p, names)
    if P.shape != (p, p):
        raise ValueError(
            f"P of prior must be 0 or a {p}×{p} matrix, but has shape {P.shape}; "
            "for independent coefficients, use np.diag of their precisions"
        )
    # On a unit diagonal, the units of the covariates do not decide what counts as zero.
    scale = np.sqrt(np.where(P.diagonal() == 0, 1, np.abs(P.diagonal())))
    unit = P / scale / scale[:, np.newaxis]
    sizes, directions = np.linalg.eigh(unit)
    if not (np.abs(unit - unit.T).max() <= 1e-6 and sizes[0] >= -1e-9):
        raise ValueError(
            "P of prior must be symmetric with no negative eigenvalue, as a precision matrix is, "
            f"but is {reprlib.repr(P.tolist())}"
        )
    kept = sizes > 1e-15 * p * sizes[-1]
    return PrecisionPrior(mean, (directions[:, kept] * np.sqrt(sizes[kept])).T * scale)


def starting_point(y: Array, X: Array, prior: PrecisionPrior, L: Array) -> tuple[Array, bool]:
    """The β at which the chain starts, and whether it is R's: the estimate that ``glm`` gives.

    Where the likelihood has no maximum, ``glm`` stops at a very large β. If that is far out in a
    tail of the posterior, from where the chain would be slow to return, we start at the mode.

    The search is for L⁻¹β, where LLᵀ = (XᵀX + P)⁻¹, so that the covariates' units do not matter.
    """
    X, prior = X @ L, PrecisionPrior(invert_lower(L) @ prior.mean, prior.factor @ L)
    signed, p = (2 * y - 1)[:, np.newaxis] * X, X.shape[1]
    estimate = _fisher_scoring(y, X) if np.linalg.matrix_rank(X) == p else None
    if estimate is not None and _near_a_maximum(estimate, signed):
        return L @ estimate, True
    flat_directions = np.linalg.svd(prior.factor).Vh[len(prior.factor) :].T
    if not prior.proper and _separable(signed @ flat_directions):
        raise ValueError(
            "X separates the ones of y from the zeros, so the posterior is improper where the "
            "prior is flat; give a prior with a positive definite P"
        )
    mode = _posterior_mode(signed, prior)
    # A normal posterior has a probability of 10⁻⁵ where its log density is lower than this.
    lowest = _log_posterior(mode, signed, prior) - chdtri(p, 1e-5) / 2
    if estimate is not None and _log_posterior(estimate, signed, prior) > lowest:
        return L @ estimate, True
    return L @ mode, False


def fitted_log_likelihood(y: Array, eta: Array) -> float:
    """The log likelihood at the linear predictor η, with the probabilities limited as in R."""
    fitted = ndtr(eta.clip(-_FARTHEST, _FARTHEST))
    return float(log(np.where(y, fitted, 1 - fitted)).sum())


def probit_curvature(eta: Array) -> Array:
    """Minus the second derivative of log Φ(η), which lies between 0 and 1."""
    eta = np.maximum(eta, -1e4)  # further out it is 1, and score + η would lose all its digits
    score = normal_hazard(-eta)
    return np.clip(score * (score + eta), 0, 1)


def _fisher_scoring(y: Array, X: Array) -> Array:
    """Maximise the likelihood by reweighted least squares, with glm's start and stopping rule."""
    eta = ndtri((y + 0.5) / 2)
    deviance = -2 * fitted_log_likelihood(y, eta)
    for _ in range(25):
        fitted = ndtr(eta.clip(-_FARTHEST, _FARTHEST))
        slope = np.maximum(exp(-(eta**2) / 2) / math.sqrt(2 * math.pi), _EPSILON)
        beta = _weighted_fit(X, eta + (y - fitted) / slope, slope**2 / (fitted * (1 - fitted)))
        eta = X @ beta
        before, deviance = deviance, -2 * fitted_log_likelihood(y, eta)
        if abs(deviance - before) < 1e-8 * (deviance + 0.1):
            break
    return beta


def _near_a_maximum(beta: Array, signed: Array) -> bool:
    """Whether the likelihood has a maximum, at or beside β."""
    # By Stiemke's lemma there is a maximum if some positive weights make the rows sum to zero. At a
    # maximum the derivatives of log Φ are such weights. Near one, they become so when multiplied
    # by 1 − correction, which must leave them positive.
    eta = signed @ beta
    weights = np.maximum(normal_hazard(-eta), 1e-11)
    correction = signed @ _weighted_fit(signed, np.ones(len(signed)), weights)
    if np.abs(correction).max() < 0.5:
        return True
    # A gross outlier makes glm stop a little way off. Accept a β that beats tossing a coin.
    return bool(log_ndtr(eta).mean() > math.log(0.5)) and not _separable(signed)


def _separable(signed: Array) -> bool:
    """Whether some direction of β raises the likelihood for ever (Albert and Anderson 1984)."""
    rows = np.linalg.qr(signed).Q * math.sqrt(len(signed))
    best = scipy.optimize.linprog(-rows.sum(axis=0), -rows, np.zeros(len(rows)), bounds=(-1, 1))
    return bool(best.fun is not None and -best.fun > 1e-3)


def _log_posterior(beta: Array, signed: Array, prior: PrecisionPrior) -> float:
    return float(log_ndtr(signed @ beta).sum()) + prior.log_kernel(beta)


def _posterior_mode(signed: Array, prior: PrecisionPrior) -> Array:
    """The peak of the log posterior, which is concave, by Newton's method with halved steps."""
    beta, P = np.zeros(signed.shape[1]), prior.factor.T @ prior.factor
    log_density = _log_posterior(beta, signed, prior)
    for _ in range(200):
        eta = signed @ beta
        gradient = normal_hazard(-eta) @ signed - P @ (beta - prior.mean)
        information = (signed.T * probit_curvature(eta)) @ signed + P
        step = np.linalg.lstsq(information, gradient)[0]
        while (higher := _log_posterior(beta + step, signed, prior)) < log_density:
            step /= 2
        beta, gain, log_density = beta + step, higher - log_density, higher
        if not gain > 1e-8:
            break
    return beta


def _weighted_fit(X: Array, y: Array, weights: Array) -> Array:
    scale = np.sqrt(weights)
    return np.asarray(np.linalg.lstsq(X * scale[:, np.newaxis], y * scale)[0])
