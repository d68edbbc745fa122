"""Draws from any distribution, cut down to an interval."""

from typing import Any

import numpy as np

from learnbayes._core.arguments import floats
from learnbayes._core.binding import bind, check_function
from learnbayes._core.branching import everywhere
from learnbayes._core.domains import EXTENDED, Domain
from learnbayes._core.logspace import LOG_2
from learnbayes._core.types import Array, Function, Numbers, Vector
from learnbayes.methods.sampling.far_tails import log_tails
from learnbayes.methods.sampling.truncated_normal import between, resolved
from learnbayes.rbase.random.recycling import check_order, how_many, parameter, stretched
from learnbayes.rbase.random.streams import Rng, as_stream

_ROUNDED_PROBABILITY = Domain("between 0 and 1", -1e-12, 1 + 1e-12)


def rtruncated(
    n: Vector,
    lo: Vector,
    hi: Vector,
    pf: Function,
    qf: Function,
    *args: Any,
    rng: Rng = None,
    **kwargs: Any,
) -> Numbers:
    """Draw from a distribution that is cut down to an interval.

    R: ``rtruncated``.

    A draw is ``qf`` at a uniform point between ``pf(lo)`` and ``pf(hi)``. Far in a tail, where
    those two round to 0 or 1, it is found from the log of the tail's probability. That needs
    functions with `lower_tail` and `log_p`, like this package's, or the ``cdf`` and ``ppf`` of a
    SciPy distribution. With other functions such an interval is refused.

    Parameters
    ----------
    n : int
        The number of draws.
    lo, hi : float or array_like
        The ends of the interval, which may be infinite. Vectors are recycled to length n.
    pf, qf : callable
        The cdf and the quantile function, such as `pnorm` and `qnorm`. They must take arrays.
    *args, **kwargs
        The distribution's parameters, passed on to `pf` and `qf`. For this package's functions
        vectors are recycled to length n; for others they must have n values.
    rng : int, Generator or RStream, optional
        The source of the draws; by default the one that `set_seed` controls.

    Returns
    -------
    ndarray or float
        The n draws, or a float if n is 1.

    Examples
    --------
    >>> lb.set_seed(1)
    >>> lb.rtruncated(3, 0, np.inf, lb.pnorm, lb.qnorm, mean=2, sd=3).round(4)
    array([1.6303, 2.2308, 3.409 ])
    >>> lb.rtruncated(3, 50, np.inf, lb.pnorm, lb.qnorm).round(4)
    array([50.0477, 50.0045, 50.0457])
    """
    n, stream = how_many(n), as_stream(rng)
    low, high = parameter(lo, "lo", n, EXTENDED), parameter(hi, "hi", n, EXTENDED)
    check_order(low, high, "lo", "hi")
    check_function(pf, "pf")
    check_function(qf, "qf")
    # A user's own function may take a vector whole, such as the weights of a mixture.
    if getattr(pf, "__module__", "").startswith("learnbayes."):
        args = tuple(_recycled(value, n) for value in args)
        kwargs = {key: _recycled(value, n) for key, value in kwargs.items()}
    else:
        args, kwargs = tuple(map(_flat, args)), {key: _flat(value) for key, value in kwargs.items()}
    cdf, quantile = bind(pf, 1, args, kwargs), bind(qf, 1, args, kwargs)
    p_lo, p_hi = _probability(cdf(low), "pf(lo)", n), _probability(cdf(high), "pf(hi)", n)

    ordinary = resolved(p_lo, p_hi) | ((low == high) & (abs(low) < np.inf))
    tails = None if everywhere(ordinary) else log_tails(pf, qf, args, kwargs)
    remote = []  # the draws that need logs, their tail, and its logs at lo and hi
    if tails is None:
        remedy = "; to reach further into a tail, give pf and qf lower_tail and log_p"
        _check_mass(ordinary | (abs(p_hi - p_lo) > 1e-10 * p_hi + 1e-300), low, high, remedy)
    else:
        above = tails[0].log_p(low) > -LOG_2
        for tail, side in zip(tails, (np.logical_not(above), above), strict=True):
            if np.any(needed := side & np.logical_not(ordinary)):
                log_lo, log_hi = tail.log_p(low), tail.log_p(high)
                _check_mass(~needed | (log_lo != log_hi), low, high, "")
                remote.append((needed, tail, log_lo, log_hi))

    u = stream.uniform(n)
    x = floats(quantile(np.minimum(between(u, p_lo, p_hi), 1 - 2.0**-53)), "the result of qf")
    for needed, tail, log_lo, log_hi in remote:
        log_p = np.logaddexp(np.log1p(-u) + log_lo, np.log(u) + log_hi)  # `between`, in logs
        x = np.where(needed, tail.quantile(np.where(needed, log_p, -1.0)), x)
    if x.size != n or np.count_nonzero(np.isnan(x)):
        raise ValueError("qf must give a number, and no NaN, for each probability in an array")
    return stretched(np.minimum(np.maximum(x.ravel(), low), high), 1.0)


def _recycled(value: Any, n: int) -> Any:
    return (
        parameter(value, "a parameter of pf", n, EXTENDED) if hasattr(value, "__len__") else value
    )


def _flat(value: Any) -> Any:
    """A parameter with a row or a column of values, as a vector."""
    shape = getattr(value, "shape", ())
    return floats(value, "a parameter").ravel() if len(shape) == 2 and 1 in shape else value


def _probability(value: Any, name: str, n: int) -> Numbers:
    """What pf gave, as a float or n of them."""
    if isinstance(value, float) and 0 <= value <= 1:
        return float(value)
    p: Array = floats(value, name).ravel()
    if p.size not in (1, n):
        raise ValueError(
            f"{name} has {p.size} values, but n is {n}; give each parameter one value or n values"
        )
    if np.isnan(p).any():
        raise ValueError(f"{name} is NaN; check the parameters of the distribution")
    _ROUNDED_PROBABILITY.check(p, name)
    return p[0] if p.size == 1 else p


def _check_mass(enough: Numbers, low: Numbers, high: Numbers, remedy: str) -> None:
    """Refuse the first interval whose probability is not `enough`."""
    if not everywhere(enough):
        enough, low, high = np.broadcast_arrays(enough, low, high)
        first = enough.argmin()
        raise ValueError(
            f"pf shows next to no probability between lo={low.flat[first]:.15g} and "
            f"hi={high.flat[first]:.15g}; check the interval and the parameters{remedy}"
        )
