"""The distributions that LearnBayes adds to R's."""

from learnbayes.methods.multivariate.dirichlet import rdirichlet
from learnbayes.methods.multivariate.inverse_gamma import rigamma
from learnbayes.methods.multivariate.normal_and_t import dmnorm, dmt, rmnorm, rmt

__all__ = ["dmnorm", "dmt", "rdirichlet", "rigamma", "rmnorm", "rmt"]
