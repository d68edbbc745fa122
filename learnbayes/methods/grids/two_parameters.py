"""A discrete prior for two parameters, with any sampling density."""

from __future__ import annotations

from dataclasses import field
from typing import TYPE_CHECKING, Any, Unpack

import numpy as np
import pandas as pd

from learnbayes._core.arguments import floats, matrix
from learnbayes._core.binding import bind, check_function
from learnbayes._core.domains import EXTENDED, NON_NEGATIVE
from learnbayes._core.pacing import paced
from learnbayes._core.results import Result, check_result, result
from learnbayes._core.types import Array, Function
from learnbayes.methods.grids import likelihood
from learnbayes.methods.grids.rule import parameter_values, update_grid
from learnbayes.rbase.graphics.bars import barplot
from learnbayes.rbase.graphics.style import Style
from learnbayes.rbase.graphics.surfaces import image

if TYPE_CHECKING:
    from matplotlib.axes import Axes


@result
class DiscretePosterior2(Result):
    """The posterior table `prob` and the predictive probability `pred` of the data.

    With much data `pred` leaves the range of a float; `log_pred` does not.
    """

    prob: pd.DataFrame
    pred: float
    log_pred: float = field(kw_only=True)

    def __repr__(self) -> str:
        return f'{super().__repr__()}\nattr(,"class")\n[1] "bayes2"'

    def plot(self, marginal: int = 0, **style: Unpack[Style]) -> Axes:
        """Draw the joint posterior as an image, or that of parameter 1 or 2 as bars."""
        if marginal not in (0, 1, 2):
            raise ValueError(f"marginal must be 0, 1 (rows) or 2 (columns), but is {marginal!r}")
        labels: Style = {"xlab": "Parameter 1", "ylab": "Parameter 2"}
        if marginal == 0:
            return image(self.prob, **(labels | style))
        labels = {"xlab": f"Parameter {marginal:g}", "ylab": "Posterior probability"}
        return barplot((self.prob.T if marginal == 1 else self.prob).sum(), **(labels | style))


def discrete_bayes_2(
    df: Function,
    prior: pd.DataFrame,
    y: Any = None,
    *args: Any,
    progress: bool | None = None,
    **kwargs: Any,
) -> DiscretePosterior2:
    """Update a discrete prior for two parameters.

    R: ``discrete.bayes.2``.

    Parameters
    ----------
    df : callable
        The sampling density. ``df(observation, first, second, ...)`` gets two matrices of the
        prior's shape, holding the two parameters, and returns a matrix of densities.
    prior : DataFrame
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
        The posterior ``prob``, a DataFrame, and ``pred``, the sum of prior × likelihood. It has
        the method ``plot()``.

    Examples
    --------
    >>> prior = lb.prior_two_parameters([0.1, 0.2], [1, 2, 3])
    >>> lb.discrete_bayes_2(lb.dnorm, prior, [1, 2]).prob.round(3)
           1.0    2.0    3.0
    0.1  0.151  0.198  0.119
    0.2  0.197  0.212  0.123
    """
    check_function(df, "df")
    if not isinstance(prior, pd.DataFrame) or all(map(_is_unlabelled, prior.axes)):
        raise TypeError(
            "prior must be labelled by the values of both parameters: pass "
            "pd.DataFrame(weights, index=[...], columns=[...]), or use prior_two_parameters"
        )
    weights = matrix(prior, "prior", NON_NEGATIVE)
    rows, columns = (parameter_values(labels, "prior") for labels in prior.axes)
    grid = np.meshgrid(rows, columns, indexing="ij")
    if y is None:
        log_likelihood = np.zeros(weights.shape)
    elif likelihood.is_our_density(df):
        points = [values.ravel() for values in grid]
        flat = likelihood.log_likelihood(df, y, points, args, kwargs, progress)
        log_likelihood = flat.reshape(weights.shape)
    else:
        log_likelihood = _case_by_case(bind(df, 3, args, kwargs), y, grid, progress)
    posterior, pred, log_pred = update_grid(weights, log_likelihood, grid)
    table = pd.DataFrame(posterior, rows, columns, copy=False)
    return DiscretePosterior2(table, pred, log_pred=log_pred)


def _is_unlabelled(axis: pd.Index[Any]) -> bool:
    return isinstance(axis, pd.RangeIndex) and (axis.start, axis.step) == (0, 1)


def _case_by_case(
    density: Function, y: Any, grid: tuple[Array, ...], progress: bool | None
) -> Array:
    """The log likelihood from a user's density, which takes one observation at a time."""
    sample = np.array(floats(y, "y"), ndmin=1)
    EXTENDED.check(sample, "y")
    total = np.zeros(grid[0].shape)
    with np.errstate(all="ignore"):
        for cases in paced(len(sample), total.size, progress, first=1):
            for case in sample[cases]:
                logs = likelihood.log_of_densities(density(case, *(x.copy() for x in grid)))
                if logs.size != total.size:
                    raise ValueError(
                        f"df must return a density for each of the prior's {total.size} cells, "
                        f"but returned {logs.size}"
                    )
                total += logs.reshape(total.shape)
    return total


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
