"""The Cauchy distribution."""

from math import inf, pi

from learnbayes._core.domains import NON_NEGATIVE_OR_INFINITE, POSITIVE_OR_INFINITE
from learnbayes._core.maths import arctan2, exp, expm1, ln, log1p, minimum, sin
from learnbayes._core.vectorising import defined_for
from learnbayes.rbase.distributions.student import log1p_square
from learnbayes.rbase.distributions.tails import as_asked, standardise, unstandardise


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
