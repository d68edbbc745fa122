"""The uniform distribution."""

from dataclasses import replace

import numpy as np

from learnbayes._core.domains import EXTENDED, FINITE
from learnbayes._core.piecewise import mend
from learnbayes._core.types import Numbers, Vector
from learnbayes.rbase.distributions.family import Family
from learnbayes.rbase.distributions.saddlepoint import log_of
from learnbayes.rbase.distributions.tails import certain, from_log


def dunif(x: Vector, min: Vector = 0, max: Vector = 1, log: bool = False) -> Numbers:
    """Density of the uniform distribution.

    R: ``dunif``.

    Parameters
    ----------
    x : array_like
        Values.
    min : array_like, default 0
        The lower end.
    max : array_like, default 1
        The upper end.
    log : bool, default False
        Whether to return the log.

    Returns
    -------
    float or ndarray
        The density at `x`.

    Examples
    --------
    >>> round(lb.dunif(3, min=2, max=6), 4)
    0.25
    """
    return _FOR_DENSITY.d((x, min, max), log)


def punif(
    q: Vector, min: Vector = 0, max: Vector = 1, lower_tail: bool = True, log_p: bool = False
) -> Numbers:
    """Distribution function of the uniform distribution.

    R: ``punif``.

    Parameters
    ----------
    q : array_like
        Values.
    min : array_like, default 0
        The lower end.
    max : array_like, default 1
        The upper end.
    lower_tail : bool, default True
        Whether to return P(X ≤ q) or P(X > q).
    log_p : bool, default False
        Whether to return the log.

    Returns
    -------
    float or ndarray
        The probability of the tail.

    Examples
    --------
    >>> round(lb.punif(3, min=2, max=6), 4)
    0.25
    """
    return _UNIFORM.p((q, min, max), lower_tail, log_p)


def qunif(
    p: Vector, min: Vector = 0, max: Vector = 1, lower_tail: bool = True, log_p: bool = False
) -> Numbers:
    """Quantiles of the uniform distribution.

    R: ``qunif``.

    Parameters
    ----------
    p : array_like
        Probabilities.
    min : array_like, default 0
        The lower end.
    max : array_like, default 1
        The upper end.
    lower_tail : bool, default True
        Whether `p` is P(X ≤ x) or P(X > x).
    log_p : bool, default False
        Whether `p` is given as its log.

    Returns
    -------
    float or ndarray
        The x whose tail has probability `p`.

    Examples
    --------
    >>> round(lb.qunif(0.9, min=2, max=6), 4)
    5.6
    """
    return _UNIFORM.q((p, min, max), lower_tail, log_p)


def _density(x: Numbers, low: Numbers, high: Numbers) -> Numbers:
    return ((low <= x) & (x <= high)) / (high - low)


def _log_density(x: Numbers, low: Numbers, high: Numbers) -> Numbers:
    return np.log(_density(x, low, high))


def _tail(x: Numbers, low: Numbers, high: Numbers, lower: bool, log: bool) -> Numbers:
    inside, width = np.minimum(np.maximum(x, low), high), high - low
    below, above = (inside - low) / width, (high - inside) / width
    p, q = (below, above) if lower else (above, below)
    return mend(log_of(p, q) if log else p, certain, x >= high, lower, log)


def _quantile(p: Numbers, low: Numbers, high: Numbers, lower: bool, log: bool) -> Numbers:
    below = from_log(p, lower, False) if log else p if lower else 1 - p
    return low + below * (high - low)


_UNIFORM = Family(
    {"min": FINITE, "max": FINITE},
    _log_density,
    _tail,
    _quantile,
    density=_density,
    constraint=(lambda low, high: low <= high, "min must not exceed max"),
    closed_form=True,
)
# As in R, the density allows infinite ends but no point mass.
_FOR_DENSITY = replace(
    _UNIFORM,
    parameters={"min": EXTENDED, "max": EXTENDED},
    constraint=(lambda low, high: low < high, "min must be below max"),
)
