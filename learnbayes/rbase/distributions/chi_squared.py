"""The chi-squared distribution: the gamma with shape df/2 and scale 2."""

from learnbayes._core.domains import NON_NEGATIVE_OR_INFINITE
from learnbayes._core.vectorising import defined_for
from learnbayes.rbase.distributions.gamma import gamma_log_density, gamma_quantile
from learnbayes.rbase.distributions.incomplete import gamma_tail
from learnbayes.rbase.distributions.tails import as_asked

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
