"""The parts of base R that LearnBayes scripts lean on."""

from learnbayes.base.curves import curve
from learnbayes.base.histograms import Histogram, hist, histogram
from learnbayes.base.kernel_density import Density, density
from learnbayes.base.sequences import seq
from learnbayes.base.summaries import quantile, sd, var
from learnbayes.base.tables import cbind, table
from learnbayes.plots.bars import barplot

__all__ = [
    "Density",
    "Histogram",
    "barplot",
    "cbind",
    "curve",
    "density",
    "hist",
    "histogram",
    "quantile",
    "sd",
    "seq",
    "table",
    "var",
]
