"""The result of a classical test, and how R prints it."""

import sys
from dataclasses import KW_ONLY
from typing import Any

import numpy as np

from learnbayes._core.notebook import Printed
from learnbayes._core.printing import named_text, padded, r_label, r_number, r_numbers
from learnbayes._core.results import Result, result
from learnbayes._core.types import Array, Numbers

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
