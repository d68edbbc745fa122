"""Minimise or maximise a function: `optim` for several variables, and `optimize` for one."""

from __future__ import annotations

import math
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Literal, overload

import numpy as np
import scipy

from learnbayes._core.arguments import count, flag, match_arg, number, vector
from learnbayes._core.binding import as_function_of_point, bind, check_function, single_number
from learnbayes._core.domains import EXTENDED, LARGEST, NON_NEGATIVE, POSITIVE, Domain, check_size
from learnbayes._core.labels import check_same_order, text_names_of
from learnbayes._core.named_array import NamedArray, with_names
from learnbayes._core.results import OnceInPandas, Result, result
from learnbayes._core.types import Array, Function, Vector
from learnbayes.rbase.optim.bfgs import bfgs
from learnbayes.rbase.optim.differences import R_STEP
from learnbayes.rbase.optim.nelder_mead import CONVERGED, MAXIT, OUT_OF_STEPS, RELTOL, nelder_mead

_METHODS = ("Nelder-Mead", "BFGS", "L-BFGS-B", "Brent")
_CONTROLS = ("fnscale", "parscale", "ndeps", "maxit", "reltol", "abstol", "factr")
# These controls only say what R prints, so they are accepted and ignored.
_PRINTING = ("trace", "REPORT", "warn.1d.NelderMead", "warn_1d_NelderMead")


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


@np.errstate(all="ignore")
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
    if unknown := sorted(control.keys() - {*_CONTROLS, *_PRINTING}):
        raise ValueError(f"control has {unknown[0]!r}, but knows only {', '.join(_CONTROLS)}")
    check_same_order(par=par, lower=lower, upper=upper)
    p, names = len(start), text_names_of(par)
    low = _per_parameter(lower, "lower", p, EXTENDED)
    high = _per_parameter(upper, "upper", p, EXTENDED)
    if (low > high).any():
        raise ValueError(f"lower must not exceed upper, but got {low.tolist()} and {high.tolist()}")
    method = match_arg(method, "method", _METHODS)
    if method != "Brent" and np.isfinite([low, high]).any():
        method = "L-BFGS-B"  # the only other method that keeps to bounds
    if method != "L-BFGS-B" or gr is None or hessian:
        check_size(p * p, "par")  # a simplex, or a matrix of steps or curvatures
    fnscale = number(control.get("fnscale", 1), "fnscale")
    if fnscale == 0:
        raise ValueError("fnscale must not be 0; give -1 to maximise")
    unit = _per_parameter(control.get("parscale", 1), "parscale", p, POSITIVE)
    steps = _per_parameter(control.get("ndeps", R_STEP), "ndeps", p, POSITIVE)

    # The search minimises fn / fnscale, as a function of x = par / unit.
    check_function(fn, "fn")
    f = as_function_of_point(bind(fn, 1, args, kwargs), "fn", names)
    gradient = None
    if gr is not None:
        check_function(gr, "gr (give the data by name, or None before them)")
        given = bind(gr, 1, args, kwargs)

        def gradient(x: Array) -> Array:
            slopes = vector(given(with_names(x * unit, names)), "the gradient", size=p)
            return slopes * unit / fnscale

    cost = _Cost(lambda x: f(x * unit) / fnscale, gradient, steps, low / unit, high / unit)
    x, value, ending, message = _search(cost, np.clip(start, low, high) / unit, method, control)

    calls = [cost.calls or math.nan, cost.gradients or math.nan]  # R has NA for a count of 0
    counts, second = NamedArray(calls, ["function", "gradient"]), None
    if flag(hessian, "hessian"):
        second = with_names(cost.hessian(x) * fnscale / np.outer(unit, unit), names, names)
    return Optimum(with_names(x * unit, names), value * fnscale, counts, ending, message, second)


@dataclass
class _Cost:
    """The function `f` that is minimised, with its derivatives and a count of their calls.

    Finite differences take these `steps`, and stay between the bounds `low` and `high`.
    """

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

    def hessian(self, x: Array) -> Array:
        """Central differences of the gradient. As in R, they take no notice of the bounds."""
        infinite = np.full(len(x), math.inf)
        gradient = replace(self, low=-infinite, high=infinite).gradient
        changes = [gradient(x + step) - gradient(x - step) for step in np.diag(self.steps)]
        second = np.transpose(changes) / (2 * self.steps)
        return (second + second.T) / 2


def _search(
    cost: _Cost, x: Array, method: str, control: Mapping[str, Vector]
) -> tuple[Array, float, int, str | None]:
    """The best point found from x, the cost there, R's code for the ending, and any message."""
    maxit = count(control.get("maxit", MAXIT if method == "Nelder-Mead" else 100), "maxit")
    reltol = number(control.get("reltol", RELTOL), "reltol", NON_NEGATIVE)
    abstol = number(control.get("abstol", -math.inf), "abstol", EXTENDED)
    if method == "Brent":
        if len(x) > 1 or not np.isfinite([cost.low, cost.high]).all():
            raise ValueError('method "Brent" needs one parameter, and a finite lower and upper')
        best = optimize(lambda at: cost.f(np.array([at])), [*cost.low, *cost.high], tol=reltol)
        return np.array([best.minimum]), best.objective, CONVERGED, None
    if not math.isfinite(value := cost(x)):
        raise ValueError("fn is not finite at par; start where it is")
    if method == "Nelder-Mead":
        return *nelder_mead(cost, (), x, value, 1.0, (maxit, reltol, abstol)), None
    if method == "BFGS":
        return *bfgs(cost, cost.gradient, x, value, (maxit, reltol, abstol)), None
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
    # 52 is R's code for an error of L-BFGS-B.
    return found.x, float(found.fun), (CONVERGED, OUT_OF_STEPS, 52)[found.status], found.message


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


@result
class Minimum(Result):
    """The place `minimum` where a function is lowest, and its value `objective` there."""

    minimum: float
    objective: float


@result
class Maximum(Result):
    """The place `maximum` where a function is highest, and its value `objective` there."""

    maximum: float
    objective: float


@overload
def optimize(  # type: ignore[overload-overlap]
    f: Function,
    interval: Vector | None = None,
    *args: object,
    maximum: Literal[True],
    **kwargs: object,
) -> Maximum: ...
@overload
def optimize(
    f: Function, interval: Vector | None = None, *args: object, **kwargs: object
) -> Minimum: ...
@np.errstate(all="ignore")
def optimize(
    f: Function,
    interval: Vector | None = None,
    *args: object,
    lower: object = None,
    upper: object = None,
    maximum: object = False,
    tol: object = 2.0**-13,
    **kwargs: object,
) -> Minimum | Maximum:
    """Find the lowest or highest point of a function in an interval, by Brent's (1973) method.

    R: ``optimize``.

    Parameters
    ----------
    f : callable
        ``f(x, ...)``, where ``x`` is a number. It should have a single dip, or a single peak.
    interval : array_like
        The two ends.
    *args, **kwargs
        More arguments for `f`.
    lower, upper : float, optional
        The ends, to give in the place of `interval`.
    maximum : bool
        Whether to look for the highest point.
    tol : float
        How close to the true place is close enough.

    Returns
    -------
    Minimum or Maximum
        The place, as ``minimum`` or ``maximum``, and the value ``objective`` there.

    Examples
    --------
    >>> round(optimize(dbeta, [0, 1], 3, 9, maximum=True).maximum, 3)
    0.2
    """
    check_function(f, "f")
    if interval is None and (lower is None or upper is None):
        raise TypeError("give the interval to search, or both lower and upper")
    ends = vector([lower, upper] if interval is None else interval, "interval")
    low = number(ends.min() if lower is None else lower, "lower")
    high = number(ends.max() if upper is None else upper, "upper")
    if low >= high:
        raise ValueError(f"the interval must have two ends in order, but is {low:g} to {high:g}")
    given, sign = bind(f, 1, args, kwargs), -1 if flag(maximum, "maximum") else 1

    def cost(x: float) -> float:
        value = sign * single_number(given(np.float64(x)), "f")
        return LARGEST if math.isnan(value) else min(max(value, -LARGEST), LARGEST)

    x = scipy.optimize.fminbound(cost, low, high, (), number(tol, "tol", POSITIVE), 5000, disp=0)
    objective = single_number(given(np.float64(x)), "f")
    if not math.isfinite(objective):
        raise ValueError(f"f is {objective} at {x:g}; narrow the interval to where it is finite")
    return (Maximum if maximum else Minimum)(float(x), objective)
