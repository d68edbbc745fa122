"""The numbers that summarise draws, and their two layouts: a table, and coda's summary."""

import math

import numpy as np

from learnbayes import lazy_pandas as pd
from learnbayes._core.arguments import vector
from learnbayes._core.domains import PROBABILITY
from learnbayes._core.named_array import NamedArray
from learnbayes._core.notebook import Printed
from learnbayes._core.printing import named_text, percent_labels, r_numbers, side_by_side
from learnbayes._core.results import OnceInPandas, Result, result
from learnbayes._core.types import Array, Vector
from learnbayes.diagnostics.time_series import effective_size, mean_and_sd

PROBS = (0.025, 0.25, 0.5, 0.75, 0.975)


def describe(chains: Array, probs: Array) -> list[float]:
    """Summarise one variable, given a row of draws for each chain.

    The numbers are the mean, the sd, the quantiles at `probs`, the effective sample size, and the
    Monte Carlo standard error of the mean.
    """
    mean, sd = mean_and_sd(chains.ravel())
    sizes, sds = [effective_size(x) for x in chains], [mean_and_sd(x)[1] for x in chains]
    # A chain whose effective size is 0 still counts as one draw.
    errors = np.divide(sds, np.sqrt([size or 1 for size in sizes]))
    # If a chain never moved, nothing is known of the spread, and so of the error.
    mcse = math.hypot(*errors) / len(chains) if min(sds) > 0 else math.inf
    return [mean, sd, *np.quantile(chains, probs), sum(sizes) or 1.0, mcse]


def summary_table(draws: pd.DataFrame, probs: Vector) -> pd.DataFrame:
    """The table of `Draws.summary`, with a row for each column of `draws`."""
    probs = vector(probs, "probs", PROBABILITY, empty=True)
    rows = [describe(vector(x, f"the draws of {k}")[np.newaxis], probs) for k, x in draws.items()]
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


def rounded_text(table: NamedArray, digits: int) -> str:
    """A vector or a matrix as R prints it with so many significant digits."""
    if table.ndim == 1:
        return named_text(table.names, r_numbers(table.tolist(), digits))
    width = len(f"[{len(table) + 1},]")  # R leaves room for one row more
    rows = table.dimnames[0] or [f"[{i + 1},]".rjust(width) for i in range(len(table))]
    columns = zip(table.names, table.T.tolist(), strict=True)
    return side_by_side(["", *rows], [[name, *r_numbers(x, digits)] for name, x in columns])
