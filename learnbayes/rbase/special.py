"""Gamma and beta functions, and binomial coefficients."""

from math import inf, nan, pi

from learnbayes._core import maths
from learnbayes._core.domains import NON_NEGATIVE_OR_INFINITE
from learnbayes._core.elementwise import each, elementwise
from learnbayes._core.logspace import log_beta, log_choose
from learnbayes._core.maths import binom, exp, floor, gammaln, log, minimum, rint, sin
from learnbayes._core.vectorising import defined_for, snap_to_whole
from learnbayes.compiling.registry import compilable

_NOT_A_POLE = "x must not be 0 or a negative whole number"


@defined_for(_NOT_A_POLE)
def gamma(x: float) -> float:
    """The gamma function, for which Γ(x + 1) = x Γ(x).

    R: ``gamma``.

    Parameters
    ----------
    x : array_like
        Any numbers but 0, −1, −2, ...

    Returns
    -------
    float or ndarray
        Γ(x), which overflows to infinity beyond 171.6.

    Examples
    --------
    >>> gamma([1, 5, 0.5]).round(4).tolist()
    [1.0, 24.0, 1.7725]
    """
    return nan if _is_pole(x) else maths.gamma(x)


@defined_for()
def lgamma(x: float) -> float:
    """The log of the gamma function, which does not overflow.

    R: ``lgamma``.

    Parameters
    ----------
    x : array_like
        Any numbers.

    Returns
    -------
    float or ndarray
        log |Γ(x)|, which is infinite at 0, −1, −2, ...

    Examples
    --------
    >>> round(lgamma(1000), 2)
    5905.22
    """
    return inf if x == -inf else gammaln(x)


@defined_for("x must not be a negative whole number")
def factorial(x: float) -> float:
    """The product 1 · 2 ⋯ x, and Γ(x + 1) for a fraction.

    R: ``factorial``.

    Parameters
    ----------
    x : array_like
        Any numbers but −1, −2, ...

    Returns
    -------
    float or ndarray
        x!, which overflows to infinity beyond 170.

    Examples
    --------
    >>> factorial(5)
    120.0
    """
    return nan if _is_pole(x + 1) else maths.gamma(x + 1)


@defined_for()
def lfactorial(x: float) -> float:
    """The log of the factorial, which does not overflow.

    R: ``lfactorial``.

    Parameters
    ----------
    x : array_like
        Any numbers.

    Returns
    -------
    float or ndarray
        log |x!|.

    Examples
    --------
    >>> round(lfactorial(1000), 2)
    5912.13
    """
    return inf if x == -inf else gammaln(x + 1)


@defined_for(_NOT_A_POLE)
def digamma(x: float) -> float:
    """The slope of log Γ: the mean of the log of a gamma variable with shape x and rate 1.

    R: ``digamma``.

    Parameters
    ----------
    x : array_like
        Any numbers but 0, −1, −2, ...

    Returns
    -------
    float or ndarray
        ψ(x) = Γ′(x)/Γ(x).

    Examples
    --------
    >>> round(digamma(1), 4)
    -0.5772
    """
    return nan if _is_pole(x) else maths.psi(x)


@defined_for()
def trigamma(x: float) -> float:
    """The curvature of log Γ: the variance of the log of a gamma variable with shape x.

    R: ``trigamma``.

    Parameters
    ----------
    x : array_like
        Any numbers.

    Returns
    -------
    float or ndarray
        ψ′(x), which is infinite at 0, −1, −2, ...

    Examples
    --------
    >>> round(trigamma(1), 4)
    1.6449
    """
    if x > 0:
        return _sum_of_inverse_squares(x)
    return (pi / sin(pi * (x - rint(x)))) ** 2 - _sum_of_inverse_squares(1 - x)  # by reflection


@defined_for(a=NON_NEGATIVE_OR_INFINITE, b=NON_NEGATIVE_OR_INFINITE)
def beta(a: float, b: float) -> float:
    """The beta function: the area under the curve pᵃ⁻¹(1 − p)ᵇ⁻¹ from 0 to 1.

    R: ``beta``.

    Parameters
    ----------
    a, b : array_like
        Numbers that are 0 or more.

    Returns
    -------
    float or ndarray
        B(a, b) = Γ(a) Γ(b) / Γ(a + b).

    Examples
    --------
    >>> round(beta(2, 3), 4)
    0.0833
    """
    if a > 0 and b > 0 and a + b < 170:
        return maths.beta(a, b)
    return exp(_log_beta_or_limit(a, b))


@defined_for(a=NON_NEGATIVE_OR_INFINITE, b=NON_NEGATIVE_OR_INFINITE)
def lbeta(a: float, b: float) -> float:
    """The log of the beta function, which does not underflow.

    R: ``lbeta``.

    Parameters
    ----------
    a, b : array_like
        Numbers that are 0 or more.

    Returns
    -------
    float or ndarray
        log B(a, b).

    Examples
    --------
    >>> round(lbeta(2000, 3000), 2)
    -3367.68
    """
    return _log_beta_or_limit(a, b)


@defined_for()
def choose(n: float, k: float) -> float:
    """The number of ways to choose k things from n.

    R: ``choose``.

    Parameters
    ----------
    n : array_like
        The number to choose from. It may be negative or a fraction.
    k : array_like
        The number chosen. As in R, it is rounded to a whole number.

    Returns
    -------
    float or ndarray
        n(n − 1) ⋯ (n − k + 1)/k!, which is 0 for a negative k.

    Examples
    --------
    >>> choose(5, [0, 1, 2, 6]).tolist()
    [1.0, 5.0, 10.0, 0.0]
    """
    n, k, sign = snap_to_whole(n), rint(k), 1.0
    if k <= 0:
        return 1.0 if k == 0 else 0.0
    if n < 0 and n == floor(n):  # the same factors as for k − n − 1, each with a minus sign
        n, sign = k - n - 1, 1 - 2 * (k % 2)
    if n != floor(n):
        negative_factors = k if n < 0 else maths.maximum(k - 1 - floor(n), 0.0)
        return (1 - 2 * (negative_factors % 2)) * exp(_log_abs_choose(n, k))
    if k > n:
        return 0.0
    if minimum(k, n - k) < 20:  # where SciPy multiplies, and keeps every digit
        return sign * rint(binom(n, k))
    if n < 170:
        return sign * rint(_factorial(n) / (_factorial(k) * _factorial(n - k)))
    return sign * exp(log_choose(n, k))


@defined_for()
def lchoose(n: float, k: float) -> float:
    """The log of the number of ways to choose k things from n, which does not overflow.

    R: ``lchoose``.

    Parameters
    ----------
    n : array_like
        The number to choose from. It may be negative or a fraction.
    k : array_like
        The number chosen. As in R, it is rounded to a whole number.

    Returns
    -------
    float or ndarray
        The log of the absolute value of `choose`.

    Examples
    --------
    >>> round(lchoose(5000, 2000), 2)
    3360.59
    """
    return _log_abs_choose(snap_to_whole(n), rint(k))


@elementwise
def _factorial(k: float) -> float:
    return maths.gamma(k + 1)


@compilable
def _is_pole(x: float) -> bool:
    return x <= 0 and x == floor(x)


@compilable
def _sum_of_inverse_squares(x: float) -> float:
    """1/x² + 1/(x + 1)² + ⋯ for x > 0: ten terms, and the rest by Euler and Maclaurin."""
    r = 1 / (x + 10)
    total = 0.0
    for bernoulli in (7 / 6, -691 / 2730, 5 / 66, -1 / 30, 1 / 42, -1 / 30, 1 / 6):
        total = (total + bernoulli) * (r * r)
    total = r * (1 + r / 2 + total)
    for j in range(10):
        total = total + 1 / (x + j) ** 2
    return total


@compilable
def _log_beta_or_limit(a: float, b: float) -> float:
    value = log_beta(a, b)
    if each(value == value):
        return value
    return inf if a == 0 or b == 0 else -inf if a + b == inf else value  # the formula has ∞ − ∞


@compilable
def _log_abs_choose(n: float, k: float) -> float:
    """For any n, and a whole k."""
    if k <= 0:
        return 0.0 if k == 0 else -inf
    if abs(n) == inf:
        return inf
    if n < 0:
        return log_choose(k - n - 1, k) if n <= -1 else -log(k) - log_beta(-n, k)
    if k <= n:
        return log_choose(n, k)
    return gammaln(n + 1) - gammaln(k + 1) - gammaln(n - k + 1)  # −∞ for a whole n
