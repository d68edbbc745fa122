"""The marginal likelihood of a probit regression, found without the Gibbs chain.

Expectation propagation (Minka 2001) puts a normal-shaped "site" in the place of each case's
likelihood Φ(η), where η = xβ, and so gives a normal approximation to the posterior. Importance
sampling from it then corrects for the difference between the sites and the likelihood.

`signed` is the design with the rows negated where y is 0, so every case has the likelihood Φ(η).
"""

import math
from typing import NamedTuple

import numpy as np

from learnbayes._core.design import upper_factor
from learnbayes._core.maths import log_ndtr, ndtri_exp
from learnbayes._core.types import Array
from learnbayes.methods.regression.probit_start import PrecisionPrior, probit_curvature
from learnbayes.methods.sampling.truncated_normal import normal_hazard

# The attempts at importance sampling, from the quickest to the most thorough. Each says whether to
# use the particle filter, how many draws to make, and how small the sd of eight independent
# estimates must be for their mean to be accepted.
_ATTEMPTS = (
    (False, 32, 0.07),
    (False, 256, 0.1),
    (True, 256, 0.15),
    (True, 2048, 0.25),
    (True, 16384, 0.4),
)


class _Approximation(NamedTuple):
    """The prior times the sites, each exp(slope·δ − precision·δ²/2) with δ = η − mean.

    It is normal: β varies as `factor` times a standard normal vector, and δ as `loadings` times
    that vector. Its integral is exp(`log_mass`).
    """

    mean: Array
    factor: Array
    loadings: Array
    slope: Array
    precision: Array
    log_mass: float


def log_marginal_likelihood(signed: Array, prior: PrecisionPrior) -> float:
    """The log of ∫ ∏Φ(xβ) prior(β) dβ, for a proper prior."""
    q = _expectation_propagation(signed, prior)
    # Under a very vague prior β can be so large that the rounding error in η = xβ swamps η itself.
    rounding = math.ulp(1.0) * (np.abs(signed) @ np.abs(q.factor)).sum(axis=1)
    if (rounding < 0.02 * (1 + np.abs(q.loadings).sum(axis=1))).all():
        generator = np.random.default_rng(0)  # the caller's stream must stay where R leaves it
        for filtering, size, tolerance in _ATTEMPTS:
            runs = np.array([_log_correction(q, filtering, size, generator) for _ in range(8)])
            if runs.std(ddof=1) < tolerance:
                return q.log_mass + _log_mean_exp(runs)
    raise ValueError(
        "the marginal likelihood cannot be found to within 0.5, as happens when X separates y "
        "under a very vague prior; give the prior a larger precision P, or drop columns of X"
    )


def _expectation_propagation(signed: Array, prior: PrecisionPrior) -> _Approximation:
    """Adjust every site until it gives η the mean and variance that Φ(η) would in its place."""
    offset, log_determinant = signed @ prior.mean, np.linalg.slogdet(prior.factor).logabsdet

    def combine(precision: Array, pull: Array) -> _Approximation:
        """The prior, under which η has the mean `offset`, times exp(pull·η − precision·η²/2)."""
        rows = np.vstack([np.sqrt(precision)[:, np.newaxis] * signed, prior.factor])
        factor = np.asarray(np.linalg.inv(upper_factor(rows)), dtype=float)
        loadings = signed @ factor
        shift = (pull - precision * offset) @ loadings
        mean, distance = offset + loadings @ shift, prior.factor @ factor @ shift
        log_mass = log_determinant + np.log(factor.diagonal()).sum() - distance @ distance / 2
        return _Approximation(mean, factor, loadings, pull - precision * mean, precision, log_mass)

    precision, pull = np.zeros((2, len(signed)))
    for step in np.geomspace(0.7, 0.05, 400):  # the steps shorten, so as not to oscillate
        q = combine(precision, pull)
        var = (q.loadings**2).sum(axis=1)
        # The cavity is the distribution of η without its own site.
        rest = np.maximum(1 - precision * var, 1e-12)
        cavity_mean, cavity_var = q.mean - var * q.slope / rest, var / rest
        # Cavity × Φ(η) has the mass Φ(z), whose derivatives give its mean and variance.
        z = cavity_mean / np.sqrt(1 + cavity_var)
        curvature = probit_curvature(z)
        new_precision = curvature / (1 + cavity_var * (1 - curvature))
        score = normal_hazard(-z) / np.sqrt(1 + cavity_var)
        new_pull = new_precision * cavity_mean + score * (1 + new_precision * cavity_var)

        more_precision, more_pull = new_precision - precision, new_pull - pull
        movement = (more_pull - more_precision * q.mean) @ q.loadings
        if movement @ movement < 1e-3 and np.abs(more_precision) @ var < 0.03:
            break
        precision, pull = precision + step * more_precision, pull + step * more_pull

    # When many cases cut off the posterior at the same sharp edge, z sds from its mean, their sites
    # come out about z²/2 times too precise. Importance sampling needs a proposal that covers the
    # tails, so we widen the sites and keep the mean.
    precision = q.precision / np.maximum(1, z.clip(0) ** 2 / 2 * cavity_var / (1 + cavity_var))
    return combine(precision, q.slope + precision * q.mean)


def _log_correction(
    q: _Approximation, filtering: bool, size: int, generator: np.random.Generator
) -> float:
    """Estimate the log of the mean of ∏ Φ(η)/site(η) under the approximation.

    If the posterior has many sharp edges, few draws fall inside them all. With `filtering`, the
    influential cases are then added one at a time, by a particle filter (Lindsten, Helske and
    Vihola 2018) that draws each one's latent response. Given those responses β is normal, so each
    particle is a normal distribution. It has its own centre, and all share a covariance factor.
    """
    p = q.loadings.shape[1]
    leverage = q.precision * (q.loadings**2).sum(axis=1)
    order = np.argsort(-leverage, kind="stable")
    first, others = np.split(order, [np.count_nonzero(leverage > 1e-3) if filtering else 0])
    centres, factor, log_weights = np.zeros((size, p)), np.eye(p), np.zeros(size)
    for i in first:
        # Take out the case's site, which leaves the cavity, and weigh by P(latent response > 0).
        loading = q.loadings[i] @ factor
        delta, var = centres @ q.loadings[i], loading @ loading
        slope, rest = q.slope[i] - q.precision[i] * delta, 1 - q.precision[i] * var
        z = (q.mean[i] + delta - var * slope / rest) / np.sqrt(1 + var / rest)
        log_likelihood = log_ndtr(z)
        log_site = delta * (q.slope[i] + slope) / 2 - var * slope**2 / rest / 2 + np.log(rest) / 2
        log_weights += log_likelihood - log_site
        # Draw the latent response, and condition on it as a Kalman filter does.
        surprise = -ndtri_exp(log_likelihood - generator.standard_exponential(size))
        gain, ratio = factor @ loading, np.sqrt(rest + var)
        centres += np.outer(surprise / ratio / np.sqrt(rest) - slope / rest, gain)
        factor -= np.outer(gain, loading) * (1 - q.precision[i]) / (ratio * (1 + ratio))
        # Resample once the weights are uneven.
        weights = np.exp(log_weights - log_weights.max())
        if weights.sum() ** 2 < weights @ weights * size / 2:
            centres = centres[generator.choice(size, size, p=weights / weights.sum())]
            log_weights[:] = _log_mean_exp(log_weights)

    draws = centres + generator.standard_normal((size, p)) @ factor.T
    for batch in np.array_split(others, 1 + len(others) * size // 2**18):
        delta = draws @ q.loadings[batch].T
        log_sites = delta @ q.slope[batch] - delta**2 @ q.precision[batch] / 2
        log_weights += log_ndtr(q.mean[batch] + delta).sum(axis=1) - log_sites
    return _log_mean_exp(log_weights)


def _log_mean_exp(logs: Array) -> float:
    return float(np.logaddexp.reduce(logs)) - math.log(len(logs))
