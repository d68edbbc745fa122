"""Summaries of a sample."""

from learnbayes.rbase.summaries.describing import summary
from learnbayes.rbase.summaries.histograms import Histogram, hist, histogram
from learnbayes.rbase.summaries.kernel_density import Density, density
from learnbayes.rbase.summaries.spread import quantile, sd, var

__all__ = [
    "Density",
    "Histogram",
    "density",
    "hist",
    "histogram",
    "quantile",
    "sd",
    "summary",
    "var",
]
