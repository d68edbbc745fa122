"""Draws from any distribution, cut down to an interval."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, TypeAlias

import numpy as np

from learnbayes._core.arguments import flat, floats
from learnbayes._core.binding import accepts, bind, check_function, unwrap_partial
from learnbayes._core.domains import EXTENDED, MOST_NUMBERS, Domain
from learnbayes._core.elementwise import anywhere
from learnbayes._core.types import Array, Booleans, Function, Integers, Numbers, Vector
from learnbayes.compiling import overloading
from learnbayes.compiling.overloading import is_formula, is_one, overload_of, require
from learnbayes.rbase.random.streams import Rng, as_stream
from learnbayes.rbase.random.variate import how_many, parameter

_ROUNDED_PROBABILITY = Domain("between 0 and 1", -1e-12, 1 + 1e-12)

#: The log of a tail's probability as a function of x, and the inverse of that function.
_Tail: TypeAlias = tuple[Function, Function]


def rtruncated(
    n: Vector,
    lo: Vector,
    hi: Vector,
    pf: Function,
    qf: Function,
    *args: object,
    rng: Rng = None,
    **kwargs: object,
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
        The distribution's parameters, passed on to `pf` and `qf`. Functions with `lower_tail` and
        `log_p` recycle vectors to length n; for others they must have n values.
    rng : int, Generator or RStream, optional
        The source of the draws; by default the one that `set_seed` controls.

    Returns
    -------
    ndarray or float
        The n draws, or a float if n is 1.

    Examples
    --------
    >>> import numpy as np
    >>> set_seed(1)
    >>> rtruncated(3, 0, np.inf, pnorm, qnorm, mean=2, sd=3).round(4)
    array([1.6303, 2.2308, 3.409 ])
    >>> rtruncated(3, 50, np.inf, pnorm, qnorm).round(4)
    array([50.0477, 50.0045, 50.0457])
    """
    n, stream = how_many(n), as_stream(rng)
    lo, hi = parameter(lo, "lo", n, EXTENDED), parameter(hi, "hi", n, EXTENDED)
    _check_ends(lo, hi)
    check_function(pf, "pf")
    check_function(qf, "qf")
    args = tuple(_as_in_r(value, pf) for value in args)
    kwargs = {key: _as_in_r(value, pf) for key, value in kwargs.items()}
    cdf = partial(_probability, bind(pf, 1, args, kwargs), n, pf)
    quantile = bind(qf, 1, args, kwargs)

    # x is qf(pf(lo) + u·(pf(hi) − pf(lo))), for a uniform u. The calls are R's and in its order,
    # since pf may draw random numbers itself.
    p_lo = cdf(lo, "pf(lo)")
    u = stream.uniform(n)
    p_hi = cdf(hi, "pf(hi)")
    mass = p_hi - cdf(lo, "pf(lo)")
    x = _values(quantile(_between(p_lo, u, mass)), "the result of qf")[:n]

    # Where the two probabilities cancel or underflow, turn to the logs of the nearer tail.
    lost = np.asarray(_is_lost(mass, p_hi) & ((lo < hi) | (abs(lo) == math.inf)))
    if anywhere(lost):
        if tails := _log_tails(pf, qf, args, kwargs):
            x = _mend_from_tails(x, lost, tails, u, np.full(n, lo), np.full(n, hi))
        else:
            remedy = "; to reach further into a tail, give pf and qf lower_tail and log_p"
            _refuse_empty(lost & (np.abs(mass) <= 1e-10 * p_hi + 1e-300), lo, hi, remedy)
    if x.size != n or not EXTENDED.covers(x):
        raise ValueError("qf must give a number, and no NaN, for each probability in an array")
    x = x.clip(lo, hi)
    return x.item() if n == 1 else x


def _check_ends(lo: Numbers, hi: Numbers) -> None:
    """Refuse an interval whose ends are the wrong way round."""
    if anywhere(lo > hi):
        lo, hi = (ends.flat[np.argmax(lo > hi)] for ends in np.broadcast_arrays(lo, hi))
        raise ValueError(
            f"lo must not exceed hi, but got lo={lo:.15g} and hi={hi:.15g}; "
            "give the lower end first"
        )


def _between(p_lo: Numbers, u: Numbers, mass: Numbers) -> Any:
    """The probability a share u of the way through the interval, short of 1."""
    return np.minimum(np.maximum(p_lo + u * mass, 0.0), 1 - 2.0**-53)


def _is_lost(mass: Numbers, p_hi: Numbers) -> Any:
    """Whether the interval's probability has lost its digits, by cancelling or underflowing."""
    return np.abs(mass) <= 1e-5 * p_hi + 1e-200


@overload_of(rtruncated)
def _in_compiled_code(
    n: int, lo: Any, hi: Any, pf: Function, qf: Function, *args: Any, rng: Rng = None, **kwargs: Any
) -> Any:
    """With our own pf and qf, which draw nothing, and away from the far tails."""
    require(is_formula(pf) and is_formula(qf) and (is_one(n) or 2 <= n <= MOST_NUMBERS))
    lo, hi, stream = overloading.floats(lo), overloading.floats(hi), as_stream(rng)
    p_lo, p_hi = pf(lo, *args, **kwargs), pf(hi, *args, **kwargs)
    u = stream.next_uniform() if is_one(n) else stream.uniform(int(n))
    x = qf(_between(p_lo, u, p_hi - p_lo), *args, **kwargs)
    is_usual = (lo < hi) & (x == x) & (p_lo >= 0) & (p_hi <= 1) & ~_is_lost(p_hi - p_lo, p_hi)
    require(np.ndim(x) < 2 and np.all(is_usual))
    x = np.minimum(np.maximum(x, lo), hi)
    require(is_one(n) or len(x) == int(n))
    return x.item() if is_one(n) else x


@np.errstate(all="ignore")
def _mend_from_tails(
    x: Array, lost: Booleans, tails: list[_Tail], u: Array, lo: Array, hi: Array
) -> Array:
    """Put in each lost draw: where the nearer tail's probability P is (1 − u)·P(lo) + u·P(hi)."""
    n, (log_cdf, _) = len(u), tails[0]
    upper = _values(log_cdf(lo.copy()), "pf(lo)")[:n] > math.log(0.5)
    for (log_tail, quantile), needed in zip(tails, (lost & ~upper, lost & upper), strict=True):
        if needed.any():
            log_lo, log_hi = (_values(log_tail(end.copy()), "pf")[:n] for end in (lo, hi))
            _refuse_empty(needed & (log_lo == log_hi), lo, hi, "")
            log_p = np.logaddexp(np.log1p(-u) + log_lo, np.log(u) + log_hi)
            far = _values(quantile(np.where(needed, log_p, -1.0)), "the result of qf")[:n]
            x = np.where(needed, far, x)
    return x


def _as_in_r(value: object, pf: Function) -> object:
    """A parameter as R would see it: what is masked is missing, and ``X @ beta`` is a vector."""
    shape = getattr(value, "shape", ())
    if len(shape) == 2 and (1 in shape or _in_r_style(pf)):
        return flat(value, "a parameter of pf")
    return floats(value, "a parameter of pf") if np.ma.isMaskedArray(value) else value


def _values(returned: object, name: str) -> Array:
    """A copy of what a user's function gave, since it may reuse the same array."""
    return flat(returned, name).copy()


def _probability(cdf: Function, n: int, pf: Function, x: Numbers, name: str) -> Numbers:
    """One probability or n of them, from `cdf`: the user's `pf` with its parameters bound."""
    returned = cdf(x if isinstance(x, float) else x.copy())
    if isinstance(returned, float) and 0 <= returned <= 1:
        return returned
    p = _values(returned, name)
    if p.size not in (1, n) and _in_r_style(pf):  # it recycles its parameters to the length of x
        p = _values(cdf(np.full(n, x)), name)[:n]
    if p.size not in (1, n):
        raise ValueError(
            f"{name} has {p.size} values, but n is {n}; give each parameter one value or n values"
        )
    if not EXTENDED.covers(p):
        raise ValueError(f"{name} is NaN; check the parameters of the distribution")
    _ROUNDED_PROBABILITY.check(p, name)
    return p


def _refuse_empty(empty: Booleans, lo: Numbers, hi: Numbers, remedy: str) -> None:
    """Refuse the first interval that is `empty` of probability."""
    if empty.any():
        empty, lo, hi = np.broadcast_arrays(empty, lo, hi)
        first = empty.argmax()
        raise ValueError(
            f"pf shows next to no probability between lo={lo.flat[first]:.15g} and "
            f"hi={hi.flat[first]:.15g}; check the interval and the parameters{remedy}"
        )


def _in_r_style(function: Function) -> bool:
    """Whether a cdf or quantile function has R's arguments for the tails, as ours do."""
    return accepts(function, "lower_tail", "log_p")


def _log_tails(
    pf: Function, qf: Function, args: Sequence[object], kwargs: Mapping[str, object]
) -> list[_Tail]:
    """The lower and the upper tail, if the functions are in R's style or SciPy's; else none."""
    if _in_r_style(pf) and _in_r_style(qf):
        sides = [{**kwargs, "lower_tail": lower, "log_p": True} for lower in (True, False)]
        return [(bind(pf, 1, args, side), bind(qf, 1, args, side)) for side in sides]
    pf, kwargs = unwrap_partial(pf, kwargs)
    family: Any = getattr(pf, "__self__", None)
    if not hasattr(family, "logcdf"):
        return []
    logsf = family.logsf if hasattr(family, "logsf") else family.logccdf
    below, above = bind(family.logcdf, 1, args, kwargs), bind(logsf, 1, args, kwargs)
    return [(below, partial(_bisect, below, 1)), (above, partial(_bisect, above, -1))]


def _bisect(log_p: Function, direction: int, target: Array) -> Array:
    """The least x where log_p reaches the target. There are 2⁶⁴ floats, so 64 halvings find it."""
    most = np.array(1e300).view(np.int64)
    low, high = np.full(target.shape, -most), np.full(target.shape, most)
    for _ in range(64):
        middle = (low >> 1) + (high >> 1) + (low & high & 1)  # the mean, without overflow
        reached = direction * log_p(_nth_float(middle)) >= direction * target
        low, high = np.where(reached, low, middle), np.where(reached, middle, high)
    return _nth_float(high)


def _nth_float(rank: Integers) -> Array:
    """The float so many places above or below 0. A positive float's bits count its place."""
    return np.sign(rank) * np.abs(rank).view(np.float64)
