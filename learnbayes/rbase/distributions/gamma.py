"""The gamma distribution, and its special cases: the chi-squared and the exponential.

The chi-squared has shape df/2 and scale 2, and the exponential has shape 1.
"""

from math import inf

from learnbayes._core.domains import NON_NEGATIVE, NON_NEGATIVE_OR_INFINITE, POSITIVE_OR_INFINITE
from learnbayes._core.elementwise import each
from learnbayes._core.maths import gammainccinv, gammaincinv, gammaln, ln
from learnbayes._core.vectorising import defined_for
from learnbayes.compiling.registry import compilable
from learnbayes.rbase.distributions.incomplete import gamma_tail
from learnbayes.rbase.distributions.quantile_search import positive_quantile
from learnbayes.rbase.distributions.saddlepoint import MODERATE, log_poisson
from learnbayes.rbase.distributions.tails import as_asked, certain, from_log, to_log

_gamma_parameters = defined_for(
    shape=NON_NEGATIVE_OR_INFINITE, rate=NON_NEGATIVE, scale=POSITIVE_OR_INFINITE
)


@_gamma_parameters
def dgamma(
    x: float, shape: float, rate: float | None = None, scale: float | None = None, log: bool = False
) -> float:
    """Density of the gamma distribution.

    R: ``dgamma``.

    Parameters
    ----------
    x : array_like
        Values.
    shape : array_like
        The shape; 0 gives a point mass at 0.
    rate : array_like, optional
        The rate, so that the mean is shape/rate. It is 1 unless `rate` or `scale` is given.
    scale : array_like, optional
        The reciprocal of the rate, to give in its place.
    log : bool, default False
        Whether to return the log.

    Returns
    -------
    float or ndarray
        The density at `x`.

    Examples
    --------
    >>> round(dgamma(2, shape=3, rate=2), 4)
    0.2931
    """
    return as_asked(gamma_log_density(x, shape, _scale(rate, scale)), log)


@_gamma_parameters
def pgamma(
    q: float,
    shape: float,
    rate: float | None = None,
    scale: float | None = None,
    lower_tail: bool = True,
    log_p: bool = False,
) -> float:
    """Distribution function of the gamma distribution.

    R: ``pgamma``.

    Parameters
    ----------
    q : array_like
        Values.
    shape : array_like
        The shape; 0 gives a point mass at 0.
    rate : array_like, optional
        The rate, so that the mean is shape/rate. It is 1 unless `rate` or `scale` is given.
    scale : array_like, optional
        The reciprocal of the rate, to give in its place.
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
    >>> round(pgamma(2, shape=3, rate=2), 4)
    0.7619
    """
    unit = _scale(rate, scale)
    return gamma_tail(q if q == inf else q / unit, shape, lower_tail, log_p)


@_gamma_parameters
def qgamma(
    p: float,
    shape: float,
    rate: float | None = None,
    scale: float | None = None,
    lower_tail: bool = True,
    log_p: bool = False,
) -> float:
    """Quantiles of the gamma distribution.

    R: ``qgamma``.

    Parameters
    ----------
    p : array_like
        Probabilities.
    shape : array_like
        The shape; 0 gives a point mass at 0.
    rate : array_like, optional
        The rate, so that the mean is shape/rate. It is 1 unless `rate` or `scale` is given.
    scale : array_like, optional
        The reciprocal of the rate, to give in its place.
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
    >>> round(qgamma(0.9, shape=3, rate=2), 4)
    2.6612
    """
    unit, x = _scale(rate, scale), gamma_quantile(p, shape, lower_tail, log_p)
    return x if unit == inf and x == 0 else unit * x


@compilable
def gamma_log_density(x: float, shape: float, scale: float) -> float:
    """The log density, with its limits at x = 0."""
    in_support = each(x > 0) and each(x < inf)
    if not (in_support and each(shape > 0) and each(shape < inf) and each(scale < inf)):
        if x == 0 and shape <= 1:
            return inf if shape < 1 else -ln(scale)
        return -inf
    if each(shape > MODERATE):
        return log_poisson(shape - 1, x / scale) - ln(scale)
    return (shape - 1) * ln(x) - x / scale - (gammaln(shape) + shape * ln(scale))


@compilable
def gamma_quantile(p: float, shape: float, lower: bool, log: bool) -> float:
    """The quantile when the scale is 1."""
    return positive_quantile(gamma_tail, _guess, _density_of_log, p, lower, log, shape)


@compilable
def _guess(p: float, shape: float, lower: bool) -> float:
    return gammaincinv(shape, p) if lower else gammainccinv(shape, p)


@compilable
def _density_of_log(x: float, shape: float) -> tuple[float, float]:
    return log_poisson(shape, x) + ln(shape), shape - x


@compilable
def _scale(rate: float | None, scale: float | None) -> float:
    if scale is None:
        return 1.0 if rate is None else 1 / rate
    if rate is not None and abs(rate * scale - 1) >= 1e-15:
        raise ValueError("give rate or scale = 1/rate, not both")
    return scale


_CENTRAL_ONLY = (
    "ncp must be 0: for the noncentral distribution use scipy.stats.ncx2, "
    "and give the options by name"
)


@defined_for(df=NON_NEGATIVE_OR_INFINITE)
def dchisq(x: float, df: float, ncp: float = 0, log: bool = False) -> float:
    """Density of the chi-squared distribution.

    R: ``dchisq``.

    Parameters
    ----------
    x : array_like
        Values.
    df : array_like
        The degrees of freedom, which need not be whole; 0 gives a point mass at 0.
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
    >>> round(dchisq(3, df=4), 4)
    0.1673
    """
    if ncp:
        raise ValueError(_CENTRAL_ONLY)
    return as_asked(gamma_log_density(x, df / 2, 2.0), log)


@defined_for(df=NON_NEGATIVE_OR_INFINITE)
def pchisq(
    q: float, df: float, ncp: float = 0, lower_tail: bool = True, log_p: bool = False
) -> float:
    """Distribution function of the chi-squared distribution.

    R: ``pchisq``.

    Parameters
    ----------
    q : array_like
        Values.
    df : array_like
        The degrees of freedom, which need not be whole; 0 gives a point mass at 0.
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
    >>> round(pchisq(3, df=4), 4)
    0.4422
    """
    if ncp:
        raise ValueError(_CENTRAL_ONLY)
    return gamma_tail(q / 2, df / 2, lower_tail, log_p)


@defined_for(df=NON_NEGATIVE_OR_INFINITE)
def qchisq(
    p: float, df: float, ncp: float = 0, lower_tail: bool = True, log_p: bool = False
) -> float:
    """Quantiles of the chi-squared distribution.

    R: ``qchisq``.

    Parameters
    ----------
    p : array_like
        Probabilities.
    df : array_like
        The degrees of freedom, which need not be whole; 0 gives a point mass at 0.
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
    >>> round(qchisq(0.95, df=4), 4)
    9.4877
    """
    if ncp:
        raise ValueError(_CENTRAL_ONLY)
    return 2 * gamma_quantile(p, df / 2, lower_tail, log_p)


@defined_for(rate=NON_NEGATIVE)
def dexp(x: float, rate: float = 1, log: bool = False) -> float:
    """Density of the exponential distribution.

    R: ``dexp``.

    Parameters
    ----------
    x : array_like
        Values.
    rate : array_like, default 1
        The reciprocal of the mean.
    log : bool, default False
        Whether to return the log.

    Returns
    -------
    float or ndarray
        The density at `x`.

    Examples
    --------
    >>> round(dexp(2, rate=0.5), 4)
    0.1839
    """
    if x < 0 or rate == 0:
        return as_asked(-inf, log)
    return as_asked(ln(rate) - rate * x, log)


@defined_for(rate=NON_NEGATIVE_OR_INFINITE)
def pexp(q: float, rate: float = 1, lower_tail: bool = True, log_p: bool = False) -> float:
    """Distribution function of the exponential distribution.

    R: ``pexp``.

    Parameters
    ----------
    q : array_like
        Values.
    rate : array_like, default 1
        The reciprocal of the mean.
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
    >>> round(pexp(2, rate=0.5), 4)
    0.6321
    """
    if q <= 0 or q == inf:
        return certain(q > 0, lower_tail, log_p)
    return from_log(0 - rate * q, not lower_tail, log_p)


@defined_for(rate=NON_NEGATIVE_OR_INFINITE)
def qexp(p: float, rate: float = 1, lower_tail: bool = True, log_p: bool = False) -> float:
    """Quantiles of the exponential distribution.

    R: ``qexp``.

    Parameters
    ----------
    p : array_like
        Probabilities.
    rate : array_like, default 1
        The reciprocal of the mean.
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
    >>> round(qexp(0.9, rate=0.5), 4)
    4.6052
    """
    z = 0 - to_log(p, not lower_tail, log_p)
    return z if z == 0 or z == inf else z / rate
