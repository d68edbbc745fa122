"""coda's summary of one chain or of several."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from learnbayes._core.arguments import vector
from learnbayes._core.domains import PROBABILITY
from learnbayes._core.notebook import Printed
from learnbayes._core.results import Result, result
from learnbayes._core.types import Array, Vector
from learnbayes.diagnostics.coda_printing import rounded_text, without_stand_ins
from learnbayes.diagnostics.precision import (
    effective_size,
    mean_and_sd,
    monte_carlo_error,
    percent_labels,
)
from learnbayes.rbase.vectors.named_types import NamedMatrix


@result
class McmcSummary(Printed, Result):
    """The summary of an `mcmc` or an `mcmc_list`.

    Attributes
    ----------
    statistics, quantiles : DataFrame
        A row for each variable; a Series if there is only one. "Naive SE" is the standard error
        of the mean if the draws were independent, and "Time-series SE" allows for their
        autocorrelation. It is infinite for a chain that never moved.
    start, end, thin, nchain : int
        The first and last iterations, the step between them, and the number of chains.

    Examples
    --------
    >>> print(lb.mcmc([4, 1, 3, 5, 2]).summary().statistics["Mean"])
    3.0
    """

    statistics: "pd.DataFrame | pd.Series[Any]"
    quantiles: "pd.DataFrame | pd.Series[Any]"
    start: int
    end: int
    thin: int
    nchain: int

    def __repr__(self) -> str:
        statistics = without_stand_ins(self.statistics)
        return (
            f"\nIterations = {self.start}:{self.end}\nThinning interval = {self.thin}\n"
            f"Number of chains = {self.nchain}\n"
            f"Sample size per chain = {(self.end - self.start) // self.thin + 1}\n\n"
            "1. Empirical mean and standard deviation for each variable,\n"
            f"   plus standard error of the mean:\n\n{rounded_text(statistics, 4)}\n\n"
            f"2. Quantiles for each variable:\n\n{rounded_text(self.quantiles, 4)}\n"
        )


def summarise_chains(
    variables: Sequence[Array], names: Sequence[str], iterations: range, quantiles: Vector
) -> McmcSummary:
    """Summarise variables that each have a row of draws for every chain."""
    probs = vector(quantiles, "quantiles", PROBABILITY)
    rows = []
    for chains in variables:
        mean, sd = mean_and_sd(chains.ravel())
        errors = [monte_carlo_error(mean_and_sd(x)[1], effective_size(x)) for x in chains]
        rows.append([mean, sd, sd / math.sqrt(chains.size), math.hypot(*errors) / len(chains)])
    statistics = NamedMatrix(rows, list(names), ["Mean", "SD", "Naive SE", "Time-series SE"])
    points = NamedMatrix(
        [np.quantile(x, probs) for x in variables], list(names), percent_labels(probs)
    )
    timing = iterations[0], iterations[-1], iterations.step, len(variables[0])
    if len(names) == 1:
        return McmcSummary(statistics.iloc[0], points.iloc[0], *timing)
    return McmcSummary(statistics, points, *timing)
