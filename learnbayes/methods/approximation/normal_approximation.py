"""Laplace's normal approximation to a posterior.

Here `target` is the log posterior with its data fixed. `at_start` evaluates it, and refuses a point
of zero density; `at_each` evaluates it at many points; and `loop` hands it to a search.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from learnbayes import lazy_pandas as pd
from learnbayes._core.arguments import number, vector
from learnbayes._core.domains import OPEN_UNIT, check_size
from learnbayes._core.labels import text_names_of
from learnbayes._core.maths import LOG_2PI
from learnbayes._core.named_array import with_names
from learnbayes._core.printing import percent_labels
from learnbayes._core.results import NamedParameters, result
from learnbayes._core.types import Array, Function, Vector
from learnbayes.diagnostics.draws import parameter_names
from learnbayes.methods.approximation.peak import Peak, covariance_factor, find_peak
from learnbayes.methods.sampling.target import as_target
from learnbayes.rbase.distributions.normal import qnorm
from learnbayes.rbase.optim.differences import R_STEP, gradient_and_hessian
from learnbayes.rbase.optim.nelder_mead import maximise


@result
class LaplaceFit(NamedParameters):
    """The `mode`, the covariance matrix `var`, the log integral `int`, and `converge`."""

    mode: Array
    var: Array
    int: float
    converge: bool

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
        >>> laplace(betabinexch, start, data("cancermortality")).summary().round(2)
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
            columns=["mode", "sd", *percent_labels([tail, 1 - tail])],
        )

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)  # an old pickle has no names on `var` either
        vars(self)["var"] = with_names(np.asarray(self.var), self.names, self.names)


@np.errstate(all="ignore")
def laplace(logpost: Function, mode: Vector, *args: object, **kwargs: object) -> LaplaceFit:
    """Approximate a posterior by the normal distribution at its mode.

    R: ``laplace``.

    Near its mode a smooth log posterior is a parabola, as is the log of a normal density. That
    normal has the covariance matrix V = (−Hessian)⁻¹. For p parameters, the log of the area under
    exp(logpost) is then logpost(mode) + (p/2) log 2π + ½ log det V.

    The result is R's (``var`` to about six digits) when R's mode is within 0.05 posterior sds of
    the true one, its sds are within 5%, and its ``int`` is within 0.05. Otherwise it is the true
    mode and curvature. A posterior with no smooth mode is refused.

    Parameters
    ----------
    logpost : callable
        The log posterior, ``logpost(theta, ...)``, where ``theta`` is a 1-D array.
    mode : array_like
        Where to start the search. The labels of a named vector or dict name the parameters, so that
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
    >>> fit = laplace(betabinexch, [-7, 6], data("cancermortality"))
    >>> fit.mode.round(4), round(fit.int, 3)
    (array([-6.8198,  7.5761]), -570.774)
    """
    start, names = vector(mode, "mode"), text_names_of(mode)
    check_size(len(start) ** 2, "mode")  # the covariance matrix must fit in memory
    target = as_target(logpost, "logpost", mode, args, kwargs)

    # As R does, climb to the top by Nelder and Mead's simplex search.
    climb = target.loop(maximise, evaluations=100)  # a guess, to decide whether to compile
    top, log_density, converged = climb(start, target.at_start(start, "mode"))

    # The Hessian is the second differences over R's step h = 0.001, divided by h².
    steps = R_STEP * np.eye(len(top))
    _, second_differences = gradient_and_hessian(target.at_each, top, log_density, steps)
    S = covariance_factor(second_differences / R_STEP**2)  # SSᵀ = (−Hessian)⁻¹, or NaN
    peak = Peak(top, log_density, factor=S)
    fit = _normal_at(peak, converged, names)

    # That search can stop short, so check it by Newton's method: add (−Hessian)⁻¹ × gradient to θ
    # until the move is under about 0.005 sd. Where the surface does not curve down, so that S
    # is NaN, `find_peak` first follows the gradient up. It raises an error if no top is smooth.
    true_peak = find_peak(target, peak)
    true_fit = _normal_at(true_peak, True, names)
    return fit if _is_close(fit, true_fit, true_peak.factor) else true_fit


def _normal_at(peak: Peak, converged: bool, names: tuple[str, ...] | None) -> LaplaceFit:
    """The normal curve with a peak's mode, log density and curvature."""
    mode, log_density, S = peak
    var = S @ S.T  # V = (−Hessian)⁻¹
    log_det_var = 2 * np.linalg.slogdet(S).logabsdet
    log_integral = float(log_density + len(mode) / 2 * LOG_2PI + log_det_var / 2)
    return LaplaceFit(
        with_names(mode, names), with_names(var, names, names), log_integral, converged
    )


def _is_close(fit: LaplaceFit, truth: LaplaceFit, factor: Array) -> bool:
    """Whether a fit's mode (in sds), sds (as a share) and log integral are all within 0.05."""
    errors = (
        np.linalg.norm(np.linalg.solve(factor, fit.mode - truth.mode)),  # S⁻¹ gives sds
        np.abs(np.sqrt(fit.var.diagonal() / truth.var.diagonal()) - 1).max(),
        abs(fit.int - truth.int),
    )
    return all(error <= 0.05 for error in errors)
