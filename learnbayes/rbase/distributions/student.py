"""Student's t distribution, and the Cauchy, which is t with one degree of freedom."""

from math import inf, pi

from learnbayes._core.domains import NON_NEGATIVE_OR_INFINITE, POSITIVE_OR_INFINITE
from learnbayes._core.elementwise import each, elementwise
from learnbayes._core.logspace import log1m_exp, log_rising
from learnbayes._core.maths import (
    LOG_2,
    arctan2,
    copysign,
    exp,
    expm1,
    ln,
    log1p,
    minimum,
    sin,
    sqrt,
)
from learnbayes._core.vectorising import defined_for
from learnbayes.compiling.registry import compilable
from learnbayes.rbase.distributions.beta import odds_quantile, odds_tail
from learnbayes.rbase.distributions.tails import as_asked, from_log, standardise, unstandardise

_CENTRAL_ONLY = (
    "ncp must be 0: for the noncentral distribution use scipy.stats.nct, "
    "and give the options by name"
)
# From here up, the distribution is the normal one to every digit.
_NORMAL_DF = 1e40
# Beyond this x/√df the tail is a pure power of x, which serves where x² would overflow.
_POWER_TAIL = 1e100


@defined_for(df=POSITIVE_OR_INFINITE)
def dt(x: float, df: float, ncp: float | None = None, log: bool = False) -> float:
    """Density of the t distribution.

    R: ``dt``.

    Parameters
    ----------
    x : array_like
        Values.
    df : array_like
        The degrees of freedom, above 0; ∞ gives the normal distribution.
    ncp : float, optional
        R's noncentrality parameter, which must be 0.
    log : bool, default False
        Whether to return the log.

    Returns
    -------
    float or ndarray
        The density at `x`.

    Examples
    --------
    >>> round(dt(2, df=4), 4)
    0.0663
    """
    if ncp:
        raise ValueError(_CENTRAL_ONLY)
    nu = _NORMAL_DF if df > _NORMAL_DF else df
    return as_asked(_log_constant(nu) - (nu + 1) / 2 * log1p_square(x, sqrt(nu)), log)


@defined_for(df=POSITIVE_OR_INFINITE)
def pt(
    q: float, df: float, ncp: float | None = None, lower_tail: bool = True, log_p: bool = False
) -> float:
    """Distribution function of the t distribution.

    R: ``pt``.

    Parameters
    ----------
    q : array_like
        Values.
    df : array_like
        The degrees of freedom, above 0; ∞ gives the normal distribution.
    ncp : float, optional
        R's noncentrality parameter, which must be 0.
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
    >>> round(pt(2, df=4), 4)
    0.9419
    """
    if ncp:
        raise ValueError(_CENTRAL_ONLY)
    nu = _NORMAL_DF if df > _NORMAL_DF else df
    is_smaller_tail = (q < 0) == lower_tail
    if abs(q) > _POWER_TAIL * sqrt(nu):
        return from_log(_log_power_factor(nu) - nu * ln(abs(q)), is_smaller_tail, log_p)
    odds = q * q / nu  # of a beta(½, ν/2) variable
    if log_p and is_smaller_tail:
        return odds_tail(odds, 0.5, nu / 2, False, True) - LOG_2
    return _from_smaller(odds_tail(odds, 0.5, nu / 2, False, False) / 2, is_smaller_tail, log_p)


@defined_for(df=POSITIVE_OR_INFINITE)
def qt(
    p: float, df: float, ncp: float | None = None, lower_tail: bool = True, log_p: bool = False
) -> float:
    """Quantiles of the t distribution.

    R: ``qt``.

    Parameters
    ----------
    p : array_like
        Probabilities.
    df : array_like
        The degrees of freedom, above 0; ∞ gives the normal distribution.
    ncp : float, optional
        R's noncentrality parameter, which must be 0.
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
    >>> round(qt(0.975, df=4), 4)
    2.7764
    """
    if ncp:
        raise ValueError(_CENTRAL_ONLY)
    nu = _NORMAL_DF if df > _NORMAL_DF else df
    # The log probability of both tails beyond ±x.
    log_both = LOG_2 + minimum(p, log1m_exp(p)) if log_p else ln(2 * minimum(p, 1 - p))
    x = exp((_log_power_factor(nu) + LOG_2 - log_both) / nu)
    if x < _POWER_TAIL * sqrt(nu):
        x = sqrt(nu * odds_quantile(minimum(log_both, 0.0), 0.5, nu / 2, False, True))
    above_half = p - (-LOG_2 if log_p else 0.5)
    return 0 + copysign(x, above_half if lower_tail else -above_half)


@compilable
def _log_constant(nu: float) -> float:
    """The log of the density at 0."""
    return log_rising(nu / 2, 0.5) - ln(pi * nu) / 2


@compilable
def _log_power_factor(nu: float) -> float:
    """The log of c, where a far tail is c/xᵛ."""
    return _log_constant(nu) + (nu - 1) / 2 * ln(nu)


@elementwise
def _from_smaller(smaller: float, same_tail: bool, log: bool) -> float:
    if same_tail:
        return smaller
    return log1p(-smaller) if log else 1 - smaller


@compilable
def log1p_square(x: float, scale: float) -> float:
    """log(1 + (x/scale)²), even where the square overflows."""
    z = x / scale
    square = z * z
    return 2 * (ln(abs(x)) - ln(scale)) if each(square == inf) else log1p(square)


@defined_for(scale=POSITIVE_OR_INFINITE)
def dcauchy(x: float, location: float = 0, scale: float = 1, log: bool = False) -> float:
    """Density of the Cauchy distribution.

    R: ``dcauchy``.

    Parameters
    ----------
    x : array_like
        Values.
    location : array_like, default 0
        The median.
    scale : array_like, default 1
        The scale, above 0.
    log : bool, default False
        Whether to return the log.

    Returns
    -------
    float or ndarray
        The density at `x`.

    Examples
    --------
    >>> round(dcauchy(1, location=0, scale=2), 4)
    0.1273
    """
    if scale == inf:
        return as_asked(-inf, log)
    return as_asked(-ln(pi * scale) - log1p_square(x - location, scale), log)


@defined_for(scale=POSITIVE_OR_INFINITE)
def pcauchy(
    q: float, location: float = 0, scale: float = 1, lower_tail: bool = True, log_p: bool = False
) -> float:
    """Distribution function of the Cauchy distribution.

    R: ``pcauchy``.

    Parameters
    ----------
    q : array_like
        Values.
    location : array_like, default 0
        The median.
    scale : array_like, default 1
        The scale, above 0.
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
    >>> round(pcauchy(1, location=0, scale=2), 4)
    0.6476
    """
    z = standardise(q, location, scale, lower_tail)
    if log_p and z > 0:
        return log1p(-arctan2(1.0, z) / pi)
    p = arctan2(1.0, -z) / pi  # ½ + arctan(z)/π, without the cancellation
    return ln(p) if log_p else p


@defined_for(scale=NON_NEGATIVE_OR_INFINITE)
def qcauchy(
    p: float, location: float = 0, scale: float = 1, lower_tail: bool = True, log_p: bool = False
) -> float:
    """Quantiles of the Cauchy distribution.

    R: ``qcauchy``.

    Parameters
    ----------
    p : array_like
        Probabilities.
    location : array_like, default 0
        The median.
    scale : array_like, default 1
        The scale, above 0.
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
    >>> round(qcauchy(0.9, location=0, scale=2), 4)
    6.1554
    """
    if scale == 0:
        return location
    below, above = (exp(p), 0 - expm1(p)) if log_p else (p, 1 - p)
    # tan π(p − ½), with its cosine taken from the smaller tail, which holds the digits
    z = sin(pi * (below - 0.5)) / sin(pi * minimum(below, above))
    return unstandardise(z, location, scale, lower_tail)
