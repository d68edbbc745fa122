"""Where a probit likelihood or posterior peaks, and whether it does.

The design is signed throughout: the rows of the failures are negated, so that the likelihood is
the product of Φ(xβ) over the rows x.
"""

import math

import numpy as np
import scipy
from scipy.special import log_ndtr, ndtr, ndtri

from learnbayes._core.types import Array
from learnbayes.methods.sampling.truncated_normal import normal_hazard

# R's glm keeps fitted probabilities one rounding error away from 0 and 1.
_EPSILON = float(np.finfo(float).eps)
_FARTHEST = -float(ndtri(_EPSILON))


def start_and_mode(signed: Array, mean: Array, root: Array) -> Array:
    """Rows that hold the start of the chain and, where it is needed, the posterior mode.

    The prior has this mean and the precision rootᵀ·root. An improper posterior is refused.
    """
    p = len(mean)
    start = _maximum_likelihood(signed) if np.linalg.matrix_rank(signed) == p else None
    if len(root) < p:
        if start is not None:
            return start[np.newaxis]
        flat_directions = np.linalg.svd(root).Vh[len(root) :].T
        if _separable(signed @ flat_directions):
            raise ValueError(
                "X separates the ones of y from the zeros, so the posterior is improper where the "
                "prior is flat; give a prior with a positive definite P"
            )
    mode = _posterior_mode(signed, mean, root)
    return np.array([mode if start is None else start, mode])


def _maximum_likelihood(signed: Array) -> Array | None:
    """The estimate at which R's glm stops, or None if the likelihood has no maximum near it.

    Seeded chains start here, so this is Fisher scoring with glm's start and stopping rule.
    """
    eta, deviance = np.full(len(signed), ndtri(0.75)), -2 * len(signed) * math.log(0.75)
    hit, miss = np.full(len(signed), 0.75), np.full(len(signed), 0.25)
    for _ in range(25):
        slope = np.maximum(np.exp(-(eta**2) / 2) / math.sqrt(2 * math.pi), _EPSILON)
        beta = _weighted_fit(signed, eta + miss / slope, slope**2 / (hit * miss))
        eta = signed @ beta
        kept = eta.clip(-_FARTHEST, _FARTHEST)
        hit, miss = ndtr(kept), ndtr(-kept)
        before, deviance = deviance, -2 * np.log(hit).sum()
        if abs(deviance - before) < 1e-8 * (deviance + 0.1):
            break
    # A maximum exists if the rows cancel under some positive weights (Stiemke's lemma). Those of
    # the score equation must do so after a slight correction, by the factors 1 − shortfall.
    weights = np.maximum(normal_hazard(-eta), 1e-11)
    shortfall = signed @ _weighted_fit(signed, np.ones(len(signed)), weights)
    if np.abs(shortfall).max() < 0.5:
        return beta
    # A gross outlier makes glm stop beside the maximum, which is as good a start.
    near = log_ndtr(eta).mean() > math.log(0.5) and not _separable(signed)
    return beta if near else None


def _separable(signed: Array) -> bool:
    """Whether some direction of β raises the likelihood for ever (Albert and Anderson 1984)."""
    rows = np.linalg.qr(signed).Q * math.sqrt(len(signed))
    best = scipy.optimize.linprog(-rows.sum(axis=0), -rows, np.zeros(len(rows)), bounds=(-1, 1))
    return bool(best.fun is not None and -best.fun > 1e-3)


def log_posterior(beta: Array, signed: Array, mean: Array, root: Array) -> float:
    """The log likelihood, plus the exponent of a normal prior whose precision is rootᵀ·root."""
    return float(log_ndtr(signed @ beta).sum() - ((root @ (beta - mean)) ** 2).sum() / 2)


def _posterior_mode(signed: Array, mean: Array, root: Array) -> Array:
    """The peak of `log_posterior`, which is concave, by Newton's method with halved steps."""
    beta = np.zeros(len(mean))
    height = log_posterior(beta, signed, mean, root)
    for _ in range(200):
        eta = signed @ beta
        score = normal_hazard(-eta)
        curvature = (score * (score + eta)).clip(0, 1)
        gradient = score @ signed - root.T @ (root @ (beta - mean))
        hessian = (signed.T * curvature) @ signed + root.T @ root
        step = np.linalg.lstsq(hessian, gradient)[0]
        while (higher := log_posterior(beta + step, signed, mean, root)) < height:
            step /= 2
        beta, gain, height = beta + step, higher - height, higher
        if not gain > 1e-8:
            break
    return beta


def _weighted_fit(X: Array, y: Array, weights: Array) -> Array:
    scale = np.sqrt(weights)
    return np.asarray(np.linalg.lstsq(X * scale[:, np.newaxis], y * scale)[0])
