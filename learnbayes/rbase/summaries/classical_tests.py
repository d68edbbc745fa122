"""The classical tests that a Bayesian answer is usually set beside, and how R prints them."""

from __future__ import annotations

import bisect
import math
import sys
import warnings
from dataclasses import KW_ONLY
from typing import Any

import numpy as np

from learnbayes import lazy_pandas as pd
from learnbayes._core.arguments import count, flag, flat, floats, match_arg, number, vector
from learnbayes._core.domains import (
    NON_NEGATIVE,
    OPEN_UNIT,
    POSITIVE,
    PROBABILITY,
    check_same_length,
)
from learnbayes._core.notebook import Printed
from learnbayes._core.printing import named_text, padded, r_label, r_number, r_numbers
from learnbayes._core.results import Result, result
from learnbayes._core.types import Array, Matrix, Numbers, Vector
from learnbayes.rbase.distributions.beta import qbeta
from learnbayes.rbase.distributions.counts import dbinom, pbinom
from learnbayes.rbase.distributions.gamma import pchisq
from learnbayes.rbase.distributions.student import pt, qt
from learnbayes.rbase.expressions.callers import callers_variables
from learnbayes.rbase.graphics.formulas import formula_points
from learnbayes.rbase.vectors.factors import factor, table
from learnbayes.rbase.vectors.reading import with_dimnames_of

#: Each alternative to a null hypothesis, and how it is read out.
ALTERNATIVES = {"two.sided": "not equal to", "less": "less than", "greater": "greater than"}


@result
class Htest(Printed, Result):
    """A classical test. A part that the test does not have is None.

    Attributes
    ----------
    statistic, parameter, p_value : float
        The statistic, its degrees of freedom or number of trials, and the p-value.
    method : str
        The name of the test.
    conf_int : ndarray
        The ends of the confidence interval.
    estimate : float or ndarray
        The proportion or the mean, or the means of two samples.
    null_value, stderr : float
        The value under the null hypothesis, and the standard error behind t.
    alternative : str
        "two.sided", "less" or "greater".
    observed, expected, residuals, stdres : ndarray or NamedArray
        The counts, the expected counts, Pearson's residuals and the standardised residuals.

    Examples
    --------
    >>> binom_test(5, 20).conf_int.round(3)
    array([0.087, 0.491])
    """

    statistic: float
    parameter: float
    p_value: float
    method: str
    conf_int: Array | None = None
    estimate: Numbers | None = None
    null_value: float | None = None
    stderr: float | None = None
    alternative: str | None = None
    observed: Any = None
    expected: Any = None
    residuals: Any = None
    stdres: Any = None
    _: KW_ONLY
    #: What the statistic and the parameter are called; then the null value and each estimate.
    names: tuple[str, ...]
    level: float = 0.95

    def __repr__(self) -> str:
        statistic, parameter, *others = self.names
        tiny = self.p_value < sys.float_info.epsilon
        text = (
            f"\n\t{self.method.strip()}\n\n{statistic} = {r_number(self.statistic, 5)}, "
            f"{parameter} = {r_number(self.parameter, 5)}, "
            f"p-value {'< 2.2e-16' if tiny else '= ' + r_number(self.p_value, 4)}\n"
        )
        if self.conf_int is None or self.alternative is None:
            return text
        return (
            f"{text}alternative hypothesis: true {others[0]} is "
            f"{ALTERNATIVES[self.alternative]} {r_label(self.null_value)}\n"
            f"{r_number(100 * self.level)} percent confidence interval:\n"
            f" {' '.join(padded(r_numbers(self.conf_int.tolist())))}\nsample estimates:\n"
            f"{named_text(others[1:], r_numbers(np.ravel(self['estimate']).tolist()))}\n"
        )


def chisq_test(
    x: object,
    y: object = None,
    correct: bool = True,
    p: Vector | None = None,
    rescale_p: bool = False,
) -> Htest:
    """Pearson's χ² test, of independence in a table or of the probabilities behind some counts.

    R: ``chisq.test``, without ``simulate.p.value``. It warns if an expected count is below 5.

    Parameters
    ----------
    x : matrix or vector
        A two-way table of counts, a vector of counts, or with `y` a variable.
    y : array-like, optional
        A second variable, to cross with `x`.
    correct : bool
        Whether to make Yates' correction in a 2×2 table.
    p : array-like, optional
        For a vector of counts, the probability of each in turn; by default all alike.
    rescale_p : bool
        Whether to divide `p` by its sum.

    Returns
    -------
    Htest

    Examples
    --------
    >>> test = chisq_test([[30, 10, 20], [15, 25, 20]])
    >>> round(test.statistic, 3), test.parameter, round(test.p_value, 4)
    (11.429, 2.0, 0.0033)
    """
    if y is not None:
        crossed = table(x, y)
        x = crossed[np.ix_(crossed.any(axis=1), crossed.any(axis=0))]
    observed = floats(x, "x").copy()
    NON_NEGATIVE.check(observed, "x")
    if observed.ndim == 2 and 1 in observed.shape and y is None:
        x = observed = observed.ravel()
    if observed.ndim not in (1, 2) or min(observed.shape) < 2 or not observed.any():
        raise ValueError(
            "x must be a vector or a matrix of counts, not all 0, with two or more each way, "
            f"but has shape {observed.shape}"
        )
    n, shrink, method = observed.sum(), 0.0, "Pearson's Chi-squared test"
    if observed.ndim == 1:
        shares = _probabilities(p, observed.size, flag(rescale_p, "rescale_p"))
        expected, unexplained = n * shares, 1 - shares
        method = "Chi-squared test for given probabilities"
    else:
        rows, columns = observed.sum(axis=1), observed.sum(axis=0)
        if p is not None:
            raise ValueError("p is for a vector of counts, but x is a table; leave p out")
        if not (rows.all() and columns.all()):
            raise ValueError("x has a row or a column with no counts; leave it out")
        expected = np.outer(rows, columns) / n
        unexplained = np.outer(1 - rows / n, 1 - columns / n)
        if flag(correct, "correct") and observed.shape == (2, 2):
            shrink = min(0.5, np.abs(observed - expected).min())
            method += " with Yates' continuity correction" if shrink else ""
    if expected.min() < 5:
        warnings.warn("an expected count is below 5, so the p-value is rough", stacklevel=2)
    statistic = float(np.sum((np.abs(observed - expected) - shrink) ** 2 / expected))
    df = float(math.prod(size - 1 for size in observed.shape))
    residuals = (observed - expected) / np.sqrt(expected)
    return Htest(
        statistic,
        df,
        pchisq(statistic, df, lower_tail=False),
        method,
        observed=with_dimnames_of(x, observed),
        expected=with_dimnames_of(x, expected),
        residuals=with_dimnames_of(x, residuals),
        stdres=with_dimnames_of(x, residuals / np.sqrt(unexplained)),
        names=("X-squared", "df"),
    )


def _probabilities(p: Vector | None, size: int, rescale: bool) -> Array:
    shares = np.full(size, 1 / size) if p is None else vector(p, "p", POSITIVE, size=size)
    total = float(shares.sum())
    if not rescale and abs(total - 1) > 1.5e-8:
        raise ValueError(f"p must sum to 1, but sums to {total:.10g}; give rescale_p=True")
    return shares / total if rescale else shares


def binom_test(
    x: Vector,
    n: float | None = None,
    p: float = 0.5,
    alternative: str = "two.sided",
    conf_level: float = 0.95,
) -> Htest:
    """The exact test of a proportion, with the interval of Clopper and Pearson (1934).

    R: ``binom.test``.

    Parameters
    ----------
    x, n : int
        The numbers of successes and of trials. Or `x` alone holds the successes and the failures.
    p : float
        The proportion under the null hypothesis.
    alternative : {"two.sided", "less", "greater"}
        A two-sided p-value is the chance of a count that is no more likely than `x`.
    conf_level : float
        The coverage of the interval.

    Returns
    -------
    Htest

    Examples
    --------
    >>> round(binom_test(5, 20).p_value, 4)
    0.0414
    """
    if n is None:
        x, failures = vector(x, "x, without n,", NON_NEGATIVE, size=2)
        n = x + failures
    s, trials, p = count(x, "x", 0), count(n, "n"), number(p, "p", PROBABILITY)
    if s > trials:
        raise ValueError(f"x must be at most n = {trials}, but got {s}")
    alternative = match_arg(alternative, "alternative", ALTERNATIVES)
    level = number(conf_level, "conf_level", OPEN_UNIT)
    below, above = _tails(alternative, level)
    low = qbeta(below, s, trials - s + 1) if s > 0 else 0.0
    high = qbeta(above, s + 1, trials - s, lower_tail=False) if s < trials else 1.0
    return Htest(
        float(s),
        float(trials),
        _binomial_p_value(s, trials, p, alternative),
        "Exact binomial test",
        np.array([low, high]),
        s / trials,
        p,
        alternative=alternative,
        names=("number of successes", "number of trials", *["probability of success"] * 2),
        level=level,
    )


def _binomial_p_value(s: int, n: int, p: float, alternative: str) -> float:
    """The chance of `s` successes, or of a count that is at least as extreme."""
    low, high = (s, n + 1) if alternative == "less" else (-1, s)
    if alternative == "two.sided":
        # The counts that are likelier than s form one run around the mode. Find its ends.
        mode, limit = min(n, math.floor((n + 1) * p)), dbinom(s, n, p, log=True) + 1e-7

        def is_likelier(k: int) -> bool:
            return bool(dbinom(k, n, p, log=True) > limit)

        low = bisect.bisect(range(mode + 1), False, key=is_likelier) - 1
        high = n + 1 - bisect.bisect(range(n, mode, -1), False, key=is_likelier)
    return min(1.0, pbinom(low, n, p) + pbinom(high - 1, n, p, lower_tail=False))


def _tails(alternative: str, level: float) -> tuple[float, float]:
    """The probabilities that a confidence interval leaves out, below it and above it."""
    share = {"two.sided": 0.5, "less": 0.0, "greater": 1.0}[alternative]
    return (1 - level) * share, (1 - level) * (1 - share)


def t_test(
    x: Vector | str,
    y: Vector | None = None,
    alternative: str = "two.sided",
    mu: float = 0,
    paired: bool = False,
    var_equal: bool = False,
    conf_level: float = 0.95,
    *,
    data: Matrix | None = None,
) -> Htest:
    """Student's test of a mean, or of the difference of two.

    R: ``t.test``.

    Parameters
    ----------
    x, y : array-like
        One sample or two. Or `x` is a formula, "y ~ g", where g has two values. Missing values
        are left out.
    alternative : {"two.sided", "less", "greater"}
        Where the mean or the difference may lie, if not at `mu`.
    mu : float
        Its value under the null hypothesis.
    paired : bool
        Whether to test the differences of `x` and `y`, pair by pair.
    var_equal : bool
        Whether to pool the variances. By default the degrees of freedom are Welch's (1947).
    conf_level : float
        The coverage of the interval.
    data : DataFrame or dict, optional
        The variables of a formula. Those not there are looked for among your own.

    Returns
    -------
    Htest

    Examples
    --------
    >>> test = t_test([1, 4, 3, 6, 5], [5, 4, 7, 6, 10], var_equal=True)
    >>> round(test.statistic, 3), round(test.p_value, 4)
    (-1.938, 0.0886)
    """
    alternative = match_arg(alternative, "alternative", ALTERNATIVES)
    mu, level = number(mu, "mu"), number(conf_level, "conf_level", OPEN_UNIT)
    if flag(paired, "paired") and (y is None or isinstance(x, str)):
        raise ValueError("a paired test needs two vectors, x and y")
    if isinstance(x, str):
        groups, response, _ = formula_points(
            x, y if data is None else data, {}, callers_variables()
        )
        samples, names = _two_groups(response, groups)
    elif y is None:
        samples, names = [flat(x, "x")], ["mean", "mean of x"]
    else:
        samples = [flat(x, "x"), flat(y, "y")]
        names = ["difference in means", "mean of x", "mean of y"]
    if paired:
        check_same_length(x=len(samples[0]), y=len(samples[1]))
        samples, names = [samples[0] - samples[1]], ["mean difference"] * 2
    samples = [vector(one[~np.isnan(one)], "each sample") for one in samples]

    n = np.array([len(one) for one in samples], float)
    means = np.array([one.mean() for one in samples])
    squares = np.array([np.sum((one - one.mean()) ** 2) for one in samples])
    welch = len(samples) == 2 and not flag(var_equal, "var_equal")
    if (n.min() - 1 if welch else np.sum(n - 1)) < 1:
        raise ValueError("a sample of one value has no variance; give at least two")
    # The variance of each mean, from its own sample or from both pooled.
    variances = squares / (n - 1) / n if welch else squares.sum() / np.sum(n - 1) / n
    error = math.sqrt(variances.sum())
    if error <= 2e-15 * np.abs(means).max():
        raise ValueError("the values do not vary, so t is not defined")
    df = float(1 / np.sum((variances / error**2) ** 2 / (n - 1)) if welch else np.sum(n - 1))
    centre = float(means[0] - means[1] if len(samples) == 2 else means[0])
    t = (centre - mu) / error

    left, right = pt(t, df), pt(-t, df)
    below, above = _tails(alternative, level)
    if len(samples) == 1:
        method = "Paired t-test" if paired else "One Sample t-test"
    else:  # R's name for the pooled test does start with a space
        method = "Welch Two Sample t-test" if welch else " Two Sample t-test"
    return Htest(
        t,
        df,
        {"two.sided": 2 * min(left, right), "less": left, "greater": right}[alternative],
        method,
        centre + error * np.array([qt(below, df), -qt(above, df)]),
        means if len(samples) == 2 else centre,
        mu,
        error,
        alternative,
        names=("t", "df", *names),
        level=level,
    )


def _two_groups(y: pd.Series[Any], by: pd.Series[Any]) -> tuple[list[Array], list[str]]:
    """The sample of each group, and the names of their difference and of their means."""
    values, groups = flat(y, str(y.name)), factor(by)
    check_same_length(response=len(values), groups=len(groups))
    present = np.unique(groups.codes[(groups.codes >= 0) & ~np.isnan(values)])
    if len(present) != 2:
        raise ValueError(f"{by.name} must have two groups, but has {len(present)}; take a subset")
    a, b = (f"group {r_label(name)}" for name in groups.categories[present])
    names = [f"difference in means between {a} and {b}", f"mean in {a}", f"mean in {b}"]
    return [values[groups.codes == code] for code in present], names
