"""Bayes' rule on a finite set of parameter values."""

from learnbayes.methods.grids.discrete_bayes import (
    DiscretePosterior,
    DiscretePosterior2,
    DiscreteSummary,
    discrete_bayes,
    discrete_bayes_2,
    plot_bayes,
    plot_bayes2,
    print_bayes,
    summary_bayes,
)
from learnbayes.methods.grids.probable_sets import DiscreteInterval, discint
from learnbayes.methods.grids.proportion import pdisc, pdiscp

__all__ = [
    "DiscreteInterval",
    "DiscretePosterior",
    "DiscretePosterior2",
    "DiscreteSummary",
    "discint",
    "discrete_bayes",
    "discrete_bayes_2",
    "pdisc",
    "pdiscp",
    "plot_bayes",
    "plot_bayes2",
    "print_bayes",
    "summary_bayes",
]
