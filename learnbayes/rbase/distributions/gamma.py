"""The gamma distribution."""

from math import inf

from learnbayes._core.domains import NON_NEGATIVE, NON_NEGATIVE_OR_INFINITE, POSITIVE_OR_INFINITE
from learnbayes._core.elementwise import each
from learnbayes._core.maths import gammainccinv, gammaincinv, gammaln, ln
from learnbayes._core.vectorising import defined_for
from learnbayes.compiling.registry import compilable
from learnbayes.rbase.distributions.incomplete import gamma_tail
from learnbayes.rbase.distributions.quantile_search import positive_quantile
from learnbayes.rbase.distributions.saddlepoint import MODERATE, log_poisson
from learnbayes.rbase.distributions.tails import as_asked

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
