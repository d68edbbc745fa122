"""Bayes' rule on a finite set of parameter values."""

from learnbayes.methods.grids.one_parameter import (
    DiscretePosterior,
    DiscreteSummary,
    discrete_bayes,
    plot_bayes,
    print_bayes,
    summary_bayes,
)
from learnbayes.methods.grids.probable_sets import DiscreteInterval, discint
from learnbayes.methods.grids.proportion import pdisc, pdiscp
from learnbayes.methods.grids.two_parameters import (
    DiscretePosterior2,
    discrete_bayes_2,
    plot_bayes2,
)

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
