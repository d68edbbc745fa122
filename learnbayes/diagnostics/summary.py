"""Summarise draws: as the table of a sampler's result, or in the layout of coda."""

import math
from collections.abc import Sequence

import numpy as np

from learnbayes import lazy_pandas as pd
from learnbayes._core.arguments import vector
from learnbayes._core.domains import PROBABILITY
from learnbayes._core.named_array import NamedArray
from learnbayes._core.notebook import Printed
from learnbayes._core.old_pickles import OnceInPandas
from learnbayes._core.printing import named_text, r_numbers, side_by_side
from learnbayes._core.results import Result, result
from learnbayes._core.types import Array, Vector
from learnbayes.diagnostics.time_series import effective_size, mean_and_sd

PROBS = (0.025, 0.25, 0.5, 0.75, 0.975)


def _describe(chains: Array, probs: Array) -> list[float]:
    """The mean, sd, quantiles, ESS and MCSE of one variable, given a row of draws per chain."""
    mean, sd = mean_and_sd(chains.ravel())
    sizes, sds = [effective_size(x) for x in chains], [mean_and_sd(x)[1] for x in chains]
    # The Monte Carlo error of the mean. If a chain never moved, nothing is known of the spread.
    errors = np.divide(sds, np.sqrt([size or 1 for size in sizes]))
    mcse = math.hypot(*errors) / len(chains) if min(sds) > 0 else math.inf
    return [mean, sd, *np.quantile(chains, probs), sum(sizes) or 1.0, mcse]


def percent_labels(probs: Array) -> list[str]:
    """R's names for quantiles."""
    return [f"{100 * p:.7g}%" for p in probs]


def summary_table(draws: pd.DataFrame, probs: Vector) -> pd.DataFrame:
    """The table of `Draws.summary`, with a row for each column of `draws`."""
    probs = vector(probs, "probs", PROBABILITY, empty=True)
    rows = [_describe(vector(x, f"the draws of {k}")[np.newaxis], probs) for k, x in draws.items()]
    return pd.DataFrame(rows, draws.columns, ["mean", "sd", *percent_labels(probs), "ess", "mcse"])


@result
class McmcSummary(Printed, OnceInPandas, Result):
    """The summary of an `mcmc` or an `mcmc_list`.

    Attributes
    ----------
    statistics, quantiles : NamedArray
        A row for each variable; a vector if there is only one. "Naive SE" is the standard error
        of the mean if the draws were independent, and "Time-series SE" allows for their
        autocorrelation. It is infinite for a chain that never moved.
    start, end, thin, nchain : int
        The first and last iterations, the step between them, and the number of chains.

    Examples
    --------
    >>> print(mcmc([4, 1, 3, 5, 2]).summary().statistics["Mean"])
    3.0
    """

    statistics: NamedArray
    quantiles: NamedArray
    start: int
    end: int
    thin: int
    nchain: int

    def __repr__(self) -> str:
        return (
            f"\nIterations = {self.start}:{self.end}\nThinning interval = {self.thin}\n"
            f"Number of chains = {self.nchain}\n"
            f"Sample size per chain = {(self.end - self.start) // self.thin + 1}\n\n"
            "1. Empirical mean and standard deviation for each variable,\n"
            f"   plus standard error of the mean:\n\n{rounded_text(self.statistics, 4)}\n\n"
            f"2. Quantiles for each variable:\n\n{rounded_text(self.quantiles, 4)}\n"
        )


def coda_summary(
    variables: Array, names: Sequence[str], iterations: range, quantiles: Vector
) -> McmcSummary:
    """Summarise draws with axes for the variable, the chain and the iteration."""
    probs = vector(quantiles, "quantiles", PROBABILITY)
    p, chains, n = variables.shape
    mean, sd, *percentiles, _, mcse = np.transpose([_describe(x, probs) for x in variables])
    rows = np.transpose([mean, sd, sd / math.sqrt(chains * n), mcse])
    statistics = NamedArray(rows, names or None, ["Mean", "SD", "Naive SE", "Time-series SE"])
    points = NamedArray(np.transpose(percentiles), variable_names(names, p), percent_labels(probs))
    if p == 1:
        statistics, points = statistics[0], points[0]
    return McmcSummary(statistics, points, iterations[0], iterations[-1], iterations.step, chains)


def variable_names(names: Sequence[str], p: int) -> list[str]:
    """The names of p variables, or if they have none, coda's var1, var2, ..."""
    return list(names) or [f"var{j + 1}" for j in range(p)]


def rounded_text(table: NamedArray, digits: int) -> str:
    """A vector or a matrix as R prints it with so many significant digits."""
    if table.ndim == 1:
        return named_text(table.names, r_numbers(table.tolist(), digits))
    width = len(f"[{len(table) + 1},]")
    rows = table.dimnames[0] or [f"[{i + 1},]".rjust(width) for i in range(len(table))]
    columns = zip(table.names, table.T.tolist(), strict=True)
    return side_by_side(["", *rows], [[name, *r_numbers(x, digits)] for name, x in columns])
