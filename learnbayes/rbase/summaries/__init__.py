"""Summaries of a sample."""

from learnbayes.rbase.summaries.classical_tests import binom_test, chisq_test, t_test
from learnbayes.rbase.summaries.correlation import cor, cov, var
from learnbayes.rbase.summaries.describing import TableSummary, VectorSummary, summary
from learnbayes.rbase.summaries.histograms import Histogram, hist, histogram
from learnbayes.rbase.summaries.htest import Htest
from learnbayes.rbase.summaries.kernel_density import Density, density
from learnbayes.rbase.summaries.quantile_plots import QuantilePairs, qqline, qqnorm
from learnbayes.rbase.summaries.spread import IQR, quantile, scale, sd, weighted_mean

__all__ = [
    "IQR",
    "Density",
    "Histogram",
    "Htest",
    "QuantilePairs",
    "TableSummary",
    "VectorSummary",
    "binom_test",
    "chisq_test",
    "cor",
    "cov",
    "density",
    "hist",
    "histogram",
    "qqline",
    "qqnorm",
    "quantile",
    "scale",
    "sd",
    "summary",
    "t_test",
    "var",
    "weighted_mean",
]
