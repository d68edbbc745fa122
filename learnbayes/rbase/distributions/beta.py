"""The beta distribution."""

from math import inf

from learnbayes._core.domains import LARGEST, NON_NEGATIVE_OR_INFINITE
from learnbayes._core.elementwise import each
from learnbayes._core.maths import LOG_2, betaincinv, gammaln, ln, log1p, minimum
from learnbayes._core.vectorising import defined_for
from learnbayes.compiling.registry import compilable
from learnbayes.rbase.distributions.incomplete import beta_tail
from learnbayes.rbase.distributions.quantile_search import positive_quantile
from learnbayes.rbase.distributions.saddlepoint import MODERATE, log_beta_kernel
from learnbayes.rbase.distributions.tails import as_asked, end, from_log, is_end, to_log

_CENTRAL_ONLY = (
    "ncp must be 0: a noncentral beta variable is aF/(aF + b) for shapes a and b, where F is "
    "scipy.stats.ncf(2a, 2b, ncp); give the options by name"
)
_beta_parameters = defined_for(shape1=NON_NEGATIVE_OR_INFINITE, shape2=NON_NEGATIVE_OR_INFINITE)


@_beta_parameters
def dbeta(x: float, shape1: float, shape2: float, ncp: float = 0, log: bool = False) -> float:
    """Density of the beta distribution.

    R: ``dbeta``.

    Parameters
    ----------
    x : array_like
        Values.
    shape1 : array_like
        The shape a, so that the mean is a/(a + b).
    shape2 : array_like
        The shape b. A shape of 0 or ∞ gives the limiting point masses.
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
    >>> round(dbeta(0.3, 3, 7), 4)
    2.6683
    """
    if ncp:
        raise ValueError(_CENTRAL_ONLY)
    a, b = shape1, shape2
    if _is_degenerate(a, b):
        left, right = _point_masses(a, b)
        return as_asked(inf if x in (left, right) else -inf, log)
    if each(x <= 0) or each(x >= 1):
        near, far = (a, b) if x == 0 else (b, a)
        if (x == 0 or x == 1) and near <= 1:
            return as_asked(inf if near < 1 else ln(far), log)
        return as_asked(-inf, log)
    if a + b > MODERATE:
        return as_asked(log_beta_kernel(x, 1 - x, a, b) - ln(x) - log1p(-x), log)
    log_constant = gammaln(a + b) - gammaln(a) - gammaln(b)
    return as_asked((a - 1) * ln(x) + (b - 1) * log1p(-x) + log_constant, log)


@_beta_parameters
def pbeta(
    q: float,
    shape1: float,
    shape2: float,
    ncp: float = 0,
    lower_tail: bool = True,
    log_p: bool = False,
) -> float:
    """Distribution function of the beta distribution.

    R: ``pbeta``.

    Parameters
    ----------
    q : array_like
        Values.
    shape1 : array_like
        The shape a, so that the mean is a/(a + b).
    shape2 : array_like
        The shape b. A shape of 0 or ∞ gives the limiting point masses.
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
    >>> round(pbeta(0.3, 3, 7), 4)
    0.5372
    """
    if ncp:
        raise ValueError(_CENTRAL_ONLY)
    if _is_degenerate(shape1, shape2):
        left, right = _point_masses(shape1, shape2)
        return from_log(ln(0.5 * (q >= left) + 0.5 * (q >= right)), lower_tail, log_p)
    return beta_tail(q, 1 - q, shape1, shape2, lower_tail, log_p)


@_beta_parameters
def qbeta(
    p: float,
    shape1: float,
    shape2: float,
    ncp: float = 0,
    lower_tail: bool = True,
    log_p: bool = False,
) -> float:
    """Quantiles of the beta distribution.

    R: ``qbeta``.

    Parameters
    ----------
    p : array_like
        Probabilities.
    shape1 : array_like
        The shape a, so that the mean is a/(a + b).
    shape2 : array_like
        The shape b. A shape of 0 or ∞ gives the limiting point masses.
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
    >>> round(qbeta(0.9, 3, 7), 4)
    0.4901
    """
    if ncp:
        raise ValueError(_CENTRAL_ONLY)
    if is_end(p, log_p):
        return end(p, lower_tail, log_p, 0.0, 1.0)
    if _is_degenerate(shape1, shape2):
        left, right = _point_masses(shape1, shape2)
        log_below = to_log(p, lower_tail, log_p)
        return left if log_below < -LOG_2 else right if log_below > -LOG_2 else (left + right) / 2
    odds = odds_quantile(p, shape1, shape2, lower_tail, log_p)
    return _proportion(odds)


@compilable
def odds_tail(odds: float, a: float, b: float, lower: bool, log: bool) -> float:
    """A tail of X/(1 − X), a scale on which both ends of (0, 1) keep their digits."""
    return beta_tail(_proportion(odds), 1 / (1 + odds), a, b, lower, log)


@compilable
def odds_quantile(p: float, a: float, b: float, lower: bool, log: bool) -> float:
    """The inverse of `odds_tail`."""
    return positive_quantile(odds_tail, _guess, _density_of_log, p, lower, log, a, b)


@compilable
def _guess(p: float, a: float, b: float, lower: bool) -> float:
    if a + b > 1e9:  # SciPy's inverse can take seconds
        return a / b
    x = betaincinv(a, b, p) if lower else betaincinv(b, a, p)
    return x / (1 - x) if lower else (1 - x) / x


@compilable
def _density_of_log(odds: float, a: float, b: float) -> tuple[float, float]:
    x, y = _proportion(odds), 1 / (1 + odds)
    return log_beta_kernel(x, y, a, b), a * y - b * x


@compilable
def _proportion(odds: float) -> float:
    bounded = minimum(odds, LARGEST)
    return bounded / (1 + bounded)


@compilable
def _is_degenerate(a: float, b: float) -> bool:
    return a == 0 or b == 0 or a + b == inf


@compilable
def _point_masses(a: float, b: float) -> tuple[float, float]:
    """Two points with half of the mass each. They coincide unless both shapes are 0."""
    if a == 0 and b == 0:
        return 0.0, 1.0
    point = 0.5 if a == b else 1.0 if a > b else 0.0
    return point, point
