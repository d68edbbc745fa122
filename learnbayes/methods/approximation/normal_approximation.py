"""Laplace's normal approximation to a posterior."""

from collections.abc import Mapping
from dataclasses import field
from typing import Any

import numpy as np
import pandas as pd

from learnbayes._core.arguments import vector
from learnbayes._core.labels import names_of
from learnbayes._core.results import Result, result
from learnbayes._core.types import Array, Function, Vector
from learnbayes.methods.approximation.differences import slope_and_curvature
from learnbayes.methods.approximation.peak import Peak, find_peak, root_of_inverse
from learnbayes.methods.logposteriors.target import as_target
from learnbayes.rbase.optim.simplex import nelder_mead

# R's step for the Hessian, whatever the units of the parameters.
_R_STEP = 0.001


@result
class LaplaceFit(Result):
    """The `mode`, the covariance matrix `var`, the log integral `int`, and `converge`."""

    mode: Array
    var: Array
    int: float
    converge: bool
    names: tuple[str, ...] | None = field(default=None, kw_only=True)

    def _shown(self) -> Mapping[str, Any]:
        if self.names is None:
            return self
        names = list(self.names)
        labelled = {
            "mode": pd.Series(self.mode, names),
            "var": pd.DataFrame(self.var, names, names),
        }
        return {**self, **labelled}


def laplace(logpost: Function, mode: Vector, *args: Any, **kwargs: Any) -> LaplaceFit:
    """Approximate a posterior by the normal distribution at its mode.

    R: ``laplace``.

    The result is R's, digit for digit, when R's mode is within 0.05 posterior sds of the true one,
    its sds are within 5%, and its ``int`` is within 0.05. Otherwise it is the true mode and
    curvature. A posterior with no smooth mode is refused.

    Parameters
    ----------
    logpost : callable
        The log posterior, ``logpost(theta, ...)``, where ``theta`` is a 1-D array.
    mode : array_like
        Where to start the search. The labels of a Series or dict name the parameters.
    *args, **kwargs
        More arguments for `logpost`, such as the data.

    Returns
    -------
    LaplaceFit
        The ``mode``; the covariance matrix ``var``; ``int``, the log of the integral of the
        density; and ``converge``, which is False only if R's search ran out of steps at a point
        that proved close enough.

    Examples
    --------
    >>> fit = lb.laplace(lb.betabinexch, [-7, 6], lb.data("cancermortality"))
    >>> fit.mode.round(6), round(fit.int, 4)
    (array([-6.819793,  7.576111]), -570.7743)
    """
    start = vector(mode, "mode")
    p = len(start)
    with np.errstate(all="ignore"):
        target = as_target(logpost, "logpost", start, args, kwargs)
        search = target.loop(nelder_mead, min(50 * p, 500))
        point = start.copy()
        converged = search(point, target.at_start(start, "mode"))
        height = target.at(point)
        curvature = slope_and_curvature(target, point, height, _R_STEP * np.eye(p))[1]
        root = root_of_inverse(curvature / _R_STEP**2)
        peak = find_peak(target, point, height, root)
    if root is not None and _is_close(as_in_r := Peak(point, height, root), peak):
        peak = as_in_r
    else:
        converged = True
    var = peak.root @ peak.root.T
    return LaplaceFit(peak.mode, var, peak.log_integral, converged, names=names_of(mode))


def _is_close(guess: Peak, truth: Peak) -> bool:
    offset = np.linalg.solve(truth.root, guess.mode - truth.mode)
    errors = np.abs(guess.sd / truth.sd - 1).max(), abs(guess.log_integral - truth.log_integral)
    return bool(max(np.sqrt(offset @ offset), *errors) <= 0.05)
