"""The uniform distribution."""

from math import nan

from learnbayes._core.domains import FINITE
from learnbayes._core.maths import ln, log1p
from learnbayes._core.vectorising import defined_for
from learnbayes.rbase.distributions.tails import certain, from_log


@defined_for("min must be below max")
def dunif(x: float, min: float = 0, max: float = 1, log: bool = False) -> float:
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
    >>> round(dunif(3, min=2, max=6), 4)
    0.25
    """
    if min >= max:
        return nan
    density = ((min <= x) & (x <= max)) / (max - min)
    return ln(density) if log else density


@defined_for("min must not exceed max", min=FINITE, max=FINITE)
def punif(
    q: float, min: float = 0, max: float = 1, lower_tail: bool = True, log_p: bool = False
) -> float:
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
    >>> round(punif(3, min=2, max=6), 4)
    0.25
    """
    if min > max:
        return nan
    if q <= min or q >= max:
        return certain(q >= max, lower_tail, log_p)
    below, above = (q - min, max - q) if lower_tail else (max - q, q - min)
    if log_p and below > above:
        return log1p(-above / (max - min))
    return ln(below / (max - min)) if log_p else below / (max - min)


@defined_for("min must not exceed max", min=FINITE, max=FINITE)
def qunif(
    p: float, min: float = 0, max: float = 1, lower_tail: bool = True, log_p: bool = False
) -> float:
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
    >>> round(qunif(0.9, min=2, max=6), 4)
    5.6
    """
    if min > max:
        return nan
    below = from_log(p, lower_tail, False) if log_p else p if lower_tail else 1 - p
    return min + below * (max - min)
