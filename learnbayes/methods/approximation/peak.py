"""The true mode of a log density and its curvature there, whatever the units of the parameters.

Everything works along axes that are rescaled, round by round, to the posterior's own spread.
"""

import math
import sys
import warnings
from typing import NamedTuple

import numpy as np
import scipy

from learnbayes._core.types import Array
from learnbayes.methods.approximation.differences import either_side, slope_and_curvature
from learnbayes.methods.logposteriors.target import Target

_ROUNDS = 30
# Steps for the differences, in sds: the usual one, two for a sharp tip, and one for a noisy height.
_STEPS = (5e-3, 5e-4, 5e-5, 5e-2)


class Peak(NamedTuple):
    """A normal curve through `mode` at log density `height`, with covariance root · rootᵀ."""

    mode: Array
    height: float
    root: Array

    @property
    def sd(self) -> Array:
        """The standard deviation of each parameter."""
        return np.asarray(np.sqrt((self.root**2).sum(axis=1)))

    @property
    def log_integral(self) -> float:
        """The log of the area under the curve."""
        log_volume = float(np.linalg.slogdet(self.root)[1])
        return self.height + len(self.mode) / 2 * math.log(2 * math.pi) + log_volume


def root_of_inverse(curvature: Array) -> Array | None:
    """A matrix S with SSᵀ = curvature⁻¹, or None if the surface does not curve down all round."""
    if not math.isfinite(curvature.sum()):
        return None
    upper, failure = scipy.linalg.lapack.dpotrf(curvature)
    return None if failure else np.asarray(scipy.linalg.lapack.dtrtri(upper)[0])


def find_peak(target: Target, point: Array, height: float, root: Array | None) -> Peak:
    """Go on from `point` to the mode. `root` is a guess at the spread, if there is one."""
    if root is not None and (peak := _settle(target, Peak(point, height, root))):
        return peak
    peak = Peak(point, height, np.diag(np.maximum(np.abs(point), 1) * 1e-3))
    for attempt in range(_ROUNDS):
        before = peak.height
        peak = _rescale(target, _climb(target, _rescale(target, peak)))
        if found := _settle(target, peak):
            return found
        peak = _turn(target, peak)
        if not peak.height > before and attempt > 3:
            break
    raise ValueError(
        f"{target.name} has no smooth mode to be found: the search ended near "
        f"{np.array2string(peak.mode, precision=4, separator=', ')}. The posterior may be improper "
        "or flat in some direction, or be highest at an edge or a kink. Use a proper prior, "
        "transform bounded parameters to the whole line, or start elsewhere"
    )


def _step(height: float, wanted: float = _STEPS[0]) -> float:
    """A small fraction of an sd, but enough for differences to rise above rounding."""
    return max(wanted, math.sqrt(1e3 * sys.float_info.epsilon * abs(height)))


def _settle(target: Target, peak: Peak) -> Peak | None:
    """The mode next to `peak`, by the step at which it is most like a parabola. None if none is."""
    best, least = None, 0.1
    for wanted in _STEPS:
        h = _step(peak.height, wanted)
        found = _newton(target, best or peak, h)
        if found and (misfit := _misfit(target, found, h)) < least:
            best, least = found, misfit
        if least < 0.005:
            break
    return best


def _newton(target: Target, peak: Peak, h: float) -> Peak | None:
    """Newton's method, which settles at once if `peak` is nearly right. None if it does not."""
    point, height, root = peak
    for _ in range(6):
        slope, curvature = slope_and_curvature(target, point, height, h * root)
        change = root_of_inverse(curvature / h**2)
        if change is None:
            return None
        move = change.T @ slope / h  # in sds
        root = root @ change
        distance, onward = math.sqrt(move @ move), point + root @ move
        gain = target.at(onward) - height
        if gain > 0:
            point, height = onward, height + gain
        if distance < h and np.abs(change - np.eye(len(point))).max() < 0.2:
            return Peak(point, height, root)
        if not gain > 0 and distance >= h:
            return None
    return None


def _misfit(target: Target, peak: Peak, h: float) -> float:
    """How far off the curvature is over other steps: a lot on a ridge, a plateau or a kink."""
    lengths = np.repeat([h, 4 * h], len(peak.mode))
    forward, back = either_side(target, peak.mode, lengths * np.hstack((peak.root, peak.root)))
    curvatures = ((peak.height - forward) + (peak.height - back)) / lengths**2
    return float(np.abs(curvatures - 1).max())


def _rescale(target: Target, peak: Peak) -> Peak:
    """Stretch or shrink each axis until a step along it changes the log density by about 1."""
    point, height, root = peak
    lengths = np.ones(len(point))
    for reach in np.repeat([100.0, 10.0, 2.0], [40, 3, 5]):
        forward, back = either_side(target, point, root * lengths)
        bend = np.nan_to_num(np.abs((height - forward) + (height - back)), nan=math.inf)
        if np.all((bend > 0.1) & (bend < 3)):
            break
        lengths *= np.clip(bend**-0.5, 1 / reach, reach)
    return Peak(point, height, root * lengths)


def _climb(target: Target, peak: Peak) -> Peak:
    """Go uphill by BFGS, in the coordinates of the current axes."""
    point, height, root = peak
    h = _step(height) / 50

    def depth(z: Array) -> float:
        below = height - target.at(point + root @ z)
        return below if math.isfinite(below) else 1e35

    def gradient(z: Array) -> Array:
        forward, back = either_side(target, point + root @ z, h * root)
        return np.nan_to_num((back - forward) / (2 * h), posinf=0, neginf=0)

    with warnings.catch_warnings():
        warnings.simplefilter("ignore", RuntimeWarning)  # a stalled line search is no error here
        found = scipy.optimize.minimize(
            depth, np.zeros(len(point)), jac=gradient, options={"gtol": 1e-4, "maxiter": 200}
        )
    if not found.fun < 0:
        return peak
    top = point + root @ found.x
    return Peak(top, target.at(top), root)


def _turn(target: Target, peak: Peak) -> Peak:
    """Turn the axes to those of the curvature, and step off a saddle or an edge if that is up."""
    point, height, root = peak
    curvature = slope_and_curvature(target, point, height, _step(height) * root)[1]
    if np.isfinite(curvature).all():
        root = root @ np.linalg.eigh(curvature)[1]
    moves = np.concatenate([size * root.T for size in (1, -1, 0.1, -0.1)])
    heights = target.at_each(point + moves)
    if heights.max() > height:
        return Peak(point + moves[heights.argmax()], float(heights.max()), root)
    return Peak(point, height, root)
