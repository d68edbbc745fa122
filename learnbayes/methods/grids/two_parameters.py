"""A discrete prior for two parameters, with any sampling density."""

from __future__ import annotations

from dataclasses import field
from typing import TYPE_CHECKING, Any, Unpack

import numpy as np
import pandas as pd

from learnbayes._core.binding import check_function
from learnbayes._core.logspace import normalise
from learnbayes._core.named_array import NamedArray
from learnbayes._core.printing import r_text
from learnbayes._core.results import Result, check_result, result
from learnbayes._core.types import Function, Matrix
from learnbayes.methods.grids.bayes_rule import all_zero_message
from learnbayes.methods.grids.likelihood import sum_of_log_densities
from learnbayes.methods.priors.labels import by_value, labelled_like, read_grid
from learnbayes.rbase.graphics.bars import barplot
from learnbayes.rbase.graphics.options import Style
from learnbayes.rbase.graphics.surfaces import image

if TYPE_CHECKING:
    from matplotlib.axes import Axes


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
    >>> prior = lb.prior_two_parameters([0.1, 0.2], [1, 2, 3])
    >>> lb.discrete_bayes_2(lb.dnorm, prior, [1, 2]).prob.round(3)
            1     2     3
    0.1 0.151 0.198 0.119
    0.2 0.197 0.212 0.123
    """
    check_function(df, "df")
    values, weights = read_grid(prior)
    grid = np.meshgrid(*values, indexing="ij")

    # The likelihood of a cell is the product of the observations' densities, so its log is a sum.
    log_likelihood = np.zeros(weights.shape)
    if y is not None:
        log_likelihood = sum_of_log_densities(df, y, grid, args, kwargs, weights, progress)

    # Bayes' rule, in logs: the posterior is prior × likelihood, divided by the total of that, pred.
    log_product = np.log(weights) + log_likelihood
    posterior, log_pred = normalise(log_product, all_zero_message(weights, "prior"))
    prob = labelled_like(prior, posterior)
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
    >>> prior = lb.prior_two_parameters([0, 1, 2], [1, 2, 3])
    >>> lb.plot_bayes2(lb.discrete_bayes_2(lb.dnorm, prior, [1, 2]), xlab="Mean").get_xlabel()
    'Mean'
    """
    return check_result(x, "x", DiscretePosterior2, "discrete_bayes_2").plot(marginal, **style)
