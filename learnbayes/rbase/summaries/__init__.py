"""Summaries of a sample."""

from learnbayes.rbase.summaries.correlation import cor, cov, var
from learnbayes.rbase.summaries.describing import TableSummary, VectorSummary, summary
from learnbayes.rbase.summaries.histograms import Histogram, hist, histogram
from learnbayes.rbase.summaries.kernel_density import Density, density
from learnbayes.rbase.summaries.spread import IQR, quantile, scale, sd

__all__ = [
    "IQR",
    "Density",
    "Histogram",
    "TableSummary",
    "VectorSummary",
    "cor",
    "cov",
    "density",
    "hist",
    "histogram",
    "quantile",
    "scale",
    "sd",
    "summary",
    "var",
]
