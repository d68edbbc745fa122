"""Laplace's normal approximation to a posterior."""

from collections.abc import Mapping
from dataclasses import field
from typing import Any

import numpy as np
import pandas as pd

from learnbayes._core.arguments import number, vector
from learnbayes._core.domains import OPEN_UNIT, check_size
from learnbayes._core.labels import names_of, with_names
from learnbayes._core.results import Result, result
from learnbayes._core.types import Array, Function, Vector
from learnbayes.diagnostics.frames import parameter_names
from learnbayes.diagnostics.precision import percent_labels
from learnbayes.methods.approximation.peak import Peak, covariance_factor, find_peak
from learnbayes.methods.logposteriors.target import as_target
from learnbayes.rbase.distributions import qnorm
from learnbayes.rbase.optim.differences import R_STEP, gradient_and_hessian
from learnbayes.rbase.optim.simplex import CONVERGED, MAXIT, RELTOL, nelder_mead


@result
class LaplaceFit(Result):
    """The `mode`, the covariance matrix `var`, the log integral `int`, and `converge`."""

    mode: Array
    var: Array
    int: float
    converge: bool
    names: tuple[str, ...] | None = field(default=None, kw_only=True)

    def summary(self, coverage: float = 0.95) -> pd.DataFrame:
        """Each parameter's mode, sd and central interval, under the normal approximation.

        Parameters
        ----------
        coverage : float
            The probability of the interval.

        Returns
        -------
        DataFrame
            A row for each parameter, under its name in the start.

        Examples
        --------
        >>> start = {"logit_eta": -7, "log_k": 6}
        >>> lb.laplace(lb.betabinexch, start, lb.data("cancermortality")).summary().round(2)
                   mode    sd  2.5%  97.5%
        logit_eta -6.82  0.28 -7.37  -6.27
        log_k      7.58  1.16  5.30   9.85
        """
        tail = (1 - number(coverage, "coverage", OPEN_UNIT)) / 2
        mode, sd = np.asarray(self.mode), np.sqrt(self.var.diagonal())
        z = qnorm(tail, lower_tail=False)
        return pd.DataFrame(
            np.column_stack([mode, sd, mode - z * sd, mode + z * sd]),
            index=parameter_names("theta", len(mode), self.names),
            columns=["mode", "sd", *percent_labels(np.array([tail, 1 - tail]))],
        )

    def __setstate__(self, state: dict[str, Any]) -> None:
        # The pickles of 0.1.0 hold the names apart from the values.
        named = {part: with_names(state[part], state["names"]) for part in ("mode", "var")}
        vars(self).update(state, **named)

    def _shown(self) -> Mapping[str, object]:
        if self.names is None:
            return self
        names = list(self.names)
        mode, var = pd.Series(np.asarray(self.mode), names), pd.DataFrame(self.var, names, names)
        return {**self, "mode": mode, "var": var}


@np.errstate(all="ignore")
def laplace(logpost: Function, mode: Vector, *args: object, **kwargs: object) -> LaplaceFit:
    """Approximate a posterior by the normal distribution at its mode.

    R: ``laplace``.

    Near its mode a smooth log posterior is a parabola, as is the log of a normal density. That
    normal has the covariance matrix V = (−Hessian)⁻¹, and the log of the area under the curve is
    logpost(mode) + (p/2) log 2π + ½ log det V.

    The result is R's (``var`` to about six digits) when R's mode is within 0.05 posterior sds of
    the true one, its sds are within 5%, and its ``int`` is within 0.05. Otherwise it is the true
    mode and curvature. A posterior with no smooth mode is refused.

    Parameters
    ----------
    logpost : callable
        The log posterior, ``logpost(theta, ...)``, where ``theta`` is a 1-D array.
    mode : array_like
        Where to start the search. The labels of a Series or dict name the parameters, so that
        ``theta["mu"]`` and ``fit.mode["mu"]`` work.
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
    >>> fit.mode.round(4), round(fit.int, 3)
    (array([-6.8198,  7.5761]), -570.774)
    """
    theta = vector(mode, "mode").copy()
    check_size(len(theta) ** 2, "mode")
    target = as_target(logpost, "logpost", mode, args, kwargs)

    # R's way: a simplex search for the maximum, and the Hessian by steps of a fixed size.
    maximise = target.loop(nelder_mead, MAXIT)
    top, _, ending = maximise(theta, target.at_start(theta, "mode"), -1.0, MAXIT, RELTOL, -np.inf)
    _, hessian = gradient_and_hessian(target.at_each, theta, top, R_STEP * np.eye(len(theta)))
    as_in_r = Peak(theta, top, covariance_factor(hessian / R_STEP**2))

    # That search can stop short and those steps can be the wrong size, so we go on to the truth.
    truth = find_peak(target, as_in_r)
    peak, converged = (as_in_r, ending == CONVERGED) if _is_close(as_in_r, truth) else (truth, True)
    names = names_of(mode)
    mode, var = with_names(peak.mode, names), with_names(peak.var, names)
    return LaplaceFit(mode, var, peak.log_integral, converged, names=names)


def _is_close(guess: Peak, truth: Peak) -> bool:
    """Whether a guess's mode (in sds), sds (as a share) and log integral are all within 0.05."""
    errors = (
        np.linalg.norm(np.linalg.solve(truth.factor, guess.mode - truth.mode)),
        np.abs(np.sqrt(guess.var.diagonal() / truth.var.diagonal()) - 1).max(),
        abs(guess.log_integral - truth.log_integral),
    )
    return all(error <= 0.05 for error in errors)
