"""The true mode of a log density and its curvature there, whatever the units of the parameters.

From a good guess, Newton's method finds the mode in a step or two. From a poor one, each round
rescales the axes to the posterior's own spread, climbs by BFGS, tries Newton's method again, and
rotates the axes to follow the posterior's ridges.
"""

import contextlib
import math
import sys
from typing import NamedTuple

import numpy as np

from learnbayes._core.types import Array
from learnbayes.methods.sampling.target import Target
from learnbayes.rbase.optim.bfgs import bfgs
from learnbayes.rbase.optim.differences import either_side, gradient_and_hessian

_ROUNDS = 30
# Step sizes for numerical derivatives, in sds, in the order that they are tried: the usual one, two
# smaller ones for a sharp peak, and a larger one for a log density with much rounding noise.
_STEPS = (5e-3, 5e-4, 5e-5, 5e-2)


class Peak(NamedTuple):
    """A normal curve whose log is `log_density` at its `mode`.

    The columns of `factor` are its axes, each one sd long.
    """

    mode: Array
    log_density: float
    factor: Array


def covariance_factor(hessian: Array) -> Array:
    """A matrix S with SSᵀ = (−hessian)⁻¹. It is NaN unless the surface curves down all round."""
    if np.isfinite(hessian).all():
        with contextlib.suppress(np.linalg.LinAlgError):
            return np.asarray(np.linalg.inv(np.linalg.cholesky(-hessian).T), float)
    return np.full(hessian.shape, np.nan)


def find_peak(target: Target, guess: Peak) -> Peak:
    """Go on from a guess to the mode."""
    if np.isfinite(guess.factor).all() and (found := _nearby_mode(target, guess)):
        return found
    peak = guess._replace(factor=np.diag(np.maximum(np.abs(guess.mode), 1) * 1e-3))
    for attempt in range(_ROUNDS):
        before = peak.log_density
        peak = _rescale(target, _climb(target, _rescale(target, peak)))
        if found := _nearby_mode(target, peak):
            return found
        peak = _rotate(target, peak)
        if not peak.log_density > before and attempt > 3:
            break
    raise ValueError(
        f"{target.name} has no smooth mode to be found: the search ended near "
        f"{np.array2string(peak.mode, precision=4, separator=', ')}. The posterior may be improper "
        "or flat in some direction, or be highest at an edge or a kink. Use a proper prior, "
        "transform bounded parameters to the whole line, or start elsewhere"
    )


def _step(peak: Peak, wanted: float = _STEPS[0]) -> float:
    """The `wanted` step in sds, or a longer one if rounding would swamp its differences."""
    return max(wanted, math.sqrt(1e3 * sys.float_info.epsilon * abs(peak.log_density)))


def _nearby_mode(target: Target, peak: Peak) -> Peak | None:
    """The mode near `peak`, or None if the log density is not like a parabola at any step size."""
    best, least = None, 0.1
    for wanted in _STEPS:
        h = _step(peak, wanted)
        found = _newton(target, best or peak, h)
        if found and (error := _curvature_error(target, found, h)) < least:
            best, least = found, error
        if least < 0.005:
            break
    return best


def _newton(target: Target, peak: Peak, h: float) -> Peak | None:
    """Newton's method, with derivatives over steps of h sds. None unless it converges quickly."""
    theta, value, factor = peak
    for _ in range(6):
        gradient, hessian = gradient_and_hessian(target.at_each, theta, value, h * factor)
        change = covariance_factor(hessian / h**2)
        move = change.T @ gradient / h  # in sds
        if not math.isfinite(distance := np.linalg.norm(move)):
            return None
        factor = factor @ change
        onward = target.at(theta + factor @ move)
        if onward > value:
            theta, value = theta + factor @ move, onward
        elif distance >= h:
            return None
        if distance < h and np.abs(change - np.eye(len(theta))).max() < 0.2:
            return Peak(theta, value, factor)
    return None


def _curvatures(target: Target, peak: Peak, steps: Array) -> Array:
    """Minus the second difference of the log density along each step."""
    forward, back = either_side(target.at_each, peak.mode, steps)
    return (peak.log_density - forward) + (peak.log_density - back)


def _curvature_error(target: Target, peak: Peak, h: float) -> float:
    """The relative error of the curvature over steps of h and 4h. A ridge or a kink raises it."""
    lengths = np.repeat([h, 4 * h], len(peak.mode))
    curvatures = _curvatures(target, peak, lengths * np.tile(peak.factor, 2)) / lengths**2
    return float(np.abs(curvatures - 1).max())


def _rescale(target: Target, peak: Peak) -> Peak:
    """Stretch or shrink each axis until a step along it changes the log density by about 1."""
    factor = peak.factor
    for most in np.repeat([100.0, 10.0, 2.0], [40, 3, 5]):
        curvatures = np.nan_to_num(np.abs(_curvatures(target, peak, factor)), nan=math.inf)
        if np.all((curvatures > 0.1) & (curvatures < 3)):
            break
        factor = factor * np.clip(curvatures**-0.5, 1 / most, most)
    return peak._replace(factor=factor)


def _climb(target: Target, peak: Peak) -> Peak:
    """Go uphill by BFGS, in the coordinates of the current axes."""
    theta, value, factor = peak
    h = _step(peak) / 50

    def loss(z: Array) -> float:
        return value - target.at(theta + factor @ z)

    def gradient(z: Array) -> Array:
        forward, back = either_side(target.at_each, theta + factor @ z, h * factor)
        return np.nan_to_num((back - forward) / (2 * h), posinf=0, neginf=0)

    stopping = 200, 1e-10, -math.inf  # optim's maxit, reltol and abstol
    move, _, _ = bfgs(loss, gradient, np.zeros(len(theta)), 0.0, stopping)
    top = theta + factor @ move
    return Peak(top, target.at(top), factor)


def _rotate(target: Target, peak: Peak) -> Peak:
    """Rotate the axes to the Hessian's eigenvectors, and step uphill along one, as off a saddle."""
    theta, value, factor = peak
    _, hessian = gradient_and_hessian(target.at_each, theta, value, _step(peak) * factor)
    if np.isfinite(hessian).all():
        factor = factor @ np.linalg.eigh(-hessian)[1]
    nearby = theta + np.concatenate([size * factor.T for size in (1, -1, 0.1, -0.1)])
    values = target.at_each(nearby)
    if values.max() > value:
        return Peak(nearby[values.argmax()], float(values.max()), factor)
    return Peak(theta, value, factor)
