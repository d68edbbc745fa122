"""The chi-squared distribution."""

from dataclasses import replace

from learnbayes._core.types import Numbers, Vector
from learnbayes.rbase.distributions.family import NON_NEGATIVE_OR_INFINITE, refuse_ncp
from learnbayes.rbase.distributions.gamma import GAMMA


def dchisq(x: Vector, df: Vector, ncp: float = 0, log: bool = False) -> Numbers:
    """Density of the chi-squared distribution.

    R: ``dchisq``.

    Parameters
    ----------
    x : array_like
        Values.
    df : array_like
        The degrees of freedom, which need not be whole; 0 gives a point mass at 0.
    ncp : float, optional
        Keeps R's place for the noncentrality, which must be 0.
    log : bool, default False
        Whether to return the log.

    Returns
    -------
    float or ndarray
        The density at `x`.

    Examples
    --------
    >>> round(lb.dchisq(3, df=4), 4)
    0.1673
    """
    refuse_ncp(ncp, "scipy.stats.ncx2")
    return _CHI_SQUARED.d((x, df), log)


def pchisq(
    q: Vector, df: Vector, ncp: float = 0, lower_tail: bool = True, log_p: bool = False
) -> Numbers:
    """Distribution function of the chi-squared distribution.

    R: ``pchisq``.

    Parameters
    ----------
    q : array_like
        Values.
    df : array_like
        The degrees of freedom, which need not be whole; 0 gives a point mass at 0.
    ncp : float, optional
        Keeps R's place for the noncentrality, which must be 0.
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
    >>> round(lb.pchisq(3, df=4), 4)
    0.4422
    """
    refuse_ncp(ncp, "scipy.stats.ncx2")
    return _CHI_SQUARED.p((q, df), lower_tail, log_p)


def qchisq(
    p: Vector, df: Vector, ncp: float = 0, lower_tail: bool = True, log_p: bool = False
) -> Numbers:
    """Quantiles of the chi-squared distribution.

    R: ``qchisq``.

    Parameters
    ----------
    p : array_like
        Probabilities.
    df : array_like
        The degrees of freedom, which need not be whole; 0 gives a point mass at 0.
    ncp : float, optional
        Keeps R's place for the noncentrality, which must be 0.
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
    >>> round(lb.qchisq(0.95, df=4), 4)
    9.4877
    """
    refuse_ncp(ncp, "scipy.stats.ncx2")
    return _CHI_SQUARED.q((p, df), lower_tail, log_p)


_CHI_SQUARED = replace(
    GAMMA, parameters={"df": NON_NEGATIVE_OR_INFINITE}, convert=lambda df: (df / 2, 2.0)
)
