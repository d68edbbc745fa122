"""Minimise or maximise a function of several variables."""

from __future__ import annotations

import math
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np
import scipy

from learnbayes._core.arguments import count, flag, number, vector
from learnbayes._core.binding import bind, check_function, of_point
from learnbayes._core.domains import EXTENDED, NON_NEGATIVE, POSITIVE, Domain, check_size
from learnbayes._core.labels import check_same_order, named_like, names_of
from learnbayes._core.named_array import NamedArray, with_names
from learnbayes._core.old_pickles import OnceInPandas
from learnbayes._core.results import Result, result
from learnbayes._core.types import Array, Function, Vector
from learnbayes.rbase.optim.bfgs import bfgs
from learnbayes.rbase.optim.differences import R_STEP, gradient_and_hessian
from learnbayes.rbase.optim.nelder_mead import CONVERGED, MAXIT, OUT_OF_STEPS, RELTOL, nelder_mead
from learnbayes.rbase.optim.one_variable import optimize
from learnbayes.rbase.vectors.choices import chosen

_METHODS = ("Nelder-Mead", "BFGS", "L-BFGS-B", "Brent")
_CONTROLS = ("fnscale", "parscale", "ndeps", "maxit", "reltol", "abstol", "factr")
_PRINTING = ("trace", "REPORT", "warn.1d.NelderMead", "warn_1d_NelderMead")  # accepted, and ignored


@result
class Optimum(OnceInPandas, Result):
    """The best point `par`, the `value` there, and how the search went.

    `counts` has the calls of the function and of its gradient. `convergence` is 0 for success, 1 if
    the search ran out of steps, and 10 or more if it got stuck. `hessian` is there if asked for.
    """

    par: Array
    value: float
    counts: NamedArray
    convergence: int
    message: str | None
    hessian: Array | None


def optim(
    par: Vector,
    fn: Function,
    gr: Function | None = None,
    *args: object,
    method: str = "Nelder-Mead",
    lower: Vector = -math.inf,
    upper: Vector = math.inf,
    control: Mapping[str, Vector] | None = None,
    hessian: bool = False,
    **kwargs: object,
) -> Optimum:
    """Find the lowest point of a function, or with ``control={"fnscale": -1}`` the highest.

    R: ``optim``.

    Parameters
    ----------
    par : array_like
        Where to start. The labels of a Series or dict name the parameters.
    fn : callable
        ``fn(par, ...)``, where ``par`` is a 1-D array.
    gr : callable, optional
        Its gradient, with the same arguments. By default it is found by finite differences.
    *args, **kwargs
        More arguments for `fn` and `gr`, such as the data.
    method : {"Nelder-Mead", "BFGS", "L-BFGS-B", "Brent"}
        "Nelder-Mead" and "BFGS" stop at the same point as in R. "L-BFGS-B" is SciPy's, and takes
        their place if any bound is given. "Brent" is `optimize`, for one parameter with both
        bounds. A name may be shortened.
    lower, upper : float or array_like
        Bounds on the parameters.
    control : dict, optional
        The search works on fn/``fnscale`` and par/``parscale``, and ``ndeps`` is the step of the
        finite differences. It ends after ``maxit`` steps, when the value falls to ``abstol``, or
        when a step improves it by a fraction less than ``reltol``. With bounds, that fraction is
        ``factr`` times the machine's epsilon.
    hessian : bool
        Whether to find the second derivatives at the end.

    Returns
    -------
    Optimum
        ``par``, ``value``, ``counts``, ``convergence``, ``message`` and ``hessian``.

    Examples
    --------
    >>> import numpy as np
    >>> def loglik(theta, y):
    ...     return dnorm(y, theta[0], np.exp(theta[1]), log=True).sum()
    >>> optim([0, 0], loglik, y=[1, 2, 6], control={"fnscale": -1}).par.round(2)
    array([3.  , 0.77])
    """
    start, control = vector(par, "par"), dict(control or {})
    check_same_order(par=par, lower=lower, upper=upper)
    p = len(start)
    low, high = (
        _per_parameter(lower, "lower", p, EXTENDED),
        _per_parameter(upper, "upper", p, EXTENDED),
    )
    method = _within_bounds(chosen(method, "method", _METHODS), low, high)
    if method != "L-BFGS-B" or gr is None or hessian:
        check_size(p * p, "par")  # a simplex, or a matrix of steps or curvatures
    if unknown := sorted(control.keys() - _CONTROLS - set(_PRINTING)):
        raise ValueError(f"control has {unknown[0]!r}, but knows only {', '.join(_CONTROLS)}")
    if (low > high).any():
        raise ValueError(f"lower must not exceed upper, but got {low.tolist()} and {high.tolist()}")

    check_function(fn, "fn")
    if gr is not None:
        check_function(gr, "gr (give the data by name, or None before them)")
    fnscale = number(control.get("fnscale", 1), "fnscale")
    if fnscale == 0:
        raise ValueError("fnscale must not be 0; give -1 to maximise")
    unit = _per_parameter(control.get("parscale", 1), "parscale", p, POSITIVE)
    of_par, gradient = of_point(bind(fn, 1, args, kwargs), "fn", names_of(par)), None
    if gr is not None:
        given = bind(gr, 1, args, kwargs)

        def gradient(x: Array) -> Array:
            return vector(given(named_like(x * unit, par)), "the gradient", size=p) * unit / fnscale

    steps = _per_parameter(control.get("ndeps", R_STEP), "ndeps", p, POSITIVE)
    cost = _Cost(lambda x: of_par(x * unit) / fnscale, gradient, steps, low / unit, high / unit)
    with np.errstate(all="ignore"):
        x, value, ending, message = _search(cost, np.clip(start, low, high) / unit, method, control)
        counts = NamedArray(
            [cost.calls or math.nan, cost.gradients or math.nan], ["function", "gradient"]
        )
        second = None
        if flag(hessian, "hessian"):
            second = with_names(cost.hessian(x, value, unit) * fnscale, *[names_of(par)] * 2)
    return Optimum(named_like(x * unit, par), value * fnscale, counts, ending, message, second)


@dataclass
class _Cost:
    """The scaled function that is minimised, with its derivatives and a count of their calls."""

    f: Callable[[Array], float]
    exact_gradient: Callable[[Array], Array] | None
    steps: Array
    low: Array
    high: Array
    calls: int = 0
    gradients: int = 0

    def __call__(self, x: Array) -> float:
        self.calls += 1
        return self.f(x)

    def gradient(self, x: Array) -> Array:
        self.gradients += 1
        if self.exact_gradient is not None:
            return self.exact_gradient(x)
        slopes = np.zeros(len(x))
        for i, step in enumerate(np.diag(self.steps)):
            forward, back = np.minimum(x + step, self.high), np.maximum(x - step, self.low)
            if forward[i] > back[i]:
                slopes[i] = (self.f(forward) - self.f(back)) / (forward[i] - back[i])
        return _finite(slopes)

    def hessian(self, x: Array, value: float, unit: Array) -> Array:
        """The second derivatives with respect to the user's own parameters, x·unit."""
        if self.exact_gradient is None:
            _, second = gradient_and_hessian(
                lambda points: np.array([*map(self.f, points)]), x, value, np.diag(self.steps)
            )
            return _finite(second / np.outer(self.steps * unit, self.steps * unit))
        changes = [
            self.gradient(x + step) - self.gradient(x - step) for step in np.diag(self.steps)
        ]
        second = np.array(changes) / np.outer(2 * self.steps * unit, unit)
        return (second + second.T) / 2


def _search(
    cost: _Cost, x: Array, method: str, control: Mapping[str, Vector]
) -> tuple[Array, float, int, str | None]:
    """The best point, the cost there, R's code for the ending, and any message."""
    maxit = count(control.get("maxit", MAXIT if method == "Nelder-Mead" else 100), "maxit")
    reltol = number(control.get("reltol", RELTOL), "reltol", NON_NEGATIVE)
    abstol = number(control.get("abstol", -math.inf), "abstol", EXTENDED)
    if method == "Brent":
        best = optimize(lambda at: cost.f(np.array([at])), [*cost.low, *cost.high], tol=reltol)
        return np.array([best.minimum]), best.objective, CONVERGED, None
    if not math.isfinite(value := cost(x)):
        raise ValueError("fn is not finite at par; start where it is")
    if method == "Nelder-Mead":
        value, ending = nelder_mead(cost, (), x, value, 1.0, maxit, reltol, abstol)
        return x, float(value), ending, None
    if method == "BFGS":
        x, value, converged = bfgs(cost, cost.gradient, x, value, maxit, reltol, abstol)
        return x, value, CONVERGED if converged else OUT_OF_STEPS, None
    ftol = number(control.get("factr", 1e7), "factr", NON_NEGATIVE) * sys.float_info.epsilon
    cost.calls = 0  # SciPy evaluates the start again
    found = scipy.optimize.minimize(  # type: ignore[call-overload]
        lambda x: _finite(np.array([cost(x)])).item(),
        x,
        jac=cost.gradient,
        method="L-BFGS-B",
        bounds=scipy.optimize.Bounds(cost.low, cost.high),
        options={"maxcor": 5, "ftol": ftol, "gtol": 0.0, "maxiter": maxit + 1},  # as R counts
    )
    return found.x, float(found.fun), (CONVERGED, OUT_OF_STEPS, 52)[found.status], found.message


def _within_bounds(method: str, low: Array, high: Array) -> str:
    """The method asked for, or else the one that can keep to the bounds."""
    bounded = np.isfinite([low, high])
    if method != "Brent":
        return "L-BFGS-B" if bounded.any() else method
    if len(low) > 1 or not bounded.all():
        raise ValueError('method "Brent" needs one parameter, and a finite lower and upper')
    return "Brent"


def _per_parameter(value: Vector, name: str, p: int, domain: Domain) -> Array:
    """A value for each of p parameters. A single number serves them all."""
    values = vector(value, name, domain)
    return vector(values.repeat(p) if len(values) == 1 else values, name, domain, size=p)


def _finite(values: Array) -> Array:
    if not np.isfinite(values).all():
        raise ValueError(
            "fn is not finite at a point that the method needs; transform bounded parameters to "
            'the whole line, keep clear of the edge with lower and upper, or use "Nelder-Mead"'
        )
    return values
