"""The placenta lab: how far priors of growing weight pull a posterior."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Unpack

import numpy as np
from numpy.typing import NDArray

from learnbayes import lazy_pandas as pd
from learnbayes._core.arguments import matrix
from learnbayes._core.domains import LARGEST, OPEN_UNIT, Domain
from learnbayes._core.results import result
from learnbayes._core.types import Matrix
from learnbayes.course.labs.shared import (
    Lab,
    central_interval,
    panels,
    shared_legend,
    successes_and_trials,
)
from learnbayes.methods.conjugate.proportion_plots import three_densities
from learnbayes.rbase.graphics.options import Style

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_PLACENTA_PRIORS = ((0, 0.5), (0, 0.485), (10, 0.485), (100, 0.485), (1000, 0.485), (10000, 0.485))
_INFORMATION = Domain("finite and above -2", float(np.nextafter(-2, 0)), LARGEST)


@result
class Placenta(Lab):
    """The result of `placenta`.

    Attributes
    ----------
    table : DataFrame
        For each prior: its `information`, `prior_mean` and shapes `a` and `b`; the
        `posterior_mean`; and the `lower` and `upper` ends of the central 95% interval.
    y, n : int
        The data.
    """

    def plot(self, **style: Unpack[Style]) -> NDArray[Any]:
        """Draw prior, likelihood and posterior in a new figure, with a panel for each prior."""
        axes = panels(len(self.table), self._heading(), style)
        for ax, row in zip(axes, self.table.to_dict("records"), strict=True):
            title = f"Prior mean {row['prior_mean']:.4g}\na + b − 2 = {row['information']:.7g}"
            self._draw(row["a"], row["b"], style | {"main": title, "ax": ax})
        shared_legend(axes)
        return axes

    def plot_uniform(self, **style: Unpack[Style]) -> Axes:
        """Draw prior, likelihood and posterior under the uniform prior."""
        ax = self._draw(1, 1, Style(main=f"{self._heading()}, uniform prior") | style)
        ax.legend()
        return ax

    def _draw(self, a: float, b: float, style: Style) -> Axes:
        p = np.linspace(*self._limits(1e-6), 501)
        return three_densities(p, a, b, self.y, self.n - self.y, **style)


def placenta(y: int = 437, n: int = 980, priors: Matrix = _PLACENTA_PRIORS) -> Placenta:
    """Compare the posteriors of a proportion under priors of growing weight.

    R: none. This is a reconstruction, from its slides, of the lab ``placenta.r``, which follows
    Gelman and others, *Bayesian Data Analysis*: 437 of 980 placenta previa births were girls,
    against a general rate of 0.485.

    Parameters
    ----------
    y, n : int
        The numbers of successes and trials.
    priors : array-like
        A row for each beta(a, b) prior: its information a + b − 2, and its mean.

    Returns
    -------
    Placenta
        With `table`, ``plot()`` and ``plot_uniform()``.

    Examples
    --------
    >>> placenta().table["posterior_mean"].round(3).tolist()
    [0.446, 0.446, 0.446, 0.45, 0.466, 0.482]
    >>> placenta(3, 10, [(8, 0.5)]).table[["lower", "upper"]].round(3).to_numpy()
    array([[0.203, 0.616]])
    """
    y, n = successes_and_trials(y, n)
    information, mean = matrix(priors, "priors", columns=2).T
    _INFORMATION.check(information, "the information (first column of priors)")
    OPEN_UNIT.check(mean, "the mean (second column of priors)")

    a, b = (information + 2) * mean, (information + 2) * (1 - mean)
    lower, upper = central_interval(a + y, b + (n - y))
    prior = {"information": information, "prior_mean": mean, "a": a, "b": b}
    posterior = {"posterior_mean": (a + y) / (a + b + n), "lower": lower, "upper": upper}
    return Placenta(pd.DataFrame(prior | posterior), y, n)
