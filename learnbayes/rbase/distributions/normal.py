"""The normal and log-normal distributions."""

from math import inf, pi, sqrt

from learnbayes._core.domains import NON_NEGATIVE_OR_INFINITE
from learnbayes._core.elementwise import each
from learnbayes._core.maths import LOG_2PI, exp, ln, log_ndtr, ndtr, ndtri, ndtri_exp
from learnbayes._core.vectorising import defined_for
from learnbayes.rbase.distributions.tails import as_asked, certain, standardise, unstandardise

_PEAK = 1 / sqrt(2 * pi)


@defined_for(sd=NON_NEGATIVE_OR_INFINITE)
def dnorm(x: float, mean: float = 0, sd: float = 1, log: bool = False) -> float:
    """Density of the normal distribution.

    R: ``dnorm``.

    Parameters
    ----------
    x : array_like
        Values.
    mean : array_like, default 0
        The mean.
    sd : array_like, default 1
        The standard deviation; 0 gives a point mass.
    log : bool, default False
        Whether to return the log.

    Returns
    -------
    float or ndarray
        The density at `x`.

    Examples
    --------
    >>> round(dnorm(110, mean=100, sd=15), 4)
    0.0213
    """
    if each((sd == 0) | (sd == inf)):
        return as_asked(inf if sd == 0 and x == mean else -inf, log)
    z = (x - mean) / sd
    if log or each(sd < 1e-10):  # where the exponential below might underflow too soon
        return as_asked(-0.5 * z * z - (ln(sd) + LOG_2PI / 2), log)
    # Rounded as in R: on a grid about the mean, the last digit decides what `sample` picks.
    return _PEAK * exp(-0.5 * z * z) / sd


@defined_for(sd=NON_NEGATIVE_OR_INFINITE)
def pnorm(
    q: float, mean: float = 0, sd: float = 1, lower_tail: bool = True, log_p: bool = False
) -> float:
    """Distribution function of the normal distribution.

    R: ``pnorm``.

    Parameters
    ----------
    q : array_like
        Values.
    mean : array_like, default 0
        The mean.
    sd : array_like, default 1
        The standard deviation; 0 gives a point mass.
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
    >>> round(pnorm(110, mean=100, sd=15), 4)
    0.7475
    """
    z = standardise(q, mean, sd, lower_tail)
    return log_ndtr(z) if log_p else ndtr(z)


@defined_for(sd=NON_NEGATIVE_OR_INFINITE)
def qnorm(
    p: float, mean: float = 0, sd: float = 1, lower_tail: bool = True, log_p: bool = False
) -> float:
    """Quantiles of the normal distribution.

    R: ``qnorm``.

    Parameters
    ----------
    p : array_like
        Probabilities.
    mean : array_like, default 0
        The mean.
    sd : array_like, default 1
        The standard deviation; 0 gives a point mass.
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
    >>> round(qnorm(0.975, mean=100, sd=15), 4)
    129.3995
    """
    z = ndtri_exp(p) if log_p else ndtri(p)
    return unstandardise(z, mean, sd, lower_tail)


@defined_for(sdlog=NON_NEGATIVE_OR_INFINITE)
def dlnorm(x: float, meanlog: float = 0, sdlog: float = 1, log: bool = False) -> float:
    """Density of the log-normal distribution.

    R: ``dlnorm``.

    Parameters
    ----------
    x : array_like
        Values.
    meanlog : array_like, default 0
        The mean of log X.
    sdlog : array_like, default 1
        The standard deviation of log X; 0 gives a point mass.
    log : bool, default False
        Whether to return the log.

    Returns
    -------
    float or ndarray
        The density at `x`.

    Examples
    --------
    >>> round(dlnorm(2, meanlog=1, sdlog=0.5), 4)
    0.3305
    """
    log_x = ln(x)
    if not (0 < x < inf and 0 < sdlog < inf):
        return as_asked(inf if sdlog == 0 and log_x == meanlog else -inf, log)
    z = (log_x - meanlog) / sdlog
    return as_asked(-0.5 * z * z - log_x - (ln(sdlog) + LOG_2PI / 2), log)


@defined_for(sdlog=NON_NEGATIVE_OR_INFINITE)
def plnorm(
    q: float, meanlog: float = 0, sdlog: float = 1, lower_tail: bool = True, log_p: bool = False
) -> float:
    """Distribution function of the log-normal distribution.

    R: ``plnorm``.

    Parameters
    ----------
    q : array_like
        Values.
    meanlog : array_like, default 0
        The mean of log X.
    sdlog : array_like, default 1
        The standard deviation of log X; 0 gives a point mass.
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
    >>> round(plnorm(2, meanlog=1, sdlog=0.5), 4)
    0.2697
    """
    if q <= 0:
        return certain(False, lower_tail, log_p)
    z = standardise(ln(q), meanlog, sdlog, lower_tail)
    return log_ndtr(z) if log_p else ndtr(z)


@defined_for(sdlog=NON_NEGATIVE_OR_INFINITE)
def qlnorm(
    p: float, meanlog: float = 0, sdlog: float = 1, lower_tail: bool = True, log_p: bool = False
) -> float:
    """Quantiles of the log-normal distribution.

    R: ``qlnorm``.

    Parameters
    ----------
    p : array_like
        Probabilities.
    meanlog : array_like, default 0
        The mean of log X.
    sdlog : array_like, default 1
        The standard deviation of log X; 0 gives a point mass.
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
    >>> round(qlnorm(0.9, meanlog=1, sdlog=0.5), 4)
    5.1592
    """
    z = ndtri_exp(p) if log_p else ndtri(p)
    return exp(unstandardise(z, meanlog, sdlog, lower_tail))
