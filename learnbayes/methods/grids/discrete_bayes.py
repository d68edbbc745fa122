"""A discrete prior for one parameter or two, with any sampling density."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import field
from typing import Any, Unpack

import numpy as np

from learnbayes import lazy_pandas as pd
from learnbayes._core.arguments import number
from learnbayes._core.binding import check_function
from learnbayes._core.domains import PROBABILITY
from learnbayes._core.named_array import NamedArray
from learnbayes._core.printing import r_text
from learnbayes._core.results import Result, check_result, result
from learnbayes._core.types import Array, Axes, Function, Matrix
from learnbayes.methods.grids.discrete_distributions import bayes_rule, most_probable
from learnbayes.methods.grids.likelihood import sum_of_log_densities
from learnbayes.methods.priors.labels import by_value, in_form_of, read_prior
from learnbayes.rbase.graphics.bars import barplot
from learnbayes.rbase.graphics.options import Style
from learnbayes.rbase.graphics.surfaces import image


@result
class DiscreteSummary(Result):
    """The posterior `mean` and `sd`, and a most probable `set` with its `coverage`."""

    mean: float
    sd: float
    coverage: float
    set: Array


@result
class DiscretePosterior(Result):
    """The posterior `prob`, labelled by value, and the predictive probability `pred` of the data.

    `prob` is a NamedArray, or a Series if the prior was one or a dict. With much data `pred` leaves
    the range of a float; `log_pred` does not.
    """

    prob: Any
    pred: float
    log_pred: float = field(kw_only=True)

    def __repr__(self) -> str:
        return repr(by_value(self.prob))

    def summary(self, coverage: float = 0.9) -> DiscreteSummary:
        """The mean, the standard deviation, and the smallest set that reaches `coverage`."""
        (values,), prob = read_prior(by_value(self.prob), "prob", parameters=1)
        mean = float(prob @ values)
        sd = math.sqrt(prob @ (values - mean) ** 2)
        interval = most_probable(values, prob, number(coverage, "coverage", PROBABILITY))
        return DiscreteSummary(mean, sd, interval.prob, interval.set)

    def plot(self, **style: Unpack[Style]) -> Axes:
        """Draw the posterior as bars."""
        labels: Style = {"xlab": "Parameter value", "ylab": "Posterior probability"}
        return barplot(by_value(self.prob), **(labels | style))


@np.errstate(all="ignore")
def discrete_bayes(
    df: Function,
    prior: NamedArray | pd.Series[Any] | Mapping[Any, float],
    y: object,
    *args: object,
    progress: bool | None = None,
    **kwargs: object,
) -> DiscretePosterior:
    """Update a discrete prior for one parameter.

    R: ``discrete.bayes``.

    Parameters
    ----------
    df : callable
        The sampling density, such as `dbinom` or your own. ``df(y, value, ...)`` gives the
        density of each observation at one value of the parameter. If it has an argument ``log``,
        it is asked for their logs, which cannot underflow.
    prior : named vector, Series or dict
        The prior weights, labelled by the values of the parameter. As in R they are not rescaled,
        so ``pred`` is a probability only if they sum to 1.
    y : array_like
        The observations.
    *args, **kwargs
        More arguments for `df`. Named ones bind first, so the example below calls
        ``dbinom(11, size=25, prob=value)``.
    progress : bool, optional
        Whether to show a progress bar. By default a long run shows one.

    Returns
    -------
    DiscretePosterior
        The posterior ``prob``, under the prior's labels, and ``pred``, the sum of prior ×
        likelihood. It has the methods ``summary()`` and ``plot()``.

    Examples
    --------
    >>> prior = {0.2: 0.25, 0.4: 0.5, 0.6: 0.25}
    >>> discrete_bayes(dbinom, prior, 11, size=25)
           0.2        0.4        0.6
    0.01179322 0.86069623 0.12751055
    """
    if isinstance(prior, DiscretePosterior):
        raise TypeError("prior is a result of discrete_bayes; to update it again, pass its .prob")
    check_function(df, "df")
    grid, weights = read_prior(prior, "prior", parameters=1)  # the grid is its labels, as numbers

    # The likelihood of a value is the product of the observations' densities, so its log is a sum.
    # Where it is undefined that is an error, unless the value's prior weight is 0.
    log_likelihood = sum_of_log_densities(df, y, grid, args, kwargs, weights, progress)

    # The posterior is prior × likelihood, divided by the total of that, which is pred.
    posterior, log_pred = bayes_rule(weights, log_likelihood, "prior")
    prob = in_form_of(prior, posterior)
    return DiscretePosterior(prob, float(np.exp(log_pred)), log_pred=log_pred)


def print_bayes(x: DiscretePosterior) -> None:
    """Print a discrete posterior, as ``print(x)`` does.

    R: ``print.bayes``.

    Parameters
    ----------
    x : DiscretePosterior
        A result of `discrete_bayes`.

    Examples
    --------
    >>> print_bayes(discrete_bayes(dbinom, {0.25: 1, 0.75: 1}, 1, size=1))
    0.25 0.75
    0.25 0.75
    """
    print(check_result(x, "x", DiscretePosterior, "discrete_bayes"))


def summary_bayes(object: DiscretePosterior, coverage: float = 0.9) -> DiscreteSummary:
    """Summarise a discrete posterior.

    R: ``summary.bayes``.

    Parameters
    ----------
    object : DiscretePosterior
        A result of `discrete_bayes`.
    coverage : float
        The probability that the set of values must reach.

    Returns
    -------
    DiscreteSummary
        The ``mean``, the ``sd``, the smallest such ``set`` and the ``coverage`` that it has.

    Examples
    --------
    >>> posterior = discrete_bayes(dpois, {1: 1, 2: 1, 3: 1, 4: 1}, [2, 4, 3])
    >>> summary_bayes(posterior, 0.7).set
    array([3., 4.])
    """
    return check_result(object, "object", DiscretePosterior, "discrete_bayes").summary(coverage)


def plot_bayes(x: DiscretePosterior, **style: Unpack[Style]) -> Axes:
    """Draw a discrete posterior as bars.

    R: ``plot.bayes``.

    Parameters
    ----------
    x : DiscretePosterior
        A result of `discrete_bayes`.
    **style
        ``ax``, and R's ``main``, ``xlab``, ``col`` and so on.

    Returns
    -------
    matplotlib.axes.Axes

    Examples
    --------
    >>> posterior = discrete_bayes(dpois, {1: 1, 2: 1, 3: 1}, [2, 4])
    >>> plot_bayes(posterior, main="Rate").get_title()
    'Rate'
    """
    return check_result(x, "x", DiscretePosterior, "discrete_bayes").plot(**style)


@result
class DiscretePosterior2(Result):
    """The posterior table `prob` and the predictive probability `pred` of the data.

    `prob` is a NamedArray, or a DataFrame if the prior was one. With much data `pred` leaves the
    range of a float; `log_pred` does not.
    """

    prob: Any
    pred: float
    log_pred: float = field(kw_only=True)

    def __repr__(self) -> str:
        parts = r_text({"prob": by_value(self.prob), "pred": self.pred})
        return f'{parts}\nattr(,"class")\n[1] "bayes2"'

    def plot(self, marginal: int = 0, **style: Unpack[Style]) -> Axes:
        """Draw the joint posterior as an image, or that of parameter 1 or 2 as bars."""
        if marginal not in (0, 1, 2):
            raise ValueError(f"marginal must be 0, 1 (rows) or 2 (columns), but is {marginal!r}")
        prob = by_value(self.prob)
        labels: Style = {"xlab": "Parameter 1", "ylab": "Parameter 2"}
        if marginal == 0:
            return image(prob, **(labels | style))
        labels = {"xlab": f"Parameter {marginal:g}", "ylab": "Posterior probability"}
        return barplot(prob.sum(axis=2 - int(marginal)), **(labels | style))


@np.errstate(all="ignore")
def discrete_bayes_2(
    df: Function,
    prior: NamedArray | pd.DataFrame,
    y: Matrix | None = None,
    *args: object,
    progress: bool | None = None,
    **kwargs: object,
) -> DiscretePosterior2:
    """Update a discrete prior for two parameters.

    R: ``discrete.bayes.2``.

    Parameters
    ----------
    df : callable
        The sampling density. ``df(observation, first, second, ...)`` gets two matrices of the
        prior's shape, holding the two parameters, and returns a matrix of densities. If it has
        an argument ``log``, it is asked for their logs, which cannot underflow.
    prior : matrix with names, or DataFrame
        The prior weights, labelled by the first parameter down and the second across.
    y : array_like, optional
        The observations: the elements of a vector or the rows of a matrix. Without them the
        prior is only normalised.
    *args, **kwargs
        More arguments for `df`.
    progress : bool, optional
        Whether to show a progress bar. By default a long run shows one.

    Returns
    -------
    DiscretePosterior2
        The posterior ``prob``, under the prior's labels, and ``pred``, the sum of prior ×
        likelihood. It has the method ``plot()``.

    Examples
    --------
    >>> prior = prior_two_parameters([0.1, 0.2], [1, 2, 3])
    >>> discrete_bayes_2(dnorm, prior, [1, 2]).prob.round(3)
            1     2     3
    0.1 0.151 0.198 0.119
    0.2 0.197 0.212 0.123
    """
    check_function(df, "df")
    values, weights = read_prior(prior, "prior", parameters=2)
    grid = np.meshgrid(*values, indexing="ij")

    # The likelihood of a cell is the product of the observations' densities, so its log is a sum.
    log_likelihood = np.zeros(weights.shape)
    if y is not None:
        log_likelihood = sum_of_log_densities(df, y, grid, args, kwargs, weights, progress)

    # The posterior is prior × likelihood, divided by the total of that, which is pred.
    posterior, log_pred = bayes_rule(weights, log_likelihood, "prior")
    prob = in_form_of(prior, posterior)
    return DiscretePosterior2(prob, float(np.exp(log_pred)), log_pred=log_pred)


def plot_bayes2(x: DiscretePosterior2, marginal: int = 0, **style: Unpack[Style]) -> Axes:
    """Draw a discrete posterior of two parameters.

    R: ``plot.bayes2``.

    Parameters
    ----------
    x : DiscretePosterior2
        A result of `discrete_bayes_2`.
    marginal : {0, 1, 2}
        0 draws the joint posterior, darker where it is more probable, with the first parameter
        across. 1 or 2 draws bars for that parameter alone.
    **style
        ``ax``, and R's ``main``, ``xlab``, ``col`` and so on.

    Returns
    -------
    matplotlib.axes.Axes

    Examples
    --------
    >>> prior = prior_two_parameters([0, 1, 2], [1, 2, 3])
    >>> plot_bayes2(discrete_bayes_2(dnorm, prior, [1, 2]), xlab="Mean").get_xlabel()
    'Mean'
    """
    return check_result(x, "x", DiscretePosterior2, "discrete_bayes_2").plot(marginal, **style)
