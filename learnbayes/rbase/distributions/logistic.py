"""The logistic distribution."""

from learnbayes._core.domains import NON_NEGATIVE_OR_INFINITE, POSITIVE_OR_INFINITE
from learnbayes._core.elementwise import each
from learnbayes._core.logspace import log1m_exp, log1p_exp
from learnbayes._core.maths import exp, ln, log1p
from learnbayes._core.vectorising import defined_for
from learnbayes.rbase.distributions.tails import as_asked, standardise, unstandardise


@defined_for(scale=POSITIVE_OR_INFINITE)
def dlogis(x: float, location: float = 0, scale: float = 1, log: bool = False) -> float:
    """Density of the logistic distribution.

    R: ``dlogis``.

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
    >>> round(dlogis(1, location=0, scale=2), 4)
    0.1175
    """
    z = -abs(standardise(x, location, scale, True))  # by symmetry, so that exp(z) cannot overflow
    return as_asked(z - 2 * log1p(exp(z)) - ln(scale), log)


@defined_for(scale=POSITIVE_OR_INFINITE)
def plogis(
    q: float, location: float = 0, scale: float = 1, lower_tail: bool = True, log_p: bool = False
) -> float:
    """Distribution function of the logistic distribution.

    R: ``plogis``.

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
    >>> round(plogis(1, location=0, scale=2), 4)
    0.6225
    """
    z = standardise(q, location, scale, lower_tail)
    if log_p or each(z < -700):
        return as_asked(-log1p_exp(-z), log_p)
    return 1 / (1 + exp(-z))


@defined_for(scale=NON_NEGATIVE_OR_INFINITE)
def qlogis(
    p: float, location: float = 0, scale: float = 1, lower_tail: bool = True, log_p: bool = False
) -> float:
    """Quantiles of the logistic distribution.

    R: ``qlogis``.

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
    >>> round(qlogis(0.9, location=0, scale=2), 4)
    4.3944
    """
    log_odds = p - log1m_exp(p) if log_p else ln(p / (1 - p))
    return unstandardise(log_odds, location, scale, lower_tail)
